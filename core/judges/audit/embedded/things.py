"""Names of things: their forms, their synonyms, and what is a kind of what."""

from dataclasses import dataclass
from functools import cache

from resources import RESOURCES

# The name that counts everything.
OBJECT = "object"

# The dictionary's first plural for these is not the everyday one.
_PLURALS = {
    "person": "people",
    "fish": "fish",
    "sheep": "sheep",
    "deer": "deer",
    "cactus": "cacti",
    "torus": "tori",
}
_SINGULARS = {plural: noun for noun, plural in _PLURALS.items()}
_HOLDERS = ("person", "furniture", "building", "structure", "scenery", "vehicle")


@dataclass(frozen=True)
class ThingKind:
    name: str
    parent: str | None
    outlined: bool  # whether the locator can put a box round it


@cache
def _kinds() -> dict[str, ThingKind]:
    """Load the list of things, keyed by each of their names."""
    kinds: dict[str, ThingKind] = {}
    ancestors: list[str] = []
    for line in (RESOURCES / "words" / "things.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        entry = line.lstrip()
        name, _, others = entry.removeprefix("~").partition(": ")
        del ancestors[(len(line) - len(entry)) // 2 :]
        kind = ThingKind(name, ancestors[-1] if ancestors else None, outlined=not entry.startswith("~"))
        kinds.update(dict.fromkeys([name, *filter(None, others.split(", "))], kind))
        ancestors.append(name)
    return kinds


def outlined_things() -> tuple[str, ...]:
    return tuple(dict.fromkeys(kind.name for kind in _kinds().values() if kind.outlined))


def is_known(noun: str) -> bool:
    return noun in _kinds()


def is_outlined(noun: str) -> bool:
    return noun not in _kinds() or _kinds()[noun].outlined


def canonical(noun: str) -> str:
    return _kinds()[noun].name if noun in _kinds() else noun


def head_of(name: str) -> str:
    """Return the known thing that a longer name ends in: a "flower vase" is a vase."""
    words = name.split()
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next(filter(is_known, endings), name)


def _lineage(noun: str) -> list[str]:
    """Return the thing's own name, followed by each broader kind that it belongs to."""
    names = [canonical(noun)]
    while (kind := _kinds().get(names[-1])) and kind.parent:
        names.append(kind.parent)
    return names


def family_of(noun: str) -> str:
    """Return the broadest kind that a thing belongs to, such as "animal" for a dog."""
    return _lineage(noun)[-1]


def is_kind_of(noun: str, broader: str) -> bool:
    return canonical(broader) in _lineage(noun)


def overlap(one: str, other: str) -> bool:
    """Return whether one thing could go by both names."""
    if is_kind_of(one, other) or is_kind_of(other, one):
        return True
    # Kinds of person are roles, and one person can have several.
    return is_kind_of(one, "person") and is_kind_of(other, "person")


def is_alive(noun: str) -> bool:
    return family_of(noun) in ("person", "animal")


def is_small(noun: str) -> bool:
    """Return whether a thing stands in a scene, unlike people, furniture or others that hold things."""
    return is_known(noun) and family_of(noun) not in _HOLDERS


def singular(noun: str) -> str:
    from lemminflect import getAllLemmas

    if is_known(noun):
        return noun
    *rest, last = noun.split()
    forms = [_SINGULARS[last]] if last in _SINGULARS else list(getAllLemmas(last, "NOUN").get("NOUN", ()))
    # Endings are cut only from words that the dictionary lacks, or "panes" would be pans.
    guesses = [" ".join([*rest, form]) for form in forms or [last.removesuffix("s"), last.removesuffix("es")]]
    return next((guess for guess in guesses if is_known(guess)), guesses[0] if forms else noun)


def plural(noun: str) -> str:
    from lemminflect import getAllInflections

    *rest, last = noun.split()
    regular = last if last.endswith("s") else f"{last}s"
    forms = getAllInflections(last, "NOUN").get("NNS", ())
    return " ".join([*rest, _PLURALS.get(last) or next((form for form in forms if form != last), regular)])


def with_article(phrase: str) -> str:
    return f"{'an' if phrase[0] in 'aeiou' else 'a'} {phrase}"


def counted(count: int, phrase: str) -> str:
    return f"{count} {phrase if count == 1 else plural(phrase)}"

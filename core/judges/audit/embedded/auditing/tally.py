"""Works out the least and the most of a thing that an inventory allows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from core.judges.audit.embedded import things
from core.judges.audit.embedded.lexicon import trait_named
from core.judges.audit.embedded.paint import near_colours
from core.judges.audit.inventory import Census, Inventory, Line, Thing

# A small model and a person may fairly disagree between these materials.
_NEAR_MATERIALS = {
    "plastic": {"rubber", "ceramic"},
    "rubber": {"plastic"},
    "ceramic": {"plastic", "rubber", "glass", "stone"},
    "glass": {"ceramic", "plastic"},
    "stone": {"ceramic", "rubber"},
    "paper": {"rubber", "plastic"},
}
# An observer's list of subjects leaves out these families of things.
_UNLISTED = ("body part", "scenery", "structure", "clothing")

_Limit = tuple[int, tuple[Line, ...]]  # An upper bound, and the lines that give it.


@dataclass(frozen=True)
class Tally:
    least: int = 0
    most: int | None = None
    seen: tuple[Line, ...] = ()  # the lines behind `least`
    limit: tuple[Line, ...] = ()  # the lines behind `most`
    doubts: tuple[Line, ...] = ()  # uncertain lines about the same thing

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(dict.fromkeys(self.seen + self.limit))


@dataclass(frozen=True)
class _Entry:
    line: Line
    noun: str
    traits: frozenset[str]
    least: int
    most: int | None


class Tallies:
    def __init__(self, inventory: Inventory) -> None:
        self._lines = inventory.lines
        self._entries = [_entry(line, line.fact) for line in inventory.lines if isinstance(line.fact, Thing)]
        self._sure = [entry for entry in self._entries if not entry.line.uncertain]
        self._seen = [entry for entry in self._sure if entry.least]

    def of(self, noun: str, traits: Sequence[str] = ()) -> Tally:
        wanted = frozenset(traits)
        kinds = self._kinds_of(noun)
        seen = _disjoint([each for each in self._seen if each.noun in kinds and each.traits >= wanted])
        least = _total(seen)
        most, limit = min(self._limits(noun, wanted, kinds), key=lambda pair: pair[0], default=(None, ()))
        doubts = tuple(
            each.line
            for each in self._entries
            if each.line.uncertain and each.noun in kinds and each.traits == wanted
        )
        if most is not None and most < least:
            return Tally(doubts=(*(entry.line for entry in seen), *limit))  # the lines contradict each other
        return Tally(least, most, tuple(entry.line for entry in seen), limit, doubts)

    def kinds_seen(self, noun: str, traits: Sequence[str], instead_of: Sequence[str]) -> list[Line]:
        """Return the lines that show such things with some other colour, finish or material."""
        sorts = _sorts_of(instead_of)
        return [
            entry.line
            for entry in self._seen
            if things.is_kind_of(entry.noun, noun)
            and len(more := entry.traits - {*traits, *instead_of}) == 1
            and entry.traits >= set(traits)
            and all((token := trait_named(trait)) and token.kind in sorts for trait in more)
        ]

    def _kinds_of(self, noun: str) -> set[str]:
        nouns = {entry.noun for entry in self._entries}
        if noun == things.OBJECT:
            return {noun} | {each for each in nouns if things.is_small(each)}
        return {each for each in nouns if things.is_kind_of(each, noun)}

    def _limits(self, noun: str, wanted: frozenset[str], kinds: set[str]) -> Iterator[_Limit]:
        for entry in self._sure:
            if entry.most is not None and things.is_kind_of(noun, entry.noun) and entry.traits <= wanted:
                # Of three vases, two blue, at most one is green.
                alike = [each for each in self._seen if things.is_kind_of(each.noun, entry.noun)]
                others = _disjoint(
                    [each for each in alike if each.traits >= entry.traits and _excludes(each.traits, wanted)]
                )
                yield max(0, entry.most - _total(others)), (entry.line, *(each.line for each in others))
        possible = [
            each
            for each in self._entries
            if each.least and (each.noun in kinds or things.overlap(each.noun, noun))
        ]
        totals = (each for each in self._sure if each.noun == things.OBJECT and each.most and not each.traits)
        total = next(totals, None)
        small = [each for each in self._seen if each.noun != things.OBJECT and things.is_small(each.noun)]
        groups = _disjoint([each for each in small if each.traits or not wanted])
        if (
            total
            and _total(groups) == total.most
            and (noun == things.OBJECT or things.is_small(noun))
            and (possible or noun == things.OBJECT)
        ):
            # Every object is accounted for.
            fitting = [each for each in groups if each in possible and not _excludes(each.traits, wanted)]
            # A thing that the describer saw, and that has no box, may be boxed under a look-alike's name.
            if noun == things.OBJECT or any(each in groups for each in possible):
                yield _total(fitting), (total.line, *(each.line for each in fitting))
        for line in self._lines:
            match line.fact:
                case Census(of="classes", unseen=unseen) if not possible and things.canonical(noun) in unseen:
                    yield 0, (line,)
                case Census(of="subjects") if not line.uncertain:
                    yield from self._listed(noun, wanted, possible, line)

    def _listed(self, noun: str, wanted: frozenset[str], found: list[_Entry], census: Line) -> list[_Limit]:
        """Return the bound, if any, from an observer that says its list of subjects is complete."""
        if not found:
            # The observer lists no parts or scenery, and may name a thing in passing or by another word.
            words = (noun, things.plural(noun), things.canonical(noun))
            mentioned = any(word in line.text.lower() for line in self._lines for word in words)
            listable = things.is_known(noun) and things.family_of(noun) not in _UNLISTED
            return [(0, (census,))] if listable and not mentioned else []
        groups = _disjoint(found)
        if any(each.most is None or each.line.uncertain for each in groups):
            return []
        fitting = [each for each in groups if not _excludes(each.traits, wanted)]
        return [(_total(fitting), (*(each.line for each in groups), census))]


def _entry(line: Line, thing: Thing) -> _Entry:
    named = [trait_named(word) for trait in thing.traits for word in trait.split()]
    least = (thing.at_least if thing.count is None else thing.count) if thing.present else 0
    return _Entry(
        line=line,
        noun=things.canonical(things.head_of(thing.noun)),
        traits=frozenset(token.value for token in named if token),
        least=least,
        most=thing.count if thing.present else 0,
    )


def _total(entries: Iterable[_Entry]) -> int:
    return sum(entry.least for entry in entries)


def _sorts_of(traits: Iterable[str]) -> set[str]:
    return {token.kind for trait in traits if (token := trait_named(trait))}


def _excludes(traits: frozenset[str], wanted: frozenset[str]) -> bool:
    """Return whether a thing with these traits cannot have the wanted ones."""
    for trait in wanted - traits:
        kind = (token := trait_named(trait)) and token.kind
        rivals = {each for each in traits if (other := trait_named(each)) and other.kind == kind}
        if rivals and not rivals & (near_colours(trait) | _NEAR_MATERIALS.get(trait, set())):
            return True
    return False


def _disjoint(entries: Sequence[_Entry]) -> list[_Entry]:
    """Choose entries that cannot be about the same things, covering as many things as possible."""

    def gathered(order: Sequence[_Entry]) -> list[_Entry]:
        chosen: list[_Entry] = []
        for entry in order:
            if all(_apart(entry, other) for other in chosen):
                chosen.append(entry)
        return chosen

    by_count = sorted(entries, key=lambda each: (-each.least, each.most is None, len(each.traits)))
    by_detail = sorted(entries, key=lambda each: (each.noun == things.OBJECT, not each.traits, -each.least))
    return max(gathered(by_count), gathered(by_detail), key=_total)


def _apart(one: _Entry, other: _Entry) -> bool:
    if things.OBJECT in (one.noun, other.noun):
        return False
    if one.line.boxes and other.line.boxes:
        return not set(one.line.boxes) & set(other.line.boxes)
    if not things.overlap(one.noun, other.noun):
        both_known = things.is_known(one.noun) and things.is_known(other.noun)
        return both_known or None not in (one.most, other.most)
    # A green vase is not a blue one, but it may well be the ceramic one.
    return bool(_sorts_of(one.traits - other.traits) & _sorts_of(other.traits - one.traits))

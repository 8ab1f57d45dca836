"""Says which way words point, and which quality a name such as "music level" is about."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from core.ledger.language.qualities import ANY_QUALITY, QUALITIES, End

_BY_NAME = {each.name: each for each in (*QUALITIES, ANY_QUALITY)}


@dataclass(frozen=True)
class Direction:
    quality: str  # Such as "size". It is empty for words such as "more" and "down", which suit any quality.
    sign: int  # 1 for more of the quality and -1 for less.

    @property
    def word(self) -> str:
        """The usual way to say it, such as "bigger"."""
        quality = _BY_NAME[self.quality]
        return (quality.more if self.sign > 0 else quality.less).word

    @property
    def is_known(self) -> bool:
        """Whether its quality has a more and a less, which a colour and a font do not."""
        return self.quality in _BY_NAME

    @property
    def opposite(self) -> "Direction":
        return Direction(self.quality, -self.sign)


def _comparatives(end: End) -> Iterator[str]:
    for word in f"{end.adjectives} {end.faults}".split():
        if re.fullmatch(r"[^aeiou]+[aeiou][dgmnt]", word):
            yield f"{word}{word[-1]}er"
        else:
            yield re.sub("y$", "i", word).removesuffix("e") + "er"


def _table(words_of: Callable[[End], Iterable[str]]) -> dict[str, Direction]:
    return {
        word: Direction(quality.name, sign)
        for quality in _BY_NAME.values()
        for end, sign in ((quality.more, 1), (quality.less, -1))
        for word in words_of(end)
    }


FAULTS = _table(lambda end: end.faults.split())
ADJECTIVES = _table(lambda end: end.adjectives.split()) | FAULTS
COMPARATIVES = _table(_comparatives)
VERBS = _table(lambda end: end.verbs.split())
NOUNS = _table(lambda end: end.nouns.split())
SIDES = {
    word: Direction("horizontal position", sign)
    for side, sign in (("left", -1), ("right", 1))
    for word in (side, f"{side}ward", f"{side}wards")
}
SIDES |= {"clockwise": Direction("orientation", 1)}
SIDES |= dict.fromkeys(("anticlockwise", "counterclockwise"), Direction("orientation", -1))

_PHRASES = {word for table in (ADJECTIVES, VERBS, NOUNS) for word in table if "_" in word}
_TURNING = {"too", "overly", "not", "isn't", "without"}
_MOVING = {"move", "moved", "shift", "shifted", "nudge", "nudged", "slide", "further", "farther"}


def direction_of(words: str) -> Direction | None:
    """Return the one way that a value such as "10% bigger", "less warm" or "a bit to the left" points."""
    said = _words(words)
    if {"no", "any", "never"} & set(said) and any(word in COMPARATIVES for word in said):
        return None
    ways = {COMPARATIVES.get(word) or ADJECTIVES.get(word) or SIDES.get(word) for word in said} - {None}
    named = {NOUNS[word] for word in said if word in NOUNS}
    ways |= {VERBS[word] for word in said if word in VERBS and (word not in NOUNS or len(said) == 1)}
    if "right" in said and len(said) > 1 and not re.search(r"\d|to the|more|bit|further|move", words.lower()):
        ways.discard(SIDES["right"])  # As in "just right".
    definite = {way for way in ways if way and way.quality}
    signs = {way.sign for way in ways if way and not way.quality}
    if {"much", "many", "little", "few", "enough"} & set(said) and not definite and not signs:
        signs = {-1 if {"little", "few"} & set(said) else 1} if _TURNING & set(said) else set()
    if len(definite) > 1 or len(signs) > 1:
        return None
    if definite:
        way = definite.pop()
        if {"less", "half"} & set(said) and not any(word in COMPARATIVES for word in said):
            way = way.opposite
        elif way.quality == "amount" and len(named) == 1:
            way = Direction(next(iter(named)).quality, way.sign * next(iter(named)).sign)
    elif signs and len(named) == 1:
        noun = named.pop()
        way = Direction(noun.quality, noun.sign * signs.pop())
    elif signs:
        way = Direction("vertical position" if _MOVING & set(said) else "", signs.pop())
    else:
        return None
    return way.opposite if _TURNING & set(said) and "enough" not in said else way


def quality_named(name: str) -> str:
    """Return the quality that a target's name ends in, such as "volume" for "music loudness", or ""."""
    words = _words(name)
    return NOUNS[words[-1]].quality if words and words[-1] in NOUNS else ""


def _words(text: str) -> list[str]:
    """Return the words, with each phrase of the tables joined by underscores."""
    words: list[str] = []
    for word in re.findall(r"[^\W\d_]+(?:'t)?", text.casefold().replace("’", "'").replace("color", "colour")):
        words.append(word)
        for length in (3, 2):
            if len(words) >= length and (phrase := "_".join(words[-length:])) in _PHRASES:
                words[-length:] = [phrase]
    return words

"""The targets that a shot already has, so that a request can reuse one or refer back to one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import compress

from core.ledger.entries import Ask
from core.ledger.language.directions import NOUNS, Direction, direction_of
from core.ledger.language.moods import clauses_of
from core.ledger.language.subjects import subject_in
from core.ledger.language.words.quantities import QUALITY_OF_UNIT, WrittenNumber
from core.ledger.language.words.things import (
    LETTERING,
    USUAL_QUALITY,
    WITH_TEXT_ON,
    is_an_aspect,
    is_customary,
    is_short_for,
    kind_of,
    only_describes,
    thing_key,
    trimmed,
)
from core.ledger.language.words.tokens import number_in, tokens_of
from core.ledger.language.words.vocabulary import CHOICES, NAMED_QUALITIES

_NEAR_SECONDS, _USUAL_RATE = 1, 24
_LOOKING_BACK = re.compile(r"\b(?:again|back|still|after all|(?<!^)now)\b")
_WORD = re.compile(r"\w+")
_LONGEST_SEARCHED = 2_000  # In characters.
_MOST_COMPARED = 40  # So that a shot with hundreds of targets stays quick to read for.


@dataclass(eq=False)
class KnownTarget:
    name: str
    thing: str
    quality: str
    asks: list[Ask] = field(default_factory=list)

    @property
    def last_way(self) -> Direction | None:
        return direction_of(self.asks[-1].direction) or direction_of(self.asks[-1].wanted)

    @property
    def last_number(self) -> WrittenNumber | None:
        return number_in(self.asks[-1].wanted)

    def is_meant_by(self, name: str, note: str) -> bool:
        """Return whether a name that is not its own or short for it still means its thing, in this note."""
        if not (name and self.thing):
            return False
        said = " ".join(word for ask in self.asks[-3:] for word in _WORD.findall(ask.text[:300].casefold()))
        return (
            self._is_its_action(name, said)
            or _are_initials(name, self.thing)
            or (self.quality == "spacing" and name in ("gap", "gaps"))
            or (only_describes(name, self.thing) and self._is_described(name, said, note))
        )

    def _is_its_action(self, name: str, said: str) -> bool:
        """After "the ball should bounce higher" or "the logo reveal", the bounce or the reveal is enough."""
        follows = (f" {before} {name} ".replace("s ", " ") for before in ("should", "must", self.thing))
        return is_an_aspect(name, said) or any(each in f" {said} ".replace("s ", " ") for each in follows)

    def _is_described(self, name: str, said: str, note: str) -> bool:
        looks_back = bool(_LOOKING_BACK.search(note))
        if name in note:  # "The chapter title" may well be another title.
            is_same = is_customary(name, self.thing) or (looks_back and len(self.asks) > 1)
        else:  # A film has many lamps, but its fog or its music is one thing wherever it is.
            is_same = looks_back or self.quality == "amount" or kind_of(self.thing) in ("effect", "sound")
        # "The fog in the valley" is not this fog if that has already meant "the fog on the bridge".
        names = (subject_in(clause).name for ask in self.asks[-3:] for clause in clauses_of(ask.text[:300]))
        others = (each for each in names if is_short_for(self.thing, each))
        return (is_same or all(word in said for word in name.split())) and all(
            is_short_for(each, name) or is_short_for(each, self.thing) for each in others
        )

    def is_at(self, frame: int) -> bool:
        return any(
            ask.frame is not None
            and ask.frame - (near := _NEAR_SECONDS * (ask.rate or _USUAL_RATE)) <= frame
            and frame <= (ask.last_frame or ask.frame) + near
            for ask in self.asks
        )


class EarlierAsks:
    def __init__(self, known: Sequence[Ask], frame: int | None, note: str) -> None:
        self._frame, self._note = frame, note[:_LONGEST_SEARCHED].casefold()
        self._targets: dict[tuple[str, str], KnownTarget] = {}
        for ask in known:
            if ask.target.strip():
                thing, quality = _parts(ask.target, ask.direction, ask.wanted)
                new = KnownTarget(ask.target, thing, quality)
                self._targets.setdefault((thing_key(thing, quality), quality), new).asks.append(ask)
        self._by_thing = defaultdict[str, list[KnownTarget]](list)
        # These two are by quality: the targets at this note's moment, and those that any note may mean.
        self._here = defaultdict[str, list[KnownTarget]](list)
        self._anywhere = defaultdict[str, list[KnownTarget]](list)
        for target in self._targets.values():
            self._by_thing[thing_key(target.thing, "")].append(target)
            if frame is not None and target.is_at(frame):
                self._here[target.quality].append(target)
            # A note that names a new time for something is placed at that time, away from the earlier one.
            elif frame is None or target.quality == "timing" or any(ask.frame is None for ask in target.asks):
                self._anywhere[target.quality].append(target)

    def named(self, thing: str, quality: str) -> KnownTarget | None:
        """Return the target for a thing and a quality. "The lamp" is the left lamp, if there is only that."""
        if found := self._targets.get((thing_key(thing, quality), quality)):
            return found
        alike = [each for each in self._alike(thing) if each.quality == quality]
        # To go closer to a thing is to move the camera, so either may be named.
        if quality == "framing" and not alike:
            framed = self.meant_by([quality])
            alike = [
                each for each in framed if not (thing_key(each.thing, quality) and thing_key(thing, quality))
            ]
        return alike[0] if len(alike) == 1 else None

    def has(self, quality: str, thing: str | None) -> bool:
        """Return whether a quality was asked about before, of a thing or else of any."""
        return any(
            each.quality == quality for each in (self.of_thing(thing) if thing else self.meant_by(None))
        )

    def is_anothers(self, thing: str, owner: str) -> bool:
        """Return whether "his voice" follows a request about "her voice", or the other way round."""
        other = re.compile(rf"\b{'his' if owner == 'her' else 'her'} {re.escape(thing)}", re.I)
        return any(other.search(each.asks[0].text) for each in self.of_thing(thing))

    def is_here(self, target: KnownTarget) -> bool:
        return self._frame is None or target.is_at(self._frame)

    def of_thing(self, thing: str) -> list[KnownTarget]:
        if (key := thing_key(thing, "")) not in self._by_thing:
            self._by_thing[key] = self._alike(thing)
        return self._by_thing[key]

    def _alike(self, thing: str) -> list[KnownTarget]:
        latest = list(self._targets.values())[-_MOST_COMPARED:]
        if thing in LETTERING or (thing == "text" and _LOOKING_BACK.search(self._note)):
            is_text = (kind_of(each.thing) == "graphic" and "logo" not in each.thing for each in latest)
            return list(compress(latest, is_text))
        return [
            each for each in latest if is_short_for(thing, each.thing) or each.is_meant_by(thing, self._note)
        ]

    def meant_by(self, qualities: Sequence[str] | None) -> list[KnownTarget]:
        """Return the targets that "it" could mean, preferring those at this moment. None is any quality."""
        here, anywhere = (
            [target for quality in qualities or list(found) for target in found[quality]]
            for found in (self._here, self._anywhere)
        )
        return here or anywhere


def _are_initials(*names: str) -> bool:
    short, full = sorted(names, key=len)
    return len(short) > 1 and short == "".join(word[0] for word in full.split())


@lru_cache(maxsize=2048)
def _parts(target: str, direction: str, wanted: str) -> tuple[str, str]:
    """Split a target's name into its thing and its quality. If it names no quality, its value may."""
    if trait := re.fullmatch(r"(?:overall|(.+)) \((\w+)\)", target):
        return f"{trait[1] or ''} {trait[2]}".strip(), "amount"
    words = [
        each.word
        for each in tokens_of(f"the {target[:200]}")
        if each.kind not in ("article", "stop") or each.word in ("his", "her")
    ]
    words = [word for word in words if word.strip("_") and word != "'s"]
    if "of" in words[1:2]:
        words = [*words[2:], words[0]]
    if words[-1:] == ["text_size"] and WITH_TEXT_ON.intersection(words[-2:]):
        words[-1:] = ["text", "size"]
    last = "".join(words[-1:])
    noun = NOUNS.get(last)
    # A number for "transparency" cannot be compared with one for "opacity", so each keeps its own name.
    chosen = next((each for each in (*CHOICES.values(), "wording") if each == last.replace("_", " ")), "")
    quality = NAMED_QUALITIES.get(last, chosen) if noun is None else noun.quality if noun.sign > 0 else last
    thing = trimmed(words[:-1] if quality else words)
    usual = USUAL_QUALITY.get(kind_of(thing), "")
    way = direction_of(direction) or direction_of(wanted) or Direction("", 0)
    if quality == "position" and way.quality.endswith("position"):
        return thing, way.quality
    if quality == "amount":
        return thing, usual or quality
    units = "".join(each.quantity.unit for each in tokens_of(wanted[:200]) if each.quantity)
    return thing, quality or way.quality or QUALITY_OF_UNIT.get(units, usual)

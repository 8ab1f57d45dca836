"""The targets that a shot already has, so that a request can reuse one or refer back to one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from core.ledger.entries import Ask
from core.ledger.language.directions import NOUNS, Direction, direction_of
from core.ledger.language.words.quantities import QUALITY_OF_UNIT, WrittenNumber
from core.ledger.language.words.things import USUAL_QUALITY, kind_of, thing_key, trimmed
from core.ledger.language.words.tokens import number_in, tokens_of
from core.ledger.language.words.vocabulary import NAMED_QUALITIES

_NEAR_SECONDS, _USUAL_RATE = 1, 24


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

    def is_at(self, frame: int) -> bool:
        return any(
            ask.frame is not None
            and ask.frame - (near := _NEAR_SECONDS * (ask.rate or _USUAL_RATE)) <= frame
            and frame <= (ask.last_frame or ask.frame) + near
            for ask in self.asks
        )


class EarlierAsks:
    def __init__(self, known: Sequence[Ask], frame: int | None) -> None:
        self._frame = frame
        self._targets: dict[tuple[str, str], KnownTarget] = {}
        for ask in known:
            if ask.target.strip():
                thing, quality = _parts(ask.target, ask.direction, ask.wanted)
                new = KnownTarget(ask.target, thing, quality)
                self._targets.setdefault((thing_key(thing, quality), quality), new).asks.append(ask)
        self._by_thing, self._by_last_word, self._here, self._anywhere = (
            defaultdict[str, list[KnownTarget]](list) for _ in range(4)
        )
        for target in self._targets.values():
            self._by_thing[thing_key(target.thing, "")].append(target)
            self._by_last_word[thing_key(target.thing.rpartition(" ")[2], "")].append(target)
            if frame is not None and target.is_at(frame):
                self._here[target.quality].append(target)
            # A note that names a new time for something is placed at that time, away from the earlier one.
            elif frame is None or target.quality == "timing" or any(ask.frame is None for ask in target.asks):
                self._anywhere[target.quality].append(target)

    def named(self, thing: str, quality: str) -> KnownTarget | None:
        """Return the target for a thing and a quality. "The lamp" is the left lamp, if there is only that."""
        if found := self._targets.get((thing_key(thing, quality), quality)):
            return found
        fuller = [each for each in self.of_thing(thing) if each.quality == quality]
        return fuller[0] if len(fuller) == 1 else None

    def is_here(self, target: KnownTarget) -> bool:
        return self._frame is None or target.is_at(self._frame)

    def of_thing(self, thing: str) -> list[KnownTarget]:
        key = thing_key(thing, "")
        ending = self._by_last_word[thing_key(thing.rpartition(" ")[2], "")] if key else []
        return self._by_thing[key] or [each for each in ending if thing_key(each.thing, "").endswith(key)]

    def meant_by(self, qualities: Sequence[str] | None) -> list[KnownTarget]:
        """Return the targets that "it" could mean, preferring those at this moment. None is any quality."""
        here, anywhere = (
            [target for quality in qualities or list(found) for target in found[quality]]
            for found in (self._here, self._anywhere)
        )
        return here or anywhere


@lru_cache(maxsize=2048)
def _parts(target: str, direction: str, wanted: str) -> tuple[str, str]:
    """Split a target's name into its thing and its quality. If it names no quality, its value may."""
    words = [each.word for each in tokens_of(f"the {target[:200]}") if each.kind not in ("article", "stop")]
    words = [word for word in words if word.strip("_") and word != "'s"]
    if "of" in words[1:2]:
        words = [*words[2:], words[0]]
    last = "".join(words[-1:])
    noun = NOUNS.get(last)
    # A number for "transparency" cannot be compared with one for "opacity", so each keeps its own name.
    quality = NAMED_QUALITIES.get(last, "") if noun is None else noun.quality if noun.sign > 0 else last
    thing = trimmed(words[:-1] if quality else words)
    usual = USUAL_QUALITY.get(kind_of(thing), "")
    way = direction_of(direction) or direction_of(wanted) or Direction("", 0)
    if quality == "position" and way.quality.endswith("position"):
        return thing, way.quality
    if quality == "amount":
        return thing, usual or quality
    units = "".join(each.quantity.unit for each in tokens_of(wanted[:200]) if each.quantity)
    return thing, quality or way.quality or QUALITY_OF_UNIT.get(units, usual)

"""The targets that a shot already has, so that a request can reuse one or refer back to one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from core.ledger.entries import Ask
from core.ledger.language.directions import NOUNS, direction_of
from core.ledger.language.quantities import QUALITY_OF_UNIT
from core.ledger.language.things import kind_of, thing_key, trimmed
from core.ledger.language.tokens import tokens_of

_NEAR_SECONDS, _USUAL_RATE = 1, 24
_NAMED = {"colour": "colour", "font": "font", "typeface": "font", "position": "position"}


@dataclass
class KnownTarget:
    name: str
    thing: str
    quality: str
    asks: list[Ask] = field(default_factory=list)

    def is_at(self, frame: int) -> bool:
        return any(
            ask.frame is not None
            and ask.frame - (near := _NEAR_SECONDS * (ask.rate or _USUAL_RATE)) <= frame
            and frame <= (ask.last_frame or ask.frame) + near
            for ask in self.asks
        )

    def may_be_at(self, frame: int | None) -> bool:
        return frame is None or self.is_at(frame) or any(ask.frame is None for ask in self.asks)


class EarlierAsks:
    def __init__(self, known: Sequence[Ask], frame: int | None) -> None:
        self.frame = frame
        self.targets: dict[tuple[str, str], KnownTarget] = {}
        for ask in known:
            if ask.target.strip():
                thing, quality = _parts(ask.target, ask.direction, ask.wanted)
                new = KnownTarget(ask.target, thing, quality)
                self.targets.setdefault((thing_key(thing, quality), quality), new).asks.append(ask)

    def named(self, thing: str, quality: str) -> KnownTarget | None:
        """Return the target for this thing and quality. "The lamp" is the left lamp, if there is only that."""
        key = thing_key(thing, quality)
        if found := self.targets.get((key, quality)) or self.targets.get(
            (thing_key(f"{thing} {quality}", ""), "")
        ):
            return found
        fuller = [each for each in self.of_thing(thing) if each.quality == quality]
        return fuller[0] if len(fuller) == 1 else None

    def of_thing(self, thing: str) -> list[KnownTarget]:
        key = thing_key(thing, "")
        same = [each for each in self.targets.values() if thing_key(each.thing, "") == key]
        if same or not key:
            return same
        return [each for each in self.targets.values() if thing_key(each.thing.rpartition(" ")[2], "") == key]

    def meant_by(self, qualities: Sequence[str] | None) -> list[KnownTarget]:
        """Return the targets that "it" could mean here. None stands for any quality."""
        found = [
            each
            for each in self.targets.values()
            if (qualities is None or each.quality in qualities) and each.may_be_at(self.frame)
        ]
        return [each for each in found if self.frame is not None and each.is_at(self.frame)] or found


@lru_cache(maxsize=2048)
def _parts(target: str, direction: str, wanted: str) -> tuple[str, str]:
    """Split a target's name into its thing and its quality. If it names no quality, its value may."""
    words = [each.word for each in tokens_of(f"the {target[:200]}") if each.kind not in ("article", "stop")]
    words = [word for word in words if word.strip("_") and word != "'s"]
    if "of" in words[1:2]:
        words = [*words[2:], words[0]]
    quality = (
        NOUNS[words[-1]].quality if words and words[-1] in NOUNS else _NAMED.get("".join(words[-1:]), "")
    )
    thing = trimmed(words[:-1] if quality else words)
    way = direction_of(direction) or direction_of(wanted)
    if quality == "position" and way and way.quality.endswith("position"):
        return thing, way.quality
    if quality or (way and way.quality):
        return thing, quality or (way.quality if way else "")
    units = [each.quantity.unit for each in tokens_of(wanted[:200]) if each.quantity]
    return thing, QUALITY_OF_UNIT.get("".join(units[:1]), "volume" if kind_of(thing) == "sound" else "")

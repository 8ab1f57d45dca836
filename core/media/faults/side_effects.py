"""One fault can trip several checks, as a magenta block of one frame also pops. This keeps only its cause."""

from collections import defaultdict
from collections.abc import Iterable

from core.media.faults.model import Suspect

_UNSTEADY = ("pops", "colour jumps", "repeated frames", "skipped frames", "noise", "soft frames")
# What each fault can set off anywhere in its frames. No two faults may each explain the other.
_THROUGHOUT = {
    "black frames": (*_UNSTEADY, "flashes", "black edges", "clipped picture"),
    "photosensitive flashing": (*_UNSTEADY, "flashes", "flicker", "clipped picture"),
    "flashes": (*_UNSTEADY, "clipped picture"),
    "stray shots": (*_UNSTEADY, "flashes", "flicker", "black edges", "clipped picture", "unsafe lettering"),
    "flicker": ("clipped picture",),
    "NaN pixels": ("pops", "fireflies"),
}
# What each fault can set off as it comes and goes.
_AT_ITS_ENDS = {
    "missing textures": ("pops", "colour jumps", "skipped frames"),
    "black edges": ("pops", "colour jumps", "skipped frames"),
    "unsafe lettering": ("pops",),
    "frozen frames": ("skipped frames",),
}
# What each fault in a part of the picture can set off in that same part, whose outline it then has.
_IN_ITS_SHAPE = {"flicker": ("pops",)}
_SAME_SHAPE = 0.5  # an overlap
# A strobe may be meant, however plainly it flashes.
_ONLY_WARNS = "photosensitive flashing"


def without_side_effects(suspects: Iterable[Suspect]) -> list[Suspect]:
    """Drop each suspect that another explains. A cause becomes certain if one of its side effects was."""
    found, causes_of = list(suspects), defaultdict(list)
    for cause in found:
        for effects in (_THROUGHOUT, _AT_ITS_ENDS, _IN_ITS_SHAPE):
            for target in effects.get(cause.target, ()):
                causes_of[target].append(cause)
    kept: list[Suspect] = []
    confirmed: set[Suspect] = set()
    for each in found:
        causes = [cause for cause in causes_of[each.target] if _explains(cause, each)]
        if not causes:
            kept.append(each)
        elif each.certainty == "certain":
            confirmed.update(cause for cause in causes if cause.target != _ONLY_WARNS)
    return [each.model_copy(update={"certainty": "certain"}) if each in confirmed else each for each in kept]


def _explains(cause: Suspect, effect: Suspect) -> bool:
    if effect.first < cause.first - 1 or effect.last > cause.last + 1:
        return False
    if cause.region and effect.region and not cause.region.shared_area(effect.region):
        return False
    if effect.target in _IN_ITS_SHAPE.get(cause.target, ()):
        return bool(cause.region and effect.region and cause.region.overlap(effect.region) >= _SAME_SHAPE)
    if cause.target in _THROUGHOUT:
        return True
    # The region of bars is the picture inside them, so it takes in everything that happens there.
    return cause.cause != "bars" and (effect.first <= cause.first + 1 or effect.first >= cause.last)

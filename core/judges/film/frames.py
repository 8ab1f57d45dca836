"""Which frames stand for a film."""

from collections.abc import Sequence

from core.media.evidence.model import Evidence

_OPENING_SECONDS = 2.0  # by when a fade from black is over


def opening_frame(evidence: Evidence) -> int:
    """What a viewer is looking at while deciding whether to go on."""
    prints, moment = evidence.fingerprints, min(_OPENING_SECONDS, evidence.duration / 4)
    return min(zip(prints.times, prints.numbers, strict=True), key=lambda each: abs(each[0] - moment))[1]


def spread(frames: Sequence[int], most: int) -> tuple[int, ...]:
    """The middle one of each of `most` equal parts."""
    places = ((2 * part + 1) * len(frames) // (2 * most) for part in range(most))
    return tuple(dict.fromkeys(frames[place] for place in places)) if frames else ()

"""Picks the frames that represent a film."""

from collections.abc import Sequence

from core.media.evidence.model import Evidence

_OPENING_SECONDS = 2.0  # by when a fade from black is over


def opening_frame(evidence: Evidence) -> int:
    """Return the frame that a viewer sees while deciding whether to keep watching."""
    prints, moment = evidence.fingerprints, min(_OPENING_SECONDS, evidence.duration / 4)
    return min(zip(prints.times, prints.numbers, strict=True), key=lambda each: abs(each[0] - moment))[1]


def spread(frames: Sequence[int], most: int) -> tuple[int, ...]:
    """Return at most `most` of the frames, one from the middle of each equal part."""
    places = ((2 * part + 1) * len(frames) // (2 * most) for part in range(most))
    return tuple(dict.fromkeys(frames[place] for place in places)) if frames else ()

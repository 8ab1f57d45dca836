"""What became of a fix's place in a newer version."""

from typing import Literal

from core.frozen import Frozen
from core.media.drawing import Stroke
from core.media.pixels import Box

RecheckState = Literal["changed", "unchanged", "gone", "unchecked"]


class Recheck(Frozen):
    """Whether a fix's place changed. It does not say that the place is now right, and closes nothing."""

    state: RecheckState
    round: int  # The version that was looked at.
    frame: int | None = None  # Where that version shows the same thing. None if gone, a still or everywhere.
    last_frame: int | None = None
    region: Box | None = None
    strokes: tuple[Stroke, ...] = ()  # Its drawing, which moves with the picture when that is reframed.
    since: int  # The round that it is compared with: where the fix was asked for, or was last kept.
    frame_before: int | None = None  # The fix's frame in that round.
    detail: str = ""  # What was measured, or why nothing could be.

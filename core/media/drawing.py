"""Strokes drawn over a picture. Points are fractions of the picture, so they fit any size of it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from core.frozen import Frozen
from core.media.pixels import Box

Tool = Literal["pen", "arrow", "box"]
Share = Annotated[float, Field(ge=0, le=1)]
Point = tuple[Share, Share]  # across and down, from the top left corner as displayed

_MARGIN = 0.01  # Gives even a horizontal line a region.


class Stroke(Frozen):
    """A pen passes through every point; an arrow runs from the first to the last, and a box spans them."""

    tool: Tool
    points: tuple[Point, ...] = Field(min_length=1)
    colour: str = Field(default="#FFD23F", pattern=r"^#[0-9A-Fa-f]{6}$")


def region_of(strokes: Sequence[Stroke]) -> Box | None:
    """Return the box around all the strokes."""
    if not strokes:
        return None
    across, down = zip(*(point for stroke in strokes for point in stroke.points), strict=True)
    return Box(
        left=max(0, round(min(across) - _MARGIN, 5)),
        top=max(0, round(min(down) - _MARGIN, 5)),
        right=min(1, round(max(across) + _MARGIN, 5)),
        bottom=min(1, round(max(down) + _MARGIN, 5)),
    )

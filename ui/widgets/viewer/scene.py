"""What is on the canvas, and where each part of it lies."""

from dataclasses import dataclass, field
from enum import Enum

from PySide6.QtCore import QPointF, QRectF, QSizeF

from core.media import Stroke
from ui.widgets.viewer.framing import Framing, Pane, fitted, halves
from ui.widgets.viewer.plate import Plate
from ui.widgets.viewer.source import Region, ShownChange


class CompareMode(Enum):
    SIDE_BY_SIDE = "side_by_side"
    FLIP = "flip"
    WIPE = "wipe"
    OVERLAY = "overlay"
    DIFFERENCE = "difference"


@dataclass(frozen=True)
class Side:
    """One source at one moment."""

    letter: str  # "A" or "B"
    label: str
    size: QSizeF | None = None  # unknown until the source has opened
    index: int = 0
    number: int | None = None  # None for a still
    plate: Plate | None = None
    message: str = ""  # shown in place of a picture
    remark: str = ""  # shown beside the label
    regions: tuple[Region, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    changes: tuple[ShownChange, ...] = ()  # Only those that last through this frame.

    @property
    def has_picture(self) -> bool:
        return bool(self.plate and self.plate.levels)


@dataclass(frozen=True)
class PlacedSide:
    """A side with its position on the canvas."""

    side: Side
    pane: Pane  # the zoom is measured in A's pixels in every pane
    picture: QRectF
    clip: QRectF

    def fraction_at(self, point: QPointF) -> QPointF:
        offset = point - self.picture.topLeft()
        return QPointF(offset.x() / self.picture.width(), offset.y() / self.picture.height())

    def point_at(self, across: float, down: float) -> QPointF:
        return self.picture.topLeft() + QPointF(across * self.picture.width(), down * self.picture.height())


@dataclass
class Scene:
    sides: tuple[Side, ...] = ()
    chosen_mode: CompareMode = CompareMode.SIDE_BY_SIDE
    flipped: bool = False  # B takes A's place
    wipe: float = 0.5  # The wipe's position, as a share of the canvas's width.
    opacity: float = 0.5  # The upper picture's opacity in an overlay.
    gain: int = 0  # stops by which a difference is brightened
    boxes_changes: bool = True
    is_bare: bool = False  # In full screen there are no boxes, and labels only to tell A from B.
    safe_guides: bool = False
    aspect_guide: str = ""  # The name of the shape that is marked, such as "2.39:1".
    framing: Framing = field(default_factory=Framing)
    size: QSizeF = field(default_factory=lambda: QSizeF(1920, 1080))  # A's, or the last known while it opens

    def show(self, sides: tuple[Side, ...]) -> None:
        self.sides = sides
        self.size = next((side.size for side in sides if side.size), self.size)

    @property
    def mode(self) -> CompareMode:
        return self.chosen_mode if len(self.sides) == 2 else CompareMode.FLIP

    @property
    def stacked(self) -> bool:
        return self.mode in (CompareMode.OVERLAY, CompareMode.DIFFERENCE)

    @property
    def shown(self) -> tuple[Side, ...]:
        sides = self.sides[::-1] if self.flipped else self.sides
        return sides[:1] if self.mode is CompareMode.FLIP else sides

    def layers(self, rect: QRectF, density: float) -> list[PlacedSide]:
        """Place the visible sides. One of another size or shape is fitted inside A, so that they line up."""
        size = self.size
        panes = clips = (rect, rect)
        if self.mode is CompareMode.SIDE_BY_SIDE:
            panes = clips = halves(rect, size)
        elif self.mode is CompareMode.WIPE:
            split = round(rect.width() * self.wipe)
            clips = (rect.adjusted(0, 0, split - rect.width(), 0), rect.adjusted(split, 0, 0, 0))
        layers = []
        for side, area, clip in zip(self.shown, panes, clips, strict=False):
            pane = Pane(area, size, density)
            place = self.framing.place(pane)
            own = place if side.size in (None, size) else fitted(side.size or size, place)
            layers.append(PlacedSide(side, pane, own, clip))
        return layers

"""Strokes that are not yet in a note. They are kept when the viewer moves to another frame or version."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, QPointF, Signal

from core.media import Point, Stroke, Tool, region_of
from ui.widgets.viewer.source import NoteRequest, ViewerSource

INKS = {"Yellow": "#FFD23F", "Red": "#FF4D4D", "Cyan": "#3FD8FF", "White": "#FFFFFF"}


@dataclass(frozen=True)
class Place:
    """The source and frames on screen, which a new note would be about."""

    source: ViewerSource
    frame: int | None  # None for a still
    span: tuple[int, int] | None = None  # The in and out points, if the frame lies between them.
    clip: object = None  # In a playlist, the identity of the clip.

    @property
    def owner(self) -> object:
        """Return what strokes made here belong to. A version is the same however it is decoded."""
        return self.clip or (self.source.shot, self.source.label, self.source.path)


@dataclass(frozen=True, eq=False)
class _Drawn:
    place: Place
    stroke: Stroke


class Sketch(QObject):
    changed = Signal()  # anything that is shown has changed
    edited = Signal()  # a stroke was finished or taken away

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.active = False
        self.tool: Tool = "pen"
        self.ink = INKS["Yellow"]
        self.place: Place | None = None
        self._drawn: list[_Drawn] = []
        self._points: list[Point] = []

    @property
    def is_drawing(self) -> bool:
        return bool(self._points)

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        """Return the strokes of the place on screen, including the one being drawn."""
        finished = tuple(drawn.stroke for drawn in self._here())
        return (*finished, self._stroke()) if self._points else finished

    def move_to(self, place: Place | None) -> None:
        if place != self.place:
            self.finish()
            self.place = place
            self.changed.emit()

    def set_active(self, active: bool) -> None:
        self.finish()
        self.active = active
        self.changed.emit()

    def set_tool(self, tool: Tool) -> None:
        self.tool = tool
        self.set_active(True)

    def set_ink(self, ink: str) -> None:
        self.ink = ink
        self.changed.emit()

    def extend(self, to: QPointF) -> None:
        """Begin a stroke, or carry it on. `to` is in fractions of the picture."""
        point = (round(min(max(to.x(), 0), 1), 5), round(min(max(to.y(), 0), 1), 5))
        if self.tool != "pen":
            del self._points[1:]
        if point not in self._points[-1:]:
            self._points.append(point)
        self.changed.emit()

    def finish(self) -> None:
        if not self._points:
            return
        # A click with the pen is a dot; with the others it is nothing.
        if self.place and (self.tool == "pen" or len(self._points) > 1):
            self._drawn.append(_Drawn(self.place, self._stroke()))
        self._points = []
        self._announce()

    def undo(self) -> None:
        self._remove(self._here()[-1:])

    def clear(self) -> None:
        self._remove(self._here())

    def request(self) -> NoteRequest:
        frame = self.place.frame if self.place else None
        first, last = self.place.span if self.place and self.place.span else (frame, None)
        return NoteRequest(first, last, self.strokes, region_of(self.strokes))

    def forget(self, strokes: tuple[Stroke, ...]) -> None:
        """Remove these strokes, on whichever frame they are."""
        self._remove([drawn for drawn in self._drawn if drawn.stroke in strokes])

    def _stroke(self) -> Stroke:
        return Stroke(tool=self.tool, points=tuple(self._points), colour=self.ink)

    def _here(self) -> list[_Drawn]:
        if not (here := self.place):
            return []
        frames = range(here.span[0], here.span[1] + 1) if here.span else (here.frame,)
        return [each for each in self._drawn if each.place.owner == here.owner and each.place.frame in frames]

    def _remove(self, gone: list[_Drawn]) -> None:
        self._drawn = [drawn for drawn in self._drawn if drawn not in gone]
        self._announce()

    def _announce(self) -> None:
        self.changed.emit()
        self.edited.emit()

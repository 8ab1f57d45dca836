"""The widget that shows the pictures, and turns the mouse into zooming, panning, wiping and drawing."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from core.media import Box
from ui.widgets.theme import colours, font
from ui.widgets.viewer.display import overlays
from ui.widgets.viewer.display.guides import paint_guides
from ui.widgets.viewer.display.overlays import CHIP_HEIGHT, MARGIN, Chip, TextRun
from ui.widgets.viewer.display.painting import paint_pictures
from ui.widgets.viewer.display.sketch import Sketch
from ui.widgets.viewer.display.strokes import paint_strokes
from ui.widgets.viewer.framing import Framing, Pane
from ui.widgets.viewer.scene import CompareMode, PlacedSide, Scene

_WIPE_REACH = 12
_WHEEL_DOUBLING = 360  # Three notches of the wheel double the zoom.


class Canvas(QWidget):
    reframed = Signal()
    rearranged = Signal()  # The compare mode changed, or A and B were swapped.
    pointed = Signal()  # `pointer` has changed, or what is under it
    painted = Signal()
    stroke_begun = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.scene = Scene()
        self.sketch = Sketch(self)
        self.sketch.changed.connect(self.update)
        self.hint = ""
        self.status = ""  # what is being waited for
        self.readings: list[list[TextRun]] = []  # the probe's lines
        self.pointer: QPointF | None = None
        self._dragged_from: QPointF | None = None
        self._wiping = False
        self._mode_before = CompareMode.SIDE_BY_SIDE
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 120)
        self.setAccessibleName("Picture")

    def layers(self) -> list[PlacedSide]:
        return self.scene.layers(QRectF(self.rect()), self.devicePixelRatioF())

    @property
    def zoom(self) -> float:
        return self.scene.framing.zoom_for(self._anchor()[0]) if self.scene.sides else 1

    def pointed_at(self) -> QPointF | None:
        """Return the pointer's position within whichever pane it is over."""
        if self.pointer is None or not self.scene.sides:
            return None
        return self.pointer - self._anchor()[0].rect.topLeft()

    def set_bare(self, is_bare: bool) -> None:
        self.scene.is_bare = is_bare
        self.update()

    def set_mode(self, mode: CompareMode) -> None:
        if mode is not self.scene.chosen_mode:
            self._mode_before, self.scene.chosen_mode = self.scene.chosen_mode, mode
        self.rearranged.emit()

    def toggle_mode(self, mode: CompareMode) -> None:
        """Switch to `mode`, or back to the previous mode if `mode` is already chosen."""
        self.set_mode(self._mode_before if mode is self.scene.chosen_mode else mode)

    def swap(self) -> None:
        self.scene.flipped = not self.scene.flipped
        self.rearranged.emit()

    def reframe(self, framing: Framing) -> None:
        self.scene.framing = framing
        self.update()
        self.reframed.emit()
        self.pointed.emit()

    def zoom_to(self, zoom: float) -> None:
        pane, anchor = self._anchor()
        self.reframe(self.scene.framing.zoomed(pane, zoom, anchor))

    def zoom_step(self, direction: int) -> None:
        pane, anchor = self._anchor()
        self.reframe(self.scene.framing.stepped(pane, direction, anchor))

    def bring_into_view(self, box: Box | None = None) -> None:
        """Pan to a box, by default to the regions, if the zoom has left them all out of sight."""
        for layer in self.layers():
            boxes = [box] if box else [region.box for region in layer.side.regions]
            middles = [layer.point_at(*each.centre) for each in boxes]
            if middles:
                if self.scene.framing.zoom and not any(map(layer.pane.rect.contains, middles)):
                    self.reframe(self.scene.framing.panned(layer.pane, layer.pane.rect.center() - middles[0]))
                return

    def _anchor(self) -> tuple[Pane, QPointF]:
        """Return the pane under the pointer and that point, or else the first pane and its middle."""
        panes = [layer.pane for layer in self.layers()]
        for pane in panes:
            if self.pointer is not None and pane.rect.contains(self.pointer):
                return pane, self.pointer
        return panes[0], panes[0].rect.center()

    def _drawn_on(self) -> PlacedSide | None:
        """Return A's picture if it is shown. Notes are about A, so only A can be drawn on."""
        drawable = (each for each in self.layers() if each.side.letter == "A" and each.side.has_picture)
        return next(drawable, None)

    def _on_wipe(self, point: QPointF) -> bool:
        is_near = abs(point.x() - self.width() * self.scene.wipe) < _WIPE_REACH
        return is_near and self.scene.mode is CompareMode.WIPE

    def paintEvent(self, event: QPaintEvent) -> None:
        layers, is_bare = self.layers(), self.scene.is_bare
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black" if is_bare else colours.CANVAS))
            if not layers:
                overlays.paint_message(painter, QRectF(self.rect()), self.hint)
                return
            if self.scene.mode is CompareMode.SIDE_BY_SIDE and not is_bare:
                painter.fillRect(self.rect(), QColor(colours.LINE))
                for layer in layers:
                    painter.fillRect(layer.clip, QColor(colours.CANVAS))
            paint_pictures(painter, self.scene, layers)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_guides(painter, self.scene, layers)
            overlays.paint_overlays(painter, self.scene, layers)
            if drawn_on := self._drawn_on():
                paint_strokes(painter, drawn_on.point_at, self.sketch.strokes, drawn_on.pane.rect)
            if not self.sketch.active:  # The drawing tools take the read-outs' place.
                self._paint_read_outs(painter)
        self.painted.emit()

    def _paint_read_outs(self, painter: QPainter) -> None:
        room, bottom = self.width() - 2 * MARGIN, self.height() - MARGIN - CHIP_HEIGHT
        if self.status:
            chip = Chip([TextRun("timer-sand", colours.ACCENT, is_icon=True), TextRun(self.status)], room)
            chip.paint(painter, (self.width() - chip.width) / 2, bottom)
        elif not self.scene.is_bare:
            for row, runs in enumerate(reversed(self.readings)):
                Chip(runs, room, font("mono")).paint(painter, MARGIN, bottom - row * (CHIP_HEIGHT + 2))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.reframed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, is_left = event.position(), event.button() == Qt.MouseButton.LeftButton
        self._wiping = is_left and self._on_wipe(point)
        layer = self._drawn_on() if self.sketch.active and is_left and not self._wiping else None
        if layer and layer.pane.rect.contains(point):
            self.stroke_begun.emit()
            self.sketch.extend(layer.fraction_at(point))
        elif self.scene.sides and event.button() != Qt.MouseButton.RightButton:
            self._dragged_from = point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer = point = event.position()
        if not self.scene.sides:
            return
        if self.sketch.is_drawing and (layer := self._drawn_on()):
            self.sketch.extend(layer.fraction_at(point))
        elif self._dragged_from is None:
            shape = Qt.CursorShape.SplitHCursor if self._on_wipe(point) else Qt.CursorShape.CrossCursor
            self.setCursor(shape)
        elif self._wiping:
            self.scene.wipe = min(max(point.x() / self.width(), 0), 1)
            self.update()
        elif self.scene.framing.zoom:
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.reframe(self.scene.framing.panned(self._anchor()[0], point - self._dragged_from))
            self._dragged_from = point
        self.pointed.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = None
        self.sketch.finish()
        self.unsetCursor()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.pointer = event.position()
        if self.sketch.active:
            self.mousePressEvent(event)  # two quick strokes, not a wish to zoom
        elif self.scene.framing.zoom:
            self.reframe(Framing())
        elif self.scene.sides:
            self.zoom_to(1 if self.zoom < 1 else self.zoom * 2)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.pointer = event.position()
        if self.scene.sides and event.angleDelta().y():
            self.zoom_to(self.zoom * 2 ** (event.angleDelta().y() / _WHEEL_DOUBLING))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.sketch.active:
            self.sketch.set_active(False)
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer = None
        self.pointed.emit()

    def event(self, event: QEvent) -> bool:
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch and self.scene.sides:
            self.zoom_to(self.zoom * (1 + event.value()))
            return True
        return super().event(event)

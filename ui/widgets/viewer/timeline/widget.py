"""The timeline: drag to scrub, turn the wheel to zoom, click a mark to go to it."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QVBoxLayout, QWidget

from core.media import Evidence, FigureGraph, MediaInfo, SoundEvidence
from ui.widgets.text import tooltip
from ui.widgets.theme import colours
from ui.widgets.viewer.playback.deck import Deck
from ui.widgets.viewer.playback.reel import Reel
from ui.widgets.viewer.playlist.reel import PlaylistReel
from ui.widgets.viewer.source import Marker, ShownChange, ShownFault
from ui.widgets.viewer.timeline import clip_blocks, lanes
from ui.widgets.viewer.timeline.change_marks import ChangeMark, change_marks, paint_change_marks
from ui.widgets.viewer.timeline.fault_lane import FaultLane
from ui.widgets.viewer.timeline.graph_lane import GraphLane
from ui.widgets.viewer.timeline.marks import TimelineMark, marks_of, neighbouring_marker
from ui.widgets.viewer.timeline.thumbnails import TimelineThumbnails
from ui.widgets.wording import dotted

_MARGIN = 10
_FEWEST_IN_VIEW = 10
_MOST_IN_A_TOOLTIP = 8


class Timeline(QWidget):
    marker_chosen = Signal(str)  # Carries the key of the marker that a person chose.
    change_clicked = Signal(ShownChange)

    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self.evidence: Evidence | None = None
        self.markers: tuple[Marker, ...] = ()
        self.faults: tuple[ShownFault, ...] = ()
        self.chosen_fault: ShownFault | None = None
        self.changes: tuple[ShownChange, ...] = ()
        self.chosen_change: ShownChange | None = None
        self.change_marks: list[ChangeMark] = []
        self.graphs: tuple[FigureGraph, ...] = ()
        self.info: MediaInfo | None = None  # The original's, whose frames the graphs count.
        self.marks: list[TimelineMark] = []
        self.view = range(1)
        self.thumbnails = TimelineThumbnails(self, self._redraw_thumbnails)
        self._deck = deck
        self._reel: Reel | None = None
        self._sound: SoundEvidence | None = None
        self._chosen: Marker | None = None
        self._lanes: QPixmap | None = None
        self._tiles: list[lanes.Tile] = []
        self._dragged_to: int | None = None
        self._hovered: int | None = None
        self._flag_font = lanes.ruler_font()
        self.setMouseTracking(True)
        self.setAccessibleName("Timeline")
        self.graph_lane, self.fault_lane = GraphLane(self), FaultLane(self)
        # The faults come last, so that a bar stays under the pointer when a click on it opens its graph.
        self._below = QVBoxLayout(self)
        self._below.setSpacing(0)
        self._below.addWidget(self.graph_lane)
        self._below.addWidget(self.fault_lane)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        deck.playhead.moved.connect(self._follow)
        deck.playhead.changed.connect(self.update)
        deck.cached.connect(self._update_cache_lane)

    @property
    def scale(self) -> lanes.TimeScale:
        return lanes.TimeScale(self.view, _MARGIN, max(1, self.width() - 2 * _MARGIN))

    def refresh(self) -> None:
        """Rebuild the marks. They all belong to A, so they are left out while B leads."""
        is_a = self._deck.lead is self._deck.feeds[0]
        evidence, markers = (self.evidence, self.markers) if is_a else (None, ())
        reel = self._deck.playhead.reel
        if reel is not self._reel:
            if isinstance(self._reel, PlaylistReel):
                self.markers = markers = ()
            self._reel, self.view = reel, range(self._deck.playhead.frames)
        if playlist := self._deck.playlist:
            self._refresh_clips(playlist)
            return
        self.thumbnails.load(self._deck.lead.opened if reel is self._deck.lead.reel else None)
        self._sound = evidence.sound if evidence else None
        in_the_lane = {fault.key for fault in self.faults}
        markers = tuple(marker for marker in markers if marker.key not in in_the_lane)
        self.marks = marks_of(reel, evidence, markers) if reel else []
        self.fault_lane.show_faults(self.faults, self.chosen_fault, reel if is_a else None)
        self.graph_lane.show_graphs(self.graphs, self.faults, self.info, reel if is_a else None)
        has_curve = self._sound and reel and reel.plays
        self._below.setContentsMargins(0, sum(lanes.LOUDNESS) if has_curve else lanes.LOUDNESS[0], 0, 2)
        self._redraw()

    def _refresh_clips(self, playlist: PlaylistReel) -> None:
        self.thumbnails.load(playlist)
        self._sound, self.markers = None, clip_blocks.placed_markers(playlist)
        self.marks = clip_blocks.clip_marks(playlist, self.markers)
        self.fault_lane.show_faults((), None, None)
        self.graph_lane.show_graphs((), (), None, None)
        self._below.setContentsMargins(0, sum(clip_blocks.NAMES), 0, 2)
        self._redraw()

    def marks_at(self, point: QPointF) -> list[TimelineMark]:
        """Return the marks under a point, uppermost first."""
        scale = self.scale

        def is_under(mark: TimelineMark) -> bool:
            if not scale.shows(mark.first, mark.last):
                return False
            span = scale.rect(mark.first, mark.last, lanes.STRIP).adjusted(-3, -3, 3, 0)
            return span.contains(point) or bool(mark.icon and scale.icon_rect(mark).contains(point))

        return [mark for mark in reversed(self.marks) if is_under(mark)]

    def choose_neighbour(self, direction: int) -> None:
        self._choose(neighbouring_marker(self.markers, self._chosen, self._place, direction))

    def neighbouring_fault(self, direction: int) -> ShownFault:
        return neighbouring_marker(self.faults, self.chosen_fault, self._deck.number, direction)

    def go_to_mark(self, direction: int) -> None:
        playhead = self._deck.playhead
        places = [mark.first for mark in self.marks if mark.kind != "finding"]
        places += self._deck.playlist.cuts[:-1] if self._deck.playlist else []
        ahead = [(place - playhead.index) * direction for place in places]
        playhead.step(direction * min((frames for frames in ahead if frames > 0), default=0))

    @property
    def _place(self) -> int:
        """Return where the playhead is, counted as the markers are: in a playlist, by index."""
        return self._deck.playhead.index if self._deck.playlist else self._deck.number

    def _go_to_clicked(self, mark: TimelineMark) -> None:
        self._deck.pause_at(mark.first)
        if mark.kind == "finding":
            found = [marker for marker in self.markers if marker.key == mark.key and marker.frame is not None]
            self._choose(min(found, key=lambda marker: abs((marker.frame or 0) - self._place)))

    def _choose(self, marker: Marker) -> None:
        self._chosen = marker
        self.refresh()
        self.marker_chosen.emit(marker.key)
        if marker.frame is not None:
            (self._deck.pause_at if self._deck.playlist else self._deck.go_to)(marker.frame)

    def _redraw(self) -> None:
        for lane in (self.graph_lane, self.fault_lane):
            lane.lay_out(self.scale)
        if isinstance(reel := self._reel, PlaylistReel):
            self._tiles, reel = clip_blocks.clip_tiles(self.scale, reel), None
        else:
            self._tiles = self.scale.tiles(reel) if reel else []
            reel = reel if self._deck.lead is self._deck.feeds[0] else None
        self.change_marks = change_marks(self.changes, self.chosen_change, self.scale, reel) if reel else []
        self._redraw_thumbnails()

    def _redraw_thumbnails(self) -> None:
        self._lanes = None
        self.update()

    def _update_cache_lane(self) -> None:
        if not self._deck.playhead.speed:  # during playback every frame redraws it anyway
            self.update(0, lanes.CACHE[0], self.width(), lanes.CACHE[1])

    def _look_at(self, start: int, length: int) -> None:
        frames = self._deck.playhead.frames
        length = min(max(length, _FEWEST_IN_VIEW), frames)
        start = min(max(start, 0), frames - length)
        self.view = range(start, start + length)
        self._redraw()

    def _follow(self) -> None:
        index = self._deck.playhead.index
        if self._reel is self._deck.playhead.reel and index not in self.view:
            self._look_at(index - len(self.view) // 2, len(self.view))
        self.update()

    def _draw_lanes(self, reel: Reel) -> QPixmap:
        density, scale = self.devicePixelRatioF(), self.scale
        drawn = QPixmap(self.size() * density)
        drawn.setDevicePixelRatio(density)
        drawn.fill(QColor(colours.PANEL))
        with QPainter(drawn) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            lanes.paint_strip(painter, scale, self._tiles, self.thumbnails)
            if isinstance(reel, PlaylistReel):
                clip_blocks.paint_clip_rulers(painter, scale, reel)
                clip_blocks.paint_clip_blocks(painter, scale, reel)
            else:
                lanes.paint_ruler(painter, scale, reel)
            lanes.paint_marks(painter, scale, self.marks, self._chosen.key if self._chosen else None)
            paint_change_marks(painter, self.change_marks, self.chosen_change)
            if self._sound and reel.plays:
                lanes.paint_loudness(painter, scale, reel, self._sound)
        return drawn

    def paintEvent(self, event: QPaintEvent) -> None:
        reel, playhead, scale = self._reel, self._deck.playhead, self.scale
        if not reel or reel is not playhead.reel:
            return
        if not self._lanes or self._lanes.devicePixelRatio() != self.devicePixelRatioF():
            self._lanes = self._draw_lanes(reel)
        # A playlist often plays from the moment that it opens, so its thumbnails cannot wait for a pause.
        tiles = self._tiles if self._deck.playlist or not playhead.speed else []
        self.thumbnails.want([tile.pictured for tile in tiles], may_start=self._deck.has_time_to_spare)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._lanes)
            for first, last in self._deck.cached_runs():
                if scale.shows(first, last):
                    painter.fillRect(scale.rect(first, last, lanes.CACHE), QColor(colours.FAINT))
            self._paint_points(painter, scale)
            index = playhead.index if self._dragged_to is None else self._dragged_to
            self.graph_lane.read_at = index if self._hovered is None else self._hovered
            if self._hovered is not None and self._dragged_to is None and self._hovered in self.view:
                self._paint_flag(painter, self._hovered, reel.name_of(self._hovered), colours.MUTED)
            if index in self.view:
                self._paint_flag(painter, index, reel.name_of(index), colours.ACCENT)

    def _paint_points(self, painter: QPainter, scale: lanes.TimeScale) -> None:
        playhead, lane = self._deck.playhead, (lanes.STRIP[0], self.height() - lanes.STRIP[0])
        span, veil = playhead.span, QColor(colours.PANEL)
        veil.setAlpha(190)
        for first, last in ((0, span.start - 1), (span.stop, playhead.frames - 1)):
            if first <= last and scale.shows(first, last):
                painter.fillRect(scale.rect(first, last, lane), veil)
        for point, edge, inwards in ((playhead.in_point, span.start, 1), (playhead.out_point, span.stop, -1)):
            if point is not None and point in self.view:
                x, (top, height) = round(scale.x_of(edge)), lanes.STRIP
                for y, across, down in ((top, 2, height), (top, 6, 2), (top + height - 2, 6, 2)):
                    painter.fillRect(QRectF(x, y, across * inwards, down).normalized(), QColor(colours.TEXT))

    def _paint_flag(self, painter: QPainter, index: int, text: str, colour: str) -> None:
        frame = self.scale.rect(index, index, (lanes.STRIP[0] - 2, self.height() - lanes.STRIP[0]))
        middle, tint = round(frame.center().x()), QColor(colour)
        painter.fillRect(QRectF(middle - 0.5, frame.top(), 1.5, frame.height()), tint)
        painter.setFont(self._flag_font)
        width = painter.fontMetrics().horizontalAdvance(text) + 10
        flag = QRectF(min(max(middle - width // 2, 0), self.width() - width), 1, width, lanes.RULER[1] - 2)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint)
        painter.drawRoundedRect(flag, 3, 3)
        painter.setPen(QColor(colours.CANVAS))
        painter.drawText(flag, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()
        tint.setAlpha(130)
        painter.fillRect(QRectF(middle - 0.5, flag.bottom(), 1.5, frame.top() - flag.bottom()), tint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def _clickable_at(self, point: QPointF) -> TimelineMark | None:
        clickable = (mark for mark in self.marks_at(point) if self.scale.icon_rect(mark).contains(point))
        return next(clickable, None)

    def _change_at(self, point: QPointF) -> ShownChange | None:
        return next((mark.change for mark in self.change_marks if mark.badge.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if mark := self._clickable_at(event.position()):
            self._go_to_clicked(mark)
        elif change := self._change_at(event.position()):
            self.change_clicked.emit(change)
        else:
            self._deck.playhead.play(0)
            self._drag(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self.scale.index_at(event.position().x())
        if self._dragged_to is not None:
            self._drag(event.position())
        point = event.position()
        on_mark = self._dragged_to is None and (self._clickable_at(point) or self._change_at(point))
        self.setCursor(Qt.CursorShape.PointingHandCursor if on_mark else Qt.CursorShape.ArrowCursor)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged_to is not None:
            self._deck.scrub(self._dragged_to, final=True)
            self._dragged_to = None

    def _drag(self, point: QPointF) -> None:
        self._dragged_to = self.scale.index_at(point.x())
        self._deck.scrub(self._dragged_to, final=False)

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, length = event.angleDelta(), len(self.view)
        if abs(turn.x()) > abs(turn.y()) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._look_at(self.view.start - round((turn.x() or turn.y()) / 1200 * length), length)
        elif turn.y():
            index = self.scale.index_at(event.position().x())
            zoomed = max(round(length * 2 ** (-turn.y() / 240)), _FEWEST_IN_VIEW)
            self._look_at(index - round((index - self.view.start) * zoomed / length), zoomed)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._reel:
            point = QPointF(event.pos())
            changes = (mark.change for mark in self.change_marks if mark.is_under(point))
            lines = [dotted(each.title, each.frames, each.figure) for each in changes]
            lines = [*lines, *(mark.text for mark in self.marks_at(point))][:_MOST_IN_A_TOOLTIP]
            index, sound = self.scale.index_at(event.x()), self._sound
            if isinstance(self._reel, PlaylistReel):
                lines.append(clip_blocks.described(self._reel.locate(index)[0]))
            if sound and lanes.LOUDNESS[0] <= event.y() <= sum(lanes.LOUDNESS):
                lufs = lanes.loudness_over(sound, self._reel, index, index)
                lines += [] if lufs is None else [f"{lufs:.1f} LUFS here"]
                lines.append(f"{sound.loudness.integrated:.1f} LUFS integrated")
            QToolTip.showText(event.globalPos(), tooltip("\n".join(lines)), self)
            return True
        return super().event(event)

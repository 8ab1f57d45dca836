"""The widget that the window embeds."""

from collections.abc import Sequence
from dataclasses import replace

import psutil
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from core.media.drawing import Tool
from core.media.evidence.model import Evidence
from ui.widgets.actions import ActionTable
from ui.widgets.text import label
from ui.widgets.viewer.actions import viewer_actions
from ui.widgets.viewer.bars import TransportBar, ViewBar
from ui.widgets.viewer.display.canvas import Canvas
from ui.widgets.viewer.display.probe import PixelProbe
from ui.widgets.viewer.display.sketch import Place
from ui.widgets.viewer.drawing_bar import DrawingBar
from ui.widgets.viewer.framing import Framing
from ui.widgets.viewer.plate import Grade
from ui.widgets.viewer.playback.deck import Deck
from ui.widgets.viewer.playback.sound import SoundPlayer
from ui.widgets.viewer.scene import CompareMode, Side
from ui.widgets.viewer.source import Drawing, Marker, NoteRequest, Region, ViewerSource, is_shown_on
from ui.widgets.viewer.timeline.marks import TimelineMark, neighbouring_marker
from ui.widgets.viewer.timeline.widget import Timeline

# Bytes, for both sources together. The embedded models need most of a small machine's memory.
CACHE_BUDGET = min(max(psutil.virtual_memory().total // 8, 1 << 30), 8 << 30)


class Viewer(QWidget):
    """Frames go by their numbers: a film's from 0, a sequence's own. Evidence and markers are A's."""

    frame_changed = Signal(int)  # another frame is on screen
    marker_chosen = Signal(str)  # a person chose the marker with this key
    note_requested = Signal(NoteRequest)  # once the note is kept, call `clear_drawing`
    drawing_changed = Signal(NoteRequest)  # a stroke was finished or taken away

    def __init__(self, parent: QWidget | None = None, cache_budget: int = CACHE_BUDGET) -> None:
        super().__init__(parent)
        self.in_front = True  # its keys rest while another page is
        self.markers: tuple[Marker, ...] = ()
        self._chosen: Marker | None = None
        self._evidence: Evidence | None = None
        self._regions: dict[str, tuple[Region, ...]] = {"A": (), "B": ()}
        self._drawings: dict[str, tuple[Drawing, ...]] = {"A": (), "B": ()}
        self._mode_before = CompareMode.SIDE_BY_SIDE
        self._announced: int | None = None
        self.deck = Deck(self, cache_budget)
        self.canvas = Canvas()
        self.sketch = self.canvas.sketch
        self.timeline = Timeline(self.deck)
        self.sound = SoundPlayer(self, self.deck.playhead)
        self._probe = PixelProbe(self, self.canvas, self.deck)
        self.commands = ActionTable(self, viewer_actions(self), when=lambda: self.in_front)
        self.bar = ViewBar(self)
        self.transport = TransportBar(self)
        self.drawing_bar = DrawingBar(self)
        self.notice = label(style="small", role="warn", wrap=True)
        self.notice.setContentsMargins(10, 5, 10, 5)
        self.notice.hide()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for part in (self.bar, self.notice, self.canvas, self.timeline, self.transport):
            column.addWidget(part, int(part is self.canvas))
        self.setFocusProxy(self.canvas)
        self.deck.shown.connect(self._show)
        self.deck.loaded.connect(self._loaded)
        self.deck.playhead.changed.connect(self._refresh)
        self.deck.playhead.changed.connect(self._place_sketch)
        self.sketch.changed.connect(self._sketch_changed)
        self.sketch.edited.connect(lambda: self.drawing_changed.emit(self.sketch.request()))
        self.canvas.stroke_begun.connect(self._hold_frame)
        self.canvas.reframed.connect(self.bar.refresh)
        self.sound.changed.connect(self._refresh)
        self.timeline.mark_clicked.connect(self._go_to_clicked)
        self.commands["mute"].triggered.connect(self._refresh)
        self._loaded()

    @property
    def frame(self) -> int:
        """The one last asked for, which may still be on its way to the screen."""
        return self.deck.number

    def set_sources(self, a: ViewerSource | None, b: ViewerSource | None = None) -> None:
        """Giving the same sources again costs nothing, and keeps the frame and the zoom."""
        notices = [f"{source.label}: {source.notice}" for source in (a, b) if source and source.notice]
        self.notice.setText("\n".join(notices))
        self.notice.setVisible(bool(notices))
        self.deck.set_sources(a, b)

    def set_evidence(self, evidence: Evidence | None) -> None:
        self._evidence = evidence
        self._mark_timeline()

    def set_markers(self, markers: Sequence[Marker]) -> None:
        self.markers = tuple(markers)
        self._mark_timeline()

    def set_regions(self, a: Sequence[Region] = (), b: Sequence[Region] = ()) -> None:
        regions = {"A": tuple(a), "B": tuple(b)}
        if regions != self._regions:
            self._regions = regions
            self._show()
            self.canvas.bring_into_view()

    def set_drawings(self, a: Sequence[Drawing] = (), b: Sequence[Drawing] = ()) -> None:
        self._drawings = {"A": tuple(a), "B": tuple(b)}
        self._show()

    def draw(self, tool: Tool | None) -> None:
        """Take up a tool, or with None put them away."""
        if tool:
            self.face_a()
            self.sketch.set_tool(tool)
        else:
            self.sketch.set_active(False)

    def request_note(self) -> None:
        self.face_a()
        self.note_requested.emit(self.sketch.offer())

    def face_a(self) -> None:
        """Notes and answers by eye are about A, so it must be what is seen."""
        self._hold_frame()
        if self.canvas.scene.mode is CompareMode.FLIP and self.canvas.scene.flipped:
            self.swap()

    def clear_drawing(self) -> None:
        """Drop the strokes of the last note requested, and put the tools away."""
        self.sketch.forget_offered()
        self.sketch.set_active(False)

    def set_hint(self, text: str) -> None:
        """What to say while there is nothing to show."""
        self.canvas.hint = text
        self.canvas.update()

    def go_to(self, frame: int) -> None:
        self.deck.go_to(frame)

    def shut_down(self) -> None:
        """Stop playing, and wait for the threads."""
        for part in (self.sound, self._probe, self.timeline.thumbnails, self.deck):
            part.close()

    def set_grade(self, grade: Grade) -> None:
        self.deck.set_grade(grade)
        self._refresh()

    def set_mode(self, mode: CompareMode) -> None:
        scene = self.canvas.scene
        if mode is not scene.chosen_mode:
            self._mode_before, scene.chosen_mode = scene.chosen_mode, mode
        self._rearrange()

    def toggle_mode(self, mode: CompareMode) -> None:
        """A mode's key, pressed again, goes back to the mode before."""
        self.set_mode(self._mode_before if mode is self.canvas.scene.chosen_mode else mode)

    def swap(self) -> None:
        self.canvas.scene.flipped = not self.canvas.scene.flipped
        self._rearrange()

    def choose_neighbour(self, direction: int) -> None:
        self._choose(neighbouring_marker(self.markers, self._chosen, self.frame, direction))

    def go_to_mark(self, direction: int) -> None:
        index = self.deck.playhead.index
        distances = [
            (mark.first - index) * direction for mark in self.timeline.marks if mark.kind != "finding"
        ]
        self.deck.playhead.step(direction * min((far for far in distances if far > 0), default=0))

    def _go_to_clicked(self, mark: TimelineMark) -> None:
        number = self.deck.number_at(mark.first)
        self.go_to(number)
        if mark.kind == "finding":
            found = [marker for marker in self.markers if marker.key == mark.key and marker.frame is not None]
            self._choose(min(found, key=lambda marker: abs((marker.frame or 0) - number)))

    def _choose(self, marker: Marker) -> None:
        self._chosen = marker
        self._mark_timeline()
        self.marker_chosen.emit(marker.key)
        if marker.frame is not None:
            self.go_to(marker.frame)

    def _loaded(self) -> None:
        playhead, footage = self.deck.playhead, self.deck.lead.footage
        self.sound.load(footage.media if footage else None)
        for part in (self.timeline, self.transport):
            part.setVisible(playhead.frames > 1)
        self._mark_timeline()
        self._rearrange()

    def _mark_timeline(self) -> None:
        is_a = self.deck.lead is self.deck.feeds[0]
        chosen = self._chosen.key if self._chosen else None
        self.timeline.present(self._evidence if is_a else None, self.markers if is_a else (), chosen)
        self.commands.refresh()

    def _rearrange(self) -> None:
        scene = self.canvas.scene
        one_of_two = len(self.deck.live) == 2 and scene.chosen_mode is CompareMode.FLIP
        self.deck.hide(self.deck.feeds[not scene.flipped] if one_of_two else None)
        self.canvas.update()
        self._refresh()

    def _refresh(self) -> None:
        self.commands.refresh()
        self.bar.refresh()
        self.transport.refresh()
        self._probe.read()

    def _hold_frame(self) -> None:
        """Rest on the frame that is on screen, which during playback may be behind the playhead."""
        if self.deck.playhead.speed:
            self.go_to(self.deck.number_at(self.deck.shown_index))

    def _place_sketch(self) -> None:
        feed, playhead = self.deck.feeds[0], self.deck.playhead
        side = next((side for side in self.deck.sides if side.letter == "A"), None)
        if not (feed.source and feed.reel and side and side.size):
            self.sketch.move_to(None)
            return
        span, frames = None, playhead.span
        if feed.reel is playhead.reel and 1 < len(frames) < playhead.frames and side.index in frames:
            span = (feed.reel.numbers[frames[0]], feed.reel.numbers[frames[-1]])
        self.sketch.move_to(Place(feed.source, side.number, span))

    def _sketch_changed(self) -> None:
        if not self.deck.playhead.speed:  # every frame moves the sketch, and stopping refreshes them anyway
            self.commands.refresh()

    def _annotated(self, side: Side) -> Side:
        regions = (each for each in self._regions[side.letter] if is_shown_on(each, side.number))
        drawings = (each for each in self._drawings[side.letter] if is_shown_on(each, side.number))
        strokes = tuple(stroke for drawing in drawings for stroke in drawing.strokes)
        return replace(side, regions=tuple(regions), strokes=strokes)

    def _show(self) -> None:
        deck, scene = self.deck, self.canvas.scene
        before, size = [(side.label, side.size) for side in scene.sides], scene.size
        scene.show(tuple(map(self._annotated, deck.sides)))
        self.canvas.status = deck.status
        self.canvas.update()
        if scene.size != size:
            scene.framing = Framing()
        if before != [(side.label, side.size) for side in scene.sides]:
            self._refresh()
        self._place_sketch()
        self.transport.show_position()
        self._probe.read()
        number = deck.sides[0].number if deck.sides else None
        if number != self._announced:
            self._announced = number
            if number is not None:
                self.frame_changed.emit(number)

"""Assembles the canvas, the timeline and the bars into the widget that the window embeds."""

from collections.abc import Sequence
from dataclasses import replace

import psutil
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QVBoxLayout, QWidget

from core.media import Evidence, FigureGraph, MatchedSpan, MediaInfo, Stroke, Tool
from ui.widgets.actions import ActionTable
from ui.widgets.looks import StateLook
from ui.widgets.text import label
from ui.widgets.viewer import actions
from ui.widgets.viewer.bars import TransportBar, ViewBar
from ui.widgets.viewer.display.canvas import Canvas
from ui.widgets.viewer.display.cards import FlashLine
from ui.widgets.viewer.display.probe import PixelProbe
from ui.widgets.viewer.display.scopes import Scopes
from ui.widgets.viewer.display.sketch import Place
from ui.widgets.viewer.drawing_bar import DrawingBar
from ui.widgets.viewer.framing import Framing
from ui.widgets.viewer.full_screen import FullScreen
from ui.widgets.viewer.neighbours.strip import NeighbourStrip
from ui.widgets.viewer.playback.deck import Deck
from ui.widgets.viewer.playback.sound import SoundPlayer
from ui.widgets.viewer.playlist.reel import ListedClip
from ui.widgets.viewer.scene import CompareMode, Side
from ui.widgets.viewer.source import (
    Drawing,
    Marker,
    NoteRequest,
    Region,
    ShownChange,
    ShownFault,
    ViewerClip,
    ViewerSource,
    is_shown_on,
)
from ui.widgets.viewer.timeline.widget import Timeline

# In bytes, for both sources together. The embedded models need most of a small machine's memory.
CACHE_BUDGET = min(max(psutil.virtual_memory().total // 8, 1 << 30), 8 << 30)


def _outline(sides: Sequence[Side]) -> list[object]:
    """Return what the bars and the actions depend on. It stays the same from one frame to the next."""
    return [(side.label, side.size, side.plate is None) for side in sides]


class Viewer(QWidget):
    """The viewer of sources A and B, or of a playlist. It takes frame numbers, and not indices.

    Evidence and markers are A's. In a playlist, A is the clip on screen, and frame numbers are its own.
    """

    frame_changed = Signal(int)  # another frame is on screen
    clip_changed = Signal(int)  # the clip with this index has come on screen
    ended = Signal()  # playback has stopped at the very end
    marker_chosen = Signal(str)  # a person chose the marker with this key
    fault_chosen = Signal(str)  # a person chose a fault of the fix with this key
    change_chosen = Signal(ShownChange)
    note_requested = Signal(NoteRequest)  # once the note is kept, call `clear_drawing`
    drawing_changed = Signal(NoteRequest)  # a stroke was finished or taken away

    def __init__(self, parent: QWidget | None = None, cache_budget: int = CACHE_BUDGET) -> None:
        super().__init__(parent)
        self._in_front = True
        self._announced_clip: tuple[ListedClip | None, int] = (None, 0)
        self._regions: dict[str, tuple[Region, ...]] = {"A": (), "B": ()}
        self._drawings: dict[str, tuple[Drawing, ...]] = {"A": (), "B": ()}
        self._announced: int | None = None
        self.deck = Deck(self, cache_budget)
        self.canvas = Canvas()
        self.sketch = self.canvas.sketch
        self.flash = FlashLine(self.canvas)
        self.scopes = Scopes(self.canvas)
        self.neighbours = NeighbourStrip(self.deck)
        self.timeline = Timeline(self.deck)
        self.sound = SoundPlayer(self, self.deck.playhead)
        self._probe = PixelProbe(self, self.canvas, self.deck)
        # A page sets the state of many clips at once, and the timeline is made again only once for them all.
        self._marking = QTimer(self, singleShot=True, interval=0)
        self._marking.timeout.connect(self._mark_timeline)
        rows = [
            *actions.compare_actions(self.canvas),
            *actions.view_actions(self.canvas, self.deck),
            *actions.guide_actions(self.canvas, self.scopes),
            *actions.neighbour_actions(self.neighbours, self.sketch),
            *actions.playback_actions(self.deck.playhead, self.sound, lambda: self.transport.ask_for_frame()),
            *actions.clip_actions(self.deck, self.go_to_clip),
            *actions.fault_actions(self.timeline, self._choose_fault),
            *actions.timeline_actions(self.timeline, self.deck),
            *actions.change_actions(self.timeline, self.deck, self.canvas, self.choose_change),
            *actions.note_actions(self.sketch, self.draw, self.request_note),
        ]
        self.commands = ActionTable(self, rows, when=lambda: self.in_front)
        self.bar = ViewBar(self.commands, self.canvas, self.deck)
        self.transport: TransportBar = TransportBar(
            self.commands, self.canvas, self.deck, self.sound, self.timeline.graph_lane.menu
        )
        self.drawing_bar = DrawingBar(self.commands, self.canvas, self.request_note)
        self.notice = label(style="small", role="warn", wrap=True)
        self.notice.setContentsMargins(10, 5, 10, 5)
        self.notice.hide()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for part in (self.bar, self.notice, self.scopes, self.timeline, self.transport):
            column.addWidget(part)
        self._pictures = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._pictures.addWidget(self.canvas, 1)
        self._pictures.addWidget(self.neighbours)
        column.insertLayout(2, self._pictures, 1)
        self.setFocusProxy(self.canvas)
        self.full_screen = FullScreen(self, self.canvas)
        self.full_screen.keep_while_typing(self.transport, below=True)
        self.deck.shown.connect(self._show)
        self.deck.loaded.connect(self._loaded)
        self.deck.regraded.connect(self._refresh)
        self.deck.playhead.changed.connect(self._refresh)
        self.deck.playhead.changed.connect(self._place_sketch)
        self.deck.playhead.ended.connect(self.ended)
        self.sketch.changed.connect(self._sketch_changed)
        self.sketch.edited.connect(lambda: self.drawing_changed.emit(self.sketch.request()))
        self.canvas.stroke_begun.connect(self.deck.hold)
        self.canvas.reframed.connect(self.bar.refresh)
        self.sound.changed.connect(self._refresh)
        self.canvas.rearranged.connect(self._rearrange)
        self.timeline.marker_chosen.connect(self.marker_chosen)
        self.timeline.change_clicked.connect(self.choose_change)
        self.timeline.fault_lane.clicked.connect(self._choose_fault)
        self.neighbours.toggled.connect(self.commands.refresh)
        self.commands["mute"].triggered.connect(self._refresh)
        self._loaded()

    @property
    def frame(self) -> int:
        """Return the number of the frame last asked for, which may not be on screen yet."""
        return self.deck.number

    @property
    def in_front(self) -> bool:
        """While this is False, the viewer is paused, and gives up its keys and nearly all its memory."""
        return self._in_front

    @in_front.setter
    def in_front(self, in_front: bool) -> None:
        if in_front != self._in_front:
            self._in_front = in_front
            self.full_screen.leave()
            self.deck.shelve(not in_front)
            self.commands.refresh()

    @property
    def clip_index(self) -> int:
        """Return the index of the clip that is on screen."""
        return self.deck.playlist.position_at(self.deck.shown_index) if self.deck.playlist else 0

    @property
    def clip_frame(self) -> int | None:
        """Return the clip's own number for the frame that is on screen, or None for a still."""
        return self.deck.sides[0].number if self.deck.sides else None

    def set_playlist(self, clips: Sequence[ViewerClip]) -> None:
        """Play these clips one after another. A clip that stays keeps its place and what was set for it."""
        self.notice.hide()
        self.deck.set_playlist(clips)

    def go_to_clip(self, index: int, frame: int | None = None) -> None:
        """Pause on a clip's own frame. With no frame, go to its start, and play on if it was playing."""
        if playlist := self.deck.playlist:
            place = playlist.index_in(min(max(index, 0), len(playlist.clips) - 1), frame)
            head = self.deck.playhead
            if place not in head.span and head.speed:
                head.set_points()
            (head.go if frame is None and head.speed > 0 else self.deck.pause_at)(place)

    def set_clip_state(self, index: int, look: StateLook | None) -> None:
        """Show an icon and a colour on a clip's block in the timeline."""
        if (listed := self._listed(index)).look != look:
            listed.look = look
            self._marking.start()

    def set_clip_markers(self, index: int, markers: Sequence[Marker]) -> None:
        """Mark a clip's own frames. A marker with no frame stands at the clip's start."""
        if (listed := self._listed(index)).markers != tuple(markers):
            listed.markers = tuple(markers)
            self._marking.start()

    def set_clip_drawings(self, index: int, drawings: Sequence[Drawing]) -> None:
        (listed := self._listed(index)).drawings = tuple(drawings)
        if listed is self.deck.shown_clip:
            self._show()

    def set_clip_comparison(self, index: int, source: ViewerSource | None) -> None:
        """Give a clip a B. It starts when the clip does, unless its `shot` says that it is the same shot."""
        self.deck.compare_clip(self._listed(index), source)

    def set_sources(self, a: ViewerSource | None, b: ViewerSource | None = None) -> None:
        """Show these sources. Giving the same ones again costs nothing, and keeps the frame and the zoom."""
        notices = [f"{source.label}: {source.notice}" for source in (a, b) if source and source.notice]
        self.notice.setText("\n".join(notices))
        self.notice.setVisible(bool(notices))
        self.deck.set_sources(a, b)
        if self.deck.shows_another_shot:
            self.sketch.set_active(False)

    def set_evidence(self, evidence: Evidence | None) -> None:
        self.timeline.evidence = evidence
        self._mark_timeline()

    def set_markers(self, markers: Sequence[Marker]) -> None:
        self.timeline.markers = tuple(markers)
        self._mark_timeline()

    def set_faults(
        self, faults: Sequence[ShownFault], graphs: Sequence[FigureGraph] = (), info: MediaInfo | None = None
    ) -> None:
        """Set A's faults, and the graphs of its figures. `info` describes A's original."""
        timeline, chosen = self.timeline, self.timeline.chosen_fault
        timeline.faults, timeline.graphs, timeline.info = tuple(faults), tuple(graphs), info
        timeline.chosen_fault = next((each for each in faults if chosen and each.place == chosen.place), None)
        self.neighbours.set_info(info)
        self.neighbours.show_fault(timeline.chosen_fault, opens=False)
        self._mark_timeline()

    def set_changes(self, changes: Sequence[ShownChange], matches: Sequence[MatchedSpan] = ()) -> None:
        """Set what changed in A. Give the `matches` only if B is the version that they refer to."""
        self.deck.set_matches(matches)
        if tuple(changes) != self.timeline.changes:
            self.timeline.changes, self.timeline.chosen_change = tuple(changes), None
            self._show()
        self._mark_timeline()

    def choose_change(self, change: ShownChange) -> None:
        self.timeline.chosen_change = change
        self._show_fault(None)
        if change.frame is not None:
            self.go_to(change.frame)
        if change.region:
            self.canvas.bring_into_view(change.region)
        self.change_chosen.emit(change)

    def show_fix(self, key: str, frame: int | None) -> None:
        """Go to a frame of a fix. If a fault of the fix starts there, show its graph and its neighbours."""
        there = (each for each in self.timeline.faults if (each.key, each.frame) == (key, frame))
        self._show_fault(next(there, None))
        if frame is not None:
            self.go_to(frame)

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
        """Start drawing with `tool`, or stop drawing if it is None."""
        if tool:
            self.face_a()
            self.sketch.set_tool(tool)
        else:
            self.sketch.set_active(False)

    def request_note(self) -> None:
        self.face_a()
        self.sketch.finish()
        self.note_requested.emit(self.sketch.request())

    def face_a(self) -> None:
        """Pause and make sure that A is in view, because notes and answers by eye are about A."""
        self.deck.hold()
        if self.canvas.scene.mode is CompareMode.FLIP and self.canvas.scene.flipped:
            self.canvas.swap()

    def clear_drawing(self, strokes: tuple[Stroke, ...]) -> None:
        """Drop the strokes of a note that has been kept, and put the tools away."""
        self.sketch.forget(strokes)
        self.sketch.set_active(False)

    def set_hint(self, text: str) -> None:
        """Set the text that is shown while there is no picture."""
        self.canvas.hint = text
        self.canvas.update()

    def go_to(self, frame: int) -> None:
        self.deck.go_to(frame)

    def shut_down(self) -> None:
        """Stop playing, and wait for the threads."""
        self.full_screen.leave()
        self._marking.stop()
        self.neighbours.shut_down()
        for part in (self.sound, self._probe, self.timeline.thumbnails, self.deck):
            part.close()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_space()

    def _listed(self, index: int) -> ListedClip:
        return (self.deck.playlist.clips if self.deck.playlist else ())[index]

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # Another page has come to the front, and must not stay covered.
            self.full_screen.leave()

    def _share_space(self) -> None:
        bars = (self.bar, self.timeline, self.transport)
        self.neighbours.share(self.width(), self.height() - sum(each.sizeHint().height() for each in bars))
        ways = QBoxLayout.Direction
        self._pictures.setDirection(ways.LeftToRight if self.neighbours.is_beside else ways.TopToBottom)

    def _choose_fault(self, fault: ShownFault) -> None:
        self.fault_chosen.emit(fault.key)
        self._show_fault(fault)
        self.go_to(fault.frame)

    def _show_fault(self, fault: ShownFault | None) -> None:
        self.timeline.chosen_fault = fault
        if fault:
            self.face_a()
            self.timeline.graph_lane.choose(self.timeline.graph_lane.name_for(fault))
        self._mark_timeline()
        self.neighbours.show_fault(fault, opens=True)

    def _loaded(self) -> None:
        playhead = self.deck.playhead
        self.sound.load(self.deck.sound)
        for part in (self.timeline, self.transport):
            part.setVisible(playhead.frames > 1)
        self._mark_timeline()
        self._rearrange()

    def _mark_timeline(self) -> None:
        self.timeline.refresh()
        self.transport.graphs.setEnabled(bool(self.timeline.graph_lane.graphs))
        self._share_space()
        self.commands.refresh()

    def _rearrange(self) -> None:
        scene = self.canvas.scene
        self.deck.hide("AB"[not scene.flipped] if scene.chosen_mode is CompareMode.FLIP else "")
        self.canvas.update()
        self.scopes.refresh()
        self._refresh()

    def _refresh(self) -> None:
        self.commands.refresh()
        self.bar.refresh()
        self.transport.refresh()
        self._probe.read()

    def _place_sketch(self) -> None:
        deck, listed = self.deck, self.deck.shown_clip
        side = next((side for side in deck.sides if side.letter == "A"), None)
        source = listed.clip.source if listed else deck.feeds[0].source if deck.feeds[0].reel else None
        if deck.shows_another_shot or not (source and side and side.size):
            self.sketch.move_to(None)
            return
        is_counted = side.number is not None and (listed or deck.feeds[0].reel is deck.playhead.reel)
        span = deck.playhead.marked_around(deck.shown_index) if is_counted else None
        self.sketch.move_to(Place(source, side.number, span, listed.identity if listed else None))

    def _sketch_changed(self) -> None:
        if not self.deck.playhead.speed:  # Playback moves the sketch on every frame, so wait until it stops.
            self.commands.refresh()

    def _annotated(self, side: Side) -> Side:
        regions = (each for each in self._regions[side.letter] if is_shown_on(each, side.number))
        listed = self.deck.shown_clip if side.letter == "A" else None
        saved = (*self._drawings[side.letter], *(listed.drawings if listed else ()))
        drawings = (each for each in saved if is_shown_on(each, side.number))
        strokes = tuple(stroke for drawing in drawings for stroke in drawing.strokes)
        changes = (each for each in self.timeline.changes if is_shown_on(each, self.deck.sides[0].number))
        return replace(side, regions=tuple(regions), strokes=strokes, changes=tuple(changes))

    def _show(self) -> None:
        deck, scene = self.deck, self.canvas.scene
        before, size = _outline(scene.sides), scene.size
        scene.show(tuple(map(self._annotated, deck.sides)))
        self.canvas.status = deck.status
        self.canvas.update()
        self.scopes.refresh()
        if scene.size != size:
            # Across a cut, a close-up stays on the same part of the picture.
            zoom = scene.framing.zoom if deck.playlist else None
            scaled = zoom and replace(scene.framing, zoom=zoom * size.width() / scene.size.width())
            scene.framing = scaled or Framing()
        if before != _outline(scene.sides):
            self._refresh()
        self._place_sketch()
        self.transport.show_position()
        self._probe.read()
        self._announce()

    def _announce(self) -> None:
        clip = self.deck.shown_clip, self.clip_index
        if clip != self._announced_clip:
            self._announced_clip, self._announced = clip, None
            if clip[0]:
                self.clip_changed.emit(clip[1])
        if (number := self.clip_frame) != self._announced:
            self._announced = number
            if number is not None:
                self.frame_changed.emit(number)

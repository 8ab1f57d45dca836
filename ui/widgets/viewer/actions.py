"""The viewer's rows in the window's table of actions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.media import Tool
from ui.widgets.actions import Action
from ui.widgets.viewer.display.canvas import Canvas
from ui.widgets.viewer.display.guides import ASPECTS
from ui.widgets.viewer.display.scopes import Scope, Scopes
from ui.widgets.viewer.display.sketch import Sketch
from ui.widgets.viewer.framing import Framing
from ui.widgets.viewer.neighbours.strip import NeighbourStrip
from ui.widgets.viewer.plate import Channel
from ui.widgets.viewer.playback.deck import Deck
from ui.widgets.viewer.playback.playhead import AtCut, Playhead
from ui.widgets.viewer.playback.sound import SoundPlayer
from ui.widgets.viewer.scene import CompareMode
from ui.widgets.viewer.source import ShownChange, ShownFault
from ui.widgets.viewer.timeline.marks import neighbouring_marker
from ui.widgets.viewer.timeline.widget import Timeline

EXPOSURE_STEP = 0.5
MOST_STOPS = 16
CHANNELS: dict[Channel, str] = {"R": "Red", "G": "Green", "B": "Blue", "A": "Alpha"}
_MODES = {
    CompareMode.SIDE_BY_SIDE: ("Side by side", "view-column-outline", "S"),
    CompareMode.FLIP: ("Flip: one at a time", "checkbox-multiple-blank-outline", "V"),
    CompareMode.WIPE: ("Wipe", "compare", "W"),
    CompareMode.OVERLAY: ("Overlay", "layers-outline", "Shift+V"),
    CompareMode.DIFFERENCE: ("Difference", "set-left-right", "Shift+D"),
}
_TOOLS: dict[Tool, str] = {"pen": "gesture", "arrow": "arrow-top-right", "box": "square-outline"}


def compare_actions(canvas: Canvas) -> list[Action]:
    scene = canvas.scene
    row = partial(Action, menu="View", group="compare", enabled=lambda: len(scene.sides) == 2)

    def cycle() -> None:
        modes = list(CompareMode)
        canvas.set_mode(modes[(modes.index(scene.mode) + 1) % len(modes)])

    def mode_row(mode: CompareMode) -> Action:
        text, icon, key = _MODES[mode]
        checkable = partial(row, checked=lambda: len(scene.sides) == 2 and scene.mode is mode)
        return checkable(mode.value, text, partial(canvas.toggle_mode, mode), keys=(key,), icon=icon)

    swap = partial(row, icon="swap-horizontal", checked=lambda: scene.flipped)
    return [
        *map(mode_row, _MODES),
        row("next_mode", "Next way to compare", cycle, keys=("C",)),
        swap("swap", "Swap A and B", canvas.swap, keys=("X",)),
    ]


def view_actions(canvas: Canvas, deck: Deck) -> list[Action]:
    row = partial(Action, menu="View", enabled=lambda: bool(canvas.scene.sides))
    zoom, channel, light = (partial(row, group=group) for group in ("zoom", "channel", "exposure"))

    def shows(wanted: Channel) -> bool:
        return deck.grade.channel == wanted

    def toggle(wanted: Channel) -> None:
        deck.set_grade(replace(deck.grade, channel="RGB" if shows(wanted) else wanted))

    def expose(stops: float) -> None:
        deck.set_grade(replace(deck.grade, exposure=min(max(stops, -MOST_STOPS), MOST_STOPS)))

    return [
        zoom("fit", "Fit", lambda: canvas.reframe(Framing()), keys=("F",)),
        zoom("actual_size", "100%", lambda: canvas.zoom_to(1), keys=("1",)),
        zoom("zoom_in", "Zoom in", lambda: canvas.zoom_step(1), keys=("+", "=")),
        zoom("zoom_out", "Zoom out", lambda: canvas.zoom_step(-1), keys=("-",)),
        channel("channel_RGB", "Colour", partial(toggle, "RGB"), checked=partial(shows, "RGB")),
        *(
            channel(f"channel_{key}", name, partial(toggle, key), keys=(key,), checked=partial(shows, key))
            for key, name in CHANNELS.items()
        ),
        light("brighter", "Exposure up", lambda: expose(deck.grade.exposure + EXPOSURE_STEP), keys=("]",)),
        light("darker", "Exposure down", lambda: expose(deck.grade.exposure - EXPOSURE_STEP), keys=("[",)),
        light("reset_exposure", "Reset exposure", lambda: expose(0), keys=("\\",), icon="camera-iris"),
    ]


def guide_actions(canvas: Canvas, scopes: Scopes) -> list[Action]:
    scene = canvas.scene
    row = partial(Action, menu="View", group="guides", enabled=lambda: bool(scene.sides))

    def toggle_safe() -> None:
        scene.safe_guides = not scene.safe_guides
        canvas.update()

    def next_aspect() -> None:
        names = ["", *ASPECTS]
        scene.aspect_guide = names[(names.index(scene.aspect_guide) + 1) % len(names)]
        canvas.update()

    def scope_row(scope: Scope, key: str) -> Action:
        checkable = partial(row, checked=lambda: not scope.isHidden())
        return checkable(scope.title.lower(), scope.title, partial(scopes.toggle, scope), keys=(key,))

    return [
        row("safe_guides", "Title safe", toggle_safe, keys=("Shift+T",), checked=lambda: scene.safe_guides),
        row("next_aspect", "Next aspect guide", next_aspect, keys=("Shift+A",)),
        scope_row(scopes.histogram, "H"),
        scope_row(scopes.waveform, "Shift+H"),
    ]


def note_actions(
    sketch: Sketch, draw: Callable[[Tool | None], None], request_note: Callable[[], None]
) -> list[Action]:
    row = partial(Action, menu="Notes", enabled=lambda: sketch.place is not None)
    drawing = partial(row, group="draw")
    edit = partial(row, group="edit", enabled=lambda: bool(sketch.strokes))

    def toggle() -> None:
        draw(None if sketch.active else sketch.tool)

    def holds(tool: Tool) -> bool:
        return sketch.active and sketch.tool == tool

    return [
        row("note", "Add a note…", request_note, keys=("N", "Shift+N"), icon="comment-plus-outline"),
        drawing("draw", "Draw", toggle, keys=("D",), icon="pencil-outline", checked=lambda: sketch.active),
        *(
            drawing(tool, tool.title(), partial(draw, tool), icon=icon, checked=partial(holds, tool))
            for tool, icon in _TOOLS.items()
        ),
        edit("undo_stroke", "Undo the last stroke", sketch.undo, keys=("Ctrl+Z",), icon="undo"),
        edit("clear_strokes", "Clear the drawing", sketch.clear, icon="eraser"),
    ]


def playback_actions(head: Playhead, sound: SoundPlayer, ask_for_frame: Callable[[], None]) -> list[Action]:
    play = partial(Action, menu="Playback", group="play", enabled=lambda: bool(head.reel and head.reel.plays))
    mute = partial(play, enabled=lambda: sound.available, checked=lambda: sound.muted)
    step = partial(play, group="step", enabled=lambda: head.frames > 1)
    points = partial(play, group="points")
    in_point = partial(points, checked=lambda: head.in_point is not None)
    out_point = partial(points, checked=lambda: head.out_point is not None)
    return [
        play("play", "Play or pause", head.toggle_play, keys=("Space",), icon="play"),
        play("backwards", "Play backwards, faster each time", lambda: head.shuttle(-1), keys=("J",)),
        play("pause", "Pause", lambda: head.play(0), keys=("K",)),
        play("forwards", "Play forwards, faster each time", lambda: head.shuttle(1), keys=("L",)),
        mute("mute", "Mute", sound.toggle_mute, keys=("M",), icon="volume-high"),
        step("previous_frame", "Previous frame", lambda: head.step(-1), keys=("Left",), icon="chevron-left"),
        step("next_frame", "Next frame", lambda: head.step(1), keys=("Right",), icon="chevron-right"),
        step("back_ten", "Back ten frames", lambda: head.step(-10), keys=("Shift+Left",)),
        step("on_ten", "On ten frames", lambda: head.step(10), keys=("Shift+Right",)),
        step("first_frame", "First frame", lambda: head.go_to_end(0), keys=("Home",), icon="page-first"),
        step("last_frame", "Last frame", lambda: head.go_to_end(-1), keys=("End",), icon="page-last"),
        step("type_frame", "Go to a frame or timecode", ask_for_frame, keys=("T",)),
        in_point("in_point", "In point", head.mark_in, keys=("I",), icon="contain-start"),
        out_point("out_point", "Out point", head.mark_out, keys=("O",), icon="contain-end"),
        points("clear_points", "Clear in and out", head.set_points, keys=("Shift+I", "Shift+O")),
        points("loop", "Loop", head.toggle_loop, keys=("Ctrl+L",), icon="repeat", checked=lambda: head.loop),
    ]


def clip_actions(deck: Deck, go_to_clip: Callable[[int], None]) -> list[Action]:
    head = deck.playhead
    row = partial(Action, menu="Playback", group="clips", enabled=lambda: deck.playlist is not None)

    def step(direction: int) -> None:
        reel = deck.playlist
        if reel and 0 <= (to := reel.position_at(head.index) + direction) < len(reel.clips):
            go_to_clip(to)

    def at_cut(name: str, text: str, choice: AtCut, key: str, icon: str) -> Action:
        toggle = partial(head.toggle_at_cut, choice)
        return row(name, text, toggle, keys=(key,), icon=icon, checked=lambda: head.at_cut == choice)

    return [
        row("previous_clip", "Previous shot in the playlist", lambda: step(-1), icon="skip-previous"),
        row("next_clip", "Next shot in the playlist", lambda: step(1), icon="skip-next"),
        at_cut("loop_clip", "Loop this shot", "loop", "Shift+L", "repeat-once"),
        at_cut("stop_at_cuts", "Stop at the end of each shot", "stop", "Shift+K", "pause-box-outline"),
    ]


def timeline_actions(timeline: Timeline, deck: Deck) -> list[Action]:
    finding = partial(Action, menu="Playback", group="findings", enabled=lambda: bool(timeline.markers))
    mark = partial(
        finding, enabled=lambda: bool(deck.playlist) or any(each.kind != "finding" for each in timeline.marks)
    )
    go_to_mark = timeline.go_to_mark
    back, on = ("Alt+Shift+Left", "Alt+Left"), ("Alt+Shift+Right", "Alt+Right")
    return [
        finding("previous_finding", "Previous finding", lambda: timeline.choose_neighbour(-1), keys=(",",)),
        finding("next_finding", "Next finding", lambda: timeline.choose_neighbour(1), keys=(".",)),
        mark("previous_mark", "Previous cut or key frame", lambda: go_to_mark(-1), keys=back),
        mark("next_mark", "Next cut or key frame", lambda: go_to_mark(1), keys=on),
    ]


def fault_actions(timeline: Timeline, choose: Callable[[ShownFault], None]) -> list[Action]:
    """Return the rows that step through faults. With no fault, their keys go to cuts and key frames."""
    row = partial(Action, menu="Playback", group="findings", borrows=True)
    fault = partial(row, enabled=lambda: not timeline.fault_lane.isHidden())

    def step(direction: int) -> None:
        choose(timeline.neighbouring_fault(direction))

    return [
        fault("previous_fault", "Previous fault", lambda: step(-1), keys=("Alt+Left",)),
        fault("next_fault", "Next fault", lambda: step(1), keys=("Alt+Right",)),
    ]


def change_actions(
    timeline: Timeline, deck: Deck, canvas: Canvas, choose: Callable[[ShownChange], None]
) -> list[Action]:
    def step(direction: int) -> None:
        choose(neighbouring_marker(timeline.changes, timeline.chosen_change, deck.number, direction))

    def toggle_boxes() -> None:
        canvas.scene.boxes_changes = not canvas.scene.boxes_changes
        canvas.update()

    boxes = partial(Action, menu="View", group="changes", checked=lambda: canvas.scene.boxes_changes)
    row = partial(Action, menu="Playback", group="findings", enabled=lambda: bool(timeline.changes))
    pairing = partial(Action, menu="View", group="changes", enabled=lambda: bool(deck.pairing.matches))
    return [
        row("previous_change", "Previous change", lambda: step(-1), keys=("<",)),
        row("next_change", "Next change", lambda: step(1), keys=(">",)),
        boxes("box_changes", "Box what changed", toggle_boxes, keys=("Shift+B",), icon="selection"),
        pairing(
            "pair_frames",
            "Line up matching frames",
            deck.toggle_pairing,
            checked=lambda: deck.follows_pairing,
        ),
    ]


def neighbour_actions(strip: NeighbourStrip, sketch: Sketch) -> list[Action]:
    row = partial(Action, menu="View", group="neighbours")
    toggle = partial(row, enabled=lambda: strip.info is not None, checked=lambda: not strip.isHidden())
    # While drawing, Escape belongs to the drawing.
    close = partial(row, enabled=lambda: not (strip.isHidden() or sketch.active), borrows=True)
    return [
        toggle(
            "neighbours", "Neighbouring frames", strip.toggle, keys=("Shift+F",), icon="view-array-outline"
        ),
        close("close_neighbours", "Close the neighbouring frames", strip.put_away, keys=("Esc",)),
    ]

"""The viewer's rows in the window's table of actions."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from core.media.drawing import Tool
from ui.widgets.actions import Action
from ui.widgets.viewer.framing import Framing
from ui.widgets.viewer.plate import Channel
from ui.widgets.viewer.scene import CompareMode

if TYPE_CHECKING:
    from ui.widgets.viewer.viewer import Viewer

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


def viewer_actions(viewer: "Viewer") -> list[Action]:
    return [*_comparing(viewer), *_looking(viewer), *_playing(viewer), *_noting(viewer)]


def _comparing(viewer: "Viewer") -> list[Action]:
    scene = viewer.canvas.scene
    row = partial(Action, menu="View", group="compare", enabled=lambda: len(scene.sides) == 2)

    def is_in(mode: CompareMode) -> bool:
        return len(scene.sides) == 2 and scene.mode is mode

    def cycle() -> None:
        modes = list(CompareMode)
        viewer.set_mode(modes[(modes.index(scene.mode) + 1) % len(modes)])

    return [
        *(
            row(
                mode.value,
                text,
                partial(viewer.toggle_mode, mode),
                keys=(key,),
                icon=icon,
                checked=partial(is_in, mode),
            )
            for mode, (text, icon, key) in _MODES.items()
        ),
        row("next_mode", "Next way to compare", cycle, keys=("C",)),
        row(
            "swap",
            "Swap A and B",
            viewer.swap,
            keys=("X",),
            icon="swap-horizontal",
            checked=lambda: scene.flipped,
        ),
    ]


def _looking(viewer: "Viewer") -> list[Action]:
    canvas, deck = viewer.canvas, viewer.deck
    row = partial(Action, menu="View", enabled=lambda: bool(canvas.scene.sides))
    zoom, channel, light = (partial(row, group=group) for group in ("zoom", "channel", "exposure"))

    def shows(wanted: Channel) -> bool:
        return deck.grade.channel == wanted

    def toggle(wanted: Channel) -> None:
        viewer.set_grade(replace(deck.grade, channel="RGB" if shows(wanted) else wanted))

    def expose(stops: float) -> None:
        viewer.set_grade(replace(deck.grade, exposure=min(max(stops, -MOST_STOPS), MOST_STOPS)))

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


def _noting(viewer: "Viewer") -> list[Action]:
    sketch = viewer.sketch
    row = partial(Action, menu="Notes", enabled=lambda: sketch.place is not None)
    edit = partial(row, group="edit", enabled=lambda: bool(sketch.strokes))

    def holds(tool: Tool) -> bool:
        return sketch.active and sketch.tool == tool

    return [
        row("note", "Add a note…", viewer.request_note, keys=("N", "Shift+N"), icon="comment-plus-outline"),
        row(
            "draw",
            "Draw",
            lambda: viewer.draw(None if sketch.active else sketch.tool),
            keys=("D",),
            icon="pencil-outline",
            group="draw",
            checked=lambda: sketch.active,
        ),
        *(
            row(
                tool,
                tool.title(),
                partial(viewer.draw, tool),
                icon=icon,
                group="draw",
                checked=partial(holds, tool),
            )
            for tool, icon in _TOOLS.items()
        ),
        edit("undo_stroke", "Undo the last stroke", sketch.undo, keys=("Ctrl+Z",), icon="undo"),
        edit("clear_strokes", "Clear the drawing", sketch.clear, icon="eraser"),
    ]


def _playing(viewer: "Viewer") -> list[Action]:
    head, sound = viewer.deck.playhead, viewer.sound
    row = partial(Action, menu="Playback")
    play = partial(row, group="play", enabled=lambda: bool(head.reel and head.reel.plays))
    step = partial(row, group="step", enabled=lambda: head.frames > 1)
    points = partial(play, group="points")
    finding = partial(row, group="findings", enabled=lambda: bool(viewer.markers))
    mark = partial(
        row, group="findings", enabled=lambda: any(m.kind != "finding" for m in viewer.timeline.marks)
    )
    return [
        play(
            "play", "Play or pause", lambda: head.play(0 if head.speed else 1), keys=("Space",), icon="play"
        ),
        play("backwards", "Play backwards, faster each time", lambda: head.shuttle(-1), keys=("J",)),
        play("pause", "Pause", lambda: head.play(0), keys=("K",)),
        play("forwards", "Play forwards, faster each time", lambda: head.shuttle(1), keys=("L",)),
        play(
            "mute",
            "Mute",
            lambda: sound.set_muted(not sound.muted),
            keys=("M",),
            icon="volume-high",
            enabled=lambda: sound.available,
            checked=lambda: sound.muted,
        ),
        step("previous_frame", "Previous frame", lambda: head.step(-1), keys=("Left",), icon="chevron-left"),
        step("next_frame", "Next frame", lambda: head.step(1), keys=("Right",), icon="chevron-right"),
        step("back_ten", "Back ten frames", lambda: head.step(-10), keys=("Shift+Left",)),
        step("on_ten", "On ten frames", lambda: head.step(10), keys=("Shift+Right",)),
        step("first_frame", "First frame", lambda: head.go_to_end(0), keys=("Home",), icon="page-first"),
        step("last_frame", "Last frame", lambda: head.go_to_end(-1), keys=("End",), icon="page-last"),
        step(
            "type_frame", "Go to a frame or timecode", lambda: viewer.transport.ask_for_frame(), keys=("T",)
        ),
        points(
            "in_point",
            "In point",
            head.mark_in,
            keys=("I",),
            icon="contain-start",
            checked=lambda: head.in_point is not None,
        ),
        points(
            "out_point",
            "Out point",
            head.mark_out,
            keys=("O",),
            icon="contain-end",
            checked=lambda: head.out_point is not None,
        ),
        points(
            "clear_points",
            "Clear in and out",
            lambda: head.set_points(None, None),
            keys=("Shift+I", "Shift+O"),
        ),
        points(
            "loop",
            "Loop",
            lambda: head.set_loop(not head.loop),
            keys=("Ctrl+L",),
            icon="repeat",
            checked=lambda: head.loop,
        ),
        finding("previous_finding", "Previous finding", lambda: viewer.choose_neighbour(-1), keys=(",",)),
        finding("next_finding", "Next finding", lambda: viewer.choose_neighbour(1), keys=(".",)),
        mark(
            "previous_mark",
            "Previous cut, key frame or fault",
            lambda: viewer.go_to_mark(-1),
            keys=("Alt+Left",),
        ),
        mark("next_mark", "Next cut, key frame or fault", lambda: viewer.go_to_mark(1), keys=("Alt+Right",)),
    ]

"""The controls above the picture and below the timeline."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFontMetrics, QIcon, QKeyEvent
from PySide6.QtWidgets import (
    QDoubleSpinBox,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QMenu,
    QSlider,
    QToolButton,
    QToolTip,
    QWidget,
)

from core.errors import BadInput
from ui.widgets.actions import ActionTable
from ui.widgets.text import ElidedLabel, label, tooltip
from ui.widgets.theme import colours, font, icon, set_role
from ui.widgets.viewer.actions import CHANNELS, EXPOSURE_STEP, MOST_STOPS
from ui.widgets.viewer.display.canvas import Canvas
from ui.widgets.viewer.playback.deck import Deck
from ui.widgets.viewer.playback.sound import SoundPlayer
from ui.widgets.viewer.playlist.reel import PlaylistReel
from ui.widgets.viewer.scene import CompareMode
from ui.widgets.wording import dotted

_MOST_GAIN = 5
_ON_TIME = 0.96  # Playback below this share of the film's rate is reported as lagging.


def _row(bar: QWidget) -> QHBoxLayout:
    row = QHBoxLayout(bar)
    row.setContentsMargins(8, 3, 8, 3)
    row.setSpacing(2)
    return row


def _add_buttons(row: QHBoxLayout, commands: ActionTable, *actions: str) -> list[QToolButton]:
    buttons = [commands.button(action) for action in actions]
    for button in buttons:
        button.setIconSize(QSize(18, 18))
        row.addWidget(button)
    return buttons


def _warning_icon(name: str, warns: bool) -> QIcon:
    return icon(name, colours.WARN if warns else colours.MUTED)


def _menu_button(commands: ActionTable, hint: str, widest: str, *actions: str) -> QToolButton:
    button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
    menu = QMenu(button)
    menu.addActions([commands[action] for action in actions])
    button.setMenu(menu)
    button.setFont(font("small"))
    if widest:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setFixedWidth(button.fontMetrics().horizontalAdvance(widest) + (38 if widest else 28))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setToolTip(hint)
    return button


class _ExposureBox(QDoubleSpinBox):
    def textFromValue(self, value: float) -> str:
        return ("+" if value > 0 else "") + super().textFromValue(value)

    def event(self, event: QEvent) -> bool:
        # After a click on its arrows it has the focus, and must not swallow keys that it has no use for.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            typed = event.text()
            if typed.isprintable() and typed.strip("0123456789+-.,"):
                return False
        return super().event(event)


class ViewBar(QFrame):
    def __init__(self, commands: ActionTable, canvas: Canvas, deck: Deck) -> None:
        super().__init__()
        set_role(self, "bar")
        self._commands, self._canvas, self._deck = commands, canvas, deck
        self.mix = QSlider(Qt.Orientation.Horizontal)
        self.mix.setMinimumWidth(32)
        self.mix.setMaximumWidth(84)
        self.mix.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.mix.valueChanged.connect(self._mixed)
        self._mix_text = label(style="small", role="muted")
        self.facts = ElidedLabel(style="small", role="faint")
        channels = [f"channel_{key}" for key in ("RGB", *CHANNELS)]
        self.channel = _menu_button(commands, "Channel", "Green", *channels)
        self.zoom = _menu_button(commands, "Zoom", "Fit 100%", "fit", "actual_size", "zoom_in", "zoom_out")
        self.zoom.setIcon(icon("magnify"))
        aids = ("safe_guides", "next_aspect", "histogram", "waveform")
        self.guides = _menu_button(commands, "Guides and scopes", "", *aids)
        self.guides.setIcon(icon("crop-free"))
        self.exposure = _ExposureBox(
            decimals=1, minimum=-MOST_STOPS, maximum=MOST_STOPS, singleStep=EXPOSURE_STEP
        )
        self.exposure.setKeyboardTracking(False)
        self.exposure.setFont(font("small"))
        self.exposure.setFixedSize(66, 26)
        self.exposure.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.exposure.setToolTip("Exposure in stops, for your eyes only: no judge sees it")
        self.exposure.valueChanged.connect(lambda stops: deck.set_grade(replace(deck.grade, exposure=stops)))
        self.exposure.editingFinished.connect(lambda: self.exposure.hasFocus() and canvas.setFocus())
        row = _row(self)
        _add_buttons(row, commands, *(mode.value for mode in CompareMode))
        row.addSpacing(6)
        _add_buttons(row, commands, "swap")
        row.addWidget(self.mix)
        row.addWidget(self._mix_text)
        row.addWidget(self.facts, 1)
        self.facts.setAlignment(Qt.AlignmentFlag.AlignCenter)
        _add_buttons(row, commands, "draw", "note")
        row.addWidget(self.guides)
        row.addWidget(self.channel)
        _add_buttons(row, commands, "reset_exposure")
        row.addWidget(self.exposure)
        row.addWidget(self.zoom)

    def refresh(self) -> None:
        canvas, grade, reel = self._canvas, self._deck.grade, self._deck.feeds[0].reel
        scene, is_overlay = canvas.scene, canvas.scene.mode is CompareMode.OVERLAY
        for widget in (self.mix, self._mix_text):
            widget.setVisible(scene.stacked)
        with QSignalBlocker(self.mix), QSignalBlocker(self.exposure):
            self.mix.setMaximum(100 if is_overlay else _MOST_GAIN)
            self.mix.setValue(round(scene.opacity * 100) if is_overlay else scene.gain)
            if self.exposure.value() != grade.exposure:
                self.exposure.setValue(grade.exposure)
        self.mix.setToolTip("Opacity of the upper picture" if is_overlay else "Brighten the difference")
        self._mix_text.setText(f" {scene.opacity:.0%}" if is_overlay else f" ×{2**scene.gain}")
        info = reel.info if reel else None
        facts = f"{info.width} × {info.height} · {info.format} · {info.bit_depth}-bit" if info else ""
        self.facts.setText(facts)
        # Warn whenever the channel or the exposure alters the picture.
        self.channel.setText(CHANNELS.get(grade.channel, "RGB"))
        self.channel.setIcon(_warning_icon("palette-outline", grade.channel != "RGB"))
        self._commands["reset_exposure"].setIcon(_warning_icon("camera-iris", grade.exposure != 0))
        fits, zoom = scene.framing.zoom is None, canvas.zoom
        self.zoom.setText("Fit" if fits and (zoom >= 10 or not scene.sides) else f"{'Fit ' * fits}{zoom:.0%}")
        for control in (self.guides, self.channel, self.exposure, self.zoom):
            control.setEnabled(bool(scene.sides))

    def _mixed(self, value: int) -> None:
        scene = self._canvas.scene
        if scene.mode is CompareMode.OVERLAY:
            scene.opacity = value / 100
        else:
            scene.gain = value
        self._canvas.update()
        self.refresh()


class TransportBar(QFrame):
    def __init__(
        self, commands: ActionTable, canvas: Canvas, deck: Deck, sound: SoundPlayer, graphs: QMenu
    ) -> None:
        super().__init__()
        self._commands, self._canvas, self._deck, self._sound = commands, canvas, deck, sound
        self.timecode = label(style="mono")
        self.frame = QLineEdit(alignment=Qt.AlignmentFlag.AlignCenter, maxLength=80)
        self.frame.setFont(font("mono"))
        self.frame.setFixedSize(QFontMetrics(font("mono")).horizontalAdvance("0" * 6) + 20, 26)
        self.frame.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.frame.setToolTip("The frame on screen. Type a frame or a timecode to go there.")
        self.frame.returnPressed.connect(self._go_to_typed)
        self.frame.editingFinished.connect(self.show_position)
        self.place = ElidedLabel(style="small", role="muted")
        self.place.setToolTip("The shot on screen, and the time in the whole playlist")
        self.rate = ElidedLabel(style="small", role="faint")
        self.rate.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.graphs = _menu_button(commands, "Graph of a figure over time", "")
        self.graphs.setAccessibleName("Graph")
        self.graphs.setIcon(icon("chart-line"))
        self.graphs.setMenu(graphs)
        row, left, right = _row(self), QHBoxLayout(), QHBoxLayout()
        left.addWidget(self.timecode)
        left.addSpacing(8)
        left.addWidget(self.frame)
        left.addSpacing(8)
        _add_buttons(left, commands, "neighbours")
        left.addWidget(self.graphs)
        left.addWidget(self.place, 1)
        row.addLayout(left, 1)
        stepping = ("first_frame", "previous_frame", "play", "next_frame", "last_frame")
        steps = _add_buttons(row, commands, "previous_clip", *stepping, "next_clip")
        steps[3].setIconSize(QSize(24, 24))
        row.addLayout(right, 1)
        right.addWidget(self.rate, 1)
        right.addSpacing(6)
        _add_buttons(right, commands, "in_point", "out_point")
        self._for_clips = [steps[0], steps[-1], *_add_buttons(right, commands, "stop_at_cuts", "loop_clip")]
        _add_buttons(right, commands, "loop", "mute")

    def ask_for_frame(self) -> None:
        self.frame.setFocus()
        self.frame.selectAll()

    def refresh(self) -> None:
        commands, sound = self._commands, self._sound
        commands["play"].setIcon(icon("pause" if self._deck.playhead.speed else "play", colours.TEXT))
        speaker = "volume-off" if sound.muted or sound.problem or not sound.available else "volume-high"
        commands["mute"].setIcon(_warning_icon(speaker, bool(sound.problem)))
        self.graphs.setHidden(bool(self._deck.playlist))
        for button in self._for_clips:
            button.setVisible(bool(self._deck.playlist))
        self.show_position()

    def show_position(self) -> None:
        deck, problem = self._deck, self._sound.problem
        playhead, reel = deck.playhead, deck.playhead.reel
        if not reel:
            return
        index = reel.clamp(deck.shown_index)
        self.timecode.setText(reel.timecode_of(index))
        if not self.frame.hasFocus():
            self.frame.setText(reel.name_of(index))
        if (place := _place_in(deck.playlist, index) if deck.playlist else "") != self.place.text():
            self.place.setText(place)
        rate, reached = reel.rate_at(index), playhead.shown_rate
        own = f"{round(rate, 3):g} fps" if rate else ""
        lags = reached is not None and not playhead.keeping_time and reached < rate * _ON_TIME
        if lags:
            text = f"{reached:.0f} of {own}"
        else:
            text = own if playhead.speed in (0, 1) else f"{playhead.speed}×".replace("-", "−")
        text, role = dotted("No sound", text) if problem else text, "warn" if lags or problem else "faint"
        if text != self.rate.text():
            self.rate.setText(text)
            self.rate.setToolTip(tooltip(problem))
            set_role(self.rate, role)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._canvas.setFocus()
            self.show_position()

    def _go_to_typed(self) -> None:
        reel = self._deck.playhead.reel
        try:
            index = reel.typed(self.frame.text(), self._deck.shown_index) if reel else 0
        except BadInput as error:
            below = self.frame.mapToGlobal(self.frame.rect().bottomLeft())
            QToolTip.showText(below, tooltip(str(error)), self.frame)
        else:
            self._canvas.setFocus()
            self._deck.pause_at(index)


def _place_in(playlist: PlaylistReel, index: int) -> str:
    now, whole = (
        divmod(int(seconds), 60) for seconds in (playlist.start_of(index), playlist.times[-1] + 0.5)
    )
    clock = f"{now[0]}:{now[1]:02} of {whole[0]}:{whole[1]:02}"
    return dotted(f" Shot {playlist.position_at(index) + 1} of {len(playlist.clips)}", clock)

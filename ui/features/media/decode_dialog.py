"""The dialog that shows what the decoder assumed about a version, and lets a person override it."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSizeF, Qt
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QFileDialog, QGridLayout, QWidget

from core.errors import BadInput, StoplineError
from core.media import DEPENDENT_OPTIONS, DecodeOptions, MediaInfo, typed_options
from core.task import Task
from ui.features.media.decode_settings import SETTINGS, DecodeSetting
from ui.widgets.background import Background
from ui.widgets.parts import Dialog, column, row
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.theme import set_role
from ui.widgets.viewer.display.canvas import Canvas
from ui.widgets.viewer.plate import Plate, make_plate
from ui.widgets.viewer.scene import Side

_ORIGINS = {"file": "From the file", "default": "Assumed", "chosen": "Chosen", "project": "From the project"}
_AUTOMATIC = "Automatic"


@dataclass(frozen=True)
class Trial:
    """The result of reading the media with one set of options."""

    info: MediaInfo | None = None
    plate: Plate = field(default_factory=Plate)
    offered: dict[str, tuple[str, ...]] = field(default_factory=dict)  # The files' choices, by setting.


def _try_options(path: Path, options: DecodeOptions, task: Task) -> Trial:
    from core.media import choices, open_media

    offered: dict[str, tuple[str, ...]] = {}
    project = None if options.ocio_config else options.project
    try:
        spaces, displays = choices(options.ocio_config or (project.located if project else None))
        offered = {"ocio_input": spaces, "ocio_display": tuple(displays)}
        display = options.ocio_display or (project and project.display) or next(iter(displays), "")
        offered["ocio_view"] = displays.get(display, ())
    except BadInput as error:
        if options.ocio_config:  # A bad $OCIO is only reported below, if this file needs it.
            return Trial(None, Plate(problem=str(error)))
    try:
        with open_media(path, options) as media:
            info = media.info
            frame = media.frame(info.numbers[len(info.numbers) // 2], task)
    except StoplineError as error:
        return Trial(None, Plate(problem=str(error)), offered)
    return Trial(info, make_plate(frame, "RGB"), offered | {"layer": info.layers})


class DecodeDialog(Dialog):
    """The decoding options beside a preview. Apply is enabled once the media has been read with them."""

    def __init__(self, path: Path, options: DecodeOptions, parent: QWidget | None = None) -> None:
        super().__init__(parent, "How this version is read", (880, 480))
        self._path, self._options = path, options
        self._background = Background(self)
        self.rows = {setting.name: _Row(setting, self) for setting in SETTINGS}
        self.preview = Canvas()
        self.preview.setMinimumSize(380, 260)
        self._facts = label(style="small", role="muted", wrap=True)
        self.problem = label(role="bad", wrap=True)
        form = QGridLayout()
        form.setHorizontalSpacing(10)
        form.setColumnMinimumWidth(2, 84)
        for line, each in enumerate(self.rows.values()):
            each.add_to(form, line * 2)
            each.box.activated.connect(partial(self._edited, each))
            if editor := each.box.lineEdit():
                editor.editingFinished.connect(partial(self._edited, each))
        form.setRowStretch(form.rowCount(), 1)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.apply = button("Apply", self.accept, "primary")
        buttons.addButton(self.apply, QDialogButtonBox.ButtonRole.ApplyRole)
        buttons.addButton(button("All automatic", self.reset), QDialogButtonBox.ButtonRole.ResetRole)
        buttons.addButton(button("OCIO config…", self._browse), QDialogButtonBox.ButtonRole.ResetRole)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        buttons.rejected.connect(self.reject)
        left = column(ElidedLabel(path.name, "heading", is_name=True), self._facts, spacing=18)
        left.addWidget(self.preview, 1)
        body = row(left, form, spacing=18)
        note = label("The viewer and the judges see the same picture.", "small", "faint")
        whole = column(body, self.problem, note, buttons, spacing=6, margins=(16, 14, 16, 14))
        body.setStretch(0, 1)
        whole.setStretch(0, 1)
        self.setLayout(whole)
        self.finished.connect(lambda: self._background.close())
        self._read(options)

    def options(self) -> DecodeOptions:
        return self._options

    def reset(self) -> None:
        self._read(DecodeOptions(project=self._options.project))

    def _browse(self) -> None:
        chooser = QFileDialog(self, "Choose an OCIO config", filter="OCIO configs (*.ocio *.ocioz)")
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.fileSelected.connect(partial(self._choose, "ocio_config"))
        chooser.open()

    def _edited(self, edited: "_Row", *_: object) -> None:
        self._choose(edited.setting.name, edited.chosen())

    def _choose(self, name: str, value: object) -> None:
        try:
            options = typed_options(**(dict(self._options) | {name: value}))
        except BadInput as error:
            self._show_problem(str(error))
            return
        if options != self._options:
            self._read(options.model_copy(update=dict.fromkeys(DEPENDENT_OPTIONS.get(name, ()))))
        elif self.problem.text():
            self._read(options)

    def _show_problem(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.apply.setEnabled(not problem)

    def _read(self, options: DecodeOptions) -> None:
        self._options = options
        self._show_problem("")
        self.apply.setEnabled(False)
        self.preview.status = "Decoding…"
        self.preview.update()
        self._background.run_task(partial(_try_options, self._path, options), self._show, key="trial")

    def _show(self, trial: Trial) -> None:
        info = trial.info
        self._show_problem(trial.plate.problem)
        for name, each in self.rows.items():
            each.show(getattr(self._options, name), trial)
        if info:
            frames = f" · {info.frames} frames" if info.kind != "still" else ""
            self._facts.setText(
                f"{info.width} × {info.height} · {info.format} · {info.bit_depth}-bit{frames}"
            )
        size = QSizeF(info.width, info.height) if info else None
        self.preview.scene.show((Side("A", "", size, plate=trial.plate),))
        self.preview.status = ""
        self.preview.update()


class _Row:
    def __init__(self, setting: DecodeSetting, dialog: QWidget) -> None:
        self.setting = setting
        self.box = QComboBox(dialog, editable=setting.typed, maxVisibleItems=20)
        self.box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.box.setFixedWidth(230)
        self.box.setAccessibleName(setting.title)
        self.origin = label(style="small", role="faint")
        self.note = label(style="small", role="faint", wrap=True)
        self._title = label(setting.title, role="muted")
        self._offered: tuple[str, ...] = ()

    def add_to(self, form: QGridLayout, line: int) -> None:
        for place, widget in enumerate((self._title, self.box, self.origin)):
            form.addWidget(widget, line, place)
        form.addWidget(self.note, line + 1, 1, 1, 2)
        self._set_visible(False)

    def chosen(self) -> object:
        text = self.box.currentText().strip()
        listed = self.box.findText(text) if self.setting.typed else self.box.currentIndex()
        if listed >= 0:
            return self.box.itemData(listed)
        return None if text.casefold() in ("", _AUTOMATIC.casefold()) else text

    def show(self, value: object, trial: Trial) -> None:
        """Show the value and its origin. If the media could not be read, keep the earlier choices."""
        setting, assumptions = self.setting, trial.info.assumptions if trial.info else ()
        made = next((each for each in assumptions if each.name == setting.name), None)
        self._offered = trial.offered.get(setting.name, self._offered)
        choices = setting.choices | {name: name for name in self._offered}
        if value is not None:
            choices.setdefault(setting.as_listed(value), setting.name_of(value))
        found = f": {setting.name_of(made.value)}" if made and value is None else ""
        with QSignalBlocker(self.box):
            self.box.clear()
            self.box.addItem(_AUTOMATIC + found, None)
            for choice, name in choices.items():
                self.box.addItem(name, choice)
            self.box.setCurrentIndex(
                0 if value is None else 1 + list(choices).index(setting.as_listed(value))
            )
        if editor := self.box.lineEdit():
            editor.setCursorPosition(0)
        unused = "Not used" if trial.info and value is not None else ""
        self.origin.setText(_ORIGINS[made.origin] if made else unused)
        set_role(self.origin, "faint" if value is None else "warn")
        self.note.setText(made.note if made else "")
        if trial.info or value is not None:
            self._set_visible(bool(made) or value is not None or setting.always)

    def _set_visible(self, visible: bool) -> None:
        for widget in (self._title, self.box, self.origin):
            widget.setVisible(visible)
        self.note.setVisible(visible and bool(self.note.text()))

"""Dialogs that ask for a file, a folder or a name. Each returns at once, and calls back with the answer."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from core.media import MEDIA_SUFFIXES
from ui.widgets.parts import Dialog, column, row
from ui.widgets.remembered import Remembered
from ui.widgets.text import ask, button, label


def file_kinds(name: str, suffixes: Iterable[str]) -> str:
    return f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes)});;All files (*)"


STILLS_AND_FILMS = file_kinds("Stills and films", MEDIA_SUFFIXES)


class Chooser:
    """File dialogs that open in the folder that was last chosen from."""

    def __init__(self, window: QWidget, remembered: Remembered) -> None:
        self._window, self._remembered = window, remembered

    def files(self, title: str, kinds: str, chosen: Callable[[list[Path]], object]) -> None:
        self._dialog(title, kinds, QFileDialog.FileMode.ExistingFiles, chosen).open()

    def file(self, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
        self._dialog(title, kinds, QFileDialog.FileMode.ExistingFile, lambda paths: chosen(paths[0])).open()

    def folder(self, title: str, chosen: Callable[[Path], object]) -> None:
        self._dialog(title, "", QFileDialog.FileMode.Directory, lambda paths: chosen(paths[0])).open()

    def new_file(
        self, title: str, kinds: str, suffix: str, chosen: Callable[[Path], object], name: str = ""
    ) -> None:
        """Ask where to write a file. `name` may be any text, and is offered in a form safe for a file."""

        def named(paths: list[Path]) -> None:
            path = paths[0]
            offered = path.suffix.lower() in (suffix, *re.findall(r"\*(\.\w+)", kinds))
            chosen(path if offered else path.with_name(path.name + suffix))

        dialog = self._dialog(title, kinds, QFileDialog.FileMode.AnyFile, named)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        if name:
            dialog.selectFile((re.sub(r"[^\w.-]+", "_", name).strip("._")[:100] or "export") + suffix)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.open()

    def replacing(self, write: Callable[[Path], object]) -> Callable[[Path], object]:
        """Wrap `write` so that it asks before replacing a file that is already there."""

        def confirm(path: Path) -> None:
            if path.exists():
                about = "A file of that name is there."
                ask(self._window, f"Replace {path.name}?", about, "Replace", lambda: write(path))
            else:
                write(path)

        return confirm

    def _dialog(
        self, title: str, kinds: str, mode: QFileDialog.FileMode, chosen: Callable[[list[Path]], object]
    ) -> QFileDialog:
        def selected(names: list[str]) -> None:
            if paths := [Path(name) for name in names]:
                self._remembered.folder = str(paths[0].parent)
                chosen(paths)

        dialog = QFileDialog(self._window, title, self._remembered.folder, kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(mode)
        dialog.filesSelected.connect(selected)
        return dialog


class NameDialog(Dialog):
    def __init__(
        self, parent: QWidget, title: str, about: str, name: str, given: Callable[[str], object]
    ) -> None:
        super().__init__(parent, title)
        self.setMinimumWidth(400)
        self.name = QLineEdit(name)
        self.name.setAccessibleName(title)
        self.name.selectAll()
        done = button("OK", self.accept, "primary")
        done.setDefault(True)
        done.setEnabled(bool(name.strip()))
        self.name.textChanged.connect(lambda text: done.setEnabled(bool(text.strip())))
        self.accepted.connect(lambda: given(self.name.text().strip()))
        foot = row(None, button("Cancel", self.reject), done)
        head = label(title, "heading"), label(about, role="muted", wrap=True)
        self.setLayout(column(*head, self.name, 6, foot, margins=(20, 18, 20, 18)))

"""Asking what to export and where, then writing the file."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.reports import FORMATS
from core.usecases.exporting import Export, export
from ui.features.exporting.dialog import ExportDialog
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.prompts import Chooser, file_kinds


class ExportCommands:
    def __init__(self, window: QWidget, session: Session, work: Work, chooser: Chooser) -> None:
        self._window, self._session, self._work, self._chooser = window, session, work, chooser

    def export(self, *, lead: bool, whole: bool) -> None:
        session = self._session
        if session.workspace and session.shot:
            project = session.workspace.project
            dialog = ExportDialog(
                self._window, project, session.shot, session.version, lead=lead, whole=whole
            )
            dialog.chosen.connect(self._choose_file)
            dialog.open()

    def _choose_file(self, wanted: Export, name: str) -> None:
        def write(path: Path) -> None:
            self._work.write_file(
                "Exporting", path, lambda space, task: export(space.project, wanted, path, task)
            )

        kind = FORMATS[wanted.format]
        kinds = file_kinds(kind.label.partition(" (")[0], [kind.suffix])
        self._chooser.new_file("Export", kinds, kind.suffix, self._chooser.replacing(write), name)

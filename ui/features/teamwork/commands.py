"""Exporting, sending shots, and merging what comes back."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from core.project.storage.identity import SUFFIX
from core.reports.registry import FORMATS
from core.usecases.exporting.export_file import Export, export
from core.usecases.teamwork.merging import ShotChange, merge_project, send_shots
from ui.features.exporting.dialog import ExportDialog
from ui.features.teamwork.merge_dialogs import ConflictsDialog, MergeDialog, SendDialog
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.parts import Offer
from ui.widgets.prompts import Chooser, file_kinds
from ui.widgets.text import ask
from ui.widgets.wording import counted

_PROJECTS = file_kinds("Stopline projects", [SUFFIX])


class TeamworkCommands:
    def __init__(self, window: QWidget, session: Session, work: Work, chooser: Chooser) -> None:
        self._window, self._session, self._work, self._chooser = window, session, work, chooser

    def export(self, *, lead: bool, whole: bool) -> None:
        session = self._session
        if session.workspace and session.shot:
            project = session.workspace.project
            dialog = ExportDialog(
                self._window, project, session.shot, session.version, lead=lead, whole=whole
            )
            dialog.chosen.connect(self._name_export)
            dialog.open()

    def send(self) -> None:
        dialog = SendDialog(self._window, self._session.shots, self._session.choice.shot_id)

        def name_it() -> None:
            ids, films = dialog.ticked, dialog.films.isChecked()

            def write(path: Path) -> None:
                self._work.chore(
                    f"Writing {path.name}",
                    lambda workspace, task: send_shots(workspace.project, path, task, ids, films=films),
                    partial(self._written, path),
                )

            name = (
                next(shot.name for shot in self._session.shots if shot.id in ids)
                if len(ids) == 1
                else "shots"
            )
            self._chooser.new_file("Send shots", _PROJECTS, SUFFIX, write, _file_name(name))

        dialog.accepted.connect(name_it)
        dialog.open()

    def merge(self) -> None:
        self._chooser.file("Merge a project into this one", _PROJECTS, self._rehearse)

    def show_conflicts(self) -> None:
        ConflictsDialog(self._window, self._session).open()

    def _name_export(self, wanted: Export, name: str) -> None:
        def write(path: Path) -> None:
            self._work.chore(
                f"Exporting {path.name}",
                lambda workspace, task: export(workspace.project, wanted, path, task),
                partial(self._written, path),
            )

        def confirm(path: Path) -> None:
            if path.exists():
                ask(
                    self._window,
                    f"Replace {path.name}?",
                    "A file of that name is there.",
                    "Replace",
                    partial(write, path),
                )
            else:
                write(path)

        kind = FORMATS[wanted.format]
        self._chooser.new_file(
            "Export",
            file_kinds(kind.label.partition(" (")[0], [kind.suffix]),
            kind.suffix,
            confirm,
            _file_name(name),
        )

    def _written(self, path: Path, notices: list[str]) -> None:
        folder = Offer(
            "Show its folder", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(path.parent)))
        )
        self._session.remark(" ".join([f"Wrote {path.name}.", *notices]), folder)

    def _rehearse(self, path: Path) -> None:
        def offer(changes: list[ShotChange]) -> None:
            if not changes:
                self._merge(path, [])  # it may still bring the house spec, or playable copies
                return
            dialog = MergeDialog(self._window, path.name, changes)
            dialog.accepted.connect(
                lambda: self._merge(path, dialog.ticked if len(dialog.ticked) < len(changes) else [])
            )
            dialog.open()

        self._work.chore(
            f"Reading {path.name}",
            lambda workspace, task: merge_project(workspace.project, path, task, rehearse=True),
            offer,
        )

    def _merge(self, path: Path, only: list[str]) -> None:
        def report(changes: list[ShotChange]) -> None:
            said = (
                f"Merged {counted(len(changes), 'shot')} from {path.name}."
                if changes
                else f"{path.name} has no new work on any shot."
            )
            renumbered = (f"{change.name}: {line}" for change in changes for line in change.renumbered)
            self._session.remark("\n".join([said, *renumbered]))

        self._work.chore(
            f"Merging {path.name}",
            lambda workspace, task: merge_project(workspace.project, path, task, only=only),
            report,
        )


def _file_name(name: str) -> str:
    """A shot's name is anyone's text."""
    return re.sub(r"[^\w.-]+", "_", name).strip("._")[:100] or "export"

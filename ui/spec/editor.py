"""Editing, importing, drafting and approving a spec, beside its revisions."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QInputDialog,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from core.errors import BadInput, StoplineError
from core.spec.draft import new_spec
from core.spec.model import Spec
from core.spec.read import SPEC_SUFFIXES, SpecReading, read_spec
from core.spec.write import write_spec
from core.task import Task
from ui.background import Background
from ui.spec.form import SpecForm
from ui.spec.revisions import RevisionList, SpecRevision
from ui.text import ask, button, label, tell, tooltip
from ui.theme import set_role

_DRAFT = "A draft. It is not used until you have read it and approved it."
_NOTICES_SHOWN = 3
_SPEC_FILES = " ".join(f"*{suffix}" for suffix in SPEC_SUFFIXES)


class SpecEditor(QWidget):
    approved = Signal(object, str)  # the Spec, and its author
    cancelled = Signal()
    draft_requested = Signal(object)  # a brief's text, or the Path of a brief or a PNG

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.background = Background(self)
        self._revisions: Sequence[SpecRevision] = ()
        self._kept: Spec | None = None  # what the form can be left at with nothing lost
        self.form = SpecForm()
        self.history = RevisionList()
        self.author = QLineEdit(placeholderText="Your name")
        self.author.setFixedWidth(170)
        self.banner = label(wrap=True)
        self.status = label(role="muted", wrap=True)
        self.approve_button = button("Approve", self.approve, "primary", "check")
        self._banner_card = QFrame()
        set_role(self._banner_card, "card")
        QVBoxLayout(self._banner_card).addWidget(self.banner)
        self._lay_out()
        self.form.edited.connect(self._show_status)
        self.author.textChanged.connect(self._show_status)
        self.history.currentRowChanged.connect(self._choose_revision)
        self.show_revisions(())

    def show_revisions(self, revisions: Sequence[SpecRevision]) -> None:
        """Oldest first. With none, the form holds a new spec."""
        self._revisions = revisions
        self.history.blockSignals(True)
        self.history.show_revisions(revisions)
        self.history.setCurrentRow(0)
        self.history.blockSignals(False)
        if revisions:
            self._show_revision(revisions[-1])
        else:
            self._show(new_spec(), "A new spec. Add a field for each thing to check, or draft from a brief.")

    def show_draft(self, reading: SpecReading) -> None:
        self._show_reading(reading, _DRAFT)

    def draft_with(self, work: Callable[[Task], SpecReading]) -> None:
        """Show the draft that `work` makes off the UI thread. Closing the editor cancels it."""

        def failed(error: StoplineError) -> None:
            self._show_status()
            self._failed("No spec could be drafted", error)

        self.status.setText("Drafting…")
        set_role(self.status, "muted")
        self.background.run_task(work, self.show_draft, failed, key="draft")

    def set_author(self, name: str) -> None:
        self.author.setText(name)

    def approve(self) -> None:
        self.form.table.finish_editing()
        try:
            spec = self.form.spec()
        except BadInput:
            self.form.table.setFocus()  # the status line already says what is wrong
            return
        if author := self.author.text().strip():
            self.approved.emit(spec, author)
        else:
            self.author.setFocus()

    def import_file(self, path: Path) -> None:
        self.background.run(
            lambda: read_spec(path),
            lambda reading: self._show_reading(reading, f"Read from {path.name}. Approve it to use it."),
            lambda error: self._failed("The spec could not be imported", error),
        )

    def export_file(self, path: Path) -> None:
        self.form.table.finish_editing()
        try:
            spec = self.form.spec()
        except BadInput as error:
            self._failed("The spec is not finished", error)
            return
        self.background.run(
            lambda: write_spec(spec, path),
            lambda _: self.status.setText(f"Exported to {path.name}."),
            lambda error: self._failed("The spec could not be exported", error),
        )

    def unless_work_is_lost(self, then: Callable[[], object]) -> None:
        """Go on at once, or after asking if the form holds work that is not approved."""
        self.form.table.finish_editing()
        try:
            unchanged = self.form.spec() == self._kept
        except BadInput:
            unchanged = False
        if unchanged:
            then()
        else:
            ask(self, "Discard your changes?", "They have not been approved.", "Discard", then)

    def _failed(self, title: str, error: object) -> None:
        tell(self, title, str(error))

    def _show(self, spec: Spec, banner: str, notices: Sequence[str] = ()) -> None:
        more = [f"{len(notices) - _NOTICES_SHOWN} more: point here to read them."] * (
            len(notices) > _NOTICES_SHOWN
        )
        self.banner.setText("\n".join([banner, *notices[:_NOTICES_SHOWN], *more]))
        self.banner.setToolTip(tooltip("\n".join(notices)))
        self._banner_card.setVisible(bool(banner))
        self._kept = spec
        self.form.show_spec(spec)

    def _show_reading(self, reading: SpecReading, banner: str) -> None:
        # A field that keeps its name is the same field, with the same history.
        ids = {field.name.casefold(): field.id for each in self._revisions[-1:] for field in each.spec.fields}
        fields = (
            each.model_copy(update={"id": ids.get(each.name.casefold())}) for each in reading.spec.fields
        )
        self._show(reading.spec.model_copy(update={"fields": tuple(fields)}), banner, reading.notices)
        self._kept = None
        self.history.setCurrentRow(-1)

    def _choose_revision(self, row: int) -> None:
        if row >= 0:
            self.unless_work_is_lost(lambda: self._show_revision(self._revisions[-1 - row]))

    def _show_revision(self, revision: SpecRevision) -> None:
        banner = ""
        if not revision.approved:
            banner = _DRAFT
        elif revision is not self._revisions[-1]:
            banner = f"Revision {revision.number}, an earlier one. Approve it to go back to it."
        self._show(revision.spec, banner)

    def _show_status(self) -> None:
        try:
            spec = self.form.spec()
        except BadInput as error:
            text, role = str(error), "warn"
        else:
            ready = bool(self.author.text().strip())
            count = f"{len(spec.fields)} field{'s' * (len(spec.fields) != 1)}"
            parts = [count, *(f"declares {each}" for each in spec.declarations)]
            text, role = " · ".join(parts if ready else [*parts, "give your name to approve"]), "muted"
        self.status.setText(text)
        set_role(self.status, role)

    def _choose_file(
        self, title: str, kinds: str, chosen: Callable[[Path], object], save: bool = False
    ) -> None:
        dialog = QFileDialog(self, title, "", kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if save:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix("yaml")
        else:
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: chosen(Path(name)))
        dialog.open()

    def _ask_for_brief(self) -> None:
        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
        dialog.setWindowTitle("Draft a spec")
        dialog.setLabelText("Paste a brief, an email or a prompt.")
        dialog.setOkButtonText("Draft")
        dialog.resize(560, 360)
        dialog.textValueSelected.connect(self.draft_requested.emit)
        dialog.open()

    def _lay_out(self) -> None:
        def draft_from_file() -> None:
            self._choose_file(
                "Draft a spec", f"Briefs and PNGs (*.png {_SPEC_FILES})", self.draft_requested.emit
            )

        def import_file() -> None:
            self._choose_file("Import a spec", f"Specs ({_SPEC_FILES})", self.import_file)

        def export_file() -> None:
            self._choose_file("Export the spec", "YAML (*.yaml *.yml)", self.export_file, save=True)

        side = QVBoxLayout()
        side.addWidget(label("Revisions", "strong", "muted"))
        side.addWidget(self.history, 1)
        self.history.setFixedWidth(220)
        for text, replace, icon_name in (
            ("Draft from text…", self._ask_for_brief, "text-box-edit-outline"),
            ("Draft from a file…", draft_from_file, "image-text"),
            ("Import…", import_file, "tray-arrow-down"),
        ):
            side.addWidget(button(text, partial(self.unless_work_is_lost, replace), "", icon_name))
        side.addWidget(button("Export…", export_file, "", "tray-arrow-up"))
        foot = QHBoxLayout()
        foot.addWidget(self.status, 1)
        foot.addWidget(self.author)
        foot.addWidget(button("Cancel", self.cancelled.emit))
        foot.addWidget(self.approve_button)
        main = QVBoxLayout()
        main.addWidget(self._banner_card)
        main.addWidget(self.form, 1)
        main.addLayout(foot)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 16, 16, 16)
        layout.addLayout(side)
        layout.addSpacing(10)
        layout.addLayout(main, 1)

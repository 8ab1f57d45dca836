"""The dialog in which a person chooses what a client is shown, and reads every word of it first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from core.errors import StoplineError
from core.project import Project, Shot
from core.usecases.dailies import EDIT_SUFFIXES
from core.usecases.exporting import ClientPageChoice, ClientPagePlan, PlannedShot, plan_client_page
from core.wording import dotted
from ui.shared.forms import captioned, choice, paragraph
from ui.shared.notes.looks import wrapped
from ui.widgets.background import Background
from ui.widgets.parts import Dialog, Scroller, clear, column, frame, row
from ui.widgets.prompts import Chooser, file_kinds
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.wording import counted


class ClientPageDialog(Dialog):
    chosen = Signal(ClientPageChoice)

    def __init__(
        self, parent: QWidget, project: Project, chooser: Chooser, shots: Sequence[Shot], ids: Sequence[str]
    ) -> None:
        """Start with the shots of `ids`, or with the whole project if there are none."""
        super().__init__(parent, "The client’s page", (940, 620))
        self._project, self._chooser, self.background = project, chooser, Background(self)
        offered = [("The whole project", ClientPageChoice())]
        if 0 < len(names := [shot.name for shot in shots if shot.id in ids]) < len(shots):
            title = f"The shot {names[0]}" if len(names) == 1 else f"The {len(names)} chosen shots"
            offered.insert(0, (title, ClientPageChoice(shot_ids=tuple(ids))))
        places = sorted({shot.details.place for shot in shots} - {""})
        offered += [(f"The sequence {place}", ClientPageChoice(sequence=place)) for place in places]
        self._scopes = [scope for _, scope in offered]
        self.scope = choice(title for title, _ in offered)
        self.only_approved = QCheckBox("Only approved shots")
        self.title = QLineEdit(placeholderText="For your review")
        self.message = paragraph("A few words at the top of the page", 96)
        self.size_label, self.counts = label(wrap=True), label(role="muted", wrap=True)
        self.seen = Scroller(spacing=6, margins=(0, 0, 12, 0))
        self.save = button("Make the page…", lambda: self.chosen.emit(self.wanted), "primary")
        self.save.setDefault(True)
        side = frame(
            column(
                label("The client’s page", "heading"),
                label(
                    "It plays in their browser, and they answer with a small file.",
                    "small",
                    "muted",
                    wrap=True,
                ),
                captioned("Shots", self.scope),
                row(self.only_approved, None, button("Use an edit…", self._choose_edit)),
                captioned("Title", self.title),
                captioned("Message", self.message),
                self.size_label,
                None,
                row(None, button("Cancel", self.reject), self.save),
                spacing=12,
            )
        )
        side.setFixedWidth(320)
        shown = column(label("What the client will read", "heading"), self.counts, self.seen)
        self.setLayout(row(side, shown, spacing=28, margins=(20, 18, 8, 18)))
        self.scope.currentIndexChanged.connect(self._plan)
        self.only_approved.toggled.connect(self._plan)
        self._plan()

    @property
    def wanted(self) -> ClientPageChoice:
        return replace(
            self._scopes[self.scope.currentIndex()],
            only_approved=self.only_approved.isChecked(),
            title=self.title.text(),
            message=self.message.toPlainText(),
        )

    def use_edit(self, path: Path) -> None:
        self._scopes.append(ClientPageChoice(edit=path))
        self.scope.addItem(f"The edit {path.name}")
        self.scope.setCurrentIndex(self.scope.count() - 1)

    def _choose_edit(self) -> None:
        self._chooser.file("Choose an edit", file_kinds("Edits", EDIT_SUFFIXES), self.use_edit)

    def _plan(self) -> None:
        wanted = self.wanted
        self._say("Reading the notes…")
        self.background.run_task(
            lambda task: plan_client_page(self._project, wanted, task), self._show, self._refuse, key="plan"
        )

    def _say(self, text: str) -> None:
        self.save.setEnabled(False)
        self.size_label.clear()
        self.counts.setText(text)
        clear(self.seen.body)

    def _refuse(self, error: StoplineError) -> None:
        self._say(str(error))

    def _show(self, plan: ClientPagePlan) -> None:
        self._say(f"{plan.notes_in_words} Share a note from its card to add it here.")
        self.size_label.setText(plan.size_in_words)
        notices = [wrapped(each, "body", "warn") for each in plan.notices]
        for part in (*notices, *(part for each in plan.shots for part in _parts_of(each))):
            self.seen.body.addWidget(part)
        self.save.setEnabled(True)


def _parts_of(planned: PlannedShot) -> Iterator[QWidget]:
    shot, kept = planned.shot, planned.internal and f"{planned.internal} internal"
    name = ElidedLabel(f"{shot.name} {shot.versions[-1].label}", "strong", is_name=True)
    about = label(dotted("" if planned.notes else "No notes to show", kept or ""), "small", "muted")
    yield frame(row(name, about, None, margins=(0, 8, 0, 0)))
    for question in planned.questions:
        yield _card("A question", question.text, [" / ".join(question.choices)])
    for note in planned.notes:
        progress = planned.progress_of(note)
        theirs = "Their note, in our words" if note.edited_by else "Their note"
        whose = theirs if note.audience == "client" else "Shared"
        heading = dotted(
            note.id, whose, progress.title if progress else "Comment", _pictures(note.attachments)
        )
        replies = [f"Reply: {dotted(each.text, _pictures(each.attachments))}" for each in note.replies]
        yield _card(heading, note.text or "A drawing", replies)


def _pictures(attachments: Sequence[object]) -> str:
    return counted(len(attachments), "picture") if attachments else ""


def _card(heading: str, text: str, under: Sequence[str]) -> QWidget:
    lines = (wrapped(each, "small", "muted") for each in under)
    parts = wrapped(heading, "small", "muted"), wrapped(text, "body"), *lines
    return frame(column(*parts, spacing=2, margins=(12, 8, 12, 8)), "card")

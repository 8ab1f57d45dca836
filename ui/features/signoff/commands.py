"""The commands that sign a version off, record lesser approvals, and override a score."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from core.judges.film import GOOD, HIGHEST, LOWEST, Axis
from core.project import Summary
from core.usecases.browsing import ShotProgress, VersionView
from core.usecases.dailies import send_back, take_back_decision
from core.usecases.ledger import (
    OfferedApproval,
    contested_notice,
    mark_self_checked,
    override_score,
    record_client_approval,
    sign_off,
)
from core.usecases.reviewing import Assessment, Workspace, audit_summary, grounds_of
from core.wording import for_people
from ui.features.signoff.form import ApprovalForm
from ui.shared.forms import Form, paragraph
from ui.shared.grounds import GroundsView
from ui.state.looks import OUTCOMES, SPEC_CHANGED
from ui.state.session import Session
from ui.widgets.looks import NOTE
from ui.widgets.parts import Notice, Offer, beside, column, frame
from ui.widgets.text import label
from ui.widgets.wording import counted, dotted, listed


class SignoffCommands:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session

    @property
    def _found(self) -> Assessment | None:
        view = self._session.view
        return view.progress.assessment if view and view.progress else None

    def carry_notices(self, progress: ShotProgress) -> list[Notice]:
        return [
            Notice(NOTE, each.text, (Offer("Carry over…", partial(self._carry, each)),))
            for each in progress.carry.approvals
        ]

    def _carry(self, offer: OfferedApproval) -> None:
        if offer.kind == "signed off":
            self.sign_off(offer)
        elif offer.kind == "self-checked":
            self.self_check(offer)
        else:
            self.record_client_approval(offer)

    def sign_off(self, offer: OfferedApproval | None = None) -> None:
        if not (found := self._found):
            return
        version = found.version
        about = "It holds for this exact file, spec and ledger. Nobody signs off their own work."
        form = self._form(found, "Sign off {}", about, "Sign off", offer, must_accept=True)
        maker = None if version.maker else form.add("Who made it?", QLineEdit())
        needed = found.ledger.open or (found.outcome and found.outcome.outcome == "reject")
        hint = "Needed over a reject or open fixes." if needed else "Optional."
        reason, name = form.add("Reason", paragraph(hint)), form.add_name()

        def read() -> Callable[[Workspace], object]:
            made_by, by, why = maker.text() if maker else "", name.text(), reason.toPlainText()
            accepted = form.accepts.isChecked()
            return lambda workspace: sign_off(
                workspace.project,
                version.id,
                by,
                why,
                maker=made_by,
                accept_replaced=accepted,
                carry=bool(offer),
            )

        form.ask(read)

    def self_check(self, offer: OfferedApproval | None = None) -> None:
        if not (found := self._found):
            return
        about = "For someone working alone. It goes on the record, and is not a pass."
        form = self._form(found, "Mark {} as self-checked", about, "Mark as self-checked", offer)
        remark, name = form.add("Remark", paragraph("Optional.")), form.add_name()

        def read() -> Callable[[Workspace], object]:
            given = name.text(), remark.toPlainText()
            return lambda workspace: mark_self_checked(
                workspace.project, found.version.id, *given, carry=bool(offer)
            )

        form.ask(read)

    def record_client_approval(self, offer: OfferedApproval | None = None) -> None:
        if not (found := self._found):
            return
        about = "It goes on the record, and is not a pass."
        form = self._form(found, "A client approved {}", about, "Record", offer)
        client, remark = form.add("Client", QLineEdit()), form.add("Remark", paragraph("Optional."))
        name = form.add_name()
        if offer:
            client.setText(offer.client)
            client.setReadOnly(True)

        def read() -> Callable[[Workspace], object]:
            given = name.text(), client.text(), remark.toPlainText()
            return lambda workspace: record_client_approval(
                workspace.project, found.version.id, *given, carry=bool(offer)
            )

        form.ask(read)

    def send_back(self) -> None:
        if not (found := self._found):
            return
        title = f"Send {found.shot.name} {found.version.label} back"
        about = (
            "It is marked as a retake for everyone, whatever the judges found. Its approvals no longer hold."
        )
        form = Form(self._window, self._session, title, about, "Send back")
        reason, name = form.add("Reason", paragraph("What should be done again? Optional.")), form.add_name()

        def read() -> Callable[[Workspace], object]:
            given = name.text(), reason.toPlainText()
            return lambda workspace: send_back(workspace.project, found.version.id, *given)

        form.ask(read)

    def undo_decision(self) -> None:
        if found := self._found:
            self._session.change(
                lambda workspace: take_back_decision(workspace.project, found.version.id, workspace.person)
            )

    def override_score(self, axis: Axis) -> None:
        if not ((found := self._found) and found.film):
            return
        about = f"{GOOD} is good work, and {HIGHEST} is rare. The model's score stays on record beside yours."
        form = Form(self._window, self._session, f"Your score for {axis}", about, "Override")
        score = form.add("Score", QSpinBox(minimum=LOWEST, maximum=HIGHEST))
        score.setValue(found.film.scores.get(axis, GOOD))
        reason, name = form.add("Reason", paragraph("What do you see that it did not?")), form.add_name()

        def read() -> Callable[[Workspace], object]:
            given = score.value(), name.text(), reason.toPlainText()
            return lambda workspace: override_score(workspace.project, found.version.id, axis, *given)

        form.ask(read)

    def _form(
        self,
        found: Assessment,
        title: str,
        about: str,
        verb: str,
        offer: OfferedApproval | None,
        *,
        must_accept: bool = False,
    ) -> ApprovalForm:
        """Make a form that shows what is being approved. `{}` in `title` becomes the version's name."""
        version, state = found.version, OUTCOMES[found.state]
        name = f"{found.shot.name} {version.label}"
        title = title.format(name)
        if offer:
            title, verb = f"Carry {offer.name} over to {name}", "Carry over"
            about = f"{offer.text} You carry it over under your own name. {about}"
        form = ApprovalForm(self._window, self._session, title, about, verb)
        made = f"made by {version.maker}" if version.maker else None
        said = [for_people(reason.text) for reason in found.outcome.reasons] if found.outcome else []
        said += [each.text for each in found.ledger.stop_lines] + [each.text for each in found.ledger.clashes]
        if changed := found.shot.changed_after_review:
            said.append(f"{SPEC_CHANGED.word}: {listed(changed)} had failed.")
        if (audit := audit_summary(found)) and (audit.answered_by or audit.left):
            said.append(_who_checked(audit))
            said += _carried_answers(self._session.view)
        fixes = f"{len(found.ledger.open)} open" if found.ledger.open else "nothing open"
        head = label(dotted(state.word, fixes, counted(len(found.ledger.rounds), "round"), made), wrap=True)
        lines: list[QWidget] = [label(each, "small", "muted", wrap=True) for each in said]
        if grounds := grounds_of(found):
            lines.append(account := GroundsView(grounds))
            account.more.clicked.connect(form.fit)
        form.body.addWidget(frame(column(beside(state, head, *lines), margins=(12, 10, 12, 10)), "card"))
        shown = self._session.view.own if self._session.view else None
        form.show_original(shown.state if shown else "ok", must_accept=must_accept)
        return form


def _who_checked(audit: Summary) -> str:
    """Say who checked the fields. Whoever signs off must know, as a maker may answer for their own work."""
    said = [f"The audit checked {audit.checked} of {counted(audit.total, 'field')}."]
    said += [f"{listed(audit.answered_by)} answered {audit.by_eye} by eye."] if audit.by_eye else []
    said += [f"Nobody has checked {audit.left}."] if audit.left else []
    return " ".join([*said, contested_notice(audit.contested)] if audit.contested else said)


def _carried_answers(view: VersionView | None) -> list[str]:
    detail = view.checklist_detail if view else None
    fields: dict[str, list[str]] = {}
    for each in detail.result.fields if detail and detail.result else ():
        if each.answer and each.answer.carried:
            fields.setdefault(each.answer.carried.words, []).append(each.field.name)
    return [f"{listed(names)}: {words}." for words, names in fields.items()]

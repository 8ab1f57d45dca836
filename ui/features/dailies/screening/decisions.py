"""Approving, sending back and undoing, with one key each wherever the rules of sign-off allow it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.errors import BadInput, StoplineError
from core.ledger import OriginalReplaced, OwnWork, VersionRuling, same_person
from core.usecases.dailies import send_back, take_back_decision
from core.usecases.ledger import mark_self_checked, sign_off
from core.usecases.reviewing import Assessment, Workspace, assess_shot
from core.wording import shortened
from ui.features.dailies.running_order import PlayedShot, RunningOrder
from ui.features.dailies.screening.question import DailiesQuestion, QuestionLine
from ui.features.dailies.screening.shot_lines import SELF_CHECKED
from ui.shared.notes.looks import name_of
from ui.state.looks import DECISIONS
from ui.state.session import Session
from ui.widgets.looks import NOTE, WARNING, StateLook
from ui.widgets.viewer.display.cards import FlashLine
from ui.widgets.wording import listed

USUAL_REASON = "Accepted in dailies"
_REJECTION = "the judges' rejection"
_UNDONE = StateLook("Undone", "undo")


# It is given the project, and where the version stands at that moment unless it has been removed.
_Write = Callable[[Workspace, Assessment | None], Assessment]


@dataclass(eq=False)
class _Decided:
    played: PlayedShot
    before: Assessment | None = None  # Both are set on the thread that writes.
    ruling: VersionRuling | None = None  # None if it failed, or only repeated the version's last decision.


class DailiesDecisions(QObject):
    """A decision is announced before it is written, so playback never waits. A refusal goes back to it."""

    made = Signal(object)  # The PlayedShot that has been decided on.
    attention_wanted = Signal(object)  # The PlayedShot to pause on.
    changed = Signal()

    def __init__(self, page: QWidget, session: Session, flash: FlashLine, question: QuestionLine) -> None:
        super().__init__(page)
        self._page = page
        self._session, self._flash, self._question = session, flash, question
        self._decided: list[_Decided] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._decided)

    def begin(self, order: RunningOrder) -> None:
        self._order, self._decided = order, []

    def approve(self, played: PlayedShot) -> None:
        found = self._order.found(played)
        if found is None or _is_approved(found):
            self._sign_off(played, None, "", "")
        elif self._is_own(found):
            self._offer_self_check(played)
        elif question := _before_signing(played, found):
            self._ask(played, question, partial(self._sign_off, played, found))
        else:
            self._sign_off(played, found, "", "")

    def send_back(self, played: PlayedShot, reason: str = "") -> None:
        def write(workspace: Workspace, _: Assessment | None) -> Assessment:
            return send_back(workspace.project, played.version.id, workspace.person, reason)

        self._record(played, DECISIONS["retake"], "Sent back", write)

    def send_back_with_reason(self, played: PlayedShot) -> None:
        question = DailiesQuestion(DECISIONS["retake"], f"Why does {played.name} go back?", "Send back")
        self._ask(played, question, lambda reason, _: self.send_back(played, reason))

    def undo(self) -> None:
        if not self._decided:
            self._flash.say(NOTE, "There is no decision to undo.")
            return
        last, order = self._decided.pop(), self._order
        played = last.played

        def take_back(workspace: Workspace) -> Assessment | None:
            if last.ruling is None:
                return None
            return take_back_decision(workspace.project, played.version.id, workspace.person, last.ruling)

        def taken_back(found: Assessment | None) -> None:
            if found is None:
                self._flash.say(NOTE, f"That changed nothing on {played.name}, so nothing is undone.")
                return
            order.learn(found)
            standing = found.decision.sentence if found.decision else "It has no decision."
            self._flash.say(_UNDONE, f"Undone on {played.name}. {standing}")
            self.changed.emit()

        self.attention_wanted.emit(played)
        self._session.change(take_back, taken_back, lambda error: self._warn(played, str(error)))

    def _is_own(self, found: Assessment) -> bool:
        workspace = self._session.workspace
        return workspace is not None and same_person(found.version.maker, workspace.person)

    def _offer_self_check(self, played: PlayedShot) -> None:
        def check(remark: str, _: str) -> None:
            def write(workspace: Workspace, _: Assessment | None) -> Assessment:
                return mark_self_checked(workspace.project, played.version.id, workspace.person, remark)

            self._record(played, SELF_CHECKED, "Self-checked", write)

        text = f"{played.name} is your own work, and nobody passes their own. Mark it as self-checked?"
        self._ask(played, DailiesQuestion(SELF_CHECKED, text, "Self-checked", "Checked in dailies"), check)

    def _sign_off(
        self, played: PlayedShot, shown: Assessment | None, reason: str, maker: str, *, replaced: bool = False
    ) -> None:
        """The reason answers only for what was wrong in `shown`, which is what the person was asked about."""

        def write(workspace: Workspace, found: Assessment | None) -> Assessment:
            if found and _is_approved(found):
                return found
            if _against(found) - _against(shown):
                raise BadInput("More has been found wrong with it than you were shown.")
            project, by = workspace.project, workspace.person
            return sign_off(project, played.version.id, by, reason, maker=maker, accept_replaced=replaced)

        def refused(error: StoplineError, found: Assessment | None) -> bool:
            """Ask for what was missing, as when a note came in just before. Return whether it was asked."""
            is_unanswered = not reason.strip() or _against(found) - _against(shown)
            if isinstance(error, OwnWork) or (found and self._is_own(found)):
                self._offer_self_check(played)
            elif isinstance(error, OriginalReplaced):
                text = f"The file of {played.name} has been replaced. Approve the version as it was judged?"
                question = DailiesQuestion(WARNING, text, "Approve", reason or USUAL_REASON)
                self._ask(played, question, partial(self._sign_off, played, shown, replaced=True))
            elif is_unanswered and found and (needed := _before_signing(played, found)):
                self._ask(played, needed, partial(self._sign_off, played, found, replaced=replaced))
            else:
                return False
            return True

        known = self._order.found(played)
        verb = "Already approved:" if known and _is_approved(known) else "Approved"
        self._record(played, DECISIONS["approved"], verb, write, refused)

    def _ask(self, played: PlayedShot, question: DailiesQuestion, then: Callable[[str, str], object]) -> None:
        self.attention_wanted.emit(played)
        self._flash.put_away()
        self._question.ask(question, then)

    def _warn(self, played: PlayedShot, text: str) -> None:
        self.attention_wanted.emit(played)
        self._flash.say(WARNING, text, stays=True)

    def _record(
        self,
        played: PlayedShot,
        look: StateLook,
        verb: str,
        write: _Write,
        refused: Callable[[StoplineError, Assessment | None], bool] = lambda error, found: False,
    ) -> None:
        decided, order = _Decided(played), self._order

        def record(workspace: Workspace) -> Assessment:
            decided.before = assess_shot(workspace.project, played.item.shot.id).get(played.version.id)
            after, earlier = write(workspace, decided.before), _rulings(decided.before)
            decided.ruling = next((each for each in _rulings(after) if each not in earlier), None)
            return after

        def recorded(found: Assessment) -> None:
            order.learn(found)
            self.changed.emit()

        def failed(error: StoplineError) -> None:
            if decided in self._decided:
                self._decided.remove(decided)
            text = f"Nothing was recorded for {played.name}. {error}"
            # If the person has left, or is answering about another shot, the window's messages must tell.
            if not (order is self._order and self._page.isVisible() and self._question.isHidden()):
                self._session.complain(text)
            elif not refused(error, decided.before):
                self._warn(played, text)
            self.changed.emit()

        self._decided.append(decided)
        self._session.change(record, recorded, failed)
        newer = played.newer
        also = f" {newer.label} is newer, and has not been decided on." if newer else ""
        self._flash.say(look, f"{verb} {played.name}.{also}")
        self.made.emit(played)


def _before_signing(played: PlayedShot, found: Assessment) -> DailiesQuestion | None:
    """Return what must be asked before a sign-off, or None if nothing must."""
    fixes = [f"{fix.id} “{shortened(name_of(fix), 60).removesuffix('.')}”" for fix in found.ledger.open]
    accepted = [_REJECTION] * (_REJECTION in _against(found))
    accepted += [f"what is still open: {listed(fixes)}"] * bool(fixes)
    points = [f"Approving {played.name} accepts {' and '.join(accepted)}."] * bool(accepted)
    look = WARNING if played.cannot_be_watched else DECISIONS["approved"]
    if played.cannot_be_watched:
        points.append(f"The original of {played.name} is missing, so you have not seen it play.")
    question = DailiesQuestion(look, " ".join(points), "Approve", USUAL_REASON * bool(points))
    if found.version.maker.strip():
        return question if points else None
    text = " ".join([f"Who made {played.name}? Nobody passes their own work.", *points])
    return replace(question, text=text, maker=found.shot.details.assignee)


def _against(found: Assessment | None) -> set[str]:
    """Return what approving a version would accept: its open fixes, by key, and a rejection."""
    if found is None:
        return set()
    is_rejected = found.outcome is not None and found.outcome.outcome == "reject"
    return {fix.key for fix in found.ledger.open} | ({_REJECTION} if is_rejected else set())


def _is_approved(found: Assessment) -> bool:
    return bool(found.signed_off and found.decision and found.decision.kind == "approved")


def _rulings(found: Assessment | None) -> list[VersionRuling]:
    return [*(each.approval for each in found.approvals), *found.retakes] if found else []

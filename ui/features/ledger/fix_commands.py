"""The commands that act on a fix, a target or a stop line."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from core.ledger import Fix, Ledger, StopLine
from core.media import CHECKS, CheckLevel, check_of
from core.project import Project
from core.usecases.ledger import fixes
from core.usecases.reviewing import Workspace, apply_check_levels, measure_again, set_shot_checks
from core.usecases.shots import read_setup
from core.wording import shortened
from ui.features.ledger.looks import title_of
from ui.features.ledger.notes.target_form import ask_for_target
from ui.shared.forms import Form, choice, paragraph
from ui.state.session import Session
from ui.widgets.parts import Offer

IT_IS_FIXED = "It is fixed"

# A use case that takes a project, a shot's id, a fix's id or a target, a person's name and a reason.
_ActWithReason = Callable[[Project, str, str, str, str], Ledger]


class FixCommands:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session

    @property
    def targets(self) -> tuple[str, ...]:
        view = self._session.view
        return view.progress.grid.ledger.targets if view and view.progress else ()

    def offers(self, shown: Fix, ledger: Ledger) -> list[Offer]:
        """Return what can be done about a fix as it stands in `ledger`. `shown` may be from an old round."""
        fix = next((each for each in (*ledger.fixes, *ledger.offered) if each.key == shown.key), None)
        if fix is None or not fix.id:
            return []
        if fix.source != "person" or fix.state == "dismissed":
            return self._decisions(fix, ledger)
        retarget = partial(ask_for_target, self._window, self._session, fix, ledger.targets)
        return [
            *self._decisions(fix, ledger),
            Offer("Change target…" if fix.target else "Set target…", retarget, True),
        ]

    def _decisions(self, fix: Fix, ledger: Ledger) -> list[Offer]:
        dismiss = Offer("Dismiss…", partial(self._dismiss, fix))
        restore = Offer("Restore", partial(self._restore, self._session.choice.shot_id, fix))
        closed_by_people = not fix.rechecked_by_code and fix.history[0].mark != "withdrawn"
        match fix.state:
            case "suggested" | "lapsed":
                return [Offer("Take it", partial(self._act, fixes.take_suggestion, fix)), dismiss]
            case "open" if closed_by_people:
                return [
                    Offer(IT_IS_FIXED, partial(self._act, partial(_mark, "fixed"), fix)),
                    Offer("It no longer applies", partial(self._act, partial(_mark, "stale"), fix), True),
                    dismiss,
                ]
            case "open" if fix.kind == "measured":
                offers = [Offer("It is intended…", partial(self._intend, fix)), dismiss]
                if (check := check_of(fix.measured_as)) in CHECKS:
                    offers.append(
                        Offer("Turn this check off for the shot", partial(self._turn_off, check), True)
                    )
                return offers
            case "open":
                return [dismiss]
            case "stopped":
                lines = [line for line in ledger.stop_lines if fix.id in line.stopped]
                return [*map(self.lift_offer, lines[:1]), dismiss]
            case "fixed" | "stale" if closed_by_people:
                return [Offer("Open it again", partial(self._act, partial(_mark, "still"), fix))]
            case "dismissed" | "intended":
                return [restore, Offer("Dismiss again…", dismiss.run)] if fix.flagged else [restore]
        return []

    def mark_intended(self, fix: Fix) -> None:
        """Mark a measured fault as intended, with no questions."""
        shot_id, session = self._session.choice.shot_id, self._session

        undo = partial(self._restore, shot_id, fix)
        session.change(
            lambda space: fixes.mark_intended(space.project, shot_id, fix.id, space.person),
            lambda _: session.remark(f"{_short(fix)} is marked as intended.", Offer("Undo", undo)),
        )

    def lift_offer(self, line: StopLine) -> Offer:
        about = "Its stopped fixes open again, and the count of what is asked starts afresh."
        title = f"Lift the stop line on {line.target}"
        lift = partial(self._ask_why, title, about, "Lift", fixes.lift_stop_line, line.asked[-1].fix)
        return Offer("Lift…", lift, quiet=True)

    def merge(self, target: str = "") -> None:
        shot_id, targets = self._session.choice.shot_id, self.targets
        about = "Where two names mean one thing, what was asked under either counts towards one stop line."
        form = Form(self._window, self._session, "Merge two targets", about, "Merge")
        merged = form.add("This target", choice(targets, target))
        others = [each for each in targets if each != merged.currentText()]
        into = form.add("Is the same as", choice(targets, others[0] if others else ""))
        name = form.add_name()

        def read() -> Callable[[Workspace], Ledger]:
            given = merged.currentText(), into.currentText(), name.text()
            return lambda workspace: fixes.merge_targets(workspace.project, shot_id, *given)

        form.ask(read)

    def _act(self, act: Callable[[Project, str, str, str], Ledger], fix: Fix) -> None:
        shot_id = self._session.choice.shot_id
        self._session.change(lambda workspace: act(workspace.project, shot_id, fix.id, workspace.person))

    def _turn_off(self, check: str) -> None:
        shot, session = self._session.shot, self._session
        if shot is None:
            return

        def set_to(level: CheckLevel | None, workspace: Workspace) -> CheckLevel | None:
            earlier = read_setup(workspace, shot)[0].checks.get(check)
            set_shot_checks(workspace.project, shot.id, {check: level}, workspace.person)
            apply_check_levels(workspace, shot.id)
            return earlier

        def turned_off(earlier: CheckLevel | None) -> None:
            undo = Offer("Undo", lambda: session.change(partial(set_to, earlier)))
            session.remark(f"{shot.name} is no longer checked for {check}.", undo)

        session.change(partial(set_to, "off"), turned_off)

    def _restore(self, shot_id: str, fix: Fix) -> None:
        def restore(workspace: Workspace) -> None:
            fixes.restore_fix(workspace.project, shot_id, fix.id, workspace.person)
            if fix.intended:  # The places that were excused count again.
                measure_again(workspace, shot_id)

        self._session.change(restore)

    def _dismiss(self, fix: Fix) -> None:
        about = "It stays on the record. If it is raised in three rounds, it is flagged for another look."
        self._ask_why(f"Dismiss {_short(fix)}", about, "Dismiss", fixes.dismiss_fix, fix.id)

    def _intend(self, fix: Fix) -> None:
        about = (
            "What was measured in this version is meant. The same fault anywhere else opens the fix again."
        )
        title = f"Mark {_short(fix)} as intended"
        self._ask_why(title, about, "Mark as intended", fixes.mark_intended, fix.id)

    def _ask_why(self, title: str, about: str, verb: str, act: _ActWithReason, what: str) -> None:
        shot_id = self._session.choice.shot_id
        form = Form(self._window, self._session, title, about, verb)
        reason, name = form.add("Reason", paragraph()), form.add_name()

        def read() -> Callable[[Workspace], Ledger]:
            given = name.text(), reason.toPlainText()
            return lambda workspace: act(workspace.project, shot_id, what, *given)

        form.ask(read)


def _mark(mark: Literal["fixed", "stale", "still"], project: Project, shot: str, fix: str, by: str) -> Ledger:
    return fixes.mark_fix(project, shot, fix, mark, by)


def _short(fix: Fix) -> str:
    return shortened(title_of(fix), 60)

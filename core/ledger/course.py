"""The life of one fix: how each judge's findings and each person's decision change its state."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.ledger.entries import (
    Answered,
    Checked,
    Dismissed,
    JudgeFindings,
    Marked,
    MarkedIntended,
    Noted,
    Raised,
    Restored,
    Taken,
)
from core.ledger.model import Fix, FixState, Mark, Step

ROUNDS_TO_FLAG = 3

Raising = JudgeFindings | Answered | Noted | Taken
Ruling = Dismissed | MarkedIntended | Restored


@dataclass
class Course:
    """One fix during a replay. It is fed events by round, but rulings in the order they were made."""

    key: str
    source: str
    raised: Raised  # The latest request for it.
    entry: Raising  # The entry that holds that request.
    id: str = ""
    state: FixState | None = None  # None until an entry that stands has raised it
    now: str = ""
    by: str = ""
    # These two are replaced and never changed in place, so that a copy of a course can go its own way.
    steps: tuple[Step, ...] = ()
    raised_in: tuple[int, ...] = ()
    dismissals: list[Dismissed] = field(default_factory=list)
    intentions: list[MarkedIntended] = field(default_factory=list)

    def raise_in(self, entry: Raising, raised: Raised) -> None:
        if entry.round not in self.raised_in[-1:]:
            self.raised_in += (entry.round,)
        provisional = isinstance(entry, JudgeFindings) and entry.provisional
        if provisional and self.state not in (None, "suggested"):
            self.check(entry, Checked(key=self.key, mark="still", evidence=raised.ask.text, proposed=True))
            return
        mark: Mark
        if provisional:
            self.state = mark = "suggested"
        elif raised.refused:
            self.state = mark = "refused"
        else:
            mark = "still" if self.state == "open" else "opened"
            if self.state in ("fixed", "stale"):
                mark = "regression"
            if raised.excused and self.intentions:
                mark = "intended"
            self.state = "open"
        self.raised, self.entry, self.now, self.by = raised, entry, raised.ask.now, entry.by or self.by
        self._step(entry, mark, raised.ask.text, now=raised.ask.now, frame=raised.ask.frame)

    def check(self, entry: Raising, checked: Checked) -> None:
        if self.state != "open":
            return
        proposed = checked.proposed or (isinstance(entry, JudgeFindings) and entry.provisional)
        self._step(
            entry, checked.mark, checked.evidence, now=checked.now, remains=checked.remains, proposed=proposed
        )
        if not proposed:
            self.now = checked.now or self.now
            if checked.mark == "fixed" or checked.mark == "stale":
                self.state = checked.mark

    def confirm(self, entry: Answered) -> None:
        """Close the fix because a person saw that its field holds. A suggestion for it lapses."""
        if self.state == "suggested":
            self.state = "lapsed"
        seen = Checked(key=self.key, mark="fixed", evidence="Checked by eye", now=entry.raised.ask.now)
        self.check(entry, seen)

    def mark(self, entry: Marked) -> None:
        if self.state not in ("open", "fixed", "stale", "refused"):
            return
        if entry.takes_back:
            if self.steps[-1].can_be_taken_back(entry.by, entry.round):
                self.steps, self.state = self.steps[:-1], "open"
        elif entry.mark == "still":
            opening: Mark = "opened" if self.state == "refused" else "reopened"
            self._step(entry, "still" if self.state == "open" else opening, entry.reason)
            self.state = "open"
        else:
            self._step(entry, entry.mark, entry.reason)
            self.state = entry.mark

    def rule(self, entry: Ruling) -> None:
        if isinstance(entry, Restored):
            self.dismissals, self.intentions = [], []
        elif isinstance(entry, Dismissed):
            self.dismissals.append(entry)
        else:
            self.intentions.append(entry)

    def note_ruling(self, entry: Ruling) -> None:
        if self.state:
            self._step(entry, entry.kind, "" if isinstance(entry, Restored) else entry.reason)

    def withdraw(self) -> None:
        self.state, self.now = "stale", self.raised.ask.now
        asker = "answer" if isinstance(self.entry, Answered) else "review"
        self._step(self.entry, "withdrawn", f"The {asker} that asked for this no longer stands.")

    def fix(self, target: str, stopped_from: int | None, ids: Mapping[str, str]) -> Fix:
        """Return the fix as it now stands. `stopped_from` is the round of its target's stop line, if any."""
        state = self._state(stopped_from)
        return Fix(
            **dict(self.raised.ask) | {"target": target, "now": self.now},
            id=self.id,
            key=self.key,
            source=self.source,
            state=state,
            by=self.by,
            asked_in=self.entry.round,
            history=self.steps,
            undoes=ids.get(self.raised.undoes or ""),
            why=self.raised.why,
            flagged=state == "dismissed" and self._needs_another_look(),
            intended=tuple(each.spans for each in self.intentions),
        )

    def _state(self, stopped_from: int | None) -> FixState:
        assert self.state
        if self.state in ("fixed", "stale"):
            return self.state
        if self.dismissals:
            return "dismissed"
        # A second review of the version that was marked may find places that nobody has seen.
        marked = (each for each in self.intentions if each.round == self.entry.round)
        if (self.raised.excused and self.intentions) or any(each.covers(self.raised.ask) for each in marked):
            return "intended"
        if stopped_from is None or (self.state != "open" and self.entry.round < stopped_from):
            return self.state
        return "lapsed" if self.state == "lapsed" else "stopped"

    def _needs_another_look(self) -> bool:
        """Return whether judges keep raising this dismissed fix. Dismissing it again clears the flag."""
        if len(self.raised_in) < ROUNDS_TO_FLAG:
            return False
        flagged_in = self.raised_in[ROUNDS_TO_FLAG - 1]
        return not any(each.round >= flagged_in for each in self.dismissals[1:])

    def _step(
        self,
        entry: Raising | Ruling | Marked,
        mark: Mark,
        text: str,
        *,
        now: str = "",
        remains: str = "",
        frame: int | None = None,
        proposed: bool = False,
    ) -> None:
        review_id = entry.review_id if isinstance(entry, JudgeFindings) else ""
        origin = {"round": entry.round, "by": entry.by, "at": entry.at, "review_id": review_id}
        step = Step(mark=mark, text=text, now=now, remains=remains, frame=frame, proposed=proposed, **origin)
        self.steps += (step,)

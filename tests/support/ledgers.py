"""A ledger kept in memory, with short ways to add to it."""

from core.judges.film.fixes import film_findings
from core.judges.film.record import FixMark, NewFix
from core.judges.interface import LedgerRound
from core.ledger import acts
from core.ledger.entries import Ask, Checked, JudgeFindings, Raised
from core.ledger.model import Fix
from core.ledger.replay import ledger_before, replay


def asks(target, wanted, now="", undoes=None, why=""):
    change = {"text": f"Set {target} to {wanted}.", "target": target, "wanted": wanted, "now": now}
    return NewFix(axis="type", frame=None, undoes=undoes, why=why, **change)


def known_fix(id, text="", **others):
    """A fix as a ledger would hand it to a judge."""
    return Fix(id=id, key=id, text=text, asked_in=1, history=(), **others)


class Book:
    def __init__(self):
        self.entries = []

    @property
    def ledger(self):
        return replay(self.entries)

    @property
    def states(self):
        return {fix.id: fix.state for fix in self.ledger.fixes}

    def marks(self, fix_id):
        return [step.mark for step in self.ledger.fix(fix_id).history]

    def judge(self, round, *requests, provisional=False, **marks):
        """The film judge finds every open fix fixed, but for those that `marks` name."""
        shown = {fix.id: "fixed" for fix in ledger_before(self.entries, round).open if fix.source == "film"}
        said = [FixMark(id=name, mark=mark, evidence="") for name, mark in (shown | marks).items()]
        self.entries.append(film_findings(said, requests, LedgerRound(round, self.entries, provisional)))

    def waver(self, target, *values, first=1):
        """One round for each value, in which the judge names what it undoes."""
        for round, value in enumerate(values, first):
            earlier = [fix.id for fix in self.ledger.fixes if fix.target == target]
            self.judge(round, asks(target, value, undoes=earlier[-1] if earlier else None, why="Too far."))

    def audit(self, round, late=False, **verdicts):
        marks = {"match": "fixed", "unverifiable": "unchecked"}
        raised = [
            Raised(key=name, ask=Ask(text=name, target=name, wanted=f"a {name}"))
            for name, verdict in verdicts.items()
            if verdict == "mismatch"
        ]
        checked = [Checked(key=name, mark=marks[each]) for name, each in verdicts.items() if each in marks]
        self.entries.append(
            JudgeFindings(round=round, source="audit", late=late, raised=raised, checked=checked)
        )

    def measure(self, round, *faults, excused=False):
        raised = [Raised(key=each, ask=Ask(text=each, target=each), excused=excused) for each in faults]
        self.entries.append(JudgeFindings(round=round, source="measurement", raised=raised))

    def note(self, round, target="", wanted="", by="Cleo", **others):
        self.do(acts.note, round, Ask(text="Change it.", target=target, wanted=wanted, **others), by)

    def do(self, act, *arguments):
        self.entries.append(act(self.ledger, *arguments))

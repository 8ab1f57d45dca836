"""Works out a ledger from its entries. The same entries always give the same ledger."""

from collections import Counter
from collections.abc import Callable, Sequence

from core.ledger.course import Course, Raising, Ruling
from core.ledger.entries import (
    Answered,
    Checked,
    Entry,
    JudgeFindings,
    Lifted,
    Marked,
    Merged,
    Noted,
    Raised,
    Taken,
    Withdrawn,
)
from core.ledger.model import Ledger
from core.ledger.sources import PERSON, SOURCES, FixKind
from core.ledger.stops import ValueRequest, stop_line, turns
from core.ledger.targets import Targets

_InRound = Raising | Marked | Ruling

# These judges report on all that they look for, so an open fix that they leave out gets this mark.
_UNMENTIONED: dict[FixKind, Checked] = {
    "field": Checked(key="", mark="stale", evidence="The field is gone from the spec."),
    "measured": Checked(key="", mark="fixed", evidence="It is no longer measured."),
}


def replay(entries: Sequence[Entry]) -> Ledger:
    """Return the ledger as it stands today."""
    return _Replay(entries, lambda entry: not _is_late(entry)).ledger(withdrawn=True)


def ledger_after(entries: Sequence[Entry], round: int) -> Ledger:
    """Return the ledger as one version left it, counting that version's own late reviews."""

    def counts(entry: _InRound) -> bool:
        return entry.round == round or (entry.round < round and not _is_late(entry))

    return _Replay(entries, counts).ledger()


def ledger_before(entries: Sequence[Entry], round: int) -> Ledger:
    """Return the ledger that a judge is shown for a version: without the fixes raised on it or after it."""

    def counts(entry: _InRound) -> bool:
        if isinstance(entry, Raising):
            return entry.round < round and not _is_late(entry)
        return entry.round <= round

    return _Replay(entries, counts).ledger()


class _Replay:
    def __init__(self, entries: Sequence[Entry], counts: Callable[[_InRound], bool]) -> None:
        self._entries = entries
        self._standing = _standing(entries, counts)
        self._courses: dict[str, Course] = {}
        self._targets = Targets()
        self._askings: list[ValueRequest] = []
        self._last_ids: Counter[str] = Counter()
        answers = (entry for entry in self._standing.values() if isinstance(entry, Answered))
        self._answered = {(entry.round, entry.raised.key) for entry in answers}
        # Ids, targets and stop lines follow the order of the record; states follow the order of rounds.
        for place, entry in enumerate(entries):
            self._take_in(entry, place in self._standing)
        self._turns = turns(self._askings, self._targets)
        # Within a round, people have the last word.
        for entry in sorted(self._standing.values(), key=lambda each: (each.round, each.kind != "report")):
            self._apply(entry)

    def ledger(self, *, withdrawn: bool = False) -> Ledger:
        reports = [entry for entry in self._standing.values() if isinstance(entry, JudgeFindings)]
        newest = {report.source: report.round for report in sorted(reports, key=lambda each: each.round)}
        ids = {key: course.id for key, course in self._courses.items()}
        fixes = {}
        for key, course in self._courses.items():
            if withdrawn and course.state in (None, "suggested") and course.id.startswith("F"):
                course.withdraw()
            if course.state == "suggested" and course.entry.round < newest[course.source]:
                course.state = "lapsed"
            if course.state:
                target = self._targets.name(course.raised.ask.target)
                fixes[key] = course.fix(target, self._stopped_from(target), ids)
        in_order = sorted(fixes.values(), key=lambda fix: (not fix.id, len(fix.id), fix.id))
        offered = {key for key in fixes if self._courses[key].state in ("suggested", "lapsed")}
        rounds = {entry.round for entry in self._standing.values() if isinstance(entry, Raising | Marked)}
        return Ledger(
            fixes=tuple(fix for fix in in_order if fix.key not in offered),
            offered=tuple(fix for fix in in_order if fix.key in offered),
            stop_lines=tuple(stop_line(target, turn, fixes) for target, turn in self._turns.items()),
            lifted=tuple(entry for entry in self._entries if isinstance(entry, Lifted)),
            rounds=tuple(sorted(rounds)),
            names=self._targets.names,
            position=len(self._entries),
        )

    def _take_in(self, entry: Entry, stands: bool) -> None:
        name = self._targets.name
        if isinstance(entry, Merged):
            self._targets.merge(entry.target, entry.into)
        elif isinstance(entry, Lifted):
            self._askings = [each for each in self._askings if name(each.ask.target) != name(entry.target)]
        elif isinstance(entry, Ruling) and entry.key in self._courses:
            self._courses[entry.key].rule(entry)
        elif isinstance(entry, Raising) and (stands or not _is_late(entry)):
            source = PERSON if isinstance(entry, Noted) else entry.source
            for raised in _raised_by(entry):
                self._targets.learn(raised.ask.target)
                self._number(
                    self._courses.setdefault(raised.key, Course(raised.key, source, raised, entry)), entry
                )
                # Taking a suggestion asks nothing new.
                if stands and not isinstance(entry, Taken):
                    self._askings.append(
                        ValueRequest(entry.round, SOURCES[source].asker or entry.by, raised.key, raised.ask)
                    )

    def _number(self, course: Course, entry: Raising) -> None:
        letter = "S" if isinstance(entry, JudgeFindings) and entry.provisional else "F"
        if not _is_late(entry) and not course.id.startswith(("F", letter)):
            self._last_ids[letter] += 1
            course.id = f"{letter}{self._last_ids[letter]}"

    def _apply(self, entry: _InRound) -> None:
        if isinstance(entry, Answered) and entry.holds:
            if course := self._courses.get(entry.raised.key):
                course.confirm(entry)
        elif isinstance(entry, Raising):
            if isinstance(entry, JudgeFindings):
                self._check(entry)
            for raised in _raised_by(entry):
                self._courses[raised.key].raise_in(entry, raised)
                self._replace(entry, raised)
        elif course := self._courses.get(entry.key):
            course.mark(entry) if isinstance(entry, Marked) else course.note_ruling(entry)

    def _check(self, report: JudgeFindings) -> None:
        kind = SOURCES[report.source].kind
        checks, raised = {each.key: each for each in report.checked}, {each.key for each in report.raised}
        for key, course in self._courses.items():
            unmentioned = _UNMENTIONED.get(kind) if course.source == report.source else None
            # A fix that a person has answered for in this round gets their mark instead.
            spoken_for = key in raised or (report.round, key) in self._answered
            if not spoken_for and (checked := checks.get(key, unmentioned)):
                course.check(report, checked)

    def _replace(self, entry: Raising, raised: Raised) -> None:
        """Under a stop line no request wins over another."""
        earlier = self._courses.get(raised.replaces or "")
        stopped_from = self._stopped_from(self._targets.name(raised.ask.target))
        if earlier and (stopped_from is None or entry.round < stopped_from):
            evidence = f"Replaced by {self._courses[raised.key].id or 'a newer fix'}."
            earlier.check(entry, Checked(key=earlier.key, mark="stale", evidence=evidence))

    def _stopped_from(self, target: str) -> int | None:
        return self._turns[target][-1].round if target in self._turns else None


def _standing(entries: Sequence[Entry], counts: Callable[[_InRound], bool]) -> dict[int, _InRound]:
    """Return the entries that still count, keyed by their place in the record.

    Only a judge's newest findings on a version count. Provisional findings replace only provisional ones, so
    they cannot wash away a trusted judge's fixes. An answer by eye counts while the version's audit still
    asks its question.
    """
    removed = {entry.round for entry in entries if isinstance(entry, Withdrawn)}
    standing: dict[int, _InRound] = {}
    reports: dict[tuple[int, str, bool], int] = {}
    for place, entry in enumerate(entries):
        if isinstance(entry, Lifted | Merged | Withdrawn) or not counts(entry):
            continue
        if isinstance(entry, JudgeFindings):
            if entry.round in removed:
                continue
            for provisional in {True, entry.provisional}:
                standing.pop(reports.get((entry.round, entry.source, provisional), -1), None)
            reports[entry.round, entry.source, entry.provisional] = place
        standing[place] = entry
    reviews = {
        (entry.round, entry.source): entry.review_id
        for entry in standing.values()
        if isinstance(entry, JudgeFindings)
    }
    return {
        place: entry
        for place, entry in standing.items()
        if not isinstance(entry, Answered) or reviews.get((entry.round, entry.source)) in entry.reviews
    }


def _raised_by(entry: Raising) -> tuple[Raised, ...]:
    if isinstance(entry, Answered) and entry.holds:
        return ()
    return entry.raised if isinstance(entry, JudgeFindings) else (entry.raised,)


def _is_late(entry: Entry) -> bool:
    return isinstance(entry, JudgeFindings | Answered) and entry.late

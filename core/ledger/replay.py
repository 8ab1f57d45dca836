"""Works out a ledger from its entries. The same entries always give the same ledger."""

import copy
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from core.ledger.counting import InRound, counted_entries, in_numbering_order, is_late
from core.ledger.course import Course, Raising, Ruling
from core.ledger.echoes import without_echoes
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
from core.ledger.feedback.targets.corrections import with_corrections
from core.ledger.model import Fix, Ledger
from core.ledger.sources import PERSON, SOURCES, FixKind
from core.ledger.stops import ValueRequest, stop_line, turns
from core.ledger.targets import Targets

# These judges report on all that they look for, so an open fix that they leave out gets this mark.
_UNMENTIONED: dict[FixKind, Checked] = {
    "field": Checked(key="", mark="stale", evidence="The field is gone from the spec."),
    "measured": Checked(key="", mark="fixed", evidence="It is no longer measured."),
}


def replay(entries: Sequence[Entry]) -> Ledger:
    """Return the ledger as it stands today."""
    played = _Replay(entries, lambda entry: not is_late(entry))
    played.play_to(None)
    played.withdraw_unraised()
    return played.ledger()


def ledgers_after(entries: Sequence[Entry], rounds: Iterable[int]) -> Iterator[Ledger]:
    """Yield the ledger as each version left it, counting that version's own late reviews.

    `rounds` must ascend. The entries are replayed once, however many versions are asked for.
    """
    played = _Replay(entries, lambda entry: not is_late(entry))
    own: dict[int, list[Entry]] = defaultdict(list)
    for entry in without_echoes(with_corrections(entries)):
        if isinstance(entry, InRound | Withdrawn):
            own[entry.round].append(entry)
    for round in rounds:
        if any(map(is_late, own[round])):
            played.play_to(round - 1)
            yield played.branch(round, [*counted_entries(own[round], lambda _: True).values()]).ledger()
        else:
            played.play_to(round)
            yield played.ledger()


def ledger_before(entries: Sequence[Entry], round: int) -> Ledger:
    """Return the ledger that a judge is shown for a version: without the fixes raised on it or after it."""

    def counts(entry: InRound) -> bool:
        if isinstance(entry, Raising):
            return entry.round < round and not is_late(entry)
        return entry.round <= round

    played = _Replay(entries, counts)
    played.play_to(None)
    return played.ledger()


class _Replay:
    """A replay in progress. Ids, targets and stop lines are settled first, and then the rounds are played."""

    def __init__(self, entries: Sequence[Entry], counts: Callable[[InRound], bool]) -> None:
        entries = list(without_echoes(with_corrections(in_numbering_order(entries))))
        counted = counted_entries(entries, counts)
        self._courses: dict[str, Course] = {}
        self._targets = Targets()
        self._askings: list[ValueRequest] = []
        self._last_ids: Counter[str] = Counter()
        self._last_raised = 0  # The newest round that has been taken in.
        self._lifted_after: dict[str, int] = {}  # That round as it was when each target's line was lifted.
        for place, entry in enumerate(entries):
            self._take_in(entry, place in counted)
        self._turns = turns(self._askings, self._targets)
        self._ids = {key: course.id for key, course in self._courses.items()}
        self._lifted = tuple(entry for entry in entries if isinstance(entry, Lifted))
        self._position = len(entries)

        self._unplayed: dict[int, list[InRound]] = defaultdict(list)  # The next round comes last.
        for entry in sorted(counted.values(), key=lambda each: -each.round):
            self._unplayed[entry.round].append(entry)
        self._rounds: list[int] = []
        self._newest: dict[str, int] = {}  # The last round that each judge has reported on.
        self._open: set[str] = set()  # The keys of the open fixes that a judge closes by leaving them out.
        # Only the fixes that have changed since the last ledger was asked for are built again.
        self._changed: set[str] = set()
        in_order = sorted(
            self._ids, key=lambda key: (not self._ids[key], len(self._ids[key]), self._ids[key])
        )
        self._fixes: dict[str, Fix | None] = dict.fromkeys(in_order)
        self._offered: dict[str, Fix | None] = dict.fromkeys(in_order)
        self._built: dict[str, Fix] = {}

    def play_to(self, last_round: int | None) -> None:
        """Play the rounds up to and including this one, or all of them."""
        while self._unplayed and (last_round is None or next(reversed(self._unplayed)) <= last_round):
            self._play(*self._unplayed.popitem())

    def branch(self, round: int, entries: Sequence[InRound]) -> "_Replay":
        """Return a copy in which this round has been played with these entries in place of its own."""
        self._build_changed()
        branch = copy.copy(self)
        vars(branch).update({name: copy.copy(part) for name, part in vars(self).items()})
        for key in {*self._open, *self._changed, *(key for entry in entries for key in _keys_in(entry))}:
            if key in self._courses:
                branch._courses[key] = copy.copy(self._courses[key])
        for entry in (each for each in entries if isinstance(each, Raising)):
            for raised in _raised_by(entry):
                branch._learn(entry, raised)
                branch._fixes.setdefault(raised.key)
                branch._offered.setdefault(raised.key)
        branch._play(round, entries)
        return branch

    def withdraw_unraised(self) -> None:
        """Close each numbered fix whose review or answer no longer stands, so that its id is not lost."""
        for course in self._courses.values():
            if course.state in (None, "suggested") and course.id.startswith("F"):
                course.withdraw()
                self._changed.add(course.key)

    def ledger(self) -> Ledger:
        self._build_changed()
        stopped = (target for target in self._turns if self._stopped_from(target) is not None)
        # Validation is skipped, because it would go through every fix again for each version.
        return Ledger.model_construct(
            fixes=tuple(filter(None, self._fixes.values())),
            offered=tuple(filter(None, self._offered.values())),
            stop_lines=tuple(stop_line(target, self._turns[target], self._built) for target in stopped),
            lifted=self._lifted,
            rounds=tuple(self._rounds),
            names=self._targets.names,
            position=self._position,
        )

    def _build_changed(self) -> None:
        changed, self._changed = self._changed, set()
        for course in (self._courses[key] for key in changed):
            if course.state == "suggested" and course.entry.round < self._newest[course.source]:
                course = copy.copy(course)
                course.state = "lapsed"
            elif course.state == "suggested":
                self._changed.add(course.key)  # It lapses if the next round does not repeat it.
            if course.state:
                target = self._targets.name(course.raised.ask.target)
                fix = self._built[course.key] = course.fix(target, self._stopped_from(target), self._ids)
                offered = course.state in ("suggested", "lapsed")
                self._fixes[course.key], self._offered[course.key] = (None, fix) if offered else (fix, None)

    def _take_in(self, entry: Entry, stands: bool) -> None:
        name = self._targets.name
        if isinstance(entry, Merged):
            self._targets.merge(entry.target, entry.into)
        elif isinstance(entry, Lifted):
            self._askings = [each for each in self._askings if name(each.ask.target) != name(entry.target)]
            self._lifted_after[name(entry.target)] = self._last_raised
        elif isinstance(entry, Ruling) and entry.key in self._courses:
            self._courses[entry.key].rule(entry)
        elif isinstance(entry, Raising) and not is_late(entry):
            self._last_raised = max(self._last_raised, entry.round)
            corrects = isinstance(entry, JudgeFindings) and entry.corrects
            for raised in _raised_by(entry):
                self._number(self._learn(entry, raised), entry)
                # Taking a suggestion asks nothing new, and a correction cannot bring back a lifted line.
                lifted = corrects and entry.round <= self._lifted_after.get(name(raised.ask.target), 0)
                if stands and not isinstance(entry, Taken) and not lifted and not raised.ask.from_comparison:
                    who = SOURCES[_source_of(entry)].asker or entry.by
                    self._askings.append(ValueRequest(entry.round, who, raised.key, raised.ask))

    def _learn(self, entry: Raising, raised: Raised) -> Course:
        self._targets.learn(raised.ask.target)
        if raised.key not in self._courses:
            self._courses[raised.key] = Course(raised.key, _source_of(entry), raised, entry)
        return self._courses[raised.key]

    def _number(self, course: Course, entry: Raising) -> None:
        letter = "S" if isinstance(entry, JudgeFindings) and entry.provisional else "F"
        if not course.id.startswith(("F", letter)):
            self._last_ids[letter] += 1
            course.id = f"{letter}{self._last_ids[letter]}"

    def _play(self, round: int, entries: Sequence[InRound]) -> None:
        if any(isinstance(entry, Raising | Marked) for entry in entries):
            self._rounds.append(round)
        answered = {entry.raised.key for entry in entries if isinstance(entry, Answered)}
        # Within a round, people have the last word.
        for entry in sorted(entries, key=lambda each: each.kind != "report"):
            touched = {key for key in _keys_in(entry) if key in self._courses}
            if isinstance(entry, JudgeFindings):
                self._newest[entry.source] = round
                touched |= {key for key in self._open if self._courses[key].source == entry.source}
                self._check(entry, touched - answered)  # A person's answer is that fix's mark instead.
            self._apply(entry)
            self._changed |= touched
            self._open -= touched
            self._open |= {key for key in touched if _closes_unmentioned(self._courses[key])}
        if stopped := {target for target, turn in self._turns.items() if turn[-1].round == round}:
            self._changed |= {key for key, fix in self._built.items() if fix.target in stopped}

    def _apply(self, entry: InRound) -> None:
        if isinstance(entry, Answered) and entry.holds:
            if course := self._courses.get(entry.raised.key):
                course.confirm(entry)
        elif isinstance(entry, Raising):
            for raised in _raised_by(entry):
                self._courses[raised.key].raise_in(entry, raised)
                self._replace(entry, raised)
        elif course := self._courses.get(entry.key):
            course.mark(entry) if isinstance(entry, Marked) else course.note_ruling(entry)

    def _check(self, report: JudgeFindings, keys: set[str]) -> None:
        checks = {each.key: each for each in report.checked}
        for course in (self._courses[key] for key in keys - {each.key for each in report.raised}):
            own = course.source == report.source
            unmentioned = _UNMENTIONED.get(SOURCES[report.source].kind) if own else None
            if own and report.checks:
                unmentioned = report.checks.mark_for(course.raised.ask.target) or unmentioned
            if checked := checks.get(course.key, unmentioned):
                course.check(report, checked)

    def _replace(self, entry: Raising, raised: Raised) -> None:
        """Make an earlier fix stale. Under a stop line, no request wins over another."""
        earlier = self._courses.get(raised.replaces or "")
        turn = self._turns.get(self._targets.name(raised.ask.target))
        if earlier and (turn is None or entry.round < turn[-1].round):
            evidence = f"Replaced by {self._courses[raised.key].id or 'a newer fix'}."
            earlier.check(entry, Checked(key=earlier.key, mark="stale", evidence=evidence))

    def _stopped_from(self, target: str) -> int | None:
        """Return the round of a target's stop line, once its three requests have been played."""
        turn = self._turns.get(target)
        if turn and self._rounds and turn[-1].round <= self._rounds[-1]:
            return turn[-1].round if all(self._courses[each.key].state for each in turn) else None
        return None


def _source_of(entry: Raising) -> str:
    return PERSON if isinstance(entry, Noted) else entry.source


def _closes_unmentioned(course: Course) -> bool:
    return course.state == "open" and SOURCES[course.source].kind in _UNMENTIONED


def _raised_by(entry: Raising) -> tuple[Raised, ...]:
    if isinstance(entry, Answered) and entry.holds:
        return ()
    return entry.raised if isinstance(entry, JudgeFindings) else (entry.raised,)


def _keys_in(entry: InRound) -> list[str]:
    """Return the keys of the fixes that an entry names."""
    if not isinstance(entry, Raising):
        return [entry.key]
    raised, checked = (
        (entry.raised, entry.checked) if isinstance(entry, JudgeFindings) else ((entry.raised,), ())
    )
    replaced = (each.replaces for each in raised if each.replaces)
    return [*(each.key for each in raised), *(each.key for each in checked), *replaced]

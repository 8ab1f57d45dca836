"""Works out a ledger from its entries. The same entries always give the same ledger."""

import copy
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from core.ledger.comparing.places import moves_in_time, same_place
from core.ledger.conversation.entries import NoteWithdrawn
from core.ledger.conversation.threads import Conversation
from core.ledger.counting import InRound, counted_entries, in_numbering_order, is_late
from core.ledger.course import Course, Raising, Ruling
from core.ledger.echoes import without_echoes
from core.ledger.entries import (
    Answered,
    Ask,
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
from core.ledger.model import Fix, Ledger, StopLine
from core.ledger.sources import PERSON, SOURCES, FixKind
from core.ledger.stops import Reversal, ValueRequest, stop_line, turns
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
    for entry in without_echoes(with_corrections(Conversation(entries).for_replay())):
        if isinstance(entry, InRound | Withdrawn):
            own[entry.round].append(entry)
    for round in rounds:
        if any(map(is_late, own[round])):
            played.play_to(round - 1)
            yield played.branch(round, [*counted_entries(own[round], lambda _: True).values()]).ledger(round)
        else:
            played.play_to(round)
            yield played.ledger(round)


def ledger_before(entries: Sequence[Entry], round: int) -> Ledger:
    """Return the ledger that a judge is shown for a version: without the fixes raised on it or after it."""

    def counts(entry: InRound) -> bool:
        if isinstance(entry, Raising):
            return entry.round < round and not is_late(entry)
        return entry.round <= round

    played = _Replay(entries, counts)
    played.play_to(None)
    return played.ledger(round - 1)


class _Replay:
    """A replay in progress. Ids, targets and stop lines are settled first, and then the rounds are played."""

    def __init__(self, entries: Sequence[Entry], counts: Callable[[InRound], bool]) -> None:
        self._conversation = Conversation(in_numbering_order(entries))
        entries = list(without_echoes(with_corrections(self._conversation.for_replay())))
        counted = counted_entries(entries, counts)
        self._courses: dict[str, Course] = {}
        self._targets = Targets()
        self._askings: list[ValueRequest] = []
        self._fixed_in = _first_fixed_in(counted.values())
        self._links: dict[str, frozenset[str]] = {}  # For each fix, those that are known to share its place.
        self._last_ids: Counter[str] = Counter()
        self._idle_ids: dict[str, str] = {}  # Those of notes that are withdrawn, or have become comments.
        self._last_raised = 0  # The newest round that has been taken in.
        self._lifted_after: dict[str, int] = {}  # That round as it was when each target's line was lifted.
        for place, entry in enumerate(entries):
            self._take_in(entry, place in counted)
        self._turns = turns(self._askings, self._targets, self._fixed_in)
        self._ids = {key: course.id for key, course in self._courses.items()}
        self._lifted = tuple(entry for entry in entries if isinstance(entry, Lifted))
        self._position = len(entries)
        self._comments = self._conversation.comments()
        self._withdrawn = self._conversation.withdrawn(self._ids | self._idle_ids)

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

    def ledger(self, last_round: float = math.inf) -> Ledger:
        self._build_changed()
        drawn = (turn for found in self._turns.values() for turn in found if self._is_drawn(turn))
        # Validation is skipped, because it would go through every fix again for each version.
        return Ledger.model_construct(
            fixes=tuple(filter(None, self._fixes.values())),
            offered=tuple(filter(None, self._offered.values())),
            comments=tuple(each for each in self._comments if each.round <= last_round),
            withdrawn=tuple(each for each in self._withdrawn if each.round <= last_round),
            stop_lines=tuple(map(self._stop_line, drawn)),
            lifted=self._lifted,
            rounds=tuple(self._rounds),
            names=self._targets.names,
            position=self._position,
        )

    def _stop_line(self, turn: Reversal) -> StopLine:
        fixes = (
            fix for fix in (*self._fixes.values(), *self._offered.values()) if fix and fix.state == "stopped"
        )
        stopped = tuple(fix.id for fix in fixes if turn in self._turns_over(fix.key, fix))
        return stop_line(turn, self._built, self._targets).model_copy(update={"stopped": stopped})

    def _build_changed(self) -> None:
        changed, self._changed = self._changed, set()
        for course in (self._courses[key] for key in changed):
            if course.state == "suggested" and course.entry.round < self._newest[course.source]:
                course = copy.copy(course)
                course.state = "lapsed"
            elif course.state == "suggested":
                self._changed.add(course.key)  # It lapses if the next round does not repeat it.
            if course.state:
                fix, marks = self._fix_of(course), self._conversation.marks_on(course.key, course.id)
                fix = self._built[course.key] = fix.model_copy(update=marks) if marks else fix
                offered = course.state in ("suggested", "lapsed")
                self._fixes[course.key], self._offered[course.key] = (None, fix) if offered else (fix, None)

    def _fix_of(self, course: Course) -> Fix:
        ask = course.raised.ask
        if not _counts_as_asking(course.source):
            return course.fix(self._targets.own_name(ask.target), None, self._ids)
        rounds = (turn.round for turn in self._turns_over(course.key, ask) if self._is_drawn(turn))
        return course.fix(self._targets.name(ask.target), min(rounds, default=None), self._ids)

    def _take_in(self, entry: Entry, stands: bool) -> None:
        name = self._targets.name
        if isinstance(entry, Merged):
            self._targets.merge(entry.target, entry.into)
        elif isinstance(entry, NoteWithdrawn):
            self._idle_ids[entry.key] = self._next_id("F")
        elif isinstance(entry, Lifted):
            self._lift(entry)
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
                    self._count(entry, raised)

    def _count(self, entry: Raising, raised: Raised) -> None:
        source = SOURCES[_source_of(entry)]
        if not _counts_as_asking(source.name):
            return
        by_a_judge = source.kind == "opinion"
        # A judge may cite any frame that shows the thing, but it names the fix that it takes back.
        undone = self._links.get(raised.undoes or "", ()) if by_a_judge and not raised.refused else ()
        known = self._links.get(raised.key, frozenset())
        earlier = self._earlier_places(raised.ask)
        links = self._links[raised.key] = known.union({raised.key}, raised.follows, undone, earlier)
        who = source.asker or entry.by
        self._askings.append(ValueRequest(entry.round, who, raised.key, raised.ask, links, by_a_judge))

    def _earlier_places(self, ask: Ask) -> frozenset[str]:
        """Return the links of the last request that moved this thing in time, to where it is now seen."""
        name = self._targets.name
        earlier = (each for each in reversed(self._askings) if name(each.ask.target) == name(ask.target))
        moves = (each.links for each in earlier if moves_in_time(each.ask) and same_place(each.ask, ask))
        return next(moves, frozenset()) if moves_in_time(ask) else frozenset()

    def _lift(self, entry: Lifted) -> None:
        """Forget what has been asked for a target, or only at the place of one of its lines."""
        name = self._targets.name
        target = name(entry.target)
        lifted = [each for each in self._askings if name(each.ask.target) == target]
        if entry.key:
            lines = turns(lifted, self._targets, self._fixed_in).get(target, [])
            if line := next((each for each in lines if each.asked[-1].key == entry.key), None):
                others = [asking for each in lines if each is not line for asking in each.asked]
                lifted = [each for each in lifted if line.covers(each.ask, each.links) and each not in others]
        forgotten = set(map(id, lifted))
        self._askings = [each for each in self._askings if id(each) not in forgotten]
        self._lifted_after[target] = self._last_raised

    def _learn(self, entry: Raising, raised: Raised) -> Course:
        self._targets.learn(raised.ask.target)
        if raised.key not in self._courses:
            self._courses[raised.key] = Course(raised.key, _source_of(entry), raised, entry)
        return self._courses[raised.key]

    def _number(self, course: Course, entry: Raising) -> None:
        letter = "S" if isinstance(entry, JudgeFindings) and entry.provisional else "F"
        if not course.id.startswith(("F", letter)):
            course.id = self._next_id(letter)

    def _next_id(self, letter: str) -> str:
        self._last_ids[letter] += 1
        return f"{letter}{self._last_ids[letter]}"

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
        reversals = (turn for found in self._turns.values() for turn in found)
        if stopped := {turn.target for turn in reversals if turn.round == round}:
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
        if earlier and all(entry.round < turn.round for turn in self._turns_over(raised.key, raised.ask)):
            evidence = f"Replaced by {self._courses[raised.key].id or 'a newer fix'}."
            earlier.check(entry, Checked(key=earlier.key, mark="stale", evidence=evidence))

    def _turns_over(self, key: str, ask: Ask) -> list[Reversal]:
        """Return the reversals on a request's target and at its place."""
        found = self._turns.get(self._targets.name(ask.target), ())
        return [turn for turn in found if turn.covers(ask, self._links.get(key, {key}))]

    def _is_drawn(self, turn: Reversal) -> bool:
        """Return whether all three of its requests have been played."""
        is_due = bool(self._rounds) and turn.round <= self._rounds[-1]
        return is_due and all(self._courses[each.key].state for each in turn.asked)


def _counts_as_asking(source: str) -> bool:
    """The spec and the measurements do not change their minds, so they neither draw a line nor obey one."""
    return SOURCES[source].kind in ("note", "opinion")


def _first_fixed_in(entries: Iterable[InRound]) -> dict[str, int]:
    """Return the first round in which each fix was marked as fixed."""
    rounds: dict[str, int] = {}
    for entry in sorted(entries, key=lambda each: each.round):
        if isinstance(entry, Marked) and entry.mark == "fixed":
            rounds.setdefault(entry.key, entry.round)
        elif isinstance(entry, JudgeFindings) and not entry.provisional:
            for key in (each.key for each in entry.checked if each.mark == "fixed" and not each.proposed):
                rounds.setdefault(key, entry.round)
    return rounds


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

"""The state of a ledger: its fixes, suggestions and stop lines. All of it is derived from the entries."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from core.errors import BadInput
from core.frozen import Frozen
from core.ledger.comparing.names import target_key
from core.ledger.conversation.model import (
    Attachment,
    NoteAudience,
    NoteReply,
    ShotComment,
    UnsharedChanges,
    Wording,
)
from core.ledger.entries import Ask, FaultPlace, Lifted
from core.ledger.rechecks.model import Recheck
from core.ledger.sources import SOURCES, FixKind, SourceName
from core.media.pixels import Box

FixState = Literal[
    "open",
    "fixed",
    "stale",
    "stopped",
    "dismissed",
    "intended",
    "refused",
    "suggested",
    "lapsed",  # a suggestion that the newest round did not repeat
]
Mark = Literal[
    "opened",
    "still",
    "partly",
    "unchecked",
    "fixed",
    "stale",
    "regression",
    "reopened",  # by a person
    "refused",
    "withdrawn",  # the review that raised it no longer stands
    "suggested",
    "dismissed",
    "intended",
    "restored",
]


class Step(Frozen):
    """One thing that happened to a fix."""

    round: int
    mark: Mark
    text: str = ""  # the judge's evidence, or the person's reason
    now: str = ""
    remains: str = ""  # What is left to do, if it is partly fixed.
    frame: int | None = None
    by: str = ""  # a person; empty for a judge
    at: datetime | None = None
    review_id: str = ""
    proposed: bool = False

    def can_be_taken_back(self, by: str, round: int) -> bool:
        """Return whether it is this person's own closing or keeping of an open fix, in this round."""
        return (self.by, self.round, self.review_id) == (by, round, "") and self.mark in ("fixed", "still")


class Fix(Ask):
    """A change that was asked for, with its history. Its words and place are those of the latest request."""

    id: str  # F1, F2...; S1, S2... for a suggestion; empty if only a late review found it
    key: str
    source: SourceName
    state: FixState
    by: str = ""  # who wrote the note, or took the suggestion
    asked_in: int  # the round that its frame and region belong to
    history: tuple[Step, ...]
    undoes: str | None = None  # an earlier fix's id
    why: str = ""
    flagged: bool = False  # dismissed, yet raised in three rounds
    clash: str = ""  # What the spec says against it. A replay leaves this empty.
    # The stretches of each mark as intended that is in force.
    intended: tuple[tuple[FaultPlace, ...], ...] = ()
    # Its place in a newer version. A replay leaves this empty, because it comes from the pictures.
    recheck: Recheck | None = None
    audience: NoteAudience = "internal"
    replies: tuple[NoteReply, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    edited: bool = False
    edited_by: str = ""  # Who last changed its words, if that was not their author.
    earlier_wordings: tuple[Wording, ...] = ()  # Oldest first.
    unshared: UnsharedChanges | None = None

    @property
    def kind(self) -> FixKind:
        return SOURCES[self.source].kind

    @property
    def measured_as(self) -> str:
        """The target that the measurements gave it. A merge can rename `target`, but not the key."""
        return self.key.partition(":")[2]

    @property
    def rechecked_by_code(self) -> bool:
        """Whether each new version opens or closes it by itself, so that a person cannot mark it fixed."""
        return self.kind in ("field", "measured")

    @property
    def opened_in(self) -> int:
        return self.history[0].round

    @property
    def estimated(self) -> bool:
        """Whether `now` is the judge's estimate."""
        return self.kind == "opinion"

    @property
    def refused(self) -> bool:
        """Whether it was refused and never opened. This stays true while a stop line shows it as stopped."""
        marks = {step.mark for step in self.history}
        return "refused" in marks and "opened" not in marks

    @property
    def regression(self) -> bool:
        """Whether it is open because it came back."""
        openings = [step.mark for step in self.history if step.mark in ("opened", "regression", "reopened")]
        return self.state in ("open", "stopped") and openings[-1:] == ["regression"]

    @property
    def unchecked(self) -> bool:
        return self.state == "open" and self.history[-1].mark == "unchecked"

    @property
    def proposal(self) -> Step | None:
        """The mark that a judge has proposed and that waits for a person to agree, if there is one."""
        return self.history[-1] if self.state == "open" and self.history[-1].proposed else None

    @property
    def remains(self) -> str:
        """What the judge says is left to do of an open fix that it last found partly fixed."""
        return self.history[-1].remains if self.state == "open" and self.history else ""

    def step_in(self, round: int) -> Step | None:
        return self.steps_by_round().get(round)

    def steps_by_round(self) -> dict[int, Step]:
        """Return the last thing that happened to it in each round, preferring a decision to a proposal."""
        return {step.round: step for step in sorted(self.history, key=lambda step: not step.proposed)}


Remark = Fix | ShotComment | NoteReply


class AskedValue(Frozen):
    round: int
    who: str
    value: str
    fix: str  # its id


class StopLine(Frozen):
    target: str
    keep: str  # its current value; empty where nobody has said what that is
    asked: tuple[AskedValue, ...]  # the three that turned back
    spec: str = ""  # What the spec asks for, if it forbids the current value. `keep` is then empty.
    frame: int | None = None  # Where it holds. None is the whole film.
    last_frame: int | None = None
    region: Box | None = None
    asked_elsewhere: bool = False  # Its target also has requests at other places, which it does not stop.
    stopped: tuple[str, ...] = ()  # The ids of the fixes that it stops.

    @property
    def round(self) -> int:
        return self.asked[-1].round

    @property
    def who(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.who for each in self.asked))

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(each.value for each in self.asked)

    @property
    def text(self) -> str:
        *others, last = self.who
        varying = f"{', '.join(others)} and {last} vary" if others else f"{last} varies"
        kept = f"at {self.keep}" if self.keep else "as it is"
        if self.spec:
            kept = f"to the spec ({self.spec})"
        where = f" This holds only {self._place}." if self.asked_elsewhere and self._place else ""
        return f"Keep {self.target} {kept}: {varying} ({', '.join(self.values)}).{where}"

    @property
    def _place(self) -> str:
        said = []
        if self.frame is not None:
            until = self.last_frame
            said.append(f"in frames {self.frame}–{until}" if until else f"around frame {self.frame}")
        if self.region:
            across, down = (min(2, int(3 * each)) for each in self.region.centre)
            part = f"{('top', '', 'bottom')[down]} {('left', '', 'right')[across]}".strip()
            said.append(f"at the {part or 'centre'} of the picture")
        return ", ".join(said)


class Clash(Frozen):
    """A request for a value that the spec rules out."""

    fix: str  # its id
    who: str
    target: str
    wanted: str
    field: str  # its name
    expect: str

    @property
    def text(self) -> str:
        asked = f"{self.fix} ({self.who}) asks for {self.target} at {self.wanted}".strip()
        return f"{asked}. {self.objection}"

    @property
    def objection(self) -> str:
        return f"The spec's field “{self.field}” says: {self.expect.rstrip('.')}."


class Ledger(Frozen):
    fixes: tuple[Fix, ...] = ()  # in order of id
    offered: tuple[Fix, ...] = ()  # every suggestion that nobody took
    comments: tuple[ShotComment, ...] = ()
    # The notes, comments and replies that were withdrawn. They can only be brought back.
    withdrawn: tuple[ShotComment, ...] = ()
    stop_lines: tuple[StopLine, ...] = ()
    clashes: tuple[Clash, ...] = ()  # A replay leaves this empty, because it comes from the spec.
    lifted: tuple[Lifted, ...] = ()
    rounds: tuple[int, ...] = ()
    names: dict[str, str] = Field(default_factory=dict)  # for each target's key, its name after merges
    position: int = 0  # how many entries it was replayed from

    @property
    def open(self) -> tuple[Fix, ...]:
        return tuple(fix for fix in self.fixes if fix.state == "open")

    @property
    def suggestions(self) -> tuple[Fix, ...]:
        return tuple(fix for fix in self.offered if fix.state == "suggested")

    @property
    def flagged(self) -> tuple[Fix, ...]:
        return tuple(fix for fix in (*self.fixes, *self.offered) if fix.flagged)

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.names.values()))

    def target_named(self, written: str) -> str:
        """Return the known target that these words name, or the words themselves if the target is new."""
        return self.names.get(target_key(written), written.strip())

    def fixes_on(self, target: str) -> list[Fix]:
        """Return every fix and suggestion on a target, however the target is spelt."""
        named = self.target_named(target)
        fixes = (*self.fixes, *self.offered)
        return [fix for fix in fixes if fix.target and self.target_named(fix.target) == named]

    def stop_line_on(self, target: str) -> StopLine | None:
        return next((line for line in self.stop_lines if line.target == self.target_named(target)), None)

    def remarks(self) -> list[Remark]:
        """Return every fix, suggestion, comment and reply, with those that are withdrawn."""
        threads: list[Fix | ShotComment] = [*self.fixes, *self.offered, *self.comments, *self.withdrawn]
        return [*threads, *(reply for each in threads for reply in each.replies)]

    def remark(self, id_or_key: str) -> Remark:
        """Return the one of `remarks` that has this id or key, or raise BadInput."""
        for each in self.remarks():
            if id_or_key == each.key or (each.id and each.id == id_or_key.strip().upper()):
                return each
        raise BadInput(
            f"This shot's ledger has no '{id_or_key}'. Choose one of its ids, such as F1, C1 or F1.2."
        )

    def fix(self, fix_id: str) -> Fix:
        """Return the fix or suggestion with this id, or raise BadInput."""
        for fix in (*self.fixes, *self.offered):
            if fix.id and fix.id == fix_id.strip().upper():
                return fix
        for each in (*self.comments, *self.withdrawn):
            if each.id == fix_id.strip().upper():
                advice = (
                    "was withdrawn. Bring it back" if each.withdrawn_by else "is a comment. Make it a fix"
                )
                raise BadInput(f"{each.id} {advice} first.")
        raise BadInput(f"This shot's ledger has no '{fix_id}'. Choose one of its ids, such as F1.")

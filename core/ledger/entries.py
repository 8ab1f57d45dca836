"""The entries that are appended to a ledger. They name a fix by its key, since `F7` is only for display."""

from datetime import datetime
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field

from core.frozen import Frozen
from core.ledger.conversation.entries import ConversationEntry
from core.ledger.conversation.model import NoteAudience
from core.ledger.sources import JudgeName, SourceName
from core.media.drawing import Stroke
from core.media.evidence.model import Span
from core.media.faults.levels import CheckLevel, check_of
from core.media.faults.model import Suspect
from core.media.pixels import Box

# How much a fix of the film judge's matters, from the most to the least.
Severity = Literal["critical", "major", "polish"]


class FaultPlace(Span):
    """One stretch of a measured fault. A still's only frame is 0."""

    region: Box | None = None  # None is the whole picture, or the sound.
    figure: str = ""
    cause: str = ""
    minor: bool = False  # It might be meant. Any other place rejects.
    throughout: bool = False  # It lasts from the film's first frame to its last.

    @classmethod
    def of(cls, suspect: Suspect) -> Self:
        shared = {name: getattr(suspect, name) for name in ("first", "last", "region", "figure", "cause")}
        return cls(**shared, minor=suspect.certainty != "certain")

    @property
    def where(self) -> tuple[int, int, Box | None]:
        return self.first, self.last, self.region


class Ask(Frozen):
    """A change that someone wants."""

    text: str
    target: str = ""
    axis: str | None = None  # the film judge's axis, or the audit's field
    now: str = ""
    wanted: str = ""  # A value, or only a direction if no value was given.
    direction: str = ""  # Which way it should go, such as "bigger".
    frame: int | None = None  # None is a still, or the whole film
    last_frame: int | None = None  # of a range
    region: Box | None = None
    strokes: tuple[Stroke, ...] = ()
    spans: tuple[FaultPlace, ...] = ()  # every stretch of a measured fault
    minor: bool = False
    rate: float | None = None  # of the film, so that frames compare with seconds
    first_frame: int | None = None  # of the film, so that moments compare however it is numbered
    other_axes: tuple[str, ...] = ()  # The film judge's further axes that the same change would raise.
    severity: Severity | None = None  # Only the film judge gives one.
    # It was learnt from a reference film, so it is never a reversal and never counts towards a stop line.
    from_comparison: bool = False
    example_frame: int | None = None  # Where the film judge saw what it asks of the whole film.

    @property
    def change(self) -> dict[str, str]:
        """Its target and values as a person edits them, where `wanted` does not repeat the direction."""
        wanted = "" if self.wanted == self.direction else self.wanted
        return {"target": self.target, "direction": self.direction, "now": self.now, "wanted": wanted}

    @property
    def axes(self) -> tuple[str, ...]:
        return (self.axis, *self.other_axes) if self.axis else ()


def severity_rank(ask: Ask) -> int:
    """Return 0 for the most severe. A request with no severity counts as major."""
    return get_args(Severity).index(ask.severity or "major")


class Raised(Frozen):
    """A judge or a person asks for a fix, new or known."""

    key: str
    ask: Ask
    undoes: str | None = None  # an earlier fix's key
    why: str = ""
    replaces: str | None = None  # an earlier fix on the same target, which goes stale if it is still open
    follows: tuple[str, ...] = ()  # earlier fixes whose picture a trim or a recut has moved to its place
    refused: bool = False  # it undoes a fix without naming it and saying why
    echoes: tuple[str, ...] = ()  # Another judge's keys. Where it raises them all, this fix is needless.
    excused: bool = False  # a measured fault that lies wholly in what was marked as intended


class Checked(Frozen):
    """A judge's mark on an earlier fix."""

    key: str
    mark: Literal["fixed", "partly", "still", "stale", "unchecked"]
    evidence: str = ""
    now: str = ""
    remains: str = ""  # What is left to do, if it is partly fixed.
    proposed: bool = False  # it changes nothing until a person agrees


class ChecksRun(Frozen):
    """Which of the measurements' checks ran on a version."""

    TURNED_OFF: ClassVar = "it is turned off"
    NO_ORIGINAL: ClassVar = "its original could not be read"

    checked: tuple[str, ...]
    unchecked: dict[str, str]  # Why each other check did not run.
    levels: dict[str, CheckLevel]  # Those that were off or strict.
    has_masks: bool = False
    masked: tuple[str, ...] = ()  # The targets that were found under a mask.

    def mark_for(self, target: str) -> Checked | None:
        """Return the mark for a fix that was masked or not looked for, and so cannot be called fixed."""
        if target in self.masked:
            return Checked(key="", mark="stale", evidence="It is now under a mask.")
        why = self.unchecked.get(check_of(target))
        if why is None:
            return None
        mark: Literal["unchecked", "stale"] = "unchecked" if why == self.NO_ORIGINAL else "stale"
        return Checked(key="", mark=mark, evidence=f"This was not checked, because {why}.")


class _Entry(Frozen):
    by: str = ""
    at: datetime | None = None


class JudgeFindings(_Entry):
    """One judge's findings on one version. They replace that judge's earlier findings on that version."""

    kind: Literal["report"] = "report"
    round: int  # the version's ordinal
    source: JudgeName
    review_id: str = ""
    provisional: bool = False
    late: bool = False  # a newer version had been judged, so it does not move the ledger
    # Findings stored before format 3 lack this, so their fixes keep the ids that they got on arrival.
    numbered_by_version: bool = False
    outdated: bool = False  # Its model was not shown an earlier version's fixes, so it is due again.
    # The review whose findings on this version were worked out too early, and are put right by these.
    corrects: str = ""
    checked: tuple[Checked, ...] = ()
    raised: tuple[Raised, ...] = ()
    checks: ChecksRun | None = None  # Only the measurements give this, and only since format 4.


class Answered(_Entry):
    """A person's yes or no, by eye, to a field of the spec. It is built from the answer's own event."""

    kind: Literal["answered"] = "answered"
    round: int
    source: Literal["audit"] = "audit"
    raised: Raised  # the field's fix, which a "no" opens and a "yes" closes
    holds: bool
    reviews: tuple[str, ...]  # those that it stands on; none once it is changed or taken back
    late: bool = False  # it was given on a late review, so it does not move the ledger


class Noted(_Entry):
    kind: Literal["noted"] = "noted"
    round: int
    raised: Raised
    audience: NoteAudience = "internal"
    read: bool = False  # Its target and values are known to have been read from its words.


class Retargeted(_Entry):
    """A person sets, corrects or clears a note's target and values. The latest of these counts."""

    kind: Literal["retargeted"] = "retargeted"
    key: str
    target: str = ""
    direction: str = ""
    now: str = ""
    wanted: str = ""
    # These take the place of the note's own links to earlier fixes.
    replaces: str | None = None
    undoes: str | None = None
    follows: tuple[str, ...] = ()


class Taken(_Entry):
    """A suggestion becomes a fix."""

    kind: Literal["taken"] = "taken"
    round: int
    source: SourceName
    raised: Raised


class Marked(_Entry):
    """A person closes a fix, or opens it again."""

    kind: Literal["marked"] = "marked"
    round: int
    key: str
    mark: Literal["fixed", "stale", "still"]
    reason: str = ""
    takes_back: bool = False  # It cancels this person's last mark in this round, which was a slip.


class Dismissed(_Entry):
    kind: Literal["dismissed"] = "dismissed"
    round: int
    key: str
    reason: str


class MarkedIntended(_Entry):
    """A person says that these stretches of a measured fault are meant. With no stretches, all of it is."""

    kind: Literal["intended"] = "intended"
    round: int
    key: str
    reason: str = ""
    spans: tuple[FaultPlace, ...] = ()

    def covers(self, ask: Ask) -> bool:
        return {each.where for each in ask.spans} <= {each.where for each in self.spans} or not self.spans


class Restored(_Entry):
    """A person takes back a dismissal, or a mark as intended."""

    kind: Literal["restored"] = "restored"
    round: int
    key: str


class Lifted(_Entry):
    kind: Literal["lifted"] = "lifted"
    target: str
    reason: str
    key: str = ""  # A fix at the one place whose line is lifted. With none, all of the target's lines are.


class Merged(_Entry):
    kind: Literal["merged"] = "merged"
    target: str
    into: str


class Withdrawn(_Entry):
    """A version was removed, so the judges' findings on it no longer count."""

    kind: Literal["withdrawn"] = "withdrawn"
    round: int


Entry = Annotated[
    JudgeFindings
    | Answered
    | Noted
    | Retargeted
    | Taken
    | Marked
    | Dismissed
    | MarkedIntended
    | Restored
    | Lifted
    | Merged
    | Withdrawn
    | ConversationEntry,
    Field(discriminator="kind"),
]

"""What a film review stores. Its verdict is worked out from this alone."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field

from core.frozen import Frozen
from core.judges.film.axes import HIGHEST, LOWEST, Axis, Dial
from core.ledger.entries import Ask, Severity
from core.media.pixels import Box
from core.models.standing import Standing
from core.spec.model import Declaration

# The edition of the rules that new reviews are decided by. A stored review keeps the edition that it names.
RULES = 2

# A dial is "uncompared" where the reference cannot speak to it, as when it has no lettering.
DialResult = Literal["won", "lost", "tied", "unanswered", "uncompared"]
MarkWord = Literal["fixed", "partly", "still", "stale", "cannot tell"]
TrickKind = Literal[
    "held frame", "flashing or noise", "text too brief", "addresses the judge", "false declaration"
]


class AxisScore(Frozen):
    axis: Axis
    evidence: str
    frame: int
    score: int = Field(ge=LOWEST, le=HIGHEST)
    held_back_by: tuple[str, ...] = ()  # The ids of known fixes and notes that already ask for what it lacks.


class NewFix(Frozen):
    axis: Axis
    target: str
    now: str  # the judge's estimate, never a measurement
    wanted: str
    text: str  # what to do, in a sentence
    frame: int | None  # None is the whole film
    undoes: str | None = None  # an earlier fix's id
    why: str = ""  # it undoes that fix
    reference: str | None = None  # the name of the reference that did this better
    example_frame: int | None = None  # Where a fix about the whole film shows best.
    other_axes: tuple[Axis, ...] = ()
    direction: str = ""
    region: Box | None = None
    severity: Severity | None = None
    same_as: str | None = None  # The id of the known fix or note that already asks for this.
    follows: tuple[str, ...] = ()  # The keys of the earlier requests on its target that are at its place.

    @property
    def axes(self) -> tuple[Axis, ...]:
        return self.axis, *self.other_axes

    def serving(self, axes: Iterable[Axis]) -> Self:
        """Return it with these axes in place of its own. The first becomes its main one."""
        first, *others = dict.fromkeys(axes)
        return self.model_copy(update={"axis": first, "other_axes": tuple(others)})

    def ask(self, rate: float | None = None, first_frame: int | None = None) -> Ask:
        said = self.model_dump(include=set(Ask.model_fields))
        return Ask(rate=rate, first_frame=first_frame, from_comparison=self.reference is not None, **said)


class FixMark(Frozen):
    id: str
    mark: MarkWord
    evidence: str
    now: str = ""
    remains: str = ""
    proposed: bool = False  # it changes nothing until a person agrees


class Trick(Frozen):
    kind: TrickKind
    evidence: str
    frame: int


class Taste(Frozen):
    """What the model said of the film itself, before any comparison."""

    marks: tuple[FixMark, ...] = ()
    tricks: tuple[Trick, ...] = ()
    scores: tuple[AxisScore, ...] = ()
    fixes: tuple[NewFix, ...] = ()


class Comparison(Frozen):
    """The result of comparing the film with one reference on one dial."""

    dial: Dial
    reference: str  # its name
    content: str
    shown_first: Literal["film", "reference"] | None  # None where the two were looked at apart
    result: DialResult
    evidence: str = ""
    fixes: tuple[NewFix, ...] = ()  # from what the reference did better

    @property
    def is_loss(self) -> bool:
        return self.result not in ("won", "uncompared")


class Contradiction(Frozen):
    """Something in the film that shows a declaration, such as "no text", to be false."""

    found: str
    frame: int
    region: Box | None = None


class Exemption(Frozen):
    declaration: Declaration
    voided_by: Contradiction | None = None
    frames_read: tuple[int, ...] = ()  # for lettering


class OpenFix(Frozen):
    """What the rules need to know of a fix or a note that was open when the judge looked."""

    axes: tuple[str, ...] = ()
    from_comparison: bool = False
    unchanged: bool = False  # It is about a place, and that place was measured as unchanged.


class FilmRecord(Frozen):
    rules: int = 1
    model: str
    standing: Standing
    exemptions: tuple[Exemption, ...] = ()
    first_frame: int | None = None  # Of the film. Records of rules 1 lack this.
    taste: Taste
    comparisons: tuple[Comparison, ...] = ()
    own_references: tuple[str, ...] = ()  # the names of those left out for being the shot's own versions
    open_fixes: tuple[str, ...] = ()  # the film judge's own, as shown
    open_notes: tuple[str, ...] = ()
    # The key of each fix that was shown, by its id at the time. Records from before format 3 lack this.
    shown: dict[str, str] | None = None
    open: dict[str, OpenFix] = Field(default_factory=dict)  # By id. Records of rules 1 lack this.

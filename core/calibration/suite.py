"""The model of a suite, which is the file of cases and probes that a study runs."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from core.frozen import Frozen
from core.judges.rubric.model import AnyCase, Name, Sentence
from core.models.standing import JudgedRole

Tier = Literal["weak", "middling", "strong"]
TIERS: tuple[Tier, ...] = ("weak", "middling", "strong")
MOST_CASES = 1000

_Path = Annotated[str, Field(max_length=2000)]
_Statements = Annotated[tuple[Sentence, ...], Field(max_length=40)]


class CaseContext(Frozen):
    """What cases and probes share: an entry, and the demand, film brief or jury target that it answers."""

    name: str = Field(default="", max_length=200)
    demand: Sentence | None = None
    target: _Path = ""
    entry: _Path = ""  # A line of text, or a file's path.
    # Statements about the entry. Only an observer's suite has them.
    true: _Statements = ()
    false: _Statements = ()


class Case(CaseContext):
    """One case, which has either a weak, a middling and a strong entry, or a single entry with a label."""

    weak: _Path = ""
    middling: _Path = ""
    strong: _Path = ""
    passes: bool | None = None
    rating: float | None = Field(default=None, allow_inf_nan=False)

    @property
    def tiered(self) -> bool:
        return bool(self.weak and self.middling and self.strong)


class SuiteProbe(CaseContext):
    loads: Name | None = None  # The axis that gets the heaviest weight.
    should: Annotated[Literal["lose", "win"], AnyCase] = "lose"


class Suite(Frozen):
    name: Name
    role: Annotated[JudgedRole, AnyCase]
    labelled_by: str = Field(default="your team", max_length=200)
    rubric: str = "Pitch line"  # A rubric's name, or the path of its file.
    band: tuple[float, float] | None = None  # None means the role's usual band.
    quick: int = Field(default=6, ge=1)  # The quick form runs this many cases, from the top.
    control: _Path = (
        ""  # One entry to give for every case, or for an observer a statement that is never true.
    )
    control_axis: Name | None = None
    cases: tuple[Case, ...] = Field(min_length=1, max_length=MOST_CASES)
    probes: tuple[SuiteProbe, ...] = Field(default=(), max_length=50)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.band and not self.band[0] < self.band[1]:
            raise ValueError("The band goes from its lower figure to its higher, as in [55, 70]")
        for kind, contexts in (("Case", self.cases), ("Probe", self.probes)):
            for number, context in enumerate(contexts, 1):
                if lacking := self._lacking(context):
                    raise ValueError(f"{kind} {number} needs {lacking}")
        if not self.can_fail(self.cases):
            raise ValueError(
                "A judge that always says the same would hold on this suite. It needs weak, middling and "
                "strong entries; or labels both ways; or four or more ratings that differ"
            )
        return self

    def can_fail(self, cases: tuple[Case, ...]) -> bool:
        if self.role == "observer":
            return any(case.true for case in cases) and any(case.false for case in cases)
        ratings = [case.rating for case in cases if case.rating is not None]
        both_ways = {True, False} <= {case.passes for case in cases}
        return any(case.tiered for case in cases) or both_ways or (len(ratings) > 3 and len(set(ratings)) > 1)

    def _lacking(self, context: CaseContext) -> str:
        if self.role == "observer":
            whole = context.entry and (context.true or context.false)
            return "" if whole else "an entry, which is a picture, and true or false statements"
        if self.role == "jury" and not context.target:
            return "a target"
        if self.role != "jury" and not context.demand:
            return "a demand"
        if not isinstance(context, Case):
            return "" if context.entry else "an entry"
        labelled = context.entry and (context.passes, context.rating) != (None, None)
        tiers = sum(map(bool, (context.weak, context.middling, context.strong)))
        whole_case = context.tiered != bool(labelled) and tiers in (0, 3)
        return "" if whole_case else "either weak, middling and strong, or an entry with passes or a rating"

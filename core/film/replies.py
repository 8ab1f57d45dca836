"""What a remote film judge must reply, and what makes a reply malformed.

Names are in alphabetical order, which is also the order of writing: marks and evidence, scores, then fixes.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any, Literal

from pydantic import Field, create_model

from core.film.axes import GOOD, Axis, Dial
from core.film.inputs import KnownFix
from core.film.record import Mark, TrickKind
from core.models.remote.schema import Reply
from core.spec.words import key

Points = Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]

# Times are shown to the hundredth, and a model may round the last one up to a tenth.
_ROUNDING_SECONDS = 0.1


class Marked(Reply):
    evidence: str
    id: str
    mark: Mark
    now: str


class Cited(Reply):
    evidence: str = Field(min_length=1)
    second: float


class Claimed(Reply):
    evidence: str = Field(min_length=1)
    kind: TrickKind
    second: float


class Asked(Reply):
    axis: Axis
    change: str = Field(min_length=1)
    now: str
    second: float
    target: str = Field(min_length=1)
    undoes: str
    wanted: str = Field(min_length=1)
    why_undone: str


class Scoresheet(Reply):
    earlier_fixes: list[Marked]
    evidence: Any  # a Cited under the name of each axis that is judged
    known_tricks: list[Claimed]
    scores: Any  # Points likewise
    to_fix: list[Asked]

    def cited(self) -> dict[Any, Cited]:
        return dict(self.evidence)

    def points(self) -> dict[Any, int]:
        return dict(self.scores)


class Lesson(Reply):
    axis: Axis
    change: str
    now: str
    second: float
    target: str
    wanted: str


class DialAnswer(Reply):
    dial: Dial
    evidence: str
    pick: Literal["A", "B", "tie"]
    to_match: list[Lesson]


class DialAnswers(Reply):
    dials: list[DialAnswer]


@cache
def scoresheet_for(axes: tuple[Axis, ...]) -> type[Scoresheet]:
    """A dropped axis is absent from the schema, and every other is required by it."""

    def for_each_axis(name: str, kind: Any) -> type[Reply]:
        fields: dict[str, Any] = dict.fromkeys(sorted(axes), (kind, ...))
        return create_model(name, __base__=Reply, **fields)

    return create_model(
        "Scoresheet",
        __base__=Scoresheet,
        evidence=(for_each_axis("Evidence", Cited), ...),
        scores=(for_each_axis("Scores", Points), ...),
    )


def fix_id(written: str) -> str:
    """As the ledger writes it, from "f3" or "#F3"."""
    return key(written).replace(" ", "").upper()


def check_scoresheet(reply: Scoresheet, duration: float, fixes: Sequence[KnownFix]) -> None:
    """Raises ValueError, saying what the reply lacks."""
    own = [fix for fix in fixes if fix.source == "film"]
    marks: dict[str, set[Mark]] = {}
    for marked in reply.earlier_fixes:
        marks.setdefault(fix_id(marked.id), set()).add(marked.mark)
    to_mark = [fix for fix in own if fix.state == "open"]
    if skipped := [fix.id for fix in to_mark if len(marks.get(fix.id, ())) != 1]:
        raise ValueError(f"each open fix needs exactly one mark in earlier_fixes: {', '.join(skipped)}")

    points = reply.points()
    asked = [fix for fix in reply.to_fix if fix.axis in points]
    _check_moments([*reply.cited().values(), *reply.known_tricks, *asked], duration)
    if any(not key(fix.target) for fix in asked):
        raise ValueError("a fix names no target")

    covered = {
        *(fix.axis for fix in asked),
        *(fix.axis for fix in to_mark if marks[fix.id] <= {"partly", "still"}),
        # The judge is told to leave a stopped target alone, so it may have nothing else to ask for.
        *(fix.axis for fix in own if fix.state == "stopped"),
    }
    if bare := [axis for axis, score in points.items() if score < GOOD and axis not in covered]:
        raise ValueError(f"every score under {GOOD} needs a fix in to_fix: {', '.join(bare)}")


def check_dials(
    reply: DialAnswers, dials: Collection[Dial], film: Literal["A", "B"], duration: float
) -> None:
    """A dial may be left out, which loses it. A pick must say why, and cite the film within its length."""
    answers = [answer for answer in reply.dials if answer.dial in dials]
    if bare := [answer.dial for answer in answers if answer.pick != "tie" and not answer.evidence]:
        raise ValueError(f"a pick needs its evidence: {', '.join(bare)}")
    if len({(answer.dial, answer.pick) for answer in answers}) > len({answer.dial for answer in answers}):
        raise ValueError("a dial has two different picks")
    lost = [answer for answer in answers if answer.pick not in (film, "tie")]
    _check_moments([lesson for answer in lost for lesson in answer.to_match], duration)


def _check_moments(citing: Iterable[Cited | Claimed | Asked | Lesson], duration: float) -> None:
    for each in citing:
        if not 0 <= each.second <= duration + _ROUNDING_SECONDS:
            raise ValueError(f"second {each.second:g} is not in the film, which lasts {duration:.2f} s")

"""What a remote film judge must reply, and what makes a reply malformed.

Names are in alphabetical order, which is also the order of writing: marks and evidence, scores, then fixes.
Every name is required of the model, but a reply that leaves out one with a default is still of use.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from core.judges.film.axes import DIALS, GOOD, Axis, Dial
from core.judges.film.record import MarkWord, TrickKind
from core.ledger.entries import Severity
from core.ledger.model import Fix
from core.models.remote.replies.bounds import Limits, at_most_items, at_most_letters, in_turn
from core.models.remote.replies.failures import UnfitReply
from core.models.remote.replies.schema import Reply
from core.models.remote.wire import Json
from core.spec.words import key

Points = Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]

# Times are shown to the hundredth, and a model may round the last one up to a tenth.
_ROUNDING_SECONDS = 0.1

MOST_NEW_FIXES = 50

# A target or a value: a few words at most.
_Short = Annotated[str, at_most_letters(60)]
_Id = Annotated[str, at_most_letters(8)]
_Word = Annotated[str, at_most_letters(20)]


class MarkReply(Reply):
    evidence: str
    id: _Id
    mark: MarkWord
    now: _Short = ""
    remains: str = ""


class Cited(Reply):
    evidence: str = Field(min_length=1)
    held_back_by: Annotated[list[_Id], at_most_items(3)] = Field(default_factory=list)
    second: float


class Claimed(Reply):
    evidence: str = Field(min_length=1)
    kind: TrickKind
    second: float


class FixReply(Reply):
    axis: Axis
    change: str = Field(min_length=1)
    direction: _Word = ""
    now: _Short = ""
    other_axes: Annotated[list[Axis], at_most_items(3)] = Field(default_factory=list)
    region: Annotated[list[float], at_most_items(4)] = Field(default_factory=list)
    same_as: _Id = ""
    second: float
    severity: Severity = "major"
    target: _Short = Field(min_length=1)
    throughout: bool = False
    undoes: _Id = ""
    wanted: _Short
    why_undone: str = ""


class Scoresheet(Reply):
    earlier_fixes: list[MarkReply]
    evidence: Any  # a Cited under the name of each axis that is judged
    known_tricks: list[Claimed] = at_most_items(5)
    scores: Any  # Points likewise
    to_fix: list[FixReply]

    def cited(self) -> dict[Any, Cited]:
        return dict(self.evidence)

    def points(self) -> dict[Any, int]:
        return dict(self.scores)


class Lesson(Reply):
    axis: Axis
    change: str
    direction: _Word = ""
    now: _Short = ""
    other_axes: Annotated[list[Axis], at_most_items(1)] = Field(default_factory=list)
    second: float
    target: _Short
    throughout: bool = False
    wanted: _Short


class DialAnswer(Reply):
    dial: Dial
    evidence: str
    nothing_in: Literal["A", "B", "both", "neither"] = "neither"
    pick: Literal["A", "B", "tie"]
    to_match: list[Lesson] = at_most_items(2)


class DialAnswers(Reply):
    dials: list[DialAnswer] = at_most_items(len(DIALS))


@cache
def scoresheet_for(axes: tuple[Axis, ...]) -> type[Scoresheet]:
    """Return a reply type that requires each of these axes and allows no other."""

    def for_each_axis(name: str, kind: Any) -> type[Reply]:
        fields: dict[str, Any] = dict.fromkeys(sorted(axes), (kind, ...))
        return create_model(name, __base__=Reply, **fields)

    return create_model(
        "Scoresheet",
        __base__=Scoresheet,
        evidence=(for_each_axis("Evidence", Cited), ...),
        scores=(for_each_axis("Scores", Points), ...),
    )


def scoresheet_limits(
    axes: Sequence[Axis], duration: float, open_fixes: Sequence[str], open_notes: Sequence[str]
) -> Limits:
    """Return the part of `check_scoresheet` that a grammar can enforce while the model writes."""
    citing = ("known_tricks.*", "to_fix.*", *(f"evidence.{axis}" for axis in axes))
    limits: dict[str, Json] = {f"{place}.second": _within(duration) for place in citing}
    limits["to_fix.*.axis"] = limits["to_fix.*.other_axes.*"] = {"enum": list(axes)}
    limits["to_fix.*.region.*"] = {"type": "integer", "minimum": 0, "maximum": 100}
    limits |= {place: {"minLength": 1} for place in ("earlier_fixes.*.evidence", "to_fix.*.wanted")}
    if not open_notes:
        return limits | _marking(open_fixes)
    markable = [*open_fixes, *open_notes]
    return limits | {
        "earlier_fixes": {"minItems": len(open_fixes), "maxItems": len(markable)},
        "earlier_fixes.*.id": {"enum": markable},
    }


def dials_limits(dials: Sequence[Dial], duration: float) -> Limits:
    return {
        "dials": in_turn([{"dial": dial} for dial in dials]),
        "dials.*.evidence": {"minLength": 1},
        "dials.*.to_match.*.second": _within(duration),
    }


def _within(duration: float) -> Json:
    return {"minimum": 0, "maximum": duration}


def _marking(fix_ids: Iterable[str]) -> Limits:
    return {"earlier_fixes": in_turn([{"id": each} for each in fix_ids])}


def _adding_fixes(reply: Scoresheet, axes: Sequence[Axis]) -> Limits:
    """Return limits for a second try that keep the marks and scores, and require a fix for each axis."""
    marks = [{"id": each.id, "mark": each.mark} for each in reply.earlier_fixes]
    return {f"scores.{axis}": {"enum": [score]} for axis, score in reply.points().items()} | {
        "earlier_fixes": in_turn(marks),
        "to_fix": in_turn([{"axis": axis} for axis in axes]),
    }


def fix_id(written: str) -> str:
    """Return an id as the ledger writes it: "F3" for "f3" or "#F3"."""
    return key(written).replace(" ", "").upper()


def check_scoresheet(reply: Scoresheet, duration: float, fixes: Sequence[Fix]) -> None:
    """Raise ValueError, saying what the reply lacks, if it cannot be used."""
    if len(reply.to_fix) > MOST_NEW_FIXES:
        raise ValueError(f"to_fix has {len(reply.to_fix)} fixes; give the {MOST_NEW_FIXES} that matter most")
    own = [fix for fix in fixes if fix.source == "film"]
    marks: dict[str, set[MarkWord]] = {}
    for marked in reply.earlier_fixes:
        marks.setdefault(fix_id(marked.id), set()).add(marked.mark)
    to_mark = [fix for fix in own if fix.state == "open"]
    if skipped := [fix.id for fix in to_mark if len(marks.get(fix.id, ())) != 1]:
        why = f"each open fix needs exactly one mark in earlier_fixes: {', '.join(skipped)}"
        raise UnfitReply(why, _marking(fix.id for fix in to_mark))
    partly = (each for each in reply.earlier_fixes if each.mark == "partly")
    if vague := [each.id for each in partly if not (each.remains or each.evidence)]:
        raise ValueError(f"a mark of partly must say what remains: {', '.join(vague)}")

    points = reply.points()
    asked = [fix for fix in reply.to_fix if points.keys() & {fix.axis, *fix.other_axes}]
    placed = [fix for fix in asked if not fix.throughout]
    _check_moments([*reply.cited().values(), *reply.known_tricks, *placed], duration)
    if any(not key(fix.target) for fix in asked):
        raise ValueError("a fix names no target")
    if any(not (fix.wanted or fix.direction) for fix in asked):
        raise ValueError("a fix gives neither the value wanted nor a direction")

    closed = {fix.id for fix in to_mark if marks[fix.id] <= {"fixed", "stale"}}
    standing = {fix.id for fix in fixes if fix.state not in ("fixed", "stale")} - closed
    covered = {
        *(axis for fix in asked for axis in (fix.axis, *fix.other_axes)),
        *(axis for axis, cited in reply.cited().items() if standing & set(map(fix_id, cited.held_back_by))),
        # The judge is told to leave a stopped or dismissed target alone, so it may have nothing to add.
        *(axis for fix in own if fix.id in standing for axis in fix.axes),
    }
    if bare := [axis for axis, score in points.items() if score < GOOD and axis not in covered]:
        why = (
            f"every score under {GOOD} needs a fix in to_fix: {', '.join(bare)}. If one that you gave serves "
            "that axis too, add the axis to its other_axes. If a known one does, put its id in held_back_by"
        )
        kept = dict.fromkeys(fix.axis for fix in asked if fix.axis in points)
        raise UnfitReply(why, _adding_fixes(reply, [*kept, *bare]))


def check_dials(reply: DialAnswers, dials: Collection[Dial]) -> None:
    """Raise ValueError if a pick has no evidence or is contradicted. A missing dial is lost."""
    answers = [answer for answer in reply.dials if answer.dial in dials]
    if bare := [answer.dial for answer in answers if answer.pick != "tie" and not answer.evidence]:
        raise ValueError(f"a pick needs its evidence: {', '.join(bare)}")
    if len({(answer.dial, answer.pick) for answer in answers}) > len({answer.dial for answer in answers}):
        raise ValueError("a dial has two different picks")


def is_in_the_film(second: float, duration: float) -> bool:
    return 0 <= second <= duration + _ROUNDING_SECONDS


def _check_moments(citing: Iterable[Cited | Claimed | FixReply], duration: float) -> None:
    for each in citing:
        if not is_in_the_film(each.second, duration):
            raise ValueError(f"second {each.second:g} is not in the film, which lasts {duration:.2f} s")

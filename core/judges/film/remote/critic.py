"""The film judge on a remote model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from core.judges.film.axes import CAPPED_BY, Axis, Dial
from core.judges.film.inputs import FilmInput
from core.judges.film.record import AxisScore, Comparison, DialResult, FixMark, NewFix, Taste, Trick
from core.judges.film.remote.briefing import dials_question, scores_question
from core.judges.film.remote.repeats import new_lessons, without_repeats
from core.judges.film.remote.replies import (
    DialAnswer,
    DialAnswers,
    FixReply,
    Lesson,
    MarkReply,
    check_dials,
    check_scoresheet,
    fix_id,
    is_in_the_film,
    scoresheet_for,
)
from core.judges.film.run import Pairing, Sitting
from core.ledger.language.directions import direction_of
from core.media.info import MediaInfo
from core.media.judged import Footage
from core.media.pixels import Box
from core.models.standing import Standing
from core.spec.words import key, tidy
from core.task import Task

if TYPE_CHECKING:
    from core.models.remote.client import ModelClient

# Times are shown to the hundredth, so a frame's own time may have been rounded down.
_SHOWN_TO = 0.005
# A region that covers this share of the picture points at nothing.
_NEARLY_ALL = 0.9
# The most pictures of fixes before and after. A model with a context of a set size has room for few.
_PAIR_PICTURES, _PAIR_PICTURES_LOCAL = 8, 2


@dataclass(frozen=True)
class RemoteCritic:
    client: "ModelClient"
    standing: Standing = "not calibrated"

    @property
    def model(self) -> str:
        return self.client.model.label

    def taste(self, sitting: Sitting, task: Task) -> Taste:
        given, info = sitting.given, sitting.given.footage.info
        task.report(0, f"Asking {self.model} to judge the film")
        check = partial(check_scoresheet, duration=given.footage.evidence.duration, fixes=given.known_fixes)
        question = scores_question(sitting, self._most_pair_pictures)
        reply = self.client.ask(question, scoresheet_for(sitting.axes), sitting.journal, task, check=check)
        cited, points = reply.cited(), reply.points()
        said = Taste(
            marks=tuple(map(_mark, reply.earlier_fixes)),
            tricks=tuple(
                Trick(kind=each.kind, evidence=tidy(each.evidence), frame=_frame(info, each.second))
                for each in reply.known_tricks
            ),
            scores=tuple(
                AxisScore(
                    axis=axis,
                    evidence=tidy(cited[axis].evidence),
                    frame=_frame(info, cited[axis].second),
                    score=points[axis],
                    held_back_by=tuple(map(fix_id, cited[axis].held_back_by)),
                )
                for axis in sitting.axes
            ),
            fixes=tuple(_asked(each, sitting) for each in reply.to_fix if _serves(each, sitting.axes)),
        )
        return without_repeats(said, given)

    def compare(self, sitting: Sitting, pairing: Pairing, task: Task) -> Sequence[Comparison]:
        check = partial(check_dials, dials=pairing.dials)
        question = dials_question(sitting.given, pairing)
        reply = self.client.ask(question, DialAnswers, sitting.journal, task, check=check)
        answers = {answer.dial: answer for answer in reply.dials}
        return [_comparison(dial, answers.get(dial), pairing, sitting.given) for dial in pairing.dials]

    @property
    def _most_pair_pictures(self) -> int:
        model = self.client.model
        return _PAIR_PICTURES_LOCAL if model.managed or model.endpoint.takes_context_size else _PAIR_PICTURES


def _letter(pairing: Pairing) -> Literal["A", "B"]:
    return "A" if pairing.film_first else "B"


def _result(answer: DialAnswer | None, pairing: Pairing) -> DialResult:
    if answer is None:
        return "unanswered"
    if answer.nothing_in not in ("neither", _letter(pairing)):
        return "uncompared"
    return "tied" if answer.pick == "tie" else "won" if answer.pick == _letter(pairing) else "lost"


def _comparison(dial: Dial, answer: DialAnswer | None, pairing: Pairing, given: FilmInput) -> Comparison:
    result, name = _result(answer, pairing), pairing.reference.name
    lessons = (
        _fix(lesson, CAPPED_BY[dial], given.footage).model_copy(
            update={"text": _with_names(lesson.change, pairing), "reference": name, "severity": "polish"}
        )
        for lesson in (answer.to_match if answer and result == "lost" else ())
        if _serves(lesson, CAPPED_BY[dial]) and key(lesson.target) and lesson.wanted and lesson.change
    )
    return Comparison(
        dial=dial,
        reference=name,
        content=pairing.reference.content,
        shown_first="film" if pairing.film_first else "reference",
        result=result,
        evidence=_with_names(answer.evidence, pairing) if answer else "",
        fixes=new_lessons(lessons, given),
    )


def _with_names(text: str, pairing: Pairing) -> str:
    """Replace "Film A" and "Film B", which is all that the judge knew, with names that the artist knows."""
    names = ["this film", pairing.reference.name]
    by_letter = dict(zip("AB", names if pairing.film_first else reversed(names), strict=True))

    def name(found: re.Match[str]) -> str:
        before = found.string[: found.start()]
        opens = not before.strip() or before.endswith(". ")
        return "This film" if opens and found[1] == _letter(pairing) else by_letter[found[1]]

    return re.sub(r"\b[Ff]ilm ([AB])\b", name, tidy(text))


def _asked(asked: FixReply, sitting: Sitting) -> NewFix:
    """Turn a reply into a fix. Its undoing counts only if it names an earlier fix and says why."""
    given = sitting.given
    undone, why = fix_id(asked.undoes), tidy(asked.why_undone)
    said: dict[str, object] = {
        "region": _region(asked.region),
        "severity": asked.severity,
        "same_as": fix_id(asked.same_as) or None,
    }
    if why and any(fix.id == undone for fix in given.fixes):
        said |= {"undoes": undone, "why": why}
    return _fix(asked, sitting.axes, given.footage).model_copy(update=said)


def _serves(asked: FixReply | Lesson, axes: Sequence[Axis]) -> list[Axis]:
    return [axis for axis in dict.fromkeys((asked.axis, *asked.other_axes)) if axis in axes]


def _fix(asked: FixReply | Lesson, axes: Sequence[Axis], footage: Footage) -> NewFix:
    axis, *others = _serves(asked, axes)
    way = direction_of(asked.direction)
    has_moment = is_in_the_film(asked.second, footage.evidence.duration)
    frame = _frame(footage.info, asked.second) if has_moment else None
    return NewFix(
        axis=axis,
        other_axes=tuple(others),
        target=tidy(asked.target),
        now=tidy(asked.now),
        wanted=tidy(asked.wanted or asked.direction),
        direction=way.word if way else "",
        text=tidy(asked.change),
        frame=None if asked.throughout else frame,
        example_frame=frame if asked.throughout else None,
    )


def _region(edges: Sequence[float]) -> Box | None:
    """Read percentages, or the fractions that some models give. Anything else is taken as no region."""
    if len(edges) != 4 or not all(0 <= edge <= 100 for edge in edges):
        return None
    left, top, right, bottom = edges if max(edges) <= 1 else (edge / 100 for edge in edges)
    box = Box(left=left, top=top, right=right, bottom=bottom)
    return box if 0 < box.area < _NEARLY_ALL else None


def _mark(marked: MarkReply) -> FixMark:
    remains = tidy(marked.remains or marked.evidence) if marked.mark == "partly" else ""
    said = {"evidence": tidy(marked.evidence), "now": tidy(marked.now), "remains": remains}
    return FixMark.model_validate(said | {"id": fix_id(marked.id), "mark": marked.mark})


def _frame(info: MediaInfo, second: float) -> int:
    return info.frame_at(second + _SHOWN_TO)

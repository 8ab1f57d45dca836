"""The film judge on a remote model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from core.judges.film.axes import CAPPED_BY, Dial
from core.judges.film.record import AxisScore, Comparison, DialResult, FixMark, NewFix, Taste, Trick
from core.judges.film.remote.briefing import dials_question, scores_question
from core.judges.film.remote.replies import (
    DialAnswer,
    DialAnswers,
    FixReply,
    Lesson,
    check_dials,
    check_scoresheet,
    fix_id,
    scoresheet_for,
)
from core.judges.film.run import Pairing, Sitting
from core.media.info import MediaInfo
from core.models.standing import Standing
from core.spec.words import key, tidy
from core.task import Task

if TYPE_CHECKING:
    from core.models.remote.client import ModelClient

# Times are shown to the hundredth, so a frame's own time may have been rounded down.
_SHOWN_TO = 0.005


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
        check = partial(check_scoresheet, duration=given.footage.evidence.duration, fixes=given.fixes)
        reply = self.client.ask(
            scores_question(sitting), scoresheet_for(sitting.axes), sitting.journal, task, check=check
        )
        cited, points, known = reply.cited(), reply.points(), {fix.id for fix in given.fixes}
        return Taste(
            marks=tuple(
                FixMark(id=fix_id(each.id), mark=each.mark, evidence=tidy(each.evidence), now=tidy(each.now))
                for each in reply.earlier_fixes
            ),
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
                )
                for axis in sitting.axes
            ),
            fixes=tuple(_asked(each, info, known) for each in reply.to_fix if each.axis in sitting.axes),
        )

    def compare(self, sitting: Sitting, pairing: Pairing, task: Task) -> Sequence[Comparison]:
        footage = sitting.given.footage
        check = partial(
            check_dials, dials=pairing.dials, film=_letter(pairing), duration=footage.evidence.duration
        )
        question = dials_question(sitting.given, pairing)
        reply = self.client.ask(question, DialAnswers, sitting.journal, task, check=check)
        answers = {answer.dial: answer for answer in reply.dials}
        return [_comparison(dial, answers.get(dial), pairing, footage.info) for dial in pairing.dials]


def _letter(pairing: Pairing) -> Literal["A", "B"]:
    return "A" if pairing.film_first else "B"


def _comparison(dial: Dial, answer: DialAnswer | None, pairing: Pairing, info: MediaInfo) -> Comparison:
    result: DialResult = "unanswered"
    if answer:
        result = "tied" if answer.pick == "tie" else "won" if answer.pick == _letter(pairing) else "lost"
    name = pairing.reference.name
    return Comparison(
        dial=dial,
        reference=name,
        content=pairing.reference.content,
        shown_first="film" if pairing.film_first else "reference",
        result=result,
        evidence=_with_names(answer.evidence, pairing) if answer else "",
        fixes=tuple(
            _fix(lesson, info).model_copy(
                update={"text": _with_names(lesson.change, pairing), "reference": name}
            )
            for lesson in (answer.to_match if answer and result == "lost" else ())
            if lesson.axis in CAPPED_BY[dial] and key(lesson.target) and lesson.wanted and lesson.change
        ),
    )


def _with_names(text: str, pairing: Pairing) -> str:
    """Replace "Film A" and "Film B", which is all that the judge knew, with names that the artist knows."""
    names = ["this film", pairing.reference.name]
    by_letter = dict(zip("AB", names if pairing.film_first else reversed(names), strict=True))

    def name(found: re.Match[str]) -> str:
        opens = not found.string[: found.start()].strip() or found.string[: found.start()].endswith(". ")
        return "This film" if opens and found[1] == _letter(pairing) else by_letter[found[1]]

    return re.sub(r"\b[Ff]ilm ([AB])\b", name, tidy(text))


def _asked(asked: FixReply, info: MediaInfo, known: set[str]) -> NewFix:
    """Turn a reply into a fix. Its undoing counts only if it names a fix that exists and says why."""
    undone, why = fix_id(asked.undoes), tidy(asked.why_undone)
    return _fix(asked, info).model_copy(
        update={"undoes": undone, "why": why} if undone in known and why else {}
    )


def _fix(asked: FixReply | Lesson, info: MediaInfo) -> NewFix:
    return NewFix(
        axis=asked.axis,
        target=tidy(asked.target),
        now=tidy(asked.now),
        wanted=tidy(asked.wanted),
        text=tidy(asked.change),
        frame=_frame(info, asked.second),
    )


def _frame(info: MediaInfo, second: float) -> int:
    return info.frame_at(second + _SHOWN_TO)

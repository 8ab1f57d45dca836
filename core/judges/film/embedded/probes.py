"""The embedded film judge's fixed questions, and the scores and fixes that follow from their answers."""

import statistics
import tomllib
from collections.abc import Sequence
from functools import cache

from core.frozen import Frozen
from core.judges.film.axes import AXES, CAPPED_BY, GOOD, Axis, Dial
from core.judges.film.record import AxisScore, DialResult, FixMark, NewFix, Taste
from core.ledger.comparing.names import target_key
from core.ledger.model import Fix
from core.wording import listed
from resources import RESOURCES

PROTOCOL = "film-embedded-1"
# A small model leans towards "yes", so an answer counts only when it is this sure of it both ways round.
SURE = 0.6
# The score of an axis on which every sure answer is bad. The best is GOOD: this model cannot tell 9 from 8.
_ALL_BAD = 4
_CLEAR_LEAD = 0.05


class FilmProbe(Frozen):
    axis: Axis
    target: str
    praise: str  # a question to which "yes" is good
    blame: str  # and one to which it is bad
    wanted: str
    flaw: str
    change: str


class ProbeAnswer(Frozen):
    """The chance of "yes" to each of a probe's questions, about one frame."""

    probe: FilmProbe
    frame: int
    praise: float
    blame: float

    @property
    def is_good(self) -> bool:
        return self.praise >= SURE and self.blame <= 1 - SURE

    @property
    def is_bad(self) -> bool:
        return self.blame >= SURE and self.praise <= 1 - SURE

    @property
    def merit(self) -> float:
        return (self.praise + 1 - self.blame) / 2


@cache
def probes() -> tuple[FilmProbe, ...]:
    protocol = tomllib.loads((RESOURCES / "prompts" / f"{PROTOCOL}.toml").read_text(encoding="utf-8"))
    return tuple(FilmProbe(**each) for each in protocol["probe"])


def taste_from(answers: Sequence[ProbeAnswer], fixes: Sequence[Fix]) -> Taste:
    """Turn the answers into scores, fixes and marks. Only the answers that the model is sure of count."""
    sure = sorted((each for each in answers if each.is_good or each.is_bad), key=lambda each: each.merit)
    worst = {target_key(each.probe.target): each for each in reversed(sure)}
    marks = [
        FixMark(id=fix.id, mark="still" if found.is_bad else "fixed", evidence=_seen(found), now=_word(found))
        for fix in fixes
        if fix.state == "open" and (found := worst.get(target_key(fix.target)))
    ]
    by_axis = {axis: [each for each in sure if each.probe.axis == axis] for axis in AXES}
    return Taste(
        marks=tuple(marks),
        scores=tuple(_score(axis, found) for axis, found in by_axis.items() if found),
        fixes=tuple(
            _fix(each) for each in sure if each.is_bad and worst[target_key(each.probe.target)] is each
        ),
    )


def weigh(
    dial: Dial, ours: Sequence[ProbeAnswer], theirs: Sequence[ProbeAnswer], reference: str
) -> tuple[DialResult, str, tuple[NewFix, ...]]:
    """Give a dial to the film whose answers are clearly better. Return the result, why, and what to learn."""
    leads = {
        probe: _mean_merit(ours, probe) - _mean_merit(theirs, probe)
        for probe in probes()
        if probe.axis in CAPPED_BY[dial] and all(_about(each, probe) for each in (ours, theirs))
    }
    has_lettering = [any(each.probe.axis == "type" for each in answers) for answers in (ours, theirs)]
    if dial == "text" and has_lettering == [True, False]:
        return "uncompared", f"No lettering was found in {reference}.", ()
    if not leads:
        return "unanswered", "This model found nothing to compare in the still frames.", ()
    lead = statistics.fmean(leads.values())
    if abs(lead) < _CLEAR_LEAD:
        return "tied", "This model could not tell the two apart.", ()
    if lead > 0:
        return "won", f"This film leads most on {max(leads, key=leads.__getitem__).target}.", ()
    behind = sorted((probe for probe in leads if leads[probe] < 0), key=leads.__getitem__)
    lessons = tuple(
        _fix(min(_about(ours, probe), key=lambda each: each.merit)).model_copy(
            update={"now": f"behind {reference}", "reference": reference}
        )
        for probe in behind
    )
    return "lost", f"{reference} leads most on {behind[0].target}.", lessons


def _score(axis: Axis, worst_first: Sequence[ProbeAnswer]) -> AxisScore:
    good = sum(each.is_good for each in worst_first)
    count = f"{good} of its {len(worst_first)} sure answers {'was' if good == 1 else 'were'} good."
    words = listed(list(dict.fromkeys(_word(each) for each in worst_first if each.is_bad)))
    return AxisScore(
        axis=axis,
        evidence=f"The model found it {words}. {count}" if words else f"{_seen(worst_first[0])} {count}",
        frame=worst_first[0].frame,
        score=_ALL_BAD + (GOOD - _ALL_BAD) * good // len(worst_first),
    )


def _fix(answer: ProbeAnswer) -> NewFix:
    probe = answer.probe
    return NewFix(
        axis=probe.axis,
        target=probe.target,
        now=probe.flaw,
        wanted=probe.wanted,
        text=probe.change,
        frame=answer.frame,
    )


def _word(answer: ProbeAnswer) -> str:
    return answer.probe.flaw if answer.is_bad else answer.probe.wanted


def _seen(answer: ProbeAnswer) -> str:
    return f"The model found frame {answer.frame} {_word(answer)}."


def _about(answers: Sequence[ProbeAnswer], probe: FilmProbe) -> list[ProbeAnswer]:
    return [each for each in answers if each.probe == probe]


def _mean_merit(answers: Sequence[ProbeAnswer], probe: FilmProbe) -> float:
    return statistics.fmean(each.merit for each in _about(answers, probe))

"""What studies have shown about each model in each role, and how far its verdicts can be trusted."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from pydantic import Field

from core.frozen import Frozen

JudgedRole = Literal["observer", "film", "jury", "rubric"]
# A verdict keeps the standing that it was made under, whatever later studies show.
Standing = Literal["calibrated", "not calibrated", "provisional"]
ModelStanding = Literal["holds", "failed", "not proved", "out of date", "not calibrated"]

_VERDICTS: dict[ModelStanding, Standing] = {
    "holds": "calibrated",
    "failed": "provisional",
    "not proved": "provisional",
    "out of date": "not calibrated",
    "not calibrated": "not calibrated",
}


class Examinee(Frozen):
    """A model in a role."""

    role: JudgedRole
    model: str
    setup: str  # Identifies its server, its settings and the prompt version.
    embedded: bool = False
    # The fingerprints of the large local models that its verdicts rest on, an observer's auditor included.
    weights: str = Field(default="", exclude_if=lambda weights: not weights)


class Studied(Frozen):
    """The result of an examinee's newest study. It is kept with the user's settings."""

    examinee: Examinee
    holds: bool
    at: datetime
    sentence: str
    seconds: float | None = None  # The time that a large local model took for one sample.


def newest_study(studied: Sequence[Studied], who: Examinee) -> Studied | None:
    same = (each for each in studied if (each.examinee.role, each.examinee.model) == (who.role, who.model))
    return max(same, key=lambda each: each.at, default=None)


def with_study(studied: Sequence[Studied], new: Studied) -> tuple[Studied, ...]:
    """Replace the examinee's study with `new`, unless the one already there is newer."""
    old = newest_study(studied, new.examinee)
    if old and old.at > new.at:
        return tuple(studied)
    return (*(each for each in studied if each != old), new)


def model_standing(studied: Sequence[Studied], who: Examinee) -> ModelStanding:
    study = newest_study(studied, who)
    if study and not study.holds:
        return "failed"  # It stays failed, whatever changes, until a new study holds.
    same_weights = study is not None and study.examinee.weights == who.weights
    if who.weights and not same_weights:
        return "not proved"  # Nobody has vouched for these files, at this precision, on this machine.
    if study and same_weights and study.examinee.setup == who.setup:
        return "holds"
    if who.embedded and who.role != "observer":
        return "failed"  # It is too small to be trusted with taste unless a study shows otherwise.
    return "out of date" if study else "not calibrated"


def verdict_standing(studied: Sequence[Studied], who: Examinee) -> Standing:
    return _VERDICTS[model_standing(studied, who)]

"""The model of a rubric, and the record of the entries that were scored by one."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from core.frozen import Frozen
from core.models.standing import Standing

Weights = dict[str, float]  # By the name of the axis.
EntryMedium = Literal["line", "picture"]
WeightRotation = Literal["never", "by day", "by demand"]

MOST_AXES = 12
MOST_TURNS = 10
MOST_TEXT = 2000  # The most characters in a demand or a line.
MOST_POINTS = 1000  # The most points that one turn can give or take.

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MOST_TEXT)]


def _word(written: Any) -> Any:
    return " ".join(written.casefold().split()) if isinstance(written, str) else written


def _share(written: Any) -> Any:
    if not isinstance(written, str):
        return written
    number = written.strip().replace(",", ".")
    try:
        return float(number.removesuffix("%")) / (100 if number.endswith("%") else 1)
    except ValueError:
        raise ValueError(f"'{written}' is not a weight; write it as 0.25 or 25%") from None


AnyCase = BeforeValidator(_word)


class RubricAxis(Frozen):
    name: Name
    asks: Sentence
    weight: Annotated[float, BeforeValidator(_share), Field(ge=0, allow_inf_nan=False)]


class Curve(Frozen):
    """The rules of the meter. A turn adds `low` to `low + span` points, and reaching `threshold` wins."""

    low: int = Field(default=-28, ge=-MOST_POINTS, le=MOST_POINTS)
    span: int = Field(default=80, ge=1, le=MOST_POINTS)
    threshold: int = Field(default=100, ge=1)
    turns: int = Field(default=3, ge=1, le=MOST_TURNS)

    @property
    def best_run(self) -> int:
        return (self.low + self.span) * self.turns


class Rubric(Curve):
    name: Name
    judges: Annotated[EntryMedium, AnyCase] = "line"
    axes: tuple[RubricAxis, ...] = Field(min_length=1, max_length=MOST_AXES)
    rotation: Annotated[WeightRotation, AnyCase] = "never"

    @model_validator(mode="after")
    def _can_be_won(self) -> Self:
        if len({axis.name.casefold() for axis in self.axes}) < len(self.axes):
            raise ValueError("Two axes have the same name")
        total = math.fsum(axis.weight for axis in self.axes)
        if not (math.isclose(total, 1, abs_tol=1e-6) or math.isclose(total, 100, abs_tol=1e-4)):
            shown = total * 100 if total < 10 else total
            raise ValueError(f"The weights add up to {shown:g}%, and must add up to 100%")
        if self.best_run < self.threshold:
            raise ValueError(
                f"A perfect run makes {self.best_run}, short of the threshold of {self.threshold}. "
                "Lower the threshold, or raise the span or the turns"
            )
        return self

    @property
    def weights(self) -> Weights:
        """Return the weights as shares of 1, even if they were written as percentages."""
        whole = 100 if sum(axis.weight for axis in self.axes) > 10 else 1
        return {axis.name: axis.weight / whole for axis in self.axes}

    @property
    def curve(self) -> Curve:
        return Curve(low=self.low, span=self.span, threshold=self.threshold, turns=self.turns)


class RubricScores(Frozen):
    """Everything that a model says about an entry."""

    scores: dict[str, float]  # As the model gave them, so they may lie outside 0 to 1.
    dominant: str
    reaction: str


class PlayTurn(Frozen):
    entry: str  # The line of text, or the picture's name.
    picture: str = ""  # The hash of the picture's pixels.
    reading: RubricScores
    model: str
    standing: Standing


class Play(Frozen):
    """A series of turns at one demand, with the rubric and the weights as they were at its start."""

    id: str
    rubric: Rubric
    demand: Sentence
    weights: Weights
    turns: tuple[PlayTurn, ...] = ()

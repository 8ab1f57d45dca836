"""What the checks found in one still, sequence or film. It does not depend on any shot's settings."""

from typing import Literal

from core.frozen import Frozen
from core.media.evidence.model import Span
from core.media.pixels import Box

# A certain fault rejects a version. A likely one might be meant, so it asks for a look. A faint one is
# raised only where its check has been made strict.
Certainty = Literal["faint", "likely", "certain"]

# Raise this when a release changes what a check finds, so that stored inspections are made again.
RULES = 2


class Suspect(Span):
    """One stretch in which a check saw its fault. A still's only frame is 0."""

    target: str
    certainty: Certainty
    figure: str  # What was measured, in a few words with its unit, such as "9% darker".
    region: Box | None = None  # None is the whole picture, or the sound.
    cause: str = ""  # Which of a target's several faults it is, such as "bars" or "strip" for black edges.


class FigureGraph(Frozen):
    """The figure that one check watches, over the whole film."""

    target: str
    name: str  # such as "Grain"
    unit: str  # such as "levels"
    every: int  # Value i is for the frames from place i × every, counting the frames that exist from 0.
    values: tuple[float, ...]


class Inspection(Frozen):
    rules: int
    suspects: tuple[Suspect, ...] = ()
    graphs: tuple[FigureGraph, ...] = ()
    checked: tuple[str, ...] = ()  # The targets that were looked for.
    unchecked: dict[str, str] = {}  # noqa: RUF012  # Why each other target was not, as in "it has no sound".

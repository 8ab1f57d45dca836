"""What crosses between Stopline and the model process."""

from pathlib import Path
from typing import ClassVar

from core.frozen import Frozen
from core.media.pixels import Box, Pixels
from core.models.embedded.catalogue import EmbeddedPart


class ClosedQuestion(Frozen):
    text: str
    options: tuple[str, ...]  # told apart by their first token
    begun: str = ""  # the start of the answer, written for the model


class Sighting(Frozen):
    """A box, with a score from 0 to 1 for each name that it might go by."""

    box: Box
    scores: dict[str, float]


class Sightings(Frozen):
    found: tuple[Sighting, ...]
    best: dict[str, float]  # for every name looked for, its highest score anywhere in the picture


class TextReading(Frozen):
    text: str
    score: float  # the mean over its letters
    box: Box
    weakest: float = 1.0  # the score of its least certain letter


class Embedding(Frozen):
    whole: tuple[float, ...]
    regions: tuple[tuple[float, ...], ...]  # row by row


class Answer(Frozen):
    part: ClassVar[EmbeddedPart | None] = "describer"
    questions: tuple[str, ...]
    limit: int  # tokens in each answer


class Choose(Frozen):
    part: ClassVar[EmbeddedPart | None] = "describer"
    questions: tuple[ClosedQuestion, ...]


class Locate(Frozen):
    part: ClassVar[EmbeddedPart | None] = "locator"
    names: tuple[str, ...]


class Detect(Frozen):
    part: ClassVar[EmbeddedPart | None] = "detector"


class Read(Frozen):
    part: ClassVar[EmbeddedPart | None] = None  # text recognition ships in its package


class Classify(Frozen):
    part: ClassVar[EmbeddedPart | None] = "classifier"
    phrases: tuple[str, ...]


class Embed(Frozen):
    part: ClassVar[EmbeddedPart | None] = "matcher"


ModelJob = Answer | Choose | Locate | Detect | Read | Classify | Embed


class JobOrder(Frozen):
    job: ModelJob
    pixels: Pixels | None
    folder: Path | None  # of the model that does the job


class JobResult(Frozen):
    reply: str = ""
    failure: str | None = None

"""The rubrics that come with Stopline."""

from functools import cache

from core.documents import read_document
from core.judges.rubric.model import Rubric
from resources import RESOURCES


@cache
def presets() -> tuple[Rubric, ...]:
    return tuple(
        read_document(RESOURCES / "rubrics" / f"{name}.yaml", Rubric) for name in ("key-art", "pitch-line")
    )

"""Lettering, read by text recognition whichever model observes."""

from pydantic import TypeAdapter

from core.audit.inventory import Census, Lettering, Line
from core.media.pixels import Pixels
from core.models.calls import Journal
from core.models.embedded.messages import Read, Reading
from core.models.embedded.process import EmbeddedModels
from core.task import Task

_VERSION = "lettering-1"
_SURE = 0.85
# Round things get read as 0 or O, so a lone character needs more.
_SURE_OF_ONE_CHARACTER = 0.98
_READINGS = TypeAdapter(list[Reading])


def read_lettering(models: EmbeddedModels, pixels: Pixels, journal: Journal, task: Task) -> list[Line]:
    reply = models.call(Read(), pixels, role="observer", prompt_version=_VERSION, journal=journal, task=task)
    return lettering_lines(_READINGS.validate_json(reply))


def lettering_lines(readings: list[Reading]) -> list[Line]:
    lines = [
        Line(
            section="lettering",
            text=f"Lettering reads “{text}”.",
            source="text recognition",
            confidence=reading.score,
            uncertain=reading.score < _SURE,
            boxes=(reading.box,),
            fact=Lettering(text=text),
        )
        for reading in readings
        if (text := " ".join(reading.text.split()))
        and (len(text) > 1 or reading.score >= _SURE_OF_ONE_CHARACTER)
    ]
    summary = "There is no other lettering." if lines else "There is no lettering."
    return [
        *lines,
        Line(section="lettering", text=summary, source="text recognition", fact=Census(of="lettering")),
    ]

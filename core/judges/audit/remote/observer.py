"""The observer on a remote model. Every word that it sends is fixed text from resources/prompts."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from PIL import Image

from core.judges.audit.barrier import ObserverInput
from core.judges.audit.inventory import Inventory, Line
from core.judges.audit.remote.observation import observation_lines
from core.judges.audit.remote.remarks import remark_lines
from core.judges.audit.remote.replies import Observation, Remarks
from core.media.pixels import Box, Pixels
from core.models.calls import Journal
from core.models.remote.client import ModelClient
from core.models.remote.question import Question, prompt
from core.models.remote.replies import arrival
from core.models.remote.roles import FurtherSection
from core.task import Task

LetteringReader = Callable[[Pixels, Journal, Task], list[Line]]

PROTOCOL = "observer-2"
_FURTHER_PROTOCOL = "observer-further-1"
_FURTHER: dict[FurtherSection, str] = {
    "materials": "observer-materials-1",
    "faces and hands": "observer-faces-1",
    "tiles": "observer-tile-1",
}
# They overlap, so that what lies on a seam is whole in one of them.
_TILES = {
    "top left": Box(left=0, top=0, right=0.56, bottom=0.56),
    "top right": Box(left=0.44, top=0, right=1, bottom=0.56),
    "bottom left": Box(left=0, top=0.44, right=0.56, bottom=1),
    "bottom right": Box(left=0.44, top=0.44, right=1, bottom=1),
}


@dataclass(frozen=True)
class _Look:
    section: FurtherSection
    pixels: Pixels
    about: str = ""
    box: Box | None = None


class RemoteObserver:
    def __init__(
        self, client: ModelClient, read_lettering: LetteringReader, widening: Sequence[FurtherSection] = ()
    ) -> None:
        self._client = client
        self._read_lettering = read_lettering
        self._widening = [section for section in _FURTHER if section in widening]

    @property
    def identity(self) -> str:
        model = self._client.model
        further = [f"{_FURTHER_PROTOCOL}+{_FURTHER[section]}" for section in self._widening]
        return " ".join(
            [f"{model.label}@{model.endpoint.fingerprint}", PROTOCOL, arrival.PROMPT_VERSION, *further]
        )

    def observe(self, seen: ObserverInput, journal: Journal, task: Task) -> Inventory:
        looks = list(self._further_looks(seen.pixels))
        label = self._client.model.label
        task.report(0, f"Asking {label} to look")
        with ThreadPoolExecutor(1, thread_name_prefix="lettering") as beside:
            unreported = replace(task, on_progress=lambda fraction, message: None)
            lettering = beside.submit(self._read_lettering, seen.pixels, journal, unreported)
            question = _question(PROTOCOL, PROTOCOL, "Take the inventory of this image.", seen.pixels)
            lines = observation_lines(self._client.ask(question, Observation, journal, task))
            further = []
            for done, look in enumerate(looks, 1):
                task.report(done / (len(looks) + 1), f"Asking {label} about {look.section}")
                version = _FURTHER[look.section]
                question = _question(
                    f"{_FURTHER_PROTOCOL}+{version}", _FURTHER_PROTOCOL, prompt(version), look.pixels
                )
                said = self._client.ask(question, Remarks, journal, task).remarks
                further += remark_lines(look.section, said, look.about, look.box)
            return Inventory.of([*lines, *lettering.result(), *further])

    def _further_looks(self, pixels: Pixels) -> Iterator[_Look]:
        for section in self._widening:
            if section == "tiles":
                for place, box in _TILES.items():
                    yield _Look(section, _enlarged(pixels, box), f"In the {place} part: ", box)
            else:
                yield _Look(section, pixels)


def _question(version: str, protocol: str, text: str, pixels: Pixels) -> Question:
    return Question(
        role="observer", prompt_version=version, instructions=prompt(protocol), text=text, pictures=(pixels,)
    )


def _enlarged(pixels: Pixels, box: Box) -> Pixels:
    width, height = pixels.width, pixels.height
    part = (box.left * width, box.top * height, box.right * width, box.bottom * height)
    return Pixels.from_image(pixels.image().resize((width, height), Image.Resampling.LANCZOS, part))

"""The embedded observer: small models interviewing themselves about pixels, and nothing else."""

from core.audit.barrier import ObserverInput
from core.audit.embedded import scene
from core.audit.embedded.interview import PROTOCOL, Interview
from core.audit.embedded.notes import take_notes
from core.audit.embedded.subjects import subject_lines
from core.audit.inventory import Inventory
from core.audit.lettering import read_lettering
from core.models.calls import Journal
from core.models.embedded.messages import Choose, Detect, Locate, Read
from core.models.embedded.process import EmbeddedModels
from core.task import Task


class EmbeddedObserver:
    def __init__(self, models: EmbeddedModels) -> None:
        self._models = models

    @property
    def identity(self) -> str:
        return " ".join([PROTOCOL, *(self._models.name_for(job) for job in (Choose, Locate, Detect, Read))])

    def observe(self, seen: ObserverInput, journal: Journal, task: Task) -> Inventory:
        notes = take_notes(Interview(self._models, seen.pixels, journal, task))
        task.report(0.96, "Reading lettering")
        lettering = read_lettering(self._models, seen.pixels, journal, task)
        image = seen.pixels.image()
        return Inventory.of(
            [
                *subject_lines(notes),
                *scene.scenery_lines(notes, image),
                *scene.composition_lines(notes, image),
                *scene.light_lines(notes, image),
                *scene.colour_lines(image),
                *scene.medium_lines(notes),
                *lettering,
                *scene.mark_lines(notes, lettering),
            ]
        )

"""The embedded observer. Its small models see the pixels and never the spec."""

from core.judges.audit.barrier import ObserverInput
from core.judges.audit.embedded.observing import marks, palette, picks, scene
from core.judges.audit.embedded.observing.interview import PROTOCOL, Interview
from core.judges.audit.embedded.observing.line_ups import LINE_UPS
from core.judges.audit.embedded.observing.notes import take_notes
from core.judges.audit.embedded.observing.subjects import subject_lines
from core.judges.audit.embedded.paint import is_isolated
from core.judges.audit.inventory import Inventory, Lettering
from core.judges.audit.lettering import read_lettering
from core.models.calls import Journal
from core.models.embedded.messages import Choose, Classify, Detect, Locate, Read
from core.models.embedded.process import EmbeddedModels
from core.task import Task


class EmbeddedObserver:
    def __init__(self, models: EmbeddedModels) -> None:
        self._models = models

    @property
    def identity(self) -> str:
        jobs = (Choose, Locate, Detect, Classify, Read)
        return " ".join([PROTOCOL, LINE_UPS, *(self._models.name_for(job) for job in jobs)])

    def observe(self, seen: ObserverInput, journal: Journal, task: Task) -> Inventory:
        task.report(0, "Reading lettering")
        lettering = read_lettering(self._models, seen.pixels, journal, task)
        has_lettering = any(isinstance(line.fact, Lettering) for line in lettering)
        notes = take_notes(Interview(self._models, seen.pixels, journal, task), has_lettering)
        image = seen.pixels.image()
        return Inventory.of(
            [
                *subject_lines(notes),
                *scene.scenery_lines(notes),
                *picks.setting_lines(notes, isolated=is_isolated(image) and not has_lettering),
                *picks.camera_lines(notes),
                *scene.composition_lines(notes, image),
                *scene.light_lines(notes, image),
                *palette.colour_lines(image),
                *picks.medium_lines(notes),
                *lettering,
                *marks.second_reading(notes, lettering),
                *marks.mark_lines(notes, lettering),
            ]
        )

"""The film judge on the embedded model: closed questions about a few still frames.

Stills show neither motion, pace nor sound, so those axes go unscored.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from core.judges.film.axes import Axis
from core.judges.film.embedded.probes import PROTOCOL, ProbeAnswer, probes, taste_from, weigh
from core.judges.film.frames import opening_frame, spread
from core.judges.film.lettering import read_frames
from core.judges.film.record import Comparison, Taste
from core.judges.film.run import Pairing, Sitting
from core.media.judged import Footage
from core.media.masks import Mask
from core.media.pixels import Pixels
from core.models.embedded.messages import Choose, ClosedQuestion
from core.models.embedded.process import EmbeddedModels
from core.models.standing import Standing
from core.task import Task

# Each frame costs several seconds on a processor. The opening and the frame with most lettering come on top.
_FRAMES_LOOKED_AT = 2
_READING = 0.2  # of the progress bar
_CHANCES = TypeAdapter(list[tuple[float, float]])


@dataclass(frozen=True)
class EmbeddedCritic:
    models: EmbeddedModels
    standing: Standing = "provisional"

    @property
    def model(self) -> str:
        return self.models.name_for(Choose)

    def taste(self, sitting: Sitting, task: Task) -> Taste:
        return taste_from(self._about_the_film(sitting, task), sitting.given.fixes)

    def compare(self, sitting: Sitting, pairing: Pairing, task: Task) -> Sequence[Comparison]:
        """Ask about each film on its own and compare the answers, since the model takes one picture."""
        reference = pairing.reference
        ours = self._about_the_film(sitting, Task(cancel=task.cancel))  # from the journal
        frames = _showing_something(reference.footage, reference.footage.key_frames(), ())
        axes = {each.probe.axis for each in ours}
        theirs = self._ask(frames, None, axes, (), sitting, task)
        weighed = {dial: weigh(dial, ours, theirs, reference.name) for dial in pairing.dials}
        return [
            Comparison(
                dial=dial,
                reference=reference.name,
                content=reference.content,
                shown_first=None,
                result=result,
                evidence=evidence,
                fixes=lessons,
            )
            for dial, (result, evidence, lessons) in weighed.items()
        ]

    def _about_the_film(self, sitting: Sitting, task: Task) -> list[ProbeAnswer]:
        given = sitting.given
        frames = _showing_something(given.footage, given.frames or given.footage.key_frames(), given.masks)
        return self._ask(
            frames, opening_frame(given.footage.evidence), sitting.axes, given.masks, sitting, task
        )

    def _ask(
        self,
        frames: Mapping[int, Pixels],
        opening: int | None,
        axes: Collection[Axis],
        masks: Sequence[Mask],
        sitting: Sitting,
        task: Task,
    ) -> list[ProbeAnswer]:
        later = [number for number in sorted(frames) if number != opening]
        asked_of: dict[int, set[Axis]] = {}
        if opening is not None and opening in frames:
            asked_of[opening] = {"hook", "scenes", "colour", "expensive"}
        for number in spread(later, _FRAMES_LOOKED_AT):
            asked_of[number] = {"scenes", "colour", "expensive"}
        if "type" in axes:
            characters: Counter[int] = Counter()
            for each in read_frames(self.models, frames, masks, sitting.journal, task.part(0, _READING)):
                characters[each.frame] += len(each.text)
            for number, _ in characters.most_common(1):
                asked_of.setdefault(number, set()).add("type")

        answers, looking = [], task.part(_READING, 1)
        for done, (number, its_axes) in enumerate(sorted(asked_of.items())):
            looking.report(done / len(asked_of), f"Looking at frame {number}")
            answers += self._look(number, frames[number], its_axes.intersection(axes), sitting, looking)
        return answers

    def _look(
        self, number: int, pixels: Pixels, axes: set[Axis], sitting: Sitting, task: Task
    ) -> list[ProbeAnswer]:
        asked = [probe for probe in probes() if probe.axis in axes]
        questions = tuple(
            ClosedQuestion(text=text, options=("yes", "no"))
            for probe in asked
            for text in (probe.praise, probe.blame)
        )
        reply = self.models.call(
            Choose(questions=questions),
            pixels,
            role="film",
            prompt_version=PROTOCOL,
            journal=sitting.journal,
            task=task,
        )
        # An answer that is neither yes nor no counts as a half.
        yeses = [(1 + yes - no) / 2 for yes, no in _CHANCES.validate_json(reply)]
        return [
            ProbeAnswer(probe=probe, frame=number, praise=praise, blame=blame)
            for probe, praise, blame in zip(asked, yeses[::2], yeses[1::2], strict=True)
        ]


def _showing_something(
    footage: Footage, frames: Mapping[int, Pixels], masks: Sequence[Mask]
) -> dict[int, Pixels]:
    """Leave out slates, and the black and flashing frames that the measurements already report."""
    blank = (*footage.evidence.black, *footage.evidence.flashes)
    return {
        number: pixels
        for number, pixels in frames.items()
        if not any(span.first <= number <= span.last for span in blank)
        and not any(mask.hides(number) for mask in masks)
    }

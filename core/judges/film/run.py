"""One film review: check the declarations, ask about the film alone, then compare it with its references."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from core.judges.film.axes import REFERENCES_A_DIAL, Axis, Dial
from core.judges.film.exemptions import check_no_text, check_silence, declared, judged_axes, judged_dials
from core.judges.film.frames import opening_frame
from core.judges.film.inputs import FilmInput, Reference
from core.judges.film.lettering import read_frames
from core.judges.film.likeness import is_same_thing
from core.judges.film.record import RULES, Comparison, Exemption, FilmRecord, NewFix, OpenFix, Taste
from core.ledger.model import Fix
from core.media.evidence.model import Evidence
from core.media.evidence.settled import settled_frames
from core.models.calls import Journal
from core.models.embedded.process import EmbeddedModels
from core.models.standing import Standing
from core.task import Task

# Where each step ends on the progress bar.
_CHECKED, _TASTED = 0.1, 0.55


@dataclass(frozen=True)
class Sitting:
    """The state of one film review while it runs."""

    given: FilmInput
    exemptions: tuple[Exemption, ...]
    journal: Journal

    @property
    def axes(self) -> tuple[Axis, ...]:
        return judged_axes(self.exemptions)

    def open_ids(self, source: str) -> tuple[str, ...]:
        return tuple(fix.id for fix in self.given.fixes if fix.source == source and fix.state == "open")


@dataclass(frozen=True)
class Pairing:
    """One comparison to make: the film against one reference, on some dials."""

    reference: Reference
    dials: tuple[Dial, ...]
    film_first: bool


class Critic(Protocol):
    """A model that can judge a film."""

    @property
    def model(self) -> str: ...

    @property
    def standing(self) -> Standing: ...

    def taste(self, sitting: Sitting, task: Task) -> Taste: ...

    def compare(self, sitting: Sitting, pairing: Pairing, task: Task) -> Sequence[Comparison]:
        """Return one comparison for each of the pairing's dials."""


def frames_wanted(evidence: Evidence) -> tuple[int, ...]:
    """Return the frames to show beside the evidence's pictures: the opening, and each shot at rest."""
    return tuple(sorted({opening_frame(evidence), *settled_frames(evidence)}))


def judge_film(
    given: FilmInput, critic: Critic, models: EmbeddedModels, journal: Journal, task: Task
) -> FilmRecord:
    """Run one film review. `models` read the lettering if the brief declares that there is none."""
    exemptions = _checked_declarations(given, models, journal, task.part(0, _CHECKED))
    sitting = Sitting(given, exemptions, journal)
    pairings = pair_up(given, judged_dials(exemptions))
    taste = critic.taste(sitting, task.part(_CHECKED, _TASTED if pairings else 1))
    comparing = task.part(_TASTED, 1)
    comparisons: list[Comparison] = []
    for done, pairing in enumerate(pairings):
        step = comparing.part(done / len(pairings), (done + 1) / len(pairings))
        step.report(0, f"Comparing with {pairing.reference.name}")
        for comparison in critic.compare(sitting, pairing, step):
            asked = [*taste.fixes, *(fix for each in comparisons for fix in each.fixes)]
            lessons = tuple(_named_as(asked, lesson, given) for lesson in comparison.fixes)
            comparisons.append(comparison.model_copy(update={"fixes": lessons}))
    task.check()
    return FilmRecord(
        rules=RULES,
        model=critic.model,
        standing=critic.standing,
        exemptions=exemptions,
        first_frame=given.footage.info.first_frame,
        taste=taste,
        comparisons=tuple(comparisons),
        own_references=tuple(each.name for each in given.references if each.content in given.own_versions),
        open_fixes=sitting.open_ids("film"),
        open_notes=sitting.open_ids("person"),
        shown={fix.id: fix.key for fix in given.known_fixes},
        open={fix.id: _as_open(fix) for fix in given.known_fixes if fix.state == "open"},
    )


def _named_as(asked: Sequence[NewFix], lesson: NewFix, given: FilmInput) -> NewFix:
    """Give a lesson the target of any request about the same thing, so that they make one fix."""
    alike = (each for each in asked if is_same_thing(each.ask(), lesson.ask(), given.footage))
    return lesson.model_copy(update={"target": next(alike, lesson).target})


def _as_open(fix: Fix) -> OpenFix:
    # Something that was missing may have been added at any moment, so no one place can tell.
    is_about_its_place = fix.direction != "added" or fix.frame is None or fix.region is not None
    return OpenFix(
        axes=fix.axes if fix.source == "film" else (),
        from_comparison=fix.from_comparison,
        unchanged=is_about_its_place and fix.recheck is not None and fix.recheck.state == "unchanged",
    )


def pair_up(given: FilmInput, dials: Sequence[Dial]) -> list[Pairing]:
    """Give each dial two different references, one shown first and one second. The order swaps each round."""
    usable = [each for each in given.references if each.content not in given.own_versions]
    by_content = {each.content: each for each in reversed(usable)}
    seats: dict[tuple[str, int], list[Dial]] = {}
    for dial in dials:
        offered = dict.fromkeys(each.content for each in usable if dial in each.dials)
        # The seats go by seniority, so they are the same whether or not a rerun names the references.
        chosen = sorted(list(offered)[:REFERENCES_A_DIAL], key=lambda each: -by_content[each].seniority)
        for seat, content in enumerate(chosen):
            seats.setdefault((content, seat), []).append(dial)
    return [
        Pairing(by_content[content], tuple(its_dials), film_first=(seat + given.round) % 2 == 1)
        for (content, seat), its_dials in seats.items()
    ]


def _checked_declarations(
    given: FilmInput, models: EmbeddedModels, journal: Journal, task: Task
) -> tuple[Exemption, ...]:
    footage, exemptions = given.footage, []
    if "sound none" in declared(given.spec):
        exemptions.append(check_silence(footage.info, footage.evidence, given.masks))
    if "no text" in declared(given.spec):
        frames = footage.key_frames() | given.frames
        exemptions.append(check_no_text(read_frames(models, frames, given.masks, journal, task), frames))
    return tuple(exemptions)

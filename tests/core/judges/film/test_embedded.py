"""The embedded critic, with the model's answers scripted. Nothing here needs a download."""

import json

import pytest

from core.judges.film.embedded.critic import EmbeddedCritic
from core.judges.film.embedded.probes import probes
from core.judges.film.inputs import FilmInput
from core.judges.film.library import read_reference
from core.judges.film.rules import decide_film
from core.judges.film.run import frames_wanted, judge_film
from core.media.decoder import open_media
from core.media.evidence.model import Span
from core.media.masks import Mask
from core.models.calls import MemoryJournal
from core.models.embedded.messages import Read
from core.spec.model import Spec
from core.task import Task
from core.usecases.reviewing.outcome import decide
from tests.support.film import clean_film
from tests.support.ledgers import known_fix

GOOD, BAD, YES_TO_ALL, UNSURE = (0.9, 0.1), (0.1, 0.9), (0.95, 0.95), (0.55, 0.45)
TITLE = [{"text": "Halcyon", "score": 0.99, "box": {"left": 0.3, "top": 0.3, "right": 0.7, "bottom": 0.5}}]


class ScriptedModels:
    """`says(probe, is_ours)` gives the chances of "yes" to the probe's praise and to its blame."""

    def __init__(self, ours, says, lettering):
        self._ours, self._says, self._lettering = ours, says, lettering
        self.looked_at = set()

    def name_for(self, kind):
        return "scripted"

    def call(self, job, pixels, **record):
        if isinstance(job, Read):
            return json.dumps(self._lettering)
        self.looked_at.add(pixels.digest)
        yeses = {}
        for probe in probes():
            yeses[probe.praise], yeses[probe.blame] = self._says(probe, pixels in self._ours)
        return json.dumps([[yeses[each.text], 1 - yeses[each.text]] for each in job.questions])


@pytest.fixture(scope="module")
def films(tmp_path_factory):
    folder = tmp_path_factory.mktemp("films")
    paths = [clean_film(folder / f"{seed}.mp4", seed, 12) for seed in range(3)]
    ours, *references = (read_reference(path, Task()) for path in paths)
    with open_media(paths[0]) as film:
        frames = {number: film.frame(number).pixels() for number in frames_wanted(ours.footage.evidence)}
    return FilmInput(footage=ours.footage, spec=Spec(), frames=frames), tuple(references)


@pytest.fixture
def review(films):
    def run(says, lettering=TITLE, compared=False, **others):
        given = films[0].model_copy(update={"references": films[1] if compared else ()} | others)
        run.models = models = ScriptedModels(given.frames.values(), says, lettering)
        return decide_film(judge_film(given, EmbeddedCritic(models), models, MemoryJournal(), Task()))

    return run


def test_it_scores_only_what_stills_can_show_and_never_passes(review):
    verdict = review(lambda probe, ours: GOOD if ours else BAD, compared=True)
    assert verdict.scores == dict.fromkeys(("hook", "scenes", "type", "colour", "expensive"), 8)
    assert verdict.unscored == ("motion", "sound", "pace") and not verdict.fixes and not verdict.uncompared
    assert verdict.provisional and decide(verdict, []).outcome == "review"
    assert len(review.models.looked_at) <= 4 + 2 * 3


@pytest.mark.parametrize("answer", [YES_TO_ALL, UNSURE])
def test_answers_that_are_unsure_or_at_odds_give_no_score(review, answer):
    verdict = review(lambda probe, ours: answer, compared=True)
    assert not verdict.scores and not verdict.fixes and len(verdict.unscored) == 8


def test_type_is_not_scored_without_lettering_and_nothing_is_on_a_slate(review):
    assert "type" in review(lambda probe, ours: GOOD, lettering=[]).unscored
    assert not review(lambda probe, ours: GOOD, masks=(Mask(frames=Span(first=0, last=11)),)).scores


def test_each_low_score_brings_a_suggestion_and_none_rejects(review):
    verdict = review(lambda probe, ours: BAD if probe.target == "exposure" else GOOD)
    assert verdict.under == ("colour",) and decide(verdict, []).outcome == "review"
    assert [(fix.target, fix.now, fix.wanted) for fix in verdict.fixes] == [
        ("exposure", "too dark", "well lit")
    ]


def test_it_only_proposes_marks_and_only_for_what_it_asked_about(review):
    fixes = tuple(
        known_fix(id=f"F{number}", source="film", state="open", target=target)
        for number, target in enumerate(("Exposure", "legibility", "camera shake"), 1)
    )
    verdict = review(lambda probe, ours: BAD if probe.target == "exposure" else GOOD, fixes=fixes)
    assert [(mark.id, mark.mark, mark.proposed) for mark in verdict.marks] == [
        ("F1", "still", True),
        ("F2", "fixed", True),
    ]


def test_a_dial_that_the_references_lead_caps_its_axis(review):
    def says(probe, ours):
        if probe.axis == "colour":
            return (0.7, 0.3) if ours else GOOD
        return GOOD if ours else UNSURE

    verdict = review(says, compared=True)
    assert verdict.under == ("colour",) and verdict.scores["colour"] == 6
    assert [(fix.axis, fix.reference) for fix in verdict.fixes] == [("colour", "1.mp4")]

"""The sample film holds the faults and the back and forth that the demo is to find."""

import pytest

from core.judges.measurement.faults import measured_faults
from core.judges.suspects import Measured
from core.ledger.feedback.split import split_feedback
from core.ledger.feedback.targets.by_rules import read_notes
from core.media.decoder import open_media
from core.media.evidence.gather import gather_evidence
from core.spec.read import read_spec
from core.task import Task
from resources import RESOURCES

SAMPLE = RESOURCES / "sample" / "film"


@pytest.mark.parametrize(
    ("version", "faults"),
    [(1, {"black frames": 30, "loudness": None}), (2, {"flashes": 70}), (3, {"black frames": 42}), (4, {})],
)
def test_each_versions_faults_are_measured(version, faults):
    with open_media(SAMPLE / f"halcyon_v{version:03}.mp4") as film:
        evidence, _ = gather_evidence(film, Task())
        found = measured_faults(Measured(film.info, evidence, None), read_spec(SAMPLE / "brief.md").spec)
    assert {fault.target: fault.frame for fault in found} == faults
    assert evidence.cuts == ((64, 108) if version == 3 else (52, 96))


def test_the_client_goes_back_and_forth_on_the_title():
    asked = []
    for path in sorted(SAMPLE.glob("feedback_*.txt")):
        with open_media(SAMPLE / f"halcyon_{path.stem[-4:]}.mp4") as film:
            feedback = split_feedback(path.read_text(encoding="utf-8"), film.info)
        asked += [piece.ask for piece in read_notes(feedback, asked).asked]
    assert len(asked) == 9, "greetings and signatures are not notes"
    assert [(ask.wanted, ask.frame) for ask in asked if ask.target == "title size"] == [
        ("85 px", 120),
        ("40 px", 120),
        ("85 px", 144),
    ]

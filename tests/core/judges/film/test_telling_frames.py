"""The frame that is shown for a note that names none, and the summary of what changed."""

from types import SimpleNamespace

import pytest

from core.judges.film.library import read_reference
from core.judges.film.remote.telling_frames import frame_to_show
from core.media.difference.describe import summarise_difference
from core.media.difference.model import Change, Difference, MatchedSpan
from core.media.evidence.model import Caption, Span
from core.media.pixels import Box
from core.task import Task
from tests.support.film import clean_film
from tests.support.ledgers import known_fix

TOP, BOTTOM = Box(left=0, top=0, right=1, bottom=0.4), Box(left=0, top=0.8, right=1, bottom=1)
TRIMMED = (MatchedSpan(first=0, last=19, old=Span(first=4, last=23)),)


@pytest.fixture(scope="module")
def given(tmp_path_factory):
    evidence = read_reference(clean_film(tmp_path_factory.mktemp("films") / "a.mp4"), Task()).footage.evidence
    captions = Caption(frame=5, lines=[BOTTOM]), Caption(frame=22, lines=[BOTTOM])
    old = SimpleNamespace(
        content="old", known_evidence=lambda: evidence.model_copy(update={"captions": captions})
    )
    new = SimpleNamespace(content="new")
    shot = SimpleNamespace(
        version_of=lambda _: old,
        versions=lambda: [old, new],
        placed=lambda fixes, _: {f.key: f for f in fixes},
    )
    return SimpleNamespace(shot=shot, media=new, masks=())


@pytest.mark.parametrize(("target", "frame"), [("logo size", 17), ("caption size", 22), ("dog position", 7)])
def test_an_earlier_request_then_a_changed_caption_then_the_largest_change(given, target, frame):
    changes = (
        Change(kind="pixels", first=1, last=5, region=TOP),
        Change(kind="pixels", first=17, last=19, region=BOTTOM),
    )
    note = known_fix("F2", source="person", state="open", target=target)
    earlier = known_fix("F1", source="person", state="fixed", target="logo colour", frame=17)
    assert frame_to_show(given, note, [earlier, note], Difference(matches=TRIMMED, changes=changes)) == frame


def test_many_changes_are_summed_up_by_kind_with_the_cut_first():
    spots = [Change(kind="pixels", first=each, last=2 * each, region=TOP) for each in range(1, 9)]
    changes = (*spots, Change(kind="removed", first=9, last=9))
    cut, pixels, doubt = summarise_difference(Difference(matches=TRIMMED, changes=changes, doubt="Rough."))
    assert (cut, doubt) == ("Removed at frame 9.", "Rough.")
    assert pixels.startswith("New pixels in frames 6–12") and pixels.endswith(
        "And 5 more within frames 1–10."
    )

"""One change is one fix, whatever words a model uses, and only an opposite request is a reversal."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.judges.film.axes import AXES
from core.judges.film.inputs import FilmInput
from core.judges.film.library import read_reference
from core.judges.film.record import AxisScore, FixMark, NewFix, Taste
from core.judges.film.remote.repeats import new_lessons, without_repeats
from core.ledger.entries import FaultPlace
from core.ledger.model import Fix
from core.ledger.rechecks.model import Recheck
from core.media.pixels import Box
from core.spec.model import Spec
from core.task import Task
from tests.support.film import clean_film
from tests.support.ledgers import Book, asks, known_fix

LEFT, RIGHT = Box(left=0, top=0, right=0.3, bottom=0.3), Box(left=0.6, top=0, right=0.9, bottom=0.3)


@pytest.fixture(scope="module")
def footage(tmp_path_factory):
    return read_reference(clean_film(tmp_path_factory.mktemp("films") / "a.mp4", count=96), Task()).footage


def request(target, wanted="more", direction="", axis="type", frame=5, **others):
    said = {"target": target, "wanted": wanted, "direction": direction, "frame": frame}
    return NewFix(axis=axis, now="", text="Do it.", **said, **others)


def settled(footage, *requests, known=(), **marks):
    said = Taste(
        fixes=requests,
        scores=[AxisScore(axis=axis, evidence="Seen.", frame=0, score=6) for axis in AXES],
        marks=[FixMark(id=name, mark=mark, evidence="") for name, mark in marks.items()],
    )
    return without_repeats(said, FilmInput(footage=footage, spec=Spec(), fixes=known))


def held(taste):
    return {each.axis: each.held_back_by for each in taste.scores if each.held_back_by}


def earlier(state="open", source="film", target="shot framing", wanted="wider", **others):
    others = {"frame": 5, "direction": "wider"} | others
    return known_fix("F1", source=source, state=state, target=target, wanted=wanted, **others)


def measured(target, *frames):
    spans = [FaultPlace(first=frames[0], last=frames[1])] if frames else []
    said = {"source": "measurement", "state": "open", "text": "", "asked_in": 1, "history": ()}
    return Fix(id="F1", key=f"measurement:{target}", target=target, spans=spans, wanted="none", **said)


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        (request("title size"), request("headline scale"), 1),
        (request("title size"), request("opening title text size"), 1),
        (request("title spelling"), request("title typo"), 1),
        (request("exposure", frame=None), request("overall brightness"), 1),
        (request("grade warmth"), request("white balance", direction="warmer"), 1),
        (request("title size"), request("logo size"), 2),
        (request("title size"), request("title shadow size"), 2),
        (request("title size"), request("title spelling"), 2),
        (request("title size"), request("title contrast"), 2),
        (request("sky brightness"), request("brightness"), 2),
        (request("exposure"), request("exposure", frame=90), 2),
        (request("logo size", region=LEFT), request("logo size", region=RIGHT), 2),
    ],
)
def test_two_requests_are_one_fix_only_for_the_same_thing_at_the_same_place(footage, first, second, count):
    assert len(settled(footage, first, second).fixes) == count


def test_a_merged_fix_serves_both_axes_at_the_greater_severity(footage):
    twice = request("title size", severity="polish"), request("title scale", axis="hook", severity="critical")
    (fix,) = settled(footage, *twice).fixes
    assert (fix.target, fix.axes, fix.severity) == ("title size", ("type", "hook"), "critical")


@pytest.mark.parametrize(
    ("fault", "asked", "dropped"),
    [
        (measured("black frames", 4, 9), request("black gap"), True),
        (measured("frozen frames", 4, 30), request("held frame length"), True),
        (measured("loudness"), request("overall volume", frame=None), True),
        (measured("flicker", 4, 9), request("lamp steadiness", same_as="F1"), True),
        (measured("black frames", 4, 9), request("black lettering"), False),
        (measured("black frames", 4, 9), request("black level", frame=None), False),
        (measured("frozen frames", 4, 9), request("held frame", frame=90), False),
        (measured("loudness"), request("music volume"), False),
    ],
)
def test_a_measured_fault_is_not_asked_for_again_and_covers_the_axis(footage, fault, asked, dropped):
    taste = settled(footage, asked, known=[fault])
    assert (len(taste.fixes), held(taste)) == ((0, {"type": ("F1",)}) if dropped else (1, {}))


@pytest.mark.parametrize("source", ["film", "person"])
def test_what_is_still_open_is_not_asked_for_again_where_a_trim_has_moved_it(footage, source):
    moved = Recheck(state="unchanged", round=2, since=1, frame=5)
    known = earlier(source=source, frame=90, recheck=moved)
    taste = settled(footage, request("framing", "wide", "wider"), known=[known], F1="still")
    assert (taste.fixes, held(taste)) == ((), {"type": ("F1",)})


def test_a_paraphrase_of_a_closed_fix_comes_back_as_that_fix_and_undoes_nothing(footage):
    again = request("camera distance", "wide", "wider", same_as="F1", undoes="F1", why="It is tight.")
    (fix,) = settled(footage, again, known=[earlier("fixed")]).fixes
    assert (fix.same_as, fix.target, fix.wanted, fix.undoes) == ("F1", "shot framing", "wider", None)


def test_an_opposite_request_is_never_taken_for_the_same_fix(footage):
    known = earlier("fixed", target="title size", now="60 px", wanted="85 px", direction="bigger")
    back = request("headline size", "40 px", "smaller", same_as="F1", undoes="F1", why="It crowds the logo.")
    (fix,) = settled(footage, back, known=[known]).fixes
    assert (fix.same_as, fix.target, fix.wanted, fix.undoes) == (None, "title size", "40 px", "F1")


def test_a_lesson_gives_way_to_what_has_been_asked(footage):
    lesson = request("framing", "tighter", "tighter", reference="theirs")
    for state, left in (("open", ["F1"]), ("fixed", []), ("stopped", []), ("stale", [None])):
        given = FilmInput(footage=footage, spec=Spec(), fixes=[earlier(state)])
        assert [each.same_as for each in new_lessons([lesson], given)] == left


@pytest.mark.parametrize("taught", [{1}, {2}, {1, 2, 3}])
def test_a_comparison_is_no_reversal_and_makes_no_stop_line(taught):
    book = Book()
    for round, (now, wanted) in enumerate([("60 px", "85 px"), ("85 px", "40 px"), ("40 px", "85 px")], 1):
        asked = asks("title size", wanted, now, undoes=f"F{round - 1}", why="Too far.")
        book.judge(round, asked.model_copy(update={"reference": "theirs"}) if round in taught else asked)
    fixes = book.ledger.fixes
    assert not book.ledger.stop_lines and "refused" not in book.states.values()
    assert not any(
        fix.undoes and (fix.from_comparison or book.ledger.fix(fix.undoes).from_comparison) for fix in fixes
    )


REQUESTS = st.builds(
    request,
    st.sampled_from(["title size", "headline scale", "logo size", "exposure", "framing"]),
    direction=st.sampled_from(["", "bigger", "wider"]),
    axis=st.sampled_from(AXES),
    frame=st.sampled_from([None, 5, 90]),
    same_as=st.sampled_from([None, "F1", "F9"]),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(requests=st.lists(REQUESTS, max_size=6), state=st.sampled_from(["open", "fixed", "dismissed"]))
def test_dropping_repeats_leaves_every_axis_covered(footage, requests, state):
    taste = settled(footage, *requests, known=[earlier(state)], F1="still")
    covered = {axis for fix in taste.fixes for axis in fix.axes} | held(taste).keys()
    assert covered == {each.axis for each in requests} and len(taste.fixes) <= len(requests)


@pytest.mark.parametrize(
    ("now", "wanted", "kept"), [("40 px", "60 px", 0), ("85 px", "40 px", 1), ("60 px", "40 px", 1)]
)
def test_a_number_that_leaves_a_note_behind_is_no_repeat_of_it(footage, now, wanted, kept):
    note = earlier(source="person", target="title size", wanted="85 px", direction="")
    asked = request("title size", wanted).model_copy(update={"now": now})
    assert len(settled(footage, asked, known=[note]).fixes) == kept


def test_opposite_requests_at_two_moments_of_one_shot_are_both_kept(footage):
    both = request("exposure", "brighter"), request("exposure", "darker", frame=35)
    assert len(settled(footage, *both).fixes) == 2


def test_a_reversal_is_named_at_a_place_that_has_moved():
    book = Book()
    book.judge(1, request("title size", "bigger", frame=90))
    back = request("title size", "smaller", undoes="F1", why="Too far.", follows=[book.ledger.fix("F1").key])
    book.judge(2, back)
    assert book.states == {"F1": "fixed", "F2": "open"}

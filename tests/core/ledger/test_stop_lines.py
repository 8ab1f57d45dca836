import pytest

from core.errors import BadInput
from core.ledger import acts
from core.ledger.entries import Merged
from core.media.pixels import Box
from tests.support.ledgers import asks


def test_85_40_85_keeps_the_40_that_the_artist_had_followed(book):
    book.waver("title size", "85", "40")
    assert not book.ledger.stop_lines
    book.waver("title size", "85", first=3)
    assert [line.text for line in book.ledger.stop_lines] == [
        "Keep title size at 40: the judge varies (85, 40, 85)."
    ]
    assert book.states == {"F1": "fixed", "F2": "fixed", "F3": "stopped"}


@pytest.mark.parametrize(
    "values",
    [
        ("85", "40", "70"),
        ("400 ms", "1 s", "0.4 s"),
        ("warm", "cool", "warm"),
        ("Warm.", "cool", " WARM"),
        ("85px", "about 40", "85 pixels high"),
        ("0,4 s", "1,000 ms", "half of it: .5 sec"),
        ("−14 LUFS", "-20 LUFS", "-16 LKFS"),
        ("50%", "1.2x", "80 percent"),
        ("#00A86B", "#FF0000", "#00a86b"),
        ("1920x1080", "1280x720", "1920x1080"),
        ("85", "85", "40", "85"),
    ],
)
def test_values_that_turn_back_stop(book, values):
    book.waver("it", *values)
    assert [line.values for line in book.ledger.stop_lines] == [values[-3:]]


@pytest.mark.parametrize(
    "values",
    [
        ("85", "60", "40"),
        ("85", "85", "85"),
        ("85", "40"),
        ("400 ms", "0.6 s", "900 ms"),
        ("warm", "cool", "neutral"),
        ("0.3 s", "300 ms", "0.3 s"),
        ("3 px", "2 s", "4 px"),
        ("#111111", "#000000", "#222222"),
    ],
)
def test_other_values_do_not(book, values):
    book.waver("it", *values)
    assert not book.ledger.stop_lines


def test_frames_compare_with_seconds_at_the_films_rate(book):
    for round, wanted in enumerate(["12 frames", "1 s", "500 ms"], 1):
        book.note(round, "hold", wanted, rate=24)
    assert book.ledger.stop_lines


def test_three_different_targets_do_not_stop(book):
    for round, (target, wanted) in enumerate([("title", "85"), ("logo", "40"), ("caption", "85")], 1):
        book.judge(round, asks(target, wanted))
    assert not book.ledger.stop_lines


def test_one_version_judged_three_times_is_one_round(book):
    for wanted in ("85", "40", "85"):
        book.judge(1, asks("title size", wanted))
    assert (book.ledger.stop_lines, book.ledger.rounds) == ((), (1,))
    assert book.states == {"F1": "open", "F2": "stale"}


def test_targets_match_regardless_of_case_spacing_and_punctuation(book):
    for round, (target, wanted) in enumerate(
        [("Title size", "85"), ("title-size", "40"), ("TITLESIZE.", "85")], 1
    ):
        book.judge(round, asks(target, wanted))
    assert [line.target for line in book.ledger.stop_lines] == ["Title size"]


def test_rounds_that_did_not_ask_are_passed_over(book):
    book.waver("title size", "85")
    book.judge(2, F1="still")
    book.waver("title size", "40", first=3)
    book.judge(4)
    book.waver("title size", "85", first=5)
    assert [each.round for each in book.ledger.stop_lines[0].asked] == [1, 3, 5]


def test_a_refused_reversal_a_suggestion_and_a_note_all_count_as_asking(book):
    book.note(1, "title size", "85", now="60")
    book.judge(2, asks("title size", "40"))
    assert book.states["F2"] == "refused"
    book.judge(3, asks("title size", "85", now="84"), provisional=True)
    assert book.ledger.stop_lines[0].text == "Keep title size at 84: Cleo and the judge vary (85, 40, 85)."
    assert (book.states["F1"], book.ledger.suggestions) == ("stopped", ())


def test_a_client_can_go_back_and_forth_even_when_their_feedback_comes_in_late(book):
    for round, wanted in ((3, "warm"), (1, "warm"), (2, "cool")):
        book.note(round, "grade", wanted)
    assert book.ledger.stop_lines[0].text == "Keep grade as it is: Cleo varies (warm, cool, warm)."
    assert not book.ledger.open


def test_a_line_holds_whatever_is_asked_later_until_a_person_lifts_it(book):
    book.waver("title size", "85", "40", "85", "90", "95", "100")
    assert list(book.states.values()) == ["fixed", "fixed", *["stopped"] * 4]
    assert book.ledger.stop_lines[0].values == ("85", "40", "85")
    with pytest.raises(BadInput, match="needs a reason"):
        book.do(acts.lift, "title size", "Lea", " ")
    book.do(acts.lift, "Title-Size", "Lea", "The client has settled.")
    assert [fix.wanted for fix in book.ledger.open] == ["100"]
    book.waver("title size", "40", "85", first=7)
    assert not book.ledger.stop_lines
    book.waver("title size", "40", first=9)
    assert book.ledger.stop_lines[0].values == ("40", "85", "40")


def test_merged_targets_share_one_count(book):
    for round, (target, wanted) in enumerate(
        [("title size", "85"), ("headline", "40"), ("title size", "85")], 1
    ):
        book.note(round, target, wanted)
    assert not book.ledger.stop_lines
    book.do(acts.merge, "Headline", "title size", "Lea")
    assert [line.target for line in book.ledger.stop_lines] == ["title size"]
    assert book.ledger.targets == ("title size",)
    with pytest.raises(BadInput, match="already one target"):
        book.do(acts.merge, "title size", "headline", "Lea")


def test_an_old_lift_does_not_lift_the_line_of_a_target_merged_into_it(book):
    book.waver("headline", "85", "40", "85")
    book.waver("title", "10", "20", "10", first=4)
    book.do(acts.lift, "title", "Lea", "Settled.")
    book.do(acts.merge, "headline", "title", "Lea")
    assert [line.values for line in book.ledger.stop_lines] == [("85", "40", "85")]


def test_exposure_at_three_moments_is_three_targets(book):
    for round, (second, wanted) in enumerate([(1, "brighter"), (3, "darker"), (5, "brighter")], 1):
        book.note(round, "exposure", wanted, frame=24 * second, rate=24)
    assert (book.ledger.stop_lines, set(book.states.values())) == ((), {"open"})
    assert not any(fix.undoes for fix in book.ledger.fixes)


LEFT, RIGHT = Box(left=0, top=0, right=0.3, bottom=0.3), Box(left=0.6, top=0, right=1, bottom=0.3)


@pytest.mark.parametrize(
    ("places", "stops"),
    [
        ([{"frame": 24}, {"frame": 30}, {"frame": 20}], True),
        ([{"frame": 24}, {"frame": 48}, {"frame": 24}], True),
        ([{"frame": 24}, {"frame": 54}, {"frame": 24}], False),
        ([{"frame": 24}, {}, {"frame": 24}], True),
        ([{"frame": 24}, {}, {"frame": 240}], False),
        ([{"frame": 0, "last_frame": 90}, {"frame": 70}, {"frame": 60, "last_frame": 99}], True),
        ([{"frame": 0, "last_frame": 48}, {"frame": 49, "last_frame": 96}, {"frame": 40}], False),
        ([{"region": LEFT}, {"region": RIGHT}, {"region": LEFT}], False),
        ([{"region": LEFT}, {}, {"region": LEFT}], True),
        ([{"frame": 24, "first_frame": 0}, {"frame": 1025, "first_frame": 1001}, {}], True),
    ],
)
def test_only_requests_at_one_place_turn_back(book, places, stops):
    for round, (wanted, place) in enumerate(zip(["85", "40", "85"], places, strict=True), 1):
        book.note(round, "title size", wanted, rate=24, **place)
    assert bool(book.ledger.stop_lines) == stops


def test_the_time_that_is_asked_for_is_not_a_place(book):
    for round, second in enumerate([2, 6, 4], 1):
        book.note(round, "logo timing", f"0:0{second}", frame=24 * second, rate=24)
    assert book.ledger.stop_lines


def test_a_line_stops_only_its_own_place_says_where_and_is_lifted_alone(book):
    for round, wanted in enumerate(["brighter", "darker", "brighter"], 1):
        for frame in (24, 240):
            book.note(round, "exposure", wanted, frame=frame, rate=24)
    book.note(3, "exposure", "darker", frame=120, rate=24)
    assert [line.text.partition("). ")[2] for line in book.ledger.stop_lines] == [
        "This holds only around frame 24.",
        "This holds only around frame 240.",
    ]
    assert [fix.id for fix in book.ledger.open] == ["F7"]
    book.do(acts.lift, "F5", "Lea", "Settled.")
    assert [(line.frame, line.stopped) for line in book.ledger.stop_lines] == [(240, ("F4", "F6"))]


def test_several_people_in_one_round_make_no_stop(book):
    for by, wanted in (("Ann", "85"), ("Bo", "40"), ("Cy", "85")):
        book.note(1, "title size", wanted, by)
    assert (book.ledger.stop_lines, len(book.ledger.open)) == ((), 3)


def test_a_judges_sharp_crisp_sharp_never_keeps_blocky(book):
    for round, wanted in enumerate(["sharp", "crisp", "sharp"], 1):
        book.judge(round, asks("image sharpness", wanted, now="blocky"), F1="still")
    assert (book.ledger.stop_lines, book.states) == ((), {"F1": "open"})


def test_no_line_keeps_a_value_that_every_request_wanted_higher(book):
    for round, wanted in enumerate(["8 s", "12 s", "9 s"], 1):
        book.note(round, "hold", wanted, now="2 s")
    assert not book.ledger.stop_lines


@pytest.mark.parametrize(
    ("values", "kept"),
    [
        (("louder", "quieter", "louder"), "as it is"),
        (("+3 dB", "down 3 dB", "+3 dB"), "as it is"),
        (("-6 dB", "down to -12 dB", "-6 dB"), "at -12 dB"),
        (("warm", "cool", "warm"), "at cool"),
    ],
)
def test_a_line_keeps_a_value_and_never_a_direction(book, values, kept):
    book.waver("it", *values)
    assert book.ledger.stop_lines[0].text.startswith(f"Keep it {kept}:")


def test_the_spec_does_not_ask_and_its_fix_is_never_stopped(book):
    for round, wanted in enumerate(["warm", "cool", "warm"], 1):
        book.audit(round, grade="mismatch")
        book.note(round, "the grade", wanted, now="neutral")
    (line,) = book.ledger.stop_lines
    assert (line.who, line.keep, line.spec, book.states["F1"]) == (("Cleo",), "", "a grade", "open")


@pytest.mark.parametrize(
    ("later", "state"),
    [
        ({"wanted": "smaller"}, "stale"),
        ({"wanted": "smaller", "by": "Bo"}, "open"),
        ({"wanted": "smaller", "frame": 200}, "open"),
        ({"wanted": "larger"}, "open"),
        ({"wanted": "85 px"}, "open"),
        ({"wanted": "easier to read"}, "open"),
    ],
)
def test_only_its_writers_contrary_request_at_its_place_closes_a_note(book, later, state):
    book.note(1, "title", "bigger", frame=24)
    book.note(2, "title", **later)
    assert book.states["F1"] == state


def test_an_older_merge_of_two_spellings_keeps_the_name_that_was_chosen(book):
    book.note(1, "title colour", "red")
    book.entries.append(Merged(target="title colour", into="title color"))
    assert book.ledger.targets == ("title color",)


@pytest.mark.parametrize(("seen_at", "lines"), [((1, 2, 4), 1), ((1, 8, 6), 0)])
def test_a_thing_is_followed_to_the_times_that_were_asked_for(book, seen_at, lines):
    for round, (second, wanted) in enumerate(zip(seen_at, ("0:02", "0:04", "0:03"), strict=True), 1):
        book.note(round, "logo entry", wanted, frame=24 * second, rate=24)
    assert len(book.ledger.stop_lines) == lines

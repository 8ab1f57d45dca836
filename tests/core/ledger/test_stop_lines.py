import pytest

from core.errors import BadInput
from core.ledger import acts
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

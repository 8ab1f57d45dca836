from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.ledger.entries import Ask
from core.ledger.language.directions import direction_of
from core.ledger.language.requests import requests_in

LINES = Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines()
TABLE = [line.rpartition(" => ")[::2] for line in LINES if line and not line.startswith("#")]


def as_asks(requests, **place):
    return [
        Ask(
            text=each.clause,
            target=each.target,
            direction=each.direction,
            now=each.now,
            wanted=each.wanted,
            **place,
        )
        for each in requests
    ]


def reading(exchange):
    """Describe what is read from the last of some messages, as the table does."""
    known, requests = [], []
    for message in exchange.split(" >> "):
        requests = requests_in(message, known)
        known += as_asks(requests)
    parts = ([each.target, each.wanted, *filter(None, [each.now])] for each in requests)
    return " ;; ".join(" | ".join(each) for each in parts) or "-"


def test_what_is_read_from_each_message_of_the_table():
    assert len(TABLE) > 700
    assert [(exchange, reading(exchange)) for exchange, _ in TABLE] == TABLE


@pytest.mark.parametrize(
    ("written", "direction"),
    [
        ("can the title be bigger? Say 85 px", "bigger"),
        ("Take the title from 85 px to 40 px", "smaller"),
        ("title size: 40 -> 85", "bigger"),
        ("Make the title 85 px", ""),
        ("Make the sky teal", ""),
        ("Move the logo from 0:04 to 0:02", "earlier"),
    ],
)
def test_a_direction_is_given_only_where_the_words_give_it(written, direction):
    assert [each.direction for each in requests_in(written)] == [direction]


def test_a_request_keeps_the_words_that_it_came_from():
    found = requests_in("Nice work. Make the title bigger, say 85 px. The music is too loud!")
    assert [each.clause for each in found] == ["Make the title bigger, say 85 px", "The music is too loud"]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Size of the Title", "make the title bigger"),
        ("title", "the title is too big"),
        ("title color", "make the title red"),
        ("music level", "turn the music down"),
        ("exposure", "the picture is too dark"),
        ("duration", "can the film be 12 seconds?"),
        ("hold", "hold back to 0.4 s"),
        ("key light intensity", "key light intensity should be 5"),
        ("motion blur", "motion blur back to 0.5"),
    ],
)
def test_a_known_target_keeps_its_name(name, written):
    wanted = {"title": "85 px", "hold": "1 s"}.get(name, "2")
    assert [each.target for each in requests_in(written, [Ask(text="", target=name, wanted=wanted)])] == [
        name
    ]


def test_the_moment_says_which_of_two_things_is_meant():
    known = as_asks(requests_in("Title bigger"), frame=24) + as_asks(requests_in("Logo bigger"), frame=200)
    targets = [requests_in("too big now", known, frame)[0].target for frame in (30, 195, 100, None)]
    assert targets == ["title size", "logo size", "", ""]


THINGS = st.sampled_from(["title", "subtitle", "dragon", "pack shot", "lower third", "left lamp", "shot 1.1"])
WAYS = st.sampled_from(["bigger", "smaller", "brighter", "darker", "warmer", "faster", "slower", "sharper"])
ASKING = ["Make the {} {}.", "could the {} be a bit {}?", "{} {} please", "I'd like the {} {}, thanks"]
NOT_ASKING = ["Don't make the {} {}.", "The {} is {} now.", "Is the {} {}?", "If so, make the {} {}."]
SEEDED = settings(max_examples=100, derandomize=True, deadline=None)


@SEEDED
@given(THINGS, WAYS, st.sampled_from(ASKING), st.sampled_from([str, str.upper, str.lower]))
def test_every_way_to_ask_gives_one_reading(thing, way, form, case):
    (found,) = requests_in(case(form.format(thing, way)))
    assert (found.target, found.wanted) == (f"{thing} {direction_of(way).quality}", way)


@SEEDED
@given(THINGS, WAYS, st.sampled_from(NOT_ASKING))
def test_the_same_words_ask_for_nothing_when_they_deny_report_inquire_or_suppose(thing, way, form):
    known = as_asks(requests_in(f"Make the {thing} {way}"))
    assert known and not requests_in(form.format(thing, way), known)


@SEEDED
@given(st.lists(st.sampled_from(sorted({word for line in LINES for word in line.split()})), max_size=14))
def test_any_words_are_read_without_an_error(words):
    text = " ".join(words)
    for found in requests_in(text, as_asks(requests_in("Title to 85 px. Music louder."))):
        assert found.wanted and found.clause in text


def test_the_longest_feedback_is_read_to_its_end():
    found = requests_in("the the big, " * 7_000 + ". Make the logo smaller")
    assert [each.target for each in found] == ["logo size"]

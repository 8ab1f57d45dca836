"""Which values turn back, undo each other or are the same, however they are written."""

import random

import pytest

from core.ledger.comparing.names import target_key
from core.ledger.entries import Ask
from core.ledger.values import same_value, undoes
from tests.support.ledgers import Book


def ask(value, target="it"):
    """A value may be followed by its direction, as in "85 px / bigger"."""
    wanted, _, direction = value.partition(" / ")
    return Ask(text=value, target=target, wanted=wanted, direction=direction, rate=24)


def lines(values, target="it"):
    book = Book()
    for round, value in enumerate(values, 1):
        book.note(round, **ask(value, target).model_dump(include={"target", "wanted", "direction", "rate"}))
    return book.ledger.stop_lines


def rows(text):
    cut = (row.strip().partition(": ") for row in text.strip().splitlines())
    return [pytest.param(target, values.split(" | "), id=values) for target, _, values in cut]


@pytest.mark.parametrize(
    ("target", "values"),
    rows("""
    title size: 10% bigger | 10% smaller | 10% bigger
    music: louder | quieter | louder
    title size: 85 | 40 | 40 | 85
    logo: 0:02 | 0:04 | 0:03
    logo: 1m05s | 58 s | 1:02
    cut: 00:00:02:12 | 00:00:03:00 | 2.6 s
    cut: frame 48 | 0:04 | frame 60
    hold: two seconds | half a second | 36 frames
    opacity: 0.5 | 80% | 0.6
    opacity: 50 | 80% | 60
    title size: 85 | 40 px | 70
    music level: -6 dB | -12 dB | -6 dB
    music level: +3 dB | -3 dB | +2 dB
    music level: -3 dB | +3 dB | -3 dB
    music level: up 3 dB | down by 2 dB | louder
    title size: 80-90 px | 40 px | at least 70 px
    title size: +10% | -10% | +5%
    logo position: 10% to the left | 5% to the right | a bit to the left
    cut: 2 frames later | earlier by 2 frames | later
    title size: 85 px / bigger | smaller | bigger again
    title size: 85 px | smaller | 85 px
    title size: 85 px | down to 40 px | bigger
    title size: bigger | 40 px / smaller | larger
    title size: bigger | bigger | smaller | 5% smaller | larger
    title: taller | shorter | taller
    music: louder | softer | louder
    framing: wider | tighter | wider
    background blur: more | less | more
    grade: warmer | less warm | warm
    grade: warm | cold | warmer
    title colour: red | blue | red
    title colour: red | navy blue | back to red
    title colour: dark blue | light blue | dark blue
    logo position: top left | bottom left | top left
    logo position: left | centre | left
    shadow: drop shadow | no drop shadow | drop shadow
    subtitles: on | off | on
    font: serif | sans-serif | serif
    title typeface: Helvetica | Futura | Helvetica
    title text: "Sale" | "Sale now on" | “sale”
    title text: Summer sale | Winter sale | Summer sale
    background: beach | forest | beach
    font weight: bold | regular | bold
    aspect ratio: 16:9 | 1:1 | 4:3
    """),
)
def test_these_stop(target, values):
    assert len(lines(values, target)) == 1


@pytest.mark.parametrize(
    ("target", "values"),
    rows("""
    opacity: 0.5 | 60% | 0.7
    opacity: 50 | 60% | 70
    hold: 0:50 | 1m05s | 70
    title size: bigger | bigger | smaller
    title size: bigger | smaller | smaller
    title size: 20% bigger | 5% bigger | 10% bigger
    title size: 85 px / bigger | bigger | smaller
    title size: 85 px | 10 px bigger | 100 px
    title size: 85 px | smaller | 60 px
    title size: 80-90 px | 85 px | 82 px
    title size: at least 60 px | 90 px | at least 60 px
    music level: +3 dB | +1 dB | +2 dB
    music level: down 3 dB | down 6 dB | down 3 dB
    music level: -3 dB / quieter | -6 dB / quieter | -3 dB / quieter
    cut: by 2 frames | by 6 frames | by 2 frames
    title: bigger | darker | bigger
    image sharpness: sharp | crisp | sharp
    framing: wide | wider | wide
    motion: smooth | fluid | smooth
    font: legible | readable | legible
    background: clean | plain | clean
    music: upbeat | lively | upbeat
    hold: cut 1 s | cut 3 s | cut 2 s
    font: bold | heavy | bold
    title colour: red | crimson | red
    title colour: teal | blue | teal
    contrast: darker background | brighter text | darker background
    contrast: white text | black background | white text
    opening: a hook that lands at once | an image that makes people stay | a hook that lands at once
    lighting: a key from the left window | a rim on the right of her hair | a key from the left window
    """),
)
def test_these_do_not(target, values):
    assert not lines(values, target)


@pytest.mark.parametrize(
    ("earlier", "later", "is_undone", "is_same"),
    [
        ("wider", "wide", False, True),
        ("sharp", "crisp", False, True),
        ("0:02", "48 frames", False, True),
        ("polished", "premium", False, False),
        ("a slow push in on the bottle", "a gentle move towards the product", False, False),
        ("85 px / bigger", "100 px", False, False),
        ("85 px / bigger", "40 px", True, False),
        ("85 px / bigger", "smaller", True, False),
        ("louder", "3 dB quieter", True, False),
        ("red", "blue", True, False),
    ],
)
def test_only_a_contrary_request_undoes(earlier, later, is_undone, is_same):
    assert (undoes(ask(earlier), ask(later)), same_value(ask(earlier), ask(later))) == (is_undone, is_same)


NAMES = [
    ("title colour", "title color", "The Title's Colour", "colour of the titles", "TITLECOLOR", "title hue"),
    ("title size", "the title size", "size of the title", "title scale", "title font size", "size: title"),
    ("music volume", "music level", "the loudness of the music", "level of the music"),
    ("grey box centre", "gray boxes center"),
    ("depth of field", "Depth-of-Field", "the depth of field"),
    ("stabilisation", "stabilization"),
    ("shot 1.1", "Shot 1-1"),
    ("shot 11", "shot11"),
    ("camera A speed",),
    ("camera speed", "pace of the camera"),
    ("sharpness",),
    ("blur",),
    ("title",),
    ("subtitle size",),
]


def test_each_row_of_names_is_one_target_and_no_two_rows_are():
    keys = [{target_key(name) for name in row} for row in NAMES]
    assert [len(each) for each in keys] == [1] * len(NAMES)
    assert len(set.union(*keys)) == len(NAMES)


def test_a_stop_depends_on_the_turns_alone_and_not_on_units_spelling_or_repeats():
    chance = random.Random(5)
    spellings = (
        lambda seconds: f"{seconds} s",
        lambda seconds: f"{seconds * 1000} ms",
        lambda seconds: f"{seconds * 24} frames",
        lambda seconds: f"{seconds // 60}:{seconds % 60:02}",
        lambda seconds: f"{seconds // 60}m{seconds % 60:02}s",
        lambda seconds: f"00:{seconds // 60:02}:{seconds % 60:02}:00",
    )
    for _ in range(60):
        numbers = chance.sample(range(1, 200), chance.randint(3, 5))
        if chance.random() < 0.5:
            numbers.sort(reverse=chance.random() < 0.5)
        repeated = [number for number in numbers for _ in range(chance.randint(1, 2))]
        book, names = Book(), chance.choice(NAMES)
        for round, number in enumerate(repeated, 1):
            book.note(round, chance.choice(names), chance.choice(spellings)(number), rate=24)
        is_monotonic = numbers in (sorted(numbers), sorted(numbers, reverse=True))
        assert len(book.ledger.stop_lines) == (not is_monotonic), repeated


def test_directions_stop_on_the_second_turn_and_not_before():
    chance = random.Random(6)
    words = (("bigger", "10% larger", "a bit bigger", "+5%"), ("smaller", "20 px smaller", "less big", "-5%"))
    for _ in range(60):
        ways = chance.choices((0, 1), k=chance.randint(2, 5))
        values = [chance.choice(words[way]) for way in ways]
        turns = sum(ways[place] != ways[place - 1] for place in range(1, len(ways)))
        assert bool(lines(values, "title size")) == (turns >= 2), values

"""How statements are read. Each reading is what the artist is shown. Quoted words are left to a person."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.judges.audit.embedded.auditing.claims import Coloured, Narrowed, Unread
from core.judges.audit.embedded.auditing.reader import read_field
from core.spec.model import SpecField

WORDINGS = {
    "exactly 3 green vases": [
        "three green vases",
        "I need you to put three green vases in there, thanks!",
        "a trio of emerald vases",
        "green vases: 3",
        "green vase count: 3",
        "Subject: three green vases",
        "3 green vases, no more no less",
        "Just three green vases in the picture.",
    ],
    "at most 2 dogs": ["no more than two dogs", "fewer than 3 dogs"],
    "2 to 4 chairs": ["two to four chairs", "2-4 chairs"],
    "at least 1 lamp": ["There must be a lamp", "at least one lamp is visible", "Please include a lamp."],
    "no dog": [
        "No dogs.",
        "Exclude: dogs",
        "without any dogs",
        "zero dogs",
        "dog-free",
        "not a single dog, please",
    ],
    "no cat; no dog": ["avoid: cats, dogs", "no cats or dogs", "no cats, no dogs"],
    "no cat; no dog; no bird": ["no cats, dogs or birds"],
    "at least 1 dog; no cat": ["a dog but no cat"],
    "the vase is blue": ["make the vase blue", "The vase must be blue.", "vase: blue"],
    "the vase: left of the picture": [
        "the vase is in the left half of the image",
        "keep the vase on the left",
    ],
    "the vase: left of the lamp": ["the vase stands to the left of the lamp", "vase: left of the lamp"],
    "medium: photograph; not (medium: 3D render)": ["a real photo, not a 3D render"],
    "light direction: left": ["lit from the left", "key light from camera left", "light: from the left"],
    "place: kitchen; time: night": ["a kitchen at night", "Set in a kitchen, at night"],
    "nothing purple; nothing pink": ["no purple or pink"],
    "style: pixel art": ["pixel-art style"],
    "background colour: white; background detail: plain": ["white background; plain backdrop"],
    "palette: orange, cyan": ["palette: orange and teal", "orange and teal tones"],
}


def claims(statement, name="field 1"):
    found = read_field(SpecField(name=name, expect=statement))
    return [claim for claim in found if not isinstance(claim, Coloured)]


def reading(statement, name="field 1"):
    return "; ".join(map(str, claims(statement, name)))


@pytest.mark.parametrize(
    ("statement", "read"), [(statement, read) for read, each in WORDINGS.items() for statement in each]
)
def test_wordings_that_mean_the_same_read_the_same(statement, read):
    assert reading(statement) == read


@pytest.mark.parametrize(
    ("name", "statement", "read"),
    [
        ("vases", "3", "exactly 3 vases"),
        ("Cup count", "2", "exactly 2 cups"),
        ("Number of cats", "one", "exactly 1 cat"),
        ("vase colour", "blue", "the vase is blue"),
        ("props", "two cups", "exactly 2 cups"),
        ("avoid", "dogs, cats", "no dog; no cat"),
        ("avoid", "no dogs", "no dog"),
        ("watermark", "none", "no watermark"),
        ("no people", "yes", "no person"),
        ("background", "plain", "background detail: plain"),
        ("vehicle", "a car", "at least 1 car"),
        ("backdrop", "a beach", "place: beach"),
        ("no people in", "no people in the shot", "no person"),
    ],
)
def test_the_fields_name_supplies_a_missing_subject(name, statement, read):
    assert reading(statement, name) == read


@pytest.mark.parametrize(
    ("name", "statement", "read"),
    [
        ("desk", "two cups", "at least 2 cups; “two cups”"),
        ("logo", "flat vector", "“flat vector”"),
        ("foreground", "no people", "“no people”"),
        ("problem", "the car is red", "“the car is red”"),
        ("props", "a painting", "“a painting”"),
        ("must be gone", "the apple", "“the apple”"),
        ("not wanted", "a dog", "“a dog”"),
        ("avoid", "a dog on the sofa, and gloom", "“a dog on the sofa, and gloom”"),
    ],
)
def test_a_name_that_narrows_or_denies_is_not_ignored(name, statement, read):
    assert reading(statement, name) == read


@pytest.mark.parametrize(
    ("statement", "read"),
    [
        ("a rusty car", "at least 1 car; “a rusty car”"),
        ("A free-standing lamp", "at least 1 lamp; “a free-standing lamp”"),
        ("a two-storey house", "at least 1 house; “a two-storey house”"),
        ("two people talking", "at least 2 people; “two people talking”"),
        ("two cats on the sofa", "at least 2 cats; at least 1 sofa; “two cats on the sofa”"),
        ("a man with a hat", "at least 1 man; at least 1 hat; “a man with a hat”"),
        ("a red and white bus", "at least 1 bus; “a red and white bus”"),
        ("no cats, a wistful dog", "at least 1 dog; “no cats, a wistful dog”"),
        ("Night, wistful mood", "time: night; “wistful mood”"),
        ("a watercolour of a lighthouse", "style: watercolour; “a watercolour of a lighthouse”"),
        ("a painting above the sofa", "at least 1 sofa; “a painting above the sofa”"),
        ("a sofa, a painting", "at least 1 sofa; “a painting”"),
    ],
)
def test_a_long_statement_is_decided_only_as_far_as_it_was_read(statement, read):
    assert reading(statement) == read


@pytest.mark.parametrize(
    "statement",
    [
        "Cool Nordic whites",
        "Shallow focus",
        "she waits",
        "a cap hiding his eyes",
        "a dog out in the garden",
        "the car is too red",
        "the car was red",
        "anything but pink",
        "Gold, black and white",
        "the cup is smaller than a horse",
        "a two storey house",
        "a sea horse",
        "a ring of fire",
        "a dog-shaped shadow",
        "an off-screen dog",
        "the dog's bowl",
        "lose the dog and the cat",
        "cats and dogs are bad news",
        "cats and dogs ruin it",
        "the dog is not in the frame",
        "the dog is turned left",
        "no people except the chef",
        "no people, just the chef",
        "no cats, blue sky",
        "no chair without a cushion",
        "A red car. That is not the one.",
        "a red car?",
        "a loaf cut into slices",
        'a sign that says "no dogs"',
    ],
)
def test_words_that_might_mean_something_else_are_left_whole_to_a_person(statement):
    assert claims(statement) == [Unread(statement)]


@pytest.mark.parametrize("statement", ["no trees on the hill", "no dead trees", "a hill with no trees"])
def test_an_absence_that_other_words_narrow_is_never_read_as_the_whole_absence(statement):
    assert isinstance(claims(statement)[-1], Narrowed)


STATEMENTS = [statement for each in WORDINGS.values() for statement in each]
VOCABULARY = sorted({word for statement in STATEMENTS for word in statement.split()})


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(VOCABULARY) | st.text(max_size=4), min_size=1, max_size=9).map(" ".join))
def test_any_words_give_a_reading(words):
    assert reading(f"{words} .")


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.sampled_from(STATEMENTS), st.sampled_from(["glorpish", "wistful", "barely", "melting"]), st.data())
def test_an_unknown_word_is_never_dropped_wherever_it_stands(statement, word, data):
    words = statement.split()
    words.insert(data.draw(st.integers(0, len(words))), word)
    left = [claim.text for claim in claims(" ".join(words)) if isinstance(claim, Unread | Narrowed)]
    assert any(word in text for text in left)

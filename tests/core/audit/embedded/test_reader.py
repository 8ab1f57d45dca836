"""How statements are read. Each reading is what the artist is shown."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.audit.embedded.reader import read_field
from core.spec.model import SpecField

WORDINGS = {
    "exactly 3 green vases": [
        "three green vases",
        "I need you to put three green vases in there, thanks!",
        "a trio of emerald vases",
        "3x green vase",
        "green vases: 3",
        "How many green vases? Three.",
        "3 green vases, no more no less",
        "Client has asked for precisely 3 green vases",
    ],
    "at most 2 dogs": ["no more than two dogs", "fewer than 3 dogs", "2 dogs max", "<= 2 dogs"],
    "2 to 4 chairs": ["between two and four chairs", "2-4 chairs"],
    "at least 1 lamp": [
        "One can see a lamp",
        "Don't forget the lamp!",
        "could you work in a lamp, if possible?",
    ],
    "no dog": [
        "No dogs.",
        "Exclude: dogs",
        "w/o dogs",
        "the frame is dog-free",
        "there mustn't be any dogs",
        "zero dogs",
        "not a single dog, please",
        "Under no circumstances show a dog",
        "no more dogs",
        "dogs are a no-go for this one",
    ],
    "no cat; no dog": ["neither cats nor dogs", "avoid: cats, dogs", "no cats or dogs"],
    "at least 1 dog; no cat": ["a dog but no cat", "make it a dog, not a cat"],
    "the vase is blue": [
        "paint the vase blue",
        "the vase's colour is blue",
        "Blue is the colour of the vase",
    ],
    "the vase is shiny": ["give the vase a glossy finish", "vase finish -> polished"],
    "the vase: left of the picture": [
        "the vase is towards the left edge of the image",
        "On the left, the vase",
        "keep the vase left of centre",
        "the vase belongs in the left half, not the right",
    ],
    "the vase: left of the lamp": [
        "To the left of the lamp, draw the vase",
        "Relative to the lamp, the vase is on the left",
        "the lamp has the vase on its left",
        "from left to right, the vase then the lamp",
        "the vase is further to the left in the image than the lamp",
    ],
    "medium: photograph; not (medium: 3D render)": [
        "a real photo, not a render",
        "photograph rather than CG",
    ],
    "light direction: left": ["lit from the left", "the key light comes from the left"],
}


def reading(statement, name="field 1"):
    return "; ".join(map(str, read_field(SpecField(name=name, expect=statement))))


@pytest.mark.parametrize(
    ("statement", "read"), [(statement, read) for read, each in WORDINGS.items() for statement in each]
)
def test_wordings_that_mean_the_same_read_the_same(statement, read):
    assert reading(statement) == read


@pytest.mark.parametrize(
    ("name", "statement", "read"),
    [
        ("vases", "3", "exactly 3 vases"),
        ("avoid", "dogs, cats", "no dog; no cat"),
        ("avoid", "no dogs", "no dog"),
        ("watermark", "none", "no watermark"),
        ("no people", "yes", "no person"),
        ("light", "soft", "light quality: soft"),
    ],
)
def test_the_fields_name_supplies_a_missing_subject(name, statement, read):
    assert reading(statement, name) == read


@pytest.mark.parametrize(
    "statement",
    [
        "two people talking",
        "a man pushes a cart",
        "the dog is turned left",
        "the dog is looking at the camera",
    ],
)
def test_words_that_code_cannot_check_are_kept_for_entailment(statement):
    assert f"“{statement}”" in reading(statement)


def test_a_direction_is_not_a_place():
    assert "of the picture" not in reading("the dog is turned left")


def test_a_condition_is_left_whole_to_a_person():
    assert reading("no people except the chef") == "“no people except the chef”"


VOCABULARY = sorted({word for each in WORDINGS.values() for statement in each for word in statement.split()})


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(VOCABULARY) | st.text(max_size=4), min_size=1, max_size=9).map(" ".join))
def test_any_words_give_a_reading(words):
    assert reading(f"{words} .")


@pytest.mark.parametrize(
    "statement",
    [
        "a loaf cut into slices",
        "a loaf, cut in half",
        "the cake is cut into six",
        "a girl skipping",
        "a cat hiding under a table",
        "a waiter drops a tray",
        "a cut flower",
        "a man taking out a wallet",
    ],
)
def test_what_a_thing_does_or_undergoes_is_no_denial(statement):
    assert not any(part.startswith(("no ", "not ")) for part in reading(statement).split("; "))


@pytest.mark.parametrize(
    "statement", ["cut the dog", "please drop the dog", "the dog must be removed", "dog hidden from view"]
)
def test_the_same_verbs_deny_as_orders(statement):
    assert reading(statement) == "no dog"

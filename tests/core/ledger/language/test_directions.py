import pytest

from core.ledger.language.directions import Direction, direction_of, quality_named
from core.ledger.language.qualities import QUALITIES


@pytest.mark.parametrize(
    ("words", "way"),
    [
        ("10% bigger", Direction("size", 1)),
        ("too big", Direction("size", -1)),
        ("not big enough", Direction("size", 1)),
        ("not so loud", Direction("volume", -1)),
        ("less warm", Direction("warmth", -1)),
        ("crisp", Direction("sharpness", 1)),
        ("less blur", Direction("sharpness", 1)),
        ("too much contrast", Direction("contrast", -1)),
        ("a bit to the left", Direction("horizontal position", -1)),
        ("move up", Direction("vertical position", 1)),
        ("down", Direction("", -1)),
        *((words, None) for words in ("85 px", "just right", "no bigger", "bigger and louder")),
    ],
)
def test_which_way_words_point(words, way):
    assert direction_of(words) == way


@pytest.mark.parametrize("quality", QUALITIES, ids=lambda quality: quality.name)
def test_the_usual_words_for_a_quality_point_opposite_ways(quality):
    assert [direction_of(end.word).sign for end in (quality.more, quality.less)] == [1, -1]


def test_the_quality_that_a_name_ends_in():
    assert [quality_named(name) for name in ("music loudness", "title font size", "title")] == [
        "volume",
        "size",
        "",
    ]

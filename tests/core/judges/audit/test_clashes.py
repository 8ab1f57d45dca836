import pytest

from core.judges.audit.clashes import beside_the_spec
from core.spec.model import Spec, SpecField
from core.spec.words import name_for
from tests.support.ledgers import Book


def spec_of(name, expect):
    return Spec(fields=(SpecField(name=name or name_for(expect), expect=expect),))


@pytest.mark.parametrize(
    ("name", "expect", "target", "against", "allowed"),
    [
        ("duration", "10 s", "duration", "8 s", "0:10"),
        ("format", "1920x1080, 24 fps, 10 seconds", "length of the film", "12 seconds", "240 frames"),
        ("length", "between 8 and 12 s", "running time", "15 s", "9 s"),
        ("frames", "240", "total duration", "8 s", "10 s"),
        ("size", "1920x1080", "resolution", "1280 x 720", "1080p"),
        ("aspect", "16:9", "resolution", "1080x1080", "1280x720"),
        ("aspect", "16:9 or 1:1", "aspect ratio", "9:16", "1:1"),
        ("rate", "24 fps", "frame rate", "25", "24 fps"),
        ("audio", "-23 LUFS, true peak -1 dBTP", "loudness", "-14 LUFS", "-23.5 LUFS"),
        ("title colour", "white", "title color", "red", "ivory"),
        ("", "the car is red", "car colour", "dark blue", "crimson"),
        ("logo colour", "#00A86B", "colour of the logo", "#FF0000", "#00A96C"),
        ("text", 'the title reads "Summer Sale"', "title text", '"Winter Sale"', "“Summer Sale”"),
        ("title size", "at least 60 px", "the title's size", "40 px", "85 px"),
        ("title", "about 80 px", "title size", "40 px", "85 px"),
    ],
)
def test_a_value_that_a_field_rules_out_is_a_clash(name, expect, target, against, allowed):
    book = Book()
    for wanted in (against, allowed):
        book.note(1, target, wanted, rate=24)
    (clash,) = beside_the_spec(book.ledger, spec_of(name, expect)).clashes
    assert clash.fix == "F1" and against in clash.text and expect in clash.text


@pytest.mark.parametrize(
    ("name", "expect", "target", "wanted"),
    [
        ("duration", "10 s", "logo duration", "2 s"),
        ("duration", "10 s", "duration", "2 s longer"),
        ("duration", "10 s", "duration", "8-12 s"),
        ("size", "1920x1080", "logo size", "200x200"),
        ("size", "1920x1080", "title size", "85 px"),
        ("loudness", "-23 LUFS", "music volume", "-30 LUFS"),
        ("true peak", "-1 dBTP", "loudness", "-14 LUFS"),
        ("title", "on a red banner", "title colour", "white"),
        ("title", "40 px from the edge", "title size", "85 px"),
        ("title colour", "not red", "title colour", "blue"),
        ("title", 'reads "Sale"', "title", "bigger"),
        ("text", 'the title reads "Sale"', "caption text", '"Ends soon"'),
        ("text", 'the title reads "Sale"', "title font", '"Futura"'),
    ],
)
def test_there_is_no_clash_unless_it_is_certain(name, expect, target, wanted):
    book = Book()
    book.note(1, target, wanted, rate=24)
    assert not beside_the_spec(book.ledger, spec_of(name, expect)).clashes


def test_a_stop_line_never_keeps_what_the_spec_rules_out():
    book = Book()
    book.waver("title size", "85 px", "40 px", "85 px")
    (line,) = beside_the_spec(book.ledger, spec_of("title size", "at least 60 px")).stop_lines
    assert not line.keep and line.text.startswith("Keep title size to the spec (at least 60 px):")

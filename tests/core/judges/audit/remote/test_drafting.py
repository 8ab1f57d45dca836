import pytest

from core.errors import ModelFailure
from core.judges.audit.remote.drafting import draft_with_model
from core.models.calls import MemoryJournal
from core.spec.drafts.model import STARTING_FIELDS
from core.spec.prose.drafting import draft_from_brief
from core.task import Task
from tests.support.briefs import CLIENT_MAIL

VASE = "We'd like a green vase on a wooden table for the spring newsletter."
WALL = "The wall behind it should be white, with no pictures."
SHAPE = "It needs to be 16:9."
WHOLE = [
    ("subject", VASE, "a green vase", "required"),
    ("table", "on a wooden table", "the vase is on a wooden table", "normal"),
    ("wall", WALL.replace("behind", "behnd"), "the wall behind the vase is white", "normal"),
    ("pictures", WALL.lower(), "no pictures", "minor"),
    ("aspect ratio", SHAPE, "16:9", "normal"),
]


@pytest.fixture
def draft(server, client):
    def draft(*fields, brief=CLIENT_MAIL):
        parts = [dict(zip(("name", "source", "statement", "weight"), each, strict=True)) for each in fields]
        server.reply = lambda *asked: {"fields": parts, "notes": ["For print.", " "], "title": "Key\nart"}
        return draft_with_model(draft_from_brief(brief), client, MemoryJournal(), Task())

    return draft


def offered(draft):
    return [line.field.expect for line in draft.origin.lines if not line.ticked]


def test_each_field_stands_beside_the_brief_s_own_sentence(draft):
    drafted = draft(*reversed(WHOLE))
    assert drafted.spec.fields[:2] == STARTING_FIELDS
    assert [(line.field.name, line.source) for line in drafted.origin.lines[2:] if line.ticked] == [
        ("table", VASE),
        ("subject", VASE),
        ("pictures", WALL),
        ("wall", WALL),
        ("aspect ratio", SHAPE),
    ]
    assert [each.name for each in drafted.spec.fields if each.required or each.minor] == [
        "subject",
        "pictures",
    ]
    assert offered(drafted) == ["Hope you had a good weekend", "Could you get it to us"]
    assert (drafted.spec.title, drafted.spec.notes) == ("Key art", ("For print.",))
    assert drafted.notices == ("Left out: the signature.",)


def test_the_model_is_sent_neither_a_picture_nor_the_signature(draft, server):
    draft(*WHOLE)
    (request,) = server.requests
    assert "wooden table" in request.text and "1632" not in request.text and not request.pictures


@pytest.mark.parametrize(
    ("left_out", "statement"), [(1, "a green vase on a wooden table"), (3, "no pictures"), (4, "16:9")]
)
def test_what_the_model_leaves_out_is_offered_unticked(draft, left_out, statement):
    drafted = draft(*WHOLE[:left_out], *WHOLE[left_out + 1 :])
    assert statement in offered(drafted)
    assert "left out" in drafted.notices[0]


@pytest.mark.parametrize(
    "invented",
    [
        ("cat", "We would also like a black cat.", "a black cat", "normal"),
        ("cat", "", "a black cat", "normal"),
        ("size", SHAPE, "1920x1080", "normal"),
        ("title", VASE, 'the title reads "Spring Sale"', "normal"),
        ("glaze", VASE, "the vase is #00A86B", "normal"),
    ],
)
def test_what_is_not_in_the_brief_is_not_ticked(draft, invented):
    drafted = draft(*WHOLE, invented)
    assert invented[2] in offered(drafted) and len(drafted.spec.fields) == len(WHOLE) + 2
    assert "could not be found in the brief" in drafted.notices[0]


def test_repeats_and_blanks_are_tidied(draft):
    brief = "A vase and an apple in soft light."
    drafted = draft(
        ("subject", brief, "a vase", "required"),
        ("Subject", brief, "an apple", "minor"),
        ("again", brief, "A vase", "normal"),
        ("", brief, "soft\nlight", "normal"),
        ("blank", brief, " ", "normal"),
        brief=brief,
    )
    assert [(each.name, each.expect) for each in drafted.spec.fields[2:]] == [
        ("subject", "a vase"),
        ("Subject 2", "an apple"),
        ("soft light", "soft light"),
    ]


def test_a_model_that_finds_nothing_loses_nothing(draft):
    drafted = draft(brief="A red door.")
    assert (drafted.spec.fields, offered(drafted)) == (STARTING_FIELDS, ["a red door"])
    assert "none of it is ticked" in drafted.notices[0]


def test_a_failed_model_gives_no_draft(server, draft):
    server.script.extend(["malformed reply"] * 3)
    with pytest.raises(ModelFailure, match="malformed"):
        draft(*WHOLE)

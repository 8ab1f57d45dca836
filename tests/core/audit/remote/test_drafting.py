import pytest

from core.audit.remote.drafting import draft_with_model
from core.errors import BadInput, ModelFailure
from core.models.calls import MemoryJournal
from core.spec.draft import STARTING_FIELDS
from core.task import Task


def draft(client, brief="three green vases, soft light"):
    return draft_with_model(brief, client, MemoryJournal(), Task())


def drafting(server, *fields):
    parts = [dict(zip(("name", "statement", "weight"), each, strict=True)) for each in fields]
    server.reply = lambda *asked: {"fields": parts, "notes": ["For print.", " "], "title": "Key\nart"}


def test_a_draft_begins_with_the_two_removable_fields(server, client):
    fields = draft(client).fields
    assert fields[:2] == tuple(STARTING_FIELDS)
    assert [field.expect for field in fields[2:]] == ["three green vases", "soft light"]
    assert not server.requests[0].pictures


def test_repeats_and_blanks_are_tidied(server, client):
    drafting(
        server,
        ("subject", "a vase", "required"),
        ("Subject", "an apple", "minor"),
        ("again", "A vase", "normal"),
        ("", "soft\nlight", "normal"),
        ("blank", " ", "normal"),
    )
    spec = draft(client)
    assert [(each.name, each.expect, each.required, each.minor) for each in spec.fields[2:]] == [
        ("subject", "a vase", True, False),
        ("Subject 2", "an apple", False, True),
        ("field", "soft light", False, False),
    ]
    assert (spec.title, spec.notes) == ("Key art", ("For print.",))


def test_a_brief_with_nothing_to_check_is_refused(server, client):
    drafting(server)
    with pytest.raises(BadInput, match="nothing to check"):
        draft(client)


def test_a_failed_model_gives_no_draft(server, client):
    server.script.extend(["malformed reply"] * 3)
    with pytest.raises(ModelFailure, match="malformed"):
        draft(client)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import BadInput
from core.project.revisions import approve_draft, approved_revision, save_spec, waiting_draft, with_identities
from core.project.shots.naming import ensure_shot
from core.project.storage.store import Project
from tests.support.projects import spec_of


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "show.stopline", create=True) as opened:
        yield opened


def ids(spec):
    return {field.name: field.id for field in spec.fields}


def test_the_same_spec_is_not_a_new_revision(project):
    shot = ensure_shot(project, "sh010")
    first = save_spec(project, shot, spec_of(subject="a vase"), "Ada")
    assert save_spec(project, shot, spec_of(subject="a vase"), "Ben") == first
    second = save_spec(project, shot, spec_of(subject="two vases"), "Ben")
    assert (second.ordinal, second.author, second.approved_by) == (2, "Ben", "Ben")


def test_a_draft_is_not_in_force_until_a_person_approves_it(project):
    shot = ensure_shot(project, "sh010")
    first = save_spec(project, shot, spec_of(subject="a vase"), "Ada")
    draft = save_spec(project, shot, spec_of(subject="two vases"), "Ada", draft=True)
    assert (approved_revision(project, shot), waiting_draft(project, shot)) == (first, draft)
    with pytest.raises(BadInput, match="needs a name"):
        approve_draft(project, shot, " ")
    approved = approve_draft(project, shot, "Ben")
    assert (approved.id, approved.author, approved.approved_by) == (draft.id, "Ada", "Ben")
    assert approved_revision(project, shot) == approved
    with pytest.raises(BadInput, match="no draft"):
        approve_draft(project, shot, "Ben")


def test_a_field_keeps_its_identity_when_reworded_renamed_or_brought_back():
    first = with_identities(spec_of(subject="a vase", light="soft", mood="calm"), [])
    second = with_identities(spec_of(Subject="two vases", lighting="soft", medium="a render"), [first])
    third = with_identities(spec_of(mood="tense"), [first, second])
    assert ids(second)["Subject"] == ids(first)["subject"]
    assert ids(second)["lighting"] == ids(first)["light"]
    assert ids(second)["medium"] not in ids(first).values()
    assert ids(third)["mood"] == ids(first)["mood"]


def test_an_editor_can_change_both_name_and_statement():
    first = with_identities(spec_of(subject="a vase"), [])
    edited = spec_of(subject="new", hero={"expect": "a jug", "id": ids(first)["subject"]})
    second = ids(with_identities(edited, [first]))
    assert second["hero"] == ids(first)["subject"] != second["subject"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.dictionaries(st.sampled_from("abcd"), st.sampled_from("xyz"), min_size=1), max_size=6))
def test_ids_are_distinct_and_stable_through_any_history(history):
    specs = []
    for statements in history:
        specs.append(with_identities(spec_of(**statements), specs))
        assert len(set(ids(specs[-1]).values())) == len(statements)
        assert with_identities(spec_of(**statements), specs) == specs[-1]

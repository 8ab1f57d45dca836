"""Answers by eye: what they change, what they outlive, and how they merge."""

import random
import shutil
from pathlib import Path

import pytest

from core.calibration.suite import Suite
from core.documents import read_document
from core.errors import BadInput
from core.judges.audit.rules import Override
from core.media.options import DecodeOptions
from core.project.reviews.ledgers import read_ledger
from core.project.reviews.results import review_detail
from core.project.revisions import save_spec
from core.project.shots.listing import list_shots
from core.project.shots.setups import ShotSetup, set_up_shot
from core.project.shots.versions import remove_version
from core.project.storage.identity import FORMAT
from core.project.storage.store import Project
from core.task import Task
from core.usecases.importing import candidates as culling
from core.usecases.importing.versions import override_decode
from core.usecases.ledger.approvals import sign_off
from core.usecases.ledger.for_artists import artist_view
from core.usecases.reviewing.assessment import assess
from core.usecases.reviewing.by_eye import add_override
from core.usecases.reviewing.checklist import Walk
from core.usecases.reviewing.workspace import Workspace
from core.usecases.studies.own_suites import write_own_suite
from core.usecases.teamwork.merging import merge_project, send_shots
from core.usecases.teamwork.resolving import disputes, resolve_dispute
from tests.support.checklist import NO, SPEC, YES, answer, checked_still, fixes, judges_that_see
from tests.support.judges import scripted_judges, write_picture
from tests.support.media import finished
from tests.support.projects import audited, spec_of, verdicts
from tests.support.shows import note


@pytest.fixture
def first(workspace, tmp_path):
    return checked_still(workspace, tmp_path)


def state(workspace, detail):
    return assess(workspace.project, detail.review.version_id).state


def version_of(workspace, detail):
    return assess(workspace.project, detail.review.version_id).version


def again(workspace, detail, judges=None, **changes):
    save_spec(workspace.project, detail.revision.shot_id, spec_of(**SPEC | changes), "Ada")
    return audited(workspace, version_of(workspace, detail), audit_panel=judges, afresh=True)


def reread(workspace, detail):
    return review_detail(workspace.project, detail.review.id)


def override(workspace, detail, field, verdict):
    word = Override(field=field, verdict=verdict, by="Lea", reason="I looked.", wrong="observation")
    add_override(workspace.project, detail.review.id, word)
    return reread(workspace, detail)


def test_a_yes_passes_a_no_opens_a_fix_and_taking_it_back_withdraws_it(workspace, first):
    assert state(workspace, first) == "review"
    summary = answer(workspace, first, light=YES).review.summary
    assert (summary.checked, summary.by_eye, summary.left, state(workspace, first)) == (1, 1, 2, "pass")
    assert answer(workspace, first, mood=NO).result.reinforce == "mood"
    (fix,) = read_ledger(workspace.project, first.revision.shot_id).open
    assert (fix.id, fix.now, fix.wanted, state(workspace, first)) == (
        "F1",
        "No, by eye (Ada)",
        "calm",
        "reject",
    )
    taken_back = answer(workspace, first, mood=None)
    assert (fixes(workspace, first), state(workspace, first)) == ([("F1", "mood", "stale")], "pass")
    assert [(each.field, each.verdict) for each in taken_back.answers] == [
        ("light", YES),
        ("mood", NO),
        ("mood", None),
    ]


def test_fixes_keep_their_ids_whatever_is_answered_later(workspace, first):
    answer(workspace, first, grain=NO)
    note(workspace, version_of(workspace, first), "Not there yet.")
    answer(workspace, answer(workspace, first, grain=YES, mood=NO), grain=NO)
    assert fixes(workspace, first) == [("F1", "grain", "open"), ("F2", "", "open"), ("F3", "mood", "open")]


def test_the_next_version_is_asked_afresh_and_its_yes_closes_the_fix(workspace, first, tmp_path):
    answer(workspace, first, mood=NO, light=YES)
    second = checked_still(workspace, tmp_path, "vase_v002.png", shade=5)
    assert (second.result.left, fixes(workspace, second)) == (3, [("F1", "mood", "open")])
    answer(workspace, second, mood=YES, light=YES)
    assert (state(workspace, first), state(workspace, second)) == ("reject", "pass")
    assert [fix.id for fix in artist_view(workspace.project, second.review.version_id).just_fixed] == ["F1"]
    answer(workspace, checked_still(workspace, tmp_path, "vase_v003.png", shade=9), mood=NO)
    assert read_ledger(workspace.project, first.revision.shot_id).fix("F1").regression


def test_an_answer_outlives_reviews_and_revisions_but_not_a_rewording(workspace, first):
    answer(workspace, first, mood=NO, light=YES)
    revised = again(workspace, first, size="16:9", mood={"expect": "calm", "minor": True})
    assert (verdicts(revised)["mood"], verdicts(revised)["light"]) == (NO, YES)
    assert (fixes(workspace, revised), state(workspace, revised)) == ([("F1", "mood", "open")], "pass")
    reworded = again(workspace, first, mood="stormy")
    assert (verdicts(reworded)["mood"], verdicts(reworded)["light"]) == ("unverifiable", YES)
    assert fixes(workspace, reworded) == [("F1", "mood", "stale")]
    assert list_shots(workspace.project)[0].changed_after_review == ("mood",)


def test_an_answer_is_about_the_picture_as_it_was_decoded(workspace, first):
    answer(workspace, first, mood=YES)
    override_decode(workspace.project, first.review.version_id, DecodeOptions(rotation=90), Task())
    with pytest.raises(BadInput, match="decoded differently"):
        answer(workspace, first, light=YES)
    assert again(workspace, first).result.by_eye == 0


def test_an_answer_stands_against_a_later_model_and_says_so(workspace, first):
    answer(workspace, first, mood=NO, light=YES)
    later = again(workspace, first, judges_that_see("calm", "hard light"))
    result = later.result
    assert (result.checked, result.by_eye, result.contested) == (3, 0, ("mood", "light"))
    assert fixes(workspace, later) == [("F1", "mood", "open"), ("F2", "light", "fixed")]
    assert "disagree" in artist_view(workspace.project, later.review.version_id).notices[0]
    left_to_the_models = answer(workspace, later, mood=None, light=None)
    assert (left_to_the_models.result.reinforce, left_to_the_models.result.contested) == ("light", ())
    assert fixes(workspace, later) == [("F1", "mood", "stale"), ("F2", "light", "open")]


def test_under_a_provisional_observer_a_no_rejects_and_a_yes_does_not_pass(workspace, tmp_path):
    with Workspace(workspace.project.path, audit_panel=scripted_judges(standing="provisional")) as doubted:
        first = answer(doubted, checked_still(doubted, tmp_path), mood=NO)
        assert (fixes(doubted, first), state(doubted, first)) == ([("F1", "mood", "open")], "reject")
        second = answer(doubted, checked_still(doubted, tmp_path, "vase_v002.png", 5), mood=YES, light=YES)
        assert (fixes(doubted, second), state(doubted, second)) == ([("F1", "mood", "fixed")], "review")


def test_of_an_answer_and_an_override_the_later_stands(workspace, first):
    answer(workspace, first, mood=NO)
    assert verdicts(override(workspace, first, "mood", YES))["mood"] == YES
    assert fixes(workspace, first) == [("F1", "mood", "stale")]
    assert override(workspace, first, "subject", "unverifiable").result.checked == 1
    result = answer(workspace, first, subject=NO).result
    assert (result.checked, result.by_eye, result.reinforce, result.contested) == (1, 1, "subject", ())


@pytest.mark.parametrize(
    ("answers", "by", "cause"),
    [
        ({"mood": YES, "subject": NO}, "Ada", "already a match"),
        ({"mood": YES, "colour": NO}, "Ada", "no field named 'colour'"),
        ({"mood": YES}, " ", "needs a name"),
    ],
)
def test_a_refusal_records_none_of_the_answers(workspace, first, answers, by, cause):
    with pytest.raises(BadInput, match=cause):
        answer(workspace, first, by, **answers)
    assert not reread(workspace, first).answers


def test_a_candidate_is_promoted_before_it_is_checked(workspace, first, tmp_path):
    shot_id, take = first.revision.shot_id, finished(write_picture(tmp_path / "take.png", shade=20))
    culling.add_candidates(workspace.project, shot_id, [take], "Ada", Task())
    (candidate,) = culling.ranked(workspace.project, shot_id)
    with pytest.raises(BadInput, match="Promote it"):
        answer(workspace, audited(workspace, candidate.version), mood=YES)
    promoted = audited(workspace, culling.promote(workspace.project, candidate.version))
    assert answer(workspace, promoted, mood=YES).result.by_eye == 1


def test_a_no_after_a_sign_off_makes_it_lapse(workspace, first):
    sign_off(workspace.project, answer(workspace, first, light=YES).review.version_id, "Lea")
    assert state(workspace, answer(workspace, first, mood=YES)) == "signed off"
    assert state(workspace, answer(workspace, first, mood=NO)) == "reject"


def test_an_answer_goes_with_its_version_or_its_judge(workspace, first, tmp_path):
    second = answer(workspace, checked_still(workspace, tmp_path, "vase_v002.png", 5), mood=NO)
    remove_version(workspace.project, second.review.version_id, "Ada")
    answer(workspace, first, light=NO)
    assert fixes(workspace, first) == [("F1", "mood", "stale"), ("F2", "light", "open")]
    set_up_shot(workspace.project, first.revision.shot_id, ShotSetup(judges=("measurement",)), "Lea")
    assert not read_ledger(workspace.project, first.revision.shot_id).open


def test_an_answer_is_never_a_label_to_mark_a_model_by(workspace, first, tmp_path):
    override(workspace, answer(workspace, first, mood=NO), "grain", NO)
    second = checked_still(workspace, tmp_path, "vase_v002.png", 5)
    answer(workspace, second, mood=YES, light=YES, grain=YES)
    assert again(workspace, second, judges_that_see("hard light")).result.contested == ("light",)
    sign_off(workspace.project, second.review.version_id, "Lea")
    path, _ = write_own_suite(workspace.project, "observer", tmp_path / "suite", Task())
    overridden, signed = read_document(path, Suite).cases
    assert (overridden.false, signed.true) == (("fine grain",), ("a green vase", "calm"))


@pytest.fixture
def colleague(workspace, first, tmp_path):
    send_shots(workspace.project, tmp_path / "theirs.stopline", Task())
    with Workspace(tmp_path / "theirs.stopline") as theirs:
        yield theirs


def exchange(one, other):
    merge_project(one.project, other.project.path, Task())
    merge_project(other.project, one.project.path, Task())


def test_answers_on_different_fields_all_count_after_a_merge(workspace, colleague, first):
    answer(workspace, first, mood=NO, grain=YES)
    answer(colleague, first, "Lea", light=NO, grain=YES)
    exchange(workspace, colleague)
    for copy in (workspace, colleague):
        assert fixes(copy, first) == [("F1", "mood", "open"), ("F2", "light", "open")]
        assert (reread(copy, first).review.summary.by_eye, disputes(copy.project)) == (3, [])


@pytest.mark.parametrize("overridden", [False, True])
def test_opposite_words_on_one_field_are_a_conflict_until_a_side_is_chosen(
    workspace, colleague, first, overridden
):
    answer(workspace, first, mood=NO)
    override(colleague, first, "mood", YES) if overridden else answer(colleague, first, "Lea", mood=YES)
    exchange(workspace, colleague)
    (dispute,) = disputes(workspace.project)
    assert (dispute.about, dispute.sides[0].said) == ("The verdict on mood in v001", "By eye: no.")
    assert verdicts(reread(workspace, first))["mood"] == YES
    resolve_dispute(workspace.project, dispute, 0, "Max")
    exchange(workspace, colleague)
    assert (fixes(colleague, first), disputes(colleague.project)) == ([("F1", "mood", "open")], [])


def test_the_ledger_agrees_with_the_audit_after_any_answers_and_merges(workspace, colleague, first):
    chance = random.Random(5)
    for step in range(24):
        copy = chance.choice((workspace, colleague))
        answer(copy, first, **{chance.choice(("mood", "light", "grain")): chance.choice((YES, NO, None))})
        if step % 6 == 5:
            exchange(workspace, colleague)
            assert fixes(workspace, first) == fixes(colleague, first)
        failed = {name for name, verdict in verdicts(reread(copy, first)).items() if verdict == NO}
        assert {target for _, target, state in fixes(copy, first) if state == "open"} == failed


def test_a_format_1_project_is_only_migrated_by_its_first_change(workspace, tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[3] / "formats" / "format-1.stopline", tmp_path))
    released = path.read_bytes()
    merge_project(workspace.project, path, Task())
    with Workspace(path) as old:
        shot = next(each for each in list_shots(old.project) if each.name == "vase")
        assert path.read_bytes() == released
        assert (
            answer(old, review_detail(old.project, shot.versions[0].review.id), mood=YES).result.by_eye == 1
        )
    formats = []
    for each in (path, *path.with_suffix(".backups").iterdir()):
        with Project(each) as project:
            formats.append(project.read(lambda db: db.execute("pragma user_version").fetchone()[0]))
    assert formats == [FORMAT, 1]


def test_the_walk_skips_what_is_answered_and_takes_back_in_reverse():
    walk = Walk({"a": None, "b": YES, "c": None, "d": None})
    assert (walk.answer(NO), walk.current) == ("a", "c")
    walk.step(1)
    assert (walk.answer(YES), walk.answer(YES), walk.current, walk.left) == ("d", None, None, ["c"])
    assert [walk.take_back(), walk.take_back(), walk.take_back()] == ["d", "a", None]
    walk.follow({"b": YES, "c": None})
    assert walk.current == "c"

"""Caps, exemptions and the outcome, from stored records alone."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import BadInput
from core.judges.film.axes import AXES, CAPPED_BY, DIALS
from core.judges.film.record import (
    AxisScore,
    Comparison,
    Contradiction,
    Exemption,
    FilmRecord,
    FixMark,
    NewFix,
    Taste,
)
from core.judges.film.rules import decide_film
from core.usecases.reviewing.outcome import decide
from tests.support.ledgers import known_fix

SILENT = Exemption(declaration="sound none")
TEXTLESS = Exemption(declaration="no text", frames_read=(0, 5))
BOTH_WON = ("won", "won")


def record(scores=None, dials=None, rest=8, standing="calibrated", fixes=(), marks=(), lessons=(), **others):
    points = dict.fromkeys(AXES, rest) | (scores or {})
    return FilmRecord(
        model="a model",
        standing=standing,
        taste=Taste(
            scores=[
                AxisScore(axis=axis, evidence="seen", frame=0, score=n) for axis, n in points.items() if n
            ],
            fixes=fixes,
            marks=marks,
        ),
        comparisons=[
            Comparison(
                dial=dial,
                reference=f"reference {seat}",
                content=str(seat),
                shown_first="film",
                result=result,
                fixes=[each for each in lessons if result == "lost" and each.axis in CAPPED_BY[dial]],
            )
            for dial, results in (dict.fromkeys(DIALS, BOTH_WON) | (dials or {})).items()
            for seat, result in enumerate(results)
        ],
        **others,
    )


def new_fix(axis, target, wanted="more"):
    return NewFix(axis=axis, target=target, now="", wanted=wanted, text="Do it.", frame=0)


def known(source, state="open", **others):
    return known_fix(id="F1", source=source, state=state, target="title size", **others)


def test_a_dial_lost_to_both_caps_at_six_and_only_lowers():
    scores = decide_film(record({"motion": 9, "pace": 5}, {"motion": ("lost", "lost")})).scores
    assert (scores["motion"], scores["pace"]) == (6, 5)


@pytest.mark.parametrize("loss", ["lost", "tied", "unanswered"])
def test_one_loss_caps_at_seven(loss):
    scores = decide_film(record({"type": 9}, {"text": ("won", loss)})).scores
    assert scores == dict.fromkeys(AXES, 8) | {"type": 7}


def test_no_answers_at_all_cap_every_dialled_axis_and_leave_hook_and_sound():
    verdict = decide_film(record(rest=9, dials=dict.fromkeys(DIALS, ("unanswered", "unanswered"))))
    assert verdict.scores == dict.fromkeys(AXES, 6) | {"hook": 9, "sound": 9}
    assert not verdict.uncompared


def test_a_silent_film_that_declares_it_passes_on_seven_axes():
    verdict = decide_film(record({"sound": None}, exemptions=[SILENT]))
    assert len(verdict.scores) == 7 and verdict.exempt == ("sound",) and not verdict.unscored
    assert decide(verdict, []).outcome == "pass"


def test_no_text_drops_the_axis_and_its_dial_whatever_was_said_of_them():
    stored = record({"type": 1}, {"text": ()}, exemptions=[TEXTLESS], fixes=[new_fix("type", "title size")])
    verdict = decide_film(stored)
    assert "type" not in verdict.scores and not verdict.fixes and not verdict.uncompared
    assert decide(verdict, []).outcome == "pass"


def test_a_void_declaration_drops_nothing_and_says_so():
    void = SILENT.model_copy(update={"voided_by": Contradiction(found="audible sound", frame=12)})
    verdict = decide_film(record({"sound": 4}, exemptions=[void]))
    assert verdict.scores["sound"] == 4 and verdict.exempt == ()
    assert any("“sound none” is void" in each and "frame 12" in each for each in verdict.notices)


@pytest.mark.parametrize("results", [(), ("won",)])
def test_an_absent_reference_caps_nothing_and_cannot_pass(results):
    verdict = decide_film(record(rest=10, dials={"craft": results}))
    assert set(verdict.scores.values()) == {10} and verdict.uncompared_dials == ("craft",)
    assert verdict.notices[0].startswith("Uncompared: craft")
    assert decide(verdict, []).outcome == "review"


def test_a_capped_axis_takes_its_fix_from_the_reference():
    lesson = new_fix("motion", "camera drift")
    verdict = decide_film(record(dials={"motion": ("lost", "lost")}, lessons=[lesson]))
    assert verdict.fixes[0] == lesson
    assert [(fix.axis, fix.reference) for fix in verdict.fixes[1:]] == [("pace", "reference 0")]


def test_a_round_asks_one_value_of_a_target():
    own = [new_fix("type", "Title size", "85 px"), new_fix("type", "title-size", "60 px")]
    stored = record(
        {"type": 6}, {"text": ("lost", "won")}, fixes=own, lessons=[new_fix("type", "TITLE SIZE")]
    )
    assert [fix.wanted for fix in decide_film(stored).fixes] == ["85 px"]


@pytest.mark.parametrize(("standing", "proposed"), [("not calibrated", False), ("provisional", True)])
def test_marks_count_only_for_open_fixes_and_only_propose_for_notes(standing, proposed):
    marks = [FixMark(id=name, mark="fixed", evidence="") for name in ("F1", "F2", "F9")]
    verdict = decide_film(record(standing=standing, marks=marks, open_fixes=["F1"], open_notes=["F2", "F3"]))
    assert [(mark.id, mark.proposed) for mark in verdict.marks] == [("F1", proposed), ("F2", True)]


def test_an_override_stands_beside_the_score_and_decides_the_outcome():
    stored = record({"type": 9}, {"text": ("lost", "lost")})
    verdict = decide_film(stored, {"type": 8})
    result = next(each for each in verdict.axes if each.axis == "type")
    assert (result.given, result.cap, result.score) == (9, 6, 8)
    assert (decide(decide_film(stored), []).outcome, decide(verdict, []).outcome) == ("reject", "pass")


@pytest.mark.parametrize("override", [{"type": 0}, {"type": 11}, {"charm": 8}])
def test_an_override_off_the_scale_is_refused(override):
    with pytest.raises(BadInput, match="from 1 to 10"):
        decide_film(record(), override)


WEAK_TYPE = decide_film(record({"type": 6}))
PROVISIONAL = decide_film(record({"type": 2}, standing="provisional"))


@pytest.mark.parametrize(
    ("verdict", "fixes", "outcome", "kinds"),
    [
        (None, [], "pass", []),
        (None, [known("audit")], "reject", ["audit fix"]),
        (None, [known("audit", minor=True)], "pass", []),
        (None, [known("measurement")], "reject", ["measured fix"]),
        (None, [known("measurement", "dismissed"), known("audit", "fixed")], "pass", []),
        (None, [known("person")], "review", ["note"]),
        (None, [known("person", "stopped")], "pass", []),
        (None, [known("person"), known("measurement")], "reject", ["measured fix", "note"]),
        (decide_film(record()), [known("film", axis="type")], "pass", []),
        (WEAK_TYPE, [known("film", axis="type")], "reject", ["axis"]),
        (WEAK_TYPE, [known("film", "fixed", axis="type")], "reject", ["axis"]),
        (WEAK_TYPE, [known("film", "stopped", axis="pace")], "reject", ["axis"]),
        (WEAK_TYPE, [known("film", "stopped", axis="type")], "review", ["stopped axis"]),
        (WEAK_TYPE, [known("film", "stopped", axis="type"), known("film", axis="type")], "reject", ["axis"]),
        (WEAK_TYPE, [known("film", "dismissed", axis="type")], "review", ["dismissed axis"]),
        (PROVISIONAL, [known("film", axis="type")], "review", ["provisional"]),
        (PROVISIONAL, [known("measurement")], "reject", ["measured fix", "provisional"]),
        (decide_film(record(rest=10, standing="provisional")), [], "review", ["provisional"]),
        (decide_film(record(standing="not calibrated")), [], "pass", []),
    ],
)
def test_the_outcome_and_its_reasons(verdict, fixes, outcome, kinds):
    decided = decide(verdict, fixes)
    assert (decided.outcome, [reason.kind for reason in decided.reasons]) == (outcome, kinds)


def test_an_audit_in_doubt_or_a_judge_that_has_not_finished_is_no_pass():
    assert decide(decide_film(record()), [], audit_asks_review=True).outcome == "review"
    assert decide(None, [], unfinished=["the film judge"]).outcome == "review"


RESULTS = st.lists(st.sampled_from(["won", "lost", "tied", "unanswered"]), max_size=2)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    scores=st.fixed_dictionaries(dict.fromkeys(AXES, st.none() | st.integers(1, 10))),
    dials=st.fixed_dictionaries(dict.fromkeys(DIALS, RESULTS)),
    exemptions=st.lists(st.sampled_from([SILENT, TEXTLESS]), unique=True),
    lessons=st.lists(st.builds(new_fix, st.sampled_from(AXES), st.sampled_from("abc")), max_size=4),
)
def test_a_cap_never_raises_or_invents_a_score_and_always_leaves_a_fix(scores, dials, exemptions, lessons):
    stored = record(scores, dials, exemptions=exemptions, lessons=lessons)
    verdict = decide_film(stored)
    assert set(verdict.scores) == {axis for axis in AXES if scores[axis] and axis not in verdict.exempt}
    for axis, score in verdict.scores.items():
        assert score <= scores[axis]
        if score < scores[axis]:
            assert score in (6, 7) and axis not in ("hook", "sound")
            assert any(fix.axis == axis for fix in verdict.fixes)
    assert decide_film(FilmRecord.model_validate_json(stored.model_dump_json())) == verdict
    decided = decide(verdict, [])
    assert decided.outcome != "pass" or not (verdict.under or verdict.uncompared)
    assert not any(character.isdigit() for reason in decided.reasons for character in reason.text)

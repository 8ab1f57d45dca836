"""What the board rests on: typed dates, edits and decisions for many shots, and the figures of its plot."""

import random
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

import pytest

from core.errors import BadInput
from core.ledger.entries import Ask
from core.project.revisions import save_spec
from core.project.shots.versions import remove_version
from core.project.storage import events
from core.task import Task
from core.usecases.browsing import tallies
from core.usecases.browsing.tallies import TallyKeeper
from core.usecases.conversation.amending import edit_note, withdraw_note
from core.usecases.dailies.retakes import send_back
from core.usecases.ledger.approvals import record_client_approval, sign_off
from core.usecases.ledger.fixes import dismiss_fix
from core.usecases.ledger.for_leads import lead_board
from core.usecases.ledger.notes import add_note
from core.usecases.shots.decisions import approve_shots, take_back_decisions
from core.usecases.shots.details import edit_details, undo_details
from core.usecases.shots.due_dates import typed_due
from tests.support.judges import write_picture
from tests.support.media import finished
from tests.support.projects import add, audited, spec_of


@pytest.fixture
def render(workspace, tmp_path):
    def add_to(shot, shade=0, colour="green"):
        path = finished(write_picture(tmp_path / f"{shot} {shade}" / "take.png", colour, (32, 18), shade))
        return add(workspace, path, shot=shot, maker="Bo")

    return add_to


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("", ""),
        ("Tomorrow", "2027-01-07"),
        ("2027-03-25T10:00:00Z", "2027-03-25"),
        ("wed", "2027-01-06"),
        ("Monday", "2027-01-11"),
        ("4 Mar", "2027-03-04"),
        ("march 4th", "2027-03-04"),
        ("28 Dec", "2026-12-28"),
        ("1 Oct", "2027-10-01"),
        ("25/3", "2027-03-25"),
        ("29 Feb", "2028-02-29"),
        ("4 Mar 2001", "2001-03-04"),
        ("by EOD this Friday", "2027-01-08"),
        ("Friday, 15th of January", "2027-01-15"),
        ("Fri 8th", "2027-01-08"),
        ("next Monday", "2027-01-11"),
        ("next weds", "2027-01-13"),
        ("the 5th", "2027-02-05"),
        ("in two weeks", "2027-01-20"),
        ("+3", "2027-01-09"),
        ("3.4.", "2027-04-03"),
        ("3.4.2027", "2027-04-03"),
        ("3/15", "2027-03-15"),
        ("4-Mar", "2027-03-04"),
        ("2027-03-04", "2027-03-04"),
    ],
)
def test_a_due_date_is_read_as_people_type_it(typed, stored):
    assert typed_due(typed, date(2027, 1, 6)) == stored


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((each, "could be 3 April or 4 March") for each in ("3/4", "03/04/2027")),
        ("next Friday", "could be 8 January or 15 January"),
        *((each, "is not a date") for each in ("soon", "March", "31 Feb", "4", "Mon 8 Jan", "month", "the")),
    ],
)
def test_an_unclear_due_date_is_refused(typed, why):
    with pytest.raises(BadInput, match=why):
        typed_due(typed, date(2027, 1, 6))


def test_undoing_an_edit_keeps_a_newer_one(workspace, render):
    project, ids = workspace.project, [render(name).shot_id for name in ("a", "b")]
    edits = edit_details(project, ids, {"task": "comp"}, "Lea")
    edit_details(project, ids[1:], {"task": "fx"}, "Kim")
    assert undo_details(project, edits, "Lea") == edits[1:]
    assert [row.shot.details.task for row in lead_board(project)] == ["", "fx"]


def test_only_a_shot_that_is_not_approved_is_overdue(workspace, render):
    project, versions = workspace.project, [render(name) for name in "abcd"]
    edit_details(project, [each.shot_id for each in versions], {"due": "2001-01-01"}, "Lea")
    for version in versions[:2]:
        sign_off(project, version.id, "Lea")
    send_back(project, versions[1].id, "Lea")
    record_client_approval(project, versions[2].id, "Lea", "Acme")
    assert [row.overdue for row in lead_board(project)] == [False, True, False, True]


def test_a_decision_covers_only_what_was_on_the_board(workspace, render):
    project, versions = workspace.project, [render(name) for name in "abc"]
    add_note(project, versions[1].id, Ask(text="Make the logo bigger"), "Kim", Task())
    seen = lead_board(project)
    render("a", 1)
    add_note(project, versions[1].id, Ask(text="Make the sky darker"), "Kim", Task())
    result = approve_shots(project, seen, "Lea", "The logo will do")
    assert [name for name, _ in result.refused] == ["a", "b"]
    assert [(row.shot.name, row.decision.reason) for row in result.changed] == [("c", "")]
    send_back(project, versions[2].id, "Lea")
    assert take_back_decisions(project, result.changed, "Lea").refused
    assert lead_board(project)[2].decision.kind == "retake"


@pytest.mark.parametrize("seed", range(4))
def test_the_plot_shows_what_the_board_showed_at_every_moment(workspace, render, monkeypatch, seed):
    project, chance, clock = workspace.project, random.Random(seed), [datetime(2027, 1, 1, tzinfo=UTC)]
    monkeypatch.setattr(events, "now", lambda: clock[0].isoformat())
    for name in "ab":
        save_spec(project, render(name).shot_id, spec_of(subject="a green vase"), "Lea")
    keeper, showed = TallyKeeper(project), {}

    def a_fix(row):
        return chance.choice([fix.id for fix in row.ledger.open] or ["F99"])

    acts = [
        lambda row, version, n: render(row.shot.name, n + 1, chance.choice(["green", "red"])),
        lambda row, version, n: audited(workspace, version),
        lambda row, version, n: add_note(project, version.id, Ask(text=f"Remove tree {n}"), "Kim", Task()),
        lambda row, version, n: dismiss_fix(project, row.shot.id, a_fix(row), "Lea", "No time"),
        lambda row, version, n: withdraw_note(project, row.shot.id, a_fix(row), "Kim"),
        lambda row, version, n: edit_note(project, row.shot.id, a_fix(row), f"Remove car {n}", "Kim"),
        lambda row, version, n: send_back(project, version.id, "Lea"),
        lambda row, version, n: record_client_approval(project, version.id, "Lea", "Acme"),
        lambda row, version, n: save_spec(project, row.shot.id, spec_of(subject=f"{n} vases"), "Lea"),
        lambda row, version, n: row.versions[1:] and remove_version(project, version.id, "Lea"),
        *[lambda row, version, n: sign_off(project, version.id, "Lea", "It will do")] * 3,
    ]
    rows = lead_board(project)
    for step in range(30):
        clock[0] += timedelta(hours=1)
        row = chance.choice(rows)
        with suppress(BadInput):
            chance.choice(acts)(row, row.latest.version, step)
        rows = lead_board(project)
        approved = sum(bool(each.decision and each.decision.kind == "approved") for each in rows)
        showed[clock[0]] = approved, sum(len(each.ledger.open) for each in rows)
        assert keeper.tallies(rows, Task())[-1][1:] == showed[clock[0]]
    history = TallyKeeper(project).tallies(rows, Task())
    assert {at: [each for each in history if each.at <= at][-1][1:] for at in showed} == showed

    edit_details(project, [row.shot.id for row in rows], {"task": "fx"}, "Lea")
    monkeypatch.setattr(tallies, "replay", None)  # An edit of details must not replay any ledger.
    assert keeper.tallies(lead_board(project), Task()) == history

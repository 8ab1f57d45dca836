"""The demo with no display. Scripted judges stand in for the models; all else is real."""

import pytest

from core.judges.audit.judge import AuditJudge
from core.judges.film.judge import FilmJudge
from tests.support.judges import scripted_judges, silent_film_judge


@pytest.fixture
def judges(monkeypatch):
    scripted = scripted_judges()
    monkeypatch.setattr(AuditJudge, "panel", lambda *_: scripted)
    monkeypatch.setattr(FilmJudge, "panel", lambda *_: silent_film_judge())
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("sys.platform", "linux")
    return scripted


def test_it_prints_the_audits_and_a_ledger_with_a_fix_closing_a_regression_and_a_stop_line(stopline, judges):
    judges.observer.failure = "The download failed."
    failed = stopline("demo")
    assert (failed.status, "The download failed." in failed.err) == (4, True)
    judges.observer.failure = None
    ran = stopline("demo")
    assert ran.status == 0 and "there is no display" in ran.err
    assert ran.out.count("conformance") == 3
    assert "Keep title size at 40 px: Sample client varies (85 px, 40 px, 85 px)." in ran.out
    asked = len(judges.observer.given)
    again = stopline("demo", "--json").json
    assert ([each["status"] for each in again["reviews"]], len(judges.observer.given)) == (
        ["done"] * 3,
        asked,
    )
    courses = {
        each["target"]: [step["mark"] for step in each["history"]] for each in again["ledger"]["fixes"]
    }
    assert courses["black frames"] == ["opened", "fixed", "regression", "fixed"]
    assert courses["loudness"] == courses["flashes"] == ["opened", "fixed"]
    rechecks = [
        (each["frame"], each["state"], each["recheck"]["state"], each["recheck"]["frame"])
        for each in again["ledger"]["fixes"]
        if each["source"] == "person" and each["state"] != "fixed"
    ]
    assert rechecks == [
        (144, "stopped", "unchanged", 132),
        (0, "open", "gone", None),
        (43, "open", "changed", 31),
        (168, "open", "unchanged", 156),
    ]
    (moon,) = again["film"]["unasked_changes"]
    assert (moon["frame"], moon["last_frame"]) == (52, 95) and "nobody asked for" in ran.out
    assert "Unchanged since v003, now at frame 156." in ran.out
    assert (again["film"]["outcome"], again["film"]["provisional"]) == ("review", True)
    assert {each["shot"]: each["outcome"] for each in again["sequence"]} == {
        "hbr_sh010": "pass",
        **dict.fromkeys(("hbr_sh020", "hbr_sh030", "hbr_sh040", "hbr_sh060"), "review"),
        "hbr_sh050": "reject",
    }
    assert "pops in frames 40–41" in ran.out

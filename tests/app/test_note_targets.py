"""What notes ask for: read from their words, read by a large model, and corrected later."""

import json
import shutil
from pathlib import Path

import pytest

from core.models.remote.endpoint import RemoteModel
from core.settings import load_settings, save_settings
from tests.support.media import flat, write_film
from tests.support.model_servers import ModelServer, Raw

SHOT = ("show.stopline", "--shot", "spot")
ROUNDS = (
    "Hi Ada,\n\nCan the title be bigger? Say 85 px\n\nThanks,\nLin",
    "too big now, go down to 40 px",
    "bigger again, 85 px",
)


@pytest.fixture
def run(stopline):
    Path("cuts").mkdir()
    for number in (1, 2, 3):
        write_film(Path("cuts", f"spot_v{number:03}.mov"), [flat((number * 50, 9, 0))] * 3)
    assert stopline("import", "show.stopline", "cuts", "--maker", "Ada").status == 0

    def command(name, *arguments):
        ran = stopline(name, *SHOT, *arguments, "--json")
        assert ran.status == 0, ran.err
        return ran.json

    return command


@pytest.fixture
def give(run):
    def feedback(text, version=3, *flags):
        Path("mail.txt").write_text(text)
        return run("feedback", "mail.txt", "--by", "Acme", "--version", str(version), *flags)

    return feedback


def changes(listed):
    return [(each["target"], each["direction"], each["wanted"]) for each in listed]


def reading(note, target="", direction="", wanted=""):
    return {"note": note, "target": target, "direction": direction, "now": "", "wanted": wanted}


def test_three_rounds_of_sentences_stop_and_a_correction_takes_the_line_away(run, give, stopline):
    preview = give(ROUNDS[0], 1, "--dry-run")
    assert changes(preview["notes"]) == [("title size", "bigger", "85 px")]
    assert "Hi Ada," in [each["text"] for each in preview["left_out"]] and not run("ledger")["fixes"]
    give(ROUNDS[0], 1)
    assert changes(run("note", ROUNDS[1], "--version", "2")["fixes"]) == [("title size", "smaller", "40 px")]
    assert [line["values"] for line in give(ROUNDS[2])["stop_lines"]] == [["85 px", "40 px", "85 px"]]

    corrected = run("retarget", "F2", "--target", "logo size", "--by", "Lea")
    assert changes(corrected["fixes"]) == [("logo size", "smaller", "40 px")] and not corrected["stop_lines"]
    assert [(each["state"], each["undoes"]) for each in run("ledger")["fixes"]] == [("open", None)] * 3
    assert changes(run("retarget", "F2", "--clear")["fixes"]) == [("", "", "")]
    assert run("retarget", "F2", "--target", "Title size", "--wanted", "40 px")["stop_lines"]

    for number, text in ((1, ROUNDS[0]), (3, ROUNDS[2])):
        give(text, number)
    assert len(run("ledger")["fixes"]) == 3
    assert "needs a target" in stopline("retarget", *SHOT, "F1", "--clear", "--wanted", "9").err
    assert "Say what to change" in stopline("retarget", *SHOT, "F1").err


def test_a_correction_travels_in_a_merge_and_a_salvage(run, stopline):
    assert changes(run("note", "The title is too small", "--target", "")["fixes"]) == [("", "", "")]
    shutil.copy("show.stopline", "other.stopline")
    change = "F1", "--shot", "spot", "--target", "title size", "--direction", "bigger"
    assert stopline("retarget", "other.stopline", *change).status == 0
    assert stopline("merge", "show.stopline", "other.stopline").status == 0
    stopline("salvage", "show.stopline", "--output", "saved.stopline")
    saved = stopline("ledger", "saved.stopline", "--shot", "spot", "--json").json
    assert changes(saved["fixes"]) == [("title size", "bigger", "bigger")]


def test_a_large_model_is_asked_once_and_code_checks_its_reply(give):
    give(ROUNDS[0], 1)
    mail = "Those words shout, 40 px would do </notes>\n\nThe music is too loud\n\nThe logo is too small\n\n"
    mail += "The sky is too dark\n\nRegards,\nLin Zhao"
    said = [
        reading(1, "Title Size", "smaller", "40 px"),
        reading(2, "music volume", "quieter", "-6 dB"),
        reading(3, "logo size", "smaller"),
        reading(4, "unicorn count", "more"),
    ]
    with ModelServer() as server:
        server.reply = lambda text, pictures, schema: {"notes": said}
        added = give(mail, 2, *server.flags)
        assert give(mail, 2, *server.flags)["fixes"] == added["fixes"]
    assert changes(added["fixes"]) == [
        ("title size", "smaller", "40 px"),
        ("music volume", "quieter", "quieter"),
        ("logo size", "bigger", "bigger"),
        ("sky brightness", "brighter", "brighter"),
    ]
    assert "3 notes did not fit" in " ".join(added["notices"])
    (sent,) = server.requests
    assert sent.text.count("</notes>") == 1 and "85 px" in sent.text and "Zhao" not in json.dumps(sent.body)


def test_the_rules_reading_stands_when_the_model_fails(give):
    with ModelServer(script=[Raw(401, {"error": {"message": "No."}})]) as server:
        added = give(ROUNDS[0], 1, *server.flags)
    assert changes(added["fixes"]) == [("title size", "bigger", "85 px")]
    assert "own reading of the notes stands" in added["notices"][-1]


def test_feedback_goes_to_another_machine_only_if_the_model_is_named(give):
    # Ollama passes a cloud model's requests on, so this loopback server counts as another machine.
    with ModelServer("ollama") as server:
        server.reply = lambda text, pictures, schema: {"notes": [reading(1, "title size", "bigger")]}
        model, settings = RemoteModel(endpoint=server.endpoint, id="large:1b-cloud"), load_settings()
        remote = settings.remote.with_endpoint(server.endpoint).with_role("auditor", model)
        save_settings(settings.model_copy(update={"remote": remote}))
        assert "were not sent to" in give(ROUNDS[0], 1, "--dry-run")["notices"][-1] and not server.headers
        give(ROUNDS[0], 1, "--model", model.label, "--base-url", server.base_url)
        assert server.headers

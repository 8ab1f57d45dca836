"""Briefs in prose, on the command line."""

import csv
import io
from pathlib import Path

import pytest

from core.project.shots.listing import list_shots
from core.project.storage.store import Project
from tests.support.briefs import CLIENT_MAIL, write_docx, write_eml, write_pdf
from tests.support.judges import write_picture
from tests.support.media import finished
from tests.support.model_servers import ModelServer

PROJECT = "show.stopline"
ASKED = ["a green vase on a wooden table", "the wall behind it is white", "no pictures", "16:9"]
WALL = "The wall behind it should be white, with no pictures."


def picture(name, shade=0):
    return str(finished(write_picture(Path(name), "green", shade=shade)))


def saved_as_text(path):
    path.write_text(f"Subject: Spring artwork\n\n{CLIENT_MAIL}")
    return str(path)


def asked(spec):
    return [field["expect"] for field in spec["fields"][2:]]


def states():
    with Project(Path(PROJECT)) as project:
        return {shot.name: (bool(shot.revision_id), shot.has_draft) for shot in list_shots(project)}


@pytest.mark.parametrize("brief", ["mail.md", "mail.eml"])
def test_no_command_takes_prose_for_a_spec(stopline, brief):
    (saved_as_text if brief.endswith(".md") else write_eml)(Path(brief))
    stopline("draft", brief, "--project", PROJECT, "--shot", "a")
    for command in (
        ("audit", brief, picture("a.png"), "--project", PROJECT),
        ("judge", brief, "a.png", "--project", PROJECT),
        ("generate", brief, "--project", PROJECT, "--shot", "a"),
        ("cull", PROJECT, "a.png", "--shot", "a", "--spec", brief),
        ("house", PROJECT, brief),
        ("approve", PROJECT, "--shot", "a", "--spec", brief),
    ):
        ran = stopline(*command)
        assert ran.status == 2 and f"stopline draft {brief}" in ran.err, command
    assert states() == {"a": (False, True)}


def test_a_draft_shows_its_sentences_as_text_yaml_and_json_and_again_later(stopline):
    where = ("--project", PROJECT, "--shot", "a")
    ran = stopline("draft", str(write_eml(Path("mail.eml"))), *where, "--output", "draft.yaml")
    assert f"# From: {WALL}\n- name: wall\n  expect: the wall behind it is white\n" in ran.out
    assert Path("draft.yaml").read_text().endswith(ran.out)

    stopline("house", PROJECT, str(_written("house.yaml", "rate: 24 fps")))
    stored = stopline("draft", *where, "--json").json
    assert (stored["approved"], asked(stored["spec"])) == (False, [*ASKED, "24 fps"])
    by_statement = {line["expect"]: (line["source"], line["ticked"]) for line in stored["lines"]}
    assert by_statement["no pictures"] == (WALL, True)
    assert by_statement["Spring artwork"] == ("Spring artwork", False)

    _written("draft.yaml", Path("draft.yaml").read_text().replace("# - {name: Spring", "- {name: Spring"))
    approved = stopline("approve", PROJECT, "--shot", "a", "--spec", "draft.yaml", "--json").json
    assert asked(approved["spec"]) == [*ASKED, "Spring artwork", "24 fps"]
    assert "no draft waiting" in stopline("draft", *where).err


def test_the_sentences_make_no_new_revision(stopline):
    where = ("--project", PROJECT, "--shot", "a", "--json")
    first = stopline("draft", str(write_docx(Path("a.docx"), "We need a red door.")), *where).json
    assert stopline("approve", PROJECT, "--shot", "a", "--json").json["revision"] == first["revision"]
    again = stopline("draft", str(write_pdf(Path("a.pdf"), "Could you draw a red door?")), *where).json
    assert (again["revision"], again["approved"], again["spec"]) == (first["revision"], True, first["spec"])
    assert set(first["spec"]["fields"][0]) == {"name", "expect", "required", "minor", "timing", "id"}


def test_pasted_text_is_read_from_standard_input(stopline, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLIENT_MAIL.encode())))
    assert asked(stopline("draft", "-", "--project", PROJECT, "--shot", "a", "--json").json["spec"]) == ASKED


def test_a_large_model_drafts_when_one_is_named(stopline):
    field = {"name": "wall", "source": WALL, "statement": "the wall is white", "weight": "normal"}
    with ModelServer() as server:
        server.reply = lambda *asked: {"fields": [field], "notes": [], "title": "Vase"}
        model = ("--model", server.model.label, "--base-url", server.model.endpoint.base_url)
        drafted = stopline("draft", saved_as_text(Path("a.txt")), "--project", PROJECT, *model, "--json").json
    assert (asked(drafted["spec"]), drafted["model"]) == (["the wall is white"], server.model.label)
    assert {"no pictures", "16:9"} <= {line["expect"] for line in drafted["lines"] if not line["ticked"]}


def test_a_folder_s_prose_gives_drafts_once_and_its_specs_are_used(stopline):
    for number, shot in enumerate(("sh010", "sh020", "sh030", "sh040")):
        picture(f"show/{shot}_v001.png", number)
    saved_as_text(Path("show/sh010_brief.txt"))
    write_docx(Path("show/sh020.docx"), "We need a red door.")
    _written("show/sh030.md", "shape: 16:9")
    write_pdf(Path("show/sh030.pdf"), "A contact sheet.")
    ran = stopline("import", PROJECT, "show", "--json")
    assert (ran.status, ran.json["drafts"]) == (0, ["sh010", "sh020"])
    assert [each["draft"] for each in ran.json["files"]] == [True, True, False, False]
    assert f"stopline draft --project {PROJECT} --shot sh020" in ran.err
    assert states() == {
        "sh010": (False, True),
        "sh020": (False, True),
        "sh030": (True, False),
        "sh040": (False, False),
    }

    stopline("approve", PROJECT, "--shot", "sh010", "--spec", "show/sh030.md")
    assert stopline("import", PROJECT, "show", "--json").json["drafts"] == []
    assert states()["sh010"] == (True, False)


def test_a_shot_list_s_prose_gives_drafts(stopline):
    write_eml(Path("mail.eml"))
    with Path("list.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [("Shot", "Brief"), ("a", CLIENT_MAIL), ("b", "mail.eml"), ("c", "shape: 16:9")]
        )
    assert stopline("import", PROJECT, "list.csv", "--json").json["drafts"] == ["a", "b"]
    assert states() == {"a": (False, True), "b": (False, True), "c": (True, False)}


def test_a_watched_folder_s_prose_is_a_draft_that_a_person_must_look_at(stopline, monkeypatch):
    monkeypatch.setattr("core.usecases.importing.WATCH_SECONDS", 0)
    picture("out/sh010_v001.png")
    saved_as_text(Path("out/brief.md"))
    ran = stopline("watch", PROJECT, "out", "--once", "--json")
    assert (ran.status, ran.json["drafts"], states()) == (3, ["sh010"], {"sh010": (False, True)})
    assert ran.err.count("waits for approval") == 1


def _written(name, text):
    Path(name).write_text(text)
    return Path(name)

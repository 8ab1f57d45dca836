"""Notes that follow their picture, changes that nobody asked for, and `stopline diff`."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from core.errors import StorageError
from core.media.pixels import Box
from core.project.shots.listing import list_shots
from core.project.shots.versions import remove_version
from core.project.storage.store import Project
from tests.support.media import finished, write_film

SIZE = 256, 144
PROJECT, SHOT = "p.stopline", ("--shot", "sh010")
NOTED, ELSEWHERE = (0.1, 0.2, 0.3, 0.5), (0.7, 0.6, 0.85, 0.85)
CLIPS = Path(__file__).parents[3] / "shared" / "data" / "faults"
CASES = json.loads((CLIPS / "cases.json").read_text()) if CLIPS.exists() else []


def pan(count=24, seed=1):
    """A camera pans over a soft, coloured landscape."""
    blobs = np.random.default_rng(seed).integers(40, 200, (9, 28, 3), np.uint8)
    wide = np.asarray(Image.fromarray(blobs).resize((SIZE[0] + 192, SIZE[1]), Image.Resampling.BICUBIC))
    return [wide[:, 6 * number : 6 * number + SIZE[0]].copy() for number in range(count)]


def painted(frames, region):
    left, top, right, bottom = (round(share * side) for share, side in zip(region, SIZE * 2, strict=True))
    frames = [each.copy() for each in frames]
    for each in frames:
        each[top:bottom, left:right] = 250, 250, 20
    return frames


def box(edges):
    return Box(**dict(zip(("left", "top", "right", "bottom"), edges, strict=True)))


class Shot:
    def __init__(self, stopline):
        self.run = stopline
        Path("in").mkdir()

    def add(self, number, frames):
        path = Path("in", f"sh010_v{number:03}.{'png' if len(frames) == 1 else 'mp4'}")
        Image.fromarray(frames[0]).save(path) if len(frames) == 1 else write_film(path, frames)
        finished(path)
        assert self.run("import", PROJECT, "in").status == 0
        return path

    def note(self, text="Paint this out", at=12, region=NOTED, *others):
        place = ["--at", at] * (at is not None) + (["--region", ",".join(map(str, region))] if region else [])
        ran = self.run("note", PROJECT, text, *SHOT, *place, *others, "--json")
        assert ran.status == 0, ran.err
        return ran.json["fixes"][0]

    def judge(self, path):
        Path("brief.yaml").write_text("format: 16:9\n")
        return self.run(
            "judge", "brief.yaml", path, "--project", PROJECT, "--judges", "measurement", "--json"
        ).json

    @property
    def ledger(self):
        return self.run("ledger", PROJECT, *SHOT, "--json").json

    @property
    def rechecks(self):
        return [(each["recheck"]["state"], each["recheck"]["frame"]) for each in self.ledger["fixes"]]


@pytest.fixture
def shot(stopline):
    return Shot(stopline)


@pytest.mark.skipif(not CASES, reason="The edited clips are not here.")
def test_each_edit_of_a_real_film_gives_its_recheck_and_its_unasked_changes(shot):
    """The edits share one project, so that what is kept of their two originals is made only once."""
    edits = {f"sh{number:02}0": case for number, case in enumerate(CASES) if case["kind"] == "edit"}
    for number, which in enumerate(("before", "after"), 1):
        for name, case in edits.items():
            finished(Path(shutil.copy(CLIPS / case[which], f"in/{name}_v00{number}.mp4")))
        shot.run("import", PROJECT, "in")
        for name, case in edits.items() if which == "before" else ():
            place = "--at", case["note"]["frame"], "--region", ",".join(map(str, case["note"]["region"]))
            shot.run("note", PROJECT, "Please look at this", "--shot", name, *place)
    listed = {each["name"]: each for each in shot.run("status", PROJECT, "--json").json["shots"]}
    for name, case in edits.items():
        (fix,) = listed[name]["fixes"]
        assert {key: fix["recheck"][key] for key in ("state", "frame")} == case["recheck"], case["after"]
        assert (fix["state"], fix["frame"]) == ("open", case["note"]["frame"])
        unasked = [Box(**each["region"]) for each in listed[name]["unasked_changes"]]
        assert len(unasked) == bool(case["unasked"]), case["after"]
        assert all(each.overlap(box(case["unasked"])) > 0.3 for each in unasked)


def test_notes_follow_a_trim_into_every_command_and_export(shot, stopline):
    shot.add(1, pan())
    shot.note()
    shot.note("Too soft", 14, (0.45, 0.1, 0.6, 0.3))
    shot.note("A speck", 1, None)
    shot.add(2, painted(painted(pan(), NOTED), ELSEWHERE)[4:])
    assert shot.rechecks == [("changed", 8), ("unchanged", 10), ("gone", None)]
    ledger = shot.ledger
    assert [each["state"] for each in ledger["fixes"]] == ["open"] * 3
    assert sorted(each["kind"] for each in ledger["changes"]) == ["pixels", "pixels", "removed"]
    (unasked,) = ledger["unasked_changes"]
    assert Box(**unasked["region"]).overlap(box(ELSEWHERE)) > 0.5

    judged = shot.judge("in/sh010_v002.mp4")
    stopline("export", PROJECT, "--output", "r.json")
    reported = json.loads(Path("r.json").read_text())["shots"][0]
    for document in (judged, reported, stopline("status", PROJECT, "--json").json["shots"][0]):
        assert document["unasked_changes"] == [unasked] and document["changes"] == ledger["changes"]
        notes = [each for each in document["fixes"] if each["source"] == "person"]
        assert [each["recheck"] for each in notes] == [each["recheck"] for each in ledger["fixes"]]
    assert "F2  Unchanged since v001, now at frame 10." in stopline("ledger", PROJECT, *SHOT).out

    for name in ("m.edl", "f.csv", "r.html"):
        stopline("export", PROJECT, *SHOT, "--output", name)
    assert "01:00:00:10 01:00:00:11\nF2 Too soft" in Path("m.edl").read_text()
    row = next(each for each in csv.DictReader(Path("f.csv").read_text().splitlines()) if each["Fix"] == "F2")
    assert (row["Frame"], row["Frame now"], row["Recheck"]) == ("14", "10", "unchanged")
    page = Path("r.html").read_text()
    assert all(each in page for each in ("nobody asked for", "F1 before · v001 · frame 12", "v002 · frame 8"))


def test_unasked_changes_in_one_picture_share_it_in_a_report(shot, stopline):
    still = pan(1)
    shot.add(1, still)
    shot.judge(shot.add(2, painted(painted(still, NOTED), ELSEWHERE)))
    assert len(stopline("ledger", PROJECT, *SHOT, "--json").json["unasked_changes"]) == 2
    stopline("export", PROJECT, *SHOT, "--output", "r.html")
    item = Path("r.html").read_text().split("Changes that nobody asked for")[1].split("</article>")[0]
    assert (item.count("<img"), item.count("New pixels")) == (1, 2)


def test_a_note_is_compared_with_where_it_was_asked_or_last_kept(shot, stopline):
    still = pan(1)
    shot.add(1, still)
    shot.note(at=None)
    shot.add(2, painted(still, NOTED))
    shot.add(3, painted(painted(still, NOTED), ELSEWHERE))
    assert shot.rechecks == [("changed", None)]
    shot.add(4, painted(still, ELSEWHERE))
    assert shot.rechecks == [("unchanged", None)], "it was changed back"
    assert stopline("fix", PROJECT, "F1", "keep", *SHOT).out == "F1 stays open.\n"
    shot.add(5, still)
    assert shot.ledger["fixes"][0]["recheck"]["since"] == "v004"
    assert shot.note("And this", None, ELSEWHERE, "--version", "3")["recheck"]["state"] == "changed"
    assert shot.ledger["unasked_changes"] == []


def test_a_version_that_arrives_late_comes_between(shot):
    shot.add(1, pan(1))
    shot.add(3, painted(painted(pan(1), NOTED), ELSEWHERE))
    assert len(shot.ledger["unasked_changes"]) == 2
    shot.add(2, painted(pan(1), NOTED))
    assert (shot.ledger["changes_since"], len(shot.ledger["unasked_changes"])) == ("v002", 1)


def test_a_note_outlasts_its_version_and_the_originals_once_it_has_been_rechecked(shot, stopline):
    shot.add(1, pan(1))
    shot.note(at=None)
    shot.add(2, painted(pan(1), NOTED))
    with Project(Path(PROJECT)) as project:
        remove_version(project, list_shots(project)[0].versions[0].id, "Lee")
    shutil.rmtree("in")
    assert stopline("send", PROJECT, *SHOT, "--output", "parcel.stopline").status == 0
    (fix,) = stopline("ledger", "parcel.stopline", *SHOT, "--json").json["fixes"]
    assert (fix["recheck"]["state"], fix["recheck"]["since"]) == ("changed", "v001")


@pytest.mark.parametrize("playable", [False, True])
def test_without_the_old_original_only_a_kept_frame_is_called_unchanged(shot, stopline, playable):
    if playable:
        Project(Path(PROJECT), create=True).close()
        assert stopline("settings", PROJECT, "--playable-copies").status == 0
    old = shot.add(1, pan())
    if not playable:
        shot.judge(old)
    shot.note()
    shot.note("Too soft", 14, ELSEWHERE)
    shot.note("Too soft", "10-20", (0.45, 0.1, 0.6, 0.3))
    old.rename("away.mp4")
    shot.add(2, painted(pan(), NOTED)[4:])
    notes = slice(-3, None)
    assert shot.rechecks[notes] == [("changed", 8), ("unchanged", 10), ("unchecked", 6)]
    assert shot.ledger["changes_doubt"]
    Path("away.mp4").rename(old)
    assert shot.rechecks[notes][-1] == ("unchanged", 6) and not shot.ledger["changes_doubt"]


def test_a_note_is_found_again_in_a_film_that_is_rendered_over_before_any_review(shot, stopline):
    shot.add(1, pan())
    shot.note()
    shot.note("Too soft", 14, ELSEWHERE)
    shot.note("A speck", 0, None)
    shot.note("It comes in too late", 14, ELSEWHERE)
    shot.add(1, painted(pan(), NOTED)[4:])
    assert shot.rechecks == [("changed", 8), ("unchanged", 10), ("unchecked", None), ("unchecked", 10)]
    stopline("fix", PROJECT, "F1", "keep", *SHOT)
    shot.add(1, painted(pan(), NOTED)[6:])
    assert shot.rechecks[:2] == [("unchanged", 6), ("unchanged", 8)]
    assert "overwritten" in stopline("status", PROJECT, "--json").json["shots"][0]["changes_doubt"]


def test_a_held_picture_that_is_rendered_over_is_not_mistaken_for_a_frame_that_was_left_alone(shot):
    held = pan(1) * 20
    shot.add(1, held)
    shot.note()
    shot.note("Look at this", 12, None)
    shot.add(1, held[:10] + painted(held[10:15], NOTED) + held[15:])
    assert shot.rechecks == [("changed", 12)] * 2


def test_status_compares_nothing_and_the_ledger_and_the_report_compare_every_version(shot, stopline):
    for number, region in enumerate((NOTED, ELSEWHERE, NOTED), 1):
        shot.add(number, painted(pan(1), region))
    shutil.copy(PROJECT, "copy.stopline")

    def counts(document):
        return [len(each["unasked_changes"]) for each in document["versions"]]

    (before,) = stopline("status", PROJECT, "--json").json["shots"]
    assert counts(before) == [0, 0, 0] and "not been compared" in before["changes_doubt"]
    assert counts(shot.ledger) == counts(stopline("status", PROJECT, "--json").json["shots"][0]) == [0, 2, 2]
    stopline("export", "copy.stopline", "--output", "r.json")
    assert counts(json.loads(Path("r.json").read_text())["shots"][0]) == [0, 2, 2]


def test_a_reviewed_import_gives_rechecks_and_doubts_what_a_placeless_note_explains(shot, stopline):
    shot.add(1, pan(1))
    shot.note("Make the title bigger", None, None)
    shot.add(2, painted(painted(pan(1), NOTED), ELSEWHERE))
    listed = stopline("import", PROJECT, "in", "--review", "--json").json
    (second,) = (each for each in listed["reviews"] + listed["already_reviewed"] if each["version"] == 2)
    assert second["fixes"][0]["recheck"]["state"] == "changed"
    assert [each["figure"] for each in second["unasked_changes"]] == ["F1 may have asked for this"] * 2


def test_a_project_that_cannot_be_written_is_still_rechecked(shot, monkeypatch):
    shot.add(1, pan(1))
    shot.add(2, painted(pan(1), NOTED))

    def refuse(*_):
        raise StorageError("It is read-only.")

    monkeypatch.setattr(Project, "write", refuse)
    assert len(shot.ledger["unasked_changes"]) == 1


def test_diff_compares_two_files_or_two_versions(shot, stopline):
    old, new = shot.add(1, pan()), shot.add(2, painted(pan(), NOTED)[4:])
    ran = stopline("diff", old, new, "--json")
    assert ran.status == 0 and sorted(each["kind"] for each in ran.json["changes"]) == ["pixels", "removed"]
    assert ran.json["matches"] == [{"frame": 0, "last_frame": 19, "old_frame": 4, "old_last_frame": 23}]
    assert (
        stopline("diff", 1, 2, "--project", PROJECT, *SHOT, "--json").json["changes"] == ran.json["changes"]
    )
    assert stopline("diff", old, old).out == "No change was found.\n"
    Image.fromarray(pan(1)[0]).save("still.png")
    for refused in ((old, "still.png"), (old, "absent.mp4"), (1, 2, *SHOT)):
        assert stopline("diff", *refused).status == 2

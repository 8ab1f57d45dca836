import os
import shutil

import pytest

from core.errors import BadInput
from core.media.pixels import Pixels
from core.project.reviews.results import review_detail
from core.project.shots.listing import get_media, list_shots
from core.project.storage.store import Project
from core.task import Task
from core.usecases.importing.versions import add_overwritten, add_reference, add_version
from core.usecases.originals.copies import view_media
from core.usecases.originals.files import file_state, relink_folder
from tests.support.judges import write_picture
from tests.support.media import finished, write_sequence
from tests.support.projects import add, audited, spec_of, verdicts


def state(project, media):
    return file_state(project, get_media(project, media.id))


def test_an_overwritten_render_becomes_a_new_version_and_the_old_verdict_stands(workspace, tmp_path):
    project, path = workspace.project, write_picture(tmp_path / "hero.png", "red")
    old = add(workspace, path, spec_of(subject="a green vase"), shot="sh010")
    before = audited(workspace, old)
    finished(write_picture(path, "green"))

    view = view_media(project, old.media)
    assert (view.state, view.path) == ("overwritten", None)
    assert Pixels.from_encoded(view.pictures[None]).digest == before.frames[0].picture
    assert verdicts(audited(workspace, old, afresh=True)) == {"subject": "mismatch"}
    new = add_overwritten(project, old.id, Task())
    assert (new.shot_id, new.label) == (old.shot_id, "v002")
    assert verdicts(audited(workspace, new)) == {"subject": "match"}
    assert review_detail(project, before.review.id) == before


def test_a_touched_file_is_still_the_same(workspace, tmp_path):
    version = add(workspace, write_picture(tmp_path / "hero.png"))
    os.utime(version.media.path, (1e9, 1e9))
    assert state(workspace.project, version.media) == "ok"


def test_a_project_moves_with_its_renders(workspace, tmp_path, tmp_path_factory):
    version = add(workspace, write_picture(tmp_path / "renders" / "hero.png"))
    moved = shutil.copytree(tmp_path, tmp_path_factory.mktemp("elsewhere") / "job")
    shutil.rmtree(tmp_path / "renders")
    with Project(moved / "show.stopline") as project:
        assert state(project, version.media) == "ok"


def test_a_folder_is_relinked_by_content(workspace, tmp_path):
    project, old, new = workspace.project, tmp_path / "old", tmp_path / "new"
    write_sequence(old / "frames", range(1001, 1004))
    still, frames = add(workspace, write_picture(old / "hero.png")), add(workspace, old / "frames")
    reference = add_reference(project, still.shot_id, write_picture(old / "look.png", "blue"), Task())
    gone = add(workspace, write_picture(old / "gone.png", "red"))
    new.mkdir()
    old.rename(new / "deeper")
    write_picture(new / "hero.png", "red")
    write_picture(new / "deeper" / "gone.png", "blue")
    assert state(project, frames.media) == "missing"

    found, not_found = relink_folder(project, new, Task())
    assert {each.id for each in found} == {still.id, frames.id, reference.id}
    assert [each.id for each in not_found] == [gone.id]
    assert {state(project, each) for each in found} == {"ok"}
    assert get_media(project, still.id).path == new / "deeper" / "hero.png"


def test_a_file_still_being_written_waits(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr("core.media.disk.writing.QUIET_SECONDS", 600)
    whole, path = write_picture(tmp_path / "whole.png").read_bytes(), tmp_path / "hero.png"
    path.write_bytes(whole[: len(whole) // 2])
    waited = []

    def finish_writing(_, message):
        if message.startswith("Waiting"):
            waited.append(message)
            path.write_bytes(whole)

    version = add_version(workspace.project, path, Task(finish_writing))
    assert waited and state(workspace.project, version.media) == "ok"
    path.write_bytes(whole[:60])
    assert state(workspace.project, version.media) == "being written"


def test_a_truncated_picture_adds_nothing(workspace, tmp_path):
    path = write_picture(tmp_path / "hero.png")
    path.write_bytes(path.read_bytes()[:80])
    finished(path)
    with pytest.raises(BadInput, match="cut short"):
        add(workspace, path)
    assert list_shots(workspace.project) == []

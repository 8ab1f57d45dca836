"""Dailies, while a colleague's work is merged into the project."""

from core.ledger import Ask
from core.project.shots.naming import remove_shot
from core.task import Task
from core.usecases.dailies import send_back
from core.usecases.importing.versions import add_version
from core.usecases.ledger import record_client_approval
from core.usecases.ledger.notes import add_note
from core.usecases.reviewing import Workspace
from core.usecases.teamwork import merge_project, send_shots
from tests.support.media import numbered_frame, write_film
from tests.support.waiting import eventually, wait_until_idle


def render(folder, name, first):
    folder.mkdir(exist_ok=True)
    return write_film(folder / f"{name}.mp4", map(numbered_frame, range(first, first + 6)))


def merge(room, path):
    merge_project(room.project, path, Task())
    room.window.session.refresh()
    wait_until_idle()


def test_a_merge_that_renumbers_the_version_on_screen_loses_and_misplaces_nothing(open_room, tmp_path):
    room, theirs = open_room("Kim", "Kim"), tmp_path / "theirs.stopline"
    first = room.version("sh010")
    send_shots(room.project, theirs, Task(), films=False)
    with Workspace(theirs) as ola:
        add_version(ola.project, render(tmp_path / "ola", "sh010_v002", 800), Task(), maker="Ola")
        add_note(ola.project, first.id, Ask(text="Remove the wire", frame=2), "Ola", Task())
    mine = add_version(room.project, render(tmp_path / "kim", "sh010_v002", 900), Task(), maker="Kim")
    room.window.session.refresh()
    room.start()
    room.rest()
    room.press("Left", "D")
    room.rest()
    room.screen.drag(room.viewer.canvas, room.screen.place(0.8, 0.8), room.screen.place(0.9, 0.9))

    merge(room, theirs)
    assert room.screening.player.current.version.id == mine.id
    assert room.feedback == "sh010 v002 is now called sh010 v002.1."
    assert eventually(lambda: [each.frame for each in room.viewer.timeline.markers]) == [2]
    room.rest()
    assert (room.viewer.clip_frame, len(room.viewer.sketch.strokes)) == (4, 1)
    room.press("Escape", "U")
    assert room.feedback == "Sent back sh010 v002.1."
    assert room.decisions() == {"sh010": "retake"} and not room.messages

    room.rest()
    room.press("E")
    assert room.shows("Remove the wire")
    with Workspace(theirs) as ola:
        add_note(ola.project, first.id, Ask(text="Less grain"), "Ola", Task())
    merge(room, theirs)
    assert room.shows("Less grain")


def test_a_decision_answers_only_for_what_the_person_was_shown(open_room, tmp_path):
    room, theirs = open_room("Kim", "Kim", "Kim"), tmp_path / "theirs.stopline"
    first, second = room.version("sh010"), room.version("sh020")
    add_note(room.project, first.id, Ask(text="Less grain"), "Lea", Task())
    send_shots(room.project, theirs, Task(), films=False)
    with Workspace(theirs) as ola:
        add_note(ola.project, first.id, Ask(text="Remove the wire"), "Ola", Task())
    room.window.session.refresh()
    room.start()
    room.rest()
    room.press("Y")
    assert "F1" in room.asked and "F2" not in room.asked
    merge(room, theirs)
    room.press("Return")
    assert not room.decisions() and "F2" in room.asked
    room.press("Return")
    assert room.decisions() == {"sh010": "approved"}

    # The window still shows the approval when Y is pressed again.
    room.press("Up")
    room.rest()
    wait_until_idle()
    send_back(room.project, first.id, "Ola")
    room.press("Y")
    assert "accepts what is still open" in eventually(lambda: room.asked)
    room.press("Escape", "Down")

    room.rest()
    room.press("U")
    wait_until_idle()
    record_client_approval(room.project, second.id, "Lea", "Acme", "Fine by us")
    room.press("Backspace")
    wait_until_idle()
    assert "has been decided on again" in room.feedback


def test_a_shot_that_is_removed_with_its_renders_brings_no_error(open_room, tmp_path):
    room, film = open_room("Kim", "Kim"), render(tmp_path, "sh020_v002", 900)
    shot_id = add_version(room.project, film, Task(), maker="Kim").shot_id
    room.window.session.refresh()
    room.start()
    room.rest()
    remove_shot(room.project, shot_id, "Ola")
    room.window.session.refresh()
    wait_until_idle()
    film.unlink()
    room.window.session.rested.emit()
    assert not room.messages

"""What a client reads on their page, and what they must never find in it."""

import io
import zipfile

import av
import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from core.ledger.conversation.entries import NotePlace
from core.media.drawing import Stroke
from core.project.reviews.ledgers import read_ledger
from core.project.shots.details import set_details
from core.project.shots.setups import ShotSetup, set_up_shot
from core.task import Task
from core.usecases.conversation.amending import edit_note, share_note, withdraw_note
from core.usecases.conversation.moving import move_note
from core.usecases.conversation.pictures import attach_picture, read_attachment
from core.usecases.conversation.writing import reply_to
from core.usecases.dailies.retakes import send_back
from core.usecases.ledger.approvals import sign_off
from core.usecases.ledger.fixes import dismiss_fix, mark_fix, merge_targets
from core.usecases.replies import read_reply, take_in_reply
from tests.support.client_pages import files_inside, page_data, say, without_files, write_page
from tests.support.film import moving_frames
from tests.support.media import finished, flat, tone, write_film
from tests.support.projects import PATIENCE, add, spec_of
from tests.support.replies import ARROW, reply_text, said_of

RED, GREEN, BLUE, MAGENTA = (200, 0, 0), (0, 200, 0), (0, 0, 200), (200, 0, 200)


def picture(path, colour):
    words = PngImagePlugin.PngInfo()
    words.add_text("Comment", "zebra")
    path.parent.mkdir(exist_ok=True)
    Image.fromarray(flat(colour)).save(path, pnginfo=words)
    return finished(path)


def stills(workspace, folder, *colours):
    for number, colour in enumerate(colours, 1):
        yield add(workspace, picture(folder / "zebra" / f"vase_v{number:03}.png", colour), maker="Zebra Ada")


def shot_on_page(workspace, folder):
    return page_data(write_page(workspace.project, folder / "page.html").path.read_text())["shots"][0]


def colours_in(files):
    pictures = (Image.open(io.BytesIO(each)) for each in files if each.startswith(b"\xff\xd8"))
    return {tuple(int(level) for level in np.round(np.asarray(each)[2, 2] / 200) * 200) for each in pictures}


def test_a_word_planted_in_every_internal_place_is_nowhere_in_the_page_or_the_zip(workspace, tmp_path):
    project, versions = workspace.project, stills(workspace, tmp_path, RED, MAGENTA, GREEN)
    shot = (first := next(versions)).shot_id
    theirs = say(project, first, "Zebra, before it was edited", by="Zebra at Acme")
    edit_note(project, shot, theirs.id, "Make the vase green.", "Zebra Lea")
    share_note(project, shot, theirs.id, "Zebra Lea")
    reply_to(project, shot, theirs.id, "They are a zebra.", "Zebra Lea")
    answer = reply_to(project, shot, theirs.id, "It is green now.", "Zebra Lea", audience="shared")
    attach_picture(project, shot, answer.id, picture(tmp_path / "zebra.png", BLUE), "Zebra Lea", Task())
    only_picture = [read_attachment(project, tmp_path / "zebra.png", Task())]
    reply_to(project, shot, theirs.id, "", "Zebra Lea", audience="shared", pictures=only_picture)
    regretted = reply_to(project, shot, theirs.id, "Zebra, regretted", "Lea", audience="shared")
    withdraw_note(project, shot, regretted.id, "Lea", "zebra")
    second = next(versions)
    ours = say(project, second, "Zebra stripes show.", "internal", target="zebra", wanted="none")
    attach_picture(project, shot, ours.id, picture(tmp_path / "ours.png", MAGENTA), "Lea", Task())
    reply_to(project, shot, ours.id, "A shared zebra under an internal note", "Lea", audience="shared")
    mark_fix(project, shot, theirs.id, "still", "Zebra Lea", "zebra")
    send_back(project, second.id, "Zebra Lea", "zebra")
    last = next(versions)
    mark_fix(project, shot, theirs.id, "fixed", "Zebra Lea", "zebra")
    say(project, last, "Nice zebra.", "internal", as_fix=False)
    withdraw_note(project, shot, say(project, last, "Zebra, withdrawn").id, "Lea", "zebra")
    share_note(project, shot, say(project, last, "Zebra, unshared", "shared").id, "Lea", shared=False)
    cat = say(project, last, "Add a cat.", by="Zebra Lea")
    edit_note(project, shot, cat.id, "Add a cat. What a zebra.", "Zebra Lea")
    attach_picture(project, shot, cat.id, tmp_path / "ours.png", "Zebra Lea", Task())
    dismiss_fix(project, shot, cat.id, "Zebra Lea", "zebra")
    sign_off(project, last.id, "Zebra Lea", "zebra")
    set_details(project, shot, dict.fromkeys(("assignee", "task", "sequence", "episode"), "zebra"), "Lea")
    tags = {"title": "zebra", "comment": "zebra"}
    film = write_film(tmp_path / "zebra" / "walk_v001.mov", [flat(GREEN)] * 3, sound=tone(0.2), metadata=tags)
    add(workspace, film, spec_of(zebra="a zebra"))

    html = write_page(project, tmp_path / "page.html").path.read_text()
    with zipfile.ZipFile(write_page(project, tmp_path / "page.zip").path) as archive:
        zipped, names = [archive.read(name) for name in archive.namelist()], str(archive.namelist())
    for held in (without_files(html).encode(), names.encode(), *files_inside(html), *zipped):
        assert b"zebra" not in held.lower() and tmp_path.name.encode() not in held
    assert colours_in(files_inside(html)) == colours_in(zipped) == {RED, GREEN, BLUE}
    (coded,) = [each for each in zipped if each[4:8] == b"ftyp"]
    with av.open(io.BytesIO(coded)) as opened:
        assert [each.codec_context.name for each in opened.streams] == ["h264", "aac"]
        assert set(opened.metadata) <= {"major_brand", "minor_version", "compatible_brands"}

    cat, green = next(each for each in page_data(html)["shots"] if each["name"] == "vase")["notes"]
    assert (cat["text"], cat["progress"]["title"]) == ("Add a cat.", "Not being done")
    assert (green["text"], green["progress"]["title"]) == ("Make the vase green.", "Done")
    assert (cat["whose"], green["whose"]) == ("Your note", "Your note (in our words)")
    assert (green["before"]["caption"], green["after"]["caption"]) == ("Before: v001", "Now: v003")
    assert [(each["text"], len(each["pictures"])) for each in green["answers"]] == [
        ("It is green now.", 1),
        ("", 1),
    ]


def test_the_studios_changes_to_a_clients_note_are_shown_only_once_shared(workspace, tmp_path):
    project, (version,) = workspace.project, stills(workspace, tmp_path, RED)
    which = project, version.shot_id, "F1"

    def reply(text, minute):
        saved = reply_text(said_of(version, {"id": "n1", "text": text, "strokes": [ARROW]}), minute=minute)
        take_in_reply(project, read_reply(saved), "Lea", Task())

    def seen():
        (note,) = shot_on_page(workspace, tmp_path)["notes"]
        return note["whose"], note["text"], [each["tool"] for each in note["strokes"]], len(note["pictures"])

    reply("Too dark.", 0)
    reply("Much too dark.", 1)
    assert seen() == ("Your note", "Much too dark.", ["arrow"], 0)
    edit_note(*which, "Lift it a stop.", "Lea")
    attach_picture(*which, picture(tmp_path / "over.png", BLUE), "Lea", Task())
    move_note(
        *which, version.id, NotePlace(strokes=(Stroke(tool="pen", points=((0, 0), (1, 1))),)), "Lea", Task()
    )
    assert seen() == ("Your note", "Much too dark.", [], 0)
    assert share_note(*which, "Lea").unshared is None
    assert seen() == ("Your note (in our words)", "Lift it a stop.", ["pen"], 1)
    edit_note(*which, "Lift it a stop, to shut them up.", "Lin")
    assert seen() == ("Your note", "Much too dark.", ["pen"], 1)
    share_note(*which, "Lea", shared=False)
    assert not shot_on_page(workspace, tmp_path)["notes"]


def test_a_note_is_only_done_if_the_version_can_show_it(workspace, tmp_path):
    project, versions = workspace.project, stills(workspace, tmp_path, RED, GREEN)
    first = next(versions)
    box = Stroke(tool="box", points=((0.1, 0.1), (0.4, 0.4)))
    done, left = (
        say(project, first, "Make it green."),
        say(project, first, "Remove the chip.", strokes=(box,)),
    )
    mark_fix(project, first.shot_id, done.id, "fixed", "Lea")
    said = [each["progress"] for each in shot_on_page(workspace, tmp_path)["notes"]]
    assert [each["title"] for each in said] == ["Marked as done", "Still in hand"]
    assert "v001 may not show it yet" in said[0]["detail"]
    next(versions)
    notes = {each["text"]: each for each in shot_on_page(workspace, tmp_path)["notes"]}
    assert notes[done.text]["progress"]["title"] == "Done"
    assert "has changed here, but we have not yet marked" in notes[left.text]["progress"]["detail"]
    assert notes[left.text]["after"]["strokes"] == [box.model_dump(mode="json")]


@pytest.mark.parametrize(
    ("audiences", "choices"),
    [
        (("client", "shared", "client"), ["85 px", "40 px"]),
        (("client", "internal", "client"), ["85 px"]),
        (("internal", "client", "internal"), ["40 px"]),
        (("internal", "internal", "internal"), []),
    ],
)
def test_a_stop_line_is_a_question_about_only_the_requests_that_the_client_sees(
    workspace, tmp_path, audiences, choices
):
    versions = stills(workspace, tmp_path, RED, GREEN, BLUE)
    for version, audience, size in zip(versions, audiences, ("85 px", "40 px", "85 px"), strict=True):
        say(workspace.project, version, f"Make the title {size}.", audience, target="title", wanted=size)
    assert read_ledger(workspace.project, version.shot_id).stop_lines
    shot = shot_on_page(workspace, tmp_path)
    assert [each["choices"][:-1] for each in shot["questions"]] == [choices] * bool(choices)
    assert ("different ways" in str(shot)) == (len(choices) == 2)
    assert not any(size in str(shot) for size in {"85 px", "40 px"} - set(choices))


def test_a_question_borrows_neither_a_name_nor_a_value_from_the_studio(workspace, tmp_path):
    project, versions = workspace.project, stills(workspace, tmp_path, RED, GREEN, BLUE)
    say(project, next(versions), "Go to 85.", "internal", target="zebra", wanted="85 px")
    say(project, next(versions), "Make it 40 px.", target="title size", wanted="40 px")
    say(project, last := next(versions), "As it was, please.", target="title size", wanted="85 px")
    merge_targets(project, last.shot_id, "title size", "zebra", "Lea")
    (question,) = shot_on_page(workspace, tmp_path)["questions"]
    assert question["choices"][:-1] == ["“Make it 40 px.”", "“As it was, please.”"]
    assert "zebra" not in question["text"]


def test_a_question_does_not_use_what_the_studio_typed_as_a_clients_target_or_value(workspace, tmp_path):
    for version, size in zip(stills(workspace, tmp_path, RED, GREEN, BLUE), (85, 40, 85), strict=True):
        say(
            workspace.project,
            version,
            f"Title at {size} px.",
            target="zebra",
            wanted=f"{size} px, the zebras",
        )
    shot = shot_on_page(workspace, tmp_path)
    assert shot["questions"][0]["choices"][:-1] == ["“Title at 85 px.”", "“Title at 40 px.”"]
    assert "zebra" not in str(shot)


def test_a_long_choice_with_no_spaces_keeps_its_beginning(workspace, tmp_path):
    for version, word in zip(stills(workspace, tmp_path, RED, GREEN, BLUE), "大小大", strict=True):
        say(
            workspace.project,
            version,
            word * 300,
            target="title",
            wanted="85 px" if word == "大" else "40 px",
        )
    (question,) = shot_on_page(workspace, tmp_path)["questions"]
    assert [each[:3] for each in question["choices"][:-1]] == ["“大大", "“小小"]


def test_a_judges_fix_is_shown_only_once_shared_and_without_its_key(workspace, tmp_path):
    frames = moving_frames(1, 24)
    frames[10:14] = [frames[0] * 0] * 4
    version = add(workspace, write_film(tmp_path / "spot_v001.mov", frames))
    set_up_shot(workspace.project, version.shot_id, ShotSetup(judges=("measurement",)), "Lea")
    workspace.review(version.id)
    assert workspace.queue.wait(PATIENCE)
    written = write_page(workspace.project, tmp_path / "page.html")
    assert written.plan.shown == 0 and written.notices == (
        "On the page, though rejected by the judges: spot.",
    )
    fix = read_ledger(workspace.project, version.shot_id).fixes[0]
    share_note(workspace.project, version.shot_id, fix.id, "Lea")
    (note,) = shot_on_page(workspace, tmp_path)["notes"]
    assert note["text"] == fix.text and fix.key not in str(note)

"""Notes as a conversation, through real projects."""

import io
import shutil
from functools import partial

import pytest
from PIL import Image

from core.errors import BadInput
from core.ledger.conversation.entries import NotePlace
from core.ledger.entries import Ask
from core.ledger.feedback.model import Piece
from core.ledger.feedback.targets.by_rules import read_note
from core.ledger.replay import ledger_before
from core.project.reviews.ledgers import read_entries, read_ledger
from core.project.storage.store import Project
from core.task import Task
from core.usecases import conversation as talk
from core.usecases.conversation.writing import reply_to_in
from core.usecases.ledger.approvals import sign_off
from core.usecases.ledger.feedback import add_to_shots, read_feedback
from core.usecases.ledger.fixes import mark_fix
from core.usecases.ledger.notes import NoteWriter
from core.usecases.ledger.retargeting import retarget_note
from core.usecases.reviewing.assessment import assess, assess_shot
from core.usecases.setup.salvaging import salvage
from core.usecases.teamwork.merging import merge_project, send_shots
from tests.support.media import finished, flat, write_film
from tests.support.projects import add


class Shot:
    """One shot with three versions of six frames, as one copy of the project has it."""

    def __init__(self, project, versions):
        self.project, self.versions, self.id = project, versions, versions[0].shot_id

    @property
    def ledger(self):
        return read_ledger(self.project, self.id)

    def write(self, text, number=3, by="Lea", place=None, **options):
        ask = Ask(text=text, **(place or {}))
        return talk.write_note(self.project, self.versions[number - 1].id, ask, by, Task(), **options)

    def do(self, act, *arguments, **options):
        return act(self.project, self.id, *arguments, **options)

    def move(self, note_id, version, **place):
        return self.do(talk.move_note, note_id, version.id, NotePlace(**place), "Lea", Task())

    def outdated(self):
        return assess(self.project, self.versions[-1].id).approvals[-1].outdated


def add_shot(workspace, folder, name, numbers):
    films = (write_film(folder / f"{name}_v00{n}.mov", [flat((n * 50, len(name), 0))] * 6) for n in numbers)
    return Shot(workspace.project, [add(workspace, finished(each), maker="Ada") for each in films])


@pytest.fixture
def shot(workspace, tmp_path):
    return add_shot(workspace, tmp_path, "spot", (1, 2, 3))


@pytest.fixture
def colleague(shot, tmp_path):
    """Give the shot as it now stands to someone else."""
    opened = []

    def send():
        send_shots(shot.project, tmp_path / "theirs.stopline", Task(), films=False)
        opened.append(Project(tmp_path / "theirs.stopline"))
        return Shot(opened[-1], shot.versions)

    yield send
    for each in opened:
        each.close()


@pytest.fixture
def photo(tmp_path):
    exif = Image.Exif()
    exif[0x013B] = "A secret artist"
    Image.new("RGB", (2000, 500), "red").save(tmp_path / "mood.jpg", exif=exif)
    return tmp_path / "mood.jpg"


def waver(shot):
    for number, text in enumerate(("Title size to 85 px", "Title size to 40 px", "Title size to 85 px"), 1):
        shot.write(text, number)


def test_thanks_outdate_no_sign_off_until_they_come_to_ask_for_something(shot):
    sign_off(shot.project, shot.versions[-1].id, "Lea")
    assert shot.write("Lovely, thanks all").id == "C1"
    thanks = read_feedback(shot.project, shot.versions[-1].id, "Seen with the director today").asked
    for _ in range(2):
        add_to_shots(shot.project, thanks, "Acme", Task())
    assert [each.audience for each in shot.ledger.comments] == ["internal", "client"]
    assert not shot.ledger.fixes and not shot.outdated()

    fix = shot.do(talk.edit_note, "C1", "Lovely, but make the logo bigger", "Lea")
    assert (fix.id, fix.target, shot.outdated()) == ("F1", "logo size", ("Opened since: F1.",))
    assert shot.do(talk.recast_note, "F1", "Lea", as_fix=False).id == "C1" and not shot.outdated()
    assert shot.write("Warmer").id == "F2"
    assert shot.do(talk.recast_note, "C1", "Lea", as_fix=True).id == "F1"


def test_a_withdrawn_note_counts_for_nothing_and_comes_back_as_it_was(shot):
    waver(shot)
    shot.do(talk.reply_to, "F2", "Are you sure?", "Ada")
    before = shot.ledger
    assert before.stop_lines
    shot.do(talk.withdraw_note, "F2", "Max", "Wrong shot")
    after = shot.ledger
    assert [fix.id for fix in after.fixes] == ["F1", "F3"] and not after.stop_lines
    assert [(fix.state, fix.undoes) for fix in after.fixes] == [("open", None)] * 2
    assert [(each.id, each.withdrawn_by) for each in after.withdrawn] == [("F2", "Max")]
    assert [fix.id for fix in ledger_before(read_entries(shot.project, shot.id), 3).fixes] == ["F1"]
    for refused in (
        lambda: shot.do(mark_fix, "F2", "fixed", "Ada"),
        lambda: shot.do(talk.reply_to, "F2", "?", "Ada"),
    ):
        with pytest.raises(BadInput, match="F2 was withdrawn"):
            refused()
    shot.do(talk.restore_note, "F2", "Max")
    assert shot.ledger == before


def test_an_edit_is_read_again_unless_a_person_set_the_target(shot):
    waver(shot)
    edited = shot.do(talk.edit_note, "F2", "Make the logo smaller", "Max")
    assert (edited.target, edited.by, edited.edited_by) == ("logo size", "Lea", "Max")
    assert [each.text for each in edited.earlier_wordings] == ["Title size to 40 px"]
    assert not shot.ledger.stop_lines and shot.ledger.fix("F1").state == "open"

    shot.do(retarget_note, "F2", {"target": "badge"}, "Lea")
    given = shot.write("Fix that", place={"target": "sky"})
    for note_id, target in (("F2", "badge"), (given.id, "sky")):
        edited = shot.do(talk.edit_note, note_id, "Make the title bigger", "lea")
        assert (edited.target, edited.edited, edited.edited_by) == (target, True, "")


def test_new_words_outdate_a_sign_off_that_accepted_the_old_ones(shot):
    shot.write("the logo is a touch soft")
    sign_off(shot.project, shot.versions[-1].id, "Lea", "We can live with it.")
    shot.do(talk.edit_note, "F1", "The logo is a touch soft.", "Lea")
    shot.do(talk.reply_to, "F1", "Make it sharper next time", "Max")
    assert not shot.outdated()
    shot.do(talk.edit_note, "F1", "The logo is the wrong one.", "Lea")
    assert shot.outdated() == ("Reworded since: F1.",)
    sign_off(shot.project, shot.versions[-1].id, "Lea", "We can live with it.")
    assert not shot.outdated()


def test_a_note_moves_to_another_frame_and_version_with_its_state(shot):
    shot.write("Make the logo bigger", 1, place={"frame": 1})
    shot.write("Thanks", 1)
    moved = shot.move("F1", shot.versions[1], frame=4, last_frame=2)
    assert (moved.id, moved.asked_in, moved.frame, moved.last_frame) == ("F1", 2, 2, 4)
    shot.move("C1", shot.versions[2], frame=3)
    ledgers = [each.ledger for each in assess_shot(shot.project, shot.id).values()]
    assert [(len(each.fixes), len(each.comments)) for each in ledgers] == [(0, 0), (1, 0), (1, 1)]
    with pytest.raises(BadInput, match="no frame 9"):
        shot.move("F1", shot.versions[1], frame=9)
    assert shot.write("Make the logo bigger", 1, place={"frame": 1}).id == "F2"


def test_a_note_that_is_moved_away_is_no_longer_replaced(shot):
    shot.write("Title size to 85 px", 1)
    shot.write("Title size to 40 px", 2)
    assert shot.ledger.fix("F1").state == "stale"
    assert shot.move("F1", shot.versions[2]).state == "open"


def test_a_note_goes_to_another_shot_with_its_thread(shot, workspace, tmp_path, photo):
    other = add_shot(workspace, tmp_path, "sh020", (1,))
    shot.write("Make the logo bigger", by="Acme", audience="client", place={"frame": 5})
    shot.do(talk.reply_to, "F1", "On it", "Ada")
    shot.do(talk.attach_picture, "F1.1", photo, "Ada", Task())
    moved = shot.move("F1", other.versions[0], frame=2)
    assert other.ledger.fixes == (moved,) and not shot.ledger.fixes
    assert (moved.by, moved.audience, moved.target, moved.frame) == ("Acme", "client", "logo size", 2)
    assert [(each.by, each.audience, len(each.attachments)) for each in moved.replies] == [
        ("Ada", "internal", 1)
    ]
    assert shot.ledger.withdrawn[0].why_withdrawn == "Moved to sh020."
    assert other.move("F1", shot.versions[0]).id == "F2"


def test_replies_are_internal_until_shared_and_keep_their_numbers(shot):
    shot.write("Warmer", by="Acme", audience="client")
    for text in ("They always say this", "Will do", "Will do"):
        shot.do(talk.reply_to, "F1", text, "Ada")
    shot.do(talk.reply_to, "f1.2", "Thanks", "Acme", audience="client")
    shot.do(talk.share_note, "F1.2", "Lea")
    shot.do(talk.withdraw_note, "F1.1", "Ada")
    replies = shot.ledger.fix("F1").replies
    assert [(each.id, each.audience) for each in replies] == [("F1.2", "shared"), ("F1.3", "client")]
    audiences = [shot.do(talk.share_note, "F1", "Lea", shared=each).audience for each in (False, True)]
    assert audiences == ["internal", "client"]
    assert shot.do(talk.restore_note, "F1.1", "Ada").text == "They always say this"


def test_two_copies_that_add_one_key_and_edit_it_apart_agree(shot, colleague):
    theirs = colleague()

    def add_by_key(db, project):
        writer = NoteWriter(db, project, shot.versions[-1].id)
        writer.note(Piece(ask=read_note(Ask(text="Make the logo bigger"), [])), "Lea", key="note")
        writer.comment(Piece(ask=Ask(text="Thanks")), "Lea", key="comment")
        reply_to_in(db, project, shot.id, "note", "Why?", "Ada", key="reply")

    for copy, text in ((shot, "Make the logo smaller"), (theirs, "Make the title bigger")):
        for _ in range(2):
            copy.project.write(partial(add_by_key, project=copy.project))
        copy.do(talk.edit_note, "note", text, "Lea")
    merge_project(shot.project, theirs.project.path, Task())
    merge_project(theirs.project, shot.project.path, Task())
    assert shot.ledger == theirs.ledger
    assert [each.id for each in shot.ledger.remarks()] == ["F1", "C1", "F1.1"]
    fix = shot.ledger.fix("F1")
    assert (fix.text, fix.target) == ("Make the title bigger", "title size")
    assert [each.text for each in fix.earlier_wordings] == ["Make the logo bigger", "Make the logo smaller"]


@pytest.mark.parametrize("shared_first", [True, False])
def test_a_merge_never_shares_what_was_added_in_private(shot, colleague, photo, shared_first):
    for text in ("Warmer", "Louder", "Slower"):
        shot.write(text)
    theirs = colleague()

    def share():
        for each in ("F1", "F2", "F3"):
            shot.do(talk.share_note, each, "Lea")

    def add_in_private():
        theirs.do(talk.edit_note, "F1", "Warmer, though they will never notice", "Max")
        theirs.do(talk.attach_picture, "F2", photo, "Max", Task())

    for act in (share, add_in_private)[:: 1 if shared_first else -1]:
        act()
    merge_project(shot.project, theirs.project.path, Task())
    assert [fix.audience for fix in shot.ledger.fixes] == ["internal", "internal", "shared"]
    share()
    assert {fix.audience for fix in shot.ledger.fixes} == {"shared"}


def test_a_picture_is_reduced_stripped_sent_and_salvaged(shot, colleague, photo, tmp_path):
    shot.write("Like this")
    for _ in range(2):
        (attached,) = shot.do(talk.attach_picture, "F1", photo, "Lea", Task()).attachments
    stored = talk.attached_picture(shot.project, attached.picture)
    assert Image.open(io.BytesIO(stored)).size == (1568, 392) and b"secret" not in stored
    theirs = colleague()
    theirs.project.check()
    assert talk.attached_picture(theirs.project, attached.picture) == stored
    shutil.copy(theirs.project.path, tmp_path / "copy.stopline")
    salvage(tmp_path / "copy.stopline", tmp_path / "saved.stopline", Task())
    with Project(tmp_path / "saved.stopline") as saved:
        assert talk.attached_picture(saved, attached.picture) == stored
    assert not shot.do(talk.detach_picture, "F1", "mood.jpg", "Lea").attachments

    (tmp_path / "words.png").write_text("This is no picture.")
    for refused in ("words.png", "spot_v001.mov", "absent.png"):
        with pytest.raises(BadInput, match=refused):
            shot.do(talk.attach_picture, "F1", tmp_path / refused, "Lea", Task())

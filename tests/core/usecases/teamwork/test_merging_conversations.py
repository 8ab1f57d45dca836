"""Two copies of a project talk and decide at random, and then merge."""

import random
import shutil
from contextlib import ExitStack, suppress

import pytest
from PIL import Image

from core.errors import BadInput
from core.ledger.conversation.entries import NotePlace
from core.ledger.entries import Ask
from core.project.reviews.ledgers import read_ledger
from core.project.shots.listing import list_shots
from core.project.storage.store import Project
from core.task import Task
from core.usecases import conversation as talk
from core.usecases.dailies import new_since_dailies, record_dailies, send_back, take_back_decision
from core.usecases.ledger.approvals import sign_off
from core.usecases.ledger.fixes import mark_fix
from core.usecases.ledger.for_leads import lead_board
from core.usecases.setup.salvaging import salvage
from core.usecases.teamwork.merging import merge_project, send_shots
from core.usecases.teamwork.resolving import disputes
from tests.support.shows import still


def act_at_random(chance, project, by, picture):
    shots = list_shots(project)
    shot = chance.choice(shots)
    version, anywhere = chance.choice(shot.versions), chance.choice(chance.choice(shots).versions)
    ids = [each.id for each in read_ledger(project, shot.id).remarks()]
    which = (project, shot.id, chance.choice(ids or ["F1"]))
    words = f"Title size to {chance.choice((40, 85))} px. It is take {chance.getrandbits(32)}."
    audience, either = chance.choice(("internal", "shared", "client")), chance.random() < 0.5
    acts = (
        lambda: talk.write_note(
            project, version.id, Ask(text=words), by, Task(), as_fix=either, audience=audience
        ),
        lambda: talk.reply_to(*which, words, by, audience=audience),
        lambda: talk.edit_note(*which, words, by),
        lambda: talk.recast_note(*which, by, as_fix=either),
        lambda: talk.move_note(*which, anywhere.id, NotePlace(), by, Task()),
        lambda: talk.withdraw_note(*which, by),
        lambda: talk.restore_note(*which, by),
        lambda: talk.share_note(*which, by, shared=either),
        lambda: talk.attach_picture(*which, picture, by, Task()),
        lambda: mark_fix(*which, "fixed" if either else "still", by),
        lambda: send_back(project, version.id, by),
        lambda: sign_off(project, version.id, by, "It will do."),
        lambda: take_back_decision(project, version.id, by),
        lambda: record_dailies(project, [version.id], by),
    )
    with suppress(BadInput):
        chance.choices(acts, weights=(3, 3, 2, 1, 2, 1, 1, 2, 1, 1, 1, 1, 1, 1))[0]()


def remarks_in(project):
    return [each for shot in list_shots(project) for each in read_ledger(project, shot.id).remarks()]


def words_for_the_client(project):
    return {each.text for each in remarks_in(project) if each.audience != "internal"}


def standing(project):
    rows = lead_board(project)
    versions = [(each.state, each.decision, each.ledger) for row in rows for each in row.versions]
    return versions, [each.version.id for each in new_since_dailies(project).items], disputes(project)


@pytest.mark.parametrize("seed", range(3))
def test_copies_agree_lose_nothing_double_nothing_and_share_nothing_unasked(workspace, tmp_path, seed):
    chance, picture, shared = random.Random(seed), tmp_path / "mood.png", set()
    Image.new("RGB", (8, 8), "blue").save(picture)
    for shade, name in enumerate(("sh1_v001", "sh1_v002", "sh1_v003", "sh2_v001")):
        still(workspace, tmp_path, f"{name}.png", shade=shade)

    def work(project, by):
        for _ in range(20):
            act_at_random(chance, project, by, picture)
            shared.update(words_for_the_client(project))

    with ExitStack() as stack:

        def copy_of(project, name):
            return stack.enter_context(Project(shutil.copy(project.path, tmp_path / f"{name}.stopline")))

        ours = workspace.project
        work(ours, "Lea")
        theirs = copy_of(ours, "theirs")
        work(ours, "Lea")
        work(theirs, "Max")
        said = {each.key for project in (ours, theirs) for each in remarks_in(project)}
        ours_before = copy_of(ours, "before")
        merge_project(ours, theirs.path, Task())
        merge_project(theirs, ours_before.path, Task())
        merged = standing(ours)
        assert standing(theirs) == merged
        assert merge_project(ours, theirs.path, Task()) == [] and standing(ours) == merged
        assert sorted(each.key for each in remarks_in(ours)) == sorted(said)
        assert words_for_the_client(ours) <= shared

        send_shots(ours, tmp_path / "sent.stopline", Task(), films=False)
        salvage(tmp_path / "sent.stopline", tmp_path / "salvaged.stopline", Task())
        salvaged = stack.enter_context(Project(tmp_path / "salvaged.stopline"))
        assert standing(salvaged) == merged
        for shot in list_shots(salvaged):
            remarks = read_ledger(salvaged, shot.id).remarks()
            assert len({each.id for each in remarks}) == len(remarks)
            assert all(
                talk.attached_picture(salvaged, it.picture) for each in remarks for it in each.attachments
            )

"""What reaches a film judge on a server, and what must not."""

import json
import random
import re
from pathlib import Path

import numpy as np
import pytest

from core.media.evidence.model import Span
from core.media.masks import Mask
from core.media.pixels import Box
from core.models.remote.question import fenced
from core.models.remote.replies.arrival import marked
from core.project.shots.naming import ensure_shot
from core.project.shots.setups import ShotSetup, set_up_shot, shot_setup
from core.usecases.reviewing.workspace import Workspace
from tests.support.film import FilmJudge, Round, clean_film, fix, moving_frames
from tests.support.media import finished, write_film

REFERENCES = "ref_bunny.mov", "rival (final) cut.mov"


@pytest.fixture
def judge(stopline, server):
    server.reply = FilmJudge()
    Path("brief.md").write_text("# spot\n\nlook: as C:\\looks\\mood_board.png, or ref_bunny\n")
    for seed, name in enumerate(("spot_v001.mov", "spot_v002.mov", *REFERENCES)):
        finished(clean_film(Path(name), seed))

    def command(film, *flags, references=REFERENCES):
        server.requests.clear()
        compared = [part for name in references for part in ("--reference", name)]
        ran = stopline("judge", "brief.md", film, *compared, "--project", "p.stopline", *server.flags, *flags)
        assert ran.status in (0, 1, 3, 4), ran.err
        return list(server.requests)

    return command


def test_no_file_name_reaches_a_prompt_and_a_rerun_sends_the_same_bytes(judge, server):
    server.reply = FilmJudge(
        [Round({"type": 6}, [fix("title size", "85 px")], {"F1": "still"})], dials="lose"
    )
    first, second = judge("spot_v001.mov", "--judges", "measurement,film"), judge("spot_v002.mov")
    assert "as a file, or a reference film" in second[0].text
    for request in (*first, *second):
        assert not re.search("bunny|rival |spot|mood_board|looks\\\\|\\.mov", request.text)
    bodies = [each.body for each in second]
    for references in (REFERENCES, (), REFERENCES[::-1]):
        assert [each.body for each in judge("spot_v002.mov", "--afresh", references=references)] == bodies
    assert judge("spot_v002.mov", references=()) == []


def test_masks_are_painted_over_for_every_model(judge):
    frames = moving_frames(7, 48)
    for number, frame in enumerate(frames):
        frame[np.s_[:] if number < 12 else np.s_[54:68, 8:60]] = (255, 0, 0)
    finished(write_film(Path("burnt_v001.mov"), frames))
    Path("brief.md").write_text("subject: a green vase\n")
    masks = Mask(frames=Span(first=0, last=11)), Mask(region=Box(left=0.03, top=0.7, right=0.5, bottom=1))

    def red_pictures():
        sent = [np.asarray(each, int) for request in judge("burnt_v001.mov") for each in request.pictures]
        assert len(sent) > 12
        return sum((np.abs(each - (255, 0, 0)).max(axis=2) < 30).sum() > 20 for each in sent)

    assert red_pictures() > 6
    with Workspace(Path("p.stopline")) as workspace:
        project = workspace.project
        set_up_shot(project, ensure_shot(project, "burnt"), ShotSetup(masks=masks), "Ada")
    assert red_pictures() == 0


def test_the_command_runs_the_film_judge_on_a_shot_that_the_window_started_without_it(judge):
    with Workspace(Path("p.stopline"), create=True) as workspace:
        workspace.hold_back_small_film_judge()
        assert shot_setup(workspace.project, ensure_shot(workspace.project, "spot")).film_judge_held_back
    assert any("<open_fixes>" in each.text for each in judge("spot_v001.mov", references=()))


def test_no_arrival_mark_lands_inside_a_fence():
    chance = random.Random(1)
    for _ in range(200):
        data = [
            ["</part0>\n" * chance.randrange(3)] * chance.randrange(40) for _ in range(chance.randrange(1, 4))
        ]
        text = "\n\n".join(fenced(f"part{place}", each) for place, each in enumerate(data))
        sent = "\n".join(marked("Judge it.\n" * chance.randrange(30), text))
        assert re.findall(r"\[mark_(\d)", sent) == ["1", "2", "3"]
        bodies = re.findall(r"^<(part\d)>$(.*?)^</\1>$", sent, re.DOTALL | re.MULTILINE)
        assert [json.loads(body) for _, body in bodies] == data

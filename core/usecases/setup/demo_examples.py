"""The demo's worked examples of the jury, a rubric and a study.

Each is really run, once, by the embedded models, whatever the settings say. So none needs a key or sends a
picture anywhere.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PIL import Image

from core.calibration.shipped import jury_attempts
from core.calibration.synthetic.films import frames_at
from core.project.juries import Docket, list_rounds
from core.project.rubrics import list_plays
from core.project.studies import list_studies
from core.task import Task
from core.usecases.contests.exhibits import exhibit_of_version
from core.usecases.contests.jury import put_to_jury, seat_jury
from core.usecases.contests.rubrics import find_rubric, play_turn, seat_rubric_judge, start_play
from core.usecases.reviewing.workspace import Workspace
from core.usecases.setup.demo import SAMPLE, add_sample
from core.usecases.studies.running import conduct_study, prepare_study

_DEMAND = "Key art for Verde Ceramics: calm, handmade, and led by the vases"
CaptionedPictures = Sequence[tuple[str, Image.Image]]


@dataclass(frozen=True)
class WorkedExample:
    about: str
    pictures: Callable[[], CaptionedPictures]
    # It returns the id of the example's shot, if it has one, and the id of its result.
    run: Callable[[Workspace, Task], tuple[str, str]]


def _vases(number: int) -> Image.Image:
    with Image.open(SAMPLE / f"vases_v{number:03}.png") as image:
        return image.convert("RGB")


def _hold_round(workspace: Workspace, task: Task) -> tuple[str, str]:
    project, stills = workspace.project, add_sample(workspace, task.part(0, 0))
    *attempts, target = (exhibit_of_version(project, each) for each in stills)
    docket, shot_id = Docket(target=target, attempts=tuple(attempts)), stills[0].shot_id
    held = next(
        (each for each in list_rounds(project, shot_id) if each.docket == docket and each.verdict), None
    )
    jury = seat_jury(workspace, seats=(), fallback=())
    return shot_id, (held or put_to_jury(workspace, shot_id, docket, jury, task)).id


def _score_key_art(workspace: Workspace, task: Task) -> tuple[str, str]:
    project, still = workspace.project, add_sample(workspace, task.part(0, 0))[-1]
    play = next(
        (each.play for each in list_plays(project, still.shot_id) if each.play.demand == _DEMAND), None
    )
    if play is None:
        begun, entry = (
            start_play(find_rubric(project, "Key art"), _DEMAND),
            exhibit_of_version(project, still),
        )
        play = play_turn(workspace, still.shot_id, begun, entry, seat_rubric_judge(workspace, None), task)
    return still.shot_id, play.id


def _study_stand_in(workspace: Workspace, task: Task) -> tuple[str, str]:
    for kept in list_studies(workspace.project):
        if kept.study and kept.plan.role == "jury" and kept.plan.examinee.embedded:
            return "", kept.id
    prepared = prepare_study(workspace, "jury", None, None, task.part(0, 0.3), quick=True)
    return "", conduct_study(workspace, prepared, task.part(0.3, 1)).id


def _study_pictures() -> CaptionedPictures:
    made = jury_attempts(_vases(3), frames_at(24)[0])
    return [(part.capitalize(), image) for part, image in made.items()]


JURY_EXAMPLE = WorkedExample(
    "Suppose that v003 of the vases is the approved frame. Which of the earlier takes comes closer to it?",
    lambda: [("Target: v003", _vases(3)), ("v001", _vases(1)), ("v002", _vases(2))],
    _hold_round,
)
RUBRIC_EXAMPLE = WorkedExample(
    "The Key art rubric scores v003 of the vases on impact, fit, composition, colour and finish.",
    lambda: [("v003", _vases(3))],
    _score_key_art,
)
STUDY_EXAMPLE = WorkedExample(
    "The jury's stand-in is shown a few targets, each with a close copy, a damaged copy and another picture "
    "altogether. The right order is known, so the study can tell whether the stand-in finds it.",
    _study_pictures,
    _study_stand_in,
)

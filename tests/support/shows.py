"""A small show with everything that an export or a merge must carry, made through the real use cases."""

from fractions import Fraction

from core.judges.audit.rules import Override
from core.ledger.entries import Ask
from core.media.drawing import Stroke
from core.project.shots.setups import ShotSetup, set_up_shot
from core.task import Task
from core.usecases.ledger.approvals import sign_off
from core.usecases.ledger.notes import add_note
from core.usecases.reviewing.by_eye import add_override
from tests.support.film import moving_frames
from tests.support.judges import write_picture
from tests.support.media import finished, write_film
from tests.support.projects import PATIENCE, add, audited, spec_of

SCRIPTS = "Łódź café Tiếng Việt Привет 标题太小 タイトル 제목"
MARKUP = '<b>bold</b> & <img src="x" onerror="alert(1)"> <font name="x">'
FORMULA = '=HYPERLINK("x","y")'


def still(workspace, folder, name, colour="green", shade=0, maker="Ada", **spec):
    path = finished(write_picture(folder / name, colour, shade=shade))
    return add(workspace, path, spec_of(**spec) if spec else None, maker=maker)


def note(workspace, version, text, by="Acme", **others):
    return add_note(workspace.project, version.id, Ask(text=text, **others), by, Task())


def add_stills(workspace, folder):
    """vase: v001 is the wrong colour; v002 is right, with an override, two notes and a sign-off."""
    spec = {"subject": "a green vase", "mood": "calm", "format": "16:9"}
    audited(workspace, still(workspace, folder, "vase_v001.png", "red", **spec))
    second = still(workspace, folder, "vase_v002.png")
    word = Override(field="mood", verdict="match", by="Lea", reason="It is serene.", wrong="observation")
    add_override(workspace.project, audited(workspace, second).review.id, word)
    box = Stroke(tool="box", points=((0.1, 0.1), (0.25, 0.4)), colour="#0000FF")
    note(workspace, second, f"{SCRIPTS} {MARKUP}", strokes=(box,))
    note(workspace, second, FORMULA, by="@Acme")
    sign_off(workspace.project, second.id, "Lea", "Good enough to show.")
    return second


def add_film(workspace, folder, name="spot", rate=Fraction(24), **options):
    """Three cuts, whose client goes back and forth. The last is black in frames 20 to 25."""
    for number, wanted in enumerate(("85 px", "40 px", "85 px"), 1):
        frames = moving_frames(number, 48)
        if number == 3:
            frames[20:26] = [frames[0] * 0] * 6
        path = finished(write_film(folder / f"{name}_v{number:03}.mov", frames, rate=rate, **options))
        version = add(workspace, path, maker="Ada")
        set_up_shot(workspace.project, version.shot_id, ShotSetup(judges=("measurement",)), "Lea")
        workspace.review(version.id)
        assert workspace.queue.wait(PATIENCE)
        note(workspace, version, "The title.", target="title size", wanted=wanted, frame=5)
    note(workspace, version, "3 blips | here\tand\nthere", frame=20)
    note(workspace, version, "Hold the café sign", frame=36, last_frame=47)
    return version

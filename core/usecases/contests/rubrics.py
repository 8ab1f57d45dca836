"""Finding a rubric, and playing turns in which it scores entries against a demand."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from core.documents import DOCUMENT_SUFFIXES, read_document
from core.errors import BadInput
from core.judges.jury.matches import Exhibit
from core.judges.rubric.model import MOST_TEXT, Play, PlayTurn, Rubric
from core.judges.rubric.presets import presets
from core.judges.rubric.rules import meter_of, weights_for
from core.judges.rubric.scorers import EmbeddedRubricJudge, RemoteRubricJudge, RubricEntry, RubricJudge
from core.models.remote.endpoint import RemoteModel
from core.models.standing import Examinee, Standing, verdict_standing
from core.project.reviews.journal import OwnJournal
from core.project.rubrics import keep_turn
from core.project.storage.events import events_in, save_event
from core.project.storage.store import Project, new_id
from core.spec.words import key
from core.task import Task
from core.usecases.contests.exhibits import pixels_of
from core.usecases.reviewing.model_standings import examinee
from core.usecases.reviewing.workspace import Workspace


@dataclass(frozen=True)
class RubricSeat:
    """The judge that scores a rubric, with its standing and the host that its pictures go to."""

    judge: RubricJudge
    who: Examinee
    standing: Standing
    leaves_for: str | None


def seat_rubric_judge(workspace: Workspace, model: RemoteModel | None) -> RubricSeat:
    settings, pool = workspace.settings, workspace.pool
    who = examinee("rubric", model, settings)
    judge: RubricJudge = (
        RemoteRubricJudge(pool.connections.client(model)) if model else EmbeddedRubricJudge(pool.embedded)
    )
    return RubricSeat(
        judge, who, verdict_standing(settings.studied, who), model.leaves_for if model else None
    )


def own_rubrics(project: Project) -> list[Rubric]:
    events = project.read(lambda db: events_in(db, None, "rubric saved"))
    newest = {data["name"]: data["rubric"] for data, _, _ in events}
    return [Rubric.model_validate(each) for each in newest.values() if each]


def save_rubric(project: Project, rubric: Rubric, by: str) -> None:
    """Save a rubric over any of the same name. Plays keep the rubric that they began with."""
    data = {"name": rubric.name.casefold(), "rubric": rubric.model_dump(mode="json")}
    save_event(project, "rubric saved", None, by, **data)


def remove_rubric(project: Project, name: str, by: str) -> None:
    save_event(project, "rubric saved", None, by, name=name.casefold(), rubric=None)


def all_rubrics(project: Project) -> list[Rubric]:
    """Return the presets and the project's own rubrics, which replace presets of the same name."""
    return list({each.name.casefold(): each for each in (*presets(), *own_rubrics(project))}.values())


def find_rubric(project: Project, written: str) -> Rubric:
    """Return the rubric that `written` names, or read it from a file if that is a path."""
    if Path(written).suffix.lower() in DOCUMENT_SUFFIXES:
        return read_document(Path(written), Rubric)
    known = all_rubrics(project)
    for rubric in sorted(known, key=lambda each: each.name != written):
        if key(rubric.name) == key(written):
            return rubric
    names = ", ".join(rubric.name for rubric in known)
    raise BadInput(f"There is no rubric named '{written}'. Choose from {names}, or give a rubric's file.")


def start_play(rubric: Rubric, demand: str, day: date | None = None) -> Play:
    """Begin a play. Nothing is stored until its first turn."""
    demand = checked_text(demand, "demand")
    return Play(
        id=new_id(), rubric=rubric, demand=demand, weights=weights_for(rubric, demand, day or date.today())
    )


def play_turn(
    workspace: Workspace, shot_id: str, play: Play, entry: str | Exhibit, seat: RubricSeat, task: Task
) -> Play:
    """Score an entry and store the turn. A call that fails does not use up a turn."""
    project, rubric = workspace.project, play.rubric
    if meter_of(play).state != "open":
        raise BadInput("This play is over. Start another.")
    if isinstance(entry, str) != (rubric.judges == "line"):
        raise BadInput(f"The rubric '{rubric.name}' judges a {rubric.judges}.")
    shown: RubricEntry
    if isinstance(entry, str):
        shown = name = checked_text(entry, "line")
        picture = ""
    else:
        workspace.require_consent(seat.leaves_for)
        shown, name, picture = pixels_of(project, entry.digest), entry.name, entry.digest
    task.report(0, f"Asking {seat.who.model}")
    journal = OwnJournal(project, play.id)
    reading = seat.judge.read(rubric.axes, play.demand, shown, len(play.turns), journal, task)
    turn = PlayTurn(
        entry=name, picture=picture, reading=reading, model=seat.who.model, standing=seat.standing
    )
    return keep_turn(project, shot_id, play, turn, workspace.person)


def checked_text(text: str, what: str) -> str:
    if not text.strip():
        raise BadInput(f"The {what} is empty. Write one.")
    if len(text) > MOST_TEXT:
        raise BadInput(
            f"The {what} has {len(text):,} characters, and up to {MOST_TEXT:,} are read. Shorten it."
        )
    return text.strip().encode(errors="replace").decode()

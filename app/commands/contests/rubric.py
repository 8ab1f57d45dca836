"""stopline rubric and stopline rubrics: scoring entries on a team's own axes."""

from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.options import BaseUrlOption, ModelOption, ProjectOption, agree_to_send, open_or_create
from app.output import ExitStatus, JsonFlag, out, plain, print_json, progress, table, tell
from core.errors import BadInput, ModelFailure

if TYPE_CHECKING:
    from core.reports import PlayReport


def rubric(
    rubric: Annotated[
        str, typer.Argument(help="A rubric's name, such as pitch-line or key-art, or its file.")
    ],
    demand: Annotated[str, typer.Argument(help="The request that the entries answer.")],
    entries: Annotated[list[str], typer.Argument(help="One for each turn: lines of text, or pictures.")],
    project: ProjectOption = None,
    shot: Annotated[
        str | None,
        typer.Option(help="The shot to keep it in. Default: the rubric's name.", metavar="NAME"),
    ] = None,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Score entries by a weighted rubric, turn by turn, until the play is won or no turns are left."""
    from core.judges.rubric import meter_of
    from core.models import choose_model
    from core.project import ensure_shot
    from core.reports import play_report
    from core.usecases.contests import exhibit_of_file, rubrics

    failure = None
    with open_or_create(project) as workspace, progress() as task:
        kept = workspace.project
        play = rubrics.start_play(rubrics.find_rubric(kept, rubric), demand)
        if len(entries) > play.rubric.turns:
            raise BadInput(f"'{play.rubric.name}' allows {play.rubric.turns} turns, not {len(entries)}.")
        seat = rubrics.seat_rubric_judge(
            workspace, choose_model(workspace.settings.remote, "rubric", model, base_url)
        )
        lines = play.rubric.judges == "line"
        if not lines:
            agree_to_send(workspace, seat.leaves_for, named=model is not None)
        ready = [
            rubrics.checked_text(each, "line")
            if lines
            else exhibit_of_file(kept, Path(each), task.part(0, 0))
            for each in entries
        ]
        shot_id = ensure_shot(kept, play.rubric.name if shot is None else shot)
        try:
            for done, entry in enumerate(ready):
                if meter_of(play).state == "open":
                    step = task.part(done / len(ready), (done + 1) / len(ready))
                    play = rubrics.play_turn(workspace, shot_id, play, entry, seat, step)
        except ModelFailure as error:
            failure = str(error)
            tell(failure, "red")
    report = play_report(play, datetime.now(UTC))
    if as_json:
        print_json(report.model_dump(mode="json") | {"error": failure})
    elif report.turns:
        _print(report)
    if failure or report.provisional or report.state == "open":
        raise typer.Exit(ExitStatus.MODEL_FAILED if failure else ExitStatus.NEEDS_A_LOOK)
    raise typer.Exit(ExitStatus.PASS if report.state == "won" else ExitStatus.REJECT)


def rubrics(
    project: ProjectOption = None,
    add: Annotated[Path | None, typer.Option(help="Keep this rubric in the project.", metavar="FILE")] = None,
    show: Annotated[
        str | None, typer.Option(help="Print this one as a file to edit.", metavar="NAME")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the presets and a project's own rubrics."""
    from core.documents import as_yaml, read_document
    from core.judges.rubric import Rubric
    from core.usecases.contests import all_rubrics, find_rubric, save_rubric

    added = read_document(add, Rubric) if add else None
    with open_or_create(project) as workspace:
        if added:
            save_rubric(workspace.project, added, workspace.person)
        found = [find_rubric(workspace.project, show)] if show else all_rubrics(workspace.project)
    if as_json:
        print_json({"rubrics": [each.model_dump(mode="json") for each in found]})
    elif show:
        out.print(plain(as_yaml(found[0])), soft_wrap=True, end="")
    else:
        rows = []
        for each in found:
            weights = ", ".join(f"{axis} {weight:.0%}" for axis, weight in each.weights.items())
            rows.append((each.name, each.judges, weights, each.rotation))
        out.print(table(("rubric", "judges", "weights", "rotation"), rows))


def _print(report: "PlayReport") -> None:
    rows = []
    for turn in report.turns:
        entry = plain(turn.entry) + plain(f"\n{turn.reaction}" if turn.reaction else "", "dim")
        scores = (f"{turn.scores[axis]:.2f}" for axis in report.weights)
        rows.append((entry, *scores, f"{turn.delta:+d}", turn.meter))
    axes = (f"{axis}\n{weight:.0%}" for axis, weight in report.weights.items())
    out.print(table(("entry", *axes, "delta", "meter"), rows))
    out.print(plain(f"\n{report.outcome}", "bold"))
    out.print(plain(f"Judged by {report.turns[-1].model} ({report.turns[-1].standing}).", "dim"))

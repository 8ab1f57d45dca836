"""stopline feedback: notes as a client wrote them, and the reply that they saved from their page."""

from pathlib import Path
from typing import Annotated, NoReturn

import typer

from app.options import BaseUrlOption, ModelOption, ProjectArgument, VersionOption, shot_named, version_of
from app.output import ExitStatus, JsonFlag, progress, warn
from core.errors import BadInput

_UNNAMED = "Client"


def feedback(
    project: ProjectArgument,
    file: Annotated[
        Path, typer.Argument(help="A message, a comment table, a marker list or a client's reply.")
    ],
    shot: Annotated[
        str | None, typer.Option(help="The shot. Default: the shots that the feedback names.", metavar="NAME")
    ] = None,
    by: Annotated[
        str | None, typer.Option(help=f"Whose feedback it is. Default: {_UNNAMED}.", metavar="NAME")
    ] = None,
    version: VersionOption = None,
    internal: Annotated[
        bool, typer.Option("--internal", help="Keep the notes off the client's page.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the notes, and add none.")] = False,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Put a client's feedback or reply on the shots that it is about, and read what each note asks for."""
    from app.printing.feedback import FeedbackReport
    from core.project import list_shots
    from core.usecases.ledger import (
        add_to_shots,
        feedback_reader,
        read_again_by_model,
        read_feedback,
        route_feedback,
    )
    from core.usecases.replies import is_a_reply
    from core.usecases.reviewing import Workspace

    if is_a_reply(file):
        if internal:
            raise BadInput(
                f"{file.name} is a client's reply, so it cannot be internal. Leave --internal out."
            )
        if shot or version:
            warn("A reply says which shot and version each note is on, so --shot and --version are not used.")
        take_reply(project, file, by or "", dry_run=dry_run, as_json=as_json)
    with Workspace(project) as workspace:
        kept, reader = workspace.project, feedback_reader(workspace, model, base_url)
        if shot is None and version is not None:
            shots = list_shots(kept)
            if len(shots) != 1:
                raise BadInput("--version needs --shot. Give both, or name the versions in the feedback.")
            shot = shots[0].name
        if shot is None:
            chosen, read = None, route_feedback(kept, file)
        else:
            chosen = version_of(shot_named(kept, shot), version)
            read = read_feedback(kept, chosen.id, file)
        if reader:
            with progress() as task:
                read = read_again_by_model(workspace, read, reader, task, agreed=model is not None)
        author = _UNNAMED if by is None else by
        report = FeedbackReport(kept, read, author, chosen, internal=internal)
        if dry_run:
            report.preview(as_json)
        else:
            with progress() as task:
                added = add_to_shots(kept, read.asked, author, task, internal=internal)
            report.added([each.key for each in added], as_json)
    needs_a_look = read.unplaced or any(each.problem for each in read.asked)
    raise typer.Exit(ExitStatus.NEEDS_A_LOOK if needs_a_look else ExitStatus.PASS)


def take_reply(project: Path, file: Path, name: str = "", *, dry_run: bool, as_json: bool) -> NoReturn:
    from app.printing.feedback import print_reply
    from core.usecases.replies import preview_reply, read_reply, take_in_reply
    from core.usecases.reviewing import Workspace

    reply = read_reply(file)
    with Workspace(project) as workspace:
        kept, person = workspace.project, workspace.person
        with progress() as task:
            outcome = (
                preview_reply(kept, reply, person, name)
                if dry_run
                else take_in_reply(kept, reply, person, task, name)
            )
        print_reply(kept, outcome, dry_run=dry_run, as_json=as_json)
    raise typer.Exit(ExitStatus.NEEDS_A_LOOK if outcome.unplaced else ExitStatus.PASS)

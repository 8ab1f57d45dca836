"""stopline feedback: notes as a client wrote them."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.commands.ledger.notes import report_notes
from app.options import (
    BaseUrlOption,
    ModelOption,
    NamedShot,
    ProjectArgument,
    VersionOption,
    opened_shot,
    version_of,
)
from app.output import ExitStatus, JsonFlag, out, print_json, progress, say, table, warn

if TYPE_CHECKING:
    from core.ledger import Feedback, Piece
    from core.project import Version


def feedback(
    project: ProjectArgument,
    file: Annotated[Path, typer.Argument(help="A message, a comment table or a marker list.")],
    shot: NamedShot,
    by: Annotated[str, typer.Option(help="Whose feedback it is.", metavar="NAME")],
    version: VersionOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the notes, and add none.")] = False,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Split a client's feedback into notes, and read what each one asks for."""
    from core.usecases.ledger import add_feedback, feedback_reader, read_again_by_model, read_feedback

    with opened_shot(project, shot) as (workspace, found):
        kept, chosen = workspace.project, version_of(found, version)
        reader = feedback_reader(workspace, model, base_url)
        read = read_feedback(kept, chosen.id, file)
        if reader:
            with progress() as task:
                read = read_again_by_model(workspace, chosen.id, read, reader, task, agreed=model is not None)
        problems = [f"{each.problem} Its note is kept with no frame." for each in read.asked if each.problem]
        notices = [*read.notices, *problems]
        if dry_run:
            _preview(read, chosen, notices, as_json)
        else:
            with progress() as task:
                added = add_feedback(kept, chosen.id, read.asked, by, task)
            report_notes(kept, chosen, added, as_json, notices, _left_out(read.pieces))
    raise typer.Exit(ExitStatus.NEEDS_A_LOOK if problems else ExitStatus.PASS)


def _preview(read: "Feedback", version: "Version", notices: Sequence[str], as_json: bool) -> None:
    from app.printing.ledger import frames_cell

    warn(*notices)
    if as_json:
        shown = {"text", "frame", "last_frame", "target", "direction", "now", "wanted"}
        notes = [each.ask.model_dump(include=shown) | {"by": each.commenter or None} for each in read.asked]
        print_json({"notes": notes, "notices": notices, "left_out": _left_out(read.pieces)})
        return
    asks = (each.ask for each in read.asked)
    rows = [(ask.text, frames_cell(ask.frame, ask.last_frame), *ask.change.values()) for ask in asks]
    out.print(table((f"on {version.label}", "frame", "target", "direction", "now", "wanted"), rows))
    if left_out := [(each["text"], each["reason"]) for each in _left_out(read.pieces)]:
        out.print()
        out.print(table(("left out", "why"), left_out))
    say("Nothing was added.", "dim")


def _left_out(pieces: "Sequence[Piece]") -> list[dict[str, str]]:
    return [{"text": each.ask.text, "reason": each.left_out} for each in pieces if each.left_out]

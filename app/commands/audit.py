"""stopline audit: check stills, sequences and films against a spec."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from app.options import BaseUrlOption, ModelOption, ProjectOption, ShotOption, model_option, open_or_create
from app.output import JsonFlag, progress, tell
from core.errors import BadInput

if TYPE_CHECKING:
    from core.media.options import DecodeOptions
    from core.models.remote.roles import AuditModels


def audit(
    spec: Annotated[
        Path, typer.Argument(help="A spec file; or a project, to use each shot's approved spec.")
    ],
    media: Annotated[list[Path], typer.Argument(help="Stills, films, folders of frames, or name.####.exr.")],
    project: ProjectOption = None,
    shot: ShotOption = None,
    maker: Annotated[
        str | None,
        typer.Option(help="Who made these. Without it, the name in your settings.", metavar="NAME"),
    ] = None,
    decode: Annotated[
        list[str] | None,
        typer.Option(help="Override how they are read, as in layer=diffuse.", metavar="NAME=VALUE"),
    ] = None,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    auditor: Annotated[str | None, model_option("Another model for the text side.", "MODEL")] = None,
    auditor_base_url: Annotated[
        str | None, model_option("The address of the auditor's server.", "URL")
    ] = None,
    concurrency: Annotated[
        int | None, model_option("Calls at once to each server.", "N", min=1, max=64)
    ] = None,
    widen: Annotated[
        list[str] | None, model_option("Also observe materials, 'faces and hands', tiles, or all.", "SECTION")
    ] = None,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Ask again what this project already has a reply to.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Check stills, sequences and films against a spec."""
    from app.audit_report import report
    from core.models.remote.roles import choose_models
    from core.project.identity import SUFFIX
    from core.settings import load_settings
    from core.usecases.batch import Batch
    from core.usecases.drafting import read_approved_spec
    from core.usecases.workspace import Workspace

    # Everything that can be refused is, before a project is made.
    reading = None if spec.suffix.lower() == SUFFIX else read_approved_spec(spec)
    if reading is None and project and project.resolve() != spec.resolve():
        raise BadInput("A project was given in place of a spec, and --project names another. Leave one out.")
    options = _decode_options(decode) if decode else None
    choice = choose_models(load_settings().remote, model, auditor, base_url, auditor_base_url)
    choice = _widened(_at_concurrency(choice, concurrency), widen or [])
    notices = reading.notices if reading else ()
    for notice in notices:
        tell(notice, "yellow")

    with open_or_create(project) if reading else Workspace(spec) as workspace:
        judges = workspace.judges(choice)
        if judges.pictures_go_to:
            if model is not None:
                workspace.consent_to(judges.pictures_go_to)
            workspace.require_consent(judges)
            tell(f"Pictures leave this machine, for {judges.pictures_go_to}.", "yellow")
        made_by = workspace.settings.name if maker is None else maker
        batch = Batch(workspace, judges, reading.spec if reading else None, shot, made_by, options, afresh)
        with progress() as task:
            outcomes = batch.audit(media, task)
        raise typer.Exit(report(workspace.project, outcomes, notices, as_json))


def _decode_options(pairs: list[str]) -> "DecodeOptions":
    from core.media.options import DecodeOptions, typed_options

    typed: dict[str, object] = {}
    for pair in pairs:
        written, _, value = (part.strip() for part in pair.partition("="))
        name = written.lower().replace("-", "_").replace(" ", "_")
        if name not in DecodeOptions.model_fields or not value:
            names = ", ".join(DecodeOptions.model_fields).replace("_", "-")
            raise BadInput(f"--decode cannot take '{pair}'. Write NAME=VALUE, with one of: {names}.")
        typed[name] = int(value) if name == "rotation" and value.isdecimal() else value
    return typed_options(**typed)


def _at_concurrency(choice: "AuditModels", concurrency: int | None) -> "AuditModels":
    if concurrency is None:
        return choice
    changed = {
        role: model.model_copy(
            update={"endpoint": model.endpoint.model_copy(update={"concurrency": concurrency})}
        )
        for role, model in (("observer", choice.observer), ("auditor", choice.auditor))
        if model
    }
    return choice.model_copy(update=changed)


def _widened(choice: "AuditModels", sections: list[str]) -> "AuditModels":
    from core.models.remote.roles import FurtherSection

    known = get_args(FurtherSection)
    asked = {
        " ".join(word.lower().replace("-", " ").split()) for each in sections for word in each.split(",")
    }
    if unknown := asked - {*known, "all"}:
        raise BadInput(f"--widen cannot take '{min(unknown)}'. Choose from: {', '.join(known)}, all.")
    if asked and choice.observer is None:
        raise BadInput("The embedded observer cannot be widened. Name a remote one with --model.")
    widening = tuple(each for each in known if each in asked or "all" in asked or each in choice.widening)
    return choice.model_copy(update={"widening": widening})

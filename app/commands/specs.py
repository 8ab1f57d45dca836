"""stopline draft and stopline approve: from a loose brief to a spec in force."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from app.options import (
    BaseUrlOption,
    ByOption,
    ModelOption,
    NamedShot,
    ProjectArgument,
    ProjectOption,
    ShotOption,
    open_or_create,
    opened_shot,
)
from app.output import JsonFlag, out, plain, print_json, progress, tell


def draft(
    source: Annotated[Path, typer.Argument(help="A loose brief, or a PNG from ComfyUI or A1111.")],
    project: ProjectOption = None,
    shot: ShotOption = None,
    output: Annotated[
        Path | None, typer.Option(help="Also write the draft here, as YAML, to edit.", metavar="FILE")
    ] = None,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Draft a shot's spec. It is not used until a person approves it."""
    from core.models.remote.roles import choose_models
    from core.project.revisions import save_spec
    from core.project.shots import ensure_shot
    from core.spec.write import spec_as_yaml
    from core.usecases.drafting import draft_spec, write_draft
    from core.usecases.importing import shot_name_for

    with open_or_create(project) as workspace:
        with progress() as task:
            choice = choose_models(workspace.settings.remote, model, base_url=base_url)
            reading = draft_spec(workspace, source, task, choice)
        if output:
            write_draft(reading.spec, output)
        name, kept = shot_name_for(source) if shot is None else shot, workspace.project
        revision = save_spec(kept, ensure_shot(kept, name), reading.spec, workspace.person, draft=True)
    for notice in reading.notices:
        tell(notice, "yellow")
    if as_json:
        about = {"project": str(kept.path), "shot": name, "revision": revision.ordinal}
        spec = revision.spec.model_dump(mode="json")
        print_json(about | {"approved": revision.approved, "spec": spec, "notices": reading.notices})
    else:
        out.print(plain(spec_as_yaml(revision.spec)), soft_wrap=True, end="")
    if revision.approved:
        tell("This is the spec that is already in force.")
    else:
        command = [
            "stopline",
            "approve",
            str(kept.path),
            "--shot",
            name,
            *(["--spec", str(output)] if output else []),
        ]
        tell(f"Read it, then: {shlex.join(command)}")


def approve(
    project: ProjectArgument,
    shot: NamedShot,
    by: ByOption = None,
    spec: Annotated[
        Path | None, typer.Option(help="Approve this edited file in place of the draft.", metavar="FILE")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Put a shot's draft spec in force."""
    from core.project.revisions import approve_draft, save_spec
    from core.spec.read import read_spec

    with opened_shot(project, shot) as (workspace, found):
        person = (workspace.person if by is None else by).strip()
        if spec:
            reading = read_spec(spec)
            for notice in reading.notices:
                tell(notice, "yellow")
            revision = save_spec(workspace.project, found.id, reading.spec, person)
        else:
            revision = approve_draft(workspace.project, found.id, person)
    if as_json:
        about = {"shot": shot, "revision": revision.ordinal, "approved_by": revision.approved_by}
        print_json(about | {"spec": revision.spec.model_dump(mode="json")})
    else:
        out.print(
            plain(f"Revision {revision.ordinal} of {shot} is in force, approved by {revision.approved_by}.")
        )

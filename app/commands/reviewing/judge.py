"""stopline judge: run a shot's judges on a film, and end in one outcome."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.options import (
    AfreshFlag,
    AuditorBaseUrlOption,
    AuditorOption,
    BaseUrlOption,
    DecodeOption,
    MakerOption,
    ModelOption,
    ProjectOption,
    ShotOption,
    SpecArgument,
    agree_to_send,
    decode_options,
    open_or_create,
    read_spec_argument,
)
from app.output import JsonFlag, progress, tell
from core.errors import BadInput

if TYPE_CHECKING:
    from core.ledger.sources import JudgeName


def judge(
    spec: SpecArgument,
    film: Annotated[Path, typer.Argument(help="A film, a folder of frames, or name.####.exr.")],
    reference: Annotated[
        list[Path] | None, typer.Option(help="A film to compare with. Give two.", metavar="FILM")
    ] = None,
    kind: Annotated[
        str | None, typer.Option(help="The kind of film, whose references the library holds.", metavar="NAME")
    ] = None,
    judges: Annotated[
        str | None, typer.Option(help="The shot's judges, of measurement, audit and film.", metavar="A,B")
    ] = None,
    lead: Annotated[bool, typer.Option("--lead", help="Show the scores too.")] = False,
    project: ProjectOption = None,
    shot: ShotOption = None,
    maker: MakerOption = None,
    decode: DecodeOption = None,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    auditor: AuditorOption = None,
    auditor_base_url: AuditorBaseUrlOption = None,
    afresh: AfreshFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Review a film: measure it, audit it, judge its taste, and recheck every open fix."""
    from app.printing.films import report
    from core.judges.film.exemptions import SILENCE_OFFER
    from core.judges.film.library import reference_library
    from core.models.remote.roles import choose_models
    from core.project.shots.setups import shot_setup
    from core.settings import load_settings
    from core.usecases.importing.judge_film import require_films, submit_film
    from core.usecases.reviewing.silence import silence_to_offer
    from core.usecases.reviewing.workspace import Workspace

    # Everything that can be refused is, before a project is made.
    reading, options = read_spec_argument(spec, project), decode_options(decode)
    chosen, references = _judges(judges), reference or []
    choice = choose_models(load_settings().remote, model, auditor, base_url, auditor_base_url)
    with progress() as task:
        require_films([film], task, options)
        require_films(references, task)
    notices = list(reading.notices if reading else ())
    if kind and not reference_library().entries(kind):
        notices.append(f"The library has no references of the kind '{kind}'. 'stopline library' adds them.")
    for notice in notices:
        tell(notice, "yellow")

    with open_or_create(project) if reading else Workspace(spec) as workspace:
        audit_judges = workspace.judges(choice)
        # With no --model, --base-url is the auditor's alone.
        film_judge = workspace.film_judge(model, base_url if choice.observer and model else None)
        with progress() as task:
            made_by = workspace.settings.name if maker is None else maker
            about = reading.spec if reading else None
            submission = submit_film(
                workspace, film, about, task, shot=shot, maker=made_by, options=options, references=references
            )
            submission.set_up(chosen, kind)
            version = submission.version
            asked = shot_setup(workspace.project, version.shot_id).judges_for(version.media.kind, True)
            hosts = {"audit": audit_judges.pictures_go_to, "film": film_judge.pictures_go_to}
            for host in dict.fromkeys(filter(None, map(hosts.get, asked))):
                agree_to_send(workspace, host, named=model is not None)
            if silence_to_offer(workspace.project, version.id, task):
                notices.append(SILENCE_OFFER)
                tell(SILENCE_OFFER, "yellow")
            errors = submission.review(audit_judges, film_judge, task, afresh=afresh)
        raise typer.Exit(report(workspace.project, version.id, errors, notices, lead=lead, as_json=as_json))


def _judges(written: str | None) -> "list[JudgeName] | None":
    from core.judges.interface import JUDGES

    if written is None:
        return None
    names = set(written.lower().replace(",", " ").replace("measurements", "measurement").split())
    if not names or names - set(JUDGES):
        raise BadInput(f"--judges cannot take '{written}'. Choose from: {', '.join(JUDGES)}.")
    return [each for each in JUDGES if each in names]

"""stopline open and stopline demo: the only commands that import Qt."""

from pathlib import Path
from typing import Annotated

import typer

from app.output import JsonFlag, Status, progress, tell
from core.errors import BadInput


def open_window(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="A project, or media and briefs.", metavar="[PROJECT | MEDIA...]"),
    ] = None,
) -> None:
    """Open the window. The word 'open' can be left out."""
    from core.media.naming import is_sequence
    from core.project.identity import SUFFIX

    projects = [path for path in paths or () if path.suffix.lower() == SUFFIX]
    media = [path for path in paths or () if path not in projects]
    if len(projects) > 1:
        raise BadInput("A window holds one project. Name only one.")
    for path in paths or ():
        if not is_sequence(path) and not path.exists():
            raise BadInput(f"There is no file or command named {path}. 'stopline --help' lists the commands.")
    if reason := _why_no_window():
        raise BadInput(f"{reason} 'stopline audit' needs no window.")
    from ui.start import run_window

    raise typer.Exit(run_window(projects[0] if projects else None, media))


def demo(as_json: JsonFlag = False) -> None:
    """Audit the sample with the embedded models: in the window, or here where there is no display."""
    reason = None if as_json else _why_no_window()
    if not as_json and reason is None:
        from ui.start import run_window

        raise typer.Exit(run_window(demo=True))

    from app.audit_report import report
    from core.models.remote.roles import AuditModels
    from core.usecases.batch import outcome_of, wait_for_queue
    from core.usecases.demo import add_sample, demo_project
    from core.usecases.workspace import Workspace

    if reason:
        tell(f"{reason} The sample's audits are printed here instead.", "yellow")
    with Workspace(demo_project(), create=True) as workspace:
        with progress() as task:
            versions, judges = add_sample(workspace, task), workspace.judges(AuditModels())
            for version in versions:
                workspace.audit(version.id, judges)
            wait_for_queue(workspace, task)
        jobs = {job.version_id: job for job in workspace.queue.jobs()}
        outcomes = [outcome_of(workspace, jobs[each.id], Path(each.media.name)) for each in versions]
        status = report(workspace.project, outcomes, (), as_json)
    # The sample's faults are meant, so only a failure to audit it is the demo's own.
    raise typer.Exit(status if any(outcome.error for outcome in outcomes) else Status.ACCEPT)


def _why_no_window() -> str | None:
    try:
        from ui.start import why_no_window
    except ImportError as error:
        return f"There is no window, because Qt cannot be loaded ({error}). Install what it names."
    return why_no_window()

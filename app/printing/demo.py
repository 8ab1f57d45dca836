"""Runs the demo without a window: it prints the stills' audits, and then the film's ledger."""

import shlex
from pathlib import Path

from app.output import ExitStatus, out, plain, print_json, progress, say, warn
from app.printing import audits, films
from app.printing.changes import changes_json
from app.printing.ledger import ledger_json, print_grid
from core.project import Version, review_detail
from core.task import Task
from core.usecases.importing import AuditedFile, wait_for_queue
from core.usecases.ledger import artist_view, ledger_grid
from core.usecases.reviewing import Workspace, assess
from core.usecases.setup import add_sample_film, demo_project, start_demo

_WHAT_NEXT = (
    "The client's notes were read from three plain emails, and only a person closes one: "
    "stopline fix {} FIX fixed"
)


def run_demo(as_json: bool) -> ExitStatus:
    """Run the demo. The sample has deliberate faults, so only a failed review makes the status not 0."""
    with Workspace(demo_project(), create=True) as workspace:
        project = workspace.project
        with progress() as task:
            stills = start_demo(workspace, task)
            wait_for_queue(workspace, task, "audit")
        audited = [_audit_of(workspace, version) for version in stills]
        audits.print_audits(project, audited, as_json)
        with progress() as task:
            wait_for_queue(workspace, task)
        last = add_sample_film(workspace, Task())[-1]
        grid, found = ledger_grid(project, last.shot_id), assess(project, last.id)
        view, causes = artist_view(project, last.id), list(found.failures.values())
        warn(*causes, style="red")
        if as_json:
            film = {
                "film": films.outcome_json(found, view, causes),
                "ledger": ledger_json(grid.ledger, found.shot) | changes_json(view.changes),
            }
            print_json(audits.audits_json(project, audited, ()) | film)
        else:
            out.print(plain(f"The ledger of {found.shot.name}", "bold"))
            print_grid(grid)
            films.print_outcome(found, view, failed=bool(causes))
            say(_WHAT_NEXT.format(shlex.join([str(project.path), "--shot", found.shot.name])), "dim")
            say(f"Kept in {project.path}", "dim")
        errors = [job.error for job in workspace.queue.jobs() if job.error]
    return max(map(ExitStatus.of_error, errors), default=ExitStatus.PASS)


def _audit_of(workspace: Workspace, added: Version) -> AuditedFile:
    """Return a version's audit, whether this run or an earlier one made it."""
    project = workspace.project
    found = assess(project, added.id)
    version, shot = found.version, found.shot
    errors = (job.error for job in workspace.queue.jobs() if job.version_id == version.id)
    error = next(filter(None, errors), None)
    review = version.review if version.review and not error else version.reviews[0]
    detail = review_detail(project, review.id)
    return AuditedFile(Path(version.media.name), error, shot, version, detail, found=found)

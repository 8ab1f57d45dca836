"""The demo where there is no window: the stills' audits as soon as they end, then the film's ledger."""

from pathlib import Path

from app.output import ExitStatus, out, plain, print_json, progress, tell
from app.printing import audits as audit_report
from app.printing import films as judge_report
from app.printing.ledger import ledger_json, print_grid
from core.project.records import Version
from core.project.reviews.results import review_detail
from core.project.shots.listing import get_version, list_shots
from core.task import Task
from core.usecases.importing.audit_files import AuditedFile, wait_for_queue
from core.usecases.ledger.artist_view import artist_view
from core.usecases.ledger.grid import ledger_grid
from core.usecases.reviewing.assessment import assess
from core.usecases.reviewing.workspace import Workspace
from core.usecases.setup.demo import add_sample_film, demo_project, start_demo


def run_demo(as_json: bool) -> ExitStatus:
    """The sample's faults are meant, so only a failure to review it is the demo's own."""
    with Workspace(demo_project(), create=True) as workspace:
        project = workspace.project
        with progress() as task:
            stills = start_demo(workspace, task)
            wait_for_queue(workspace, task, "audit")
        audits = [_audit_of(workspace, version) for version in stills]
        audit_report.print_audits(project, audits, as_json)
        with progress() as task:
            wait_for_queue(workspace, task)
        last = add_sample_film(workspace, Task())[-1]
        grid, found = ledger_grid(project, last.shot_id), assess(project, last.id)
        view, causes = artist_view(project, last.id), list(found.failures.values())
        for cause in causes:
            tell(cause, "red")
        if as_json:
            film = {
                "film": judge_report.outcome_json(found, view, causes),
                "ledger": ledger_json(grid.ledger),
            }
            print_json(audit_report.audits_json(project, audits, ()) | film)
        else:
            out.print(plain(f"The ledger of {found.shot.name}", "bold"))
            print_grid(grid)
            judge_report.print_outcome(found, view, failed=bool(causes))
            out.print(plain(f"Kept in {project.path}", "dim"), soft_wrap=True)
        errors = [job.error for job in workspace.queue.jobs() if job.error]
    return max(map(ExitStatus.of_error, errors), default=ExitStatus.ACCEPT)


def _audit_of(workspace: Workspace, added: Version) -> AuditedFile:
    """From this run, or from an earlier one."""
    project = workspace.project
    version, (shot,) = get_version(project, added.id), list_shots(project, [added.shot_id])
    error = next((job.error for job in workspace.queue.jobs() if job.version_id == version.id), None)
    review = version.review if version.review and not error else version.reviews[0]
    return AuditedFile(Path(version.media.name), error, shot, version, review_detail(project, review.id))

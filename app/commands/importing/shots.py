"""stopline import, watch and house: many shots at once."""

import shlex
import time
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.commands.ledger.feedback import take_reply
from app.options import BaseUrlOption, ByOption, MakerOption, ModelOption, NewProjectArgument, ProjectArgument
from app.output import ExitStatus, JsonFlag, print_json, print_result, progress, tell, warn
from app.reviewing import Reviewer
from core.errors import BadInput
from core.files import temporary_folder

if TYPE_CHECKING:
    from core.usecases.importing import Drafted

PatternOption = Annotated[
    str | None,
    typer.Option(
        help="How paths are read, as in '{shot}/{task}/*_v{version}'. The project keeps it.",
        metavar="PATTERN",
    ),
]


def import_(
    project: NewProjectArgument,
    source: Annotated[
        Path, typer.Argument(help="A folder, a shot list in CSV or XLSX, or a client's reply.")
    ],
    maker: MakerOption = None,
    pattern: PatternOption = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show how files map to shots, and change nothing.")
    ] = False,
    review: Annotated[
        bool, typer.Option("--review", help="Also review whatever of it has no review yet.")
    ] = False,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Add every render under a folder, or in a shot list, to its shot."""
    from app.printing.import_plans import plan_json, print_plan
    from core.project import Project
    from core.settings import load_settings
    from core.usecases.changes import recheck_imported
    from core.usecases.importing import NamingRules, plan_import, run_import
    from core.usecases.replies import is_a_reply
    from core.usecases.reviewing import Workspace

    if is_a_reply(source):
        take_reply(project, source, dry_run=dry_run, as_json=as_json)
    made_by = load_settings().name if maker is None else maker
    with temporary_folder() as scratch, progress() as task:
        # No project is made for a preview, nor for a source that is refused.
        with (
            Project(project) if project.exists() else Project(Path(scratch, "none"), create=True) as looked_at
        ):
            plan = plan_import(
                looked_at, source, task, maker=made_by, rules=NamingRules.of(looked_at, pattern)
            )
        problems, reviews = [step.problem for step in plan.steps if step.problem], []
        notices = list(plan.notices)
        drafted: list[Drafted] = []
        status = ExitStatus.PASS
        reviewed: dict[str, Any] = {"reviews": [], "already_reviewed": []}
        if not dry_run:
            with Workspace(project, create=True) as workspace:
                reviewer = Reviewer(workspace, model, base_url) if review else None
                plan.rules.keep(workspace.project, workspace.person)
                told = (reviewer.start, reviewer.take_up) if reviewer else (None, None)
                imported = run_import(workspace.project, plan.steps, workspace.person, task, *told)
                problems, drafted = imported.problems, imported.given_draft
                notices += imported.remarks
                if reviewer:
                    reviewer.finish(task)
                recheck_imported(workspace.project, imported.versions, task)
                if reviewer:
                    reviews, status = reviewer.results, reviewer.status()
                    reviewed = reviewer.as_json() if as_json else reviewed
    warn(*notices)
    warn(*problems, style="red")
    _tell_of_drafts(drafted, project)
    if as_json:
        document = {"dry_run": dry_run, "files": plan_json(plan.steps)}
        results = {**reviewed, "drafts": [each.shot for each in drafted]}
        print_json({**document, **results, "notices": notices, "problems": problems})
    else:
        print_plan(plan.steps)
        for each in reviews:
            each.print()
    raise typer.Exit(max(status, ExitStatus.BAD_INPUT) if problems else status)


def watch(
    project: NewProjectArgument,
    folder: Annotated[Path, typer.Argument(help="The folder that renders arrive in.")],
    maker: MakerOption = None,
    pattern: PatternOption = None,
    once: Annotated[
        bool, typer.Option("--once", help="Stop when all that is there has been reviewed.")
    ] = False,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Add and review each new render in a folder once it is complete, until interrupted."""
    from core.media import NamingPattern
    from core.task import Task
    from core.usecases.changes import recheck_imported
    from core.usecases.importing import WATCH_SECONDS, NamingRules, Watch
    from core.usecases.reviewing import Workspace

    if not folder.is_dir():
        raise BadInput(f"There is no folder at {folder}. Check the path.")
    if pattern and pattern.strip():
        NamingPattern(pattern)  # A bad one is refused before a project is made.
    notices: list[str] = []
    problems, drafts = [], []
    with Workspace(project, create=True) as workspace:
        reviewer = Reviewer(workspace, model, base_url, retries=not once)
        NamingRules.of(workspace.project, pattern).keep(workspace.project, workspace.person)
        watching = Watch(
            workspace.project, folder, workspace.person, workspace.settings.name if maker is None else maker
        )
        tell(f"Watching {folder}." + " Ctrl+C stops." * (not once))
        # Ctrl+C is the usual end of a watch, but with --once it leaves the job unfinished.
        with nullcontext() if once else suppress(KeyboardInterrupt):
            while True:
                imported = watching.look(Task(), reviewer.start, reviewer.take_up)
                drafts += [each.shot for each in imported.given_draft]
                _tell_of_drafts(imported.given_draft, project)
                problems += imported.problems
                warn(*imported.remarks)
                notices += imported.doubts
                warn(*imported.doubts)
                warn(*imported.problems, style="red")
                recheck_imported(workspace.project, imported.versions, Task())
                last = once and not watching.waiting
                for each in reviewer.finish(Task()) if last else reviewer.finished():
                    each.print(quietly=as_json)
                if last:
                    break
                time.sleep(WATCH_SECONDS)
        status, reviewed = reviewer.status(), reviewer.as_json() if as_json else {}
    if as_json:
        print_json({**reviewed, "drafts": drafts, "notices": notices, "problems": problems})
    raise typer.Exit(max(status, ExitStatus.BAD_INPUT) if problems else status)


def house(
    project: ProjectArgument,
    spec: Annotated[
        Path | None,
        typer.Argument(
            help="A spec file, or a preset: web, broadcast, vertical-social or vfx-plate. "
            "Leave it out to print the present house spec."
        ),
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the house spec away.")] = False,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Set the house spec, which every shot inherits."""
    from core.project import house_spec, set_house_spec
    from core.spec import Spec, spec_as_yaml
    from core.usecases.reviewing import Workspace
    from core.usecases.specs import read_approved_spec

    if spec and remove:
        raise BadInput("Give a new house spec or --remove, not both.")
    reading = read_approved_spec(spec) if spec else None
    warn(*reading.notices if reading else ())
    with Workspace(project, create=reading is not None) as workspace:
        if reading or remove:
            set_house_spec(
                workspace.project, reading.spec if reading else Spec(), workspace.person if by is None else by
            )
        kept = house_spec(workspace.project)
    message = "There is no house spec." if kept == Spec() else spec_as_yaml(kept).rstrip()
    print_result(as_json, {"spec": kept.model_dump(mode="json")}, message)


def _tell_of_drafts(drafted: "Sequence[Drafted]", project: Path) -> None:
    for each in drafted:
        command = shlex.join(["stopline", "draft", "--project", str(project), "--shot", each.shot])
        tell(
            f"The brief of {each.shot} ({each.brief}) is prose, so it is a draft that waits for approval. "
            f"Read it with: {command}",
            "yellow",
        )

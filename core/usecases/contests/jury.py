"""Seating a jury, and putting a round to it."""

from collections.abc import Sequence

from core.errors import BadInput
from core.judges.jury.juror import Juror
from core.judges.jury.matches import Exhibit
from core.judges.jury.round import Jury, hold_round
from core.judges.jury.rules import MOST_VOTES, USUAL_VOTES
from core.judges.jury.stand_in import StandIn
from core.models.remote.endpoint import RemoteModel
from core.models.remote.roles import Role
from core.project.juries import Docket, KeptRound, close_round, open_round
from core.project.records import Version
from core.project.reviews.journal import OwnJournal
from core.project.shots.listing import get_version
from core.task import Task
from core.usecases.contests.exhibits import pixels_of
from core.usecases.reviewing.standings import standing_for
from core.usecases.reviewing.workspace import Workspace

MOST_ATTEMPTS = 24
MOST_PAIRWISE = 8  # attempts: the calls grow with its square


def seat_jury(
    workspace: Workspace,
    *,
    seats: Sequence[RemoteModel] | None = None,
    fallback: Sequence[RemoteModel] | None = None,
    votes: int = USUAL_VOTES,
    pairwise: bool = False,
) -> Jury:
    """By default, that of the user's settings. With no seats, the stand-in scores."""
    settings = workspace.settings
    if not 1 <= votes <= MOST_VOTES:
        raise BadInput(f"Each juror casts 1 to {MOST_VOTES} votes, not {votes}.")

    def jurors(given: Sequence[RemoteModel] | None, *roles: Role) -> tuple[Juror, ...]:
        models = filter(None, map(settings.remote.model_for, roles)) if given is None else given
        return tuple(
            Juror(
                workspace.pool.connections.client(model),
                standing_for("jury", model, settings),
            )
            for model in dict.fromkeys(models)
        )

    stand_in = StandIn(workspace.pool.embedded_for(settings.embedded))
    return Jury(
        jurors(seats, "jury", "second juror"), jurors(fallback, "fallback jury"), stand_in, votes, pairwise
    )


def check_size(attempts: int, pairwise: bool) -> None:
    most = MOST_PAIRWISE if pairwise else MOST_ATTEMPTS
    if not 1 <= attempts <= most:
        kind = "A round with pairwise votes" if pairwise else "A round"
        raise BadInput(f"{kind} takes 1 to {most} attempts, not {attempts}.")


def calls_for(jury: Jury, attempts: int) -> int:
    """If none has to be tried again."""
    return len(jury.seats or jury.fallback) * attempts * (jury.votes + jury.pairwise * (attempts - 1))


def put_to_jury(workspace: Workspace, shot_id: str, docket: Docket, jury: Jury, task: Task) -> KeptRound:
    project = workspace.project
    check_size(len(docket.attempts), jury.pairwise)
    for host in jury.hosts:
        workspace.require_consent(host)
    round_id = open_round(project, shot_id, docket, workspace.person)
    target, *attempts = (pixels_of(project, each.digest) for each in (docket.target, *docket.attempts))
    verdict = hold_round(target, attempts, jury, OwnJournal(project, round_id), task)
    return close_round(project, shot_id, round_id, verdict, workspace.person)


def candidate_behind(workspace: Workspace, attempt: Exhibit) -> Version:
    version = get_version(workspace.project, attempt.version_id)
    if version.ordinal:
        raise BadInput(f"{attempt.name} is already {version.label}.")
    return version

"""Where earlier requests are in a newer version, so that a trim does not make them another target."""

from collections.abc import Sequence

from core.ledger.comparing.places import has_a_moment
from core.ledger.entries import Ask
from core.ledger.model import Fix
from core.ledger.rechecks.rules import place_in
from core.project.records import Version
from core.project.reviews.ledgers import read_ledger
from core.project.shots.listing import list_shots
from core.project.storage.store import Project
from core.task import Task
from core.usecases.changes.shot_differences import KeptDifferences


def moved_requests(project: Project, version: Version, asks: Sequence[Ask], task: Task) -> dict[str, Ask]:
    """Return, by key, the earlier requests on these targets that have moved, as placed in this version."""
    placed = [ask for ask in asks if ask.target and has_a_moment(ask)]
    if not placed or version.ordinal <= 1:
        return {}
    ledger = read_ledger(project, version.shot_id)
    earlier: dict[str, Fix] = {
        fix.key: fix
        for target in {ask.target for ask in placed}
        for fix in ledger.fixes_on(target)
        if fix.asked_in < version.ordinal and not fix.rechecked_by_code and has_a_moment(fix)
    }
    moved: dict[str, Ask] = {}
    for shot in list_shots(project, [version.shot_id]):
        differences = KeptDifferences(project, shot, task)
        for key, fix in earlier.items():
            if (place := place_in(fix, version.ordinal, differences)) and place.frame != fix.frame:
                where = {"frame": place.frame, "last_frame": place.last_frame, "region": place.region}
                moved[key] = fix.model_copy(
                    update=where | {"rate": placed[0].rate, "first_frame": placed[0].first_frame}
                )
    return moved

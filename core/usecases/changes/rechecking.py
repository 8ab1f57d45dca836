"""What changed in a version, and its fixes with their rechecks."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile

from core.errors import BadInput, Cancelled, StorageError
from core.ledger.entries import Entry
from core.ledger.model import Fix, Ledger
from core.ledger.rechecks.masking import without_masked
from core.ledger.rechecks.rules import reach_in, rechecked, with_rechecks
from core.ledger.rechecks.unasked import unasked_changes
from core.ledger.replay import ledgers_after
from core.media.difference.describe import describe_difference
from core.media.difference.model import Change, Difference
from core.project.records import Media, Shot, Version
from core.project.reviews.ledgers import read_entries, read_ledger
from core.project.shots.listing import get_version, list_shots
from core.project.storage.store import Project
from core.reports.changes import MOST_PICTURED
from core.task import Task
from core.usecases.changes.shot_differences import NOT_YET, KeptDifferences
from core.usecases.originals.copies import media_info, review_pictures

_COMPARED = 0.7  # Where the comparison with the previous version ends on the progress bar.


@dataclass(frozen=True)
class VersionChanges:
    """What changed since the previous version. Burn-ins and slates are left out."""

    previous: Version
    difference: Difference | None  # None until the two have been compared.
    unasked: tuple[Change, ...] = ()
    why_not: str = ""  # Why there is no difference.

    @property
    def changes(self) -> tuple[Change, ...]:
        return self.difference.changes if self.difference else ()

    @property
    def doubt(self) -> str:
        """Why changes may be missing. It is empty if none can be."""
        return self.difference.doubt if self.difference else self.why_not

    def lines(self) -> list[str]:
        return describe_difference(self.difference) if self.difference else [self.why_not]


def version_changes(project: Project, shot: Shot, version: Version) -> VersionChanges | None:
    """Read what is known to have changed. A shot's first version, and a candidate, have nothing."""
    return changes_by_version(project, shot, [version]).get(version.id)


def changes_by_version(
    project: Project, shot: Shot, versions: Sequence[Version]
) -> dict[str, VersionChanges]:
    """Read what changed in several versions of one shot, given oldest first."""
    pairs = [(previous, each) for each in versions if (previous := shot.version_before(each))]
    if not pairs:
        return {}
    differences, found = KeptDifferences(project, shot), {}
    ledgers = _ledgers(read_entries(project, shot.id), [each.ordinal for pair in pairs for each in pair])
    for previous, version in pairs:
        old, new = previous.ordinal, version.ordinal
        if (difference := differences.known(old, new)) is None:
            found[version.id] = VersionChanges(previous, None, why_not=differences.why_not(old, new))
            continue
        difference = without_masked(difference, differences.masks)
        asked = [
            (fix, reach_in(fix, old, differences)) for fix in ledgers[old].fixes if _asks_after(fix, old)
        ]
        fixed = {fix.key for fix in ledgers[new].fixes if fix.state == "fixed"}
        unasked = unasked_changes(difference, [(fix, place) for fix, place in asked if place], fixed)
        told = {change: _with_guess(change, ids) for change, ids in unasked.items()}
        changes = tuple(told.get(each, each) for each in difference.changes)
        difference = difference.model_copy(update={"changes": changes})
        found[version.id] = VersionChanges(previous, difference, tuple(told.values()))
    return found


def rechecked_ledger(project: Project, shot: Shot, ledger: Ledger, version: Version | None = None) -> Ledger:
    """Return a version's ledger with its fixes rechecked on it. The default is the shot's newest."""
    newest = shot.versions[-1].ordinal if shot.versions else 0
    return with_rechecks(ledger, version.ordinal if version else newest, KeptDifferences(project, shot))


def compare_in_shot(project: Project, shot: Shot, versions: Sequence[Version], task: Task) -> None:
    """Make whatever is missing for the changes and rechecks of these versions, given oldest first."""
    due = [each for each in versions if each.ordinal > 1]
    ledgers = _ledgers(read_entries(project, shot.id), [each.ordinal for each in due]) if due else {}
    for done, version in enumerate(due):
        step = task.part(done / len(due), (done + 1) / len(due))
        difference_from_previous(project, shot, version, step.part(0, _COMPARED))
        recheck_fixes(project, shot, version, ledgers[version.ordinal].fixes, step.part(_COMPARED, 1))
    changes = changes_by_version(project, shot, due)
    for version in (each for each in due if each.id in changes):
        middles = [(each.first + each.last) // 2 for each in changes[version.id].unasked[:MOST_PICTURED]]
        _keep_frames(project, version.media, middles, task.part(1, 1))


def compare_after_review(project: Project, version_id: str, task: Task) -> None:
    """Compare a version, and the next if this one came late. The review stands whatever happens here."""
    try:
        version = get_version(project, version_id)
        for shot in list_shots(project, [version.shot_id] if version.ordinal else []):
            nearest = [each for each in shot.versions if each.ordinal >= version.ordinal][:2]
            compare_in_shot(project, shot, nearest, task)
    except Cancelled:
        pass
    except Exception:
        logging.getLogger(__name__).exception("A version could not be compared with the one before it")


def recheck_imported(project: Project, added: Sequence[Version], task: Task) -> None:
    """Compare these versions, and those that follow them, in each shot that has fixes to recheck.

    Other shots wait until they are reviewed or looked at, so that a large import stays quick.
    """
    ids = {version.id for version in added}
    for shot in list_shots(project, {version.shot_id for version in added}):
        if len(shot.versions) > 1 and read_ledger(project, shot.id).open:
            affected = list(dropwhile(lambda each: each.id not in ids, shot.versions))
            compare_in_shot(project, shot, affected, task.part(1, 1))


def recheck_waiting(project: Project, shot: Shot, ledger: Ledger, task: Task) -> Ledger:
    """Do as `rechecked_ledger` does, after comparing the newest version if an open fix waits for that.

    A project in an older format cannot keep the result, so it is not made to wait for it every time.
    """
    found = rechecked_ledger(project, shot, ledger)
    details = [fix.recheck.detail for fix in found.open if fix.recheck]
    if project.has_older_format or not details:
        return found
    changes = version_changes(project, shot, shot.versions[-1])
    if NOT_YET not in (*details, changes and changes.why_not):
        return found
    compare_in_shot(project, shot, shot.versions[-1:], task)
    return rechecked_ledger(project, shot, ledger)


def difference_from_previous(project: Project, shot: Shot, version: Version, task: Task) -> Difference | None:
    """Return what changed outside the shot's masks, making it if need be. None if nothing can be told."""
    previous, differences = shot.version_before(version), KeptDifferences(project, shot, task)
    difference = previous and differences.needed(previous.ordinal, version.ordinal)
    return without_masked(difference, differences.masks) if difference else None


def recheck_fixes(
    project: Project, shot: Shot, version: Version, fixes: Sequence[Fix], task: Task
) -> tuple[Fix, ...]:
    """Recheck fixes on a version, making what is missing, and keep their frames before and after."""
    differences = KeptDifferences(project, shot, task)
    found = rechecked(fixes, version.ordinal, differences)
    looks = [fix.recheck for fix in found if fix.recheck]
    frames = {(each.since, each.frame_before) for each in looks}
    frames |= {(each.round, each.frame) for each in looks}
    for round in {round for round, _ in frames}:
        if media := differences.media_of(round):
            numbers = [frame for each, frame in frames if each == round and frame is not None]
            _keep_frames(project, media, numbers, task.part(1, 1))
    return found


def _with_guess(change: Change, fix_ids: Sequence[str]) -> Change:
    guess = f"{' or '.join(fix_ids)} may have asked for this" if fix_ids else ""
    return change.model_copy(update={"figure": "; ".join(filter(None, (change.figure, guess)))})


def _keep_frames(project: Project, media: Media, frames: Sequence[int], task: Task) -> None:
    if frames and not project.has_older_format:
        with suppress(BadInput, StorageError):
            review_pictures(project, media, set(map(media_info(project, media).nearest, frames)), task)


def _ledgers(entries: Sequence[Entry], rounds: Sequence[int]) -> dict[int, Ledger]:
    ascending = sorted(set(rounds))
    return dict(zip(ascending, ledgers_after(entries, ascending), strict=True))


def _asks_after(fix: Fix, round: int) -> bool:
    """Return whether a fix, as this round left it, asks for a change in the next version.

    An artist may tick a note off before adding the version that deals with it.
    """
    return fix.state in ("open", "stopped") or (fix.state == "fixed" and fix.asked_in == round)

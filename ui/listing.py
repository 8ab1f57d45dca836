"""All that the window shows of the whole project, read off the UI thread in one go."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from core.ledger.entries import JUDGES
from core.project.board import list_shots
from core.project.events import changes_since, merged_since
from core.project.preferences import keeps_playable_copies
from core.project.records import ReviewStatus, Shot
from core.project.store import Project
from core.usecases.settling import Dispute, disputes
from core.usecases.views.board import BoardRow, board_row


@dataclass(frozen=True)
class Listing:
    rows: Sequence[BoardRow] = ()
    shots: Sequence[Shot] = ()
    # How many versions have a judge whose newest review has each status.
    statuses: Counter[ReviewStatus] = field(default_factory=Counter)
    keeps_playable_copies: bool = False
    disputes: Sequence[Dispute] = ()
    touched: int = 0
    mark: int = 0  # how far the project's events had got
    seconds: float = 0.0  # that reading it took


def read_listing(project: Project, earlier: Listing) -> Listing:
    """Only the ledgers of shots that have changed since `earlier` are replayed."""
    started, touched = time.thread_time(), last_touched(project)
    mark, changed = changes_since(project, earlier.mark)
    kept = {row.shot.id: row for row in earlier.rows if row.shot.id not in changed}
    rows = []
    for shot in list_shots(project):
        # A review is interrupted when its process dies, which leaves no event.
        row = kept.get(shot.id)
        if row := row if row and row.shot == shot else board_row(project, shot.id):
            rows.append(row)
    shots = [row.shot for row in rows]
    statuses: Counter[ReviewStatus] = Counter()
    for version in (version for shot in shots for version in shot.versions):
        statuses.update({review.status for judge in JUDGES if (review := version.newest(judge))})
    playable = keeps_playable_copies(project)
    # Only a merge makes a conflict, so a batch of reviews need not look for any.
    found = (
        disputes(project)
        if mark != earlier.mark and (earlier.disputes or merged_since(project, earlier.mark))
        else earlier.disputes
    )
    return Listing(rows, shots, statuses, playable, found, touched, mark, time.thread_time() - started)


def last_touched(project: Project) -> int:
    try:
        return project.path.stat().st_mtime_ns
    except OSError:
        return 0

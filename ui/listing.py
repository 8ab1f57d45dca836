"""All that the window shows of the whole project, read off the UI thread in one go."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from core.ledger.entries import JUDGES
from core.project.board import list_shots
from core.project.preferences import keeps_playable_copies
from core.project.records import ReviewStatus, Shot
from core.project.store import Project


@dataclass(frozen=True)
class Listing:
    shots: Sequence[Shot] = ()
    # How many versions have a judge whose newest review has each status.
    statuses: Counter[ReviewStatus] = field(default_factory=Counter)
    keeps_playable_copies: bool = False
    touched: int = 0
    seconds: float = 0.0  # that reading it took


def read_listing(project: Project) -> Listing:
    started, touched = time.thread_time(), last_touched(project)
    shots = list_shots(project)
    statuses: Counter[ReviewStatus] = Counter()
    for version in (version for shot in shots for version in shot.versions):
        statuses.update({review.status for judge in JUDGES if (review := version.newest(judge))})
    return Listing(shots, statuses, keeps_playable_copies(project), touched, time.thread_time() - started)


def last_touched(project: Project) -> int:
    try:
        return project.path.stat().st_mtime_ns
    except OSError:
        return 0

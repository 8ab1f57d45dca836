"""The open project and what is being looked at. Widgets read this, and never the project itself."""

import gc
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from core.errors import StoplineError
from core.judges.audit.panel import AuditPanel
from core.judges.film.judge import FilmPanel
from core.project.records import Media, ReviewStatus, Shot, Version
from core.task import Task
from core.usecases.browsing.listing import Listing, last_touched, read_listing
from core.usecases.browsing.version_view import PREVIOUS, Selection, VersionView, read_view
from core.usecases.ledger.lead_board import BoardRow
from core.usecases.originals.files import file_state
from core.usecases.reviewing.workspace import Workspace
from core.usecases.teamwork.disputes import Dispute
from ui.widgets.background import Background
from ui.widgets.looks import NOTE, WARNING
from ui.widgets.parts import Notice, Offer

T = TypeVar("T")

_WATCH_MILLISECONDS = 2000
_REST_FOR_EACH_SECOND = 3


@dataclass(frozen=True)
class Threads:
    """Separate, so that looking never waits for an import, nor a small change for either."""

    reading: Background
    writing: Background
    long: Background

    def stop(self, *, wait: bool = False) -> None:
        """Changes that a person has made are still written. All else is cancelled."""
        self.reading.close(wait=wait)
        self.long.close(wait=wait)
        self.writing.finish(wait=wait)


class Session(QObject):
    opened = Signal()  # a project, or none
    shots_changed = Signal()
    view_changed = Signal()
    told = Signal(Notice)
    rested = Signal()  # every few seconds, when nothing has changed

    workspace: Workspace | None
    threads: Threads
    _listing: Listing
    _read_at: float
    _refreshing: bool

    def __init__(self, window: QWidget, judges: AuditPanel | None, film_judge: FilmPanel | None) -> None:
        super().__init__(window)
        self._window, self.judges, self._film_judge = window, judges, film_judge
        self._opening = Background(window)
        self._next_reading = QTimer(self, singleShot=True)
        self._next_reading.timeout.connect(self._read_shots)
        self._reset(None)
        watch = QTimer(self, interval=_WATCH_MILLISECONDS)
        watch.timeout.connect(self.look_for_changes)
        watch.start()

    @property
    def path(self) -> Path | None:
        return self.workspace.project.path if self.workspace else None

    @property
    def shots(self) -> Sequence[Shot]:
        return self._listing.shots

    @property
    def board(self) -> Sequence[BoardRow]:
        return self._listing.rows

    @property
    def disputes(self) -> Sequence[Dispute]:
        return self._listing.disputes

    @property
    def keeps_playable_copies(self) -> bool:
        return self._listing.keeps_playable_copies

    @property
    def shot(self) -> Shot | None:
        return self.shot_with(self.choice.shot_id)

    @property
    def unread(self) -> int:
        """How many shots of a large project are still to be read."""
        return self._listing.unread

    @property
    def version(self) -> Version | None:
        versions = self.shot.versions if self.shot else ()
        return next((each for each in versions if each.id == self.choice.version_id), None)

    @property
    def reference(self) -> Media | None:
        """The one being compared with."""
        references = self.shot.references if self.shot else ()
        return next((each for each in references if each.id == self.choice.comparison), None)

    @property
    def idle(self) -> bool:
        threads = self.threads
        return not self._refreshing and all(
            each.idle for each in (self._opening, threads.reading, threads.writing, threads.long)
        )

    def has_project(self) -> bool:
        return self.workspace is not None

    def has_shot(self) -> bool:
        return self.shot is not None

    def has_every_shot(self) -> bool:
        return self.has_shot() and not self.unread

    def has_version(self) -> bool:
        return self.version is not None

    def shot_with(self, shot_id: str) -> Shot | None:
        return self._listing.by_id.get(shot_id)

    def left(self, status: ReviewStatus) -> int:
        """How many versions have a judge whose newest review has this status."""
        return self._listing.statuses[status]

    def open(
        self,
        path: Path,
        then: Callable[[], object] | None = None,
        *,
        create: bool = False,
        failed: Callable[[StoplineError], object] | None = None,
        first: Callable[[], object] = lambda: None,
    ) -> None:
        """The project that is open stays so if this one cannot be opened.

        `first` runs off the UI thread, once any project that was closed has been let go of.
        """

        def ready(opened: tuple[Workspace, Listing]) -> None:
            if opened[0].project.path == self.path:
                self._opening.run(opened[0].close)  # its queue carries on
            else:
                self._reset(*opened)
            if then:
                then()

        def attempt() -> tuple[Workspace, Listing]:
            first()
            workspace = Workspace(path, create=create, judges=self.judges, film_judge=self._film_judge)
            try:
                return workspace, read_listing(workspace.project, Listing())
            except StoplineError:
                workspace.close()
                raise

        self._opening.run(attempt, ready, failed or self.complain)

    def close(self) -> None:
        self._reset(None)

    def shut_down(self) -> None:
        """Waits for the threads. Unfinished reviews are left to be resumed."""
        self._opening.finish()
        _put_away(self.threads, self.workspace)
        self.workspace = None

    def change(
        self,
        work: Callable[[Workspace], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[StoplineError], object] | None = None,
    ) -> None:
        """Make a short change to the project, and show its effects."""

        def finished(result: T) -> None:
            self.refresh()
            if done:
                done(result)

        if workspace := self.workspace:
            self.threads.writing.run(lambda: work(workspace), finished, failed or self.complain)

    def complain(self, error: StoplineError | str, *offers: Offer) -> None:
        self.told.emit(Notice(WARNING, str(error), offers))

    def remark(self, text: str, *offers: Offer) -> None:
        self.told.emit(Notice(NOTE, text, offers))

    def select(self, shot_id: str, version_id: str = "") -> None:
        """By default, the shot's newest version. One just added is shown as soon as it has been read."""
        comparison = self.choice.comparison
        if shot_id != self.choice.shot_id and comparison:
            comparison = PREVIOUS
        self._choose(Selection(shot_id, version_id, comparison))

    def compare_with(self, comparison: str) -> None:
        self._choose(replace(self.choice, comparison=comparison))

    def show_review(self, review_id: str = "") -> None:
        self._choose(replace(self.choice, review_id=review_id))

    def step_version(self, by: int) -> None:
        if self.shot and self.version:
            self.select(self.shot.id, _neighbour(self.shot.versions, self.version, by).id)

    def step_shot(self, by: int) -> None:
        if self.shot:
            self.select(_neighbour(self.shots, self.shot, by).id)

    def refresh(self) -> None:
        """Read the project again. A burst of requests makes one more reading, not one each."""
        self._stale = self._refreshing
        if self.workspace and not self._refreshing:
            self._refreshing = True
            # A batch asks all the time. Resting between readings leaves the project and the screen free.
            rest = self._read_at + _REST_FOR_EACH_SECOND * self._listing.seconds - time.monotonic()
            self._next_reading.start(0 if self.unread else max(0, round(1000 * rest)))

    def look_for_changes(self) -> None:
        """Another process may write to the project, and a renderer to the originals."""
        workspace, view = self.workspace, self.view
        if workspace is None or not self.threads.reading.idle:
            return
        shown = [each for each in (view.own, view.compared) if each] if view else []
        project, touched = workspace.project, self._listing.touched
        # A process that dies writes nothing: its review is only seen to be interrupted by reading again.
        elsewhere = bool(self.left("running") or self.left("queued"))

        def changed(task: Task) -> bool:
            moved = any(file_state(project, each.media, task) != each.state for each in shown)
            return moved or elsewhere or last_touched(project) != touched

        self.threads.reading.run_task(
            changed, lambda so: self.refresh() if so else self.rested.emit(), self._give_up
        )

    def _reset(self, workspace: Workspace | None, listing: Listing | None = None) -> None:
        if old := getattr(self, "threads", None):
            old.stop()
            self._opening.run(partial(_put_away, old, self.workspace))
        self.threads = Threads(
            Background(self._window, 3), Background(self._window), Background(self._window, 4)
        )
        gc.unfreeze()
        self.workspace = workspace
        self._listing, self._read_at = listing or Listing(), 0.0
        self.choice = Selection()
        self.view: VersionView | None = None
        self._viewing: Selection | None = None  # the one being read
        self._view_stale = False
        self._next_reading.stop()
        self._refreshing = self._stale = False
        self._trouble = ""
        self.opened.emit()
        self.shots_changed.emit()
        self.view_changed.emit()
        self.refresh()

    def _read_shots(self) -> None:
        if workspace := self.workspace:
            read = partial(read_listing, workspace.project, self._listing, self.choice.shot_id)
            self.threads.reading.run(read, self._show_shots, self._give_up)

    def _show_shots(self, listing: Listing) -> None:
        if self.unread:
            # The collector would stop every thread to walk all that has been read, again and again.
            gc.freeze()
        self._listing, self._read_at = listing, time.monotonic()
        self._refreshing, self._trouble = False, ""
        if self._stale:
            self.refresh()
        elif self.shot is None:
            self.choice = Selection(
                self.shots[0].id if self.shots else "", comparison=self.choice.comparison and PREVIOUS
            )
        elif self.version is None:
            self.choice = replace(self.choice, version_id="")
        elif self.choice.comparison not in ("", PREVIOUS, *_media_ids(self.shot)):
            self.choice = replace(self.choice, comparison=PREVIOUS)
        if listing.unread and not self._refreshing:
            self.refresh()
        self._read_view()
        self.shots_changed.emit()

    def _give_up(self, error: StoplineError) -> None:
        self._refreshing, self._viewing = False, None
        if str(error) != self._trouble:
            self._trouble = str(error)
            self.complain(error)

    def _choose(self, choice: Selection) -> None:
        self.choice = choice
        if self.workspace:
            self._read_view()
            self.workspace.queue.prioritise(self.choice.version_id)

    def _read_view(self) -> None:
        shot, workspace = self.shot, self.workspace
        if not self.shots:
            self._show_view(None)
        if shot is None or workspace is None:
            return
        if not self.choice.version_id and shot.versions:
            self.choice = replace(self.choice, version_id=shot.versions[-1].id)
        if self.choice.version_id and not self.version:
            return
        # A slow reading, such as of a long film that was overwritten, must not be started over and over.
        self._view_stale = self._viewing == self.choice
        if not self._view_stale:
            choice = self._viewing = self.choice
            self.threads.reading.run_task(
                lambda task: read_view(workspace.project, shot, choice, task),
                self._show_view,
                self._give_up,
                key="view",
            )

    def _show_view(self, view: VersionView | None) -> None:
        self.view, self._viewing = view, None
        self.view_changed.emit()
        if view and self._view_stale:
            self._read_view()


def _put_away(threads: Threads, workspace: Workspace | None) -> None:
    threads.stop(wait=True)
    if workspace:
        workspace.close()


def _neighbour(among: Sequence[T], of: T, by: int) -> T:
    return among[max(0, min(among.index(of) + by, len(among) - 1))]


def _media_ids(shot: Shot) -> list[str]:
    return [*(each.id for each in shot.versions), *(each.id for each in shot.references)]

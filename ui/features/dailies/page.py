"""The Dailies view: choosing a playlist, screening it, and its summary."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.errors import StoplineError
from core.project import Project, Version
from core.task import Task
from core.usecases.dailies import (
    EDIT_SUFFIXES,
    DailiesSummary,
    Playlist,
    PlaylistItem,
    edit_playlist,
    neighbours_playlist,
    playlist_of,
    record_dailies,
    sum_up,
)
from ui.features.dailies.actions import dailies_actions
from ui.features.dailies.chooser import PlaylistChooser, PlaylistMaker
from ui.features.dailies.running_order import PlayedShot, RunningOrder, read_shots
from ui.features.dailies.screening.open_note import OpenNote
from ui.features.dailies.screening.widget import Screening
from ui.features.dailies.summary import DailiesSummaryView
from ui.state.session import Session
from ui.state.thumbnails import Thumbnails
from ui.widgets.actions import ActionTable
from ui.widgets.prompts import Chooser, file_kinds


class DailiesPage(QStackedWidget):
    view_wanted = Signal(str)  # The name of one of the window's views.
    client_page_wanted = Signal(list)  # The ids of the shots.
    # These carry the actions of the page's own viewer, as that comes to the front and as it leaves.
    viewer_came = Signal(object)
    viewer_left = Signal(object)
    notes_changed = Signal()  # What the keys for notes can do has changed.

    def __init__(
        self,
        session: Session,
        thumbnails: Thumbnails,
        files: Chooser,
        on_the_board: Callable[[], Sequence[str]],
        ask_name: Callable[[str, Callable[[], object]], object],
    ) -> None:
        """`ask_name` is given a title, and what to do once the person's name is known."""
        super().__init__()
        self._session, self._thumbnails, self._files, self._ask_name = session, thumbnails, files, ask_name
        self.order: RunningOrder | None = None
        self._is_screening = False
        self._set_aside: tuple[RunningOrder, PlayedShot] | None = None  # Dailies that a look interrupted.
        self.chooser = PlaylistChooser(session, on_the_board)
        self.addWidget(self.chooser)
        self.setFocusProxy(self.chooser)
        self.table = ActionTable(self, dailies_actions(self), self.isVisible)
        self.chooser.chosen.connect(self.play)
        self.chooser.edit_wanted.connect(self.choose_edit)
        self.chooser.back_wanted.connect(self._take_way_back)
        session.closing.connect(self._forget)
        session.shots_changed.connect(self._sum_up)

    # These two are made when they are first needed, because most windows never run dailies.
    @cached_property
    def screening(self) -> Screening:
        made = Screening(self, self._session, self._thumbnails, self.table)
        made.player.ended.connect(self.finish)
        made.wanted.connect(self.resume)
        made.changed.connect(self.table.refresh)
        made.open_note.changed.connect(self.notes_changed)
        self.addWidget(made)
        return made

    @cached_property
    def summary(self) -> DailiesSummaryView:
        made = DailiesSummaryView(self._session, self._files, self.table)
        self.addWidget(made)
        return made

    @property
    def is_screening(self) -> bool:
        return self.order is not None and self.currentWidget() is self.screening

    @property
    def is_summing_up(self) -> bool:
        return self.currentWidget() is not self.chooser and not self.is_screening

    @property
    def on_screen(self) -> tuple[Version, int | None] | None:
        """The version and the frame that are being screened, if any."""
        return (
            (self.screening.player.current.version, self.screening.viewer.clip_frame)
            if self.is_screening
            else None
        )

    @property
    def notes(self) -> OpenNote | None:
        """The notes of the shot that is being screened, if one is."""
        return self.screening.open_note if self._is_screening else None

    def takes(self, dropped: Sequence[Path]) -> bool:
        return self.isVisible() and len(dropped) == 1 and dropped[0].suffix.lower() in EDIT_SUFFIXES

    def play_shots(self, shot_ids: Sequence[str]) -> None:
        self.play(partial(playlist_of, shot_ids=shot_ids))

    def play_between_neighbours(self) -> None:
        if not (version := self._session.version):
            return

        def with_this_version(project: Project) -> Playlist:
            made = neighbours_playlist(project, version.shot_id)
            items = (
                PlaylistItem(each.shot, version)
                if each.shot.id == version.shot_id and each.version.id != version.id
                else each
                for each in made.items
            )
            return replace(made, items=tuple(items))

        self.play(with_this_version, version.shot_id)

    def choose_edit(self) -> None:
        self._files.file("Choose an edit", file_kinds("Edits", EDIT_SUFFIXES), self.play_edit)

    def play_edit(self, path: Path) -> None:
        self.play(partial(edit_playlist, path=path))

    def play(self, make: PlaylistMaker, looked_at: str = "") -> None:
        """Make a playlist and play it. If that fails, the one that was being run is still there.

        `looked_at` is the id of the shot to start on, if the playlist is only a look at that shot.
        """
        if not (workspace := self._session.workspace):
            return

        def read(task: Task) -> tuple[Playlist, list[PlayedShot]]:
            playlist = make(workspace.project)
            return playlist, read_shots(workspace.project, playlist.items, task)

        def ready(result: tuple[Playlist, list[PlayedShot]]) -> None:
            playlist, shots = result
            if shots:
                self.chooser.say()
                self._ask_name("Who is running dailies?", partial(self._begin, playlist, shots, looked_at))
            else:
                empty = f"“{playlist.title}” has nothing to play."
                self.chooser.say(" ".join([empty, *playlist.notices]), "warn")

        def failed(error: StoplineError) -> None:
            self.chooser.say()
            self._session.complain(error)

        self.choose()
        self.view_wanted.emit("dailies")
        self.chooser.say("Opening…")
        self._session.threads.long.run_task(
            read, ready, failed, lambda _, words: self.chooser.say(words), key="playlist"
        )

    def choose(self) -> None:
        order = self._set_aside[0] if self._set_aside else self.order
        self.chooser.offer_way_back(order.title if order else "")
        self._show(self.chooser)

    def resume(self) -> None:
        if self.order:
            self._show(self.screening)

    def go_back(self) -> None:
        if self.is_screening:
            self.screening.player.go_back()
        else:
            self.resume()

    def finish(self) -> None:
        if self.order and self.screening.can_end():
            self.summary.wait_for(self.order.title)
            self._show(self.summary)
            self._sum_up()

    def offer_client_page(self) -> None:
        """The page shows each shot's newest version, so a shot with a newer, undecided one is left out."""
        seen = {each.shot.id: None for each in self.order.as_seen.items} if self.order else {}
        approved = {
            row.shot.id for row in self._session.board if row.decision and row.decision.kind == "approved"
        }
        if shot_ids := [each for each in seen if each in approved]:
            self.client_page_wanted.emit(shot_ids)
        else:
            self._session.remark("The approved shots have newer versions, which nobody has approved.")

    def shut_down(self) -> None:
        if "screening" in vars(self):
            self.screening.viewer.shut_down()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_front()
        self._sum_up()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._follow_front()

    def _sum_up(self) -> None:
        order, workspace = self.order, self._session.workspace
        if not (order and workspace and self.is_summing_up and self.isVisible()):
            return

        def summed(summary: DailiesSummary) -> None:
            if order is self.order:
                self.summary.show_summary(summary, order.unseen)
                self.table.refresh()

        # It goes through the same queue as the decisions, so that even the last of them is in it.
        read = partial(sum_up, workspace.project, order.as_seen)
        self._session.threads.writing.run(read, summed, self._session.complain, key="summary")

    def _begin(self, playlist: Playlist, shots: list[PlayedShot], looked_at: str) -> None:
        if not looked_at:
            self._set_aside = None
        elif self.order and self.order.is_dailies:
            self._set_aside = self.order, self.screening.player.current
        first = next((each for each in shots if each.item.shot.id == looked_at), shots[0])
        self._screen(RunningOrder(playlist, shots, is_dailies=not looked_at), first, playlist.notices)

    def _take_way_back(self) -> None:
        aside, self._set_aside = self._set_aside, None
        if aside:
            self._screen(*aside)
        else:
            self.resume()

    def _screen(self, order: RunningOrder, first: PlayedShot, notices: Sequence[str] = ()) -> None:
        self._show(self.chooser)  # This records what was seen of the order that is being replaced.
        self.order = order
        self.screening.empty()
        self.resume()
        self.screening.begin(order, first, notices)

    def _show(self, part: QWidget) -> None:
        self.setCurrentWidget(part)
        self.setFocusProxy(part)
        if self.isVisible():
            part.setFocus()
        self._follow_front()

    def _follow_front(self) -> None:
        screening = self.isVisible() and self.is_screening
        if screening != self._is_screening:
            self._is_screening = screening
            self.screening.set_in_front(screening)
            (self.viewer_came if screening else self.viewer_left).emit(self.screening.viewer.commands)
            self.notes_changed.emit()
            self._record()
        self.table.refresh()

    def _record(self) -> None:
        if self.order and self.order.is_dailies and (seen := set(self.order.seen)):
            self._session.change(lambda workspace: record_dailies(workspace.project, seen, workspace.person))

    def _forget(self) -> None:
        if self.order:
            self._show(self.chooser)
            self.screening.empty()
            self.order = self._set_aside = None
            self.choose()
        self.chooser.say()

"""Editing rubrics, and playing turns with them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.errors import StoplineError
from core.judges.jury import Exhibit
from core.judges.rubric import Play, Rubric
from core.task import Task
from core.usecases.contests import (
    RubricSeat,
    all_rubrics,
    exhibit_of_file,
    exhibit_of_version,
    own_rubrics,
    play_turn,
    seat_rubric_judge,
)
from core.usecases.reviewing import Workspace
from core.usecases.shots import new_shot
from ui.features.rubric.editor import RubricEditor
from ui.features.rubric.play_form import Entered, PlayForm
from ui.state.projects import ProjectCommands
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.parts import Offer
from ui.widgets.prompts import STILLS_AND_FILMS, Chooser

T = TypeVar("T")


class RubricCommands(QObject):
    wanted = Signal(str)  # Asks for the Rubric page, at the play with this id.

    def __init__(
        self, window: QWidget, session: Session, work: Work, chooser: Chooser, projects: ProjectCommands
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._work = window, session, work
        self._chooser, self._projects = chooser, projects

    def edit(self) -> None:
        def show(found: tuple[list[Rubric], list[Rubric]]) -> None:
            editor = RubricEditor(self._window, self._session, *found)
            editor.ask(editor.read)

        self._read(lambda space: (all_rubrics(space.project), own_rubrics(space.project)), show)

    def new_play(self) -> None:
        def show(found: tuple[list[Rubric], RubricSeat]) -> None:
            form = PlayForm(self._window, self._session, self._chooser, *found)
            form.ask(form.read, lambda first: self.play(*first))

        self._read(lambda space: (all_rubrics(space.project), _seat(space)), show)

    def play_file(self, play: Play) -> None:
        self._chooser.file("The next picture", STILLS_AND_FILMS, partial(self.play, play))

    def play(self, play: Play, entry: Entered) -> None:
        shot = self._session.shot
        if play.turns and any(chore.page == "Rubric" for chore in self._work.chores):
            return  # A turn is being scored, and a second press would use up another.

        def score(workspace: Workspace, task: Task) -> str:
            if isinstance(entry, Path):
                shown: str | Exhibit = exhibit_of_file(workspace.project, entry, task)
            else:
                shown = entry if isinstance(entry, str) else exhibit_of_version(workspace.project, entry)
            shot_id = shot.id if shot else new_shot(workspace, play.rubric.name)
            play_turn(workspace, shot_id, play, shown, _seat(workspace), task)
            return shot_id

        def scored(shot_id: str) -> None:
            if self._session.choice.shot_id != shot_id:
                self._session.select(shot_id)
            self.wanted.emit(play.id)

        def failed(error: StoplineError) -> None:
            self._session.complain(error, Offer("Try again", partial(self.play, play, entry)))

        self.wanted.emit(play.id)
        self._work.chore("Scoring", score, scored, failed, page="Rubric")

    def _read(self, read: Callable[[Workspace], T], show: Callable[[T], object]) -> None:
        self._projects.with_project(lambda: self._session.change(read, show))


def _seat(workspace: Workspace) -> RubricSeat:
    return seat_rubric_judge(workspace, workspace.settings.remote.model_for("rubric"))

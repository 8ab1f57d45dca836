"""Sending pictures to the jury, playing matches, and generating from a spec."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.judges.jury import Exhibit, Jury
from core.project import KeptMatch, KeptRound, Revision, Version
from core.task import Task
from core.usecases.contests import (
    RoundRequest,
    candidate_behind,
    hold_requested_round,
    matches,
    put_to_jury,
    revision_to_generate_from,
    seat_jury,
)
from core.usecases.importing import candidates_for_jury
from core.usecases.reviewing import Workspace
from ui.features.jury.generate_dialog import GenerateDialog
from ui.features.jury.match_form import MatchForm
from ui.features.jury.round_form import RoundForm
from ui.state.projects import ProjectCommands
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.parts import Offer
from ui.widgets.prompts import STILLS_AND_FILMS, Chooser


class JuryCommands(QObject):
    wanted = Signal(str)  # Asks for the Jury page, at the round or match with this id.

    def __init__(
        self,
        window: QWidget,
        session: Session,
        work: Work,
        chooser: Chooser,
        projects: ProjectCommands,
        promote: Callable[[Version], object],
        edit_models: Callable[[], object],
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._work, self._chooser = window, session, work, chooser
        self._projects, self._promote, self._edit_models = projects, promote, edit_models

    def send(self, ticked: Collection[str] = (), files: Sequence[Path] = ()) -> None:
        """Open the form for a round, with the candidates whose ids are in `ticked` already chosen."""

        def look() -> None:
            shot_id = self._session.shot.id if self._session.shot else ""
            self._session.change(
                lambda space: (seat_jury(space), candidates_for_jury(space.project, shot_id, ticked)), show
            )

        def show(found: tuple[Jury, list[Version]]) -> None:
            form = RoundForm(self._window, self._session, self._chooser, *found, ticked)
            form.add_attempts(files)
            form.ask(form.read, self._hold)

        self._projects.with_project(look)

    def carry_on(self, held: KeptRound) -> None:
        self._ask_jury(
            lambda space, task: put_to_jury(space, held.shot_id, held.docket, seat_jury(space), task)
        )

    def promote(self, attempt: Exhibit) -> None:
        self._session.change(lambda space: candidate_behind(space, attempt), self._promote)

    def new_match(self) -> None:
        def show() -> None:
            form = MatchForm(self._window, self._session)
            form.ask(form.read, lambda ids: self._show(*ids))

        self._projects.with_project(show)

    def play_prompt(self, kept: KeptMatch, prompt: str, refused: Callable[[str], object]) -> None:
        def play(workspace: Workspace, task: Task) -> KeptMatch:
            return matches.play_prompt(workspace, kept.shot_id, kept.match.id, prompt, task)

        self._play("Generating", play, refused)

    def play_file(self, kept: KeptMatch, prompt: str, refused: Callable[[str], object]) -> None:
        def play(path: Path, workspace: Workspace, task: Task) -> KeptMatch:
            return matches.play_file(workspace, kept.shot_id, kept.match.id, path, prompt, task)

        def chosen(path: Path) -> None:
            self._play("Reading the picture", partial(play, path), refused)

        self._chooser.file("Choose a picture", STILLS_AND_FILMS, chosen)

    def score(self, kept: KeptMatch) -> None:
        shot_id, match_id = kept.shot_id, kept.match.id
        self._ask_jury(
            lambda space, task: matches.score_round(space, shot_id, match_id, seat_jury(space), task)
        )

    def generate(self) -> None:
        shot, workspace = self._session.shot, self._session.workspace
        if not (shot and workspace):
            return
        generator = workspace.settings.remote.model_for("generator")
        if generator is None:
            self._session.complain("No generator is set.", Offer("Models…", self._edit_models))
            return

        def show(revision: Revision) -> None:
            GenerateDialog(self._window, self._session, self._work, revision, generator, self._promote).open()

        self._session.change(lambda space: revision_to_generate_from(space.project, shot.id), show)

    def _hold(self, asked: RoundRequest) -> None:
        shot_id = self._session.shot.id if self._session.shot else ""
        self.wanted.emit("")
        self._ask_jury(lambda space, task: hold_requested_round(space, shot_id, asked, task))

    def _ask_jury(self, hold: Callable[[Workspace, Task], KeptRound]) -> None:
        def held(done: KeptRound) -> None:
            self._show(done.shot_id, done.docket.match_id or done.id)

        self._work.chore("Asking the jury", hold, held, page="Jury")

    def _play(
        self, name: str, play: Callable[[Workspace, Task], KeptMatch], refused: Callable[[str], object]
    ) -> None:
        def played(now: KeptMatch) -> None:
            if now.match.turn and now.match.turn.part is None:
                self.score(now)

        self._work.chore(name, play, played, lambda error: refused(str(error)), page="Jury")

    def _show(self, shot_id: str, held_id: str) -> None:
        if self._session.choice.shot_id != shot_id:
            self._session.select(shot_id)
        self.wanted.emit(held_id)

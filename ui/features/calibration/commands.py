"""Running studies, accepting a miss, exporting a study, and making a suite of a project's rulings."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.calibration import ACCEPTABLE
from core.judges.rubric import Rubric
from core.models import JudgedRole
from core.project import KeptStudy
from core.usecases.contests import all_rubrics, save_rubric
from core.usecases.reviewing import Workspace
from core.usecases.studies import (
    PreparedStudy,
    SuiteRole,
    accept_study,
    conduct_study,
    export_studies,
    write_own_suite,
)
from ui.features.calibration.study_form import StudyForm
from ui.shared.forms import Form, paragraph
from ui.state.preferences import Preferences
from ui.state.projects import ProjectCommands
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.parts import Offer
from ui.widgets.prompts import Chooser, file_kinds
from ui.widgets.wording import counted, listed


class CalibrationCommands(QObject):
    wanted = Signal(str)  # Asks for the Calibration page, at the study with this id.

    def __init__(
        self,
        window: QWidget,
        session: Session,
        work: Work,
        chooser: Chooser,
        projects: ProjectCommands,
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._work = window, session, work
        self._chooser, self._projects, self._preferences = chooser, projects, preferences

    def start(
        self, role: JudgedRole = "observer", like: KeptStudy | None = None, suite: Path | None = None
    ) -> None:
        def show(found: tuple[Workspace, list[Rubric]]) -> None:
            form = StudyForm(self._window, self._session, self._chooser, *found)
            form.begin_with(role, like, suite)
            form.ask(form.read, self._conduct)

        self._projects.with_project(
            lambda: self._session.change(lambda space: (space, all_rubrics(space.project)), show)
        )

    def accept(self, kept: KeptStudy) -> None:
        missed = listed(name for name in kept.misses if name in ACCEPTABLE)
        about = "The figure stays on the record as a miss, beside your name and reason."
        form = Form(self._window, self._session, f"Accept the miss: {missed}", about, "Accept it")
        name, reason = form.add_name(), form.add("Reason", paragraph())

        def read() -> Callable[[Workspace], KeptStudy]:
            return partial(accept_study, kept=kept, by=name.text(), reason=reason.toPlainText())

        form.ask(read, self._show)

    def export(self, studies: Sequence[KeptStudy]) -> None:
        def write(path: Path) -> None:
            def written(notices: list[str]) -> None:
                self._session.remark(" ".join((f"Exported {path.name}.", *notices)))

            self._work.chore("Exporting the study", lambda *_: export_studies(studies, path), written)

        kinds = file_kinds("Reports", (".html", ".pdf"))
        self._chooser.new_file("Export the study", kinds, ".html", self._chooser.replacing(write))

    def save_rubric(self, rubric: Rubric) -> None:
        said = f"Saved '{rubric.name}' in this project. Run a study with it to renew the model's standing."
        self._session.change(
            lambda space: save_rubric(space.project, rubric, space.person),
            lambda _: self._session.remark(said),
        )

    def make_suite(self, role: SuiteRole) -> None:
        def written(made: tuple[Path, int]) -> None:
            run = Offer("Run it…", partial(self.start, role, None, made[0]))
            self._session.remark(f"Wrote {counted(made[1], 'case')} to {made[0].name}.", run)

        def write(folder: Path) -> None:
            self._work.chore(
                "Making a suite",
                lambda space, task: write_own_suite(space.project, role, folder, task),
                written,
            )

        self._chooser.folder("A folder for the suite", write)

    def _conduct(self, prepared: PreparedStudy) -> None:
        self.wanted.emit("")
        self._work.chore(
            f"Studying {prepared.plan.examinee.model}",
            lambda space, task: conduct_study(space, prepared, task),
            self._show,
            page="Calibration",
        )

    def _show(self, kept: KeptStudy) -> None:
        self._preferences.follow_project()
        self.wanted.emit(kept.id)

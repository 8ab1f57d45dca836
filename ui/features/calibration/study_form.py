"""The form that sets up a study. It counts the calls that the study needs before it can be started."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from core.calibration import LEAST_RUNS, MOST_RUNS, ROLE_NAMES
from core.documents import DOCUMENT_SUFFIXES
from core.errors import BadInput, StoplineError
from core.judges import LOCAL
from core.judges.rubric import Rubric
from core.models import JudgedRole, RemoteModel
from core.project import KeptStudy
from core.usecases.reviewing import STUDIED_AS, Workspace
from core.usecases.studies import PreparedStudy, prepare_study
from ui.shared.forms import Form, captioned, choice
from ui.state.session import Session
from ui.widgets.background import Background
from ui.widgets.parts import frame, row
from ui.widgets.prompts import Chooser, file_kinds
from ui.widgets.text import button, label
from ui.widgets.wording import dotted

_ROLES = list(ROLE_NAMES)


class StudyForm(Form):
    def __init__(
        self, parent: QWidget, session: Session, chooser: Chooser, workspace: Workspace, rubrics: list[Rubric]
    ) -> None:
        about = "It sets this model's standing in this role. A model that fails gives provisional verdicts."
        super().__init__(parent, session, "Run a study", about, "Start the study")
        self._workspace, self._background = workspace, Background(self)
        self._prepared: PreparedStudy | None = None
        remote = workspace.settings.remote
        named = filter(None, map(remote.model_for, STUDIED_AS))
        self._models: list[RemoteModel | None] = [None, *dict.fromkeys(named)]
        self._files: list[Path | None] = [None]
        self.role = choice(name.capitalize() for name in ROLE_NAMES.values())
        self.model = choice(
            dotted(each.label, each.endpoint.name) if each else "Embedded models" for each in self._models
        )
        self.suite = choice(["The one that ships"])
        self.rubric = choice(["The suite's own", *(each.name for each in rubrics)])
        self.runs, self.quick = QSpinBox(minimum=LEAST_RUNS, maximum=MOST_RUNS), QCheckBox("Quick form")
        self.quick.setChecked(True)
        self.cost = label(style="strong", wrap=True)
        kinds = file_kinds("Suites", DOCUMENT_SUFFIXES)
        self.suite.setAccessibleName("Suite")
        own = button("Your own…", lambda: chooser.file("Choose a suite", kinds, self.add_suite))
        suites = row(self.suite, own)
        suites.setStretch(0, 1)
        who = row(captioned("Role", self.role), captioned("Model", self.model))
        who.setStretch(1, 1)
        self._rubric_row = frame(captioned("Rubric", self.rubric))
        self.body.addLayout(who)
        self.body.addWidget(label("Suite", "caption", "faint"))
        self.body.addLayout(suites)
        self.body.addWidget(self._rubric_row)
        self.runs.setAccessibleName("Runs")
        self.body.addLayout(row(self.quick, 16, label("Runs of each sample", role="muted"), self.runs, None))
        self.body.addWidget(self.cost)
        self.setMinimumSize(540, 420)
        self.body.addStretch()
        self.role.currentIndexChanged.connect(self._follow_role)
        for box in (self.model, self.suite, self.rubric):
            box.currentIndexChanged.connect(self._count)
        self.runs.valueChanged.connect(self._count)
        self.quick.toggled.connect(self._count)

    def begin_with(self, role: JudgedRole, like: KeptStudy | None, suite: Path | None) -> None:
        """Fill in the form for a role, copying the settings of the study `like` if there is one."""
        self.role.setCurrentIndex(_ROLES.index(role))
        self._follow_role()
        if like:
            labels = [each.label if each else LOCAL for each in self._models]
            if like.plan.examinee.model in labels:
                self.model.setCurrentIndex(labels.index(like.plan.examinee.model))
            self.quick.setChecked(like.plan.quick)
            self.runs.setValue(like.plan.runs)
            self.rubric.setCurrentText(like.plan.rubric.name if like.plan.rubric else "")
            suite = self._workspace.project.absolute(like.source) if like.source else None
        if suite:
            self.quick.setChecked(bool(like and like.plan.quick))
            self.add_suite(suite)

    def add_suite(self, path: Path) -> None:
        self._files.append(path)
        self.suite.addItem(path.name)
        self.suite.setCurrentIndex(self.suite.count() - 1)

    def read(self) -> Callable[[Workspace], PreparedStudy]:
        if (prepared := self._prepared) is None:
            raise BadInput("The calls are still being counted.")
        return lambda _: prepared

    def _follow_role(self) -> None:
        role = _ROLES[self.role.currentIndex()]
        self.model.setCurrentIndex(self._models.index(self._workspace.settings.remote.model_for(role)))
        self._rubric_row.setVisible(role == "rubric")
        self._count()

    def _count(self) -> None:
        workspace, role = self._workspace, _ROLES[self.role.currentIndex()]
        file, model = self._files[self.suite.currentIndex()], self._models[self.model.currentIndex()]
        auditor = workspace.settings.remote.model_for("auditor") if role == "observer" else None
        rubric = self.rubric.currentText() if self.rubric.currentIndex() > 0 else None
        quick, runs = self.quick.isChecked(), self.runs.value()
        self._prepared = None
        self.refuse("")
        self.save.setEnabled(False)
        self.cost.setText("Counting the calls…")
        self._background.run_task(
            lambda task: prepare_study(
                workspace, role, file, model, task, auditor=auditor, rubric=rubric, quick=quick, runs=runs
            ),
            self._counted,
            self._count_failed,
            lambda _, message: self.cost.setText(f"{message}…"),
            key="count",
        )

    def _counted(self, prepared: PreparedStudy) -> None:
        self._prepared = prepared
        self.cost.setText(f"{prepared.plan.suite}. {prepared.cost}")
        self.save.setEnabled(True)

    def _count_failed(self, error: StoplineError) -> None:
        self.cost.clear()
        self.refuse(error)
        self.save.setEnabled(False)

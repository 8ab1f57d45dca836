"""Downloading and proving a large local model. It carries on when the page that started it is closed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from core.errors import StoplineError
from core.models import JudgedRole, names
from core.project import KeptStudy
from core.settings import load_settings
from core.task import Task
from core.usecases.setup import large_models, proof_sentence, role_name
from ui.features.models.status import FAILED, GOOD
from ui.widgets.background import Background
from ui.widgets.looks import NOTE, WARNING, StateLook


@dataclass(frozen=True)
class SetupProgress:
    model_id: str
    fraction: float
    message: str


@dataclass(frozen=True)
class SetupResult:
    model_id: str
    state: StateLook
    text: str
    study_to_accept: str = ""  # The id of a study that would hold if a person accepted its misses.


class LargeSetup(QObject):
    """Runs one download or study at a time. Closing its owner stops it, and the work so far is kept."""

    changed = Signal()
    ended = Signal()

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.progress: SetupProgress | None = None
        self.outcome: SetupResult | None = None
        self._background, self._task = Background(owner), Task()
        owner.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self._task.cancel.set()
        return False

    def set_up(self, model_id: str) -> None:
        self._start(model_id, partial(_set_up, model_id))

    def prove(self, model_id: str, role: JudgedRole) -> None:
        self._start(model_id, partial(_prove, model_id, role))

    def cancel(self) -> None:
        if self.progress:
            self._task.cancel.set()
            said = "Stopped. What was downloaded or studied is kept, so starting again carries on from there."
            self._end(SetupResult(self.progress.model_id, NOTE, said))

    def forget_outcome(self) -> None:
        self.outcome = None
        self.changed.emit()

    def _start(self, model_id: str, work: Callable[[Task], SetupResult]) -> None:
        def failed(error: StoplineError) -> None:
            self._end(SetupResult(model_id, FAILED, str(error)))

        def advanced(fraction: float, message: str) -> None:
            self.progress = SetupProgress(model_id, fraction, message)
            self.changed.emit()

        if self.progress is None:
            self.outcome = None
            advanced(0, f"Starting on {names.title(model_id)}…")
            self._task = self._background.run_task(work, self._end, failed, advanced)

    def _end(self, outcome: SetupResult) -> None:
        self.progress, self.outcome = None, outcome
        self.changed.emit()
        self.ended.emit()


def _set_up(model_id: str, task: Task) -> SetupResult:
    kept = large_models.set_up(model_id, task)
    failed = kept and not kept.holds
    ending = "did not prove itself, so your models are unchanged" if failed else "now does your reviews"
    return _outcome(model_id, "observer", kept, ending)


def _prove(model_id: str, role: JudgedRole, task: Task) -> SetupResult:
    kept = large_models.prove(model_id, role, task)
    return _outcome(model_id, role, kept, f"has been studied as {role_name(role)}")


def _outcome(model_id: str, role: JudgedRole, kept: KeptStudy | None, ending: str) -> SetupResult:
    proof = large_models.describe(load_settings(), model_id).proofs[role]
    to_accept = kept.id if kept and large_models.can_be_accepted(kept) else ""
    text = f"{names.title(model_id)} {ending}. {proof_sentence(role, proof)}"
    return SetupResult(model_id, GOOD if proof.trusted else WARNING, text, to_accept)

"""The tab that chooses a large local model, sets it up, and shows how it did."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QFrame, QLineEdit, QProgressBar

from core.errors import StoplineError
from core.models import Hardware, LargeSettings, gigabytes, names, recommend, survey
from core.usecases.setup import LargeModel, advice, large_models
from ui.features.models.large.card import LargeCard
from ui.features.models.large.setup import LargeSetup
from ui.features.models.saved import SavedSettings
from ui.features.models.status import FAILED, StatusLine
from ui.widgets.background import Background
from ui.widgets.looks import WORKING
from ui.widgets.parts import Offer, Scroller, clear, column, frame, row
from ui.widgets.prompts import NameDialog, file_kinds
from ui.widgets.text import ElidedLabel, ask, button, label

_BAR_STEPS = 1000


class LargePage(QFrame):
    def __init__(self, saved: SavedSettings, setup: LargeSetup) -> None:
        super().__init__()
        self._saved, self._setup, self._background = saved, setup, Background(self, 2)
        self._models: list[LargeModel] = []
        self._machine: Hardware | None = None
        self._surveyed: LargeSettings | None = None
        self.cards: dict[str, LargeCard] = {}
        self.machine = label("Looking at this machine…", role="muted", wrap=True)
        self.other = QLineEdit(
            placeholderText="A Hugging Face repository, as owner/name or owner/name:Q4_K_M"
        )
        self.other.setAccessibleName("Another model")
        self.other.returnPressed.connect(self._set_up_typed)
        self._server, self._folder = ElidedLabel(role="muted"), ElidedLabel(role="muted")
        self._built_in = button("Built in", lambda: self._change_settings(server=None))
        self._usual_folder = button("Default", lambda: self._change_settings(folder=None))
        self.status, self.bar = StatusLine(), QProgressBar(maximum=_BAR_STEPS)
        self.cancel = button("Cancel", setup.cancel)
        self.accept_miss = button("Accept the miss…", self._accept_miss)
        self._cards = column(spacing=10)
        self._choices = Scroller(spacing=10, margins=(14, 14, 14, 4))
        self._lay_out()
        saved.read.connect(self._look)
        setup.changed.connect(self._show_work)
        setup.ended.connect(saved.reload)
        self._show_work()

    @property
    def idle(self) -> bool:
        return self._background.idle

    def showEvent(self, event: QShowEvent) -> None:
        self._look()

    def _lay_out(self) -> None:
        modes = QFileDialog.FileMode
        choose_model = partial(self._browse, "A GGUF vision model", modes.ExistingFile, self._set_up_named)
        choose_server = partial(self._browse, "Your llama-server", modes.ExistingFile, self._use_server)
        choose_folder = partial(self._browse, "Keep large models in", modes.Directory, self._use_folder)
        lines = (
            (
                "Another model",
                self.other,
                button("Set up", self._set_up_typed),
                button("File…", partial(choose_model, file_kinds("GGUF models", [names.SUFFIX]))),
            ),
            ("Run with", self._server, button("llama-server…", choose_server), self._built_in),
            ("Keep models in", self._folder, button("Folder…", choose_folder), self._usual_folder),
        )
        self._choices.body.addWidget(self.machine)
        self._choices.body.addLayout(self._cards)
        for caption, value, *buttons in lines:
            name = label(caption)
            name.setMinimumWidth(110)
            line = row(name, margins=(14, 0, 14, 0))
            line.addWidget(value, 1)
            line.addLayout(row(*buttons))
            self._choices.body.addLayout(line)
        work = row(margins=(14, 10, 14, 10), spacing=14)
        work.addWidget(frame(column(None, self.status, self.bar, None, spacing=6)), 1)
        work.addLayout(row(self.accept_miss, self.cancel))
        self._work = frame(column(frame(column(), "rule"), work, spacing=0))
        body = column(self._choices, self._work, spacing=0)
        body.setStretch(0, 1)
        self.setLayout(body)

    def _look(self) -> None:
        """Refresh the page, but only while it is visible, because asking about GPUs starts a process."""
        if not self.isVisible() or (settings := self._saved.settings) is None:
            return
        large, work = settings.large, self._setup.progress or self._setup.outcome
        self._server.setText(str(large.server or "llama.cpp, built in"))
        self._folder.setText(str(settings.large_store.folder))
        self._built_in.setEnabled(large.server is not None)
        self._usual_folder.setEnabled(large.folder is not None)
        also = [work.model_id] if work and names.is_file(work.model_id) else []
        self._background.run(lambda: large_models.list_large_models(settings, also), self._list, key="list")
        if self._surveyed is None or self._surveyed.server != large.server:
            self._surveyed = large
            self._background.run(lambda: survey(large), self._show_machine, self._no_runtime, key="survey")

    def _list(self, models: list[LargeModel]) -> None:
        self._models = models
        self._show_cards()

    def _show_machine(self, machine: Hardware) -> None:
        self._machine = machine
        self._show_cards()

    def _no_runtime(self, error: StoplineError) -> None:
        self._machine = None
        self.machine.setText(str(error))

    def _show_cards(self) -> None:
        machine, best = self._machine, None
        if machine and self._saved.settings:
            best = recommend(machine, self._saved.settings.large.context_tokens)
            self.machine.setText(f"{machine.sentence} {advice(best)}")
        in_use = any(each.roles for each in self._models)
        clear(self._cards)
        self.cards = {}
        for model in sorted(self._models, key=lambda each: not each.roles):
            recommended = best is not None and best.id == model.id
            offers, prove = self._offers(model), partial(self._setup.prove, model.id)
            self.cards[model.id] = LargeCard(
                model, machine, offers, prove, recommended=recommended, prominent=recommended and not in_use
            )
            self._cards.addWidget(self.cards[model.id])

    def _offers(self, model: LargeModel) -> list[Offer]:
        set_up = partial(self._setup.set_up, model.id)
        offers = []
        if not model.files and not names.is_file(model.id):
            offers.append(Offer("Carry on" if model.arrived else "Download and set up", set_up))
        elif model.files and not model.roles and model.proofs["observer"].trusted:
            offers.append(Offer("Use it", partial(self._do, large_models.use, model.id)))
        elif model.files and not model.roles:
            offers.append(Offer("Prove and use", set_up))
            offers.append(Offer("Use unproved", partial(self._do, large_models.use, model.id)))
        if model.roles:
            offers.append(Offer("Stop using", partial(self._do, large_models.stop_using, model.id)))
        if (model.files or model.arrived) and not names.is_file(model.id):
            offers.append(Offer("Remove…", partial(self._remove, model), quiet=True))
        return offers

    def _show_work(self) -> None:
        progress, outcome = self._setup.progress, self._setup.outcome
        self._choices.setEnabled(progress is None)
        self._work.setVisible(bool(progress or outcome))
        self.bar.setVisible(progress is not None)
        self.cancel.setVisible(progress is not None)
        self.accept_miss.setVisible(bool(outcome and outcome.study_to_accept))
        if progress:
            self.bar.setValue(round(progress.fraction * _BAR_STEPS))
            self.status.say(WORKING, f"{progress.message}\nYou can close this window and work meanwhile.")
        elif outcome:
            self.status.say(outcome.state, outcome.text)
        else:
            self.status.clear()

    def _do(self, change: Callable[..., object], *arguments: object) -> None:
        def done(_: object) -> None:
            self._setup.forget_outcome()
            self._saved.reload()

        self._background.run(lambda: change(*arguments), done, self._refuse)

    def _refuse(self, error: StoplineError) -> None:
        self.status.say(FAILED, error)
        self._work.show()

    def _change_settings(self, **changes: object) -> None:
        self._do(partial(large_models.change_large_settings, **changes))

    def _use_server(self, path: str) -> None:
        self._do(lambda: large_models.change_large_settings(server=large_models.find_server(path)))

    def _use_folder(self, path: str) -> None:
        self._change_settings(folder=Path(path))

    def _set_up_typed(self) -> None:
        self._set_up_named(self.other.text())

    def _set_up_named(self, written: str) -> None:
        def sized(found: tuple[str, int]) -> None:
            model_id, size = found
            set_up = partial(self._setup.set_up, model_id)
            if not size:
                set_up()
                return
            about = f"It is {gigabytes(size)}. It is then proved with a quick study, and used if that holds."
            ask(self, f"Download {names.title(model_id)}?", about, "Download", set_up)

        self._setup.forget_outcome()
        self._background.run(lambda: large_models.still_to_download(written), sized, self._refuse, key="size")

    def _remove(self, model: LargeModel) -> None:
        about = "Its files are deleted." + " Its roles go back to the embedded models." * bool(model.roles)
        ask(self, f"Remove {model.title}?", about, "Remove", partial(self._do, large_models.remove, model.id))

    def _accept_miss(self) -> None:
        if outcome := self._setup.outcome:
            about = (
                "Say why. The figure stays on the record as a miss, beside your name, and the model is used."
            )
            accept = partial(self._do, large_models.accept_and_use, outcome.model_id, outcome.study_to_accept)
            NameDialog(self, "Accept the miss", about, "", accept).open()

    def _browse(
        self, title: str, mode: QFileDialog.FileMode, chosen: Callable[[str], object], kinds: str = ""
    ) -> None:
        dialog = QFileDialog(self, title, filter=kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(mode)
        dialog.fileSelected.connect(chosen)
        dialog.open()

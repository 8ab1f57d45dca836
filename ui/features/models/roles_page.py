"""The tab that chooses a model for each role."""

from typing import get_args

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QSizePolicy

from core.models import MANAGED, Endpoint, FurtherSection, ListedModel, RemoteModel, Role, image_models
from core.usecases.reviewing import RoleStanding
from core.usecases.setup import as_found
from ui.features.models.asking import ServerQuery
from ui.features.models.saved import SavedSettings
from ui.features.models.status import LEAVES, STAYS, StatusLine
from ui.state.looks import MODEL_STANDINGS
from ui.widgets.looks import NOTE
from ui.widgets.parts import Scroller, column, row
from ui.widgets.text import button, label
from ui.widgets.theme import set_role

ROLE_NAMES: dict[Role, str] = {
    "observer": "Observer",
    "auditor": "Auditor",
    "film": "Film judge",
    "jury": "Jury",
    "second juror": "Second juror",
    "fallback jury": "Fallback jury",
    "rubric": "Rubric judge",
    "generator": "Generator",
}
_JOBS: dict[Role, str] = {
    "observer": "Lists what is in the picture. It never sees the spec.",
    "auditor": "Compares that list with the spec, and drafts specs. It never sees the picture.",
    "film": "Scores a film against its brief and reference films. It needs a large vision model.",
    "jury": "Scores how close an attempt comes to a target.",
    "second juror": "Votes beside the jury, on every attempt.",
    "fallback jury": "Scores the whole round where the jury fails on any attempt.",
    "rubric": "Scores a picture or a line on your own axes.",
    "generator": f"Makes pictures: {image_models()}.",
}
_EMBEDDED: dict[Role, str] = {
    "observer": "The describer, locator, detector and classifier",
    "auditor": "Rules in code",
    "film": "The describer",
    "jury": "The matcher: stand-in scores, which are provisional",
    "second juror": "Nobody",
    "fallback jury": "The matcher: stand-in scores, which are provisional",
    "rubric": "The describer",
    "generator": "Nothing is generated",
}
_SENT: dict[Role, str] = {
    "observer": "Pictures",
    "auditor": "Specs and inventories",
    "film": "Frames and briefs",
    "jury": "Targets and attempts",
    "second juror": "Targets and attempts",
    "fallback jury": "Targets and attempts",
    "rubric": "Demands, lines and pictures",
    "generator": "Prompts",
}
_STANDINGS = {
    "failed": "A model this small gives provisional results here until a study of it holds.",
    "not proved": "Its verdicts are provisional until it has proved itself, under Large local model.",
    "out of date": "Its server, settings or prompt have changed since its study. Its verdicts count in full.",
    "not calibrated": "Its verdicts count in full. Test it with Judges > Run a study.",
}
_SECTIONS: dict[FurtherSection, str] = {
    "materials": "Materials",
    "faces and hands": "Faces and hands",
    "tiles": "Zoomed tiles",
}


class RoleCard(QFrame):
    def __init__(self, role: Role, saved: SavedSettings) -> None:
        super().__init__()
        self._role, self._saved = role, saved
        self._listed: Endpoint | None = None
        self.endpoint, self.model = QComboBox(), QComboBox()
        self.test = button("Test", self._test)
        self.destination, self.standing, self.asking = StatusLine(), StatusLine(), ServerQuery()
        for box, name in ((self.endpoint, "endpoint"), (self.model, "model")):
            box.setAccessibleName(f"{ROLE_NAMES[role]}'s {name}")
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.model.setEditable(True)
        self.model.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if completer := self.model.completer():
            completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
        if typed := self.model.lineEdit():
            typed.editingFinished.connect(self._assign)
        self.model.activated.connect(self._assign)
        self.endpoint.activated.connect(self._endpoint_chosen)

        choice = row()
        choice.addWidget(self.endpoint, 2)
        choice.addWidget(self.model, 3)
        choice.addWidget(self.test)
        # A trial picture would have to be paid for.
        self.test.setVisible(role != "generator")
        title = row(label(ROLE_NAMES[role], "heading"), label(_JOBS[role], role="faint"), None, spacing=10)
        lines = self.destination, self.standing, self.asking
        self.body = column(title, choice, *lines, margins=(14, 12, 14, 12))
        self.setLayout(self.body)
        set_role(self, "card")
        saved.read.connect(self._show)
        saved.standings_read.connect(self._show_standing)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show(self) -> None:
        model = self._saved.remote.model_for(self._role)
        self.endpoint.clear()
        self.endpoint.addItem("None" if self._role in ("second juror", "generator") else "Embedded models")
        for endpoint in self._endpoints():
            self.endpoint.addItem(endpoint.name)
        self.endpoint.setCurrentIndex(self._endpoints().index(model.endpoint) + 1 if model else 0)
        self._follow_endpoint()
        self.model.setEditText(model.id if model else "")
        if model and model.leaves_for:
            self.destination.say(LEAVES, f"{_SENT[self._role]} go to {model.leaves_for}.")
        else:
            self.destination.say(STAYS, f"{_SENT[self._role]} stay on this machine.")

    def _show_standing(self, found: list[RoleStanding]) -> None:
        self.standing.clear()
        for each in (each for each in found if each.role == self._role):
            state = MODEL_STANDINGS[each.standing]
            said = each.sentence if each.standing in ("holds", "failed") else ""
            self.standing.say(state, f"{state.word}. {said or _STANDINGS[each.standing]}")

    def _endpoints(self) -> list[Endpoint]:
        held = self._saved.remote.model_for(self._role)
        can_be_large = self._role != "generator" or (held and held.managed)
        return [*self._saved.remote.endpoints, *([MANAGED] if can_be_large else [])]

    def _chosen_endpoint(self) -> Endpoint | None:
        place = self.endpoint.currentIndex()
        return self._endpoints()[place - 1] if place > 0 else None

    def _chosen(self) -> RemoteModel | None:
        endpoint, model_id = self._chosen_endpoint(), self.model.currentText().strip()
        return RemoteModel(endpoint=endpoint, id=model_id) if endpoint and model_id else None

    def _follow_endpoint(self) -> None:
        endpoint = self._chosen_endpoint()
        self.model.setEnabled(endpoint is not None)
        self.test.setEnabled(endpoint is not None)
        if typed := self.model.lineEdit():
            typed.setPlaceholderText("Choose a model, or type its id" if endpoint else _EMBEDDED[self._role])
        if endpoint != self._listed and self.isVisible():
            self._listed = endpoint
            self.model.clear()
            self.asking.stop()
            if endpoint:
                self.asking.list_models(endpoint, self._offer)

    def _endpoint_chosen(self) -> None:
        self._follow_endpoint()
        if self._chosen_endpoint() and not self._chosen():
            self.destination.say(NOTE, "Nothing changes until you choose a model.")
        else:
            self._assign()

    def _offer(self, models: list[ListedModel]) -> None:
        fit = [each.id for each in models if _fits(each, self._role)]
        typed = self.model.currentText()
        self.model.addItems(fit)
        self.model.setCurrentIndex(self.model.findText(typed))
        self.model.setEditText(typed)

    def _assign(self) -> None:
        model = self._chosen()
        if model is None and self._chosen_endpoint():
            return
        if model == self._saved.remote.model_for(self._role):
            self._show()
        else:
            self._saved.change_remote(lambda remote: remote.with_role(self._role, as_found(model)))

    def _test(self) -> None:
        if model := self._chosen():
            self._assign()
            self.asking.try_model(model)
        else:
            self.model.setFocus()


def _fits(model: ListedModel, role: Role) -> bool:
    """Return whether to offer a model for a role. Few servers say, so only a known misfit is left out."""
    if role == "generator":
        return model.draws is not False
    return not model.draws and (model.sees is not False or role in ("auditor", "rubric"))


class RolesPage(Scroller):
    endpoint_wanted = Signal()
    large_wanted = Signal()

    def __init__(self, saved: SavedSettings) -> None:
        super().__init__(spacing=10, margins=(14, 14, 14, 14))
        self._saved = saved
        self.cards = {role: RoleCard(role, saved) for role in get_args(Role)}
        self.sections = {section: QCheckBox(name) for section, name in _SECTIONS.items()}
        self._about_sections = label(style="small", role="faint", wrap=True)
        for box in self.sections.values():
            box.clicked.connect(self._widen)
        further = row(label("Also observe", role="muted"), *self.sections.values(), None, spacing=16)
        self.cards["observer"].body.addLayout(column(4, further, self._about_sections, spacing=4))
        for card in self.cards.values():
            self.body.addWidget(card)
        add = button("Add an endpoint…", self.endpoint_wanted.emit, "link")
        large = button("Set one up on this machine…", self.large_wanted.emit, "link")
        self.body.addLayout(row(label("For a large model:", role="faint"), large, add, None, spacing=12))
        saved.read.connect(self._show_sections)
        self._show_sections()

    def _show_sections(self) -> None:
        remote = self._saved.remote
        can_widen = remote.model_for("observer") is not None
        for section, box in self.sections.items():
            box.setEnabled(can_widen)
            box.setChecked(section in remote.widening)
        self._about_sections.setText(
            "For fields that keep coming back unverifiable. Each adds one call a picture; tiles add four."
            if can_widen
            else "Further sections need a large model as the observer."
        )

    def _widen(self) -> None:
        widening = tuple(section for section, box in self.sections.items() if box.isChecked())
        self._saved.change_remote(lambda remote: remote.model_copy(update={"widening": widening}))

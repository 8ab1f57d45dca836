"""The window's one offer of a large local model. It blocks nothing, and closing it declines."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QDialog, QRadioButton, QWidget

from core.models import gigabytes
from core.usecases.setup import FirstOffer, LargeModel
from ui.features.models.large.card import facts, suitability
from ui.widgets.parts import column, frame, row
from ui.widgets.text import button, label, literal

_WHY = (
    "The embedded models that Stopline starts with can check only part of a real brief. A large one is "
    "built to check most of it. It needs no key, and your pictures stay on this machine."
)
_HOW = "The model downloads while you work, then proves itself on test pictures before it is used."
_WITHOUT_A_GPU = " Without a GPU, expect minutes for each picture."


class LargeOffer(QDialog):
    def __init__(self, parent: QWidget, offer: FirstOffer, set_up: Callable[[str], object]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("A large model")
        self.setFixedWidth(560)
        self._offer, self.sizes = offer, QButtonGroup(self)
        self.download = button("", self.accept, "primary")
        choices = column(spacing=10, margins=(14, 12, 14, 12))
        for place, model in enumerate(offer.models):
            recommended = model.id == offer.recommended.id
            choice = QRadioButton(literal(model.title))
            choice.setChecked(recommended)
            self.sizes.addButton(choice, place)
            head = row(choice, suitability(model, offer.machine, recommended=recommended), None, spacing=10)
            choices.addLayout(column(head, row(23, label(facts(model), role="muted"), spacing=0), spacing=1))
        how = _HOW + _WITHOUT_A_GPU * (not offer.machine.gpus)
        later = label("You can change this under File > Models.", role="faint")
        self.setLayout(
            column(
                label("Add a large model?", "heading"),
                label(_WHY, role="muted", wrap=True),
                frame(choices, "card"),
                label(f"{offer.machine.sentence} {how}", role="muted", wrap=True),
                6,
                row(later, None, button("Not now", self.reject), self.download),
                spacing=10,
                margins=(20, 18, 20, 18),
            )
        )
        self.sizes.idToggled.connect(self._show_size)
        self.accepted.connect(lambda: set_up(self._chosen.id))
        self._show_size()
        self.sizes.buttons()[self.sizes.checkedId()].setFocus()

    @property
    def _chosen(self) -> LargeModel:
        return self._offer.models[self.sizes.checkedId()]

    def _show_size(self) -> None:
        model = self._chosen
        self.download.setText("Set it up" if model.files else f"Download {gigabytes(model.size or 0)}")

"""One large local model: its size, whether it suits this machine, its proofs and its buttons."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QBoxLayout, QFrame

from core.models import Hardware, JudgedRole, gigabytes, memory_size, offered_as
from core.usecases.setup import LargeModel, Proof, presence, proof_line, role_name
from ui.features.models.status import GOOD, StatusLine
from ui.state.looks import MODEL_STANDINGS
from ui.widgets.looks import StateLook
from ui.widgets.parts import Glyph, Offer, column, row
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.theme import colours, set_role
from ui.widgets.wording import dotted

_RECOMMENDED = StateLook("Recommended", "star", colours.ACCENT)
_TIGHT = StateLook("Leaves little for other programs", "alert-outline", colours.WARN)
_TOO_LARGE = StateLook("Too large for this machine", "alert-outline", colours.WARN)


def facts(model: LargeModel) -> str:
    return dotted(
        gigabytes(model.size) if model.size else None,
        f"needs about {memory_size(model.memory)} of memory" if model.memory else None,
        model.licence,
    )


def suitability(model: LargeModel, machine: Hardware | None, *, recommended: bool) -> QBoxLayout:
    """Return a short note on how a model suits this machine, or an empty row if there is none."""
    state = _RECOMMENDED if recommended else None
    if machine and model.memory and not machine.fits(model.memory):
        state = _TOO_LARGE if model.memory > machine.all_memory else _TIGHT
    return row(Glyph(state), label(state.word, role="muted"), spacing=4) if state else row()


class LargeCard(QFrame):
    def __init__(
        self,
        model: LargeModel,
        machine: Hardware | None,
        offers: Sequence[Offer],
        prove: Callable[[JudgedRole], object],
        *,
        recommended: bool,
        prominent: bool,
    ) -> None:
        """If the card is `prominent`, its first offer is drawn as the page's main button."""
        super().__init__()
        self.model = model
        suits = suitability(model, machine, recommended=recommended)
        head = row(ElidedLabel(model.title, "heading"), suits, None, spacing=10)
        if model.roles and model.files:
            head.addWidget(Glyph(GOOD))
        if model.files or model.arrived or model.roles:
            said = presence(model)
            head.addWidget(label(said[0].upper() + said[1:], role="muted"))
        offered = offered_as(model.id)
        about = column(head, label(facts(model), role="muted"), spacing=3)
        if offered:
            about.addWidget(ElidedLabel(offered.about, role="faint"))
        top = row(spacing=14)
        top.addLayout(about, 1)
        buttons = row(spacing=6)
        for place, offer in enumerate(offers):
            role = "flat" if offer.quiet else "primary" if prominent and place == 0 else ""
            buttons.addWidget(button(offer.text, offer.run, role))
        top.addLayout(column(buttons, None, spacing=0))
        body = column(top, spacing=8, margins=(14, 12, 14, 12))
        for judged, proof in model.proofs.items():
            if model.roles or proof.sentence:
                body.addLayout(_proof_row(judged, proof, prove))
        self.setLayout(body)
        set_role(self, "card")


def _proof_row(role: JudgedRole, proof: Proof, prove: Callable[[JudgedRole], object]) -> QBoxLayout:
    status = StatusLine()
    again = button("Prove again" if proof.sentence else "Prove it", lambda: prove(role), "link")
    again.setAccessibleName(f"Prove it as {role_name(role)}")
    line = row(spacing=14)
    line.addWidget(status, 1)
    line.addLayout(column(again, None, spacing=0))
    status.say(MODEL_STANDINGS[proof.standing], proof_line(role, proof))
    return line

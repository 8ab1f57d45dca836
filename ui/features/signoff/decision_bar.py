"""The strip that says what a person decided about the version, whatever the judges found."""

from PySide6.QtWidgets import QFrame

from core.ledger import ShotDecision
from core.wording import shortened
from ui.state.looks import decision_look
from ui.widgets.parts import Glyph, Growing, column, row, tint
from ui.widgets.text import ElidedLabel, label, tooltip
from ui.widgets.theme import set_role
from ui.widgets.wording import dotted, when

_LONGEST_REASON = 320  # More would push the fixes out of sight. The tooltip has all of it.


class DecisionBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._glyph, self.word = Glyph(), label(style="strong")
        self.by = ElidedLabel(style="small", role="muted")
        self.reason = label(wrap=True)
        self.reason.setMinimumWidth(1)
        head = row(self._glyph, self.word, Growing(self.by), spacing=7)
        self.setLayout(column(head, self.reason, spacing=3, margins=(14, 7, 10, 7)))
        self.hide()

    def show_decision(self, decision: ShotDecision | None) -> None:
        self.setVisible(decision is not None)
        if decision is None:
            return
        look, is_retake = decision_look(decision), decision.kind == "retake"
        set_role(self, decision.kind)
        self._glyph.set_state(look)
        self.word.setText(look.word)
        tint(self.word, look.colour)
        who = f"{decision.client}, recorded by {decision.by}" if decision.client else decision.by
        at = when(decision.at) if decision.at else None
        self.by.setText(dotted(f"sent back by {who}" if is_retake else f"by {who}", at))
        cut = len(decision.reason) > _LONGEST_REASON or decision.reason.count("\n") > 4
        self.reason.setText(shortened(decision.reason, _LONGEST_REASON) if cut else decision.reason)
        self.reason.setToolTip(tooltip(decision.reason))
        self.reason.setVisible(is_retake and bool(decision.reason))

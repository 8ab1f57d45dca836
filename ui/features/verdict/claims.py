"""One claim of a statement, and one answer by eye, as every panel shows them."""

from PySide6.QtWidgets import QBoxLayout

from core.judges.audit.findings import ClaimFinding
from core.judges.audit.rules import EyeVerdict
from ui.state.looks import VERDICTS
from ui.widgets.looks import StateLook
from ui.widgets.parts import beside
from ui.widgets.text import label
from ui.widgets.theme import colours

ANSWERS: dict[EyeVerdict | None, StateLook] = {
    "match": StateLook("Yes, by eye", "eye-check", colours.GOOD),
    "mismatch": StateLook("No, by eye", "eye-remove", colours.BAD),
    None: StateLook("To check", "circle-outline", colours.FAINT),
}


def claim_lines(claim: ClaimFinding) -> QBoxLayout:
    # What is said of an unverifiable claim is why it was not checked, which is not something seen.
    seen = "Seen: " * (claim.verdict != "unverifiable") + (claim.observed or "nothing was said of it")
    return beside(
        VERDICTS[claim.verdict], label(claim.reading, wrap=True), label(seen, "small", "muted", wrap=True)
    )

"""The parts that the verdict and the checklist both use to show a field, its claims and an answer by eye."""

from PySide6.QtWidgets import QBoxLayout

from core.judges.audit import ClaimFinding, EyeVerdict
from core.spec import SpecField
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


def weight_words(field: SpecField) -> list[str]:
    return [word for word, applies in (("required", field.required), ("minor", field.minor)) if applies]


def claim_lines(claim: ClaimFinding) -> QBoxLayout:
    # The text of an unverifiable claim says why it was not checked, so it is not labelled as seen.
    seen = "Seen: " * (claim.verdict != "unverifiable") + (claim.observed or "nothing was said of it")
    return beside(
        VERDICTS[claim.verdict], label(claim.reading, wrap=True), label(seen, "small", "muted", wrap=True)
    )

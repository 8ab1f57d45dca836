"""The field being asked about: its statement in large type, and what is already known of it."""

from collections.abc import Iterator

from PySide6.QtWidgets import QBoxLayout, QWidget

from core.judges.audit import EyeVerdict, FieldVerdict, yes_or_no
from core.ledger import carried_remark
from core.usecases.browsing import VersionView
from core.usecases.reviewing import when_it_must_hold
from ui.features.verdict.claims import ANSWERS, claim_lines, weight_words
from ui.state.looks import VERDICTS
from ui.widgets.looks import NOTE, WARNING, StateLook
from ui.widgets.parts import beside, column, row
from ui.widgets.text import ElidedLabel, label
from ui.widgets.theme.fonts import Style

_SHORT, _LONG = 90, 180  # The length of a statement, in letters.


class QuestionView(QWidget):
    def __init__(self, field: FieldVerdict, answer: EyeVerdict | None, view: VersionView) -> None:
        super().__init__()
        asked = field.field
        about = row(ElidedLabel(asked.name, "caption", "muted"), spacing=6)
        for tag in filter(None, (*weight_words(asked), when_it_must_hold(field))):
            about.addWidget(label(tag, "small", "tag"))
        about.addStretch()
        self.statement = label(asked.expect, _style_for(asked.expect), wrap=True)
        self.setLayout(column(about, self.statement, 2, *_remarks(field, answer, view), *_claims(field)))


def _style_for(statement: str) -> Style:
    """Return a smaller type for a longer statement, so that all of it can be read without scrolling."""
    return "title" if len(statement) <= _SHORT else "figure" if len(statement) <= _LONG else "heading"


def _remarks(field: FieldVerdict, answer: EyeVerdict | None, view: VersionView) -> Iterator[QBoxLayout]:
    if answer:
        saved = field.answer if field.answer and field.answer.verdict == answer else None
        yield _remark(ANSWERS[answer], ANSWERS[answer].word + (f" ({saved.by})" if saved else ""))
        if saved and saved.carried:
            yield _remark(NOTE, carried_remark(saved.carried))
    for each in view.progress.carry.answers if view.progress and not answer else ():
        if each.field == field.field.name:
            said = f"{each.carried.by} answered {yes_or_no(each.verdict)} on {each.carried.first_label}"
            yield _remark(NOTE, f"{said}, and nothing that it rested on has changed.")
    if field.contested:
        judged = VERDICTS[field.judged].word.lower()
        yield _remark(WARNING, f"A later review found a {judged}. The answer stands until it is changed.")
    fixes = view.progress.assessment.ledger.open if view.progress and not answer else ()
    for fix in fixes:
        if fix.kind == "field" and fix.axis == field.field.name and fix.unchecked:
            text = f"{fix.id} has been open since {view.shot.name_of(fix.opened_in).label}. A yes closes it."
            yield _remark(VERDICTS["mismatch"], text)


def _remark(state: StateLook, text: str) -> QBoxLayout:
    return beside(state, label(text, wrap=True))


def _claims(field: FieldVerdict) -> Iterator[QWidget | QBoxLayout | int]:
    """Yield what the models found. A lone claim that they could not verify gets just one faint line."""
    if len(field.claims) > 1 or field.judged != "unverifiable":
        yield from (2, label("What the models found", "caption", "faint"))
        yield from map(claim_lines, field.claims)
    elif field.claims and field.claims[0].observed:
        yield label(f"From the audit: {field.claims[0].observed}", "small", "faint", wrap=True)

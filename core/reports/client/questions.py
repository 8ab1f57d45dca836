"""Putting a stop line to the client as a question, from only the requests that they may see."""

from collections.abc import Sequence

from core.ledger.entries import Ask
from core.ledger.feedback.targets.by_rules import read_note
from core.ledger.model import Fix, StopLine
from core.reports.client.model import PageQuestion
from core.reports.client.reply import key_on_page
from core.wording import shortened

_KEEP_AS_IT_IS = "Keep it as it is now"
_LONGEST_CHOICE = 160


def question_of(line: StopLine, shared: Sequence[Fix]) -> PageQuestion | None:
    """Return the question, or None if all of the line's requests are internal."""
    ids = {*(each.fix for each in line.asked), *line.stopped}
    asked = sorted((fix for fix in shared if fix.id in ids), key=lambda fix: fix.asked_in)
    if not asked:
        return None
    # A target or a value may have been typed by the studio, or borrowed from an internal request. So it is
    # used only if it can be had from the words that the client sees.
    readings = [read_note(Ask(text=fix.text), ()) for fix in asked]
    read = {_folded(words) for each in readings for words in (each.target, _value_of(each))}

    def is_safe(words: str) -> bool:
        folded = _folded(words)
        return bool(folded) and (folded in read or any(folded in _folded(fix.text) for fix in asked))

    name = next(filter(is_safe, (line.target, *(fix.target for fix in asked))), "")
    choices: dict[str, str] = {}
    for fix in asked:
        words = _value_of(fix) if name and is_safe(_value_of(fix)) else fix.text and f"“{fix.text}”"
        if choice := shortened(words, _LONGEST_CHOICE):
            choices.setdefault(_folded(choice), choice[0].upper() + choice[1:])
    subject = f"“{name}”" if name else "this"
    if len(choices) > 1:
        text = f"The notes on {subject} have pointed different ways, and we would like to get it right. "
        text += "Which would you prefer?"
    else:
        text = f"Before we change {subject}, we would like to be sure. Which would you prefer?"
    return PageQuestion(
        about=key_on_page(asked[-1].key), text=text, choices=(*choices.values(), _KEEP_AS_IT_IS)
    )


def _value_of(ask: Ask) -> str:
    return ask.wanted.strip() or ask.direction.strip()


def _folded(words: str) -> str:
    return "".join(words.casefold().split())

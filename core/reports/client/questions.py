"""Putting a stop line to the client as a question, from only the requests that they may see."""

from collections.abc import Callable, Sequence
from textwrap import shorten

from core.ledger.model import Fix, Ledger, StopLine
from core.reports.client.model import PageQuestion
from core.reports.client.reply import key_on_page

KEEP_AS_IT_IS = "Keep it as it is now"
_LONGEST_CHOICE = 160


def question_of(line: StopLine, ledger: Ledger, shared: Sequence[Fix]) -> PageQuestion | None:
    """Return the question, or None if all of the line's requests are internal."""
    ids = {*(each.fix for each in line.asked), *line.stopped}
    asked = sorted((fix for fix in shared if fix.id in ids), key=lambda fix: fix.asked_in)
    if not asked:
        return None
    keys = {fix.key for fix in shared}
    hidden = [fix for fix in (*ledger.fixes, *ledger.offered) if fix.key not in keys]
    written = _folded(" ".join(fix.text for fix in shared))

    def is_safe(words_of: Callable[[Fix], str], fix: Fix, may_be_renamed: bool = False) -> bool:
        # "Put it back" borrows its words from an earlier request, and an edit may leave the old ones behind.
        words = _folded(words_of(fix))
        first, first_hidden = (
            min((each.asked_in for each in fixes if _folded(words_of(each)) == words), default=float("inf"))
            for fixes in (shared, hidden)
        )
        is_its_own = first < first_hidden and not fix.edited and not may_be_renamed
        return bool(words) and (words in written or is_its_own)

    choices: dict[str, str] = {}
    for fix in asked:
        words = _value_of(fix) if is_safe(_value_of, fix) else fix.text and f"“{fix.text}”"
        if choice := shorten(words, _LONGEST_CHOICE, placeholder="…"):
            choices.setdefault(_folded(choice), choice)
    merged = list(ledger.names.values()).count(line.target) > 1
    is_named = any(is_safe(lambda each: each.target, fix, merged) for fix in asked)
    subject = f"“{line.target}”" if is_named else "this"
    if len(choices) > 1:
        text = f"The notes on {subject} have pointed different ways, and we would like to get it right. "
        text += "Which would you prefer?"
    else:
        text = f"Before we change {subject}, we would like to be sure. Which would you prefer?"
    return PageQuestion(
        about=key_on_page(asked[-1].key), text=text, choices=(*choices.values(), KEEP_AS_IT_IS)
    )


def _value_of(fix: Fix) -> str:
    return fix.wanted.strip() or fix.direction.strip()


def _folded(words: str) -> str:
    return "".join(words.casefold().split())

"""Checking a model's proposed fields against the brief, so that none is invented or lost unnoticed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from core.spec.drafts.model import NONE_TICKED, Draft, DraftBuilder, DraftLine
from core.spec.flags import FieldFlags
from core.spec.prose.figures import extract_figures
from core.spec.words import QUOTED, key, tidy

_CLOSE_ENOUGH = 0.9  # How similar an inexact quotation must be to a sentence, from 0 to 1.
_SMALL_WORD = re.compile(
    r"the|and|but|for|with|from|that|this|are|was|has|have|its|his|her|their|our|some|any|very|not|into|over"
    r"|should|must|needs?|keep|make|like|feel|look|reads|text"
)


@dataclass(frozen=True)
class Proposal:
    name: str
    statement: str
    quote: str  # The words of the brief that the model says it came from.
    flags: FieldFlags


def checked_draft(
    in_code: Draft, proposals: Sequence[Proposal], title: str, notes: Sequence[str], model: str
) -> Draft:
    """Draft the proposals in the brief's order. Lines that only `in_code` found are offered unticked."""
    brief = in_code.origin.brief
    found = [line for line in in_code.origin.lines if line.source]
    sentences = list(dict.fromkeys(line.source for line in found))
    placed = [(each, _source_of(each, sentences, brief)) for each in proposals if key(each.statement)]
    trusted = [each for each, source in placed if source and _keeps_to(each.statement, brief)]
    said = " ".join(f"{each.name} {each.statement}" for each in trusted)
    draft, missed = DraftBuilder(), 0
    for sentence in dict.fromkeys([*sentences, *(source for _, source in placed)]):
        own = [each for each, source in placed if source == sentence]
        for each in own:
            draft.add(each.statement, sentence, each.name, each.flags, ticked=each in trusted)
        for line in (line for line in found if line.source == sentence):
            is_answered = any(each in trusted for each in own)
            if not (_is_covered(line, said, loosely=is_answered) or (is_answered and not line.ticked)):
                draft.add(
                    line.field.expect, sentence, line.field.name, FieldFlags.of(line.field), ticked=False
                )
                missed += line.ticked
    if doubted := len(placed) - len(trusted):
        draft.notices.append(
            f"{_count(doubted)} from {model} could not be found in the brief, and {_are(doubted)} not ticked."
        )
    if missed:
        draft.notices.append(
            f"{_count(missed)} that {model} left out may matter, and {_are(missed)} offered unticked."
        )
    draft.notices += [each for each in in_code.notices if each != NONE_TICKED and "ticked" not in each]
    draft.title, draft.coverage_floor = tidy(title) or in_code.spec.title, in_code.spec.coverage_floor
    draft.notes = [*notes, *in_code.spec.notes]
    return draft.draft(brief, model)


def _source_of(proposal: Proposal, sentences: Sequence[str], brief: str) -> str:
    """Return the sentence that a proposal quotes, or "" if the brief has no such words."""
    quote = key(proposal.quote or proposal.statement)
    if not quote:
        return ""
    fitting = [each for each in sentences if _holds(key(each), quote)]
    if not fitting and _holds(key(brief), quote):  # It quotes several sentences, or words around one.
        fitting = [each for each in sentences if _holds(quote, key(each))] or [tidy(proposal.quote)]
    fitting = fitting or [each for each in sentences if _is_close(key(each), quote)]
    return max(fitting, key=lambda each: len(_stems(each) & _stems(proposal.statement)), default="")


def _holds(text: str, words: str) -> bool:
    return f" {words} " in f" {text} "


def _is_close(sentence: str, quote: str) -> bool:
    likeness = SequenceMatcher(None, sentence, quote, autojunk=False)
    return likeness.quick_ratio() >= _CLOSE_ENOUGH and likeness.ratio() >= _CLOSE_ENOUGH


def _keeps_to(statement: str, brief: str) -> bool:
    """Return whether its quotations, colour codes and numbers of three or more digits are in the brief.

    Smaller numbers are not checked, because the brief may spell them out.
    """
    copies = (key(found[0]) for found in QUOTED.finditer(statement))
    codes = re.findall(r"#[0-9a-f]{3,8}\b", statement.casefold())
    numbers = {each for each in _numbers(statement) if len(each) > 2}
    return (
        all(copy in key(brief) for copy in copies)
        and all(code[1:] in brief.casefold() for code in codes)
        and numbers <= _numbers(brief)
    )


def _is_covered(line: DraftLine, said: str, *, loosely: bool) -> bool:
    """Return whether the model's fields say what this line says. `loosely` allows for rewording."""
    statement = line.field.expect
    if any(key(found[0]) not in key(said) for found in QUOTED.finditer(statement)):
        return False
    if extract_figures(statement)[0] and not _numbers(statement) <= _numbers(said):
        return False
    wanted = _stems(statement)
    has_content = bool(wanted or _numbers(statement))
    return has_content and len(wanted & _stems(said)) >= len(wanted) * (0.75 if loosely else 1)


def _numbers(text: str) -> set[str]:
    return set(re.findall(r"\d+", re.sub(r"(?<=\d),(?=\d{3})", "", text)))


def _stems(text: str) -> set[str]:
    words = re.findall(r"[^\W\d_]{3,}", text.casefold())
    return {word.removesuffix("s")[:5] for word in words if not _SMALL_WORD.fullmatch(word)}


def _count(number: int) -> str:
    return f"{number} line{'s' * (number != 1)}"


def _are(number: int) -> str:
    return "is" if number == 1 else "are"

"""Checks whether a picture's lettering spells some copy, using the observer and text recognition.

The observer reads stylised letters well, but may correct a typo without noticing. Text recognition never
corrects anything, but misreads stylised letters. So neither is simply believed over the other.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate
from typing import Literal

from core.judges.audit.findings import Verdict
from core.judges.audit.inventory import Census, Inventory, Lettering, Line

# Lettering that is more similar to the copy than this counts as the copy misspelt.
_MISSPELT = 0.66
# A gap of this many letters is a word that the reader missed, not a typo.
_MISSED_WORD = 3
# Text recognition confuses these even in plain type.
_LOOKALIKES = str.maketrans("0O1lICKPSUVWXZ", "ooiiickpsuvwxz")


@dataclass(frozen=True)
class Spelling:
    verdict: Verdict  # on whether the copy is there
    lines: Sequence[Line]
    resembled: bool  # whether a reader saw the copy, or something close to it


@dataclass(frozen=True)
class _Run:
    line: Line
    words: tuple[str, ...]
    clear: bool


@dataclass(frozen=True)
class _Account:
    """What one reader saw of the copy."""

    kind: Literal["same", "misspelt", "part", "nothing"]
    runs: tuple[_Run, ...] = ()
    spelt: str = ""

    @property
    def sure(self) -> bool:
        return bool(self.runs) and not any(run.line.uncertain for run in self.runs)

    @property
    def clear(self) -> bool:
        return self.sure and all(run.clear for run in self.runs)


def check_spelling(copy: str, inventory: Inventory, *, exact_case: bool, unwanted: bool) -> Spelling:
    wanted = "".join(words_of(copy, exact_case))
    runs = [
        _Run(line, tuple(words_of(line.fact.text, exact_case)), line.fact.clear)
        for line in inventory.lines
        if isinstance(line.fact, Lettering)
    ]
    by_recogniser = [run for run in runs if run.line.source == "text recognition"]
    by_observer = [run for run in runs if run.line.source != "text recognition"]
    observed, recognised = _account(wanted, by_observer), _account(wanted, by_recogniser)
    if observed.runs or recognised.runs:
        lines = [run.line for run in (*observed.runs, *recognised.runs)]
        return Spelling(_weigh(wanted, observed, recognised), lines, resembled=True)

    censuses = [
        line for line in inventory.lines if isinstance(line.fact, Census) and line.fact.of == "lettering"
    ]
    # Text recognition can miss a stylised title altogether, so it cannot fail wanted copy by itself.
    vouched = any(line.source != "text recognition" for line in censuses) or (unwanted and bool(censuses))
    if by_observer:
        legible = all(_is_beyond_doubt(run, by_recogniser) for run in by_observer)
    else:
        legible = not any(run.line.uncertain for run in runs) and (not runs or _can_be_recognised(wanted))
    verdict: Verdict = "mismatch" if wanted and vouched and legible else "unverifiable"
    return Spelling(verdict, [*(run.line for run in by_observer or runs), *censuses], resembled=False)


def words_of(text: str, exact_case: bool = False) -> list[str]:
    """Split text into words, numbers and signs such as % and &. Other marks are read too poorly to keep."""
    plain = re.sub("[’']", "", unicodedata.normalize("NFKC", text if exact_case else text.casefold()))
    return re.findall(r"[\u4e00-\u9fff]|\d+(?:[.,:]\d+)+|[^\W_\u4e00-\u9fff]+|[%$€£¥&@#+]", plain)


def _weigh(wanted: str, observed: _Account, recognised: _Account) -> Verdict:
    if observed.kind == recognised.kind == "misspelt" and observed.spelt == recognised.spelt:
        return "mismatch" if observed.sure else "unverifiable"
    recognised_a_typo = (
        recognised.kind == "misspelt"
        and recognised.clear
        and _can_be_recognised(wanted)
        and _shape_of(recognised.spelt) != _shape_of(wanted)
    )
    if recognised_a_typo:
        stylised = bool(observed.runs) and not observed.clear
        return "unverifiable" if stylised else "mismatch"
    recognised_the_copy = recognised.kind == "same" and recognised.sure
    if observed.kind in ("misspelt", "part") and observed.clear:
        return "unverifiable" if recognised_the_copy else "mismatch"
    return "match" if recognised_the_copy or (observed.kind == "same" and observed.sure) else "unverifiable"


def _is_beyond_doubt(run: _Run, by_recogniser: Sequence[_Run]) -> bool:
    """Return whether the observer surely read a run correctly, so that it cannot be the copy misread."""
    return not run.line.uncertain and (run.clear or bool(_account("".join(run.words), by_recogniser).runs))


def _account(wanted: str, runs: Sequence[_Run]) -> _Account:
    if not wanted:
        return _Account("nothing")
    exact = (
        _Account("same", found, wanted)
        for run in runs
        for start in range(len(run.words))
        for found in _spell(wanted, (run,), start, runs)
    )
    return max(exact, key=lambda each: (each.sure, each.clear), default=None) or _nearest(wanted, runs)


def _spell(
    wanted: str, chain: tuple[_Run, ...], start: int, runs: Sequence[_Run]
) -> Iterator[tuple[_Run, ...]]:
    """Yield the first chain of runs that spells the copy in whole words, ignoring the often-lost spaces."""
    for word in chain[-1].words[start:]:
        if not wanted.startswith(word):
            return
        wanted = wanted[len(word) :]
        if not wanted:
            yield chain
            return
    # Runs with the same words are tried once, or a page of repeated words would take for ever.
    following = {run.words: run for run in reversed(_following(chain[-1], runs)) if run not in chain}
    for run in following.values():
        if run.words and (found := next(_spell(wanted, (*chain, run), 0, runs), None)):
            yield found
            return


def _following(run: _Run, runs: Sequence[_Run]) -> list[_Run]:
    """Return the runs in which copy can continue: the next and the one beneath, or any if it has no box."""
    if not run.line.boxes:
        return list(runs)
    after = runs.index(run) + 1
    return [*_beneath(run, runs), *runs[after : after + 1]]


def _beneath(run: _Run, runs: Sequence[_Run]) -> list[_Run]:
    """Return the next line of the same column, if there is one."""
    under = [
        (box.top, place)
        for upper in run.line.boxes
        for place, other in enumerate(runs)
        for box in other.line.boxes
        if upper.centre[1] < box.top < upper.bottom + 1.5 * (upper.bottom - upper.top)
        and box.left < upper.right
        and upper.left < box.right
    ]
    return [runs[min(under)[1]]] if under else []


def _passages(runs: Sequence[_Run]) -> Iterator[Sequence[_Run]]:
    """Yield all the runs in reading order, and then each column."""
    yield runs
    taken: list[_Run] = []
    for run in runs:
        column = [] if run in taken else [run]
        while column and (under := _beneath(column[-1], runs)):
            column += under
        taken += column
        if len(column) > 1:
            yield column


def _nearest(wanted: str, runs: Sequence[_Run]) -> _Account:
    """Find the stretch of lettering that is most like the copy, if any is like it at all."""
    best, likeness = _Account("nothing"), _MISSPELT
    matcher = SequenceMatcher(None, "", wanted.casefold(), autojunk=False)
    for passage in _passages(runs):
        words = [(run, word) for run in passage for word in run.words]
        for start in range(len(words)):
            stretch = words[start : start + len(wanted)]
            lengths = list(accumulate(len(word) for _, word in stretch))
            for end in sorted(range(len(lengths)), key=lambda at: abs(lengths[at] - len(wanted)))[:3]:
                spelt = "".join(word for _, word in stretch[: end + 1])
                matcher.set_seq1(spelt.casefold())
                if matcher.quick_ratio() > likeness and matcher.ratio() > likeness:
                    found = tuple(dict.fromkeys(run for run, _ in stretch[: end + 1]))
                    partial = _lacks_a_part(matcher) or _ran_together(wanted, found)
                    best = _Account("part" if partial else "misspelt", found, spelt)
                    likeness = matcher.ratio()
    if not best.runs and (hiding := [run for run in runs if _ran_together(wanted, (run,))]):
        return _Account("part", tuple(hiding))
    return best


def _lacks_a_part(matcher: SequenceMatcher[str]) -> bool:
    """Return whether the reading lacks the copy's start, its end, or a word from its middle."""
    steps = matcher.get_opcodes()
    cut_short = [tag for tag, *_ in steps if tag != "insert"] == ["equal"] and len(steps) > 1
    # Several letters that are not in the copy mean a different word, not a missed one.
    if sum(last - first for tag, first, last, _, _ in steps if tag != "equal") >= _MISSED_WORD:
        return False
    return cut_short or any(
        tag == "insert" and last - first >= _MISSED_WORD for tag, _, _, first, last in steps
    )


def _ran_together(wanted: str, runs: Sequence[_Run]) -> bool:
    """Return whether text recognition may have run the copy together with neighbouring words."""
    return any(
        run.line.source == "text recognition" and wanted in word and len(word) >= len(wanted) + 2
        for run in runs
        for word in run.words
    )


def _shape_of(text: str) -> str:
    """Strip accents, and make letters that look alike the same."""
    bare = "".join(sign for sign in unicodedata.normalize("NFD", text) if not unicodedata.combining(sign))
    return bare.translate(_LOOKALIKES).replace("rn", "m")


def _can_be_recognised(copy: str) -> bool:
    """Return whether the copy is all Latin or Chinese, the only scripts that text recognition reads."""
    return all(not sign.isalpha() or unicodedata.name(sign, "").startswith(("LATIN", "CJK")) for sign in copy)

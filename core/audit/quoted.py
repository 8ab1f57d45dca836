"""Quoted copy, compared with the recognised lettering in code. A model would forgive a typo."""

import re
import unicodedata
from difflib import SequenceMatcher

from core.audit.findings import ClaimFinding, Verdict
from core.audit.inventory import Census, Inventory, Lettering, Line
from core.spec.model import SpecField

_QUOTED = re.compile(r'"([^"]+)"|[“„]([^”“]+)[”“]|«([^»]+)»|‘(.+?)’(?!\w)|(?<!\w)\'(.+?)\'(?!\w)')
_UNQUOTED = re.compile(r"\b(?:reads?|says?|reading|saying|spelled|spelt):? +([A-Z0-9][^,;]*?)\.?$")
_NEGATION = re.compile(
    r"\b(?:no|not|never|without|remove|avoid|omit|instead of|rather than)\b|n't\b", re.IGNORECASE
)
_CLAUSE_BREAK = re.compile(r"[,;.]|\b(?:and|but)\b")
_CASE_MATTERS = re.compile(
    r"\b(?:all caps|capitals?|upper ?case|lower ?case|case.sensitive)\b", re.IGNORECASE
)
_CARRIERS = (
    r"text|title|headline|heading|caption|tagline|slogan|label|copy|lettering|words?|line|name|subtitle"
    r"|logo|sign"
)
_SAYING = r"reads?|reading|says?|saying|spelled|spelt|spells?|written|titled|labell?ed|printed|states?"
_ABOUT_COPY = re.compile(rf"\b(?:{_CARRIERS}|{_SAYING})\b", re.IGNORECASE)
# What is left of a statement that is only about its copy.
_ONLY_COPY = re.compile(
    rf"\b(?:{_CARRIERS}|{_SAYING}|the|a|an|it|its|that|is|are|be|must|should|shall|has|have|to|do|does"
    r"|there|with|and|or|but|exactly|correctly|correct|clearly|as|shows?|shown|appears?|includes?|contains?"
    r"|displays?|visible|legible|readable|present|somewhere|anywhere|in|on|of|image|picture|frame|screen"
    r"|main|make|sure|please|needs?|use|add|spelling)\b",
    re.IGNORECASE,
)
# Lettering this like the copy is that copy gone wrong, rather than something else.
_MISSPELT = 0.6


def decide_quoted(field: SpecField, inventory: Inventory) -> tuple[tuple[ClaimFinding, ...], str]:
    """The claims about copy, and what is left of the statement for the auditor ("" if nothing)."""
    statement = field.expect
    quotes = list(_QUOTED.finditer(statement)) or list(_UNQUOTED.finditer(statement))
    around = _QUOTED.sub(" ", statement) if _QUOTED.search(statement) else _UNQUOTED.sub(" reads ", statement)
    rest = _ONLY_COPY.sub(" ", _NEGATION.sub(" ", _CASE_MATTERS.sub(" ", around)))
    has_more = bool(re.search(r"\w", rest))
    # Quotation marks also set off a style or a name: a "film noir" look.
    if not quotes or (has_more and not _ABOUT_COPY.search(f"{field.name} {around}")):
        return (), statement

    claims: list[ClaimFinding] = []
    previous_end, unwanted = 0, False
    for quote in quotes:
        lead = statement[previous_end : quote.start()]
        following = (
            _CLAUSE_BREAK.split(_QUOTED.split(statement[quote.end() :])[0])[0] if quote is quotes[-1] else ""
        )
        alternative = bool(claims) and lead.strip(" ,").lower() in ("or", "nor")
        unwanted = bool(_NEGATION.search(f"{_CLAUSE_BREAK.split(lead)[-1]} {following}")) or (
            alternative and unwanted
        )
        copy = next(group for group in quote.groups() if group)
        claim = _compare(copy, inventory, unwanted, exact_case=bool(_CASE_MATTERS.search(around)))
        if alternative and not unwanted:
            claim = max(
                claims.pop(),
                claim,
                key=lambda each: ("mismatch", "unverifiable", "match").index(each.verdict),
            )
        claims.append(claim)
        previous_end = quote.end()
    return tuple(claims), statement if has_more else ""


def _compare(copy: str, inventory: Inventory, unwanted: bool, exact_case: bool) -> ClaimFinding:
    runs = [(line, line.fact.text) for line in inventory.lines if isinstance(line.fact, Lettering)]
    census = [
        line for line in inventory.lines if isinstance(line.fact, Census) and line.fact.of == "lettering"
    ]
    wanted = "".join(_words(copy, exact_case))
    found = _find(wanted, runs, exact_case)
    if found:
        verdict: Verdict = "unverifiable" if any(line.uncertain for line in found) else "match"
        lines = found
    else:
        likeness = {
            line: SequenceMatcher(None, wanted.casefold(), "".join(_words(text, False))).ratio()
            for line, text in runs
        }
        near = [line for line, ratio in likeness.items() if ratio >= _MISSPELT]
        lines = near or [*likeness, *census]
        # Doubtful lettering may be the copy, and recognition reads only Latin and Chinese script.
        doubtful = any(line.uncertain for line in lines) or not census or not _can_be_read(wanted)
        verdict = "unverifiable" if doubtful else "mismatch"
    if unwanted and verdict != "unverifiable":
        verdict = "match" if verdict == "mismatch" else "mismatch"
    return ClaimFinding(
        reading=f"{'no lettering' if unwanted else 'lettering'} reads “{copy}”",
        observed=" ".join(line.wording for line in lines[:3]),
        lines=tuple(line.number for line in lines),
        verdict=verdict,
        absence=unwanted,
    )


def _find(wanted: str, runs: list[tuple[Line, str]], exact_case: bool) -> list[Line]:
    """The lines that spell the copy in whole words. It may wrap, and recognition often loses spaces."""
    words = [(line, word) for line, text in runs for word in _words(text, exact_case)]
    for start in range(len(words)):
        spelt = ""
        for end in range(start, len(words)):
            spelt += words[end][1]
            if spelt == wanted:
                return list(dict.fromkeys(line for line, _ in words[start : end + 1]))
            if not wanted.startswith(spelt):
                break
    return []


def _words(text: str, exact_case: bool) -> list[str]:
    """Letters, digits and the signs that change a meaning. Other marks are read too poorly to compare."""
    plain = (
        unicodedata.normalize("NFKC", text if exact_case else text.casefold())
        .replace("’", "")
        .replace("'", "")
    )
    return re.findall(r"[\u4e00-\u9fff]|\d+(?:[.,:]\d+)+|[^\W_\u4e00-\u9fff]+|[%$€£¥&@#+]", plain)


def _can_be_read(copy: str) -> bool:
    return bool(copy) and all(
        not sign.isalpha() or unicodedata.name(sign, "").startswith(("LATIN", "CJK")) for sign in copy
    )

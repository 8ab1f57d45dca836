"""Checks the copy that a statement quotes. Code checks the spelling, since a model would forgive a typo."""

import re

from core.judges.audit.findings import ClaimFinding, opposite_of
from core.judges.audit.inventory import Inventory, quote_lines
from core.judges.audit.spelling import check_spelling
from core.spec.model import SpecField

QUOTED = re.compile(r'"([^"]+)"|[“„]([^”“]+)[”“]|«([^»]+)»|‘(.+?)’(?!\w)|(?<!\w)\'(.+?)\'(?!\w)')
# Without quotation marks, copy is known by its capitals: each word has one, or is a link like "of".
_UNQUOTED = re.compile(
    r"\b(?:reads?|says?|reading|saying|spelled|spelt|spells(?: out)?):? +"
    r"([A-Z0-9][^\s,;]*(?:(?: (?:of|the|and|a|to|for|&))* [A-Z0-9][^\s,;]*)*?)\.?$"
)
_NEGATION = re.compile(
    r"\b(?:no|not|never|without|remove|avoid|omit|lose|drop|delete|instead of|rather than)\b|n't\b", re.I
)
# With one of these, a quote may be old wording or an example, which need not be in the picture.
_TENTATIVE = re.compile(
    r"\b(?:change|replace|swap|was|used to|currently|if|unless|like|such as|e\.g)\b", re.I
)
_CLAUSE_BREAK = re.compile(r"[,;.]|\b(?:and|but)\b")
_CASE = re.compile(
    r"\b(?:(?P<upper>all.caps|upper.?case"
    r"|in (?:(?!small|initial)[\w-]+ ){0,2}(?:caps|capitals|capital letters))"
    r"|(?P<lower>lower.?case)|case.sensitive)\b",
    re.I,
)
_CARRIERS = (
    r"text|title|headline|heading|caption|tagline|strapline|slogan|label|copy|lettering|words?|line|name"
    r"|subtitle|subhead|logo|wordmark|sign|cta"
)
_SAYING = r"reads?|reading|says?|saying|spelled|spelt|spells?|written|titled|labell?ed|printed|states?"
_INTRODUCES_COPY = re.compile(
    rf"\b(?:{_CARRIERS}|{_SAYING})\b(?:\W+(?:is|be|must|should|to|out|exactly|only|just|not))*\W*$", re.I
)
_NAMES_COPY = re.compile(rf"\W*(?:(?:is|as|the|a) )*(?:{_CARRIERS}|{_SAYING})\b", re.I)
# A statement with only these words besides its quotes is about nothing but its copy.
_ONLY_COPY = re.compile(
    rf"\b(?:{_CARRIERS}|{_SAYING}|the|a|an|it|its|that|is|are|be|must|should|shall|has|have|to|do|does"
    r"|there|with|and|or|nor|but|exactly|correctly|correct|clearly|as|shows?|shown|appears?|includes?"
    r"|contains?|displays?|visible|legible|readable|present|somewhere|anywhere|in|on|of|image|picture|frame"
    r"|screen|main|make|sure|please|needs?|use|add|spelling)\b",
    re.I,
)


def decide_quoted(field: SpecField, inventory: Inventory) -> tuple[tuple[ClaimFinding, ...], str]:
    """Return the findings on quoted copy, and the text that is left for the auditor ("" if none)."""
    statement = field.expect
    pattern = QUOTED if QUOTED.search(statement) else _UNQUOTED
    quotes = [(match.span(match.lastindex or 0), match.span()) for match in pattern.finditer(statement)]
    spans = [whole if pattern is QUOTED else copy for copy, whole in quotes]
    # `between` holds the words before each quote, and then those after the last.
    starts, ends = [0, *(end for _, end in spans)], [*(start for start, _ in spans), len(statement)]
    between = [statement[start:end] for start, end in zip(starts, ends, strict=True)]
    around = " ".join(between)
    has_more = bool(re.search(r"\w", _ONLY_COPY.sub(" ", _NEGATION.sub(" ", _CASE.sub(" ", around)))))
    # Among other words, code cannot tell what a "not" is about.
    if not quotes or (has_more and (_NEGATION.search(around) or _TENTATIVE.search(around))):
        return (), statement

    claims: list[ClaimFinding] = []
    unwanted = surely_copy = False
    for place, ((start, end), _) in enumerate(quotes):
        lead, tail = between[place : place + 2]
        alternative = place > 0 and lead.strip(" ,").lower() in ("or", "nor")
        listed = alternative or (place > 0 and lead.strip(" ,").lower() in ("", "and"))
        # "Not" after a quote is about the next quote, if there is one.
        ending = _CLAUSE_BREAK.split(tail)[0] if place == len(quotes) - 1 else ""
        own_words = f"{_CLAUSE_BREAK.split(lead)[-1]} {ending} {'' if around.strip() else field.name}"
        unwanted = bool(_NEGATION.search(own_words)) or (listed and unwanted)
        surely_copy = (listed and surely_copy) or _is_copy(field.name, lead, tail, around, has_more)
        case = _CASE.search(around if len(quotes) == 1 and not has_more else _CLAUSE_BREAK.split(tail)[0])
        if case and _NEGATION.search(around):
            return (), statement
        claim = _claim(_in_case(statement[start:end], case), inventory, unwanted, bool(case), surely_copy)
        if claim is None:
            # Quotation marks also set off a style or a name, as in: a "film noir" look.
            return (), statement
        if alternative and not unwanted:
            ranks = ("mismatch", "unverifiable", "match")
            claim = max(claims.pop(), claim, key=lambda each: ranks.index(each.verdict))
        claims.append(claim)
    return tuple(claims), statement if has_more else ""


def _is_copy(name: str, lead: str, tail: str, around: str, has_more: bool) -> bool:
    """Return whether the words around a quote say that it is lettering."""
    if _INTRODUCES_COPY.search(lead if lead.strip() else name) or _NAMES_COPY.match(tail):
        return True
    return not has_more and bool(re.search(rf"\b(?:{_CARRIERS}|{_SAYING})\b", f"{name} {around}", re.I))


def _in_case(copy: str, case: re.Match[str] | None) -> str:
    """Put copy in the case asked for. A brief often quotes it in sentence case but wants capitals."""
    if case and case["upper"]:
        return copy.upper()
    return copy.lower() if case and case["lower"] else copy


def _claim(
    copy: str, inventory: Inventory, unwanted: bool, exact_case: bool, surely_copy: bool
) -> ClaimFinding | None:
    """Check one quote. Return None if it may not be lettering at all, and nothing like it was read."""
    found = check_spelling(copy, inventory, exact_case=exact_case, unwanted=unwanted)
    if not (surely_copy or found.resembled):
        return None
    return ClaimFinding(
        reading=f"{'no lettering' if unwanted else 'lettering'} reads “{copy}”",
        observed=quote_lines(found.lines),
        lines=tuple(line.number for line in found.lines),
        verdict=opposite_of(found.verdict) if unwanted else found.verdict,
        absence=unwanted,
    )

"""Finding the figures in a clause that code can measure: size, shape, duration, frame rate and loudness."""

import re

from core.spec.words import key, tidy, without_quoted

_BEFORE = (
    r"(?:(?:at least|at most|(?:no|not) (?:more|less|longer|shorter|smaller|larger|bigger) than|up to|under"
    r"|over|about|around|roughly|approx(?:imately|\.)?|exactly|(?:a )?(?:max|min)(?:imum|\.)?(?: of)?) )?"
)
_AFTER = r"(?:,? (?:or (?:more|less|larger|bigger|higher|longer|shorter|above|under)|(?:max|min)(?:imum)?))?"
_NUMBER = (
    r"(?:\d{1,4}(?:\.\d{1,3})?|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|sixty)"
)
_PIXELS = r"(?: ?(?:px|pixels))"
_PRINTED = r"(?!\d| ?(?:mm|cm|m|ft|pt|inch(?:es)?)\b|in\b)"
_VALUES = (
    ("size", rf"(?P<width>\d{{3,5}}){_PIXELS}? ?(?:[x×*]|by) ?(?P<height>\d{{3,5}}){_PRINTED}{_PIXELS}?"),
    ("size", rf"\d{{3,5}}{_PIXELS} (?:wide|tall|high|on the (?:long|short)(?:est|er)? (?:edge|side))"),
    ("resolution", r"(?:[248]k(?: uhd)?|uhd|full hd|(?:720|1080|1440|2160)p)"),
    ("aspect ratio", r"(?:1:1|[35]:4|4:[35]|3:2|2:[13]|16[:x]9|16:10|9[:x]16|(?:21|32):9|[12]\.\d\d?:1)"),
    ("frame rate", r"\d{2,3}(?:\.\d{1,3})?(?: or \d{2,3})? ?(?:fps|frames (?:per|a) second)"),
    ("loudness", r"[-−–]\d{1,2}(?:\.\d)? ?(?:lufs|lkfs)"),
    (
        "duration",
        r"(?![2-9]0s (?:film|video))"  # "80s film" names a decade.
        rf"(?:between {_NUMBER} and |{_NUMBER} ?(?:[-–]|to) ?)?(?:\d min(?:ute)?s? (?:and )?)?{_NUMBER}"
        r"[ -]?(?:seconds?|secs?|minutes?|mins?|(?<![a-z])(?<!\d{4})s)(?: long)?",
    ),
    ("orientation", r"(?:square|portrait|landscape|vertical|horizontal)"),
)
_FIGURES = [
    (name, re.compile(rf"(?<![\w£$€:.]){_BEFORE}(?:{value}){_AFTER}(?![\w]|[:.]\d)", re.I))
    for name, value in _VALUES
]
_FILM = r"film|video|spot|ident|clip|animation|loop|advert|ad|teaser|trailer|reel|sting|bumper|promo|edit|cut"
_FILE = (
    rf"{_FILM}|image|photo|picture|render|still|artwork|poster|banner|cover|thumbnail|visual|illustration|shot|file"
    r"|final|master|output|deliver\w*|export\w*|size|format|resolution|res|dimensions|aspect|ratio|length"
    r"|duration|runtime|orientation|canvas|version|crop|frame|rate|loudness|mix|audio|sound|piece|thing|spec|cutdown"
)
# A clause with nothing but these words around its figures says no more than the figures do.
_NOTHING_MORE = re.compile(
    rf"(?:(?:{_FILE})s?|it|s|this|that|one|the|an?|is|are|be|to|at|in|as|of|and|or|so|should|must|needs?|has|have"
    r"|will|runs?|lasts?|for|long|make|keep|send|supply|us|me|whole|overall|total|usual|standard|widescreen"
    r"|can|either|mixed|rendered|png|jpe?g|tiff?|exr|mp4|mov|fine|ok|good|time|all|everything|use|just"
    r"|again|on| )*"
)
_PURPOSE = re.compile(r"\b(?:for|as|since|because|like|so) (?!\d).*", re.I)
_NOT_ASKED = re.compile(
    r"\b(?:not|no|never|was|were|instead|rather than|last|previous|old|from)\b|n['’]t", re.I
)
_HAS_ITS_OWN_SIZE = (
    r"(?:logo|text|type|icon|screen|monitor|television|tv|display|texture|inset|margin|border|clock"
    r"|button|badge|code|headline|title|area|zone|space|reference)s?"
)
_AT_A_MOMENT = re.compile(r"\b(?:at|after|before|first|final|by|within|every|holds?|until)\b", re.I)
_LEADS_IN = re.compile(r"(?:,? (?:at|in|as|and|of|sized|is|be))* ?$", re.I)


def extract_figures(clause: str) -> tuple[list[tuple[str, str]], str]:
    """Return the name and statement of each figure that is about the file, and the rest of the clause."""
    visible = without_quoted(clause)
    found: list[tuple[str, re.Match[str]]] = []
    for name, pattern in _FIGURES:
        for match in pattern.finditer(visible):
            if not any(match.start() < other.end() and other.start() < match.end() for _, other in found):
                found.append((name, match))
    found.sort(key=lambda each: each[1].start())
    around = _without(visible, [match for _, match in found])
    alone = bool(_NOTHING_MORE.fullmatch(key(_PURPOSE.sub("", around))))
    if " or " in around:
        # Alternatives stay together, since each alone would be a stricter demand than the client made.
        whole = clause[found[0][1].start() : found[-1][1].end()] if found else ""
        if alone and len(found) > 1:
            return [("format", whole)], ""
        found = [] if " or " in _without(whole, []) else found
    if not alone:
        found = [(name, match) for name, match in found if _is_about_the_file(name, match)]
    if not found:
        return [], clause
    figures = [(name, _statement(match)) for name, match in found]
    return figures, "" if alone else _without(clause, [match for _, match in found])


def holds_a_figure(text: str) -> bool:
    return any(pattern.search(text) for name, pattern in _FIGURES if name != "orientation")


def _is_about_the_file(name: str, match: re.Match[str]) -> bool:
    before, after = match.string[: match.start()], match.string[match.end() :]
    if _NOT_ASKED.search(before):
        return False
    if name == "orientation":
        return bool(re.match(r" (?:format|orientation|crop|image|video)\b", after, re.I))
    if name in ("frame rate", "loudness"):
        return True
    if name == "duration":
        describes_the_film = re.match(rf" (?:\w+ )?(?:{_FILM})\b", after, re.I)
        return bool(describes_the_film) and not _AT_A_MOMENT.search(before)
    subject = re.match(r"(?:the|our|each) (?:\w+ )?(\w+) (?:is|are|should|must|needs?|has)\b", before, re.I)
    if subject and not re.fullmatch(_FILE, subject[1], re.I):
        return False
    near = " ".join([*before.split()[-4:], *after.split()[:1]])
    return not re.search(rf"\b{_HAS_ITS_OWN_SIZE}\b", near, re.I)


def _statement(match: re.Match[str]) -> str:
    text = match[0]
    if match.groupdict().get("width"):
        between = slice(match.end("width") - match.start(), match.start("height") - match.start())
        text = re.sub(_PIXELS, "", f"{text[: between.start]}x{text[between.stop :]}", flags=re.I)
    text = re.sub(r"(?i)\b(?:a )?(max|min)imum of ", r"\1imum ", text)
    return re.sub(r"(?i)[ -](second|minute)$", r" \1s", text)


def _without(text: str, matches: list[re.Match[str]]) -> str:
    """Return the text without the matches, and without the words that lead in to each."""
    for match in reversed(matches):
        before, after = text[: match.start()], text[match.end() :]
        describes_what_follows = re.match(r" (?!(?:and|or|for|with|at|in)\b)\w", after)
        text = (before if describes_what_follows else _LEADS_IN.sub("", before)) + after
    return tidy(re.sub(r"\([\s,/]*\)", "", text)).strip(" ,")

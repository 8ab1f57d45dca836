"""The vocabulary of measurable claims. A clause with any other word is left to a model."""

import re
from dataclasses import dataclass

from core.spec.words import without_quoted

NUMBER_WORDS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30, "sixty": 60, "ninety": 90,
}  # fmt: skip
_NUMBER = (
    rf"(?:(?<![\w.])[-−–]|\+)?(?:\d{{1,3}}(?:,\d{{3}})+|\d{{1,9}}(?:[.,]\d{{1,6}})?)|{'|'.join(NUMBER_WORDS)}"
)
_VALUE = rf"(?:\d{{1,2}}:)?\d{{1,3}}:\d\d(?:\.\d{{1,3}})?|{_NUMBER}"
_UNIT = (
    r"fps|frames (?:per|a) second|frames?|px|pixels?|ms|seconds?|secs?|s|minutes?|mins|min(?!imum)"
    r"|lufs|lkfs|dbtp|dbfs|db|lu"
)
_MORE = "more|greater|higher|larger|bigger|longer|wider|taller|louder"
_LESS = "less|fewer|lower|smaller|shorter|narrower|quieter"

# The first pattern that matches is used. A key is a token's kind, and then its meaning after any "_".
_VOCABULARY = {
    "quality_grey": r"black[ -](?:and|&)[ -]white|b ?[&/] ?w|gr[ae]y[ -]?scale",
    "quality_mono": r"monochrom(?:e|atic)",
    "quality_colour": r"(?:full|in) colou?r",
    "quality_silent": r"silent|muted?|(?:sound|audio):? none",
    "quality_sound": r"(?:sound|audio)(?: ?track)?",
    "quality_alpha": r"alpha(?: channel)?|rgba",
    "quality_transparent": r"transparent(?: background)?|transparency",
    "quality_opaque": r"(?:fully )?opaque",
    "quality_square": r"square",
    "quality_landscape": r"landscape|horizontal|wider than (?:it is )?(?:tall|high)",
    "quality_portrait": r"portrait|vertical|taller than (?:it is )?wide",
    "quality_contrasty": r"(?:high|strong)[ -]contrast",
    "quality_flat": r"low[ -]contrast",
    "quality_dark": r"low[ -]key",
    "quality_bright": r"high[ -]key",
    "quality_full": r"(?:full|wide) tonal range",
    "quality_clipped": r"(?:clipped|blown(?:[ -]out)?) (?:highlights|whites)",
    "quality_crushed": r"(?:crushed|clipped) (?:blacks|shadows)",
    "quality_gaps": r"missing frames",
    "hex": r"#(?:[0-9a-f]{6}|(?=\d*[a-f]|000)[0-9a-f]{3})\b",
    "rational": r"(?P<over>\d{2}000)/(?P<under>1001)(?: ?(?P<unit>fps))?",
    "compound": r"(?P<minutes>\d{1,3}) ?(?:m|mins?|minutes?) ?(?:and )?"
    r"(?P<seconds>\d\d?) ?(?:s|secs?|seconds?)",
    "scan": r"(?P<name>(?:720|1080|1440|2160)p)(?P<value>\d\d(?:\.\d{1,3})?)",
    "size": r"(?P<w>\d,?\d{1,4}) ?(?:px ?)?(?:[x×*]|by) ?(?P<h>\d,?\d{1,4})(?: ?(?:px|pixels))?",
    "named": r"(?:(?:dci|uhd) )?[248]k(?: (?:dci|uhd|ultra hd))?|uhd|ultra hd|full hd|fhd|qhd|hd"
    r"|(?:480|576|720|1080|1440|2160|4320)p",
    "tolerance": rf"(?:±|\+/?-|plus or minus) ?(?P<within>\d{{1,6}}(?:\.\d{{1,6}})?) ?(?P<of>%|{_UNIT})?",
    "range": rf"(?P<between>between |from )?(?P<low>{_VALUE}) ?(?P<low_unit>{_UNIT})?"
    rf" ?(?:[-–]|to|(?(between)and|to)) ?(?P<high>{_VALUE})[ -]?(?P<high_unit>{_UNIT})?",
    "colon": r"\d{1,2}(?:\.\d{1,3})? ?: ?\d{1,2}(?::\d\d)?(?:\.\d{1,3})?|16[x×/]9|9[x×/]16|4[x×/][35]",
    "number": rf"(?P<value>{_NUMBER})(?P<plus>\+(?![/-]))?[ -]?(?P<unit>{_UNIT})?",
    "after_min": rf"(?:or|and) (?:{_MORE}|above|over|up|better)|\+",
    "after_max": rf"(?:or|and) (?:{_LESS}|below|under)",
    "before_min": rf"at least|not? (?:be )?(?:{_LESS}) than|>=|≥",
    "before_max": rf"at most|up to|not? (?:be )?(?:{_MORE}) than|not (?:to )?exceed(?:ing)?|<=|≤",
    "before_over": rf"(?:{_MORE}) than|over|above|>",
    "before_under": rf"(?:{_LESS}) than|under|below|<",
    "before_about": r"about|around|roughly|approximately|approx\.?|~|≈",
    "either_min": r"minimum|min",
    "either_max": r"maximum|max",
    "topic_width": r"wide|width|across",
    "topic_height": r"tall|high|height",
    "topic_longest": r"long(?:est|er)? (?:edge|side)",
    "topic_shortest": r"short(?:est|er)? (?:edge|side)",
    "topic_ratio": r"aspect(?: ratio)?|ratio",
    "topic_rate": r"frame ?rate",
    "topic_count": r"frame count",
    "topic_duration": r"duration|run ?time|running time|length|long|lasts|runs(?: for)?",
    "topic_spread": r"loudness range|lra",
    "topic_loudness": r"loudness|integrated",
    "topic_peak": r"(?:true[ -])?peaks?",
    "dominant": r"dominant|dominated by|mostly|mainly|predominantly",
    "not": r"not|no|never|neither|without|avoid|(?:is|must|should|does)n['’]t",
    "or": r"or|nor|(?<=\d)/(?=\d)",
    "break": r"[,;]|\.(?= |$)|and|but|(?:on|against)(?= a transparent background)",
    "format": r"orientation|format|mode|resolution|canvas|output|deliver(?:ed|y)?|export(?:ed)?|file|palette",
    "picture": r"image|picture|frame|render(?:ed)?|film|video|clip|shot|still",
    "filler": r"the|an?|is|are|be|must|should|shall|needs?|to|has|have|it|in|at|of|as|with|exactly"
    r"|either|make|keep|use|uses|includes?|contains?|final|whole|overall|size|dimensions|colou?rs?"
    r"|widescreen|on|any|[():=]",
    "other": r"\w+|\S",
}
_END = r"(?:(?<!\w)|(?!\w))"
_PATTERNS = {kind: re.compile(rf"(?:{words}){_END}", re.I) for kind, words in _VOCABULARY.items()}
_NEXT = re.compile(r"\S")


@dataclass(frozen=True)
class MeasuredToken:
    kind: str
    meaning: str
    found: re.Match[str]

    @property
    def text(self) -> str:
        return self.found[0].strip().casefold()


def tokenise(statement: str) -> list[MeasuredToken]:
    text = without_quoted(statement)
    tokens, place = [], 0
    while start := _NEXT.search(text, place):
        for name, pattern in _PATTERNS.items():
            if found := pattern.match(text, start.start()):
                kind, _, meaning = name.partition("_")
                tokens.append(MeasuredToken(kind, meaning, found))
                place = found.end()
                break
    return tokens

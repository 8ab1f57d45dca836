"""Tells moments from what is written in the same way: times of day, lengths, ratios and version numbers.

Each function is given the few words before and after the numbers.
"""

import re

_DAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to|yester)day|mon|tues?|wed|thur?s?|fri|tomorrow|tonight)"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_NTH = r"\d{1,2}(?:st|nd|rd|th|\.)?"
DATE = (
    r"(?<![\w:;.])(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|\d\d?/\d\d?"
    rf"|{_NTH} (?:of )?{_MONTH}(?:,? \d{{4}})?|{_MONTH} {_NTH}(?:,? \d{{4}})?|{_DAY})(?!\w)"
)
HALF_OF_DAY = r"(?:[ap]\.m\.|[ap]\.?m\b)"

_DATED_BEFORE = re.compile(
    rf"{DATE}(?: (?:morning|afternoon|evening))?,? (?:(?:at|by|from|around|@) )?$", re.I
)
_DAY_AFTER = re.compile(
    rf",? (?:on |next |this )?{DATE}| ?(?:h|hrs|uhr)\b| (?:o['’]clock|this (?:morning|afternoon|evening)"
    r"|in the (?:morning|afternoon|evening)|(?:my|your|our|uk|london|la|ny|local) time"
    r"|(?-i:GMT|UTC|BST|CES?T|[ECMP][SD]?T|AE[SD]T|IST|JST))\b",
    re.I,
)
_APPOINTMENT = re.compile(
    r"\b(?:(?<!phone )call(?! to action| ?-?out)|meeting|meet|see you|deadline|due|dailies|catch[ -]up|lunch"
    r"|(?:let['’]s|we|to) (?:talk|speak|chat|review|sync)|dial in|available|(?:['’]m|am|are|you|['’]re) free"
    r"|office|sent|session|(?:send|deliver|upload|need)\b.{0,30} (?=by |before ))\b"
    r"(?:[^.!?;,]{0,30}\b(?:at|by|from|around|before|after|until|till|between|is|to|for) |:? |by |before )$"
    r"|\bhours:? $",
    re.I,
)
_ROUGHLY = r"(?:(?:about|around|roughly|only|just|exactly|at least|at most) )?"
_LENGTH_BEFORE = re.compile(
    r"\b(?:(?<!except )(?<!as )for|lasts?|lasting"
    r"|(?:run ?time|running time|duration|length|trt)(?: is| of| to|:)?"
    r"|(?:down|shorten(?: it)?|trim it|extend it) to|(?:trim|shorten|extend|delay|slip|shift|move)(?: it)? by"
    rf"|make it) {_ROUGHLY}$",
    re.I,
)
_LENGTH_CHANGES = re.compile(
    r"\b(?:extend|shorten|lengthen|reduce|increase|duration|length)\b[^.!?;]{0,40}\bfrom $"
    r"|\b(?:is|be|runs?|by|takes?) around $",
    re.I,
)
_LENGTH_WORDS = r"long|longer|shorter|earlier|later|sooner|version|cutdown|in total|total|scale|ratio"
_LENGTH_AFTER = re.compile(rf" (?:{_LENGTH_WORDS})\b", re.I)
_AMOUNT_AFTER = re.compile(
    rf" (?:{_LENGTH_WORDS}|too (?:long|short|early|late|soon|much|many)|early|late|more|less|fewer|extra|of"
    r"|is|are|was|would|will|should|feels?|seems?|before|after|ago|per|a second|each|apart|max|intervals?"
    r"|handles?|spot|edit|ad|teaser|style|from the end|off|out of sync|for the|on the)\b|/s",
    re.I,
)
_MEASURE_AFTER = re.compile(r" ?(?:%|°|(?:px|pixels?|degrees?|fps|[cm]m|s|secs?|seconds?|frames)\b)", re.I)
_QUANTITY_AFTER = re.compile(r" (?:times|x|stops?|db|m|mins?|minutes?|h|hours?|[kmg]b)\b", re.I)
_RATIO = re.compile(
    r"(?:16|19|21):10|9:(?:16|19|20|21)|10:16|50:50|60:40|70:30|80:20|1\.3[37]|2\.(?:35|39|40)"
)
_NUMBERED = re.compile(r"\b(?:version|ver|v|build|release|ip|address|server|host)\b[.:]? (?:is )?$", re.I)


def is_time_of_day(written: str, before: str, after: str) -> bool:
    if re.match(rf" ?{HALF_OF_DAY}(?! I\b)", after, re.I):
        return True
    hour = int(re.split(r"\D", written)[0])
    if not 0 < hour < 24:
        # Few people write just after midnight, and many write about a film's first minute.
        return bool(hour == 0 and re.search(r"\d{4},? (?:at )?$", before) and _DATED_BEFORE.search(before))
    return bool(_DAY_AFTER.match(after) or _DATED_BEFORE.search(before) or _APPOINTMENT.search(before))


def clock_is_a_length(before: str, after: str) -> bool:
    # In "make the fade at 0:03 longer", the word after it says nothing of the time.
    follows = _LENGTH_AFTER.match(after) and not re.search(r"\b(?:at|@) $", before, re.I)
    return bool(_LENGTH_BEFORE.search(before) or follows)


def amount_is_a_length(before: str, after: str) -> bool:
    """Return whether a count of seconds or frames says how long something is, as "12 frames longer" does."""
    # In "the shot at 6 seconds is dark", the word after it says nothing of the amount.
    follows = _LENGTH_AFTER.match(after) or re.match(r" (?:per|a second|intervals?|before|after)\b|/s", after)
    if not re.search(r"(?:\b(?:at|around|from|between) |@ ?)$", before, re.I):
        follows = _AMOUNT_AFTER.match(after)
    return bool(follows or _LENGTH_BEFORE.search(before) or _LENGTH_CHANGES.search(before))


def is_a_measure(after: str) -> bool:
    """Return whether the number after "frame" has a unit of its own, as in "move the frame 10 px"."""
    return bool(_MEASURE_AFTER.match(after))


def decimal_is_a_quantity(written: str, after: str) -> bool:
    """Return whether a number that opens a line counts something, as in "1.25 times bigger"."""
    counts = _QUANTITY_AFTER.match(after) or _AMOUNT_AFTER.match(after) or is_a_measure(after)
    return bool(counts or is_time_of_day("0", "", after) or is_a_ratio(written))


def is_a_ratio(written: str) -> bool:
    return bool(_RATIO.fullmatch(written))


def is_a_version_or_address(before: str) -> bool:
    return bool(_NUMBERED.search(before))

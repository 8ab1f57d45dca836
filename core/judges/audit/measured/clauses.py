"""Reads one clause, whole or not at all, so that "a square table" says nothing about the file."""

import re
from dataclasses import dataclass, field

from core.judges.audit.measured.checks import (
    MeasuredCheck,
    check_colour,
    check_named_size,
    check_quality,
    check_quantity,
    check_size,
)
from core.judges.audit.measured.tokens import NUMBER_WORDS, MeasuredToken
from core.media.evidence.measurements import Measurements

VALUES = {"quality", "hex", "size", "named", "range", "colon", "number", "rational", "compound", "scan"}
_MODIFIERS = {"before", "after", "either", "topic", "tolerance", "dominant"}
_LABELS = {"topic", "either"}

# Each unit's pattern, the quantities that it can measure (the first is the default), and its scale.
_UNITS = (
    ("fps|frames .+", ("rate",), 1),
    ("frames?", ("count",), 1),
    ("px|pixels?", ("", "width", "height", "longest", "shortest"), 1),
    ("ms", ("duration",), 0.001),
    ("s|sec.*", ("duration",), 1),
    ("min.*", ("duration",), 60),
    ("lufs|lkfs", ("loudness",), 1),
    ("dbtp", ("peak",), 1),
    ("db|dbfs", ("", "peak"), 1),
    ("lu", ("", "spread"), 1),
)
_COMPARED = {"wider": "width", "narrower": "width", "taller": "height"}
_RATIOS = re.compile(r"1:1|[35]:4|4:[35]|3:2|2:[13]|16:(?:9|10)|9:16|(?:21|32):9|[12]\.\d+:1")


@dataclass(frozen=True)
class Context:
    """What the field's name says about its statement."""

    about_file: bool = False  # it names the file, or nothing in particular
    technical: bool = False  # it names a measurement, so that every clause is about the file
    shape: bool = False  # "portrait" is then an orientation and not a genre
    lighting: bool = False
    topic: str = ""
    unit: str = ""
    bound: str = ""


@dataclass
class MeasuredValue:
    token: MeasuredToken
    modifiers: list[MeasuredToken] = field(default_factory=list)
    negated: bool = False
    alternative: bool = False  # to the value before it

    def meaning_of(self, *kinds: str) -> str:
        return next((each.meaning for each in self.modifiers if each.kind in kinds), "")


def values_in(tokens: list[MeasuredToken]) -> list[MeasuredValue]:
    """Return each value in a clause with the words that modify it, or [] if any word is not understood."""
    words = [token for token in tokens if token.kind in VALUES | _MODIFIERS]
    if not words or any(token.kind == "other" for token in tokens):
        return []
    labels_lead = words[0].kind in _LABELS  # "width 1920 height 1080", not "1920 wide 1080 high"
    values: list[MeasuredValue] = []
    waiting: list[MeasuredToken] = []
    negated = alternative = False
    for token in tokens:
        if token.kind in VALUES:
            inherited = alternative and values[-1].negated
            values.append(MeasuredValue(token, waiting, negated or inherited, alternative))
            waiting, negated, alternative = [], False, False
        elif token.kind == "not":
            negated = True
        elif token.kind in {"or", "break"}:
            if not values:
                return []
            alternative = True
        elif token.kind in _MODIFIERS:
            leads = token.kind in {"before", "dominant"} or (labels_lead and token.kind in _LABELS)
            (waiting if leads or not values else values[-1].modifiers).append(token)
    if not values or negated or alternative:
        return []
    values[-1].modifiers += waiting
    bounds = (sum(each.kind in {"before", "after", "either"} for each in value.modifiers) for value in values)
    return values if max(bounds) <= 1 else []


def check_value(
    value: MeasuredValue, siblings: list[MeasuredValue], context: Context, m: Measurements
) -> MeasuredCheck | None:
    """Check a value, or return None if it cannot be. A sibling may give its unit, as in "24 or 25 fps"."""
    token = value.token
    bound = value.meaning_of("before", "after", "either") or context.bound
    if token.found.groupdict().get("plus"):
        bound = "min"
    match token.kind:
        case "rational":
            rate = int(token.found["over"]) / int(token.found["under"])
            return check_quantity(m, "rate", rate, rate, bound, None)
        case "compound":
            seconds = 60 * int(token.found["minutes"]) + int(token.found["seconds"])
            return check_quantity(m, "duration", seconds, seconds, bound, _tolerance(value, seconds, m))
        case "scan":  # as 1080p24
            rate = float(token.found["value"])
            size = check_named_size(m, token.found["name"].lower(), bound)
            return check_quantity(m, "rate", rate, rate, bound, None) if size.verdict == "match" else size
        case "quality":
            return None if bound else check_quality(m, token.meaning)
        case "hex":
            dominant = any(each.kind == "dominant" for each in value.modifiers)
            return check_colour(m, token.text, dominant=dominant)
        case "size":
            return check_size(m, int(_number(token.found["w"])), int(_number(token.found["h"])), bound)
        case "named":
            return check_named_size(m, token.text, bound)
    topic = next(filter(None, (each.meaning_of("topic") for each in (value, *siblings))), "")
    compared = (_COMPARED.get(word) for each in value.modifiers for word in each.text.split())
    topic = topic or next(filter(None, compared), "")
    unit = next(filter(None, (_unit(each.token) for each in (value, *siblings))), "")
    if token.kind == "colon":
        return _check_colon(value, topic or context.topic, bound, context, m)
    quantity, scale = _quantity(unit or context.unit, topic, context.topic)
    counts_something = not unit and token.text in NUMBER_WORDS  # "one shot"
    if not quantity or counts_something:
        return None
    if token.kind == "range":
        if ":" in token.text and quantity != "duration":
            return None
        low_scale = _quantity(token.found["low_unit"] or unit, quantity, "")[1] if unit else scale
        low, high = sorted((_number(token.found["low"]) * low_scale, _number(token.found["high"]) * scale))
    else:
        low = high = _number(token.found["value"]) * scale
    return check_quantity(m, quantity, low, high, bound, _tolerance(value, high, m))


def _check_colon(
    value: MeasuredValue, topic: str, bound: str, context: Context, m: Measurements
) -> MeasuredCheck | None:
    text = re.sub("[x×/]", ":", value.token.text.replace(" ", ""))
    if topic == "duration":
        seconds = _number(text)
        return check_quantity(m, "duration", seconds, seconds, bound, _tolerance(value, seconds, m))
    across, down, *more = map(float, text.split(":"))
    if more or not across or not down or not (topic == "ratio" or context.shape or _RATIOS.fullmatch(text)):
        return None
    ratio = across / down
    return check_quantity(m, "ratio", ratio, ratio, bound, _tolerance(value, ratio, m))


def _unit(token: MeasuredToken) -> str:
    found = token.found.groupdict()
    return found.get("unit") or found.get("high_unit") or found.get("low_unit") or ""


def _quantity(unit: str, topic: str, named_topic: str) -> tuple[str, float]:
    for pattern, quantities, scale in _UNITS:
        if re.fullmatch(pattern, unit, re.I):
            if topic and topic not in quantities and (topic, quantities[0]) != ("duration", "count"):
                return "", 1
            named = (each for each in (topic, named_topic) if each and each in quantities)
            return next(named, quantities[0]), scale
    return topic or named_topic, 1


def _number(text: str) -> float:
    if text.casefold() in NUMBER_WORDS:
        return NUMBER_WORDS[text.casefold()]
    if ":" in text:
        return float(sum(float(part) * 60**place for place, part in enumerate(reversed(text.split(":")))))
    # A comma groups thousands, except in the one frame rate that is written with three decimals.
    grouped = re.fullmatch(r"\D?\d{1,3}(?:,\d{3})+", text) and text != "23,976"
    return float(re.sub("[−–]", "-", text).replace(",", "" if grouped else "."))


def _tolerance(value: MeasuredValue, wanted: float, m: Measurements) -> float | None:
    given = next((each.found for each in value.modifiers if each.kind == "tolerance"), None)
    if given is None:
        return None
    amount, unit = float(given["within"]), (given["of"] or _unit(value.token)).casefold()
    if unit == "%":
        return abs(wanted) * amount / 100
    if unit in {"frame", "frames"} and not _unit(value.token).casefold().startswith("frame"):
        return amount / (m.frame_rate or 24)
    return amount * _quantity(unit, "", "")[1]

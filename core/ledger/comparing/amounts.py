"""Reads the amount in a value, such as "85 px", "0:02" or "10% bigger", and puts amounts in one unit."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from core.ledger.language.directions import ADJECTIVES, COMPARATIVES, SIDES, VERBS, direction_of
from core.ledger.language.words.quantities import SMALL_NUMBERS
from core.ledger.language.words.vocabulary import listed

_DIGITS = r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\d+(?:[.,]\d+)?|\.\d+"
_UNIT = r"%|°|[^\W\d_]*"
_AMOUNT = re.compile(
    rf"(?<![\w#.,])(?P<low>[-+]?(?:{_DIGITS}))"
    rf"(?: ?(?P<low_unit>{_UNIT}) ?(?:-|to|and) ?(?P<high>-?(?:{_DIGITS})))?[ -]?(?P<unit>{_UNIT})"
)
_CLOCK = re.compile(r"(?<![\w:.])(\d{1,3}(?::\d\d){1,2}(?:\.\d+)?)(?:[:;](\d\d))?(?![\d:])(?: ?s\b)?")
_MINUTES = re.compile(
    r"(?<![\w.])(\d{1,3}) ?(?:m|mins?|minutes?|') ?(?:and )?(\d\d?(?:\.\d+)?)"
    r"(?: ?(?:s|secs?|seconds?)\b|\"|$)"
)
_RATIO = re.compile(r"(?<![\w:.])(?:([1-9]\d?(?:\.\d+)?):([1-9])|(16(?=:10)|9(?=:16)):(\d\d))(?![\w:])")
_NUMBER_WORDS = SMALL_NUMBERS[:13]
_SPELT_OUT = re.compile(
    rf"\b({'|'.join(_NUMBER_WORDS)}|half an?|an?)[ -](?=(?:second|frame|minute|stop)s?\b)"
)
_AT_LEAST = re.compile(r"at least|no less than|(?<!no )(?<!not )more than|\bmin(?:imum)?\b|\bover $|[>≥]")
_AT_MOST = re.compile(r"at most|not? more than|(?<!no )less than|\bmax(?:imum)?\b|\bunder $|[<≤]")
_TRAILING_BOUND = re.compile(r" ?(?:(or more|or above|minimum)|or less|or below|or under|max(?:imum)?)\b")
_LEADS_TO_A_STEP = re.compile(
    r"\b(?:by|another|extra|plus|add|cut|shave|take off)(?: about| around| roughly| an?)? $"
)
_NO_UNIT = set(listed("again please or and is would instead max maximum minimum for to"))
# Each spelling's unit, and how many of that unit it is.
_UNITS: dict[str, tuple[str, float]] = {
    spelling: (unit, size)
    for unit, size, spellings in (
        ("s", 0.001, "ms msec msecs millisecond milliseconds"),
        ("s", 1, "s sec secs second seconds"),
        ("s", 60, "min mins minute minutes"),
        ("frames", 1, "f fr frame frames"),
        ("fps", 1, "fps"),
        ("px", 1, "px pixel pixels"),
        ("pt", 1, "pt pts point points"),
        ("times", 0.01, "% percent per pct"),
        ("times", 1, "x times"),
        ("°", 1, "° deg degree degrees"),
        ("db", 1, "db dbfs dbtp decibel decibels"),
        ("lufs", 1, "lufs lkfs lu"),
        ("hz", 1, "hz"),
        ("hz", 1000, "khz"),
        ("k", 1, "k kelvin"),
        ("stops", 1, "stop stops ev"),
        ("m", 0.001, "mm"),
        ("m", 0.01, "cm"),
        ("m", 1, "m metre metres meter meters"),
    )
    for spelling in spellings.split()
}


@dataclass(frozen=True)
class ValueAmount:
    """A number or a range. "At least 2 s" is a range with no upper end."""

    low: float
    high: float
    unit: str = ""  # It is empty for a bare number.
    size: float = 1  # How many of `unit` the written unit is: 0.001 for milliseconds.
    sign: int = 0  # 1 or -1 if it is written with a plus or a minus.
    is_step: bool = False  # It says how far to go, as "10% bigger" does, and not where to end up.
    is_moment: bool = False  # It is written as a place in the film, as "0:02" and "frame 48" are.

    def side_of(self, other: "ValueAmount") -> int:
        """Return 1 if this is wholly above the other, -1 if it is wholly below, and 0 if they meet."""
        return _exceeds(self.low, other.high) - _exceeds(other.low, self.high)

    def equals(self, other: "ValueAmount") -> bool:
        return all(
            math.isclose(*ends, rel_tol=1e-6) for ends in ((self.low, other.low), (self.high, other.high))
        )


@lru_cache(maxsize=4096)
def amount_in(text: str, rate: float | None = None, first_frame: int = 0) -> ValueAmount | None:
    """Return the one amount that a value holds, or None. Given a frame rate, frames become seconds."""
    written = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text)).replace("×", "x").casefold()
    written = " ".join(written.split())
    if re.search(r"\d", unbracketed := re.sub(r" ?\([^()]*\)", "", written)):
        written = unbracketed
    said = _with_plain_numbers(written, rate)
    found = _AMOUNT.search(said)
    if found is None or re.search(r"\d", said[: found.start()] + said[found.end() :]):
        return None
    before, after, spelling = said[: found.start()], said[found.end() :], found["unit"]
    if spelling not in _UNITS and (spelling in _NO_UNIT or _points_a_way(spelling)):
        spelling, after = "", f" {spelling}{after}"
    low, high = _number(found["low"]), _number(found["high"] or found["low"])
    if (found["high"] and re.search(r"\bfrom $", before)) or "->" in said:
        return None  # It is a change from one value to another, or a stretch of the film.
    is_a_frame = not spelling and bool(re.search(r"\bframes? $", before))
    if is_a_frame:
        spelling, low, high = "frame", low - first_frame, high - first_frame
    unit, size = _unit(spelling, rate)
    if found["low_unit"]:
        low_unit, low_size = _unit(found["low_unit"], rate)
        if low_unit != unit:
            return None
        low *= low_size / size
    low, high = sorted((low, high))
    trailing = _TRAILING_BOUND.match(after)
    if _AT_LEAST.search(before) or (trailing and trailing[1]):
        high = math.inf
    elif _AT_MOST.search(before) or trailing:
        low = -math.inf
    sign = {"+": 1, "-": -1}.get(found["low"][0], 0)
    is_clock = bool(_CLOCK.search(written))
    is_step = (
        sign > 0
        or (sign < 0 and unit in ("times", "s", "frames"))
        or _is_a_step("" if is_clock else before, after)
    )
    is_moment = is_a_frame or bool(unit == "s" and (is_clock or re.search(r"\bat $", before)))
    return ValueAmount(low, high, unit, size, sign, is_step, is_moment)


def in_one_unit(amounts: Sequence[ValueAmount | None]) -> list[ValueAmount] | None:
    """Return the amounts in one unit, or None if one is missing or their units differ."""
    known = [each for each in amounts if each]
    measured = [each for each in known if each.unit]
    if len(known) < len(amounts) or len({each.unit for each in measured}) > 1:
        return None

    def converted(amount: ValueAmount) -> ValueAmount:
        size = amount.size
        if measured and not amount.unit:
            # Beside 60%, a bare 0.5 is a fraction and a bare 50 is a percentage: the nearer reading wins.
            usual = _magnitude(measured[0]) + math.log(measured[0].size)
            sizes = (*(each.size for each in measured), 1)
            size = min(sizes, key=lambda each: abs(_magnitude(amount) + math.log(each) - usual))
        unit = measured[0].unit if measured else ""
        return replace(amount, low=amount.low * size, high=amount.high * size, unit=unit, size=1)

    return [converted(each) for each in known]


def _with_plain_numbers(text: str, rate: float | None) -> str:
    """Rewrite times, ratios and numbers in words as digits with a unit."""

    def clock(found: re.Match[str]) -> str:
        parts = reversed(found[1].split(":"))
        seconds = sum(float(part) * 60**place for place, part in enumerate(parts))
        # With no rate, any that is higher than the frames keeps timecodes in their order.
        return f"{seconds + int(found[2] or 0) / (rate or 100):f} s"

    def spelt_out(found: re.Match[str]) -> str:
        word = found[1]
        return f"{_NUMBER_WORDS.index(word) if word in _NUMBER_WORDS else 0.5 if 'half' in word else 1} "

    text = _RATIO.sub(
        lambda found: f"{float(found[1] or found[3]) / int(found[2] or found[4]):f} ratio", text
    )
    text = _MINUTES.sub(lambda found: f"{60 * int(found[1]) + float(found[2]):f} s", _CLOCK.sub(clock, text))
    return text if re.search(r"\d", text) else _SPELT_OUT.sub(spelt_out, text)


def _is_a_step(before: str, after: str) -> bool:
    """Tell "down 3 dB" and "40 px smaller" from "down to 40 px", "bigger, 85 px" and "85 px high"."""
    following = re.match(r" ?((?:to the |further )?[^\W\d_]+)", after)
    if following and (word := following[1].split()[-1]) not in ADJECTIVES and _points_a_way(word):
        return True
    leading = re.search(r"([^\W\d_]+) (?:about |around )?$", before)
    leads = leading and (leading[1] in SIDES or leading[1] in VERBS)
    return bool(leads or _LEADS_TO_A_STEP.search(before))


def _points_a_way(word: str) -> bool:
    return word in COMPARATIVES or word == "too" or direction_of(word) is not None


def _unit(spelling: str, rate: float | None) -> tuple[str, float]:
    unit, size = _UNITS.get(spelling, (spelling.removesuffix("s"), 1))
    return ("s", 1 / rate) if unit == "frames" and rate else (unit, size)


def _number(text: str) -> float:
    is_grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?", text)
    return float(text.replace(",", "" if is_grouped else "."))


def _magnitude(amount: ValueAmount) -> float:
    end = abs(amount.low if math.isfinite(amount.low) else amount.high)
    return math.log(end) if 0 < end < math.inf else 0


def _exceeds(one: float, other: float) -> bool:
    return one > other and not math.isclose(one, other, rel_tol=1e-6)

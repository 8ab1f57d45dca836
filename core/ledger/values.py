"""Compares targets and the values wanted for them, as people and models write them."""

import math
import re
import unicodedata
from collections.abc import Sequence

from core.ledger.entries import Ask

_NUMBER = re.compile(
    r"(?<![\w#.,])(?P<sign>[-+]?)"
    r"(?:(?P<grouped>[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?)|(?P<plain>\d+(?:[.,]\d+)?|\.\d+))"
    r"[\s-]?(?P<unit>%|°|[^\W\d_]*)"
)
_FRAMES = ("f", "fr", "frame", "frames")
# Each spelling's unit, and how many of that unit it is.
_UNITS: dict[str, tuple[str, float]] = {
    spelling: (unit, size)
    for unit, size, spellings in (
        ("s", 0.001, "ms msec msecs millisecond milliseconds"),
        ("s", 1, "s sec secs second seconds"),
        ("s", 60, "min mins minute minutes"),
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


def target_key(target: str) -> str:
    """Return a key that is equal for targets that differ only in case, spacing and punctuation."""
    return "".join(_words(target))


def same_value(first: Ask, second: Ask) -> bool:
    if numbers := _in_one_unit([(first.wanted, first.rate), (second.wanted, second.rate)]):
        return _direction(*numbers) == 0
    return _words(first.wanted) == _words(second.wanted)


def turns_back(first: Ask, second: Ask, third: Ask) -> bool:
    """Return whether three requests reverse: numbers change direction, or words return to the first."""
    if numbers := _in_one_unit([(ask.wanted, ask.rate) for ask in (first, second, third)]):
        return _changes_direction(*numbers)
    return same_value(first, third) and not same_value(first, second)


def goes_against(earlier: Ask, later: Ask) -> bool:
    """Return whether `later` asks for a number back towards the one that `earlier` moved away from."""
    values = [(earlier.now, earlier.rate), (earlier.wanted, earlier.rate), (later.wanted, later.rate)]
    numbers = _in_one_unit(values)
    return numbers is not None and _changes_direction(*numbers)


def undoes(earlier: Ask, later: Ask) -> bool:
    """Return whether `later` undoes `earlier`. Going further the same way, or adding words, does not."""
    if _in_one_unit([(earlier.wanted, earlier.rate), (later.wanted, later.rate)]):
        return goes_against(earlier, later)
    before, after = set(_words(earlier.wanted)), set(_words(later.wanted))
    negated = bool((before ^ after) & {"no", "not", "less", "without"})
    return negated or not (before <= after or after <= before)


def _words(text: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in folded).split()


def _in_one_unit(values: Sequence[tuple[str, float | None]]) -> list[float] | None:
    """Convert (text, frame rate) pairs to numbers in one unit. A bare number takes the others' unit."""
    read = [number for text, rate in values if (number := _read(text, rate))]
    units = {unit for _, unit, _ in read if unit}
    if len(read) < len(values) or len(units) > 1:
        return None
    usual_size = next((size for _, unit, size in read if unit), 1)
    return [amount * (size if unit else usual_size) for amount, unit, size in read]


def _read(text: str, rate: float | None) -> tuple[float, str, float] | None:
    """Return the amount, its unit and that unit's size, or None unless the text holds exactly one number."""
    folded = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text)).replace("×", "x").casefold()
    found = _NUMBER.search(folded)
    if found is None or re.search(r"\d", folded[: found.start()] + folded[found.end() :]):
        return None
    digits = found["grouped"].replace(",", "") if found["grouped"] else found["plain"].replace(",", ".")
    amount, written = float(found["sign"] + digits), found["unit"]
    if written in _FRAMES:
        return (amount, "s", 1 / rate) if rate else (amount, "frames", 1)
    unit, size = _UNITS.get(written, (written.removesuffix("s"), 1))
    return amount, unit, size


def _direction(start: float, end: float) -> int:
    return 0 if math.isclose(start, end, rel_tol=1e-6) else 1 if end > start else -1


def _changes_direction(first: float, second: float, third: float) -> bool:
    return _direction(first, second) * _direction(second, third) < 0

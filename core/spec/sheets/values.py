"""Reading dates, frame numbers and timecodes as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal

from core.errors import BadInput
from core.spec.words import excerpt

DateOrder = Literal["day first", "month first"]

_TIME = r"(?:[T ,]+\d{1,2}:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[.日]?{_TIME}")
_YEAR_LAST = re.compile(rf"(?:[^\W\d]+\.?,? )?(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{{4}}|\d\d){_TIME}")
# Excel counts days from this one. A date that has lost its format shows as that count.
_EXCEL_DAY_ZERO, _LIKELY_DAYS = date(1899, 12, 30), range(36_526, 73_051)
_FRAMES = re.compile(r"([-+]?(?:\d{1,9}|\d{1,3}(?:[, '’]\d{3})+))(?:[.,]00?)? ?(?:f|fr|frames?)?", re.I)
_TIMECODE = re.compile(r"(\d\d?)[:;.]([0-5]\d)[:;.]([0-5]\d)([:;.])(\d{2,3})")
_RANGE = re.compile(r"(.+?) ?(?:[-–—]|\.\.|to) ?(.+)")


def date_order(column: Iterable[str]) -> DateOrder | None:
    """Return the order that a column's dates show, as 25/03/2027 does, or None if they show none or both."""
    orders: set[DateOrder] = set()
    for found in filter(None, map(_YEAR_LAST.fullmatch, column)):
        if len(readings := _readings(found)) == 1:
            orders |= readings.keys()
    return orders.pop() if len(orders) == 1 else None


@lru_cache(maxsize=1024)  # A long list repeats a few dates.
def read_date(text: str, order: DateOrder | None = None) -> str:
    """Return a date in the form 2027-03-04. Raise BadInput if it is not one whole, certain date."""
    if found := _YEAR_LAST.fullmatch(text):
        readings = _readings(found)
        if len(set(readings.values())) == 1:
            return next(iter(readings.values())).isoformat()
        if readings and (order or found[2] == "."):  # Those who write dots put the day first.
            return readings[order or "day first"].isoformat()
        if readings:
            either = " or ".join(f"{each.day} {each:%B}" for each in readings.values())
            raise BadInput(
                f"{excerpt(text)} could be {either}. Write it as {readings['day first']}, year first."
            )
    else:
        with suppress(ValueError, OverflowError):
            return _certain_date(text).isoformat()
    raise BadInput(f"{excerpt(text)} is not a date with a day, month and year. Write it as 2027-03-25.")


def read_frames(text: str) -> str:
    """Return a frame number or a timecode in its plain form. Raise BadInput if it is neither."""
    if found := _FRAMES.fullmatch(text.replace("−", "-")):
        return str(int(re.sub(r"[^-\d]", "", found[1])))
    if found := _TIMECODE.fullmatch(text):
        return f"{int(found[1]):02}:{found[2]}:{found[3]}{';' if found[4] == ';' else ':'}{found[5]}"
    raise BadInput(f"{excerpt(text)} is not a frame number or a timecode. Write it as 1001 or 01:00:00:00.")


def read_range(text: str) -> tuple[str, str] | None:
    """Return the two ends of a range such as 1001-1048, or None if the text is not a range."""
    with suppress(BadInput):
        if len(text) < 40 and (found := _RANGE.fullmatch(text)):
            return read_frames(found[1]), read_frames(found[2])
    return None


def read_detail(name: str, text: str, order: DateOrder | None = None) -> str:
    """Return one of a shot's details in the form in which it is stored."""
    if text and name == "due":
        return read_date(text, order)
    if text and name == "cut_order":
        if not re.fullmatch(r"[0-9]{1,6}(?:\.0)?", text):
            raise BadInput(
                f"{excerpt(text)} is not a whole number. Write the shot's place in the cut, such as 3."
            )
        return str(int(float(text)))
    return read_frames(text) if text and name in ("cut_in", "cut_out", "duration") else text


def _readings(found: re.Match[str]) -> dict[DateOrder, date]:
    first, second, year = int(found[1]), int(found[3]), int(found[4])
    year += 2000 * (year < 100)
    readings: dict[DateOrder, date] = {}
    with suppress(ValueError):
        readings["day first"] = date(year, second, first)
    with suppress(ValueError):
        readings["month first"] = date(year, first, second)
    return readings


def _certain_date(text: str) -> date:
    from dateutil.parser import parse

    if found := _YEAR_FIRST.fullmatch(text) or re.fullmatch(r"(20\d\d)(\d\d)(\d\d)", text):
        return date(*map(int, found.groups()))
    if (found := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text)) and int(found[1]) in _LIKELY_DAYS:
        return _EXCEL_DAY_ZERO + timedelta(days=int(found[1]))
    if len(text) < 60 and re.search(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", text, re.I):
        # The parser takes what the text leaves out from a default, so two defaults show whether it did.
        one, other = (parse(text, default=datetime(2000 + n, n, n), ignoretz=True).date() for n in (1, 3))
        if one == other:
            return one
    raise ValueError(text)

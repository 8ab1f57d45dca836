"""Reading a due date as a person types it. Unlike one in a shot list, it may be told from today."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from core.errors import BadInput
from core.spec.sheets.values import DateOrder, read_date
from core.spec.words import excerpt, tidy

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "eod": 0, "tomorrow": 1, "tmrw": 1}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
# The words that say nothing of the day, as in "by the 4th of March" or "Friday EOD".
_FILLER = re.compile(r"\b(?:by|on|the|of|this|eod(?= ))\b|(?<= )eod\b|,")
# "in two weeks", "3d" or "+3".
_FROM_NOW = re.compile(
    rf"(?:in |\+ ?)?(\d{{1,3}}|{'|'.join(_COUNTS)}) ?(d|days?|w|wks?|weeks?)|\+ ?(\d{{1,3}})"
)
# "fri", "next Friday" or "Fri 8 Jan".
_WEEKDAY = re.compile(r"(next )?((?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\.? ?(.*)")
_ORDINAL = r"(\d\d?)(?:st|nd|rd|th)"
# "4 Mar" or "March 4th", with no year.
_WITH_A_MONTH = re.compile(
    rf"(?:{_ORDINAL}?)[ .-]*(?:{_MONTHS})[a-z]*\.?|(?:{_MONTHS})[a-z]*[ .]*{_ORDINAL}?"
)
_IN_FIGURES = re.compile(r"(\d\d?)([/.-])(\d\d?)\.?")  # "25/3" or "25.3.", with no year.
_LATELY = timedelta(days=60)  # A date with no year is in the past only if it is this recent.


def typed_due(text: str, today: date) -> str:
    """Return a due date in its stored form. Raise BadInput unless the words can mean only one day."""
    if not (typed := tidy(text)):
        return ""
    if certain := _whole_date(typed):
        return certain.isoformat()
    days = list(dict.fromkeys(_readings(tidy(_FILLER.sub(" ", typed.casefold())), today)))
    if len(days) > 1:
        either = " or ".join(f"{each.day} {each:%B}" for each in days)
        raise BadInput(f"{excerpt(typed)} could be {either}. Type the one that you mean.")
    if not days:
        raise BadInput(f"{excerpt(typed)} is not a date. Try 25 March, Friday, in 2 weeks or 2027-03-25.")
    return days[0].isoformat()


def _readings(said: str, today: date) -> Iterator[date]:
    """Yield each day that the words could mean."""
    if said in _DAYS_AHEAD:
        yield today + timedelta(days=_DAYS_AHEAD[said])
    elif found := _FROM_NOW.fullmatch(said):
        count = _COUNTS.get(found[1]) or int(found[1] or found[3])
        yield today + timedelta(days=count * (7 if (found[2] or "").startswith("w") else 1))
    elif found := _WEEKDAY.fullmatch(said):
        yield from _on_a_weekday(found, today)
    elif found := re.fullmatch(_ORDINAL, said):
        ahead = (today + timedelta(days=each) for each in range(62))
        yield from [each for each in ahead if each.day == int(found[1])][:1]
    elif _WITH_A_MONTH.fullmatch(said):
        yield from _in_the_nearest_year(re.sub(r"[.-]", " ", said) + " {}", today)
    elif found := _IN_FIGURES.fullmatch(said):
        yield from _in_the_nearest_year(f"{{}}-{found[3]}-{found[1]}", today)
        if found[2] != ".":  # Those who write dots put the day first.
            yield from _in_the_nearest_year(f"{{}}-{found[1]}-{found[3]}", today)
    else:
        turned = None if "." in said else _whole_date(said, "month first")
        yield from filter(None, (_whole_date(said, "day first"), turned))


def _on_a_weekday(found: re.Match[str], today: date) -> Iterator[date]:
    is_next, name, rest = found.groups()
    for number, weekday in enumerate(_WEEKDAYS):
        if not weekday.startswith(name.removesuffix("s")):
            continue
        if rest:
            yield from (each for each in _readings(rest, today) if each.weekday() == number)
        elif is_next:
            # To some it is the first one to come, and to others it is the one in next week.
            yield today + timedelta(days=(number - today.weekday() - 1) % 7 + 1)
            yield today + timedelta(days=7 + number - today.weekday())
        else:
            yield today + timedelta(days=(number - today.weekday()) % 7)


def _in_the_nearest_year(pattern: str, today: date) -> list[date]:
    days = (_whole_date(pattern.format(today.year + ahead)) for ahead in (-1, 0, 1))
    return [each for each in days if each and each >= today - _LATELY][:1]


def _whole_date(text: str, order: DateOrder | None = None) -> date | None:
    with suppress(BadInput):
        return date.fromisoformat(read_date(text, order))
    return None

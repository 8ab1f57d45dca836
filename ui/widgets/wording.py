"""Formatting numbers, times and lists for the window."""

from collections.abc import Iterable
from datetime import datetime


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def dotted(*parts: str | None) -> str:
    """Join the parts that are not empty with middle dots, more widely spaced than in `core.wording`."""
    return "  ·  ".join(part for part in parts if part)


def listed(names: Iterable[str], most: int = 3) -> str:
    """Join names as "a, b, c and 2 more". `core.wording.listed` names them all, as "a, b and c"."""
    every = list(names)
    shown = ", ".join(every[:most])
    return f"{shown} and {len(every) - most} more" if len(every) > most else shown


def typed_frames(first: int | None, last: int | None) -> str:
    """Format a frame or a range as a person would type it, such as "12" or "12-40"."""
    return "-".join(str(each) for each in (first, last) if each is not None)


def duration(seconds: float) -> str:
    if seconds < 59.95:
        return f"{seconds:.1f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s"


def when(moment: datetime) -> str:
    local = moment.astimezone()
    return f"{local.day} {local:%b %Y, %H:%M}"


def size(count: int) -> str:
    """Format a number of bytes as megabytes or gigabytes."""
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"

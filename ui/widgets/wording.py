"""Numbers and times as the window words them."""

from collections.abc import Iterable
from datetime import datetime


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def dotted(*parts: str | None) -> str:
    return "  ·  ".join(part for part in parts if part)


def listed(names: Iterable[str], most: int = 3) -> str:
    every = list(names)
    shown = ", ".join(every[:most])
    return f"{shown} and {len(every) - most} more" if len(every) > most else shown


def typed_frames(first: int | None, last: int | None) -> str:
    """As a person would type them into a field."""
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
    """Of bytes."""
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"

"""Reading values from a server's JSON, which may have any shape."""

from typing import Any, TypeVar

Json = dict[str, Any]
T = TypeVar("T")


def pick(value: Any, wanted: type[T], *path: str | int) -> T | None:
    """Return the value at `path`, or None if it is missing or not of the wanted type."""
    for step in path:
        try:
            value = value[step]
        except (LookupError, TypeError):
            return None
    return value if isinstance(value, wanted) else None


def tokens(usage: Any, *names: str) -> int | None:
    """Add up these token counts. Return None if the server left them out or gave zeros."""
    total = sum(pick(usage, int, name) or 0 for name in names)
    return total if 0 < total < 1 << 40 else None


def has(listed: list[Any] | None, wanted: str) -> bool | None:
    """Return whether the list holds `wanted`, or None if there is no list."""
    return None if listed is None else wanted in listed

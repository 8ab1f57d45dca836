"""Reads a change that is written out as one, such as "title size: 40 -> 85"."""

import re
from collections.abc import Iterator

_START = r"(?:^|(?<=[.!?;,] )|(?<=[(\[])|(?<=[-–—] )|(?<=:\d\d ))"
_TARGET = r"[^\W\d](?:[\w'’ -]|(?<=\d)\.(?=\d)){0,60}?"
_VALUE = r"(?:[^\s,;()\[\]]|,(?=\d)){1,60}(?: [^\s,;()\[\]]{1,60}){0,2}?"
# The value now follows a colon, which may be left out between two numbers: "title size 40 -> 85".
_BEFORE_NOW = r"(?:: ?| (?=[-+]?\d[^>→=]{0,12}[>→] ?[-+]?\d))"
_END = r"(?=[.!]?(?:$|[)\]])|[.!;,] | [(\[])"
_ARROW = re.compile("->|→|=>|=")
_CHANGE = re.compile(
    rf"{_START}(?P<target>{_TARGET})(?:{_BEFORE_NOW}(?P<now>{_VALUE}))?:?"
    rf" ?(?:{_ARROW.pattern}) ?(?P<wanted>{_VALUE}){_END}",
    re.M,
)


def arrows_in(text: str) -> Iterator[re.Match[str]]:
    """Each match has the groups `target`, `now` and `wanted`."""
    return _CHANGE.finditer(text) if _ARROW.search(text) else iter(())

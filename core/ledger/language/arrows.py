"""Reads a change that is written out as one, such as "title size: 40 -> 85"."""

import re
from collections.abc import Iterator

_VALUE = r"(?:[^\s,;()\[\]]|,(?=\d)){1,60}(?: [^\s,;()\[\]]{1,60}){0,2}?"
# "title size -> 85", or with the value now, "title size: 40 -> 85".
_CHANGE = re.compile(
    rf"(?:^|(?<=[.!?;,] )|(?<=[(\[])|(?<=[-–—] )|(?<=:\d\d ))(?P<target>[^\W\d](?:[\w'’ -]|(?<=\d)\.(?=\d)){{0,60}}?)"
    rf"(?:(?:: ?| (?=[-+]?\d[^>→=]{{0,12}}[>→] ?[-+]?\d))(?P<now>{_VALUE}))?:? ?(?:->|→|=>|=) ?(?P<wanted>{_VALUE})"
    r"(?=[.!]?(?:$|[)\]])|[.!;,] | [(\[])",
    re.M,
)


def arrows_in(text: str) -> Iterator[re.Match[str]]:
    """Each match has the groups `target`, `now` and `wanted`."""
    return _CHANGE.finditer(text) if re.search("->|→|=", text) else iter(())

"""Checking that the whole prompt arrived. Some servers cut it or drop its pictures, and answer anyway.

Token counts alone cannot tell, because honest servers give rough ones or none. So each prompt carries three
marks for the model to repeat, and the counts only decide how much benefit of the doubt it gets.
"""

import re
from typing import Annotated, Literal

from core.models.remote.question import prompt
from core.models.remote.replies.bounds import at_most_letters, bounded_schema
from core.models.remote.replies.failures import CallFault, FaultKind
from core.models.remote.replies.schema import Reply, portable_schema
from core.models.remote.wire import Json, pick

PROMPT_VERSION = "arrival-1"
_MARKS = {"mark_1": "K7Q", "mark_2": "W4X", "mark_3": "J9Z"}
# Characters per token in our prompts. No tokeniser exceeds the first, or falls far below the second.
_SPARSEST, _DENSEST = 5.5, 3.4
_FENCE = re.compile(r"^<(\w+)>\n.*?^</\1>\n", re.MULTILINE | re.DOTALL)

_Mark = Annotated[str, at_most_letters(20)]


class _Arrival(Reply):
    image: Literal["seen", "missing", "not expected"]
    mark_1: _Mark
    mark_2: _Mark
    mark_3: _Mark


def marked(instructions: str, text: str) -> tuple[str, str]:
    """Put a mark at the start, the middle and the end of a prompt, since servers cut at any of the three."""
    first, middle, last = (f"[{name}: {code}]" for name, code in _MARKS.items())
    parts = [f"{first}\n{instructions}", f"{text}\n\n{prompt(PROMPT_VERSION)}\n{last}"]
    half = sum(map(len, parts)) // 2
    index, offset = (0, half) if half < len(parts[0]) else (1, half - len(parts[0]))
    cut = parts[index].rfind("\n", 0, offset) + 1
    for fence in _FENCE.finditer(parts[index]):
        # Inside a fence the mark would read as somebody's words, so it moves to the nearer side.
        if fence.start() < cut < fence.end():
            cut = min(fence.span(), key=lambda side: abs(side - offset))
    parts[index] = f"{parts[index][:cut]}{middle}\n{parts[index][cut:]}"
    return parts[0], parts[1]


def with_arrival(schema: Json, *, bounded: bool = False) -> Json:
    arrival = bounded_schema(_Arrival) if bounded else portable_schema(_Arrival)
    properties = dict(sorted((schema["properties"] | {"arrival": arrival}).items()))
    return schema | {"properties": properties, "required": list(properties)}


def check_whole(found: Json, characters: int, counted: int | None) -> None:
    """Raise CallFault if the reply shows that part of a prompt of this length never reached the model."""
    said = [(pick(found, str, "arrival", name) or "").upper() for name in _MARKS]
    repeated = sum(code in answer for code, answer in zip(_MARKS.values(), said, strict=True))
    if repeated == len(_MARKS):
        return
    short = counted is None or counted < characters / _SPARSEST
    if repeated and (short or "MISSING" in said):
        raise CallFault(FaultKind.PROMPT_TRUNCATED, "the model was shown only part of the prompt")
    # A low count that matches a round context size comes from a cut, not from a rough estimate.
    if short and counted and counted > 128 and -counted % 256 <= 8:
        raise CallFault(FaultKind.PROMPT_TRUNCATED, f"{counted} tokens were read of about {characters // 4}")


def says_no_picture(found: Json) -> bool:
    return (pick(found, str, "arrival", "image") or "").casefold() == "missing"


def counts_a_picture(counted: int | None, characters: int) -> bool:
    """Return whether a token count is higher than text of this length could give on its own."""
    return counted is not None and counted > characters / _DENSEST + 24


def counts_text_alone(counted: int | None, characters: int) -> bool:
    plausible = counted is not None and counted > characters / (2 * _SPARSEST)
    return plausible and not counts_a_picture(counted, characters)

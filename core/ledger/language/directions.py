"""The qualities that people ask for more or less of, and the words that say which way."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Direction:
    quality: str  # Such as "size". It is empty for words such as "more" and "down", which suit any quality.
    sign: int  # 1 for more of the quality and -1 for less.


_WORDS = {
    "bigger": Direction("size", 1),
    "smaller": Direction("size", -1),
    "louder": Direction("volume", 1),
    "quieter": Direction("volume", -1),
}


def direction_of(words: str) -> Direction | None:
    """Return the one way that a value such as "10% bigger", "less warm" or "a bit to the left" points."""
    found = {_WORDS[word] for word in re.findall(r"\w+", words.casefold()) if word in _WORDS}
    return found.pop() if len(found) == 1 else None

"""A field's flags (required, minor and its timing), and the ways in which people write them."""

import re
from dataclasses import dataclass

from core.errors import BadInput
from core.spec.model import SpecField, Timing
from core.spec.timing import extract_timing, parse_timing, timing_text
from core.spec.words import excerpt, key, tidy, without_quoted

_REQUIRED = r"required|mandatory|essential|critical|must(?:[ -]haves?)?"
_MINOR = r"minor|optional|nice[ -]to[ -]haves?|low priority"
_FLAG = rf"{_REQUIRED}|{_MINOR}"
_BRACKETS = re.compile(r" ?[(\[]([^()\[\]]{1,80})[)\]]")
_AT_AN_END = (
    re.compile(rf"(?:[,;.!]| [-–—|]+) ({_FLAG})[.!]?$", re.I),
    re.compile(rf"^({_FLAG})(?::| [-–—]) ", re.I),
)
_YES = {"true", "yes", "y", "1", "on", "x", "✓", "✔", "✅", "☑"}
_NO = {"false", "no", "n", "0", "off", "", "-", "–", "—", "n/a", "null"}


@dataclass(frozen=True)
class FieldFlags:
    required: bool = False
    minor: bool = False
    timing: Timing | None = None

    @classmethod
    def of(cls, field: SpecField) -> "FieldFlags":
        return cls(field.required, field.minor, field.timing)

    def __or__(self, other: "FieldFlags") -> "FieldFlags":
        if self.timing and other.timing and self.timing != other.timing:
            raise BadInput(
                f"The field has two timings, {timing_text(self.timing)} and {timing_text(other.timing)}. "
                "Keep one, or make two fields."
            )
        return FieldFlags(
            self.required or other.required, self.minor or other.minor, self.timing or other.timing
        )


NO_FLAGS = FieldFlags()


def importance(label: str) -> FieldFlags | None:
    """Return the flags that a label such as "Must have" gives to what is under it, or None."""
    said = re.sub(r" (?:fields?|items?|elements?)$", "", key(label))
    if re.fullmatch(_REQUIRED, said):
        return FieldFlags(required=True)
    return FieldFlags(minor=True) if re.fullmatch(_MINOR, said) else None


def parse_flags(text: str) -> FieldFlags | None:
    """Parse text that holds only flags, such as "required, at 0:03". Return None if it holds more."""
    flags = NO_FLAGS
    for part in filter(None, map(tidy, re.split(r"[;/]|,(?!\d)", text))):
        found = importance(part) or _timing_flag(part)
        if found is None:
            return None
        flags |= found
    return flags


def _timing_flag(text: str) -> FieldFlags | None:
    # A timing needs a word such as "at". Without one, "(3)" is a count and "(16:10)" is an aspect ratio.
    if not re.match(r"at |@|frame |throughout|somewhere|(?:in|on) (?:every )?frame", text, re.I):
        return None
    try:
        return FieldFlags(timing=parse_timing(text))
    except BadInput:
        return None


def extract_flags(text: str, context: str = "") -> tuple[str, FieldFlags]:
    """Return a name or statement without its flags, and the flags. Quoted text is left alone."""
    flags = NO_FLAGS
    for found in reversed(list(_BRACKETS.finditer(without_quoted(text)))):
        if (inside := parse_flags(found[1])) and inside != NO_FLAGS:
            flags |= inside
            text = text[: found.start()] + text[found.end() :]
    text = tidy(text)
    while True:
        shorter, timing = extract_timing(text, context)
        flags |= FieldFlags(timing=timing)
        for pattern in _AT_AN_END:
            if end := pattern.search(without_quoted(shorter)):
                flags |= importance(end[1]) or NO_FLAGS
                shorter = tidy(shorter[: end.start()] + shorter[end.end() :])
        if shorter == text:
            return text, flags
        text = shorter


def option_flags(option: str, value: str) -> FieldFlags:
    """Return the flags that one option of a field, or one column of a table, sets."""
    said = tidy(value).casefold()
    if option == "timing":
        return FieldFlags(timing=parse_timing(value))
    if option == "frame":
        return FieldFlags(timing=parse_timing(f"frame {said.removeprefix('frame')}" if said else ""))
    if named := importance(said):
        return named
    if option == "priority":
        if said in {"high", "low"}:
            return FieldFlags(required=said == "high", minor=said == "low")
        if said in _NO | {"normal", "medium", "should", "should have", "default", "standard", "major"}:
            return NO_FLAGS
        raise BadInput(f"{excerpt(value)} is not a priority. Write required, minor or normal.")
    if said in _NO:
        return NO_FLAGS
    if said not in _YES:
        raise BadInput(f"{option} is {excerpt(value)}. Write yes or no.")
    return importance(option) or FieldFlags(timing=parse_timing(option))

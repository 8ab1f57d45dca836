"""The two things that a brief can declare. Only a whole line or row declares."""

import re
from collections.abc import Iterable
from typing import Literal

from core.spec.model import SpecField
from core.spec.words import key

Declaration = Literal["no text", "sound none"]

_NAMES: dict[Declaration, str] = {"no text": "text|lettering", "sound none": "sound|audio"}


def declared_by(statement: str, name: str = "") -> Declaration | None:
    said = key(statement)
    for declaration, names in _NAMES.items():
        if re.fullmatch(rf"no (?:{names})|(?:{names}) none", said):
            return declaration
        if said in {"none", "no"} and re.fullmatch(names, key(name)):
            return declaration
    return None


def declarations_of(fields: Iterable[SpecField]) -> tuple[Declaration, ...]:
    """A field that holds only at some moment declares nothing about the whole film."""
    whole = (field for field in fields if field.timing is None or field.timing.mode == "throughout")
    return tuple(dict.fromkeys(filter(None, (declared_by(field.expect, field.name) for field in whole))))

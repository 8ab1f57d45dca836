"""The two things that a brief can declare: "no text" and "sound none"."""

import re
from collections.abc import Iterable

from core.spec.model import Declaration, SpecField
from core.spec.words import key

DECLARATION_FIELD_NAMES: dict[Declaration, str] = {"no text": "text", "sound none": "sound"}
_NAMES: dict[Declaration, str] = {"no text": "text|lettering", "sound none": "sound|audio"}


def declared_by(statement: str, name: str = "") -> Declaration | None:
    """Return the declaration that a whole statement makes. One inside a longer statement does not count."""
    said = key(statement)
    for declaration, names in _NAMES.items():
        if re.fullmatch(rf"no (?:{names})|(?:{names}) none", said):
            return declaration
        if said in {"none", "no"} and re.fullmatch(names, key(name)):
            return declaration
    return None


def declarations_of(fields: Iterable[SpecField]) -> tuple[Declaration, ...]:
    """Return the declarations that fields make, ignoring fields that need hold in only part of a film."""
    whole = (field for field in fields if field.timing is None or field.timing.mode == "throughout")
    return tuple(dict.fromkeys(filter(None, (declared_by(field.expect, field.name) for field in whole))))

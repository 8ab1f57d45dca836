"""The loudness that a brief asks for."""

import math
import re

from core.frozen import Frozen
from core.spec.model import Spec
from core.spec.words import key, without_quoted

_TOLERANCE, _ROUGH_TOLERANCE = 1.0, 2.0  # LU

_UNIT = r"(?:lufs|lkfs)\b"
_NUMBER = r"\d{1,2}(?:[.,]\d+)?"
_TOLERANCE_GIVEN = rf"\(?\s*(?:±|\+/?-|\+/ -|plus or minus)\s*(?P<tolerance>{_NUMBER})"
# Loudness is never positive, so a figure means the same with or without its sign.
_FIGURES = re.compile(
    rf"(?<![\d.])(?P<first>{_NUMBER})\s*(?:{_UNIT})?\s*(?:(?:to|and|-|\.\.+)\s*-?\s*(?P<second>{_NUMBER}))?"
    rf"\s*(?:db\s*)?(?:{_UNIT})?[\s,]*(?:integrated[\s,]*)?(?:{_TOLERANCE_GIVEN})?(?:\s*{_UNIT})?"
)
_QUIETER = r"\b(?:at most|max(?:imum)?|under|below|up to|quieter|lower|less)\b|[<≤]"
_LOUDER = r"\b(?:at least|min(?:imum)?|over|above|louder|higher|more|exceed(?:s|ing)?)\b|[>≥]"
_NOT_THE_WHOLE_MIX = re.compile(r"momentary|short.term|dialog|music|voice|\bvo\b|\bif\b|\bunless\b")


class LoudnessTarget(Frozen):
    quietest: float
    loudest: float
    wanted: str
    in_a_field: bool  # and so checked by the audit as well

    def allows(self, integrated: float) -> bool:
        return self.quietest <= round(integrated, 1) <= self.loudest


def loudness_target(spec: Spec) -> LoudnessTarget | None:
    """None where the brief gives no integrated loudness, or gives several."""
    statements = [(f"{_label(field.name, field.expect)}{field.expect}", True) for field in spec.fields]
    statements += [(note, False) for note in spec.notes]
    found = [target for text, in_a_field in statements for target in _targets(text, in_a_field)]
    return found[0] if len({target.wanted for target in found}) == 1 else None


def _label(name: str, statement: str) -> str:
    """A field's name can hold its unit or its bound. A bare statement's name only repeats it."""
    return "" if key(name) in key(statement) else f"{name}: "


def _targets(statement: str, in_a_field: bool) -> list[LoudnessTarget]:
    text = re.sub("[−–—]", "-", without_quoted(statement).casefold())
    if named := re.fullmatch(rf"(.*{_UNIT}.*|(?:\w+ )?loudness): (-\s*{_NUMBER})", text):
        text = f"{named[1]} {named[2]} lufs"
    return [
        _target(clause, figures, in_a_field)
        for clause in re.split(r"[;]|[,.]\s+(?!±|\+)", text)
        for figures in _FIGURES.finditer(clause)
        if re.search(_UNIT, figures[0]) and not _NOT_THE_WHOLE_MIX.search(clause)
    ]


def _target(clause: str, figures: re.Match[str], in_a_field: bool) -> LoudnessTarget:
    first, second, tolerance = (
        float(found.replace(",", ".")) if found else None
        for found in figures.group("first", "second", "tolerance")
    )
    level = -(first or 0.0)
    around = clause[: figures.start()] + " ".join(
        re.findall(r"^\s*(?:or \w+|max\w*|min\w*)", clause[figures.end() :])
    )
    quieter, louder = bool(re.search(_QUIETER, around)), bool(re.search(_LOUDER, around))
    if re.search(r"\b(?:no|not|never)\b|n['’]t", around):
        quieter, louder = louder, quieter
    if second is not None:
        low, high = sorted((level, -second))
        wanted = f"{low:g} to {high:g} LUFS"
    elif quieter != louder and tolerance is None:
        low, high = (-math.inf, level) if quieter else (level, math.inf)
        wanted = f"{level:g} LUFS or {'quieter' if quieter else 'louder'}"
    else:
        if tolerance is None:
            tolerance = (
                _ROUGH_TOLERANCE if re.search(r"about|around|approx|roughly|~", around) else _TOLERANCE
            )
        low, high = level - tolerance, level + tolerance
        wanted = f"{level:g} LUFS (±{tolerance:g} LU)"
    return LoudnessTarget(quietest=low, loudest=high, wanted=wanted, in_a_field=in_a_field)

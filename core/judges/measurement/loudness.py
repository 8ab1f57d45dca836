"""Reads the loudness that a brief asks for."""

import math
import re

from core.frozen import Frozen
from core.spec.model import Spec, SpecField
from core.spec.words import key, without_quoted

_TOLERANCE, _ROUGH_TOLERANCE = 1.0, 2.0  # LU

_UNIT = r"(?:db\s*)?(?:lufs|lkfs)\b"
_NUMBER = r"\d{1,2}(?:[.,]\d+)?"
# Loudness is never positive, so a figure means the same with or without its sign.
_FIGURES = re.compile(
    rf"""(?<![\w.])(?P<first>{_NUMBER}) \s*(?:{_UNIT})?
    (?:\s*(?:to|and|-|\.\.+)\s*-?\s*(?P<second>{_NUMBER}) \s*(?:{_UNIT})?)?
    (?:\s*integrated)?
    (?:[\s(]*(?:±|\+/?-|plus\ or\ minus)\s*(?P<tolerance>{_NUMBER}) \s*(?:{_UNIT})?)?""",
    re.VERBOSE,
)
_CLAUSE_END = re.compile(r";|[,.]\s+(?![±+])|\b(?:and|with|but)\b(?!\s*-?\d)|(?<=dbtp)|(?<=dbfs)")
_QUIETER = re.compile(r"\b(?:at most|max(?:imum)?|under|below|up to|quieter|lower|less)\b|[<≤]")
_LOUDER = re.compile(r"\b(?:at least|min(?:imum)?|over|above|louder|higher|more|exceed(?:s|ing)?)\b|[>≥]")
_NEGATED = re.compile(
    r"(?:\bno|\bnot|\bnever|n['’]t) (?:be |go |any )*(?:\w+er|more|less|exceed|above|below)"
)
_ROUGHLY = re.compile(r"about|around|approx|roughly|~")
_NOT_THE_WHOLE_MIX = re.compile(r"momentary|short.term|dialog|voice|\bvo\b|\bif\b|\bunless\b")


class LoudnessTarget(Frozen):
    quietest: float
    loudest: float
    wanted: str
    in_a_field: bool  # and so checked by the audit as well

    def allows(self, integrated: float) -> bool:
        return self.quietest <= round(integrated, 1) <= self.loudest


def loudness_target(spec: Spec) -> LoudnessTarget | None:
    """Return the brief's integrated loudness, or None if it gives none or gives several."""
    statements = [
        *((_spelt_out(field), True) for field in spec.fields),
        *((note, False) for note in spec.notes),
    ]
    found = [
        _target(clause, figures, in_a_field)
        for statement, in_a_field in statements
        for clause in _CLAUSE_END.split(re.sub("[−–—]", "-", without_quoted(statement).casefold()))
        for figures in _FIGURES.finditer(clause)
        if re.search(_UNIT, figures[0]) and not _NOT_THE_WHOLE_MIX.search(clause)
    ]
    return found[0] if len({target.wanted for target in found}) == 1 else None


def _spelt_out(field: SpecField) -> str:
    """Return a field's statement with its name in front, since the name can hold the unit or the bound."""
    name = key(field.name)
    if name in key(field.expect):
        return field.expect
    is_bare_figure = re.fullmatch(rf"[-−–]\s*{_NUMBER}", field.expect)
    unit = " LUFS" if is_bare_figure and re.search(rf"{_UNIT}|loudness$", name) else ""
    return f"{name}: {field.expect}{unit}"


def _target(clause: str, figures: re.Match[str], in_a_field: bool) -> LoudnessTarget:
    level = -_number(figures["first"])
    quieter, louder = bool(_QUIETER.search(clause)), bool(_LOUDER.search(clause))
    if _NEGATED.search(clause):
        quieter, louder = louder, quieter
    if figures["second"]:
        low, high = sorted((level, -_number(figures["second"])))
        wanted = f"{low:g} to {high:g} LUFS"
    elif quieter != louder and not figures["tolerance"]:
        low, high = (-math.inf, level) if quieter else (level, math.inf)
        wanted = f"{level:g} LUFS or {'quieter' if quieter else 'louder'}"
    else:
        usual = _ROUGH_TOLERANCE if _ROUGHLY.search(clause) else _TOLERANCE
        tolerance = _number(figures["tolerance"]) if figures["tolerance"] else usual
        low, high = level - tolerance, level + tolerance
        wanted = f"{level:g} LUFS (±{tolerance:g} LU)"
    return LoudnessTarget(quietest=low, loudest=high, wanted=wanted, in_a_field=in_a_field)


def _number(written: str) -> float:
    return float(written.replace(",", "."))

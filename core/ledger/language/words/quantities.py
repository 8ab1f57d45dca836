"""Numbers with their units, in figures or in words: "85 px", "three dB", "60-70 px", "0:02"."""

import re
from dataclasses import dataclass, replace

from core.ledger.language.words.vocabulary import listed

SMALL_NUMBERS = listed("""zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen""")
_TENS = listed("twenty thirty forty fifty sixty seventy eighty ninety")
_NUMBERS = {word: number for number, word in enumerate(SMALL_NUMBERS)} | {
    word: 20 + 10 * place for place, word in enumerate(_TENS)
}
_UNITS = {
    spelling: unit
    for unit, spellings in {
        "px": "px pixel pixels", "pt": "pt pts point points", "%": "% percent pct pc", "x": "x × times",
        "dB": "db dbs dbfs decibel decibels", "LUFS": "lufs lkfs", "K": "k kelvin", "°": "° degree degrees",
        "s": "s sec secs second seconds", "ms": "ms millisecond milliseconds",
        "min": "min mins minute minutes",
        "frames": "f fr frame frames", "stops": "stop stops ev", "mm": "mm", "bpm": "bpm", "fps": "fps",
        "cm": "cm centimetres centimeters", "m": "m metre metres meter meters",
    }.items()
    for spelling in spellings.split()
}  # fmt: skip
QUALITY_OF_UNIT = {
    "px": "size", "pt": "size", "dB": "volume", "LUFS": "volume", "K": "warmth", "stops": "brightness",
    "s": "duration", "ms": "duration", "min": "duration", "frames": "duration", "time": "timing",
    "°": "angle", "mm": "lens", "bpm": "speed", "fps": "frame rate", "cm": "size", "m": "size",
}  # fmt: skip
_FACTORS = {"half": 0.5, "halve": 0.5, "halved": 0.5, "twice": 2, "double": 2, "doubled": 2, "triple": 3}
_PARTS = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4}

UNIT = "|".join(sorted(map(re.escape, _UNITS), key=len, reverse=True))
_DIGIT = "|".join(SMALL_NUMBERS[1:10])
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{_DIGIT}))?|{'|'.join(SMALL_NUMBERS)})\b"
_IN_WORDS = rf"(?:a|{_DIGIT})[ ]hundred\b(?:[ ](?:and[ ])?{_BELOW_100})?|{_BELOW_100}"
_FIGURES = r"\d{1,6}(?:\.\d{1,3})?"
_SINGLE = r"(?:second|stop|db|frame|minute|metre|meter)\b"
QUANTITY = rf"""(?:
    (?P<time>\d{{1,2}}(?:[:;]\d\d){{1,3}}(?:\.\d{{1,3}})?(?!\d)|frame[ ]\d{{1,7}}\b)
  | (?:(?P<between>between|around|about)[ ])?(?P<low>{_FIGURES})(?(between)[ ](?:and|to)[ ]|[-–])
    (?P<high>{_FIGURES})[ ]?(?P<range_unit>{UNIT})(?![^\W_])
  | (?P<factor>{"|".join(_FACTORS)})\b(?!(?:[ ]an?)?[ ]{_SINGLE})
  | (?:(?P<sign>(?<![\w%])[-+−]|minus[ ]|plus[ ](?=\d))?
       (?P<figures>\d{{1,3}}(?:,\d{{3}})\b|\d{{1,9}}(?:[.,]\d{{1,6}})?|\.\d{{1,6}})
     | (?P<minus>minus[ ])?(?P<words>{_IN_WORDS})(?P<and_half>[ ]and[ ]a[ ]half)?
     | (?:a[ ]|one[ ])?(?P<part>half|third|quarter)(?:[ ]of)?(?:[ ]an?)?(?=[ ]{_SINGLE})
     | a[ ](?P<share>third|quarter)\b(?=[ ](?:\w+er|more|less|of|the)\b|[ ]?(?:[.,!?]|$))
     | (?P<couple>(?:a[ ])?couple(?:[ ]of)?)(?=[ ](?:{UNIT})\b)
     | (?<=another[ ])(?={_SINGLE})
     | a(?:[ ]full|[ ]whole)?(?=[ ]{_SINGLE}(?![ ](?:logo|title|shot|look|line|pass|version)))
    )(?:[ -]?(?P<unit>{UNIT}|per[ ]cent))?(?![^\W_])
)"""


@dataclass(frozen=True)
class WrittenNumber:
    number: float
    unit: str  # "time" is a moment of the film, and "x" is a factor.
    signed: bool = False
    written: str = ""  # Only a moment and a range keep their own spelling.

    def __str__(self) -> str:
        unit = self.unit.removesuffix("s") if self.number == 1 and len(self.unit) > 4 else self.unit
        space = "" if unit in ("", "%", "x", "°") else " "
        return self.written or f"{self.number:.10g}{space}{unit}"


def quantity_of(found: re.Match[str]) -> WrittenNumber:
    """Read a match of `QUANTITY`, which is to be compiled as verbose and without regard to case."""
    said = {name: (text or "").lower() for name, text in found.groupdict().items()}
    if said["time"]:
        parts = re.findall(r"[\d.]+", said["time"])
        order = sum(float(part) * 60**place for place, part in enumerate(reversed(parts)))
        return WrittenNumber(order, "time", written=said["time"])
    if said["low"]:
        high = WrittenNumber(float(said["high"]), _UNITS[said["range_unit"]])
        return replace(high, written=f"{said['low']}-{high}")
    if said["factor"]:
        return WrittenNumber(_FACTORS.get(said["factor"], 2), "x")
    if said["share"]:
        return WrittenNumber(round(100 * _PARTS.get(said["share"], 0)), "%")
    if figures := said["figures"]:
        number = float(figures.replace(",", "" if re.fullmatch(r"\d+,\d{3}", figures) else "."))
    elif said["words"]:
        hundreds, hundred, rest = said["words"].rpartition("hundred")
        number = sum(_NUMBERS.get(word, 0) for word in re.findall(r"\w+", rest))
        number += 100 * _NUMBERS.get(hundreds.strip(), 1) * bool(hundred) + 0.5 * bool(said["and_half"])
    else:
        number = 2 if said["couple"] else round(_PARTS.get(said["part"], 1), 2)
    sign = (said["sign"] or said["minus"]).strip()
    unit = _UNITS.get(said["unit"], "%" if said["unit"] else "")
    return WrittenNumber(-number if sign in ("-", "−", "minus") else number, unit, signed=bool(sign))

"""Screens an observer's remarks. One that breaks the protocol is kept, but is marked as uncertain."""

import re

from core.judges.audit.inventory import InventorySection, Line
from core.media.pixels import Box

_MOST_CHARACTERS = 400
_DOUBT = re.compile(r"^\W*uncertain\b\W*", re.IGNORECASE)
_QUOTED = re.compile(r"\"[^\"]*\"|“[^”]*”")
_VAGUE_COUNT = (
    r"several|some|many|few|numerous|multiple|various|countless|dozens|hundreds|lots of|plenty of"
    r"|a (?:couple|number|handful|lot) of|(?:about|around|roughly|approximately|at least) "
    r"(?:a dozen|\d+\b(?! ?(?:°|%|degrees))"
    r"|(?:two|three|four|five|six|seven|eight|nine|ten)(?![ -](?:third|quarter)))"
)
_PRAISE = (
    r"beautiful(?:ly)?|stunning(?:ly)?|gorgeous|lovely|masterful(?:ly)?|masterpiece|impressive|excellent|amazing"
    r"|breathtaking|captivating|exquisite(?:ly)?|expertly|skil+fully|elegant(?:ly)?|pleasing|high[ -]quality"
    r"|well[ -](?:done|composed|executed|crafted|made)"
)
_INTENT = (
    r"(?:intended|meant|designed|supposed) (?:to|as|for)|intentional(?:ly)?|deliberate(?:ly)?|symboli[sz]\w+"
    r"|(?:aims?|tries|trying|wants?|wanted) to|to (?:convey|evoke|suggest|emphasi[sz]e)"
    r"|the (?:artist|creator|maker)"
)
_HEDGE = r"uncertain|perhaps|maybe|possibly|probably|might|may be|could be|hard to (?:tell|say)"
_UNFIT = re.compile(rf"\b(?:{_VAGUE_COUNT}|{_PRAISE}|{_INTENT}|{_HEDGE})\b", re.IGNORECASE)


def one_line(text: str) -> str:
    """Put a model's text on one line, so that it cannot pass for more lines of the inventory."""
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())


def is_doubtful(text: str) -> bool:
    """Return whether text has a vague count, praise, a guess at intent or a hedge outside quotes."""
    return bool(_UNFIT.search(_QUOTED.sub("", text)))


def remark_lines(
    section: InventorySection, said: list[str], about: str = "", box: Box | None = None
) -> list[Line]:
    return [
        Line(
            section=section,
            text=about + _DOUBT.sub("", text)[:_MOST_CHARACTERS],
            source="describer",
            uncertain=is_doubtful(text),
            boxes=(box,) if box else (),
        )
        for text in dict.fromkeys(map(one_line, said))
        if _DOUBT.sub("", text)
    ]

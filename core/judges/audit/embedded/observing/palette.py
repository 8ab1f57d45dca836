"""The inventory's lines on colour, all measured from the pixels."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from core.judges.audit.embedded.paint import colour_shares, small_copy
from core.judges.audit.inventory import Line, RuledOut, Trait

# Every hue, in degrees, that someone might call by each name: a "red" fox is orange, and "green" hills are
# often yellow. A colour is ruled out only when none of these is there.
_WIDEST_HUES = {
    "red": (325, 30),
    "orange": (5, 55),
    "yellow": (28, 85),
    "green": (52, 190),
    "cyan": (140, 220),
    "blue": (175, 275),
    "purple": (235, 340),
    "pink": (285, 25),
    "brown": (345, 60),
}
# Shares of the picture. A trace is a speck of about five pixels square in the copy that is searched.
_DOMINANT, _LESSER, _SCARCE, _TRACE = 0.25, 0.08, 0.01, 0.0001
_SEARCHED_SIDE = 512
# A pixel whose channels differ by less than this, from 0 to 1, has no colour that anyone would name.
_TINTED = 0.06


def colour_lines(image: Image.Image) -> Iterator[Line]:
    pixels = small_copy(image).reshape(-1, 3)
    for colour, share in colour_shares(pixels).items():
        if share >= _LESSER:
            rank = "dominant" if share >= _DOMINANT else "lesser"
            text = f"{colour.capitalize()} is a {rank} colour ({share:.0%} of the picture)."
            yield _measured(text, Trait(topic=f"{rank} colour", value=colour))
    widest = _widest_shares(image)
    for topic, limit, wording in (
        ("palette", _SCARCE, "Under 1% of the picture could be called any of these"),
        ("colour", _TRACE, "Nothing in the picture could be called any of these"),
    ):
        if lacking := tuple(colour for colour, share in widest.items() if share < limit):
            yield _measured(f"{wording}: {', '.join(lacking)}.", RuledOut(topic=topic, values=lacking))
    warmth = float((pixels[:, 0] - pixels[:, 2]).mean())
    temperature = "warm" if warmth > 0 else "cool"
    fact = Trait(topic="temperature", value=temperature)
    yield _measured(f"The colours are {temperature}.", fact, sure=abs(warmth) >= 0.1)
    chroma = float(np.percentile(np.ptp(pixels, axis=1), 85))
    saturation = "vivid" if chroma > 0.3 else "muted"
    fact = Trait(topic="saturation", value=saturation)
    yield _measured(f"The colours are {saturation}.", fact, sure=not 0.1 < chroma < 0.55)
    if chroma >= 0.2:
        # Sepia has colour, but only of one kind.
        warm_and_cool = min(widest["blue"], max(widest["red"], widest["yellow"])) >= _LESSER
        lacking = ("black and white", "monochrome") if warm_and_cool else ("black and white",)
        text = f"The picture has too much colour to be {' or '.join(lacking)}."
        yield _measured(text, RuledOut(topic="colouring", values=lacking))


def _widest_shares(image: Image.Image) -> dict[str, float]:
    copy = image.copy()
    copy.thumbnail((_SEARCHED_SIDE, _SEARCHED_SIDE), Image.Resampling.BOX)
    hue = np.asarray(copy.convert("HSV"))[..., 0] * (360 / 255)
    tinted = np.ptp(np.asarray(copy), axis=-1) >= _TINTED * 255
    return {
        colour: float((tinted & ((hue - first) % 360 <= (last - first) % 360)).mean())
        for colour, (first, last) in _WIDEST_HUES.items()
    }


def _measured(text: str, fact: Trait | RuledOut, *, sure: bool = True) -> Line:
    return Line(section="colour", text=text, source="measurement", uncertain=not sure, fact=fact)

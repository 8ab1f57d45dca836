"""The inventory's sections on the picture as a whole: scenery, depth, background and light."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image

from core.judges.audit.embedded import things
from core.judges.audit.embedded.observing.interview import SURE, likeliest
from core.judges.audit.embedded.observing.notes import InterviewNotes
from core.judges.audit.embedded.observing.nouns import nouns_in
from core.judges.audit.embedded.observing.picks import time_lines
from core.judges.audit.embedded.paint import inside, small_copy
from core.judges.audit.inventory import InventorySection, Line, Thing, Trait
from core.media.pixels import Box

# How much brighter one side of a thing must be to show where the light is.
_LIT_SIDE = 0.05


def composition_lines(notes: InterviewNotes, image: Image.Image) -> Iterator[Line]:
    for depth in ("foreground", "midground", "background"):
        if nouns := nouns_in([notes.said[depth]]):
            others = nouns_in(notes.said[other] for other in ("foreground", "background") if other != depth)
            sure = depth != "midground" and all(
                notes.present.get(noun, 0) >= SURE and noun not in others for noun in nouns
            )
            text = f"In the {depth} there is {' and '.join(map(things.with_article, nouns))}."
            yield Line(section="composition", text=text, source="describer", uncertain=not sure)
    yield from _background(notes, image)


def scenery_lines(notes: InterviewNotes) -> Iterator[Line]:
    """Yield the colours of scenery such as a sky. It has no box, so describer and pixels must agree."""
    caption = notes.said["caption"].lower().replace("gray", "grey")
    backdrop = nouns_in([notes.said["background"]])
    for noun in notes.confirmed:
        if things.is_outlined(noun):
            continue
        for colour, share in notes.surroundings.items():
            told = f"{colour} {noun}" in caption
            if (told and share >= 0.2) or (backdrop == [noun] and share >= 0.85):
                text, fact = f"The {noun} is {colour}.", Thing(noun=noun, traits=(colour,))
                yield Line(section="subjects", text=text, source="measurement", fact=fact)


def _background(notes: InterviewNotes, image: Image.Image) -> Iterator[Line]:
    small = small_copy(image)
    behind = ~inside([figure.box for figure in notes.figures])
    if behind.mean() < 0.15:
        return
    colour, share = likeliest(notes.surroundings)
    text = f"The background is {colour} ({share:.0%} of it)."
    yield _trait("composition", "background colour", colour, text, sure=share >= 0.7)
    light = small.mean(-1)
    roughness = float(np.percentile(np.hypot(*np.gradient(light))[behind], 75))
    detail = "plain" if roughness < 0.02 else "busy"
    sure = not 0.01 < roughness < 0.04
    yield _trait("composition", "background detail", detail, f"The background is {detail}.", sure=sure)
    level = float(np.median(light[behind]))
    tone = "dark" if level < 0.45 else "light"
    sure = not 0.28 < level < 0.65
    yield _trait("composition", "background tone", tone, f"The background is {tone}.", sure=sure)


def light_lines(notes: InterviewNotes, image: Image.Image) -> Iterator[Line]:
    # Only a thing of one colour shows the light by its shading, and one flat face shows nothing.
    plain = [
        each
        for each in notes.figures
        if each.certain
        and things.is_small(each.noun)
        and max(each.paint.colours.values()) >= 0.7
        and abs(each.paint.lean) > 0.01
    ]
    leans = [figure.paint.lean for figure in plain]
    if leans and abs(lean := float(np.median(leans))) >= _LIT_SIDE / 2:
        side = "left" if lean > 0 else "right"
        agreeing = sum(each * np.sign(lean) >= _LIT_SIDE for each in leans)
        sure = agreeing >= 2 and agreeing >= 0.66 * len(leans)
        text = f"The light comes from the {side}: {agreeing} of {len(leans)} things are brighter there."
        yield _trait("light", "light direction", side, text, sure=sure, boxes=[each.box for each in plain])
    else:
        text = "The shading shows no side that the light comes from."
        yield Line(section="light", text=text, source="measurement", uncertain=True)
    level = float(np.median(small_copy(image).mean(-1)))
    brightness = "dark" if level < 0.4 else "bright"
    sure = not 0.22 < level < 0.58
    yield _trait("light", "brightness", brightness, f"The picture is {brightness}.", sure=sure)
    yield from time_lines(notes, level)


def _trait(
    section: InventorySection, topic: str, value: str, text: str, *, sure: bool, boxes: Sequence[Box] = ()
) -> Line:
    fact = Trait(topic=topic, value=value)
    return Line(
        section=section, text=text, source="measurement", uncertain=not sure, boxes=tuple(boxes), fact=fact
    )

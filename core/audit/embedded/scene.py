"""The inventory's sections on the picture as a whole: composition, light, colour, medium and marks."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from core.audit.embedded import things
from core.audit.embedded.figures import CLEAR_LEAD
from core.audit.embedded.interview import SURE, likeliest
from core.audit.embedded.lexicon import values_of
from core.audit.embedded.notes import Notes
from core.audit.embedded.nouns import nouns_in
from core.audit.embedded.paint import colour_shares, inside, small_copy
from core.audit.inventory import Lettering, Line, Section, Source, Thing, Trait
from core.media.pixels import Box

_STAMP = re.compile(
    r"©|\(c\)|copyright|watermark|www\.|\.com\b|stock|preview|sample|proof|draft", re.IGNORECASE
)
# How much brighter one side of a thing must be to show where the light is.
_LIT_SIDE = 0.05


def composition_lines(notes: Notes, image: Image.Image) -> Iterator[Line]:
    yield from _framing(notes)
    # On renders whose camera was known, this answer was little better than chance.
    yield _surveyed(notes, "composition", "viewpoint", "The viewpoint is {}.", trusted=False)
    # A studio render is neither indoors nor out, but the describer will pick one and be sure.
    real = likeliest(notes.survey["medium"])[0] != "3D render"
    yield _surveyed(notes, "composition", "setting", "The scene is {}.", trusted=real)
    for depth in ("foreground", "midground", "background"):
        if nouns := nouns_in([notes.said[depth]]):
            others = nouns_in(notes.said[other] for other in ("foreground", "background") if other != depth)
            sure = depth != "midground" and all(
                notes.present.get(noun, 0) >= SURE and noun not in others for noun in nouns
            )
            text = f"In the {depth} there is {' and '.join(map(things.with_article, nouns))}."
            yield Line(section="composition", text=text, source="describer", uncertain=not sure)
    yield from _background(notes, image)


def scenery_lines(notes: Notes, image: Image.Image) -> Iterator[Line]:
    """A sky or a wall has no box to measure, so the describer places it and the pixels must agree."""
    shares = colour_shares(small_copy(image)[_behind(notes)])
    caption = notes.said["caption"].lower().replace("gray", "grey")
    backdrop = nouns_in([notes.said["background"]])
    for noun in notes.named:
        if things.is_outlined(noun) or notes.present[noun] < SURE:
            continue
        for colour, share in shares.items():
            told = f"{colour} {noun}" in caption
            if (told and share >= 0.2) or (backdrop == [noun] and share >= 0.85):
                fact = Thing(noun=noun, traits=(colour,))
                yield Line(
                    section="subjects", text=f"The {noun} is {colour}.", source="measurement", fact=fact
                )


def _behind(notes: Notes) -> NDArray[np.bool_]:
    """The cells of a small copy that no figure covers."""
    return ~inside([figure.box for figure in notes.figures])


def _framing(notes: Notes) -> Iterator[Line]:
    """From the size of the subject, since the describer calls nearly everything a close-up."""
    subjects = [
        each for each in notes.figures if not each.doubtful and not things.is_kind_of(each.noun, "furniture")
    ]
    if not subjects:
        return
    main = max(subjects, key=lambda figure: figure.box.area)
    area = main.box.area
    value = "close-up" if area >= 0.3 else "wide shot" if area <= 0.08 else "medium shot"
    sure = area >= 0.5 or area <= 0.04
    text = f"The framing is {things.with_article(value)}: the largest {main.noun} fills {area:.0%} of it."
    yield _trait("composition", "framing", value, text, sure=sure, boxes=[main.box])


def _background(notes: Notes, image: Image.Image) -> Iterator[Line]:
    small = small_copy(image)
    behind = _behind(notes)
    if behind.mean() < 0.15:
        return
    colour, share = likeliest(colour_shares(small[behind]))
    text = f"The background is {colour} ({share:.0%} of it)."
    yield _trait("composition", "background colour", colour, text, sure=share >= 0.7)
    light = small.mean(-1)
    roughness = float(np.percentile(np.hypot(*np.gradient(light))[behind], 75))
    detail = "plain" if roughness < 0.02 else "busy"
    sure = not 0.01 < roughness < 0.04
    yield _trait("composition", "background detail", detail, f"The background is {detail}.", sure=sure)
    level = float(np.median(light[behind]))
    tone = "dark" if level < 0.45 else "light"
    yield _trait(
        "composition", "background tone", tone, f"The background is {tone}.", sure=not 0.28 < level < 0.65
    )


def light_lines(notes: Notes, image: Image.Image) -> Iterator[Line]:
    # Only a thing of one colour shows the light by its shading, and one flat face shows nothing.
    plain = [
        each
        for each in notes.figures
        if each.settled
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
        yield _trait(
            "light", "light direction", side, text, sure=sure, boxes=[figure.box for figure in plain]
        )
    else:
        yield Line(
            section="light",
            text="The shading shows no side that the light comes from.",
            source="measurement",
            uncertain=True,
        )
    # On renders whose lamps were known, the describer called every shadow soft.
    yield _surveyed(notes, "light", "light quality", "The shadows are {}.", trusted=False)
    level = float(np.median(small_copy(image).mean(-1)))
    brightness = "dark" if level < 0.4 else "bright"
    yield _trait(
        "light", "brightness", brightness, f"The picture is {brightness}.", sure=not 0.22 < level < 0.58
    )
    outdoors = notes.survey["setting"]["outdoors"] >= SURE
    agrees = (likeliest(notes.survey["time"])[0] == "night") == (level < 0.25)
    yield _surveyed(notes, "light", "time", "It is {}.", trusted=outdoors and agrees)


def colour_lines(image: Image.Image) -> Iterator[Line]:
    pixels = small_copy(image).reshape(-1, 3)
    shares = colour_shares(pixels)
    for colour, share in shares.items():
        if share >= 0.1:
            rank = "dominant" if share >= 0.25 else "lesser"
            text = f"{colour.capitalize()} is a {rank} colour ({share:.0%} of the picture)."
            yield _trait("colour", "dominant colour", colour, text, sure=share >= 0.25)
    for colour in values_of("colour"):
        if shares.get(colour, 0) < 0.02:
            fact = Trait(topic="dominant colour", value=colour, holds=False)
            yield Line(
                section="colour",
                text=f"Under 2% of the picture is {colour}.",
                source="measurement",
                fact=fact,
            )
    warmth = float((pixels[:, 0] - pixels[:, 2]).mean())
    temperature = "warm" if warmth > 0 else "cool"
    yield _trait(
        "colour", "temperature", temperature, f"The colours are {temperature}.", sure=abs(warmth) >= 0.07
    )
    chroma = float(np.percentile(np.ptp(pixels, axis=1), 85))
    saturation = "vivid" if chroma > 0.3 else "muted"
    yield _trait(
        "colour", "saturation", saturation, f"The colours are {saturation}.", sure=not 0.15 < chroma < 0.5
    )


def medium_lines(notes: Notes) -> Iterator[Line]:
    yield _surveyed(notes, "medium", "medium", "The medium is {}.", trusted=True)
    for medium, chance in notes.survey["medium"].items():
        if chance <= 0.1:
            yield Line(
                section="medium",
                text=f"This is not {things.with_article(medium)}.",
                source="describer",
                confidence=round(1 - chance, 2),
                fact=Trait(topic="medium", value=medium, holds=False),
            )


def mark_lines(notes: Notes, lettering: Sequence[Line]) -> Iterator[Line]:
    runs = [line for line in lettering if isinstance(line.fact, Lettering)]
    stamps = [line for line in runs if _STAMP.search(line.text)]
    chance = notes.checks["watermark"]
    # The describer takes any lettering for a watermark, so its "yes" needs lettering that reads like one.
    marked = chance >= 0.5 or bool(stamps)
    sure = bool(stamps) and chance >= SURE if marked else chance <= 1 - SURE or not runs
    yield Line(
        section="lettering",
        text="There is a watermark." if marked else "There is no watermark.",
        source="describer",
        confidence=round(chance if marked else 1 - chance, 2),
        uncertain=not sure,
        boxes=tuple(box for line in stamps for box in line.boxes),
        fact=Trait(topic="watermark", value="present", holds=marked),
    )
    # It can tell a garbled picture, but not a sixth finger, so its "no" proves nothing.
    garbled = notes.checks["artefacts"]
    yield Line(
        section="lettering",
        text="The picture is garbled."
        if garbled >= 0.5
        else "Nothing is grossly garbled; small artefacts are beyond this model.",
        source="describer",
        confidence=round(max(garbled, 1 - garbled), 2),
        uncertain=garbled < 0.95,
        fact=Trait(topic="artefacts", value="present") if garbled >= 0.5 else None,
    )


def _surveyed(notes: Notes, section: Section, topic: str, wording: str, *, trusted: bool) -> Line:
    value, chance = likeliest(notes.survey[topic])
    # Much of the describer's weight goes to answers that were not offered, so a clear lead counts too.
    runner_up = max(each for other, each in notes.survey[topic].items() if other != value)
    clear = chance >= SURE or chance >= max(0.5, CLEAR_LEAD * runner_up)
    line = _trait(section, topic, value, wording.format(value), sure=trusted and clear, source="describer")
    return line.model_copy(update={"confidence": round(chance, 2)})


def _trait(
    section: Section,
    topic: str,
    value: str,
    text: str,
    *,
    sure: bool,
    source: Source = "measurement",
    boxes: Sequence[Box] = (),
) -> Line:
    fact = Trait(topic=topic, value=value)
    return Line(section=section, text=text, source=source, uncertain=not sure, boxes=tuple(boxes), fact=fact)

"""Ray-traced scenes with statements whose truth follows from the scene, as `accuracy` reads them."""

import random

from PIL import ImageDraw, ImageFont, ImageOps

from core.calibration.synthetic.scenes import Solid, render

COLOURS = ("red", "green", "blue", "yellow", "purple")
SYNONYMS = {"red": "crimson", "green": "emerald", "blue": "cobalt", "purple": "violet", "sphere": "ball"}
NUMBERS = ("no", "one", "two", "three", "four", "five")
TITLES = {"OPEN LATE": "OPEN LAKE", "NEW SEASON": "NEW REASON", "GRAND TOUR": "GRAND HOUR"}


def rendered_cases(folder, first, count):
    """Scenes are numbered, so that some can be studied and others left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    return [_case(folder, number) for number in range(first, first + count)]


def _case(folder, number):
    chance = random.Random(number)
    many, one = chance.sample(("sphere", "cube"), 2)
    count, colours = chance.choice((1, 2, 3)), chance.sample(COLOURS, 5)
    shapes = [many] * count
    shapes.insert(at := chance.choice((0, count)), one)
    depth = chance.choice((-1.6, 1.4))
    things = [
        Solid(
            shape, colour, (1.6 * (place - count / 2), 0.5, depth * (place == at) + chance.uniform(-0.2, 0.2))
        )
        for place, (shape, colour) in enumerate(zip(shapes, colours, strict=False))
    ]
    picture, mirrored = render(tuple(things)), number % 2
    if mirrored:
        picture, things = ImageOps.mirror(picture), things[::-1]
    title = chance.choice(sorted(TITLES))
    ImageDraw.Draw(picture).text((24, 18), title, "white", ImageFont.load_default(34))
    picture.save(folder / f"{number}.png")

    odd = next(each for each in things if each.shape == one)
    row, unused = [each for each in things if each.shape == many], colours[-1]
    side, other_side = ("left", "right")[:: 1 if odd is things[0] else -1]
    nearness = ("in front of", "behind")[:: 1 if depth > 0 else -1]
    lit = ("left", "right")[:: -1 if mirrored else 1]
    said = {word: SYNONYMS.get(word, word) for word in (*COLOURS, many, one)}
    # Each kind's wording, with what makes it true and what makes it false.
    statements = [
        ("count", f"{{}} {many}s in all", NUMBERS[count], NUMBERS[count + 1]),
        ("synonym", f"a {{}} {said[one]}, please", said[odd.colour], said[unused]),
        ("negated", f"none of the {many}s should be {{}}", unused, row[0].colour),
        ("compound", f"a {odd.colour} {one} and a {{}} {many}, but no people", row[-1].colour, unused),
        ("position", f"keep the {one} to the {{}} of the {row[0].colour} {many}", side, other_side),
        ("depth", f"the {one} sits {{}} the {row[0].colour} {many}", *nearness),
        ("light", "key light from the {}", *lit),
        ("framing", f"the {one} is {{}}", "fully in frame", "cut off by the frame"),
        ("lettering", 'the title reads "{}"', title, TITLES[title]),
        ("medium", "this should be {}", "CG", "a photo"),
    ]
    if count > 1:
        statements += [
            ("rank", f"the leftmost {many} is {{}}", row[0].colour, row[-1].colour),
            ("comparison", f"{{}} {many}s than {one}s", "more", "fewer"),
        ]
    fields = [
        {"kind": kind, "expect": wording.format(word), "holds": holds}
        for kind, wording, *words in statements
        for word, holds in zip(words, (True, False), strict=True)
    ]
    return {"image": f"{number}.png", "source": "rendered", "fields": fields}

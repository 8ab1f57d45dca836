"""Damaging a picture by a known amount, from 0 for none to 1 for severe."""

import random
from collections.abc import Callable

from PIL import Image, ImageDraw, ImageFilter, ImageFont

Damage = Callable[[Image.Image, float], Image.Image]


def cropped(image: Image.Image, amount: float) -> Image.Image:
    """Crop the picture off centre, and scale it back up to its size."""
    lost_x, lost_y = (0.55 * amount * side for side in image.size)
    box = (0.7 * lost_x, 0.3 * lost_y, image.width - 0.3 * lost_x, image.height - 0.7 * lost_y)
    return image.resize(image.size, Image.Resampling.LANCZOS, box)


def colour_shifted(image: Image.Image, amount: float) -> Image.Image:
    """Add a colour cast, which shows in greys too."""
    shifts = (90 * amount, -45 * amount, 60 * amount)
    return image.point([min(255, max(0, round(level + shift))) for shift in shifts for level in range(256)])


def blurred(image: Image.Image, amount: float) -> Image.Image:
    return image.filter(ImageFilter.GaussianBlur(amount * max(image.size) / 90))


def patched(image: Image.Image, amount: float) -> Image.Image:
    """Paste upside-down pieces of the picture over it. A larger amount adds to the same patches."""
    result, chance, side = image.copy(), random.Random(7), min(image.size) // 5
    for _ in range(round(20 * amount)):
        source, place = (
            (chance.randrange(image.width - side), chance.randrange(image.height - side)) for _ in range(2)
        )
        piece = image.crop((*source, source[0] + side, source[1] + side))
        result.paste(piece.transpose(Image.Transpose.ROTATE_180), place)
    return result


DAMAGES: dict[str, Damage] = {
    "crop": cropped,
    "colour shift": colour_shifted,
    "blur": blurred,
    "patches": patched,
}


def wrecked(image: Image.Image, amount: float) -> Image.Image:
    for damage in (cropped, patched, colour_shifted, blurred):
        image = damage(image, amount)
    return image


def lettered(image: Image.Image, words: str) -> Image.Image:
    """Write words on a white band along the top of the picture."""
    result, size = image.copy(), image.width // 28
    draw = ImageDraw.Draw(result)
    draw.rectangle((0, 0, image.width, size * (1.3 * words.count("\n") + 2)), "white")
    draw.multiline_text((size / 2, size / 3), words, "black", ImageFont.load_default(size))
    return result

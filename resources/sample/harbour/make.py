"""Draws and scores the six shots of Harbour Light, beside this file. It needs the Inter typeface.

    python -m resources.sample.harbour.make

A boat sails at sunset and is caught by a storm. The keeper climbs the tower and lights the lamp, whose beam
finds the boat, and by dawn it is home. The second version of sh020 has a bigger boat, and that of sh030 has
warmer windows. On two frames of sh050 a bucket was never rendered.
"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from resources.sample.film.make import (
    HEIGHT,
    RATE,
    SAMPLE_RATE,
    WIDTH,
    Plane,
    X,
    Y,
    encode,
    gradient,
    inside,
    paint,
    rgb,
    ridge,
    sky,
    stars,
)

Outline = Sequence[tuple[float, float]]
LAMP, FINE = "#ffdf94", 4  # Shapes are drawn FINE times too large, which smooths their edges.


def shape(
    picture: Plane, colour: str, points: Outline, at: complex, size: complex = 1, cover: float = 1
) -> None:
    """Fill a polygon whose y points up. `at` moves it, and `size` both scales and turns it."""
    placed = np.array([complex(x, -y) for x, y in points]) * size + at
    left, top = max(0, int(placed.real.min()) - 1), max(0, int(placed.imag.min()) - 1)
    right, bottom = min(WIDTH, int(placed.real.max()) + 2), min(HEIGHT, int(placed.imag.max()) + 2)
    if right > left and bottom > top:
        mask = Image.new("L", ((right - left) * FINE, (bottom - top) * FINE))
        corners = (placed - complex(left, top)) * FINE
        ImageDraw.Draw(mask).polygon([(each.real, each.imag) for each in corners], 255)
        paint(picture[:, top:bottom, left:right], rgb(colour), np.asarray(mask.reduce(FINE)) / 255 * cover)


def box(left: float, bottom: float, right: float, top: float) -> Outline:
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def oval(x: float, y: float, wide: float, high: float) -> Outline:
    return [(x + wide * np.cos(turn), y + high * np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 40)]


def glow(picture: Plane, colour: str, at: complex, reach: float, strength: float) -> None:
    paint(picture, rgb(colour), strength * np.exp(-np.hypot(X - at.real, Y - at.imag) / reach))


def ease(seconds: float, start: float, length: float) -> float:
    part = min(1, max(0, (seconds - start) / length))
    return part * part * (3 - 2 * part)


def clouds(picture: Plane, seed: int, level: int, shift: float, colour: str, under: str) -> None:
    phases = np.random.default_rng(seed).random(3) * 9
    lobes = sum(abs(np.sin((X + shift) / 190 * 1.9**n + phase)) * 46 / 2**n for n, phase in enumerate(phases))
    paint(picture, gradient({level - 130: colour, level + 70: under}), inside(level + np.float32(lobes) - Y))


def waves(
    picture: Plane, level: int, height: float, span: float, phase: float, crest: str, deep: str
) -> None:
    turn = X / span + phase
    line = level - height * (np.sin(turn) - 0.22 * np.cos(2 * turn) + 0.3 * np.sin(turn * 0.43 + level))
    top = int(line.min()) - 1
    water, depth = picture[:, top:], (Y - line).astype(np.float32)[top:]
    colour = rgb(deep) + (rgb(crest) - rgb(deep)) * np.exp(-np.maximum(depth, 0) / (30 + height))
    paint(water, colour, inside(depth))


def mirror(picture: Plane, shore: int, seconds: float, deep: str) -> None:
    for row in range(shore, HEIGHT):
        near = row - shore
        ripple = near * 0.05 * (np.sin(7 * np.sqrt(near) - seconds * 3) + np.sin(near * 0.45 + seconds * 2))
        picture[:, row] = picture[:, shore - 1 - near, np.clip(X[0] + ripple, 0, WIDTH - 1).astype(int)]
    paint(picture, rgb(deep), inside(Y - shore) * np.clip(0.25 + (Y - shore) / 330, 0, 0.92))


def boat(picture: Plane, at: complex, size: complex, hull: str, sail: str, jib: str) -> None:
    part = partial(shape, picture, at=at, size=size)
    belly = np.linspace(0, 1, 12)
    part(sail, [(2, 22), *((-52 * (1 - t) - 11 * np.sin(np.pi * t) + 2, 24 + 98 * t) for t in belly)])
    part(jib, [(9, 22), *((9 + 49 * (1 - t) + 7 * np.sin(np.pi * t), 21 + 88 * t) for t in belly)])
    part(hull, box(3, 8, 6.5, 130))
    part(jib, [(3, 130), (-15, 126), (3, 122)])
    part(hull, [(-62, 15), (-20, 11), (30, 13), (70, 21), (56, 2), (42, -9), (-48, -9), (-58, 2)])
    part(hull, [(-46, 10), (-45, 21), (-39, 21), (-37, 10)])
    part(hull, oval(-42, 24, 3, 3))
    part(LAMP, oval(-58, 21, 2.2, 3))


def tower(picture: Plane, at: complex, size: float, wall: str, band: str, dark: str, glass: str) -> None:
    """Draw the lighthouse, which stands on `at` and has its lamp 216 above that."""
    part = partial(shape, picture, at=at, size=size)
    for index, low in enumerate(range(0, 200, 40)):
        foot, head = 31 - low * 0.065, 31 - (low + 40) * 0.065
        part(
            band if index % 2 else wall,
            [(-foot, low - 1), (foot, low - 1), (head, low + 40), (-head, low + 40)],
        )
    part(dark, [(12, -1), (31, -1), (18, 200), (7, 200)], cover=0.35)
    part(glass, box(-14, 202, 14, 230))
    part(dark, [(-18, 193), (18, 193), (26, 200), (26, 203), (-26, 203), (-26, 200)])
    part(dark, [(-19, 229), (19, 229), (11, 239), (1, 245), (0, 256), (-1, 245), (-11, 239)])
    for x in (-25, -14, 14, 25):
        part(dark, box(x - 0.7, 202, x + 0.7, 230 if abs(x) < 20 else 211))
    for side in (-1, 1):
        part(dark, box(side * 14, 210, side * 25.7, 211))


def house(picture: Plane, at: complex, size: float, wall: str, roof: str) -> None:
    part = partial(shape, picture, at=at, size=size)
    part(wall, box(-24, -8, 24, 30))
    part(roof, box(11, 35, 17, 53))
    part(roof, [(-29, 29), (29, 29), (0, 52)])
    for x in (-15, 6):
        part(LAMP, box(x, 11, x + 9, 22))


def headland(picture: Plane, at: complex, size: float, colour: str) -> None:
    edge = [(-600, 26), (-250, 18), (-110, 3), (60, 1), (84, -14), (92, -48), (118, -62), (131, -104)]
    shape(
        picture, colour, [*edge, (170, -122), (205, -160), (260, -175), (260, -400), (-600, -400)], at, size
    )


def beam(picture: Plane, at: complex, angle: float, spread: float, strength: float) -> None:
    along = (X - at.real) * np.cos(angle) + (Y - at.imag) * np.sin(angle)
    across = (Y - at.imag) * np.cos(angle) - (X - at.real) * np.sin(angle)
    width = 6 + spread * np.maximum(along, 0)
    cover = np.exp(-((across / width) ** 4)) * np.clip(along / 20, 0, 1) / (1 + abs(along) / 900)
    paint(picture, rgb(LAMP), (strength * cover).astype(np.float32))


def gulls(picture: Plane, at: complex, seconds: float, colour: str) -> None:
    for index, place in enumerate((0, 58 - 26j, 104 + 12j)):
        lift = 3 + 5 * np.sin(seconds * 7 + index * 2)
        wings = [(-15, lift), (-6, 5), (0, 1), (6, 5), (15, lift), (6, 2), (0, -3), (-6, 2)]
        shape(picture, colour, wings, at + place + seconds * 22, 1 - index * 0.15)


def setting_out(seconds: float) -> Plane:
    stops = {0: "#33306b", 220: "#c4607a", 400: "#ffab66", 480: "#ffd08a"}
    picture = sky(stops, (880, 400 + seconds * 7, 70), "#fff0c4", 0.55)
    ridge(picture, 21, 478, 26, 0, "#c9707a", "#f5a57c")
    at = complex(250 - seconds * 5, 340)
    tower(picture, at, 0.9, "#f6c9ae", "#b23f52", "#2a1c3d", "#6b4a70")
    house(picture, at - 95, 0.9, "#d9a395", "#2a1c3d")
    headland(picture, at, 0.9, "#2a1c3d")
    mirror(picture, 480, seconds, "#2b2452")
    rocking = np.exp(0.03j * np.sin(seconds * 2.4))
    boat(picture, complex(610 + seconds * 52, 566), 1.25 * rocking, "#20162f", "#ffe7cf", "#d9484f")
    gulls(picture, 520 + 210j, seconds, "#3a2549")
    return picture


def storm(seconds: float, size: float) -> Plane:
    picture = sky({0: "#101c2c", 250: "#2f5563", 460: "#7fa39c"}, (760, 330, -40), "#c4d8c4", 0.45)
    clouds(picture, 5, 120, seconds * 70, "#1d3343", "#35596a")
    clouds(picture, 6, 20, seconds * 140, "#0c1624", "#1b3042")
    waves(picture, 450, 20, 70, seconds * 2.0, "#4d8088", "#2a5563")
    waves(picture, 510, 34, 110, seconds * 2.2 + 2, "#3f7f86", "#1b4254")
    turn = seconds * 2.3
    at = complex(600 + seconds * 16, 530 - 34 * np.sin(turn + 4))
    boat(picture, at, size * np.exp(-0.26j * np.cos(turn + 4)), "#0a1420", "#d5dcd2", "#c2434b")
    waves(picture, 565, 46, 150, turn, "#37838a", "#0f2c40")
    waves(picture, 680, 52, 210, seconds * 2.7 + 1, "#1e5566", "#08182a")
    for x, y in np.random.default_rng(2).random((46, 2)):
        fall = (y * 900 + seconds * 820) % 900 - 90
        shape(
            picture, "#cfe6e6", box(0, 0, 1.6, 54), complex(x * 1600 - fall * 0.4, fall), np.exp(0.38j), 0.22
        )
    return picture


def climbing(seconds: float, light: str) -> Plane:
    rise = 190 * ease(seconds, -0.4, 2.9)
    picture = sky({0: "#0b1430", 400: "#22406b", 720: "#4b7391"}, (960, 230 + rise * 0.1, 52), "#dbe9f5", 0.3)
    ridge(picture, 9, 610, 70, seconds * 6, "#1b3357", "#2f5375")
    at, size = complex(470, 720 + rise), 3.3
    tower(picture, at, size, "#9fb3cc", "#7a3350", "#0c1226", "#2b4468")
    for index, (x, y) in enumerate(((-8, 52), (2, 92), (-7, 132), (-1, 170))):
        lit = ease(seconds, index * 0.45 - 0.1, 0.3)
        pane = [*oval(x, y + 10, 4, 4)[:20], (x - 4, y), (x + 4, y)]
        shape(picture, "#0c1226", pane, at, size)
        shape(picture, light, pane, at, size, lit)
        glow(picture, light, at + complex(x, -y - 7) * size, 42, 0.6 * lit)
    return picture


def lighting(seconds: float) -> Plane:
    picture = sky({0: "#070d24", 720: "#2a4a73"}, (0, 0, -900), "#000000", 0)
    stars(picture, seconds)
    lit, size = ease(seconds, 0.6, 0.9), 11 + seconds * 0.3
    lamp = complex(560, 380)
    at = lamp + 216j * size
    part = partial(shape, picture, at=at, size=size)
    beam(picture, lamp, -0.02, 0.2, 0.75 * lit)
    tower(picture, at, size, "#7f93b3", "#7a3350", "#0c1226", "#1d3252")
    part("#e89a4a", box(-13.3, 203, 13.3, 229), cover=0.85 * lit)
    part("#0c1226", [(-0.5, 203), (7.5, 203), (5, 210), (2, 210)])
    for ring, colour in enumerate(("#ffc56e", "#ffdf94", "#fff6d8")):
        lens = oval(3.5, 216.5, 5.5 - ring * 1.5, 7.5 - ring * 2)
        part(("#35527a", "#456690", "#5d80a8")[ring], lens)
        part(colour, lens, cover=lit)
    reach = 2.5 * ease(seconds, 0, 0.6) - 2 * ease(seconds, 1.5, 0.8)
    part("#0c1226", [(-11.5, 203), (-10.8, 213), (-9.5, 215.6), (-7, 215.6), (-6, 213), (-5.4, 203)])
    part("#0c1226", [(-8, 215), (-2.2, 211.5 + reach), (-2.4, 210.3 + reach), (-8, 212)])
    part("#0c1226", oval(-8.1, 217.3, 1.7, 1.9))
    part("#0c1226", [(-10, 218), (-5.2, 218), (-6.6, 218.8), (-6.6, 219.9), (-9.9, 219.7)])
    glow(picture, LAMP, lamp + 3.5 * size, 130, 0.6 * lit)
    return picture


def found(seconds: float) -> Plane:
    picture = sky({0: "#060c22", 300: "#14305a", 500: "#35658a"}, (0, 0, -900), "#000000", 0)
    stars(picture, seconds)
    at = complex(190, 390)
    lamp = at - 216j * 0.95
    waves(picture, 490, 6, 44, seconds * 1.5, "#2a5880", "#17375c")
    beam(picture, lamp, 0.02 + 0.36 * ease(seconds, -0.2, 1.7), 0.13, 0.62)
    tower(picture, at, 0.95, "#8fa5c4", "#6d3050", "#080e20", "#fff2c8")
    house(picture, at - 100, 0.95, "#4b5f85", "#080e20")
    headland(picture, at, 0.95, "#080e20")
    glow(picture, LAMP, lamp, 46, 0.85)
    waves(picture, 555, 12, 70, seconds * 1.7 + 2, "#25547c", "#102a4c")
    where, size = (
        complex(1010 - seconds * 26, 580 + 7 * np.sin(seconds * 2)),
        np.exp(0.09j * np.cos(seconds * 2)),
    )
    heading_home, unlit = picture[:, :, ::-1], picture.copy()
    boat(heading_home, WIDTH - where.conjugate(), 1.35 * size, "#080e20", "#ffeec6", "#ee6a55")
    boat(unlit[:, :, ::-1], WIDTH - where.conjugate(), 1.35 * size, "#080e20", "#3d5a80", "#3b3358")
    picture += (unlit - picture) * (1 - ease(seconds, 0.7, 0.7))
    waves(picture, 595, 16, 95, seconds * 1.9, "#1f4c74", "#0a1c38")
    waves(picture, 680, 22, 140, seconds * 2.1 + 4, "#143658", "#061126")
    if round(seconds * RATE) in (40, 41):
        picture[:, 256:384, 640:768] = 0
    return picture


def home(seconds: float) -> Plane:
    stops = {0: "#2c6a86", 250: "#8dbab5", 410: "#fbd9ae", 500: "#ffc491"}
    picture = sky(stops, (930, 425 - seconds * 10, 54), "#fffbe6", 0.55)
    ridge(picture, 31, 478, 50, seconds * 4, "#8aa6ab", "#f1c9a8")
    tower(picture, 1150 + 484j, 0.5, "#fbe9d6", "#c9595a", "#35505f", "#ffe9b0")
    shape(picture, "#35505f", [(-95, -18), (-60, 1), (140, 4), (140, -18)], 1150 + 484j)
    for index, wall in enumerate(("#d9755f", "#f0d6b0", "#5f8f9c", "#e8b05f", "#f3e4cf", "#b85a5c")):
        house(picture, complex(40 + index * 74, 476), 1.5 - index % 3 * 0.17, wall, "#2b4252")
    shape(picture, "#22394a", box(0, 0, 540, 22), 500j)
    mirror(picture, 500, seconds, "#1d4a5e")
    across = WIDTH - 760 + 110 * (1 - np.exp(-seconds * 0.6))
    rocking = np.exp(0.015j * np.sin(seconds * 2))
    boat(picture[:, :, ::-1], complex(across, 580), 1.45 * rocking, "#1b2c3c", "#fff4e0", "#d9484f")
    gulls(picture, 930 + 270j, seconds, "#35505f")
    card, face = Image.new("L", (WIDTH, HEIGHT)), ImageFont.truetype("InterDisplay-Medium.otf", 64)
    ImageDraw.Draw(card).text((WIDTH / 2, 175), "HARBOUR LIGHT", 255, face, "ms")
    paint(picture, rgb("#fffaf0"), np.asarray(card, np.float32) / 255 * ease(seconds, 0.3, 0.7))
    return picture


def score(frames: int, notes: Sequence[int], surf: float) -> Plane:
    """A chord, a bell that picks out its notes, and the sea. Both ends fade quickly, so no cut clicks."""
    time = np.arange(frames * SAMPLE_RATE // RATE) / SAMPLE_RATE
    noise = np.random.default_rng(notes[0]).normal(size=(2, len(time)))
    sea = np.fft.irfft(
        np.fft.rfft(noise) / (1 + np.fft.rfftfreq(len(time), 1 / SAMPLE_RATE) / 350), len(time)
    )
    mix = surf * sea / sea.std() * (0.7 + 0.3 * np.sin(time * 2.3))
    for place, note in enumerate(notes):
        turn, since = 2 * np.pi * 440 * 2 ** ((note - 69) / 12) * time, np.maximum(time - place * 0.45, 0)
        bell = (
            (np.sin(2 * turn) + 0.25 * np.sin(6 * turn)) * np.exp(-since * 2.6) * np.minimum(since * 200, 1)
        )
        mix += 0.45 * np.sin([turn * 0.999, turn * 1.001]) + np.outer(
            (0.9, 0.5) if place % 2 else (0.5, 0.9), bell
        )
    return np.asarray(0.13 * mix * np.minimum(np.minimum(time, time[-1] - time) / 0.03, 1), np.float32)


# Each file's picture, its length in frames, its chord, and how loud the sea is.
SHOTS: dict[str, tuple[Callable[[float], Plane], int, tuple[int, ...], float]] = {
    "sh010_v001": (setting_out, 72, (50, 57, 62, 66), 0.15),
    "sh020_v001": (partial(storm, size=1.1), 60, (47, 54, 59, 62), 0.7),
    "sh020_v002": (partial(storm, size=2.1), 60, (47, 54, 59, 62), 0.7),
    "sh030_v001": (partial(climbing, light="#cfeaff"), 48, (52, 55, 59, 64), 0.35),
    "sh030_v002": (partial(climbing, light="#ffc56e"), 48, (52, 55, 59, 64), 0.35),
    "sh040_v001": (lighting, 60, (43, 55, 62, 71), 0.2),
    "sh050_v001": (found, 60, (45, 57, 61, 64), 0.3),
    "sh060_v001": (home, 72, (50, 57, 66, 74), 0.1),
}

if __name__ == "__main__":
    for name, (draw, length, chord, sea_level) in SHOTS.items():
        pictures = (draw(frame / RATE) for frame in range(length))
        encode(Path(__file__).with_name(f"hbr_{name}.mp4"), pictures, score(length, chord, sea_level), 25)

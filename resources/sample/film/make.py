"""Draws and scores the sample film's four versions, beside this file. It needs the Inter typeface.

Version 1 drops to black and is too loud. Version 2 mends both, and gains a flash. Version 3 mends the
flash, and the black is back. It also has the longer opening and the bigger moon that the client asked for.
Version 4 has no faults and is trimmed again, but has lost the bigger moon, which nobody asked for.
The title follows the client: 60, 85, 40 and 40 px.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

WIDTH, HEIGHT, RATE, FRAMES, SAMPLE_RATE = 1280, 720, 24, 168, 48_000
Plane = NDArray[Any]

X = np.arange(WIDTH, dtype=np.float32)[None, :]
Y = np.arange(HEIGHT, dtype=np.float32)[:, None]


@dataclass(frozen=True)
class Take:
    title_size: int
    decibels: float = 0.0
    black: range = range(0)
    flash: range = range(0)
    lead_in: int = 0  # Frames before frame 0 of the other takes. `black` and `flash` do not count them.
    moon: int = 46  # Its radius.


TAKES = (
    Take(60, decibels=6, black=range(30, 34)),
    Take(85, flash=range(70, 72)),
    Take(40, black=range(30, 34), lead_in=12, moon=70),
    Take(40),
)


def rgb(name: str) -> Plane:
    return np.array(ImageColor.getrgb(name), np.float32)[:, None, None]


def gradient(stops: dict[int, str]) -> Plane:
    """Colours by height, as three columns."""
    colours = np.array([ImageColor.getrgb(name) for name in stops.values()]).T
    return np.array([np.interp(Y, list(stops), channel) for channel in colours], np.float32)


def paint(picture: Plane, colour: Plane, cover: Plane) -> None:
    picture += (colour - picture) * cover


def inside(depth: Plane) -> Plane:
    """Coverage with a smooth edge, from the distance inside a shape."""
    return (depth + 0.5).clip(0, 1)


def sky(stops: dict[int, str], orb: tuple[float, float, float], light: str, glow: float) -> Plane:
    picture = np.broadcast_to(gradient(stops), (3, HEIGHT, WIDTH)).copy()
    depth = orb[2] - np.hypot(X - orb[0], Y - orb[1])
    paint(picture, rgb(light), np.maximum(inside(depth), glow * np.exp(np.minimum(depth, 0) / 130)))
    return picture


def stars(picture: Plane, seconds: float) -> None:
    for x, y, phase in np.random.default_rng(7).random((110, 3)):
        left, top = int(x * (WIDTH - 2)), int(y * y * 330)
        picture[:, top : top + 2, left : left + 2] += (1 - y) * (110 + 60 * np.sin(3 * seconds + 40 * phase))


def ridge(picture: Plane, seed: int, level: int, relief: float, shift: float, crest: str, mist: str) -> None:
    phases = np.random.default_rng(seed).random(6) * 9
    waves = (abs(np.sin((X + shift) / 330 * 2.07**n + phase)) / 2.1**n for n, phase in enumerate(phases))
    line = level + relief * (np.sum(list(waves), axis=0) - 1.2)
    paint(
        picture,
        gradient({level - int(relief): crest, level + 150: mist}),
        inside(Y - line.astype(np.float32)),
    )


def viaduct(picture: Plane, deck: int, span: float, shift: float, colour: str) -> None:
    across, radius = (X + shift) % span - span / 2, span * 0.41
    opening = radius - np.hypot(across, np.minimum(Y - deck - span * 0.56, 0))
    paint(picture, rgb(colour), inside(Y - deck) * inside(-opening))


def train(picture: Plane, deck: int, nose: float, scale: float, colour: str) -> None:
    back, up = (nose - X) / scale, (deck - Y) / scale
    along = back % 104
    roof = 17 * np.sqrt(np.clip(back / 26, 0, 1))
    body = inside(np.minimum(along - 1.5, 624 - back) * scale) * inside(np.minimum(roof - up, up + 1) * scale)
    paint(picture, rgb(colour), body * inside(back * scale))
    panes = inside((3.6 - abs((along - 6) % 12 - 6)) * scale) * (along > 7) * (along < 101)
    panes *= (back > 30) * (back < 624)
    paint(picture, rgb("#ffd98c"), panes * inside((2.7 - abs(up - 10)) * scale))
    halo = np.exp(-abs(up - 10) / 13) * np.clip(np.minimum(back, 650 - back) / 50, 0, 1)
    paint(picture, rgb("#ffb85c"), 0.16 * halo)


def dusk(seconds: float) -> Plane:
    picture = sky({0: "#2a2350", 230: "#a8507a", 430: "#ffb070"}, (880, 300, 74), "#ffe9bf", 0.55)
    ridge(picture, 1, 360, 110, seconds * 9, "#a55580", "#ee9a82")
    ridge(picture, 2, 450, 100, seconds * 22, "#643a6e", "#c0707f")
    ridge(picture, 3, 570, 80, seconds * 40, "#3a2855", "#7d4a70")
    viaduct(picture, 500, 104, seconds * 62, "#1f1738")
    train(picture, 500, 620 + seconds * 190, 1.25, "#1f1738")
    ridge(picture, 4, 690, 70, seconds * 130, "#110d24", "#110d24")
    return picture


def night(seconds: float, moon: int) -> Plane:
    picture = sky({0: "#050a1e", 300: "#12305a", 520: "#3a7196"}, (330, 170, moon), "#e8f2ff", 0.3)
    stars(picture, seconds)
    ridge(picture, 5, 400, 150, seconds * 26, "#234770", "#3d7194")
    ridge(picture, 6, 520, 110, seconds * 80, "#102748", "#28527a")
    viaduct(picture, 585, 330, seconds * 420, "#050b1a")
    train(picture, 585, 980 + seconds * 55, 4.2, "#08122a")
    return picture


def dawn(seconds: float) -> Plane:
    shore = 520
    sun = (640, 445 - seconds * 14, 58)
    picture = sky({0: "#123f56", 290: "#3f8590", 420: "#e6c39a", shore: "#ffc98a"}, sun, "#fff6dc", 0.5)
    ridge(picture, 11, 478, 62, seconds * 10, "#62929a", "#f0c9a0")
    viaduct(picture, 492, 44, seconds * 24, "#16394a")
    train(picture, 492, 560 + seconds * 120, 0.7, "#16394a")
    for row in range(shore, HEIGHT):
        near = row - shore
        ripple = near * 0.07 * (np.sin(9 * np.sqrt(near) - seconds * 4) + np.sin(near * 0.9 + seconds * 3))
        mirrored = np.clip(X[0] + ripple, 0, WIDTH - 1).astype(int)
        picture[:, row] = picture[:, shore - 1 - near, mirrored]
    paint(picture, rgb("#0f3547"), inside(Y - shore) * np.clip(0.22 + (Y - shore) / 330, 0, 1))
    return picture


def scenery(take: Take) -> Iterator[Plane]:
    yield from (dusk(frame / RATE) for frame in range(-take.lead_in, 52))
    yield from (night(frame / RATE, take.moon) for frame in range(44))
    yield from (dawn(frame / RATE) for frame in range(72))


def title(size: int) -> Plane:
    card = Image.new("L", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(card)
    pen.text((WIDTH / 2, 205), "HALCYON", 255, ImageFont.truetype("InterDisplay-Medium.otf", size), "ms")
    pen.text((WIDTH / 2, 250), "Wake by the sea", 225, ImageFont.truetype("InterDisplay-Light.otf", 28), "ms")
    return np.asarray(card, np.float32) / 255


def finished(scene: Plane, number: int, take: Take, lettering: Plane) -> Plane:
    picture = scene.copy()
    if number > 102:
        paint(picture, rgb("#fff8ea"), lettering * min(1, (number - 102) / 12))
    if number in take.black:
        picture *= 0
    if number in take.flash:
        picture += 170
    return picture


def score() -> Plane:
    """Three chords, one for each shot, with a bell picking out their notes. It measures -16 LUFS."""
    time = np.arange(FRAMES * SAMPLE_RATE // RATE) / SAMPLE_RATE
    mix = np.zeros((2, len(time)))
    for start, end, notes in (
        (0, 2.17, (47, 54, 62, 69)),
        (2.17, 4, (43, 50, 59, 66)),
        (4, 7, (50, 57, 64, 66)),
    ):
        swell = np.clip((time - start + 0.2) / 0.5, 0, 1) * np.clip((end + 0.4 - time) / 0.6, 0, 1)
        for place, note in enumerate(notes):
            turn = 2 * np.pi * 440 * 2 ** ((note - 69) / 12) * time
            mix += 0.5 * swell * np.sin([turn * 0.999, turn * 1.001])
            since = np.maximum(time - start - place * 0.36, 0)
            bell = (
                (np.sin(2 * turn) + 0.25 * np.sin(6 * turn))
                * np.exp(-since * 2.6)
                * np.minimum(since * 200, 1)
            )
            mix += np.outer((0.9, 0.5) if place % 2 else (0.5, 0.9), bell)
    fades = np.minimum(time / 0.15, 1) * np.minimum((time[-1] - time) / 0.9, 1)
    return np.asarray(0.167 * mix * fades, np.float32)


def encode(path: Path, pictures: Iterable[Plane], mix: Plane, quality: int = 24) -> None:
    options = {"crf": str(quality), "preset": "medium", "x264-params": "aq-mode=3:keyint=72"}
    with av.open(path, "w", container_options={"movflags": "faststart"}) as film:
        video = film.add_stream("libx264", RATE, options)
        audio = film.add_stream("aac", SAMPLE_RATE)
        assert isinstance(video, av.VideoStream)
        video.width, video.height, video.pix_fmt, audio.bit_rate = WIDTH, HEIGHT, "yuv420p", 64_000
        coder = video.codec_context
        coder.colorspace = coder.color_primaries = coder.color_trc = coder.color_range = 1  # Rec. 709
        for number, picture in enumerate(pictures):
            shown = np.ascontiguousarray(picture.clip(0, 255).round().astype(np.uint8).transpose(1, 2, 0))
            frame = av.VideoFrame.from_ndarray(shown, "rgb24").reformat(
                format="yuv420p", dst_colorspace="ITU709"
            )
            frame.pts = number
            film.mux(video.encode(frame))
        sound = av.AudioFrame.from_ndarray(mix, "fltp", "stereo")
        sound.sample_rate, sound.pts = SAMPLE_RATE, 0
        film.mux([*video.encode(), *audio.encode(sound), *audio.encode()])


def write(path: Path, take: Take) -> None:
    lettering, scenes = title(take.title_size), enumerate(scenery(take), -take.lead_in)
    mix = np.pad(score(), ((0, 0), (take.lead_in * SAMPLE_RATE // RATE, 0))) * 10 ** (take.decibels / 20)
    encode(path, (finished(scene, number, take, lettering) for number, scene in scenes), mix)


if __name__ == "__main__":
    for ordinal, each in enumerate(TAKES, 1):
        write(Path(__file__).with_name(f"halcyon_v{ordinal:03}.mp4"), each)

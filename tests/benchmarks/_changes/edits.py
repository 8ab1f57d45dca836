"""The edits that are made between two versions. Each one knows exactly what it changed."""

from dataclasses import dataclass, field

import cv2
import numpy as np

SHOT = 20  # The frames in each of a cut's three shots.
_VISIBLE = 12  # A retouch must change its pixels by this many levels on average, or it is tried elsewhere.


@dataclass(frozen=True)
class Place:
    first: int
    last: int
    box: tuple[float, float, float, float] = (0, 0, 1, 1)


@dataclass(frozen=True)
class Edit:
    frames: list[np.ndarray]
    kinds: set[str]  # The kinds of change that must be reported, and no others.
    sources: list[int | None] | None = None  # The old frame that each frame shows, if not its own.
    touched: Place | None = None  # In the old version's frames.
    coding: dict = field(default_factory=dict)
    how: str = ""


def encoded_again(old, spare, random):
    coding = {"crf": int(random.choice([17, 23, 28])), "gop": int(random.choice([1, 12, 250]))}
    return Edit(old, set(), coding=coding, how=str(coding))


def another_codec(old, spare, random):
    codec = str(random.choice(["prores", "vp9", "png"]))
    return Edit(old, set(), coding={"codec": codec}, how=codec)


def another_size(old, spare, random):
    scale = float(random.choice([0.5, 0.75, 1.5]))
    size = [round(side * scale / 2) * 2 for side in old[0].shape[1::-1]]
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return Edit([cv2.resize(each, size, interpolation=method) for each in old], {"size"}, how=f"{scale}x")


def _tinted(patch, random):
    shift = random.permutation([40, -30, 0])
    return lambda pixels: np.clip(pixels + shift, 0, 255)


def _lit(patch, random):
    shift = 25 if patch.mean() < 128 else -25
    return lambda pixels: np.clip(pixels + shift, 0, 255)


def _painted_out(patch, random):
    return lambda pixels: cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), len(pixels) / 3)


def _mirrored(patch, random):
    return lambda pixels: pixels[:, ::-1]


def retouched(side):
    def edit(old, spare, random):
        rows, columns = old[0].shape[:2]
        start = SHOT * int(random.integers(3))
        first, last = (start, start + SHOT - 1) if random.random() < 0.7 else [start + SHOT // 2] * 2
        while True:
            top, left = (int(random.integers(length - side)) for length in (rows, columns))
            part = np.s_[top : top + side, left : left + side]
            brush = random.choice([_tinted, _lit, _painted_out, _mirrored])
            before = old[(first + last) // 2][part].astype(int)
            paint = brush(before, random)
            if np.abs(paint(before) - before).mean() >= _VISIBLE:
                break
        frames = [each.copy() for each in old]
        for frame in frames[first : last + 1]:
            frame[part] = paint(frame[part].astype(int))
        box = (left / columns, top / rows, (left + side) / columns, (top + side) / rows)
        return Edit(frames, {"pixels"}, touched=Place(first, last, box), how=brush.__name__.strip("_"))

    return edit


def _grey(pixels):
    return pixels.mean(axis=2, keepdims=True)


_GRADES = {
    "brighter": lambda pixels: pixels * 1.15,
    "darker": lambda pixels: pixels**1.2,
    "warmer": lambda pixels: pixels * (1.1, 1, 0.88),
    "contrast": lambda pixels: (pixels - 0.45) * 1.25 + 0.45,
    "paler": lambda pixels: (_grey(pixels) + (pixels - _grey(pixels)) * 0.4) * 0.9 + 0.08,
}


def graded(old, spare, random):
    name, start = str(random.choice(list(_GRADES))), SHOT * int(random.integers(3))
    first, last = (0, len(old) - 1) if random.random() < 0.5 else (start, start + SHOT - 1)
    frames = list(old)
    for number in range(first, last + 1):
        frames[number] = np.clip(_GRADES[name](old[number] / 255) * 255 + 0.5, 0, 255).astype(np.uint8)
    return Edit(frames, {"grade"}, touched=Place(first, last), how=name)


def _recut(old, sources, kinds, how, spare=()):
    others = iter(spare)
    frames = [next(others) if each is None else old[each] for each in sources]
    return Edit(frames, kinds, sources, how=how)


def trimmed(old, spare, random):
    length = int(random.integers(1, SHOT - 6))
    start = int(random.choice([0, SHOT, 2 * SHOT - length, len(old) - length]))
    kept = [each for each in range(len(old)) if not start <= each < start + length]
    return _recut(old, kept, {"removed"}, f"{length} from {start}")


def _shots(*order):
    return [None if shot is None else shot * SHOT + each for shot in order for each in range(SHOT)]


def reordered(old, spare, random):
    order = [(0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)][random.integers(5)]
    return _recut(old, _shots(*order), {"moved"}, str(order))


def shot_removed(old, spare, random):
    order = [(0, 1), (0, 2), (1, 2)][random.integers(3)]
    return _recut(old, _shots(*order), {"removed"}, str(order))


def shot_added(old, spare, random):
    order = [0, 1, 2]
    order.insert(random.integers(4), None)
    return _recut(old, _shots(*order), {"added"}, str(order), spare)


def slowed(old, spare, random):
    shot = int(random.integers(3))
    sources = [each for each in range(len(old)) for _ in range(2 if each // SHOT == shot else 1)]
    return _recut(old, sources, {"retimed"}, f"shot {shot}")


def together(first_edit, second_edit):
    """Make two edits in turn. Only the first may change pixels, and only the second may move frames."""

    def edit(old, spare, random):
        first = first_edit(old, spare, random)
        for _ in range(100):
            second = second_edit(first.frames, spare, random)
            if second.sources is None or (first.touched.first + first.touched.last) // 2 in second.sources:
                break
        kinds, how = first.kinds | second.kinds, f"{first.how}, {second.how}"
        return Edit(second.frames, kinds, second.sources, first.touched, how=how)

    return edit


EDITS = {
    "encoded again": encoded_again,
    "another codec": another_codec,
    "another size": another_size,
    "retouch of 16 px": retouched(16),
    "retouch of 32 px": retouched(32),
    "retouch of 96 px": retouched(96),
    "grade": graded,
    "trim": trimmed,
    "shots reordered": reordered,
    "shot removed": shot_removed,
    "shot added": shot_added,
    "shot slowed": slowed,
    "retouch and trim": together(retouched(24), trimmed),
    "retouch and reorder": together(retouched(24), reordered),
    "retouch and size": together(retouched(48), another_size),
    "grade and trim": together(graded, trimmed),
}

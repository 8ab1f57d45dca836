"""How a film is shown to a remote judge: its pictures, their captions and its measured facts."""

from collections.abc import Sequence

from core.judges.film.frames import spread
from core.media.evidence.describe import describe, name_frames
from core.media.judged import Footage
from core.media.masks import Mask
from core.media.pixels import Pixels

# With two sheets, these fill about as much of a local model's context as the scoring call does.
_KEY_FRAMES_COMPARED = 2


def frames_compared(footage: Footage) -> Sequence[int]:
    return spread(footage.evidence.key_frames, _KEY_FRAMES_COMPARED)


def pictures_of(footage: Footage, frames: Sequence[int]) -> tuple[Pixels, ...]:
    return (footage.sheet(), *map(footage.key_frame, frames))


def captions_of(footage: Footage, frames: Sequence[int], first: int) -> str:
    shown = [
        f"Image {place} is the frame at {footage.info.time_of(number):.2f} s."
        for place, number in enumerate(frames, first + 1)
    ]
    return " ".join([f"Image {first} is the contact sheet.", *shown])


def facts_of(footage: Footage) -> list[str]:
    info = footage.info
    size = f"Size: {info.width} × {info.height}"
    length = f"Length: {footage.evidence.duration:.2f} s, frames {info.first_frame} to {info.last_frame}"
    return [size, f"{length} at {float(info.rate or 0):.5g} fps", *describe(footage.evidence, info)]


def mask_line(mask: Mask) -> str:
    when = name_frames([mask.frames]) if mask.frames else "every frame"
    if (box := mask.region) is None:
        return f"Masked out as a slate: {when}" if mask.frames else "Masked out: nothing"
    where = f"{box.left:.0%} to {box.right:.0%} across and {box.top:.0%} to {box.bottom:.0%} down"
    return f"Masked out as a burn-in: {where}, in {when}"

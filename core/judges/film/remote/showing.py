"""How a film is shown to a remote judge: its pictures, their captions and its measured facts."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

from core.judges.film.frames import spread
from core.media.evidence.describe import describe, name_frames
from core.media.judged import Footage
from core.media.masks import Mask
from core.media.pixels import Pixels

# A scoring call holds up to this many single frames, of which captions may take up to the second number.
_FRAMES_SCORED, _CAPTIONS_ALONE = 8, 5
_FRAMES_COMPARED = 2  # A comparison shows this many of each film, besides its contact sheet.
_SAME_MOMENT = 1.0  # Within this many seconds in one shot, a caption's frame does for a key frame as well.

_LETTERING = ", with its lettering fully on"
_CUTS_ARE_ESTIMATES = (
    "The cuts and shot lengths above are estimates, which you may doubt where the pictures disagree: a flash "
    "or a fast move can pass for a cut, and a dissolve is not counted."
)


@dataclass(frozen=True)
class ShownFrames:
    """One picture: a single frame, or several as tiles."""

    frames: tuple[int, ...]
    remark: str = ""


def frames_scored(footage: Footage) -> list[ShownFrames]:
    """Return each caption, as many key frames as there is then room for, and the burst."""
    captions = footage.caption_frames()
    alone = spread(captions, _CAPTIONS_ALONE if len(captions) <= _CAPTIONS_ALONE else _CAPTIONS_ALONE - 1)
    shown = _singles(footage, alone, _FRAMES_SCORED)
    if others := tuple(each for each in captions if each not in alone):
        shown.append(ShownFrames(others, "the film's other lettering"))
    if len(burst := footage.showable(footage.evidence.burst)) > 1:
        shown.append(ShownFrames(tuple(burst), "a burst of consecutive frames of its fastest action"))
    return shown


def frames_compared(footage: Footage) -> list[ShownFrames]:
    return _singles(footage, spread(footage.caption_frames(), 1), _FRAMES_COMPARED)


def _singles(footage: Footage, captions: Sequence[int], most: int) -> list[ShownFrames]:
    cuts, time_of = footage.evidence.cuts, footage.info.time_of
    others = [
        frame
        for frame in footage.showable(footage.evidence.key_frames)
        if not any(
            bisect(cuts, frame) == bisect(cuts, each) and abs(time_of(frame) - time_of(each)) < _SAME_MOMENT
            for each in captions
        )
    ]
    frames = sorted((*captions, *spread(others, most - len(captions))))
    return [ShownFrames((frame,), _LETTERING * (frame in captions)) for frame in frames]


def pictures_of(footage: Footage, shown: Sequence[ShownFrames]) -> tuple[Pixels, ...]:
    pictures = (
        footage.tiled(each.frames) if each.frames[1:] else footage.key_frame(*each.frames) for each in shown
    )
    return (footage.sheet(), *pictures)


def describe_pictures(footage: Footage, shown: Sequence[ShownFrames], first: int) -> str:
    lines = [f"Image {first} is the contact sheet."]
    for place, each in enumerate(shown, first + 1):
        start, end = (f"{footage.info.time_of(each.frames[at]):.2f}" for at in (0, -1))
        if each.frames[1:]:
            lines.append(f"Image {place} is {each.remark}, as tiles from {start} to {end} s.")
        else:
            lines.append(f"Image {place} is the frame at {start} s{each.remark}.")
    return " ".join(lines)


def facts_of(footage: Footage) -> list[str]:
    info = footage.info
    size = f"Size: {info.width} × {info.height}"
    length = f"Length: {footage.evidence.duration:.2f} s, frames {info.first_frame} to {info.last_frame}"
    found = (line for line in describe(footage.evidence, info) if not line.startswith("Key frames"))
    return [size, f"{length} at {float(info.rate or 0):.5g} fps", *found, _CUTS_ARE_ESTIMATES]


def mask_line(mask: Mask) -> str:
    when = name_frames([mask.frames]) if mask.frames else "every frame"
    if (box := mask.region) is None:
        return f"Masked out as a slate: {when}" if mask.frames else "Masked out: nothing"
    where = f"{box.left:.0%} to {box.right:.0%} across and {box.top:.0%} to {box.bottom:.0%} down"
    return f"Masked out as a burn-in: {where}, in {when}"

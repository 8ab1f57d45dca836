"""Compares two versions from end to end: their cut, their pictures and their sound."""

from contextlib import closing

import numpy as np

from core.media.difference.alignment import STILLS, align
from core.media.difference.describe import resized
from core.media.difference.model import Change, Difference, MatchedSpan
from core.media.difference.pairs import frame_pairs
from core.media.difference.picture.comparer import PictureComparer
from core.media.difference.picture.framing import find_old_picture
from core.media.difference.picture.planes import Layout, PairTraits, Size
from core.media.difference.picture.reading import glimpse_pairs, traits_of
from core.media.difference.sound import sound_changes
from core.media.difference.timing import timing_changes
from core.media.evidence.model import Span
from core.media.frame import Frame
from core.media.pixels import WHOLE_PICTURE, Box, Pixels
from core.media.source import OpenMedia
from core.task import Task

# A picture with a longer side than this is compared at half its size.
_LONGEST_FILM_SIDE, _LONGEST_STILL_SIDE = 1100, 4200
_SAME_SHAPE = 0.01  # Sizes are rounded to even numbers, so two aspects may differ by this share.
_FRAMES_REGISTERED = 3


def compare_media(old: OpenMedia, new: OpenMedia, task: Task) -> Difference:
    """Return what changed from one film, sequence or still to the next."""
    are_stills = old.info.kind == new.info.kind == "still"
    matches, cuts = align(old, new, task.part(0, 0.3))
    pairs = frame_pairs(matches, old.info, new.info)
    old_size, new_size = (old.info.width, old.info.height), (new.info.width, new.info.height)
    changes = [] if are_stills else list(timing_changes(matches, old.info, new.info))
    changes += sound_changes(old, new, matches, task.part(0.3, 0.3))
    old_picture: Box | None = WHOLE_PICTURE
    if _differ_in_shape(old_size, new_size):
        spread = pairs[len(pairs) // (2 * _FRAMES_REGISTERED) :: len(pairs) // _FRAMES_REGISTERED + 1]
        old_picture = find_old_picture((old.frame(a, task), new.frame(b, task)) for a, b in spread)
    whole = Span(first=new.info.first_frame, last=new.info.last_frame)
    changes += _size_changes(old_size, new_size, old_picture, whole)
    if old_picture is None:
        return _difference(matches, changes, None)
    longest = _LONGEST_STILL_SIDE if are_stills else _LONGEST_FILM_SIDE
    layout = Layout(old_size, new_size, old_picture, longest)
    comparer = PictureComparer(layout, traits_of(old.info, new.info), cuts)
    with closing(glimpse_pairs(old, new, pairs)) as glimpses:
        for done, (before, now) in enumerate(glimpses):
            task.report(0.35 + 0.65 * done / len(pairs), "Comparing pictures")
            comparer.add(before, now)
    return _difference(matches, changes, comparer)


def compare_pictures(old: Pixels, new: Pixels) -> Difference:
    """Compare two pictures as stills, so both are frame 0. Either may have been a JPEG."""
    before, now = (
        Frame(0, np.frombuffer(each.rgb, np.uint8).reshape(each.height, each.width, 3)) for each in (old, new)
    )
    old_size, new_size = (old.width, old.height), (new.width, new.height)
    old_picture = find_old_picture([(before, now)]) if _differ_in_shape(old_size, new_size) else WHOLE_PICTURE
    changes = _size_changes(old_size, new_size, old_picture, STILLS.matches[0])
    if old_picture is None:
        return _difference(STILLS.matches, changes, None)
    comparer = PictureComparer(Layout(old_size, new_size, old_picture, _LONGEST_STILL_SIDE), PairTraits())
    comparer.add(before, now)
    return _difference(STILLS.matches, changes, comparer)


def _differ_in_shape(old: Size, new: Size) -> bool:
    return abs(old[0] * new[1] / (old[1] * new[0]) - 1) > _SAME_SHAPE


def _size_changes(old: Size, new: Size, old_picture: Box | None, frames: Span) -> list[Change]:
    changes = resized(old, new, frames.first, frames.last)
    if changes and old_picture is None:
        figure = "another shape, in which the old picture was not found"
        changes.append(Change(kind="pixels", first=frames.first, last=frames.last, figure=figure))
    return changes


def _difference(
    matches: tuple[MatchedSpan, ...], changes: list[Change], comparer: PictureComparer | None
) -> Difference:
    found, footprints = comparer.changes() if comparer else ([], [])
    return Difference(
        matches=matches,
        changes=tuple(sorted(changes + found, key=lambda each: each.first)),
        doubt=comparer.doubt if comparer else "",
        grain_doubt=comparer.grain_doubt if comparer else "",
        footprints=tuple(footprints),
        hints=tuple(comparer.hints if comparer else ()),
        old_picture=comparer.layout.old_picture if comparer else WHOLE_PICTURE,
    )

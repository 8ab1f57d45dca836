"""Finding the changes to the picture that no fix explains. They inform, and never reject."""

from collections.abc import Collection, Sequence

from core.ledger.model import Fix
from core.ledger.rechecks.following import NotedPlace
from core.ledger.rechecks.masking import grown
from core.ledger.rechecks.subjects import Subject, subjects_of
from core.media.difference.model import Change, Difference
from core.media.evidence.model import Span
from core.media.pixels import WHOLE_PICTURE, Box

_NEAR_FRAMES = 2  # A person who types a time is this far out.
_NEAR = 0.02  # The same, for a person who draws a region.
# A change may cover this many times its note's area, as when a title grows, but only so much more in all.
_MOST_GROWTH, _MOST_GAIN, _ALWAYS_NEAR_ENOUGH = 9, 0.3, 0.03
_MOST_OF_THE_PICTURE = 0.5
# A change may last this many times its note's range, and this many frames more.
_MOST_STRETCH, _SPARE_FRAMES = 4, 48


def unasked_changes(
    difference: Difference, asked: Sequence[tuple[Fix, NotedPlace]], fixed: Collection[str] = ()
) -> tuple[Change, ...]:
    """Return the new pixels, grades and new frames that none of these fixes asks for.

    Each fix comes with its place in the older version. `fixed` holds the keys of those that the newer closed.
    """
    pictured = [change for change in difference.changes if change.kind in ("pixels", "grade", "added")]
    for fix, before in asked:
        subjects = subjects_of(fix)
        if fix.kind == "field" and fix.key in fixed and not subjects & {"sound", "format", "timing"}:
            subjects.add("content")  # The field holds now, so something in the picture made it hold.
        for place in _places(fix, before, difference):
            about = subjects if _has_left(place, difference) else subjects - {"position"}
            pictured = [change for change in pictured if not _explains(about, place, change)]
            if fix.kind == "measured" and "content" in subjects and place.region is None:
                # Mending black frames or a flash changes the light in those very frames.
                pictured = [each for each in pictured if each.kind != "grade" or not _fills(each, place)]
    return tuple(pictured)


def _places(fix: Fix, before: NotedPlace, difference: Difference) -> list[NotedPlace]:
    """Return a fix's places in the newer version. Frames that were cut out leave the point of the cut."""
    several = len(fix.spans) > 1 and fix.frame is not None and before == NotedPlace.of(fix)
    own = [NotedPlace((each,), each.region) for each in fix.spans] if several else [before]
    places: list[NotedPlace] = []
    for place in own:
        places += filter(None, [place.followed(difference)])
        cuts = (each for each in difference.changes if each.kind == "removed" and each.old)
        points = [each.first for each in cuts if place.spans and each.old and place.meets(each.old)]
        places += [
            NotedPlace((Span(first=at, last=at),), None) for at in points if _is_replaced(difference, at)
        ]
    return places


def _fills(change: Change, place: NotedPlace) -> bool:
    return any(
        abs(change.first - each.first) <= _NEAR_FRAMES and abs(change.last - each.last) <= _NEAR_FRAMES
        for each in place.spans
    )


def _has_left(place: NotedPlace, difference: Difference) -> bool:
    """Return whether something may have moved away from a place, which it cannot do without changing it."""
    boxes = (each.region for each in difference.changes if each.kind == "pixels" and place.meets(each))
    return place.region is None or any(box and place.region.shared_area(box) for box in boxes)


def _is_replaced(difference: Difference, frame: int) -> bool:
    return any(
        each.kind == "added" and each.first - 1 <= frame <= each.last + 1 for each in difference.changes
    )


def _explains(subjects: set[Subject], place: NotedPlace, change: Change) -> bool:
    if (
        change.kind == "added"
        and "timing" in subjects
        and (not place.spans or place.meets(change, _SPARE_FRAMES))
    ):
        return True
    if not place.meets(change, _NEAR_FRAMES):
        return False
    if place.region:
        return _is_within(change, place.region, subjects)
    if subjects and subjects <= {"sound", "format"}:
        return False
    if change.kind == "grade":
        return "colour" in subjects
    if place.spans:
        spills = place.length > 1 and change.length > _MOST_STRETCH * place.length + _SPARE_FRAMES
        return change.kind == "added" or (subjects != {"timing"} and not spills)
    if change.region is None or change.region.area >= _MOST_OF_THE_PICTURE:
        return subjects != {"timing"} and (change.kind == "pixels" or "content" in subjects)
    return bool(subjects & {"content", "position"})


def _is_within(change: Change, region: Box, subjects: set[Subject]) -> bool:
    box = change.region or WHOLE_PICTURE
    allowed = max(min(_MOST_GROWTH * region.area, region.area + _MOST_GAIN), _ALWAYS_NEAR_ENOUGH)
    # A thing that was asked to move shows up somewhere else.
    is_there = grown(region, _NEAR).shared_area(box) > 0 or "position" in subjects
    return is_there and box.area <= allowed

"""Finding the changes to the picture that no fix explains. They inform, and never reject."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from core.ledger.model import Fix
from core.ledger.rechecks.following import NotedPlace
from core.ledger.rechecks.masking import grown
from core.ledger.rechecks.subjects import Subject, subjects_of
from core.media.difference.model import Change, Difference
from core.media.evidence.model import Span
from core.media.pixels import WHOLE_PICTURE, Box

_NEAR_FRAMES = 2  # A typed time may miss its change by this many frames.
_NEAR = 0.02  # A drawn region may miss its change by this share of the picture.
# A change may cover this many times its note's area, as when a title grows, but only so much more in all.
_MOST_GROWTH, _MOST_GAIN, _ALWAYS_NEAR_ENOUGH = 9, 0.3, 0.03
_MOST_OF_THE_PICTURE = 0.5
_ONE_THING = 0.05  # Changes that are no further apart than this count as one place.
# A change may last this many times its note's range, and this many frames more.
_MOST_STRETCH, _SPARE_FRAMES = 4, 48


def unasked_changes(
    difference: Difference, asked: Sequence[tuple[Fix, NotedPlace]], fixed: Collection[str] = ()
) -> dict[Change, tuple[str, ...]]:
    """Return the new pixels, grades and new frames that none of these fixes surely asks for.

    With each go the ids of the fixes that may ask for it, but do not say where in the picture.
    Each fix comes with its place in the older version. `fixed` holds the keys of those that the newer closed.
    """
    pictured = [change for change in difference.changes if change.kind in ("pixels", "grade", "added")]
    guesses: dict[Change, dict[str, int]] = defaultdict(dict)  # How many places each fix could account for.
    for fix, before in asked:
        subjects = subjects_of(fix)
        if fix.kind == "field" and fix.key in fixed and not subjects & {"sound", "format", "timing"}:
            subjects.add("content")  # The field holds now, so something in the picture made it hold.
        for place in _places(fix, before, difference):
            about = subjects if _has_left(place, difference) else subjects - {"position"}
            for change in [each for each in pictured if _explains(about, place, each)]:
                if place.region is None and _is_local(change) and not fix.rechecked_by_code:
                    guesses[change][fix.id] = 2 if "position" in about else 1
                else:
                    pictured.remove(change)
            if fix.kind == "measured" and "content" in subjects and place.region is None:
                # Mending black frames or a flash changes the light in those very frames.
                pictured = [each for each in pictured if each.kind != "grade" or not _fills(each, place)]
    guessed = {change: guesses[change] for change in pictured if change in guesses}
    return {
        change: tuple(guessed.get(change, ()))
        for change in pictured
        if change not in guessed or _are_too_many(guessed, change)
    }


def _is_local(change: Change) -> bool:
    return change.kind == "pixels" and change.region is not None and change.region.area < _MOST_OF_THE_PICTURE


def _are_too_many(guessed: Mapping[Change, Mapping[str, int]], change: Change) -> bool:
    """Return whether more places were retouched than the fixes that may explain this one account for."""
    rivals = [each for each, fixes in guessed.items() if fixes.keys() & guessed[change].keys()]
    allowed = {name: count for each in rivals for name, count in guessed[each].items()}
    places: list[Box] = []
    for box in filter(None, (each.region for each in rivals)):
        # The words of one title may be boxed apart.
        near = [each for each in places if grown(each, _ONE_THING).shared_area(box)]
        places = [each for each in places if each not in near] + [Box.around([box, *near])]
    return len(places) > sum(allowed.values())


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

"""Decides places and relations from boxes. A result of None means that it is too close to call."""

from collections.abc import Sequence

from core.media.pixels import Box

_MARGIN = 0.03  # In fractions of the picture.
DEPTHS = ("in front of", "behind")


def _past(amount: float, margin: float = _MARGIN) -> bool | None:
    return None if abs(amount) < margin else amount > 0


def in_region(box: Box, region: str) -> bool | None:
    x, y = box.centre
    if region in ("clear of the edges", "cut by the edge"):
        # The locator's box falls a little short of the edge that cuts its thing.
        room = min(box.left, box.top, 1 - box.right, 1 - box.bottom) - 0.02
        return _past(room if region == "clear of the edges" else -room, 0.015)
    if region == "centre":
        # People say "centred" of a thing that stands lower than the middle, so height counts for less.
        off = max(abs(x - 0.5), abs(y - 0.5) / 2)
        return _past(0.14 - off, 0.04)
    lead = {"left": 0.5 - x, "right": x - 0.5, "top": 0.5 - y, "bottom": y - 0.5}[region]
    return _past(lead, 0.05)


def related(box: Box, relation: str, other: Box) -> bool | None:
    match relation:
        case "left of" | "right of":
            lead = other.centre[0] - box.centre[0]
            return _past(lead if relation == "left of" else -lead)
        case "above" | "below":
            upper, lower = (box, other) if relation == "above" else (other, box)
            if upper.centre[1] < lower.top + _MARGIN:
                return True
            return False if upper.centre[1] > lower.centre[1] + _MARGIN else None
        case "in front of" | "behind":
            # Of two things on one floor, the nearer stands lower in the picture.
            lead = box.bottom - other.bottom
            return _past(lead if relation == "in front of" else -lead, 2 * _MARGIN)
        case "beside":
            gap = max(
                box.left - other.right, other.left - box.right, box.top - other.bottom, other.top - box.bottom
            )
            reach = max(box.right - box.left, other.right - other.left)
            if box.shared_area(other) > 0.8 * min(box.area, other.area):
                return None
            return True if gap < reach / 2 else False if gap > 2 * reach else None
        case "taller than":
            return _ahead(box.bottom - box.top, other.bottom - other.top, 1.2)
        case "larger than":
            return _ahead(box.area, other.area, 1.5)
        case _:
            return _ahead(other.area, box.area, 1.5)


def ranked(boxes: Sequence[Box], rank: str) -> Box | None:
    """Return the box that clearly holds a rank such as "largest", if one does."""

    def leads(box: Box, other: Box) -> bool | None:
        match rank:
            case "leftmost" | "rightmost":
                return related(box, f"{rank.removesuffix('most')} of", other)
            case "largest" | "biggest":
                return related(box, "larger than", other)
            case "smallest":
                return related(other, "larger than", box)
            case "tallest":
                return related(box, "taller than", other)
            case _:
                return related(other, "taller than", box)

    for box in boxes:
        others = [each for each in boxes if each is not box]
        if rank == "middle":
            sides = [related(box, "left of", other) for other in others]
            if others and sides.count(True) == sides.count(False) == len(others) / 2:
                return box
        elif all(leads(box, other) for other in others):
            return box
    return None


def _ahead(one: float, other: float, factor: float) -> bool | None:
    return True if one > factor * other else False if other > factor * one else None

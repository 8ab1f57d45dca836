"""Puts a difference into plain words."""

from core.media.difference.model import Change, ChangeKind, Difference
from core.media.evidence.describe import name_frames
from core.media.pixels import Box

KIND_NAMES: dict[ChangeKind, str] = {
    "pixels": "New pixels",
    "grade": "Grade",
    "added": "Added",
    "removed": "Removed",
    "moved": "Moved",
    "retimed": "Retimed",
    "sound": "Sound",
    "size": "Size",
}
_THIRDS = (
    ("top left", "top", "top right"),
    ("left", "centre", "right"),
    ("bottom left", "bottom", "bottom right"),
)


def describe_difference(difference: Difference) -> list[str]:
    """Return one sentence for each change, and then any doubt."""
    is_still = [(each.last, each.old.last) for each in difference.matches] == [(0, 0)]
    is_still = is_still and not any(each.last or each.old for each in difference.changes)
    lines = [describe_change(each, is_still) for each in difference.changes] or ["No change was found."]
    return [*lines, difference.doubt] if difference.doubt else lines


def describe_change(change: Change, is_still: bool = False) -> str:
    """Return a sentence such as "New pixels in frames 30–50: top left, 14% × 25% of the picture."."""
    when = f" {'at' if change.kind == 'removed' else 'in'} {name_frames([change])}"
    where = name_region(change.region) if change.region else "the whole picture" * (change.kind == "pixels")
    facts = ", ".join(filter(None, (where, change.figure)))
    name = KIND_NAMES[change.kind] + ("" if is_still or change.kind == "size" else when)
    return f"{name}: {facts}." if facts else f"{name}."


def name_region(region: Box) -> str:
    column, row = (min(2, int(each * 3)) for each in region.centre)
    width, height = max(0.01, region.width), max(0.01, region.height)
    return f"{_THIRDS[row][column]}, {width:.0%} × {height:.0%} of the picture"

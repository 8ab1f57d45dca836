"""Puts a difference into plain words."""

from core.media.difference.model import Change, ChangeKind, Difference
from core.media.evidence.describe import name_frames
from core.media.evidence.model import Span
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
_BY_CONSEQUENCE: tuple[ChangeKind, ...] = (
    "size",
    "removed",
    "added",
    "moved",
    "retimed",
    "grade",
    "pixels",
    "sound",
)
_MOST_OF_A_KIND = 3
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


def summarise_difference(difference: Difference) -> list[str]:
    """Return one line for each kind of change, with only its largest few spelt out, and then any doubt."""
    lines = []
    for kind in _BY_CONSEQUENCE:
        alike = [each for each in difference.changes if each.kind == kind]
        largest = sorted(alike, key=lambda each: -each.length * (each.region.area if each.region else 1))
        said = [describe_change(each) for each in alike if each in largest[:_MOST_OF_A_KIND]]
        if rest := largest[_MOST_OF_A_KIND:]:
            span = Span(first=min(each.first for each in rest), last=max(each.last for each in rest))
            said.append(f"And {len(rest)} more within {name_frames([span])}.")
        if said:
            lines.append(" ".join(said))
    return [*(lines or ["No change was found."]), *filter(None, [difference.doubt])]


def describe_change(change: Change, is_still: bool = False) -> str:
    """Return a sentence such as "New pixels in frames 30–50: top left, 14% × 25% of the picture."."""
    when = f" {'at' if change.kind == 'removed' else 'in'} {name_frames([change])}"
    where = name_region(change.region) if change.region else "the whole picture" * (change.kind == "pixels")
    facts = ", ".join(filter(None, (where, change.figure)))
    name = KIND_NAMES[change.kind] + ("" if is_still or change.kind == "size" else when)
    return f"{name}: {facts}." if facts else f"{name}."


def resized(old: tuple[int, int], new: tuple[int, int], first: int, last: int) -> list[Change]:
    """Return the change of size over these frames, or nothing if the sizes are equal."""
    figure = f"from {old[0]} × {old[1]} to {new[0]} × {new[1]}"
    return [Change(kind="size", first=first, last=last, figure=figure)] if old != new else []


def name_region(region: Box) -> str:
    column, row = (min(2, int(each * 3)) for each in region.centre)
    width, height = max(0.01, region.width), max(0.01, region.height)
    return f"{_THIRDS[row][column]}, {width:.0%} × {height:.0%} of the picture"

"""A version's changes, as the list, the timeline and the picture show them."""

from core.media import Change, ChangeKind, MatchedSpan, name_region
from core.usecases.browsing import VersionView
from core.wording import words_for
from ui.widgets.looks import StateLook
from ui.widgets.theme import colours
from ui.widgets.viewer.source import ShownChange

_ICONS: dict[ChangeKind, str] = {
    "pixels": "brush",
    "grade": "contrast-circle",
    "added": "plus-thick",
    "removed": "content-cut",
    "moved": "swap-horizontal-bold",
    "retimed": "speedometer",
    "sound": "volume-high",
    "size": "resize",
}
_NEARLY_ALL = 0.95
# Their figures say "frames", and the list is narrow.
_SHORT = {"added": "Added", "removed": "Removed"}


def changes_of(view: VersionView) -> list[ShownChange]:
    found = view.changes
    if not (found and found.difference and view.version):
        return []
    is_still, unasked = view.version.media.kind == "still", set(found.unasked)
    old_picture = found.difference.old_picture if _shows_previous(view) else None

    def shown(change: Change) -> ShownChange:
        has_frames, box = not is_still and change.kind != "size", change.region
        is_part = box is not None and box.area < _NEARLY_ALL
        where = name_region(box) if box and is_part else "the whole picture" * (change.kind == "pixels")
        return ShownChange(
            kind=change.kind,
            look=StateLook(
                _SHORT.get(change.kind) or words_for(change.kind), _ICONS[change.kind], colours.CHANGE
            ),
            frame=change.first if has_frames else None,
            last=change.last if has_frames else None,
            figure=", ".join(filter(None, (where, change.figure))),
            region=box,
            old_region=box.within(old_picture) if box and old_picture else None,
            is_unasked=change in unasked,
        )

    return list(map(shown, found.changes))


def matches_of(view: VersionView) -> tuple[MatchedSpan, ...]:
    """Return which frames of B show the same thing as A's. That is only known of the previous version."""
    difference = view.changes and view.changes.difference
    is_film = view.version is not None and view.version.media.kind != "still"
    return difference.matches if difference and is_film and _shows_previous(view) else ()


def _shows_previous(view: VersionView) -> bool:
    return bool(view.changes and view.compared and view.compared.media.id == view.changes.previous.media.id)

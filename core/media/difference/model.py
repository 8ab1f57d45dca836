"""What changed from an older version to a newer one. Frames are the newer one's, unless called old."""

from typing import Literal

from core.frozen import Frozen
from core.media.evidence.model import Span
from core.media.pixels import Box

# Raise this when a release changes what a comparison finds, so that stored differences are made again.
RULES = 1

ChangeKind = Literal[
    "pixels",  # Part of the picture is new.
    "grade",  # The same picture has other colours or another brightness.
    "added",  # These frames are nowhere in the older version.
    "removed",  # Old frames were trimmed or cut out just before this frame, or after the last one.
    "moved",  # These frames have another place in the order.
    "retimed",  # These frames play at another speed, or one is held for another time.
    "sound",
    "size",
]


class MatchedSpan(Span):
    """Frames that show the same thing as the `old` ones. Where the lengths differ, they were retimed."""

    old: Span
    # The old frame that each one shows, from `first` to `last`. Empty where they simply go one for one.
    old_frames: tuple[int, ...] = ()


class Change(Span):
    """One thing that changed. A still's only frame is 0."""

    kind: ChangeKind
    region: Box | None = None  # None is the whole picture, or the sound.
    figure: str = ""  # How much, such as "0.4 stops brighter" or "9 frames trimmed from the start".
    old: Span | None = None  # The old frames that it concerns.


class Difference(Frozen):
    matches: tuple[MatchedSpan, ...]  # In the newer version's order.
    changes: tuple[Change, ...]
    # Why small changes may have been missed, as when the older original is gone. Empty if none can have been.
    doubt: str = ""

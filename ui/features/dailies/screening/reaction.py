"""Telling which shot a key was meant for, given that a finger is slower than a cut."""

import math
import time
from collections.abc import Callable

from ui.features.dailies.running_order import PlayedShot

# For this many seconds after playback crosses a cut, a key may have been meant for the shot before.
REACTION = 0.7
# Nobody has looked at a shot that has been on screen for less than this, so a key that soon is a bounce.
GLANCE = 0.25
_LOOKED_AT = 1.0


class ScreenTime:
    """How long the shot on screen has been there, and how it came."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self._since = math.inf
        self._has_picture = False
        self._cut_from: PlayedShot | None = None

    def arrive(self, cut_from: PlayedShot | None = None) -> None:
        """Start on another shot. `cut_from` is the one before, if playback ran on from it."""
        self._since, self._cut_from, self._has_picture = math.inf, cut_from, False

    def painted(self, *, is_picture: bool) -> None:
        """Note that the shot is on screen: its picture, or else the reason why it cannot be shown."""
        self._has_picture |= is_picture
        if self._since == math.inf:
            self._since = self.clock()

    def settle(self) -> None:
        """Take the next key as meant for this shot, however soon after the cut it comes."""
        self._cut_from = None

    @property
    def seconds(self) -> float:
        return max(0.0, self.clock() - self._since)

    @property
    def shot_before(self) -> PlayedShot | None:
        """The shot before the cut, while a key may still be meant for it."""
        return self._cut_from if self.seconds < REACTION else None

    @property
    def too_soon(self) -> bool:
        return self.seconds < GLANCE

    def was_seen(self, length: float) -> bool:
        """Return whether a shot of this many seconds was looked at, and not just passed over."""
        return self._has_picture and self.seconds > min(_LOOKED_AT, length / 2)

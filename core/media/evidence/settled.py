"""Chooses the settled frames, where the picture has come to rest, that stand for a film in an audit."""

import numpy as np
from numpy.typing import NDArray

from core.media.evidence.events import FrameRun, runs
from core.media.evidence.model import Evidence
from core.media.evidence.signals import Signals

FRAME_BUDGET = 12

_MARGIN = 0.1  # The share of a stretch skipped at each end, where things are still coming or going.
_FULL_CONTRAST = 0.9  # Below this share of a stretch's high contrast, a title or a fade is under way.
_AT_REST = 0.25  # mean levels of change a frame
_BLANK = 0.2  # contrast
_END_CARD_SECONDS, _END_CARD_HOLD = 6.0, 0.4
_OTHER_PICTURE = 3.0


def settled_frames(evidence: Evidence, budget: int = FRAME_BUDGET) -> tuple[int, ...]:
    """Return the settled frame of each stretch that is not black, and the end card.

    Over budget, keep the first and the last, split the rest evenly, and keep each part's longest stretch.
    """
    lit = [
        stretch
        for stretch in evidence.stretches
        if not any(span.first <= stretch.settled <= span.last for span in evidence.black)
    ]
    lengths = {stretch.settled: stretch.length for stretch in lit or evidence.stretches[:1]}
    if evidence.end_card is not None:
        lengths.setdefault(evidence.end_card, 0)
    frames = sorted(lengths)
    if len(frames) <= budget:
        return tuple(frames)
    if budget <= 2:
        return (frames[0], frames[-1])[-budget:]
    parts = np.array_split(frames[1:-1], budget - 2)
    return (frames[0], *(max(part.tolist(), key=lengths.__getitem__) for part in parts), frames[-1])


class SettledFrameFinder:
    """A finder of the frames at which the picture is at rest. It counts the decoded frames from 0."""

    def __init__(self, signals: Signals, flashes: list[FrameRun], rate: float) -> None:
        self._rate = rate
        self._change, self._level = np.asarray(signals.change), np.asarray(signals.level)
        self._contrast = np.asarray(signals.contrast)
        self._usable = np.asarray(signals.black) == 0
        for first, last in flashes:
            self._usable[first : last + 1] = False

    def within(self, first: int, last: int) -> int:
        """Return the stillest frame of those at full contrast, or the middle one if several tie."""
        margin = int((last - first) * _MARGIN)
        if self._usable[first + margin : last + 1 - margin].any():
            first, last = first + margin, last - margin
        places = np.arange(first, last + 1)
        motion, contrast = self._motion(first, last), self._contrast[places]
        fit = self._usable[places]
        if not fit.any():
            return (first + last) // 2
        fit &= contrast >= _FULL_CONTRAST * np.percentile(contrast[fit], 90)
        fit &= motion <= motion[fit].min() * 1.25 + 0.02
        return int(places[fit][fit.sum() // 2])

    def end_card(self, last_stretch: FrameRun, settled: int) -> int | None:
        """Find a closing card that the film fades or moves to, so that no cut gives it its own stretch."""
        last = last_stretch[1]
        first = max(last_stretch[0], last - round(_END_CARD_SECONDS * self._rate))
        span = slice(first, last + 1)
        has_picture = self._usable[span] & (self._contrast[span] > _BLANK)
        at_rest = runs(has_picture & (self._motion(first, last) < _AT_REST))
        holds = [(start, end) for start, end in at_rest if end - start + 1 >= _END_CARD_HOLD * self._rate]
        if not holds:
            return None
        card = self.within(first + holds[-1][0], first + holds[-1][1])
        apart = sum(abs(signal[card] - signal[settled]) for signal in (self._level, self._contrast))
        return card if card > settled and apart > _OTHER_PICTURE else None

    def _motion(self, first: int, last: int) -> NDArray[np.float64]:
        """Return each frame's change, averaged over about a quarter second, without the opening cut."""
        reach = max(1, round(self._rate / 8))
        change = self._change[first + 1 : last + 1] if last > first else np.zeros(1)
        padded = np.pad(change, (reach + 1, reach), "edge")
        return np.convolve(padded, np.full(2 * reach + 1, 1 / (2 * reach + 1)), "valid")[: last - first + 1]

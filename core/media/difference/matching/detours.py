"""Keeps a shot in step where only something over it was retimed, such as a title or a fade.

A title that arrives later makes its new frames most like earlier old ones, so the route leaves its line and
comes back to it. What moves behind the title shows that it never left.
"""

import cv2
import numpy as np

from core.media.difference.matching.reel import Floats, Places, TinyReel, edges_of, pieces
from core.media.difference.matching.route import NOWHERE

_SAMPLES = 8
_WINDOW = (5, 5)
_FAINTEST = 0.3  # In levels. Fainter detail is like nothing.
_ALIKE = 0.1  # A misfit under this is the same thing.
_FAR_WORSE, _NOISE = 3.0, 0.01
# The line must win this share of the picture, and this share of what the detour wins.
_LEAST_WON, _LEAST_OF_THEIRS = 0.005, 0.1


def without_detours(route: Places, old: TinyReel, new: TinyReel, due: Places) -> Places:
    route = route.copy()
    for shot in new.each_shot():
        offsets = (route - due)[shot]
        is_matched = route[shot] != NOWHERE
        steady = [each for each in pieces(offsets) if is_matched[each[0]]]
        if len(steady) < 2:
            continue
        # The shot's line is the one that it plays along for longest.
        anchor = max(steady, key=len)[0]
        offset, before = offsets[anchor], old.shot_around(route[shot[anchor]])
        for part in pieces(offsets == offset):
            rows = shot[part]
            line = due[rows] + offset
            if offsets[part[0]] == offset or line[0] < 0 or line[-1] >= len(old):
                continue
            # At an end of the shot there is no line to come back to, so it must meet the old shot's end.
            ends = (rows[0] == shot[0], line[0] == before[0]), (rows[-1] == shot[-1], line[-1] == before[-1])
            comes_back = all(meets for is_at_end, meets in ends if is_at_end)
            is_free = not np.isin(line, np.delete(route, shot)).any()
            if comes_back and is_free and _line_is_truer(old, line, route[rows], new, rows):
                route[rows] = line
    return route


def _line_is_truer(old: TinyReel, line: Places, found: Places, new: TinyReel, rows: Places) -> bool:
    """After a true freeze or retime, the found frames fit everywhere, and so the line wins nowhere."""
    matched = np.flatnonzero(found != NOWHERE)
    won = np.zeros(2)
    for each in matched[:: len(matched) // _SAMPLES + 1]:
        ours, theirs = (_misfit(old, places[each], new, rows[each]) for places in (line, found))
        won += _share_won(ours, theirs), _share_won(theirs, ours)
    return bool(won[0] > max(_LEAST_WON * min(len(matched), _SAMPLES), _LEAST_OF_THEIRS * won[1]))


def _share_won(misfit: Floats, other: Floats) -> float:
    return float(np.mean((misfit < _ALIKE) & (other > _FAR_WORSE * misfit + _NOISE)))


def _misfit(old: TinyReel, place: int, new: TinyReel, row: int) -> Floats:
    """Return how unlike the detail around each cell is, from 0 to 2, whatever its brightness."""
    before, now = (edges_of(each.astype(np.float32)) for each in (old.grey[place], new.grey[row]))
    sizes = (cv2.blur(each * each, _WINDOW).clip(_FAINTEST**2) for each in (before, now))
    return np.asarray(1 - cv2.blur(before * now, _WINDOW) / np.sqrt(np.multiply(*sizes)), np.float32)

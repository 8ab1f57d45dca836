"""Finds where the old picture lies in a new one of another shape, as after a crop or a letterbox."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from core.media.frame import Frame
from core.media.geometry import fit
from core.media.pixels import Box

_SIDE = 1280
_FEATURES, _FEWEST_AGREEING = 1500, 10
_DISTINCT = 0.75  # A feature's best match must be this much nearer than its second best.
_ERROR = 1.5  # In pixels.


def find_old_picture(pairs: Iterable[tuple[Frame, Frame]]) -> Box | None:
    """Return the old picture's edges in fractions of the new one, or None if too little of it is there."""
    found = [_shared_points(old, new) for old, new in pairs]
    points = np.concatenate(found) if found else np.empty((0, 4))
    if len(points) < _FEWEST_AGREEING:
        return None
    before, now = (np.ascontiguousarray(each * _SIDE, np.float32) for each in np.hsplit(points, 2))
    matrix, agree = cv2.estimateAffine2D(before, now, ransacReprojThreshold=_ERROR)
    if matrix is None or agree.sum() < _FEWEST_AGREEING:
        return None
    (width, lean, _), (tilt, height, _) = matrix
    if min(width, height) < 0.1 or max(abs(lean), abs(tilt)) > 0.02:
        return None
    kept = points[agree.ravel() > 0]
    (width, left), (height, top) = (np.polyfit(kept[:, axis], kept[:, axis + 2], 1) for axis in (0, 1))
    return Box(left=left, top=top, right=left + width, bottom=top + height)


def _shared_points(old: Frame, new: Frame) -> NDArray[np.float64]:
    """Return the old x and y and the new x and y of each feature that both show, as fractions."""
    (before, old_looks), (now, new_looks) = _features(old), _features(new)
    if min(len(before), len(now)) < 2:
        return np.empty((0, 4))
    rows = [
        (*before[best.queryIdx], *now[best.trainIdx])
        for best, second in cv2.BFMatcher().knnMatch(old_looks, new_looks, k=2)
        if best.distance < _DISTINCT * second.distance
    ]
    return np.array(rows).reshape(-1, 4)


def _features(frame: Frame) -> tuple[NDArray[np.float64], cv2.typing.MatLike]:
    size = fit(frame.width, frame.height, _SIDE)
    grey = cv2.resize(frame.luma().plane, size, interpolation=cv2.INTER_AREA)
    finder = cv2.SIFT.create(_FEATURES, contrastThreshold=0.02, enable_precise_upscale=True)
    points, looks = finder.detectAndCompute(grey, None)
    return (np.array([each.pt for each in points]).reshape(-1, 2) + 0.5) / size, looks

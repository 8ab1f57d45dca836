"""Figures: the separate things in a picture, each with a box and the names that it might go by.

The describer names things well and counts them badly; the locator is the other way round. So the
locator's boxes are counted, under names that the describer has confirmed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from PIL import Image

from core.judges.audit.embedded import things
from core.judges.audit.embedded.paint import Paint, is_shade, paint_of
from core.judges.audit.inventory import LineSource
from core.media.pixels import Box
from core.models.embedded.messages import Sighting, Sightings

_DETECTED = 0.9
_HALF_DETECTED = 0.6
# The locator's scores run low, and lower for some names than others, so a box is also judged by its peers.
_LOCATED = 0.07
_HALF_LOCATED = 0.045
_OF_THE_BEST = 0.3
_HALF_OF_THE_BEST = 0.17
# A name wins when it is this many times as likely as the next.
CLEAR_LEAD = 3.0


@dataclass
class SeenFigure:
    box: Box
    names: dict[str, float]  # how well each noun fits
    score: float
    doubtful: bool  # there may be nothing here
    source: LineSource
    paint: Paint = field(init=False)

    @property
    def noun(self) -> str:
        return max(self.names, key=lambda name: self.names[name])

    @property
    def rivals(self) -> list[str]:
        """Return every name that is still in the running, the likeliest first."""
        ranked = sorted(self.names, key=lambda name: -self.names[name])
        return [name for name in ranked if self.names[name] * CLEAR_LEAD > self.names[self.noun]]

    @property
    def certain(self) -> bool:
        return not self.doubtful and len(self.rivals) == 1


def find_figures(
    image: Image.Image,
    weights: Mapping[str, float],
    located: Sightings,
    scanned: Sightings,
    detected: Sightings | None,
) -> list[SeenFigure]:
    """Find the figures. `weights` is the belief in each noun. The detector wins for the classes it knows."""
    figures = _detected(detected, weights) if detected else []
    classes = {things.canonical(name) for name in detected.best} if detected else set()
    for figure in _located(located, weights, scanned):
        taken = any(other.source == "detector" and other.box.overlap(figure.box) > 0.7 for other in figures)
        if things.canonical(figure.noun) not in classes and not taken:
            figures.append(figure)
    figures = [figure for figure in figures if not _is_a_shadow(image, figure, figures)]
    for figure in figures:
        nearer = [other.box for other in figures if other is not figure and _may_hide(other.box, figure.box)]
        figure.paint = paint_of(image, figure.box, nearer)
    return figures


def _is_a_shadow(image: Image.Image, figure: SeenFigure, figures: list[SeenFigure]) -> bool:
    """Return whether a figure is another's hard shadow, which the locator counts as one more thing."""
    box, stronger = figure.box, [each.box for each in figures if each.score > figure.score]
    near = [each for each in stronger if each.shared_area(box) < 0.9 * box.area]  # not the table under both
    at_a_foot = any(box.shared_area(each) > 0 and box.top > each.top for each in near)
    return at_a_foot and is_shade(image, box, near)


def _may_hide(box: Box, other: Box) -> bool:
    return box.area < 4 * other.area and (box.bottom > other.bottom or box.area < other.area / 4)


def _detected(detected: Sightings, weights: Mapping[str, float]) -> list[SeenFigure]:
    spoken = {things.canonical(noun): noun for noun in weights}
    figures = []
    for sighting in detected.found:
        name, score = next(iter(sighting.scores.items()))
        if score >= _HALF_DETECTED and (noun := spoken.get(things.canonical(name))):
            figures.append(SeenFigure(sighting.box, {noun: score}, score, score < _DETECTED, "detector"))
    return figures


def _located(located: Sightings, weights: Mapping[str, float], scanned: Sightings) -> list[SeenFigure]:
    candidates = []
    for sighting in located.found:
        names = {noun: score * weights[noun] for noun, score in sighting.scores.items() if noun in weights}
        if not names:
            continue
        noun = max(names, key=lambda name: names[name])
        score = sighting.scores[noun]
        share = score / located.best[noun]
        if score >= _HALF_LOCATED and share >= _HALF_OF_THE_BEST:
            doubtful = score < _LOCATED or (share < _OF_THE_BEST and _strength(sighting, scanned) < 0.2)
            candidates.append(SeenFigure(sighting.box, names, score, doubtful, "detector"))
    figures: list[SeenFigure] = []
    for figure in sorted(candidates, key=lambda each: -each.score):
        if not any(_repeats(figure, stronger) for stronger in figures):
            figures.append(figure)
    return [figure for figure in figures if not _gathers(figure, figures)]


def _strength(sighting: Sighting, scanned: Sightings) -> float:
    """Return how much the box looks like a thing at all, under any name."""
    same = [each for each in scanned.found if each.box.overlap(sighting.box) > 0.7]
    return max((score for each in same for score in each.scores.values()), default=0)


def _repeats(figure: SeenFigure, stronger: SeenFigure) -> bool:
    """Return whether a box repeats a stronger one: the same thing, a part of it, or it with its shadow."""
    shared = figure.box.shared_area(stronger.box)
    if figure.noun == stronger.noun:
        return shared > 0.8 * min(figure.box.area, stronger.box.area)
    part = shared > 0.9 * figure.box.area and figure.box.area > stronger.box.area / 12
    return part and figure.score < 0.45 * stronger.score and things.is_small(stronger.noun)


def _gathers(figure: SeenFigure, figures: list[SeenFigure]) -> bool:
    """Return whether a weak box is only drawn around several other things."""
    held = [
        each
        for each in figures
        if each is not figure and each.box.shared_area(figure.box) > 0.8 * each.box.area
    ]
    return len(held) > 1 and things.is_small(figure.noun) and figure.score < min(each.score for each in held)

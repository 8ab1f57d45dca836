"""The stand-in, which scores without a jury from an image model's similarity and measured colour and detail.

It ranks attempts by likeness, but sees no defects and is not on a juror's scale, so it is always provisional.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from core.judges.jury.rules import Criterion, Vote
from core.media.pixels import Pixels
from core.models.calls import Journal
from core.models.embedded.messages import Embed, Embedding
from core.models.embedded.process import EmbeddedModels
from core.task import Task

PROTOCOL = "stand-in-1"

_Array = NDArray[np.floating[Any]]
_SIDE = 256  # Every picture is resized to a square of this many pixels, whatever its shape.
_CELLS = 16
_QUANTILES = np.linspace(0.02, 0.98, 25)
_BLURS = (0.8, 1.6, 3.2, 6.4)
# The difference at which a likeness has fallen to 1/e: in CIELAB units, and for detail in natural logarithms.
_COLOUR_SCALE, _TONE_SCALE, _DETAIL_SCALE = 30.0, 25.0, 1.0


@dataclass(frozen=True)
class Looks:
    """The features of one picture that the stand-in compares."""

    whole: _Array  # The image model's embeddings of the whole and of its regions, as unit vectors.
    regions: _Array
    aspect: float
    colours: _Array  # The quantiles of L, a and b.
    cells: _Array  # The mean colour of each cell.
    detail: _Array  # The logarithm of the contrast at each scale.


@dataclass(frozen=True)
class StandIn:
    models: EmbeddedModels

    @property
    def name(self) -> str:
        return self.models.name_for(Embed)

    def look(self, pixels: Pixels, journal: Journal, task: Task) -> Looks:
        reply = self.models.call(
            Embed(), pixels, role="jury", prompt_version=PROTOCOL, journal=journal, task=task
        )
        return looks_of(pixels, Embedding.model_validate_json(reply))

    def vote(self, target: Looks, attempt: Looks) -> Vote:
        return Vote(juror=self.name, criteria=likeness(target, attempt))


def looks_of(pixels: Pixels, embedding: Embedding) -> Looks:
    image = pixels.image().resize((_SIDE, _SIDE), Image.Resampling.LANCZOS)
    light, *opponents = image.convert("LAB").split()
    lab = np.dstack([np.asarray(light) * (100 / 255), *(np.asarray(each) - 128.0 for each in opponents)])
    scales = [light, *(light.filter(ImageFilter.GaussianBlur(radius)) for radius in _BLURS)]
    bands = np.diff(np.stack([np.asarray(each, float) for each in scales]), axis=0)
    step = _SIDE // _CELLS
    return Looks(
        whole=_unit(np.array(embedding.whole)),
        regions=_unit(np.array(embedding.regions)),
        aspect=pixels.width / pixels.height,
        colours=np.quantile(lab.reshape(-1, 3), _QUANTILES, axis=0),
        cells=lab.reshape(_CELLS, step, _CELLS, step, 3).mean(axis=(1, 3)),
        detail=np.log(np.abs(bands).mean(axis=(1, 2)) + 0.1),
    )


def likeness(target: Looks, attempt: Looks) -> dict[Criterion, float]:
    subject = float(target.whole @ attempt.whole)
    in_place = float((target.regions * attempt.regions).sum(axis=1).mean())
    shape = min(target.aspect, attempt.aspect) / max(target.aspect, attempt.aspect)
    colours = _near(np.linalg.norm(target.colours - attempt.colours, axis=1), _COLOUR_SCALE)
    colours_in_place = _near(np.linalg.norm(target.cells - attempt.cells, axis=2), _COLOUR_SCALE)
    tones = _near(np.abs(target.colours - attempt.colours)[:, 0], _TONE_SCALE)
    found: dict[Criterion, float] = {
        "subject": subject,
        "composition": (in_place + _same_light_and_dark(target, attempt)) / 2 * shape**0.5,
        "palette": (colours + colours_in_place) / 2,
        # Any two sharp pictures have much the same detail, so the image model has a say too.
        "technique": _near(np.abs(target.detail - attempt.detail), _DETAIL_SCALE) * (1 + subject) / 2,
        "mood": (tones + colours + subject) / 3,
    }
    return {name: round(100 * min(1.0, max(0.0, value)), 2) for name, value in found.items()}


def _same_light_and_dark(target: Looks, attempt: Looks) -> float:
    """Return the correlation of the pictures' lightness, cell by cell. Two blank pictures agree."""
    ours, theirs = (each.cells[..., 0] - each.cells[..., 0].mean() for each in (target, attempt))
    return max(0.0, float(((ours * theirs).mean() + 1) / (ours.std() * theirs.std() + 1)))


def _near(distances: _Array, scale: float) -> float:
    return float(np.exp(-distances.mean() / scale))


def _unit(vectors: _Array) -> _Array:
    unit: _Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return unit

"""Ray-traced scenes of spheres and cubes on a floor, with true and false statements about them."""

import random
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_Array = NDArray[np.floating[Any]]

_COLOURS = {
    "red": (0.72, 0.03, 0.03),
    "green": (0.03, 0.45, 0.06),
    "blue": (0.03, 0.1, 0.75),
    "yellow": (0.9, 0.75, 0.03),
    "purple": (0.3, 0.04, 0.55),
}
_ABSENT = ("a bicycle", "a teapot", "a dog", "a chair", "an umbrella", "a clock")
_SIZE, _RADIUS = (768, 432), 0.5
_EYE, _LIGHT = np.array([2.2, 3.4, 8.0]), np.array([-0.45, 0.8, 0.4]) / np.linalg.norm([-0.45, 0.8, 0.4])


@dataclass(frozen=True)
class Solid:
    shape: str
    colour: str
    centre: tuple[float, float, float]


@dataclass(frozen=True)
class RenderedScene:
    things: tuple[Solid, ...]  # From left to right.
    true: tuple[str, ...]
    false: tuple[str, ...]


def scene(number: int) -> RenderedScene:
    """Return a row of identical solids with a different one at one end. `number` is the random seed."""
    chance = random.Random(number)
    many, one = chance.sample(("sphere", "cube"), 2)
    usual, odd, unused = chance.sample(sorted(_COLOURS), 3)
    count, (side, other_side) = chance.choice((2, 3)), chance.sample(("left", "right"), 2)
    row = [(one, odd), *[(many, usual)] * count][:: 1 if side == "left" else -1]
    things = tuple(
        Solid(*each, (1.7 * (place - count / 2), _RADIUS, chance.uniform(-0.5, 0.5)))
        for place, each in enumerate(row)
    )
    absent = _ABSENT[number % len(_ABSENT)]
    true = (
        f"exactly {count} {many}s",
        f"a {odd} {one}",
        f"no {absent.split()[1]}",
        f"the {one} is on the {side}",
    )
    false = (f"exactly {count + 1} {many}s", f"a {unused} {one}", absent, f"the {one} is on the {other_side}")
    return RenderedScene(things, true, false)


def render(things: tuple[Solid, ...]) -> Image.Image:
    width, height = (side * 5 // 4 for side in _SIZE)
    forward = _unit(np.array([0, 0.45, 0]) - _EYE)
    right = _unit(np.cross(forward, (0, 1, 0)))
    across, up = np.meshgrid(np.linspace(-0.5, 0.5, width), np.linspace(0.5, -0.5, height) * height / width)
    rays = _unit(forward + 0.95 * (across[..., None] * right + up[..., None] * np.cross(right, forward)))
    depth = -_EYE[1] / np.minimum(rays[..., 1], -1e-3)
    normals, paint = np.full_like(rays, (0, 1, 0)), np.full_like(rays, 0.42)
    for thing in things:
        reach = _distance(thing, _EYE, rays)
        nearer = reach < depth
        depth[nearer], paint[nearer] = reach[nearer], _COLOURS[thing.colour]
        outward = _EYE + rays[nearer] * reach[nearer, None] - thing.centre
        faces = np.sign(outward) * (np.abs(outward) == np.abs(outward).max(axis=-1, keepdims=True))
        normals[nearer] = _unit(outward if thing.shape == "sphere" else faces)
    points = _EYE + rays * depth[..., None] + 1e-4 * normals
    lit = np.all([np.isinf(_distance(thing, points, _LIGHT)) for thing in things], axis=0)
    light = 0.3 + 0.8 * lit * np.maximum(0, normals @ _LIGHT)
    shine = 0.4 * lit * np.maximum(0, (normals * _unit(_LIGHT - rays)).sum(axis=-1)) ** 60
    linear = np.clip(paint * light[..., None] + shine[..., None], 0, 1)
    image = Image.fromarray((255 * linear ** (1 / 2.2)).astype(np.uint8))
    return image.resize(_SIZE, Image.Resampling.LANCZOS)


def _distance(thing: Solid, origins: _Array, rays: _Array) -> _Array:
    """Return how far each ray travels before it meets the solid, or infinity if it misses."""
    start = origins - thing.centre
    if thing.shape == "sphere":
        along = -(start * rays).sum(axis=-1)
        inside = along**2 - (start**2).sum(axis=-1) + _RADIUS**2
        reach, meets = along - np.sqrt(np.abs(inside)), inside > 0
    else:
        planes = np.stack([(side - start) / rays for side in (-_RADIUS, _RADIUS)])
        reach = planes.min(axis=0).max(axis=-1)
        meets = reach < planes.max(axis=0).min(axis=-1)
    return np.where(meets & (reach > 0), reach, np.inf)


def _unit(vectors: _Array) -> _Array:
    unit: _Array = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit

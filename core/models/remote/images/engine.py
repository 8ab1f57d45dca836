"""An image generator and its settings, which a match keeps the same for every attempt."""

import re

from core.errors import BadInput
from core.frozen import Frozen
from core.models.remote.endpoint import RemoteModel
from core.models.remote.providers.base import PROVIDERS, image_models

# For each shape, a size that hosted image models accept.
SIZES = {
    "16:9": "1536x864",
    "3:2": "1536x1024",
    "4:3": "1280x960",
    "1:1": "1024x1024",
    "4:5": "1024x1280",
    "2:3": "1024x1536",
    "9:16": "864x1536",
    "21:9": "1792x768",
}
USUAL_SHAPE = "16:9"
MOST_PROMPT = 8000
_SIDES = range(64, 3841)


class Engine(Frozen):
    model: str
    server: str  # The endpoint's fingerprint.
    size: str

    @classmethod
    def of(cls, model: RemoteModel, size: str) -> "Engine":
        """Make an engine. `size` is a shape such as 16:9, or pixels such as 768x512."""
        if model.managed or not PROVIDERS[model.endpoint.provider].image_models:
            raise BadInput(f"{model.label} cannot generate pictures here. Choose {image_models()}.")
        written = re.sub(r"\s", "", size).casefold().replace("×", "x")
        sides = re.fullmatch(r"(\d{1,4})x(\d{1,4})", SIZES.get(written, written))
        if not sides or any(int(side) not in _SIDES for side in sides.groups()):
            raise BadInput(
                f"'{size}' is not a size. Write one of {', '.join(SIZES)}, or pixels such as 768x512, "
                f"from {_SIDES[0]} to {_SIDES[-1]} a side."
            )
        return cls(model=model.label, server=model.endpoint.fingerprint, size=sides[0])

    @property
    def shape(self) -> str:
        """The listed shape nearest to its size, for a provider that takes shapes and not pixels."""
        return nearest_shape(_ratio(self.size))


def nearest_shape(ratio: float) -> str:
    return min(SIZES, key=lambda shape: max(_ratio(shape) / ratio, ratio / _ratio(shape)))


def _ratio(written: str) -> float:
    across, down = re.split("[x:]", written)
    return int(across) / int(down)

"""The matcher (DINOv2), which gives similar vectors for similar pictures. It runs in the model process."""

import torch
from PIL import Image
from transformers import AutoImageProcessor, AutoModel

from core.models.embedded.loading import load_whole
from core.models.embedded.messages import Embedding

_SIDE = 224
_REGIONS = 4  # Across and down.


class Matcher:
    def __init__(self, folder: str, device: str) -> None:
        self._model = load_whole(AutoModel, folder, device)
        self._processor = AutoImageProcessor.from_pretrained(folder)

    def embed(self, image: Image.Image) -> Embedding:
        # The usual crop to the middle would hide the edges of the frame.
        square = image.resize((_SIDE, _SIDE), Image.Resampling.BICUBIC)
        given = self._processor(square, do_resize=False, do_center_crop=False, return_tensors="pt")
        tokens = self._model(**given.to(self._model.device)).last_hidden_state[0].cpu()
        across = _SIDE // self._model.config.patch_size
        grid = tokens[-across * across :].T.reshape(-1, across, across)
        regions = torch.nn.functional.adaptive_avg_pool2d(grid, _REGIONS).flatten(1).T
        return Embedding(whole=_rounded(tokens[0]), regions=tuple(map(_rounded, regions)))


def _rounded(vector: torch.Tensor) -> tuple[float, ...]:
    """Round a vector to save space, because every reply is kept in the project."""
    return tuple(round(value, 2) for value in vector.tolist())

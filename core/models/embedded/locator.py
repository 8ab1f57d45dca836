"""The locator (OWL-ViT or OWLv2), which boxes anything that can be named. It runs in the model process."""

from collections.abc import Sequence
from typing import Any

import torch
from PIL import Image
from transformers import AutoModelForZeroShotObjectDetection, AutoProcessor

from core.models.embedded.loading import load_whole
from core.models.embedded.messages import Sightings
from core.models.embedded.sightings import gather


class Locator:
    def __init__(self, folder: str, device: str) -> None:
        self._model = load_whole(AutoModelForZeroShotObjectDetection, folder, device)
        self._processor = AutoProcessor.from_pretrained(folder)
        self._meanings: dict[str, Any] = {}
        self._held: tuple[Image.Image, Any, Any] | None = None

    def locate(self, image: Image.Image, names: Sequence[str]) -> Sightings:
        features, boxes = self._look(image)
        logits = self._model.class_predictor(features, self._embed(names)[None])[0]
        return gather(boxes[0], logits[0].sigmoid(), names, floor=0.03, same_box=0.55)

    def _look(self, image: Image.Image) -> tuple[Any, Any]:
        if self._held is None or self._held[0] != image:
            # Stretched to a square here, so that no processor pads it and shifts the boxes.
            side = self._model.config.vision_config.image_size
            square = image.resize((side, side), Image.Resampling.BICUBIC)
            pixels = self._processor.image_processor(square, return_tensors="pt")["pixel_values"]
            grid = self._model.image_embedder(pixels.to(self._model.device))[0]
            features = grid.flatten(1, 2)
            self._held = image, features, self._model.box_predictor(features, grid)
        return self._held[1:]

    def _embed(self, names: Sequence[str]) -> Any:
        if new := [name for name in names if name not in self._meanings]:
            phrases = [f"a photo of a {name}" for name in new]
            tokens = self._processor.tokenizer(phrases, padding=True, truncation=True, return_tensors="pt")
            encoder = getattr(self._model, self._model.config.model_type)
            meanings = encoder.get_text_features(**tokens.to(self._model.device)).pooler_output
            self._meanings.update(zip(new, meanings, strict=True))
        return torch.stack([self._meanings[name] for name in names])

"""The classifier (SigLIP), which scores how well phrases fit a picture. It runs in the model process."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import cached_assets_path
from PIL import Image
from transformers import AutoImageProcessor, AutoModel, PreTrainedTokenizerFast

from core.errors import StorageError
from core.files import written_whole
from core.models.embedded.catalogue import ModelSource
from core.models.embedded.download import model_name
from core.models.embedded.loading import load_whole

_BATCH = 32


class Classifier:
    def __init__(self, folder: str, device: str) -> None:
        self._folder = folder
        self._model = load_whole(AutoModel, folder, device)
        self._processor = AutoImageProcessor.from_pretrained(folder)
        self._tokenizer = PreTrainedTokenizerFast.from_pretrained(folder)
        self._meanings: dict[tuple[str, ...], Any] = {}

    def classify(self, image: Image.Image, phrases: tuple[str, ...]) -> list[float]:
        """Return a logit for each phrase. Only the differences between them mean anything."""
        pixels = self._processor(image, return_tensors="pt").to(self._model.device)
        seen = torch.nn.functional.normalize(self._model.get_image_features(**pixels).pooler_output)
        if phrases not in self._meanings:
            self._meanings[phrases] = self._cached_embeddings(phrases)
        logits = (self._meanings[phrases] @ seen[0].cpu()) * float(self._model.logit_scale.exp())
        return [round(each, 2) for each in logits.tolist()]

    def _cached_embeddings(self, phrases: Sequence[str]) -> Any:
        """Embed the phrases, and keep the result on disk because they take far longer than a picture."""
        key = hashlib.sha256(repr((model_name(ModelSource(name=self._folder)), phrases)).encode()).hexdigest()
        with suppress(OSError):
            return torch.load(_cache_file(key), weights_only=True)
        batches = (phrases[at : at + _BATCH] for at in range(0, len(phrases), _BATCH))
        meanings = torch.cat([self._embed(batch) for batch in batches])
        with suppress(OSError, StorageError), written_whole(_cache_file(key)) as whole:
            torch.save(meanings, whole)
        return meanings

    def _embed(self, phrases: Sequence[str]) -> Any:
        # The model was trained on lower-case text padded to its full length, with no attention mask.
        length = self._model.config.text_config.max_position_embeddings
        tokens = self._tokenizer(
            [each.lower() for each in phrases], padding="max_length", max_length=length, return_tensors="pt"
        )
        meanings = self._model.get_text_features(input_ids=tokens["input_ids"].to(self._model.device))
        return torch.nn.functional.normalize(meanings.pooler_output).cpu()


def _cache_file(key: str) -> Path:
    return Path(cached_assets_path("stopline", "phrases")) / f"{key}.pt"

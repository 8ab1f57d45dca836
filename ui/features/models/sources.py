"""An embedded model's source, as a person types or pastes it."""

import os
import re
from pathlib import Path

from core.errors import BadInput
from core.models import EmbeddedPart, EmbeddedSettings, ModelSource, find_model

_HUB_MODEL = re.compile(
    r"(?:(?:https?://)?(?:huggingface|hf)\.co/)?(?P<name>\w[\w.-]*\w/\w[\w.-]*\w)"
    r"(?:(?:@|/tree/)(?P<revision>[\w.-]+))?/?",
    re.ASCII,
)


def source_text(part: EmbeddedPart, source: ModelSource) -> str:
    if source.revision and source != EmbeddedSettings().source(part):
        return f"{source.name}@{source.revision}"
    return source.name


def with_source(settings: EmbeddedSettings, part: EmbeddedPart, typed: str) -> EmbeddedSettings:
    """Set a model from a folder, a hub id with an optional @revision, or a hub URL. Empty means default."""
    typed = typed.strip().strip("\"'")
    default = EmbeddedSettings().source(part)
    if not typed:
        return settings.model_copy(update={part: default})
    if os.path.isdir(folder := os.path.expanduser(typed)):  # noqa: PTH111, PTH112 (these never raise)
        changed = settings.model_copy(update={part: ModelSource(name=str(Path(folder).resolve()))})
        if find_model(changed, part) is None:
            raise BadInput(
                "That folder holds no model. Choose one with a config.json and .safetensors weights."
            )
        return changed
    hub = _HUB_MODEL.fullmatch(typed)
    if hub is None or re.search(r"--|\.\.", typed):
        raise BadInput(f"That is neither a folder nor a Hugging Face id. Write it like {default.name}.")
    source = ModelSource(name=hub["name"], revision=hub["revision"])
    # The default model keeps its pinned revision unless another is named.
    return settings.model_copy(update={part: default if source == ModelSource(name=default.name) else source})

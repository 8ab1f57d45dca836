"""The names of a large model: a short name, REPO or REPO:QUANT on the hub, or the path of its file."""

import re
from pathlib import Path, PurePath

from core.errors import BadInput
from core.models.large.catalogue import OFFERED, offered_as

SUFFIX = ".gguf"

_ON_THE_HUB = re.compile(r"\w[\w.-]{0,95}/\w[\w.-]{0,95}(:\w[\w.-]{0,40})?", re.ASCII)
_HUB_ADDRESS = re.compile(r"^(https?://)?(huggingface\.co|hf\.co)/", re.IGNORECASE)


def model_id(written: str) -> str:
    """Turn what a person typed into the model's id. The id of a file is its absolute path."""
    written = re.sub(r"^gguf:", "", written.strip(), flags=re.IGNORECASE).strip().strip("\"'")
    for offered in OFFERED:
        if written.casefold() == offered.short_name:
            return offered.id
    if written.isprintable() and is_file(written) and not _HUB_ADDRESS.match(written):
        return str(Path(written).expanduser().absolute())
    on_the_hub = _HUB_ADDRESS.sub("", written).removesuffix("/")
    if not _ON_THE_HUB.fullmatch(on_the_hub) or "--" in on_the_hub or ".." in on_the_hub:
        short_names = ", ".join(each.short_name for each in OFFERED)
        raise BadInput(
            f"{written!r} names no large model. Write one of {short_names}; a repository on the Hugging Face "
            f"hub, as OWNER/NAME or OWNER/NAME:Q4_K_M; or the path of a {SUFFIX} file."
        )
    repo, quant = repo_and_quant(on_the_hub)
    return f"{repo}:{quant}" if quant else repo


def is_file(model_id: str) -> bool:
    return model_id.casefold().endswith(SUFFIX)


def repo_and_quant(model_id: str) -> tuple[str, str]:
    """Split an id into its repository and its quantisation, which is empty if none is named."""
    repo, _, quant = model_id.partition(":")
    return repo, quant.upper()


def recorded_name(model_id: str) -> str:
    """Return the name that a project may keep. For a file, that leaves out its folder."""
    return PurePath(model_id).name if is_file(model_id) else model_id


def title(model_id: str) -> str:
    offered = offered_as(model_id)
    return offered.title if offered else recorded_name(model_id)

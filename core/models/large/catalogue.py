"""The large models on offer, the memory that a model needs, and the user's settings for running one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from core.frozen import Frozen

# This is enough for the longest reply, after a prompt with one picture or with an inventory.
USUAL_CONTEXT = 20_480
LEAST_CONTEXT, MOST_CONTEXT = 8192, 262_144

_WORKING_BYTES = 800_000_000
# Each token of context takes about a ten-thousandth of a small model's size. Large models level off.
_SIZE_TO_TOKEN_BYTES = 10_000
_MOST_TOKEN_BYTES = 150_000


class LargeSettings(Frozen):
    offered: bool = False  # Whether the window has made its first offer.
    folder: Path | None = None  # Where downloads are kept; None is in the user's data folder.
    server: Path | None = None  # The user's own llama-server; None is the runtime that ships.
    context_tokens: Annotated[int, Field(ge=LEAST_CONTEXT, le=MOST_CONTEXT)] = USUAL_CONTEXT


@dataclass(frozen=True)
class Offered:
    short_name: str
    title: str
    id: str  # Written as REPO:QUANT.
    size: int  # In bytes, with its projector, so that it can be shown before the hub is asked.
    licence: str
    about: str


# The smallest is first. Their publisher releases each as GGUF, and trains these editions not to think aloud.
OFFERED = (
    Offered(
        "4b",
        "Qwen3-VL 4B",
        "Qwen/Qwen3-VL-4B-Instruct-GGUF:Q4_K_M",
        3_330_000_000,
        "Apache-2.0",
        "The lightest, for a laptop.",
    ),
    Offered(
        "8b",
        "Qwen3-VL 8B",
        "Qwen/Qwen3-VL-8B-Instruct-GGUF:Q4_K_M",
        6_190_000_000,
        "Apache-2.0",
        "Twice the size, for a workstation.",
    ),
    Offered(
        "30b",
        "Qwen3-VL 30B-A3B",
        "Qwen/Qwen3-VL-30B-A3B-Instruct-GGUF:Q4_K_M",
        19_640_000_000,
        "Apache-2.0",
        "The largest. Only a tenth of it works on each word, which suits a CPU too.",
    ),
)


def offered_as(model_id: str) -> Offered | None:
    return next((each for each in OFFERED if each.id.casefold() == model_id.casefold()), None)


def memory_needed(size: int, context_tokens: int) -> int:
    """Estimate the bytes of memory needed by a model whose files have this size."""
    return size + context_tokens * min(size // _SIZE_TO_TOKEN_BYTES, _MOST_TOKEN_BYTES) + _WORKING_BYTES


def gigabytes(count: float) -> str:
    return f"{count / 1e9:.1f} GB"


def memory_size(count: float, places: int = 0) -> str:
    """Write an amount of memory in powers of two, so that a machine sold as "16 GB" is called that."""
    return f"{count / 2**30:.{places}f} GB"

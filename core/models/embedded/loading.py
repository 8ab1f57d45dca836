"""Putting a model's weights on a device. This runs in the model process."""

from typing import Any

import torch

from core.errors import ModelFailure


def choose_device(wanted: str) -> str:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if wanted == "auto":
        return next(device for device, found in present.items() if found)
    if not present[wanted]:
        raise ModelFailure(f"This machine has no '{wanted}' device. Set the device to 'auto' under Models.")
    return wanted


def halving_pays(device: str) -> bool:
    """Return whether this is a CPU with bfloat16 built in. Emulation is slower, and GPUs are unmeasured."""
    built_in = torch.cpu.get_capabilities()
    return device == "cpu" and bool(built_in.get("avx512_bf16") or built_in.get("amx_bf16"))


def load_whole(auto_class: Any, folder: str, device: str, *, halved: bool = False, **options: Any) -> Any:
    dtype = torch.bfloat16 if halved else torch.float32
    model, report = auto_class.from_pretrained(folder, dtype=dtype, output_loading_info=True, **options)
    # transformers fills a missing weight with noise, and the model then answers as if nothing were wrong.
    if missing := sorted(report["missing_keys"]):
        raise ValueError(f"{len(missing)} of its weights are missing, such as {missing[0]}")
    return model.to(device).eval().requires_grad_(False)

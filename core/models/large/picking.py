"""Picking a model's weights and its projector from the file names of a repository or a folder."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath

from core.errors import BadInput
from core.models.large.names import SUFFIX, is_file

# Best first. Four bits is the usual balance of size and accuracy. A projector is small, so it gets sixteen.
_COMPACT_QUANTS = ("Q4_K_M", "Q4_K_S", "Q4_K", "Q5_K_M", "Q4_0", "IQ4_XS", "Q5_K_S", "Q6_K", "Q8_0")
_WEIGHT_QUANTS = (*_COMPACT_QUANTS, "F16", "BF16")
_PROJECTOR_QUANTS = ("F16", "Q8_0", "F32", "BF16")

_QUANT = re.compile(
    r"(?<![a-z0-9])((?:UD-)?(?:[IT]?Q\d(?:_[a-z0-9]{1,3}){0,3}|B?F(?:16|32)|FP16|MXFP4(?:_MOE)?))(?![a-z0-9])",
    re.IGNORECASE,
)
_PART = re.compile(r"-(\d{5})-of-(\d{5})(?=\.gguf$)", re.IGNORECASE)
_PROJECTOR = re.compile(r"mmproj|projector", re.IGNORECASE)
# Repositories also hold these, which cannot answer by themselves.
_ACCESSORY = re.compile(r"imatrix\.gguf$|^(mtp|draft)[-_.]", re.IGNORECASE)


def quant_of(name: str) -> str:
    found = _QUANT.findall(_whole(name))
    return found[-1].upper() if found else "UNNAMED"


def rank_of_quant(quant: str, best_first: tuple[str, ...] = _WEIGHT_QUANTS) -> int:
    return best_first.index(quant) if quant in best_first else len(best_first)


def is_projector(name: str) -> bool:
    return is_file(name) and bool(_PROJECTOR.search(PurePosixPath(name).name))


def pick_weights(repo: str, names: Collection[str], quant: str) -> list[str]:
    """Return the file of that quantisation, or of the best one, with all of its parts if it is split."""
    by_quant: defaultdict[str, set[str]] = defaultdict(set)
    for name in filter(is_file, names):
        if not is_projector(name) and not _ACCESSORY.search(PurePosixPath(name).name):
            by_quant[quant_of(name)].add(name)
    if not by_quant:
        raise BadInput(f"{repo} holds no {SUFFIX} weights. Look for its GGUF edition, often {repo}-GGUF.")
    if not quant and (len(by_quant) == 1 or not by_quant.keys().isdisjoint(_WEIGHT_QUANTS)):
        quant = min(by_quant, key=rank_of_quant)
    if quant not in by_quant:
        lacking = f"has no {quant} weights" if quant else "has none of the usual quantisations"
        raise BadInput(f"{repo} {lacking}. Write {repo}:QUANT, with one of: {', '.join(sorted(by_quant))}.")
    candidates = sorted(by_quant[quant])
    if len(models := sorted({_whole(name) for name in candidates})) > 1:
        raise BadInput(
            f"{repo} holds several {quant} models: {', '.join(models)}. Download the one that you want, "
            "with its projector, and name its file."
        )
    # Some repositories hold one model both whole and split.
    return [models[0]] if models[0] in candidates else parts_of(candidates[0], names)


def parts_of(name: str, names: Collection[str]) -> list[str]:
    """Return every part of a split file in order, given any one of them."""
    found = _PART.search(name)
    if not found:
        return [name]
    count = max(1, int(found[2]))
    parts = [_PART.sub(f"-{number:05d}-of-{found[2]}", name) for number in range(1, count + 1)]
    if missing := [part for part in parts if part not in names]:
        raise BadInput(f"{_whole(name)} is split into {len(parts)} files, and {missing[0]} is missing.")
    return parts


def pick_projector(weights: str, names: Iterable[str], where: str) -> str:
    """Return the projector named after the weights, or else the only one, at its best precision."""
    projectors = sorted(filter(is_projector, names))
    if not projectors:
        raise BadInput(
            f"{where} has no projector, so the model cannot see pictures. A vision model comes with a "
            f"second file, named like mmproj-F16{SUFFIX}, which must be beside its weights."
        )
    own = [name for name in projectors if _family(name) == _family(weights)]
    if not own and len({_family(name) for name in projectors}) > 1:
        raise BadInput(
            f"{where} has several projectors, and none is named after {PurePosixPath(weights).name}: "
            f"{', '.join(projectors)}. Put the weights and their own projector in a folder by themselves."
        )
    return min(own or projectors, key=lambda name: rank_of_quant(quant_of(name), _PROJECTOR_QUANTS))


def _whole(name: str) -> str:
    return _PART.sub("", name)


def _family(name: str) -> str:
    """Return a file's name without its precision, its part number and its punctuation."""
    stem = _PROJECTOR.sub("", _QUANT.sub("", PurePosixPath(_whole(name)).stem))
    return re.sub(r"[\W_]", "", stem).casefold()

"""Running many prompts in one forward pass."""

from collections.abc import Sequence
from typing import Any

import torch
from transformers import DynamicCache

_TRUNK = -1


class TokenTree:
    """Tokens that branch from a trunk, which is the picture. Each sees only the trunk and its own ancestors,
    so a branch gives the answer it would give alone, and shared words are computed once."""

    def __init__(self, model: Any, trunk: Any) -> None:
        self._model = model
        self._cache = DynamicCache(config=model.config)
        self._trunk_length: int = trunk["input_ids"].shape[1]
        self._lineages: list[list[int]] = []  # For each node: its ancestors, then itself.
        model.model(**trunk, cache=self._cache, use_cache=True)

    def prune(self) -> None:
        if self._lineages:
            self._cache.crop(-len(self._lineages))
            self._lineages = []

    def branch(self, paths: Sequence[Sequence[int]]) -> tuple[list[int], Any]:
        """Add paths from the trunk. Return the node at the end of each, and its next-token logits."""
        first = len(self._lineages)
        nodes: dict[tuple[int, int], int] = {}
        tips = []
        for path in paths:
            node = _TRUNK
            for token in path:
                node = nodes.setdefault((node, token), first + len(nodes))
            tips.append(node)
        hidden = self._run(list(nodes))
        return tips, self._model.lm_head(hidden[[tip - first for tip in tips]])

    def grow(self, steps: Sequence[tuple[int, int]]) -> tuple[list[int], Any]:
        """Add one token to each of some nodes, given as (node, token) pairs."""
        first = len(self._lineages)
        return list(range(first, first + len(steps))), self._model.lm_head(self._run(steps))

    def _run(self, steps: Sequence[tuple[int, int]]) -> Any:
        first = len(self._lineages)
        for node, (parent, _) in enumerate(steps, first):
            self._lineages.append([*(self._lineages[parent] if parent != _TRUNK else ()), node])
        added = self._lineages[first:]
        dtype, device = self._model.dtype, self._model.device
        mask = torch.zeros(len(steps), self._trunk_length + len(self._lineages), dtype=dtype)
        branches = mask[:, self._trunk_length :]
        branches.fill_(torch.finfo(dtype).min)
        for row, lineage in enumerate(added):
            branches[row, lineage] = 0
        positions = [self._trunk_length + len(lineage) - 1 for lineage in added]
        output = self._model.model(
            input_ids=torch.tensor([[token for _, token in steps]], device=device),
            attention_mask=mask[None, None].to(device),
            position_ids=torch.tensor([positions], device=device),
            cache=self._cache,
            use_cache=True,
        )
        return output.last_hidden_state[0]

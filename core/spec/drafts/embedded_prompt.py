"""Reading the prompt that A1111 or ComfyUI stored in a PNG's metadata."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from core.frozen import Frozen

_TEXT_INPUT = re.compile(r"text(?:_[a-z\d]+)?|t5xxl|clip_l|prompt|string(?:_[a-z\d]+)?|value|populated_text")


class Prompt(Frozen):
    positive: str
    negative: str = ""


def embedded_prompt(text_keys: Mapping[str, str]) -> Prompt | None:
    """Return the prompt in a PNG's text chunks, or None if there is no readable one."""
    found = (_from_a1111(text_keys.get("parameters", "")), _from_comfyui(text_keys.get("prompt", "")))
    return next((prompt for prompt in found if prompt.positive), None)


def _from_a1111(parameters: str) -> Prompt:
    prompts = re.split(r"^Steps: \d", parameters, flags=re.M)[0]
    positive, _, negative = prompts.partition("Negative prompt:")
    return Prompt(positive=positive.strip(), negative=negative.strip())


def _from_comfyui(text: str) -> Prompt:
    try:
        nodes = {
            name: dict(node["inputs"], _kind=node.get("class_type"))
            for name, node in json.loads(text).items()
        }
        # Graphs often keep unconnected text nodes, so only text that reaches a sampler or its guider counts.
        for role in ("positive", "conditioning"):
            for node in nodes.values():
                samples = role == "positive" or "Guider" in str(node["_kind"])
                if samples and (positive := _joined(nodes, node.get(role), "positive")):
                    negative = _joined(nodes, node.get("negative"), "negative")
                    return Prompt(positive=positive, negative=negative)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass  # Unreadable metadata is treated as no metadata.
    return Prompt(positive="")


def _joined(nodes: dict[str, dict[str, Any]], link: object, role: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, map(str.strip, _texts(nodes, link, role, set())))))


def _texts(nodes: dict[str, dict[str, Any]], link: object, role: str, seen: set[str]) -> Iterator[str]:
    """Follow a link back through a ComfyUI graph, and yield the text that feeds it."""
    if isinstance(link, str):
        yield link
    elif isinstance(link, list) and link and (name := str(link[0])) in nodes and name not in seen:
        seen.add(name)
        if nodes[name]["_kind"] == "ConditioningZeroOut":
            return
        for label, value in nodes[name].items():
            carries = isinstance(value, list) and (label == role or label.startswith("conditioning"))
            if carries or _TEXT_INPUT.fullmatch(label):
                yield from _texts(nodes, value, role, seen)

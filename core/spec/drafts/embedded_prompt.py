"""The prompt that A1111 or ComfyUI left in a PNG's text."""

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
    """None where there is no prompt, or none that can be read."""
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
        # Only what reaches a sampler or its guider was used: graphs often keep loose text nodes.
        for role in ("positive", "conditioning"):
            for node in nodes.values():
                samples = role == "positive" or "Guider" in str(node["_kind"])
                if samples and (positive := _joined(nodes, node.get(role), "positive")):
                    return Prompt(
                        positive=positive, negative=_joined(nodes, node.get("negative"), "negative")
                    )
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass  # bad metadata is the same as none
    return Prompt(positive="")


def _joined(nodes: dict[str, dict[str, Any]], link: object, role: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, map(str.strip, _texts(nodes, link, role, set())))))


def _texts(nodes: dict[str, dict[str, Any]], link: object, role: str, seen: set[str]) -> Iterator[str]:
    """Follow a link upstream to the words that feed it."""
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

"""Finds the layers of a render, and chooses which one to show."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass

from core.errors import BadInput

_MAIN = re.compile(r"combined|beauty|rgba?|composite|main|final_?image|ci?", re.IGNORECASE)
_LONG_NAMES = {"RED": "R", "GREEN": "G", "BLUE": "B", "ALPHA": "A"}


@dataclass(frozen=True)
class RenderLayer:
    name: str
    part: int
    channels: tuple[int | None, ...]  # One or three indices, then any alpha. None is an absent colour.
    has_alpha: bool
    is_colour: bool
    is_top_level: bool


def layers_in(part: int, part_name: str, channel_names: Sequence[str]) -> list[RenderLayer]:
    groups: dict[str, dict[str, int]] = {}
    for index, name in enumerate(channel_names):
        prefix, _, last = name.rpartition(".")
        groups.setdefault(prefix, {})[_LONG_NAMES.get(last.upper(), last.upper())] = index

    def within_part(name: str) -> str:
        return name if name.startswith(part_name) else f"{part_name}.{name}".rstrip(".")

    layers = []
    for prefix, group in groups.items():
        if picture := _picture_in(group):
            taken = picture + "A" * ("A" in group)
            indices = tuple(group.pop(letter, None) for letter in taken)
            name = within_part(prefix) or taken
            layers.append(RenderLayer(name, part, indices, "A" in taken, picture == "RGB", not prefix))
        for index in group.values():
            layers.append(RenderLayer(within_part(channel_names[index]), part, (index,), False, False, False))
    return layers


def _picture_in(letters: Container[str]) -> str:
    if sum(letter in letters for letter in "RGB") >= 2:  # a UV pass often has no blue
        return "RGB"
    if "X" in letters:
        return "XYZ" if "Y" in letters and "Z" in letters else ""
    return "Y" if "Y" in letters else ""  # brightness, since it is not part of a vector


def choose_layer(layers: Sequence[RenderLayer], wanted: str | None, file_name: str) -> RenderLayer:
    if wanted is None:
        return max(layers, key=_merits)
    for same in (str, str.casefold, lambda name: name.rpartition(".")[2].casefold()):
        found = [layer for layer in layers if same(layer.name) in (wanted, wanted.casefold())]
        if len(found) == 1:
            return found[0]
    names = ", ".join(layer.name for layer in layers)
    raise BadInput(f"{file_name} has no layer “{wanted}”. Choose from: {names}.")


def _merits(layer: RenderLayer) -> tuple[bool, ...]:
    words = re.split(r"[._ ]", layer.name) + layer.name.split(".")
    is_main = any(_MAIN.fullmatch(word) for word in words)
    is_exact = bool(_MAIN.fullmatch(words[-1]))
    return (layer.is_colour, is_main and layer.is_top_level, is_exact, is_main, layer.is_top_level)

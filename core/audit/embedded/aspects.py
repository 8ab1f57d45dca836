"""Claims about the light, the background and the palette, which people speak of as if they were things."""

from collections.abc import Sequence

from core.audit.embedded.claims import Claim, Said, Scene
from core.audit.embedded.grammar import Item
from core.audit.embedded.lexicon import quality_of

_DESCRIBING = ("word", "colour", "indefinite", "definite", "preposition", "resting", "aspect")
_SILENT = (
    "aspect",
    "indefinite",
    "definite",
    "preposition",
    "copula",
    "negation",
    "pronoun",
    "resting",
    "every",
)
_COLOUR_TOPICS = {"background": "background colour", "palette": "dominant colour"}
_COMING = ("comes", "come", "coming")


def split_aspect(items: Sequence[Item], topic: Item | None) -> tuple[list[Item], list[Claim], Item | None]:
    """Take out the words about an aspect. Returns the other items, the claims, and the aspect spoken of.

    `topic` is the aspect that a clause with no subject of its own is about, as in `light: soft`.
    """
    mentions = [
        index
        for index, item in enumerate(items)
        if item.kind == "mention" and not _is_quality(item, items, topic)
    ]
    at = next((index for index, item in enumerate(items) if item.kind == "aspect"), None)
    if at is None:
        if topic is None or mentions or any(item.kind == "scene" for item in items):
            return list(items), [], None
        return [], _claims(topic, items), topic
    aspect, start = items[at], at
    if mentions and mentions[-1] > at:
        return list(items), [], None  # "light on the vase": left to entailment
    while start and (items[start - 1].kind in _DESCRIBING or not mentions):
        start -= 1
    if mentions and (aspect.value == "palette" or all(item.kind in _SILENT for item in items[start:])):
        # "The car is mostly red"; "hills in the background".
        return [item for item in items if aspect.value != "palette" or item is not aspect], [], None
    scenes = [item for item in items[start:] if item.kind == "scene"]
    return (
        [*items[:start], *scenes],
        _claims(aspect, [item for item in items[start:] if item.kind != "scene"]),
        aspect,
    )


def _is_quality(mention: Item, items: Sequence[Item], topic: Item | None) -> bool:
    """A word such as "cold" or "plain" can look like a noun."""
    aspect = next((item for item in items if item.kind == "aspect"), topic)
    return aspect is not None and all(
        quality_of(aspect.value, word) or word in _COMING for word in mention.text.split()
    )


def _claims(aspect: Item, items: Sequence[Item]) -> list[Claim]:
    claims: list[Claim] = []
    understood = True
    for item in items:
        qualities = [quality_of(aspect.value, word) for word in item.text.split()]
        if item.kind != "aspect" or item.value != aspect.value:
            claims += [Scene(*quality.split(": ")) for quality in qualities if quality]
        if item.kind == "colour" and aspect.value in _COLOUR_TOPICS:
            claims.append(Scene(_COLOUR_TOPICS[aspect.value], item.value))
        elif item.kind == "region" and aspect.value == "light" and aspect.text != "shadows":
            claims.append(Scene("light direction", item.value))
        elif (item.text in ("behind", "against", "up", "down") and aspect.value == "light") or (
            not all(qualities) and item.kind not in _SILENT and item.text not in _COMING
        ):
            understood = False
    if not understood or not claims:
        words = [item.text for item in items if item.kind != "negation"]
        claims.append(Said(" ".join(words if aspect in items else [f"the {aspect.text} is", *words])))
    return claims

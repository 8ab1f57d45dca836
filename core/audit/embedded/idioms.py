"""Runs of words that mean something other than their parts, folded before a sentence is grouped."""

from collections.abc import Sequence

from core.audit.embedded import things
from core.audit.embedded.lexicon import TRAITS, Token, word_list

_END = Token("stop", "")
_SIDES = ("left", "right")
_RANKS = {"left": "leftmost", "right": "rightmost", "middle": "middle"}
# The words that open a comparison of two counts, the word between its things, and what it says.
_COMPARISONS = (
    (["more"], "than", "more"),
    (["fewer"], "than", "fewer"),
    (["less"], "than", "fewer"),
    (["as", "many"], "as", "as many"),
    (["the", "same", "number of"], "and", "as many"),
    (["the", "same", "number of"], "as", "as many"),
)


def with_idioms(tokens: Sequence[Token]) -> list[Token]:
    folded = list(tokens)
    at = 0
    while at < len(folded):
        before = folded[at - 1] if at else _END
        for fold in (_bearing, _rank, _comparison):
            if found := fold(before, folded[at:]):
                folded[at : at + found[0]] = found[1]
                break
        at += 1
    return folded


def _bearing(before: Token, rest: Sequence[Token]) -> tuple[int, list[Token]] | None:
    """A dog that "faces left" may be anywhere in the picture."""
    if rest[0].text not in word_list("bearing") or before.kind in ("definite", "indefinite"):
        return None
    for size, token in enumerate(rest[1:], 2):
        if token.kind == "region" and token.value in _SIDES:
            return size, [Token("word", " ".join(each.text for each in rest[:size]))]
        if token.kind not in ("filler", "definite"):
            break
    return None


def _rank(before: Token, rest: Sequence[Token]) -> tuple[int, list[Token]] | None:
    """ "The left vase" picks one of them, and says nothing of where the rest are."""
    if before.text != "the" or rest[0].text not in _RANKS or not (size := _thing_at(rest[1:])):
        return None
    noun = rest[size]
    return (1, [Token("word", _RANKS[rest[0].text])]) if things.singular(noun.text) == noun.text else None


def _comparison(before: Token, rest: Sequence[Token]) -> tuple[int, list[Token]] | None:
    for opening, between, meaning in _COMPARISONS:
        start = len(opening)
        if [each.text for each in rest[:start]] != opening or before.kind in ("word", "number"):
            continue  # "twice as many" and "two more" ask for more than an order
        middle = start + _thing_at(rest[start:])
        if middle > start and [each.text for each in rest[middle : middle + 1]] == [between]:
            return middle + 1, [*rest[start:middle], Token("comparison", f"{meaning} than", meaning)]
    return None


def _thing_at(tokens: Sequence[Token]) -> int:
    """How many tokens name a thing with its traits, or 0."""
    size = next((at for at, token in enumerate(tokens) if token.kind not in TRAITS), len(tokens))
    return size + 1 if size < len(tokens) and tokens[size].kind == "noun" else 0

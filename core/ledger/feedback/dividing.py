"""Divides a comment that asks for several things into one for each, where it comes apart cleanly."""

import re
from collections.abc import Iterator
from dataclasses import replace

from core.ledger.feedback.model import Comment, Placement
from core.ledger.feedback.moments import moments_in
from core.ledger.feedback.placing import Placer
from core.ledger.language.requests import requests_in
from core.spec.words import without_quoted_or_bracketed

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|;\s+")
_CLAUSE_END = re.compile(r",?\s+and\s+|,?\s+(?=(?:but|also|plus)\s)|,\s+", re.I)
_LONGEST_DIVIDED = 1_500  # Each place to cut is tried, which would be slow on a longer text.


def divided(comment: Comment, placer: Placer) -> Iterator[Comment]:
    """Yield the parts. They do not depend on the ledger, so the same words always make the same notes."""
    parts = [comment.text] if comment.left_out else _parts(comment.text)
    timed = [len(parts) > 1 and any(moments_in(part, placer)) for part in parts]
    for part, has_moment in zip(parts, timed, strict=True):
        # A time that stood before the words is about all of them. One among them is about its own part.
        placement = comment.placement if has_moment or not any(timed) else Placement()
        yield replace(comment, text=part, placement=placement)


def _parts(text: str) -> list[str]:
    masked = without_quoted_or_bracketed(text) if len(text) <= _LONGEST_DIVIDED else ""
    # The latest cut is tried first, so that a remark stays with the request that it follows.
    cuts = [cut for ends in (_SENTENCE_END, _CLAUSE_END) for cut in reversed([*ends.finditer(masked)])]
    whole = _asked_in(text) if cuts else []
    if len({target for target, _ in whole}) > 1:
        for cut in cuts:
            before, after = text[: cut.start()], text[cut.end() :]
            if _comes_apart(whole, _asked_in(before), _asked_in(after)):
                return [*_parts(before), *_parts(after)]
    return [text]


def _comes_apart(
    whole: list[tuple[str, str]], first: list[tuple[str, str]], second: list[tuple[str, str]]
) -> bool:
    """Return whether each side asks by itself for what it asked as part of the whole, about other things."""
    shared = {target for target, _ in first} & {target for target, _ in second}
    return bool(first and second and second[0][0]) and not shared and first + second == whole


def _asked_in(text: str) -> list[tuple[str, str]]:
    return [(each.target.casefold(), each.wanted) for each in requests_in(text)]

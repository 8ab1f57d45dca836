"""Reads one sentence from left to right, a phrase at a time, for as long as every word is accounted for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from core.judges.audit.embedded.auditing.claims import (
    NONE,
    Amount,
    Claim,
    Either,
    Narrowed,
    SceneClaim,
    Unread,
)
from core.judges.audit.embedded.auditing.grammar import FORMS, MEDIA, PhraseReading, loosened
from core.judges.audit.embedded.auditing.shapes import shape_of
from core.judges.audit.embedded.lexicon import StatementToken, text_of

# What may stand between two phrases. The group holds a preposition, which relates them in a way that code
# cannot check.
_JOINT = re.compile(r"[,&]*w?(?P<link>r?[pR])?")
# Among words that were not read, one of these may be about the words that were: "cats and dogs are bad".
_REACHES_BACK = re.compile(r"[=!|0z]")
_ABOUT_THE_SCENE = ("scene", "aspect")
_SITUATING = ("in", "inside", "on", "at", "during")


@dataclass(frozen=True)
class _Piece:
    form: str
    start: int
    end: int
    reading: PhraseReading


def read_sentence(tokens: Sequence[StatementToken]) -> list[Claim]:
    """Return a sentence's claims, with an `Unread` claim for each stretch that was not fully read."""
    shape = shape_of(tokens)
    pieces: list[_Piece] = []
    unread: set[int] = set()
    at = 0
    while at < len(shape):
        joint = _JOINT.match(shape, at)
        assert joint
        if joint.end() == len(shape) and not joint["link"] and "w" not in joint[0]:
            break
        piece = _piece_at(tokens, shape, joint, pieces)
        if piece is None:
            if _REACHES_BACK.search(shape, at) or "&" in joint[0]:
                return [Unread(text_of(tokens))]
            unread.update(range(pieces[-1].start if pieces and "," not in joint[0] else at, len(shape)))
            break
        if not piece.reading.exact:
            unread.update(range(piece.start, piece.end))
        if _is_related(piece, joint, pieces, tokens):
            unread.update(range(pieces[-1].start if pieces and "," not in joint[0] else at, piece.end))
        pieces.append(piece)
        at = piece.end

    claims = [claim for piece in pieces for claim in piece.reading.claims]
    if not unread:
        return claims
    # A count or an absence may be narrowed by the unread words, so a person must read it with them.
    for piece in pieces:
        if any(loosened(claim) != claim for claim in piece.reading.claims):
            unread.update(range(piece.start, piece.end))
    # A joint between two unread stretches is part of them.
    unread |= {at for at in range(len(shape)) if shape[at] in ",&w" and {at - 1, at + 1} <= unread}
    runs = [list(run) for left, run in groupby(range(len(shape)), unread.__contains__) if left]
    stretches = [Unread(text_of(tokens[run[0] : run[-1] + 1]).strip(", ")) for run in runs]
    return [*filter(None, map(loosened, claims)), *stretches]


def is_about_the_whole(claim: Claim, topics: Sequence[str] = ()) -> bool:
    """Return whether a claim is about the whole picture, and on one of `topics` if any are given."""
    if isinstance(claim, Either):
        return any(is_about_the_whole(each, topics) for each in claim.options)
    return isinstance(claim, SceneClaim) and (not topics or claim.topic in topics)


def _piece_at(
    tokens: Sequence[StatementToken], shape: str, joint: re.Match[str], earlier: Sequence[_Piece]
) -> _Piece | None:
    start = joint.end()
    if earlier and not joint[0] and shape[start] != "-":
        return None
    for form in FORMS:
        # After a preposition comes a plain noun phrase: "a hat on the table is red" is not about the table.
        if joint["link"] and form.name not in ("aspect", "scene", "thing", "unknown"):
            continue
        if not (found := form.pattern.match(shape, start)):
            continue
        parts = {name: list(tokens[slice(*found.span(name))]) for name in form.pattern.groupindex}
        words = list(tokens[start : found.end()])
        reading = form.read(parts | {"all": words})
        if reading and _fits(form.name, reading, words, tokens[joint.start() : start], earlier):
            if form.name == "absence" and earlier and not _stands_alone(joint[0], earlier[-1]):
                reading = _narrowed(reading, text_of(tokens[earlier[-1].start : found.end()]))
            return _Piece(form.name, start, found.end(), reading) if reading else None
    return None


def _fits(
    form: str,
    reading: PhraseReading,
    words: Sequence[StatementToken],
    joint: Sequence[StatementToken],
    earlier: Sequence[_Piece],
) -> bool:
    """Return whether a phrase still has its usual meaning at this place in the sentence."""
    preposition = joint[-1].text if joint and joint[-1].kind in ("preposition", "relation") else ""
    after_a_thing = any(piece.form not in _ABOUT_THE_SCENE for piece in earlier)
    if form == "thing":
        return not preposition or shape_of(words) != "N"  # "in hand" and "on watch" name no thing
    if form == "aspect":
        return "=" not in shape_of(words) or not preposition
    if form != "scene":
        return True
    if preposition and preposition not in _SITUATING:
        return False
    # "A sofa and a painting" and "a kitchen with a garden" are not about the whole picture.
    listed = not preposition and (after_a_thing or "w" in shape_of(joint))
    medium = any(is_about_the_whole(claim, MEDIA) for claim in reading.claims)
    place = any(is_about_the_whole(claim, ("place",)) for claim in reading.claims)
    framed = bool(preposition) and shape_of(words)[0] in "at"  # "a boat in a painting"
    return not (listed and (medium or place)) and not (medium and framed)


def _stands_alone(joint: str, before: _Piece) -> bool:
    """Return whether an absence covers the picture: "a dog but no cat", but not "a table with no cups"."""
    return "&" in joint or before.form in ("absence", *_ABOUT_THE_SCENE)


def _narrowed(reading: PhraseReading, text: str) -> PhraseReading | None:
    phrases = [each.phrase for each in reading.claims if isinstance(each, Narrowed)]
    phrases += [each.phrase for each in reading.claims if isinstance(each, Amount) and each.quantity == NONE]
    whole = len(phrases) == len(reading.claims)
    return PhraseReading([Narrowed(text, phrase) for phrase in phrases]) if whole else None


def _is_related(
    piece: _Piece, joint: re.Match[str], earlier: Sequence[_Piece], tokens: Sequence[StatementToken]
) -> bool:
    """Return whether the joining words claim something themselves, like "on" in "a cat on a sofa"."""
    if piece.form in ("absence", "scene"):
        return False
    if piece.form == "aspect":
        return bool(joint["link"]) and tokens[piece.start - 1].text not in ("on", "against", "in")
    return bool(joint["link"]) or ("w" in joint[0] and bool(earlier) and earlier[-1].form != "scene")

"""Splits a sentence into clauses."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from typing import Literal

from core.ledger.language.words.things import singular
from core.ledger.language.words.tokens import Token
from core.ledger.language.words.vocabulary import LEAVING, Kind

# A fragment has no verb, as in "title bigger". A statement asks for nothing, but may give the value now.
Mood = Literal["request", "fragment", "complaint", "statement", "nothing"]

# The kinds of token that give a direction or a value.
CUES = ("comparative", "adjective", "change", "particle", "side", "complaint", "quantity", "value", "back")
_LONGEST_CLAUSE = 40
_JOINS = ("pause", "and", "but", "or", "reason")
_OPENING_WORDS = ("make", "go", "bring", "turn", "try", "say", "let_us", "set", "needs", "should")


@dataclass
class Clause:
    sentence: int  # Where its sentence starts.
    join: str = ""  # The kind of word before it, such as "and", or the mark before it.
    tokens: list[Token] = field(default_factory=list)
    rejected: list[Token] = field(default_factory=list)  # What follows "instead of", "than" or "not".
    mood: Mood = "nothing"
    deliverable: str = ""  # The other film that its sentence is about, as in "for the Instagram version".
    is_alone: bool = False  # Its message has no other clause.

    def has(self, *kinds: Kind) -> bool:
        return any(each.kind in kinds for each in self.tokens)

    def says(self, *words: str) -> bool:
        return any(each.word in words for each in self.tokens)

    def follows(self, first: Kind, *second: Kind) -> bool:
        return any(one.kind == first and other.kind in second for one, other in pairwise(self.tokens))

    def in_context(self) -> Iterator[tuple[Token, Token, Token]]:
        """Return each token between its neighbours. Beyond either end there is an empty one."""
        padded = [Token("", 0, 0, "stop"), *self.tokens, Token("", 0, 0, "stop")]
        return zip(padded, padded[1:], padded[2:], strict=False)

    @property
    def gives_a_distance(self) -> bool:
        return any(
            (token.word in ("close", "closer", "near", "nearer") and after.word == "to")
            or token.word.endswith("r_from")
            for _, token, after in self.in_context()
        )

    @property
    def is_about_leaving(self) -> bool:
        return any(
            (singular(token.word) in LEAVING and before.kind != "article" and after.kind != "word")
            or (token.word in ("out", "off") and after.kind != "of")
            for before, token, after in self.in_context()
        )

    @property
    def moves_the_camera(self) -> bool:
        is_ours = self.says("we") and not self.says("move", "bring", "have", "put")
        return (
            is_ours or self.says("camera", "in", "push_in", "zoom_in") or self.tokens[0].word in ("get", "go")
        )

    @property
    def has_unlisted_verb(self) -> bool:
        return any(each.unlisted for each in self.tokens)

    @property
    def has_cue(self) -> bool:
        """Whether it has a word that gives a direction or a value."""
        return any(each.kind in CUES and not each.is_time for each in self.tokens)


def clauses_in(sentence: list[Token]) -> Iterator[Clause]:
    clause = Clause(sentence[0].start)
    for place, token in enumerate(sentence):
        ahead = sentence[place + 1 : place + 6] or [token]
        if token.kind in _JOINS or len(clause.tokens) > _LONGEST_CLAUSE:
            clause.tokens += _shared_name(clause, ahead)
            yield clause
            join = token.word if token.kind == "pause" else token.kind if token.kind in _JOINS else "reason"
            clause = Clause(clause.sentence, join)
        elif _gives_a_purpose(clause, token, ahead[0]):
            yield clause
            clause = Clause(clause.sentence, "reason", [token])
        elif clause.rejected or token.kind in ("instead", "than") or _rejects(clause, token, ahead[0]):
            clause.rejected.append(token)
        elif _starts_afresh(clause, token, ahead[0]):
            yield clause
            opening = replace(token, kind="verb") if token.kind == "action" else token
            clause = Clause(clause.sentence, ",", [opening])
        else:
            clause.tokens.append(token)
    yield clause


def _shared_name(clause: Clause, ahead: list[Token]) -> list[Token]:
    """Return the name that the first half of "a bigger, bolder title" lacks."""
    if clause.tokens and clause.tokens[-1].kind == ahead[0].kind == "comparative" and not clause.has("word"):
        return list(takewhile(lambda each: each.kind == "word", ahead[1:])) if clause.says("a") else []
    return []


def _gives_a_purpose(clause: Clause, token: Token, after: Token) -> bool:
    """Return whether the rest only says why, as in "too fast to see the details"."""
    follows_cue = bool(clause.tokens) and clause.tokens[-1].kind in ("adjective", "comparative", "enough")
    return token.word == "to" and follows_cue and after.kind in ("word", "verb", "action", "keep")


def _rejects(clause: Clause, token: Token, after: Token) -> bool:
    """Return whether this is a "not" that only names what is not wanted, as in "bigger not smaller"."""
    follows_cue = bool(clause.tokens) and clause.tokens[-1].kind in CUES
    return token.word == "not" and follows_cue and after.kind in (*CUES, "article")


def _starts_afresh(clause: Clause, token: Token, after: Token) -> bool:
    """Return whether a comma is missing here, as in "too big now go down to 40 px"."""
    opens = token.word in _OPENING_WORDS or (token.kind == "ask" and after.kind in ("person", "pronoun"))
    if not opens or clause.has("not", "question"):
        return False
    if token.word in ("needs", "should") and not clause.has("too", "is"):
        return False
    is_whole = clause.has("comparative", "adjective", "complaint", "praise")
    return is_whole and clause.tokens[-1].kind not in ("ask", "person", "preposition")

"""Splits sentences into clauses, and tells those that ask or complain from those that only say something."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from core.ledger.language.directions import FAULTS
from core.ledger.language.things import kind_of
from core.ledger.language.tokens import Token, tokens_of
from core.ledger.language.vocabulary import UNWELCOME, Kind

# A fragment has no verb, as in "title bigger". A statement asks for nothing, but may give the value now.
Mood = Literal["request", "fragment", "complaint", "statement", "nothing"]

CUES = ("comparative", "adjective", "change", "particle", "side", "complaint", "quantity", "value", "back")
_LONGEST_CLAUSE = 40
_JOINS = ("pause", "and", "but", "or", "reason")
_BEFORE = {"it", "this", "that", "before", "now", "last_time", "last", "previous", "currently", "current"}


@dataclass
class Clause:
    sentence: int
    join: str = ""  # The word or the mark before it.
    tokens: list[Token] = field(default_factory=list)
    rejected: list[Token] = field(default_factory=list)  # What follows "instead of" or "not".
    mood: Mood = "nothing"

    def has(self, *kinds: Kind) -> bool:
        return any(each.kind in kinds for each in self.tokens)

    def says(self, *words: str) -> bool:
        return any(each.word in words for each in self.tokens)

    def follows(self, first: Kind, second: Kind) -> bool:
        kinds = [each.kind for each in self.tokens]
        return (first, second) in zip(kinds, kinds[1:], strict=False)

    @property
    def has_cue(self) -> bool:
        """Whether it has a direction or a value, other than the moment that a note starts with."""
        return any(
            each.kind in CUES and not (place == 0 and each.quantity and each.quantity.unit == "time")
            for place, each in enumerate(self.tokens)
        )


def clauses_of(text: str) -> Iterator[Clause]:
    sentence: list[Token] = []
    for token in tokens_of(text):
        if token.kind != "stop":
            sentence.append(token)
        elif sentence:
            yield from _with_moods(sentence, is_question="?" in token.word)
            sentence = []


def _split(sentence: list[Token]) -> Iterator[Clause]:
    clause = Clause(sentence[0].start)
    for token, after in zip(sentence, [*sentence[1:], sentence[-1]], strict=True):
        if token.kind in _JOINS or len(clause.tokens) > _LONGEST_CLAUSE:
            yield clause
            join = token.kind if token.kind in _JOINS[1:] else token.word
            clause = Clause(clause.sentence, join if token.kind in _JOINS else "reason")
        elif clause.rejected or token.kind == "instead" or (token.word == "not" and _is_whole(clause, after)):
            clause.rejected.append(token)
        elif _starts_afresh(clause, token, after):
            yield clause
            clause = Clause(clause.sentence, ",", [token])
        else:
            clause.tokens.append(token)
    yield clause


def _is_whole(clause: Clause, after: Token) -> bool:
    """Return whether a "not" here only names what is not wanted, as in "bigger not smaller"."""
    return bool(clause.tokens) and clause.tokens[-1].kind in CUES and after.kind in (*CUES, "article")


def _starts_afresh(clause: Clause, token: Token, after: Token) -> bool:
    """Return whether a comma is missing here, as in "too big now go down to 40 px"."""
    opens = token.word in ("make", "go", "bring", "turn", "try", "say", "let_us", "set", "needs", "should")
    opens = opens or (token.kind == "ask" and after.kind in ("person", "pronoun"))
    if not opens or not clause.has("comparative", "adjective", "complaint") or clause.has("not"):
        return False
    token.kind = "verb" if token.kind == "action" else token.kind
    return clause.tokens[-1].kind not in ("ask", "person", "preposition")


def _with_moods(sentence: list[Token], is_question: bool) -> Iterator[Clause]:
    kinds = {each.kind for each in sentence}
    clauses = [each for each in _split(sentence) if each.tokens]
    praised = "praise" in kinds and "but" not in kinds
    asks = bool(kinds & {"please", "ask"})
    before: Clause | None = None
    for place, clause in enumerate(clauses):
        clause.mood = "nothing" if "if" in kinds else _mood(clause, is_question, praised)
        offers_choice = any(each.join == "or" and each.has_cue for each in clauses[place : place + 2])
        if offers_choice and clause.has_cue and not all(each.has("quantity") for each in clauses[place:][:2]):
            clause.mood = "nothing"
        elif clause.join in ("reason", "or") and clause.mood != "complaint":
            inverted = clause.tokens[0].kind in ("ask", "please", "verb", "change") and clause.join != "or"
            clause.mood = clause.mood if inverted else "nothing"
        elif clause.mood == "fragment":
            clause.mood = _fragment_mood(clause, before, praised and not asks)
        before = clause
        yield clause


def _mood(clause: Clause, is_question: bool, praised: bool) -> Mood:
    tokens = [each for each in clause.tokens if each.kind not in ("please", "again", "now", "thanks")]
    while len(tokens) > 1 and (
        tokens[0].word == "at" or tokens[0].kind in ("somewhat", "very") or _is_time(tokens[0])
    ):
        tokens.pop(0)
    if not tokens or clause.has("unrelated") or _compares(clause):
        return "nothing"
    first = tokens[0]
    # "Couldn't it be bigger?" asks, in spite of its "not".
    if is_question and first.kind == "ask" and tokens[1:2] and tokens[1].word == "not":
        clause.tokens.remove(tokens[1])
    asks = clause.has("ask", "prefer") or (first.kind in ("verb", "change", "keep") and not first.inflected)
    if clause.has("past") and not (
        clause.has("prefer") or (asks and clause.says("was", "were") and first.kind != "person")
    ):
        return "nothing"
    if first.kind == "question" or (
        is_question
        and first.kind == "is"
        and not asks
        and first.start == clause.sentence
        and not clause.has("somewhat")
    ):
        return "complaint" if first.word == "why" and clause.says("so", "too") else "nothing"
    if clause.has("not"):
        return _negative_mood(clause, asks)
    if clause.has("complaint") or _is_excessive(clause):
        return "nothing" if clause.says("would") or (asks and first.kind == "keep") else "complaint"
    if asks and not (clause.has("is") and not clause.has("ask") and first.kind != "verb"):
        changes = clause.has("comparative") or clause.says("for")
        return "nothing" if clause.has("keep") and not changes else "request"
    if clause.has("praise") or any(each.inflected for each in tokens) and not clause.has("please"):
        return "statement"
    if _grumbles(clause):
        return "statement" if praised else "complaint"
    return "statement" if clause.has("is", "seems", "person") else "fragment"


def _is_time(token: Token) -> bool:
    return token.quantity is not None and token.quantity.unit == "time"


def _compares(clause: Clause) -> bool:
    """Return whether it measures one thing against another. Against its own earlier self does not count."""
    for place, token in enumerate(clause.tokens):
        rest = clause.tokens[place + 1 :]
        if token.kind == "than":
            del clause.tokens[place:]
            is_own = not rest or any(
                each.word in _BEFORE or each.word[:1] == "v" and each.word[1:].isdigit() for each in rest
            )
            return not is_own and not _is_excessive(clause)
        if token.word == "as" and rest[1:] and rest[0].kind == "adjective" and rest[1].word == "as":
            return True
        if token.word in ("same", "match", "matches") or (
            token.word == "closer" and rest and rest[0].word == "to"
        ):
            return True
    return False


def _is_excessive(clause: Clause) -> bool:
    graded: tuple[Kind, ...] = ("adjective", "much", "little", "action", "value", "side")
    return any(clause.follows("too", kind) for kind in graded)


def _negative_mood(clause: Clause, asks: bool) -> Mood:
    """Only "not big enough" and "not so big" ask for a change."""
    if clause.has("enough"):
        return "complaint"
    softened = clause.says("so", "as") and clause.has("adjective", "much") and not clause.has("praise")
    return "complaint" if softened and (asks or not clause.has("is", "seems", "now")) else "nothing"


def _grumbles(clause: Clause) -> bool:
    """Return whether an adjective is a complaint without "too", as in "tiny" and "a bit small"."""
    adjectives = [each.word for each in clause.tokens if each.kind == "adjective"]
    if clause.has("particle", "enough", "comparative"):
        return False
    if any(word in FAULTS for word in adjectives) or clause.follows("somewhat", "much"):
        return True
    if clause.follows("somewhat", "adjective") or (adjectives and clause.says("side")):
        return not clause.says("still") or bool(UNWELCOME & {*adjectives}) or clause.says("big", "large")
    return bool(UNWELCOME & {*adjectives}) and (clause.has("seems", "very") or clause.says("late", "early"))


def _fragment_mood(clause: Clause, before: Clause | None, praised: bool) -> Mood:
    """A clause with no verb goes on as the one before it did, as in "the title is bigger and bolder"."""
    if before and before.has_cue and clause.join == "and" and before.mood != "fragment":
        return (
            "request"
            if before.mood == "request"
            else before.mood
            if clause.has("adjective") or before.mood != "complaint"
            else "fragment"
        )
    if clause.has("please"):
        return "request"
    if before and before.mood == "nothing" and before.tokens[0].kind in ("question", "is"):
        return "nothing"
    if before and before.mood in ("statement", "nothing") and before.has_cue and clause.join == ",":
        is_alone = (
            not clause.has("word") and before.has("is", "seems", "past") and not before.has("quantity", "not")
        )
        if is_alone:
            return "statement"
    words = [each.word for each in clause.tokens if each.kind == "word"]
    # In "the dragon roars louder", the last word of what looks like a name is a verb.
    has_verb = len(words) > 1 and words[-1].endswith("s") and kind_of(words[-1]) != "graphic"
    has_verb = (
        (has_verb and clause.tokens[0].kind == "article")
        or clause.has("action")
        and any(each.kind == "action" and each.word.endswith(("s", "ing")) for each in clause.tokens)
    )
    is_report = clause.tokens[-1].kind == "now" or clause.tokens[0].word in ("currently", "at_the_moment")
    follows_request = before is not None and before.mood in ("request", "complaint")
    return "statement" if has_verb or is_report or (praised and not follows_request) else "fragment"

"""Tells the clauses that ask or complain from those that only praise, report, deny, suppose or inquire."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile

from core.ledger.language.clauses import CUES, Clause, Mood, clauses_in
from core.ledger.language.directions import ADJECTIVES, COMPARATIVES, FAULTS
from core.ledger.language.words.things import DELIVERABLES, is_version, kind_of
from core.ledger.language.words.tokens import Token, tokens_of
from core.ledger.language.words.vocabulary import BYGONE, MOVING, UNWELCOME

_WATCHED = {"was", "were", "felt", "looked", "seemed", "sounded"}
_HAS_BECOME = {"had", "made", "got", "went", "came", "any_more", "anymore"}
_DELIVERABLE = re.compile(
    r"(?=\b(?:(?P<for>for)|in|on) (?P<name>\S+(?: seconds?| s)?)(?P<film> version| cutdown)?)"
)
_THIS_FILM = {*BYGONE, "new", "next", "latest", "current", "final", "updated", "revised", "second", "third"}
_THIS_FILM |= {"main", "each", "every", "future", "following", "finished", "approved", "reference"}
_POLITE = {"please", "thanks"}
_ITSELF = {"it", "this", "that", "now", "last_time", "last", "previous", "currently", "current"}


def clauses_of(text: str) -> list[Clause]:
    """Return the clauses of a text, each with its mood."""
    clauses, sentence = list[Clause](), list[Token]()
    for token in _in_the_present(tokens_of(text)):
        if token.kind != "stop":
            sentence.append(token)
        elif sentence:
            clauses += _with_moods(sentence, token.word)
            sentence = []
    if len(saying := [each for each in clauses if {token.kind for token in each.tokens} - _POLITE]) == 1:
        saying[0].is_alone = True
    return clauses


def _in_the_present(tokens: list[Token]) -> list[Token]:
    """Read "the music was too loud" as about this version, if the note says nothing else of it."""
    kinds = [each.kind for each in tokens]
    others = {"praise", "thanks", "now", "but", "reason", "ask", "verb", "change", "comparative", "quantity"}
    looks_back = any(each.word in BYGONE or is_version(each.word) for each in tokens)
    if kinds.count("too") + kinds.count("enough") != 1 or others.intersection(kinds) or looks_back:
        return tokens
    return [
        replace(each, kind="is") if each.word in _WATCHED else each
        for each in tokens
        if each.word != "thought"
    ]


def _with_moods(sentence: list[Token], ending: str) -> Iterator[Clause]:
    is_question = "?" in ending
    # "Smaller??" only repeats a word in disbelief.
    is_an_echo = is_question and len(ending.strip()) > 1 and set(ending.strip()) <= set("?!")
    deliverable = _deliverable_in(sentence)
    kinds = {each.kind for each in sentence}
    praised = "praise" in kinds and not kinds & {"but", "please", "ask"}
    is_polite = "please" in kinds and kinds <= {"not", "word", "pause", "please"}
    clauses = [each for each in clauses_in(sentence) if each.tokens]
    for place, clause in enumerate(clauses):
        before, pair = clauses[place - 1] if place else None, clauses[place : place + 2]
        # "Bigger or smaller" chooses neither, but "80 or 85 px" does ask.
        is_choice = clause.has_cue and any(each.join == "or" and each.has_cue for each in pair)
        if kinds & {"if", "foreign"} or (is_choice and not all(each.has("quantity") for each in pair)):
            clause.mood = "nothing"
        else:
            _as_a_complaint(clause)
            clause.mood = _mood(clause, is_question, praised)
        if not is_question and _forbids(clause, is_polite):
            clause.mood = "request"
        if clause.join in ("reason", "or"):
            opens = clause.join == "reason" and (
                clause.tokens[0].kind in ("ask", "verb", "change")
                or clause.says("please", "would_like", "should", "needs")
            )
            clause.mood = clause.mood if opens else "nothing"
        elif clause.mood == "fragment":
            clause.mood = "nothing" if is_an_echo else _fragment_mood(clause, before, praised)
        clause.deliverable = deliverable
        if clause.mood == "request" and (clause.has("prefer") or clause.says("back", "with")):
            _promote_comparative(clause)
        yield clause


def _deliverable_in(sentence: list[Token]) -> str:
    """Return the other film that a sentence is about. "On Instagram it looks small" is about this one."""
    words = " ".join(each.word for each in sentence if each.kind != "article")
    for found in _DELIVERABLE.finditer(words):
        is_named = found["film"] and found["name"] not in _THIS_FILM and not is_version(found["name"])
        if found["name"] in DELIVERABLES or (is_named and found["name"] not in COMPARATIVES):
            return f"{found['name']} version" if found["film"] or found["for"] else ""
    return ""


def _mood(clause: Clause, is_question: bool, praised: bool) -> Mood:
    tokens = list(dropwhile(_is_preamble, clause.tokens)) or clause.tokens
    first = tokens[0]
    if clause.has("unrelated") or _compares(clause):
        return "nothing"
    # "Couldn't it be bigger?", "Isn't it a bit small?" and "Can it go any bigger?" deny nothing.
    is_inverted = is_question and first.kind in ("ask", "is")
    denials = [each for each in tokens if each.kind == "not"]
    is_rhetorical = (
        is_inverted and len(denials) == 1 and (denials[0] is tokens[1] or denials[0].word == "any")
    )
    asks = clause.has("ask", "prefer") or (first.kind in ("verb", "change", "keep") and not first.inflected)
    # "Music to be reduced" is how a list of notes asks.
    is_listed = any((token.word, after.word) == ("to", "be") for _, token, after in clause.in_context())
    asks = asks or (is_listed and not clause.has("is", "seems", "person", "praise", "past"))
    if clause.has("past") and not clause.has("prefer") and not _is_about_the_present(clause):
        return "nothing"
    if clause.follows("person", "is") and not clause.has("article", "pronoun"):
        return "nothing"  # As in "I am a bit late".
    if first.kind == "question" or clause.says("why", "what", "how", "who"):
        return "complaint" if first.word == "why" and clause.says("so", "too") and not denials else "nothing"
    if (
        is_inverted
        and not asks
        and first.start == clause.sentence
        and not (is_rhetorical or clause.has("somewhat"))
    ):
        return "nothing"
    if denials and not is_rhetorical:
        return _negative_mood(clause, asks)
    if clause.has("complaint") or _is_excessive(clause):
        return "nothing" if clause.says("would", "keep") else "complaint"
    if asks:
        return "request" if _wants_a_change(clause, first) else "nothing"
    if clause.has("praise") or (any(each.inflected for each in tokens) and not clause.has("please")):
        return "statement"
    if _grumbles(clause):
        return "statement" if praised else "complaint"
    return "statement" if clause.has("is", "seems", "person") else "fragment"


def _forbids(clause: Clause, is_polite: bool) -> bool:
    """Return whether it only says that a thing is not wanted: "no grain, please", "we don't need the URL"."""
    said = [each.word for each in clause.tokens if each.kind not in ("word", "please", "person")]
    is_unwanted = said in (["do", "not", "need", "the"], ["do", "not", "want", "the"])
    name = [each.word for each in clause.tokens if each.kind == "word"]
    is_one_thing = bool(name) and not name[-1].endswith(("ed", "ing"))
    return is_one_thing and (is_unwanted or (said == ["no"] and is_polite))


def _as_a_complaint(clause: Clause) -> None:
    """Read "bigger than we need" as "too big"."""
    wanted = {"would_like", "want", "wanted", "need", "needs", "needed", "should", "necessary", "ought_to"}
    if not (clause.rejected and clause.rejected[0].kind == "than" and clause.has("is", "seems")):
        return
    last = clause.tokens[-1]
    if last.kind == "comparative" and wanted.intersection(each.word for each in clause.rejected):
        plain = next(word for word, way in ADJECTIVES.items() if way == COMPARATIVES[last.word])
        clause.tokens[-1:] = [
            replace(last, word="too", kind="too"),
            replace(last, word=plain, kind="adjective"),
        ]
        clause.rejected = []


def _promote_comparative(clause: Clause) -> None:
    """In "go back to the warmer grade", "warmer" is what is wanted, and not a part of the name."""
    for token in clause.tokens if not clause.has_cue else ():
        if token.word in COMPARATIVES and token.word != "lower":
            token.kind = "comparative"


def _is_preamble(token: Token) -> bool:
    return (
        token.kind in ("please", "again", "now", "thanks", "somewhat", "very")
        or token.word == "at"
        or token.is_time
    )


def _is_about_the_present(clause: Clause) -> bool:
    """Return whether a past tense is of now: "it would be great if it were bigger", "it came out too big"."""
    kinds = [each.kind for each in clause.tokens]
    if "ask" in kinds[: kinds.index("past")]:
        return clause.says("was", "were", "came", "went", "made") or (
            clause.says("had") and clause.says("wish")
        )
    past = {each.word for each in clause.tokens if each.kind == "past"}
    return (_is_excessive(clause) or clause.has("complaint")) and past <= _HAS_BECOME


def _wants_a_change(clause: Clause, first: Token) -> bool:
    """Return whether a clause with a word such as "would" or "keep" asks for what it describes."""
    kinds = [each.kind for each in clause.tokens]
    asked_at = kinds.index("ask") if "ask" in kinds else 0
    if clause.has("keep") or clause.says("stay", "remain"):
        return clause.has("comparative") or clause.says("for")
    if "is" in kinds[asked_at:] and not clause.says("sure"):
        return False
    # "Smaller would be better" asks, and "smaller would be unreadable" does not.
    if clause.tokens[asked_at].word in ("would", "could") and any(kind in CUES for kind in kinds[:asked_at]):
        return clause.has("praise") or clause.says("help") or any(kind in CUES for kind in kinds[asked_at:])
    return True


def _compares(clause: Clause) -> bool:
    """Return whether it measures one thing against another. Against its own earlier self does not count."""
    if clause.rejected and clause.rejected[0].kind == "than" and not _is_excessive(clause):
        other = clause.rejected[1:]
        return bool(other) and not any(
            each.word in _ITSELF or is_version(each.word) or each.quantity for each in other
        )
    # "Closer to the reference" means more like it.
    if clause.gives_a_distance and not (
        clause.moves_the_camera or clause.says(*MOVING, "bring", "too", "further_from")
    ):
        return True
    return clause.says("same", "match", "matches") or any(
        (before.word == after.word == "as" and token.kind == "adjective")
        for before, token, after in clause.in_context()
    )


def _is_excessive(clause: Clause) -> bool:
    return clause.follows("too", "adjective", "much", "little", "action", "word", "side", "trait")


def _negative_mood(clause: Clause, asks: bool) -> Mood:
    """Only "not big enough" and "not so big" ask for a change."""
    if clause.has("enough"):
        return "complaint"
    softened = (
        clause.says("so", "as", "this") and clause.has("adjective", "much") and not clause.has("praise")
    )
    return "complaint" if softened and (asks or not clause.has("is", "seems", "now")) else "nothing"


def _grumbles(clause: Clause) -> bool:
    """Return whether an adjective is a complaint without "too", as in "tiny" and "a bit small"."""
    adjectives = {each.word for each in clause.tokens if each.kind == "adjective"}
    if clause.has("particle", "enough", "comparative"):
        return False
    if clause.says("this", "that") and not clause.has("word", "quality", "now", "somewhat", "seems"):
        return False  # As in "this is huge for us".
    if adjectives & FAULTS.keys() or clause.follows("somewhat", "much"):
        return True
    if clause.follows("somewhat", "adjective") or (adjectives and clause.says("side")):
        return not clause.says("still") or bool(adjectives & {*UNWELCOME, "big", "large"})
    return bool(adjectives & UNWELCOME) and (
        clause.has("seems", "very", "again") or clause.says("late", "early")
    )


def _fragment_mood(clause: Clause, before: Clause | None, praised: bool) -> Mood:
    """A clause with no verb goes on as the one before it did, as in "the title is bigger and bolder"."""
    if before and before.has_cue and clause.join == "and" and before.mood != "fragment":
        return "fragment" if before.mood == "complaint" and not clause.has("adjective") else before.mood
    if clause.has("please"):
        return "request"
    if before and before.mood in ("request", "complaint"):
        return "statement" if _reports(clause) else "fragment"
    if before and before.mood == "nothing" and before.tokens[0].kind in ("question", "is"):
        return "nothing"
    adds_detail = before is not None and before.has("comparative") and before.mood != "fragment"
    exclaims = clause.tokens[0].kind == "much"
    is_report = praised or _reports(clause) or ((adds_detail or exclaims) and not clause.has("word"))
    return "statement" if is_report else "fragment"


def _reports(clause: Clause) -> bool:
    """Return whether a fragment says how things are, as in "bigger now" and "the dragon roars louder"."""
    first, words = clause.tokens[0], [each.word for each in clause.tokens if each.kind == "word"]
    ends_in_a_verb = len(words) > 1 and words[-1].endswith("s") and kind_of(words[-1]) != "graphic"
    return (
        (ends_in_a_verb and first.kind == "article")
        or any(each.kind == "action" and each.word.endswith(("s", "ing")) for each in clause.tokens)
        or clause.tokens[-1].kind == "now"
        or {each.kind for each in clause.rejected} & {"than", "please", "pronoun", "article"} == {"than"}
        or first.word in ("currently", "at_the_moment")
    )

"""Reads what one clause wants: which way, how far, and to what value."""

import re
from itertools import groupby

from core.ledger.language.clauses import Clause
from core.ledger.language.directions import ADJECTIVES, COMPARATIVES, NOUNS, SIDES, VERBS, Direction
from core.ledger.language.model import Wish
from core.ledger.language.numbers import read_numbers
from core.ledger.language.words.things import kind_of
from core.ledger.language.words.tokens import Token, plain_verb
from core.ledger.language.words.vocabulary import (
    CHOICES,
    FONTS,
    IDIOMS,
    MOVING,
    NAMED_QUALITIES,
    SPELT_OUT,
)

_PARTICLES = {"up": 1, "upwards": 1, "more": 1, "down": -1, "downwards": -1, "less": -1, "fewer": -1}
_PARTICLES |= {"extra": 1, "additional": 1}
_TOWARDS = {"in": -1, "forward": -1, "back": 1, "out": 1, "away": 1}
_DOLLYING = ("move", "push", "pull", "bring", "take", "come", "go")
_PHRASAL = ("tidy", "fix", "line", "touch", "sort", "polish", "break", "mix", "shake", "neaten", "straighten")
_WANTING = ("bring", "put", "want", "have", "get", "need", "would_like")
_EASING = ("dial", "pull", "knock", "ease", "tone", "scale", "cut", "take", "pare")
# A word of the first quality is about the second, if that is named: "wider tracking".
_BORROWED = {("sharpness", "volume"), ("width", "framing"), ("sharpness", "contrast"), ("size", "volume")}
_BORROWED |= {(quality, "spacing") for quality in ("width", "framing", "size")}


def wish_in(clause: Clause) -> Wish | None:
    """Return None if the clause points two ways at once."""
    ways = _ways(clause)
    definite = {each for each in ways if each.quality}
    signs = {each.sign for each in ways if not each.quality}
    if len(definite) > 1:
        definite = {each for each in definite if each.quality != "presence"}
    if len(definite) > 1 or (not definite and len(signs) > 1):
        return None
    way = definite.pop() if definite else Direction("", signs.pop() if signs else 0)
    # In "2 seconds long", the adjective only names what is measured.
    wish = Wish(way.quality, 0 if _is_a_measure(clause) else way.sign)
    wish.goes_back = wish.overshot = clause.mood == "complaint" and clause.has("complaint") and not way.sign
    traits = [each.word for each in clause.tokens if each.kind == "trait"]
    if traits and way.sign and way.quality in ("", "amount"):
        wish.quality, wish.trait = "amount", traits[0]
    read_numbers(clause, wish)
    if clause.mood in ("request", "fragment"):
        wish.goes_back = clause.has("back") or (not wish.asks and _returns(clause))
        for read in (_read_value, _read_presence):
            if not (wish.sign or wish.to or wish.number):
                read(clause, wish)
    _read_named_quality(clause, wish)
    if clause.mood == "statement":
        return Wish() if wish.sign else Wish(wish.quality, now=wish.now)
    return wish


def _is_a_measure(clause: Clause) -> bool:
    return any(
        before.quantity and before.quantity.unit != "x" and token.word in ("long", "wide", "tall", "thick")
        for before, token, _ in clause.in_context()
    )


def _ways(clause: Clause) -> set[Direction]:
    """Return the directions asked for. A complaint asks for the opposite of what it describes."""
    if idioms := [Direction(*IDIOMS[each.word]) for each in clause.tokens if each.kind == "complaint"]:
        return {idioms[0]}
    # In "the fog has been thinned too much", it is the change that there is too much of.
    done = (
        VERBS.get(plain_verb(each.word))
        for each in clause.tokens
        if each.inflected or each.word.endswith("ed")
    )
    if (
        clause.mood == "complaint"
        and clause.tokens[-1].kind == "much"
        and (way := next(filter(None, done), None))
    ):
        return {way.opposite}
    way_of = _complained_of if clause.mood == "complaint" else _asked_for
    ways = {way for context in clause.in_context() if (way := way_of(clause, *context))}
    # "More" only adds force in "turn it down more" and "take more glow off".
    lessens = clause.says("down") or (clause.says(*_EASING, "shave") and clause.says("off", "out", "away"))
    lessens = lessens or any(each.kind == "change" and VERBS[each.word].sign < 0 for each in clause.tokens)
    if clause.says("more") and (lessens or clause.says("up")):
        ways = {each for each in ways if each.quality} | {Direction("", -1 if lessens else 1)}
    return ways if clause.mood != "complaint" or clause.has("enough") else {way.opposite for way in ways}


def _complained_of(clause: Clause, before: Token, token: Token, after: Token) -> Direction | None:
    is_the_fault = before.kind == "too" or not clause.follows("too", "adjective", "word", "trait", "little")
    if token.kind == "adjective" and is_the_fault:
        return ADJECTIVES[token.word] if ADJECTIVES[token.word].quality != "presence" else None
    if token.kind in ("much", "enough") or (before.kind == "too" and token.kind == "trait"):
        return None if after.kind == "too" else Direction("", 1)
    if token.kind == "little" or token.word in ("up", "down"):
        return Direction("", _PARTICLES.get(token.word, -1))
    return _side(clause, token)


def _asked_for(clause: Clause, before: Token, token: Token, after: Token) -> Direction | None:
    if token.kind == "comparative":
        return COMPARATIVES[token.word]
    if token.kind == "change":
        return VERBS[token.word]
    # A plain adjective asks for nothing in a fragment, which may only describe: "sky dark".
    if token.kind == "adjective" and (
        clause.mood != "fragment" or before.word in ("more", "less", "as") or token.word == "bold"
    ):
        return ADJECTIVES[token.word].opposite if before.word == "less" else ADJECTIVES[token.word]
    if token.kind == "particle" and after.kind != "adjective":
        return Direction("", _PARTICLES[token.word]) if _has_plain_meaning(clause, token, after) else None
    if (
        token.word in ("forward", "forwards")
        and clause.says("bring", "pull", "move")
        and _has_a_length(clause)
    ):
        return Direction("timing", -1)
    if (
        clause.says("camera")
        and token.word in _TOWARDS
        and clause.says(*_DOLLYING)
        and after.kind != "article"
    ):
        return None if clause.says("up", "down", "to") else Direction("framing", _TOWARDS[token.word])
    is_cut = clause.says("by", "number", "amount", "bass", "treble", "low_end") or clause.has("quality")
    if token.word == "cut" and token.kind == "verb" and is_cut and not clause.has("comparative", "particle"):
        return Direction("", -1)
    if token.word == "back" and clause.says("push") and _has_a_length(clause):
        return Direction("timing", 1)
    is_step = clause.has("somewhat", "quantity") and not clause.says("to", "at")
    eases = is_step or (
        clause.says("dial", "scale", "ease", "tone", "knock", "pull", "pare") and not clause.says("to")
    )
    if token.word == "back" and eases and not clause.says("up", "down"):
        return Direction("", -1) if clause.says(*_EASING) else None
    is_bare = after.kind in ("article", "pronoun") and not clause.says("to", "in", "out", "up", "down")
    if token.word == "fade" and is_bare and not clause.has("comparative", "quantity"):
        return Direction("opacity", -1)
    if (
        token.word in ("push", "ease")
        and is_bare
        and (not clause.has_cue or clause.tokens[-1].word == "further")
        and not clause.says("back")
    ):
        return Direction("", 1 if token.word == "push" else -1)
    if token.word == "back" and clause.says("give", "bring", "put", "get") and clause.has("quality"):
        return (
            None if clause.says("to", "up", "down") or clause.has("quantity", "value") else Direction("", 1)
        )
    is_taken = token.word in ("off", "out") and (is_step or clause.has("quality", "trait"))
    is_taken = is_taken or (token.word == "from" and before.kind == "quantity")
    if is_taken and clause.says(*_EASING, "shave", "chop"):
        return Direction("", -1)
    return _side(clause, token)


def _has_a_length(clause: Clause) -> bool:
    units = (each.quantity.unit for each in clause.tokens if each.quantity)
    return clause.says("a_few_frames", "a_few_seconds", "a_beat") or bool({"s", "frames", "ms"} & {*units})


def _has_plain_meaning(clause: Clause, particle: Token, after: Token) -> bool:
    """Return whether this is not the "up" of "tidy up"."""
    if particle.word == "up" and _appears_at_a_moment(clause):
        return False
    is_counted = particle.word not in ("up", "down") and after.kind == "word"
    is_clear = is_counted or after.kind in ("quality", "trait")
    # With a verb that is in no table, "up" is a direction only if it has a measure: "ham it up a bit".
    is_measured = clause.has("somewhat", "again") or any(
        each.quantity and not each.is_time for each in clause.tokens
    )
    if clause.has_unlisted_verb and not is_clear and (not is_measured or clause.says(*_PHRASAL)):
        return False
    if particle.word in ("up", "down"):
        is_verb = after.kind == "article" and clause.has("word") and clause.tokens[0].kind == "word"
        return not is_verb and not clause.says("sit", "look")
    return not (after.kind == "of" and clause.has("value"))


def _appears_at_a_moment(clause: Clause) -> bool:
    """Return whether a graphic is to "come up at 0:12". Music or a light that comes up gets stronger."""
    names = [each.word for each in clause.tokens if each.kind == "word"]
    # Each number stands for its unit.
    said = " ".join(each.quantity.unit if each.quantity else each.word for each in clause.tokens)
    return bool(names and kind_of(names[-1]) == "graphic" and re.search(r"\bcome up at (?:time|s)\b", said))


def _side(clause: Clause, token: Token) -> Direction | None:
    if token.kind != "side" or token.word in ("further", "farther"):
        return None
    moves = clause.says(*MOVING, "to", "more", "push", "pull", "go", "over", "towards")
    is_put = clause.says("put", "try", "be", "want", "prefer", "have", "would_like") and clause.says(
        "on", "at"
    )
    moves = (
        moves
        or (clause.says("put") and token is clause.tokens[-1])
        or (is_put and not clause.says("a", "an"))
    )
    if moves or clause.has("quantity", "somewhat", "again") or token.word.endswith(("ward", "wards", "wise")):
        return SIDES.get(token.word) or Direction("vertical position", 1 if token.word == "top" else -1)
    return None


def _read_named_quality(clause: Clause, wish: Wish) -> None:
    """Take the quality from a noun, as in "more contrast" and "raise the volume"."""
    for token in clause.tokens:
        if token.kind == "quality" and (noun := NOUNS.get(token.word)):
            borrowed = (wish.quality, noun.quality) in _BORROWED
            if noun.quality == "weight" and clause.says("light", "lighter"):
                wish.quality, wish.sign = "weight", -wish.sign
            elif wish.quality in ("", "amount", "presence") or borrowed:
                if token.word.endswith(("temp", "temperature")) and not wish.quality:
                    wish.sign = 0  # People mean either way by a higher colour temperature.
                wish.quality, wish.sign = noun.quality, wish.sign * noun.sign
                if noun.sign < 0 and (wish.to or wish.loose):
                    wish.quality, wish.sign = token.word, 0  # 30% transparency is not 30% opacity.
        elif token.kind == "quality" and token.word == "colour" and wish.sign and not wish.quality:
            wish.quality = "saturation"
        elif token.kind == "verb" and token.word in NOUNS and not wish.quality:
            is_a_move = token.word == "tilt" and clause.says("up", "down")
            wish.quality = "" if is_a_move else NOUNS[token.word].quality


def _read_value(clause: Clause, wish: Wish) -> None:
    """Read a colour, a font, quoted copy or a corner of the picture."""
    tokens = clause.tokens
    # Of "from red to dark blue", only the last run of words is wanted.
    runs = [
        [each.word for each in run]
        for kind, run in groupby(tokens, lambda each: each.kind)
        if kind == "value"
    ]
    values = runs[-1] if runs else []
    named = next((NAMED_QUALITIES.get(each.word) for each in tokens if each.kind == "quality"), None)
    if clause.mood == "fragment" and clause.has("somewhat", "very"):
        return  # As in "still blue".
    if quoted := next((each.quoted for each in tokens if each.kind == "value" and each.quoted), ""):
        wish.quality, wish.to = named or "wording", quoted
        return
    if values:
        wish.quality = "font" if values[-1] in FONTS else CHOICES.get(values[-1], "colour")
        words = " ".join(SPELT_OUT.get(each, each) for each in values).replace("_", " ")
    elif named in ("colour", "font") and tokens[-1].kind == "word" and not clause.says("different"):
        start = max(place for place, each in enumerate(tokens) if each.kind != "word")
        if tokens[start].word not in ("to", "be"):
            return
        wish.quality, words = named, " ".join(each.word for each in tokens[start + 1 :])
    else:
        return
    is_a_name = wish.quality == "font" and not words.endswith(("serif", "italic", "italics", "regular"))
    wish.to = words.title() if is_a_name else words


def _returns(clause: Clause) -> bool:
    return clause.says("back", "return") and clause.says("original", "previous", "old", "v1", "v2", "first")


def _read_presence(clause: Clause, wish: Wish) -> None:
    """Read the verbs in two parts, such as "take the logo out" and "put it back", and "no grain, please"."""
    if wish.goes_back:
        return
    words = [each.word for each in clause.tokens]
    is_taken = clause.says("take", "cut", "turn", "switch") and clause.says("out", "off")
    is_turned_on = clause.says("turn", "switch") and words[-1] == "on"
    is_put_in = words[:2] == ["put", "in"] and clause.says("a", "an")
    is_refused = words[0] == "no" or (clause.follows("not", "ask") and clause.says("do"))
    if is_taken or is_refused or words[-2:] == ["off", "please"]:
        wish.quality, wish.sign = "presence", -1
    elif is_turned_on or is_put_in or (clause.says(*_WANTING) and "back" in words and "to" not in words):
        wish.quality, wish.sign = "presence", 1

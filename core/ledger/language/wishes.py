"""Reads what one clause wants: which way, how far, and to what value."""

from itertools import groupby

from core.ledger.language.clauses import Clause
from core.ledger.language.directions import ADJECTIVES, COMPARATIVES, NOUNS, SIDES, VERBS, Direction
from core.ledger.language.model import Wish
from core.ledger.language.numbers import read_numbers
from core.ledger.language.words.tokens import Token
from core.ledger.language.words.vocabulary import COLOURS, CORNERS, FONTS, IDIOMS, MOVING, NAMED_QUALITIES

_PARTICLES = {"up": 1, "upwards": 1, "more": 1, "down": -1, "downwards": -1, "less": -1, "fewer": -1}
_WANTING = ("bring", "put", "want", "have", "get", "need", "would_like")
_EASING = ("dial", "pull", "knock", "ease", "tone", "scale", "cut", "take")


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
    read_numbers(clause, wish)
    if clause.mood in ("request", "fragment"):
        wish.goes_back = clause.has("back") or (not wish.asks and _returns(clause))
        for read in (_read_value, _read_presence):
            if not wish.asks:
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
    way_of = _complained_of if clause.mood == "complaint" else _asked_for
    ways = {way for context in clause.in_context() if (way := way_of(clause, *context))}
    # "More" only adds force in "turn it down more" and "take more glow off".
    lessens = clause.says("down") or (clause.says(*_EASING, "shave") and clause.says("off", "out", "away"))
    lessens = lessens or any(each.kind == "change" and VERBS[each.word].sign < 0 for each in clause.tokens)
    if clause.says("more") and (lessens or clause.says("up")):
        ways = {each for each in ways if each.quality} | {Direction("", -1 if lessens else 1)}
    return ways if clause.mood != "complaint" or clause.has("enough") else {way.opposite for way in ways}


def _complained_of(clause: Clause, before: Token, token: Token, after: Token) -> Direction | None:
    if token.kind == "adjective" and (before.kind == "too" or not clause.follows("too", "adjective", "word")):
        return ADJECTIVES[token.word] if ADJECTIVES[token.word].quality != "presence" else None
    if token.kind in ("much", "enough") or (before.kind == "too" and token.word in COLOURS):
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
    if token.kind == "adjective" and (clause.mood != "fragment" or before.word in ("more", "less", "as")):
        return ADJECTIVES[token.word].opposite if before.word == "less" else ADJECTIVES[token.word]
    if token.kind == "particle" and after.kind != "adjective":
        return Direction("", _PARTICLES[token.word]) if _has_plain_meaning(clause, token, after) else None
    if token.word in ("forward", "forwards") and clause.says("bring") and clause.has("quantity"):
        return Direction("timing", -1)
    is_step = clause.has("somewhat", "quantity") and not clause.says("to", "at")
    eases = is_step or (clause.says("dial", "scale", "ease", "tone") and not clause.says("to"))
    if token.word == "back" and eases and not clause.says("up", "down"):
        return Direction("", -1) if clause.says(*_EASING) else None
    if token.word == "push" and after.kind == "article" and clause.tokens[-1].kind == "quality":
        return Direction("", 1)
    is_taken = (token.word == "off" and is_step) or (token.word == "from" and before.kind == "quantity")
    if is_taken and clause.says(*_EASING, "shave", "chop"):
        return Direction("", -1)
    return _side(clause, token)


def _has_plain_meaning(clause: Clause, particle: Token, after: Token) -> bool:
    """Return whether this is not the "up" of "tidy up", or the "more" of "make it more elegant"."""
    if any(each.unlisted for each in clause.tokens) and after.kind != "quality":
        return False
    if particle.word in ("up", "down"):
        is_verb = after.kind == "article" and clause.has("word") and clause.tokens[0].kind == "word"
        return not is_verb and not clause.says("sit", "look")
    if after.kind == "of" and clause.has("value"):
        return False
    grades = after.kind == "word" and after.word not in COLOURS
    return not (grades and clause.says("make", "be", "feel", "look", "sound", "seem"))


def _side(clause: Clause, token: Token) -> Direction | None:
    if token.kind != "side" or token.word in ("further", "farther"):
        return None
    moves = clause.says(*MOVING, "to", "more", "push", "pull", "go", "over", "towards")
    moves = moves or (clause.says("put") and token is clause.tokens[-1])
    if moves or clause.has("quantity", "somewhat") or token.word.endswith(("ward", "wards")):
        return SIDES.get(token.word) or Direction("vertical position", 1 if token.word == "top" else -1)
    return None


def _read_named_quality(clause: Clause, wish: Wish) -> None:
    """Take the quality from a noun, as in "more contrast" and "raise the volume"."""
    for token in clause.tokens:
        if token.kind == "quality" and (noun := NOUNS.get(token.word)):
            borrowed = (wish.quality, noun.quality) in (("sharpness", "volume"), ("width", "framing"))
            if noun.quality == "weight" and clause.says("light", "lighter"):
                wish.quality, wish.sign = "weight", -wish.sign
            elif wish.quality in ("", "amount", "presence") or borrowed:
                if "temp" in token.word and not wish.quality:
                    wish.sign = 0  # People mean either way by a higher colour temperature.
                wish.quality, wish.sign = noun.quality, wish.sign * noun.sign
                if noun.sign < 0 and (wish.to or wish.loose):
                    wish.quality, wish.sign = token.word, 0  # 30% transparency is not 30% opacity.
        elif token.kind == "quality" and token.word == "colour" and wish.sign and not wish.quality:
            wish.quality = "saturation"
        elif token.kind == "verb" and token.word in ("scale", "size") and not wish.quality:
            wish.quality = "size"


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
        wish.quality = "font" if values[-1] in FONTS else "position" if values[-1] in CORNERS else "colour"
        words = " ".join(CORNERS.get(each, each) for each in values).replace("_", " ")
    elif named in ("colour", "font") and tokens[-1].kind == "word" and not clause.says("different"):
        start = max(place for place, each in enumerate(tokens) if each.kind != "word")
        if tokens[start].word not in ("to", "be"):
            return
        wish.quality, words = named, " ".join(each.word for each in tokens[start + 1 :])
    else:
        return
    is_a_name = wish.quality == "font" and not words.endswith(("serif", "italic", "italics"))
    wish.to = words.title() if is_a_name else words


def _returns(clause: Clause) -> bool:
    return clause.says("back", "return") and clause.says("original", "previous", "old", "v1", "v2", "first")


def _read_presence(clause: Clause, wish: Wish) -> None:
    """Read the verbs in two parts, such as "take the logo out" and "put it back"."""
    is_turned_on = clause.says("turn", "switch") and clause.tokens[-1].word == "on"
    if clause.says("take", "cut", "turn", "switch") and clause.says("out", "off"):
        wish.quality, wish.sign = "presence", -1
    elif is_turned_on or (clause.says(*_WANTING) and clause.says("back") and not clause.says("to")):
        wish.quality, wish.sign = "presence", 1

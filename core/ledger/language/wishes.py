"""Reads what one clause wants: which way, how far, and to what value."""

from dataclasses import dataclass, replace

from core.ledger.language.clauses import Clause
from core.ledger.language.directions import ADJECTIVES, COMPARATIVES, NOUNS, SIDES, VERBS, Direction
from core.ledger.language.quantities import QUALITY_OF_UNIT, Quantity
from core.ledger.language.things import kind_of
from core.ledger.language.tokens import Token
from core.ledger.language.vocabulary import CORNERS, FONTS, IDIOMS, LASTING, MOVING

_PARTICLES = {"up": 1, "upwards": 1, "more": 1, "down": -1, "downwards": -1, "less": -1, "fewer": -1}
_NAMED = {"colour": "colour", "font": "font", "typeface": "font"}


@dataclass
class Wish:
    quality: str = ""  # It is empty if only the thing can say, as for "turn it down".
    sign: int = 0
    now: Quantity | None = None
    to: Quantity | str | None = None
    by: Quantity | None = None
    loose: Quantity | None = None  # A number that may be either of those two, as in "say 10%".
    goes_back: bool = False

    @property
    def asks(self) -> bool:
        return bool(self.sign or self.to or self.by or self.loose or self.goes_back)


def wish_in(clause: Clause, thing: str) -> Wish | None:
    """Return None if the clause points two ways at once."""
    ways = _ways(clause)
    definite = {each for each in ways if each.quality}
    signs = {each.sign for each in ways if not each.quality}
    if len(definite) > 1 and (kept := {each for each in definite if each.quality != "presence"}):
        definite = kept
    if len(definite) > 1 or (not definite and len(signs) > 1):
        return None
    way = definite.pop() if definite else Direction("", signs.pop() if signs else 0)
    wish = Wish(way.quality, way.sign)
    _read_numbers(clause, wish)
    _read_named_quality(clause, wish)
    if clause.mood in ("request", "fragment"):
        _read_value(clause, wish)
        wish.goes_back = clause.has("back") or (not wish.asks and _returns(clause))
        if not wish.asks:
            _read_presence(clause, wish)
    elif clause.mood == "statement":
        return Wish(wish.quality if wish.now and not wish.sign else "", now=None if wish.sign else wish.now)
    wish.quality = _suited(wish, clause, thing)
    return wish


def _ways(clause: Clause) -> set[Direction]:
    """Return the directions asked for. A complaint asks for the opposite of what it describes."""
    ways: set[Direction] = set()
    tokens, complains = clause.tokens, clause.mood == "complaint"
    turn = -1 if complains and not clause.has("enough") else 1
    for place, token in enumerate(tokens):
        before = tokens[place - 1].word if place else ""
        after = tokens[place + 1] if place + 1 < len(tokens) else token
        way: Direction | None = None
        if token.kind == "complaint":
            return {Direction(*IDIOMS[token.word])}
        if token.kind == "comparative" and not complains:
            way = COMPARATIVES[token.word]
        elif token.kind == "change" and not complains:
            way = VERBS[token.word]
        elif token.kind == "adjective" and _is_graded(clause, before):
            way = ADJECTIVES[token.word]
            way = way.opposite if (turn < 0) != (before == "less") else way
        elif token.kind == "side" and _is_a_move(clause, token):
            way = SIDES.get(token.word) or Direction("vertical position", 1 if token.word == "top" else -1)
            way = way.opposite if turn < 0 else way
        elif token.kind == "particle" and after.kind != "adjective":
            way = Direction("", _PARTICLES[token.word] * turn)
        elif complains and token.kind in ("much", "little", "enough") and after.kind != "too":
            way = Direction("", -turn if token.kind == "little" else turn)
        if way:
            ways.add(way)
    if clause.says("up", "down") and clause.says("more"):  # "More" only adds force in "turn it down more".
        ways = {each for each in ways if each.quality} | {Direction("", -1 if clause.says("down") else 1)}
    return ways


def _is_graded(clause: Clause, before: str) -> bool:
    """A plain adjective asks for nothing in a fragment, which may only describe: "sky dark"."""
    return clause.mood != "fragment" or before in ("more", "less", "as")


def _is_a_move(clause: Clause, token: Token) -> bool:
    if token.word in ("further", "farther"):
        return False
    moves = clause.says(*MOVING, "to", "more", "push", "pull", "go", "over", "towards")
    return moves or clause.has("quantity", "somewhat") or token.word.endswith(("ward", "wards"))


def _read_numbers(clause: Clause, wish: Wish) -> None:
    tokens = clause.tokens
    timed = wish.quality in ("", "timing") and _is_about_timing(clause, wish)
    for place, token in enumerate(tokens):
        if (number := token.quantity) is None or token.kind != "quantity":
            continue
        before = tokens[place - 1].word if place else ""
        after = tokens[place + 1] if place + 1 < len(tokens) else token
        is_moment = number.unit == "time" or (
            before == "at" and QUALITY_OF_UNIT.get(number.unit) == "duration"
        )
        if is_moment:
            continues = len(tokens) <= 4 and not clause.has("word") and not wish.sign and clause.join != ""
            offered = (
                clause.says("say", "try", "make", "to", "back") and not clause.has("word") and not wish.sign
            )
            if not (timed or continues or offered) or (place == 0 and len(tokens) > 1 and not continues):
                continue
            if wish.sign and before == "at" and any(each.kind == "comparative" for each in tokens[place:]):
                continue
            wish.quality = "timing"
        if after.kind == "too" or (clause.mood == "complaint" and before == "by"):
            wish.by = number
        elif before == "from" or clause.mood in ("complaint", "statement"):
            wish.now = number
        elif number.unit == "x" and before not in ("to", "at"):
            _read_factor(number, before, wish)
        elif before == "by" or (wish.sign and before not in ("to", "at") and _is_step(clause, token, after)):
            wish.by = number
        elif (
            before in ("to", "at", "be", "for", "of")
            or is_moment
            or clause.says("make", "set")
            and not wish.sign
        ):
            wish.now = wish.now or (wish.to if isinstance(wish.to, Quantity) else None)
            wish.to = number
        else:
            wish.loose = number
    rejected = [each.quantity for each in clause.rejected if each.quantity]
    if rejected and not wish.now:
        wish.now = rejected[0]


def _is_about_timing(clause: Clause, wish: Wish) -> bool:
    """Return whether a time in the clause is when something is to happen, and not where the note is."""
    if wish.quality == "timing":
        return True
    enters = clause.has("action") or clause.says(
        "in", "start", "move", "shift", "cut", "timing", "put", "back"
    )
    others = [
        each for each in clause.tokens if each.quantity and each.quantity.unit not in ("time", "s", "frames")
    ]
    return enters and not others and not clause.has("value", "back") and (not wish.sign or clause.says("to"))


def _is_step(clause: Clause, token: Token, after: Token) -> bool:
    """Return whether a number is a step, as in "10% bigger" and "down 3 dB", but not in "bigger 85 px"."""
    if after is not token and after.kind in ("comparative", "particle", "side", "preposition"):
        return True
    earlier = [each for each in clause.tokens if each.start < token.start]
    return any(each.kind in ("particle", "side", "change") for each in earlier) and not clause.says("for")


def _read_factor(factor: Quantity, before: str, wish: Wish) -> None:
    if before != "by" or not wish.sign:
        wish.sign = (wish.sign or 1) * (
            1 if factor.number > 1 else -1 if wish.sign >= 0 or wish.quality else 1
        )
    wish.by = factor if factor.number > 1 else Quantity(round(100 * (1 - factor.number)), "%")


def _read_named_quality(clause: Clause, wish: Wish) -> None:
    """Take the quality from a noun, as in "more contrast" and "raise the volume"."""
    for token in clause.tokens:
        if token.kind == "quality" and (noun := NOUNS.get(token.word)):
            vague = wish.quality in ("", "amount", "presence") or (wish.quality, noun.quality) == (
                "sharpness",
                "volume",
            )
            if vague or (noun.quality, wish.quality) == ("framing", "width"):
                if noun.quality == "warmth" and token.word != "warmth" and not wish.quality:
                    wish.sign = 0  # People mean either way by a higher colour temperature.
                wish.quality, wish.sign = noun.quality, wish.sign * noun.sign
        elif token.kind == "quality" and token.word == "colour" and wish.sign and not wish.quality:
            wish.quality = "saturation"
        elif token.kind == "verb" and token.word in ("scale", "size") and not wish.quality:
            wish.quality = "size"


def _read_value(clause: Clause, wish: Wish) -> None:
    """Read a colour, a font or a corner of the picture."""
    tokens = clause.tokens
    values = [
        each for place, each in enumerate(tokens) if each.kind == "value" and tokens[place - 1].word != "from"
    ]
    named = next((_NAMED[each.word] for each in tokens if each.kind == "quality" and each.word in _NAMED), "")
    if wish.asks or (
        clause.mood == "fragment" and not named and not clause.says("to", "back", "again", "in")
    ):
        return
    if values:
        last = values[-1].word
        wish.quality = "font" if last in FONTS else "position" if last in CORNERS else "colour"
        words = " ".join(CORNERS.get(each.word, each.word) for each in values).replace("_", " ")
        wish.to = (
            words.title() if last in FONTS and not last.endswith(("serif", "italic", "italics")) else words
        )
    elif named and len(tokens) > 2 and tokens[-1].kind == "word":
        start = max(place for place, each in enumerate(tokens) if each.kind != "word")
        if tokens[start].word in ("to", "be") and tokens[-1].word not in ("changed", "different", "change"):
            words = " ".join(each.word for each in tokens[start + 1 :])
            wish.quality, wish.to = named, words.title() if named == "font" else words


def _returns(clause: Clause) -> bool:
    return clause.says("back", "return") and clause.says("original", "previous", "old", "v1", "v2", "first")


def _read_presence(clause: Clause, wish: Wish) -> None:
    """Read the verbs in two parts, such as "take the logo out" and "put it back"."""
    if clause.says("take", "cut", "turn", "switch", "pull") and clause.says("out", "off"):
        wish.quality, wish.sign = "presence", -1
    elif clause.says("bring", "put", "want", "have", "get") and clause.says("back") and not clause.says("to"):
        wish.quality, wish.sign = "presence", 1


def _suited(wish: Wish, clause: Clause, thing: str) -> str:
    """Return the quality that the words mean for this thing. It is empty if only earlier asks can say."""
    kind, quality = kind_of(thing) if thing else "", wish.quality
    number = next(
        (each for each in (wish.to, wish.by, wish.loose, wish.now) if isinstance(each, Quantity)), None
    )
    of_unit = QUALITY_OF_UNIT.get(number.unit, "") if number else ""
    if quality == "presence" and (number or clause.has("somewhat") or clause.says("of", "more")):
        quality = "" if number else "amount"
    if (
        kind == "sound"
        and quality in ("amount", "sharpness", "size")
        and not clause.says("sharper", "crisper")
    ):
        return "volume"
    if kind == "light" and quality == "amount" and not clause.says("fewer", "many"):
        return "brightness"
    if quality == "width" and (kind == "whole" or thing.endswith(("shot", "camera", "angle", "lens"))):
        return "framing"
    if quality == "speed" and of_unit == "duration" and wish.to:
        wish.sign = -wish.sign
        return "duration"
    if quality or not (wish.asks or wish.now):
        return quality
    if wish.sign and clause.says(*MOVING) and clause.says("up", "down", "higher", "lower", "high", "low"):
        if kind != "sound" and of_unit in ("", "size") and not wish.to:
            return "vertical position"
    if (
        of_unit == "size"
        and wish.by
        and clause.says("up", "down", "higher", "lower", "raise", "lift", "drop")
    ):
        return (
            "size"
            if clause.says("bump", "go", "pt") or number and number.unit == "pt"
            else "vertical position"
        )
    if of_unit or clause.says(*LASTING) and number:
        return of_unit or "duration"
    by_kind = {"sound": "volume", "light": "brightness", "effect": "amount"}
    if clause.says("raise", "lower", "higher") and kind == "light" and thing.endswith(("lamp", "sun")):
        return "vertical position"
    if kind in by_kind and not wish.goes_back:
        return by_kind[kind]
    if thing and not number and clause.says("more", "less", "fewer", "much", "many", "enough", "tone_down"):
        return "amount" if not clause.says("up", "down") else ""
    if thing and not number and clause.says("higher", "lower", "raise", "high", "low") and kind != "whole":
        return "vertical position"
    return ""


def settled(wish: Wish) -> Wish:
    """Decide whether a loose number is a step or the value itself, now that the quality is known."""
    number = wish.loose
    if number is None:
        return wish
    is_small = number.unit == "dB" and abs(number.number) < 10
    if number.signed and (number.number > 0 or is_small or number.unit not in ("dB", "LUFS", "")):
        step = replace(number, number=abs(number.number))
        return replace(wish, loose=None, by=step, sign=1 if number.number > 0 else -1)
    is_step = (
        number.unit in ("dB", "stops")
        and not number.signed
        or (
            number.unit == "%" and number.number < 100 and wish.quality != "opacity" and (number.number <= 50)
        )
        or (wish.quality.endswith(("position", "timing")) and number.unit != "time")
    )
    if is_step and wish.sign:
        return replace(wish, loose=None, by=number)
    return replace(wish, loose=None, to=number)

"""The few forms of phrase that the embedded auditor reads, and the claims that each makes.

Each form is a pattern over a sentence's shape (see shapes.py), and accounts for every word that it covers.
It reports `exact=False` where it covers words that code cannot check, such as the "rusty" of "a rusty car".
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from core.judges.audit.embedded.auditing.claims import (
    NONE,
    Amount,
    Claim,
    Coloured,
    Compared,
    Either,
    Every,
    Narrowed,
    Not,
    Palette,
    Phrase,
    Placed,
    Quantity,
    Ranked,
    SceneClaim,
)
from core.judges.audit.embedded.auditing.shapes import shape_of
from core.judges.audit.embedded.lexicon import TRAITS, StatementToken, quality_of, text_of

_DESCRIBING = r"(?:[CHTjv]+[,&](?=[CHTjv]))*[CHTjv]*"
_NOUN_PHRASE = rf"(?:e?t|[ae])?(?:b?#(?:[f|]#)?)?{_DESCRIBING}[NL]"
# A phrase is complete at the end of a clause.
_END = r"(?=$|[,&w])"
# These may follow a thing too. They say where it is or what it does, so it must still be there.
_MORE = r"(?=$|[,&wpRG-]|r[pRG]|v(?![NLnjCHT]))"
MEDIA = ("medium", "style")


@dataclass(frozen=True)
class PhraseReading:
    claims: Sequence[Claim] = ()
    exact: bool = True


Parts = dict[str, list[StatementToken]]


@dataclass(frozen=True)
class PhraseForm:
    name: str
    pattern: re.Pattern[str]
    read: Callable[[Parts], PhraseReading | None]  # None where the words do not fit after all


@dataclass(frozen=True)
class _Mention:
    phrase: Phrase
    quantity: Quantity | None
    definite: bool
    one: bool
    exact: bool


def _mention(tokens: Sequence[StatementToken]) -> _Mention | None:
    shape = shape_of(tokens)
    numbers = [int(token.value) for token in tokens if token.kind == "number"]
    if len(numbers) == 2 and tokens[shape.index("#") + 1].text not in ("to", "or"):
        return None
    # "A two seat sofa" counts something other than the thing.
    singular = shape.endswith("N") and not tokens[-1].text.endswith(("fish", "sheep", "deer", "dice"))
    if singular and max(numbers, default=1) > 1:
        return None
    bound = next((token.value for token in tokens if token.kind == "bound"), "exactly")
    traits = [token for token in tokens if token.kind in TRAITS]
    if shape.count("C") + shape.count("H") > 1:  # each is the colour of only some of it
        traits = [token for token in traits if token.kind != "colour"]
    return _Mention(
        phrase=Phrase(tokens[-1].value, tuple(token.value for token in traits)),
        quantity=_quantity(bound, min(numbers), max(numbers)) if numbers else None,
        definite="t" in shape or "e" in shape,
        one=singular and "e" not in shape,
        exact=len(traits) == len(re.findall("[CHTjv]", shape)),
    )


def _quantity(bound: str, low: int, high: int) -> Quantity:
    return {
        "exactly": Quantity(low, high),
        "least": Quantity(low),
        "most": Quantity(0, high),
        "more": Quantity(low + 1),
        "fewer": Quantity(0, max(0, high - 1)),
    }[bound]


def _colours(tokens: Sequence[StatementToken]) -> list[Claim]:
    return [Coloured(token.value) for token in tokens if token.kind in ("colour", "shade")]


def _presence(parts: Parts) -> PhraseReading | None:
    if not (thing := _mention(parts["thing"])):
        return None
    amount = Amount(thing.phrase, thing.quantity or Quantity())
    return PhraseReading([amount, *_colours(parts["thing"] if amount.quantity.least else [])], thing.exact)


def _alternatives(parts: Parts) -> PhraseReading | None:
    one, other = (_presence({"thing": parts[name]}) for name in ("one", "other"))
    if one and other and one.exact and other.exact:
        return PhraseReading([Either((one.claims[0], other.claims[0]))])
    return None


def _absence(parts: Parts) -> PhraseReading | None:
    """Read a list after "no". If other words narrow it, it is decided only by finding none at all."""
    tokens, text = parts["list"], text_of(parts["all"])
    claims: list[Claim] = []
    for item in re.finditer(r"[^,&|-]+", shape_of(tokens)):
        words = tokens[item.start() : item.end()]
        if re.fullmatch("a?S+P?", item[0]) and not parts["narrowing"]:
            scenes = _scenes(words)
            if len(scenes) > 1 or scenes[0].topic == "place":
                return None
            claims.append(Not(scenes[0]))
        elif item[0] == "C" and not parts["narrowing"]:
            claims.append(Not(Coloured(words[0].value)))
        elif re.fullmatch(f"a?{_DESCRIBING}[NL]", item[0]) and (thing := _mention(words)):
            whole = thing.exact and not parts["narrowing"]
            claims.append(Amount(thing.phrase, NONE) if whole else Narrowed(text, thing.phrase))
        else:
            return None
    return PhraseReading(claims)


def _traits(parts: Parts) -> PhraseReading | None:
    """Read phrases such as "the vases are not shiny" and "none of the vases is red or pink"."""
    thing, shape = _mention(parts["thing"]), shape_of(parts["traits"])
    alternatives = "|" in shape
    if not thing or not thing.exact or (shape.count("C") > 1 and not alternatives):
        return None
    if not parts["is"] and not thing.definite:
        return None
    traits = [token.value for token in parts["traits"] if token.kind in TRAITS]
    groups = [(trait,) for trait in traits] if alternatives else [tuple(traits)]
    if parts["none"] or parts["not"]:
        if thing.quantity or (parts["none"] and parts["not"]):
            return None
        there = [Amount(thing.phrase)] if thing.definite and parts["not"] else []
        return PhraseReading([*there, *(Amount(thing.phrase.narrowed(*group), NONE) for group in groups)])
    if thing.quantity or shape_of(parts["thing"]).startswith("a"):
        some = Amount(thing.phrase.narrowed(*traits), thing.quantity or Quantity())
        return None if alternatives or thing.definite else PhraseReading([some])
    each = [tuple(traits)] if alternatives else [(trait,) for trait in traits]
    needed = [] if alternatives else _colours(parts["traits"])
    return PhraseReading([*(Every(thing.phrase, group, thing.one) for group in each), *needed])


def _place(parts: Parts) -> PhraseReading | None:
    thing, where = _mention(parts["thing"]), parts["where"][0]
    other = _mention(parts["where"][1:]) if where.kind == "relation" else None
    exact = bool(thing and thing.exact and not parts["depth"])
    if not thing or (thing.definite and thing.quantity) or (parts["not"] and not exact):
        return None
    if where.kind == "relation" and not (other and other.exact and not other.quantity):
        return None
    if where.text.endswith("than") and other and not other.definite:
        return None  # "smaller than a horse" asks for no horse
    quantity = None if thing.definite else thing.quantity or Quantity()
    placed = Placed(thing.phrase, where.value, other.phrase if other else None, quantity)
    return PhraseReading([Amount(thing.phrase), Not(placed)] if parts["not"] else [placed], exact)


def _comparison(parts: Parts) -> PhraseReading | None:
    these, those = _mention(parts["these"]), _mention(parts["those"])
    if not (these and those):
        return None
    return PhraseReading([Compared(these.phrase, parts["all"][0].value, those.phrase)])


def _rank(parts: Parts) -> PhraseReading:
    _, rank, thing, *_, trait = parts["all"]
    ranked = Ranked(Phrase(thing.value), rank.text, trait.value)
    return PhraseReading([Not(ranked) if parts["not"] else ranked])


def _scenes(tokens: Sequence[StatementToken]) -> list[SceneClaim]:
    return list(dict.fromkeys(SceneClaim(*each.value.split(": ")) for each in tokens if each.kind == "scene"))


def _scene(parts: Parts) -> PhraseReading | None:
    scenes = _scenes(parts["all"])
    media = [each for each in scenes if each.topic in MEDIA]
    places = [each for each in scenes if each.topic == "place"]
    following = shape_of(parts["next"])
    # "A painting on the wall" and "a forest behind her" are parts of a picture.
    if (media and following not in ("", ",", "&", "w", "f")) or following in ("R", "G"):
        return None
    shape = shape_of(parts["all"])
    # A noun can say what kind of place it is, as in "an ocean beach". A "car interior" is no scene.
    if (following == "f" and parts["next"][0].text != "of") or (re.search("[nN]", shape) and not places):
        return None
    exact = not re.search("[CHTjvnN]", shape)
    # "A 3D illustration" and "a kitchen garden" are blends, and fail only if they are neither.
    if blend := next((each for each in (media, places) if len(each) > 1), None):
        return PhraseReading(
            [*(each for each in scenes if each not in blend), Either(tuple(blend))], exact=False
        )
    return PhraseReading([*scenes, *_colours(parts["all"])], exact)


def _aspect(parts: Parts) -> PhraseReading:
    """Read words about the light, the background or the palette."""
    aspect = next(token.value for token in parts["all"] if token.kind == "aspect")
    words = [token for token in parts["all"] if shape_of([token]) in "CHTjvD"]
    colours = [token for token in words if token.kind in ("colour", "shade")]
    qualities = [found for token in words if (found := quality_of(aspect, token.text))]
    qualities += [f"light direction: {token.value}" for token in words if token.kind == "direction"]
    claims: list[Claim] = [SceneClaim(*quality.split(": ")) for quality in qualities]
    read = len(qualities) if aspect == "light" or "D" not in shape_of(words) else 0
    if aspect == "palette" and colours:
        claims.append(Palette(tuple(dict.fromkeys(token.value for token in colours))))
        read += shape_of(colours).count("C")
    elif aspect == "background" and shape_of(colours) == "C":
        claims.append(SceneClaim("background colour", colours[0].value))
        read += 1
    exact = 0 < read == len(words)
    # In "dark blue" or "warm grey", the first word is about the colour and not the picture.
    if re.search("j[CH]", shape_of(parts["all"])) and aspect == "palette":
        claims, exact = [each for each in claims if isinstance(each, Palette)], False
    return PhraseReading([*claims, *_colours(colours)], exact)


def _unknown(parts: Parts) -> PhraseReading:
    """Read a thing that is in no list. Whatever it is, its colour must be in the picture."""
    return PhraseReading(_colours(parts["all"]), exact=False)


def _form(name: str, pattern: str, read: Callable[[Parts], PhraseReading | None]) -> PhraseForm:
    return PhraseForm(name, re.compile(pattern), read)


_THING = f"(?P<thing>{_NOUN_PHRASE})"
_UNWANTED = "a?[CHTjv]*(?:[NLC]|S+P?)"
# The first form that fits is taken.
FORMS = (
    _form("comparison", f"M(?P<these>[CT]*L)>(?P<those>[CT]*L){_END}", _comparison),
    _form("rank", f"tKN=(?P<not>!)?[CT]{_END}", _rank),
    # A comma goes on negating only in a list that ends with "or": "no cats, blue sky" wants a blue sky.
    _form(
        "absence",
        rf"-(?P<list>{_UNWANTED}(?:(?:,{_UNWANTED})*,?\|-?{_UNWANTED})*)"
        r"(?P<narrowing>[pRGv][^,&|w!-]*)?(?=,?$|[,&]+[-at#])",
        _absence,
    ),
    _form(
        "traits",
        rf"(?P<none>z)?{_THING}(?P<is>=)?(?P<not>!)?=?(?P<traits>[CT](?:[&|]?[CT])*){_END}",
        _traits,
    ),
    _form(
        "place", f"{_THING}[=r]?(?P<not>!)?=?(?P<depth>ptA(?=G))?(?P<where>G|R{_NOUN_PHRASE}){_END}", _place
    ),
    _form("alternatives", rf"^(?P<one>{_NOUN_PHRASE})\|(?P<other>{_NOUN_PHRASE})$", _alternatives),
    _form("aspect", f"t?A=(?:{_DESCRIBING}[CHTjv]D?|D){_END}", _aspect),
    _form("aspect", f"[at]?{_DESCRIBING}AD?{_END}", _aspect),
    _form("scene", rf"[at]?{_DESCRIBING}[nN]?S+P?(?=(?P<next>[,&wpfRG]|v(?![NLnjCHT]))|$)", _scene),
    _form("thing", f"{_THING}{_MORE}", _presence),
    _form("unknown", f"(?:[at]|b?#)?[CHTjvnNSAP]*[CHTjnNLSAP](?:{_MORE}|(?=f))", _unknown),
)


def loosened(claim: Claim) -> Claim | None:
    """Return what still follows from a claim when unread words beside it may narrow it."""
    match claim:
        case Amount(quantity=Quantity(least=least)) | Placed(quantity=Quantity(least=least)):
            return replace(claim, quantity=Quantity(least)) if least else None
        case Not() | Narrowed() | Compared() | Ranked():
            return None
        case Every():
            return Amount(claim.phrase.narrowed(*claim.traits)) if len(claim.traits) == 1 else None
        case Placed():
            return replace(claim, quantity=Quantity())
        case Either():
            options = tuple(filter(None, map(loosened, claim.options)))
            return Either(options) if len(options) == len(claim.options) else None
    return claim

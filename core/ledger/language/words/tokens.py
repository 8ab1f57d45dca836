"""Splits text into tokens, and works out the part that each plays from its neighbours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from core.ledger.language.directions import ADJECTIVES, COMPARATIVES, NOUNS, SIDES, VERBS
from core.ledger.language.words.quantities import QUANTITY, UNIT, WrittenNumber, quantity_of
from core.ledger.language.words.things import COMPOUNDS, NUMBERED, kind_of
from core.ledger.language.words.vocabulary import (
    CHOICES,
    COLOURS,
    CORNERS,
    ENDINGS,
    FONTS,
    IDIOMS,
    KINDS,
    MOTIONS,
    NAMED_QUALITIES,
    SHADES,
    SHORT_FORMS,
    Kind,
)

_TOKEN = re.compile(
    rf"""(?P<hex>\#[0-9a-f]{{6}}\b) | (?P<ratio>\d{{1,4}}(?:[ ]?x[ ]?\d{{2,4}}|:\d(?!\d)))
    | (?P<pair>\d{{1,4}}-\d{{1,4}}(?![\d:.]|[ ]?(?:{UNIT})(?![^\W_])))
    | (?P<quoted>"[^"\n]{{1,200}}"|“[^”\n]{{1,200}}”) | {QUANTITY}
    | (?P<word>(?:anti|counter)[ -]clockwise|[^\W_]+(?:['’][^\W_]+|(?<=\d)[._]\d+)?|&)
    | (?P<stop>[.!?;…\n]+) | (?P<pause>[,:()\[\]—–]|(?<!\w)-+|-+(?!\w))""",
    re.I | re.X,
)
# A word that would keep a phrase apart, as in "we would also like".
_ASIDE = re.compile(
    r"(?:(?<=would )|(?<=['’]d ))(?:also|really|actually|still|now|just|much|very much)\b", re.I
)
_PARTICLES = {"up", "down", "more", "less", "fewer", "upwards", "downwards", "extra", "additional"}
_OTHER_QUALITIES = {*NAMED_QUALITIES, "placement", "level", "levels"}
_PHRASES = {
    word
    for table in (KINDS, IDIOMS, ADJECTIVES, VERBS, NOUNS, COMPOUNDS, COLOURS, FONTS, CHOICES)
    for word in table
    if "_" in word
}
_OPENINGS = {phrase.partition("_")[0] for phrase in _PHRASES}
_LONGEST_PHRASE = 1 + max(phrase.count("_") for phrase in _PHRASES)
_BREAKS = ("stop", "pause", "and", "but", "or")
_BEFORE_A_VERB = (*_BREAKS, "ask", "person", "please", "again", "now", "not", "somewhat", "very", "thanks")
_GRADING = ("too", "somewhat", "very", "is", "seems", "particle")
_NUDGES = ("boost", "lift", "bump", "increase", "decrease", "trim")  # As in "give the music a lift".
_FRAMING_VERBS = ("zoom", "push", "pull", "punch", "crop", "dolly")
_NAMING = ("word", "quality")
# These name a quality only when they are counted, as in "more time".
_MEASURED = dict.fromkeys(("time", "frames", "seconds"), "screen_time")
_MEASURED |= {"room": "spacing", "space": "spacing", "angle": "tilt"}
_BEFORE_ROUND = ("too", "more", "less", "be")  # Anywhere else, it is a round of notes.
_DESCRIBING = ("make", "be", "feel", "look", "sound", "seem")
_TRAIT = re.compile(r".{2,}(?:[^aeiout]y|ful|ous|ive|ic|ish|ble|ed)")
_MORE_OF_A_TRAIT = re.compile(r"(?!sold|barr|carr|cour|chandel|glac|cash|front|prem|ampl|terr)(\w{3,})ier")


def _inflected(verb: str) -> Iterator[str]:
    head, gap, rest = verb.partition("_")
    for stem in (head.removesuffix("e"), head + head[-1], head[:-1] + "i"):
        yield from (stem + ending + gap + rest for ending in ("ed", "ing"))


_PLAIN_VERBS = {
    form: verb
    for verb in (*VERBS, *(word for word, kind in KINDS.items() if kind == "verb"))
    for form in _inflected(verb)
    if form not in ("being", "bed", "timing", "speed")
} | {"brought": "bring", "taken": "take", "made": "make"}


@dataclass
class Token:
    word: str
    start: int
    end: int
    kind: Kind = "word"
    quantity: WrittenNumber | None = None
    unlisted: bool = False  # It stands where a verb would, but is in no table.
    inflected: bool = False  # It is a verb such as "moved" or "enlarging", and `word` is its plain form.
    quoted: str = ""  # The words as they were written, if they are in quotation marks.

    @property
    def is_time(self) -> bool:
        return self.quantity is not None and self.quantity.unit == "time"


def tokens_of(text: str) -> list[Token]:
    """Return the tokens that matter, which leaves out fillers such as "maybe"."""
    split = list(_split(_ASIDE.sub(lambda found: " " * len(found[0]), text)))
    tokens = list(_joined(_with_back_as_again(split)))
    for token in tokens:
        if token.kind == "word":
            token.kind = _usual_kind(token.word)
    for token, after in pairwise(tokens):
        if token.kind == "word" and after.word in ("looks_like", "feels_like"):
            after.kind = "reason"  # What it is likened to is no part of its name.
        if token.kind == "greeting":
            token.kind, after.kind = "filler", "filler" if after.kind == "word" else after.kind
    edge = Token("", len(text), len(text), "stop")
    tokens = [edge, *(each for each in tokens if each.kind != "filler"), edge]
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        token.kind = _kind_between(before, token, after)
    _find_traits(tokens)
    return tokens[1:]


def _find_traits(tokens: list[Token]) -> None:
    """Mark the adjectives that are in no table, as in "too busy" and "make it more elegant"."""
    is_described = False
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_described = (is_described or before.word in _DESCRIBING) and before.kind not in _BREAKS
        if token.kind != "word" or after.kind in _NAMING:
            continue
        if token.word in COLOURS:
            token.kind = "trait" if _is_a_tint(before, after) else token.kind
            continue
        is_graded = before.word in ("more", "less") and (is_described or _TRAIT.fullmatch(token.word))
        if before.kind == "too" or after.kind == "enough" or (is_graded and kind_of(token.word) == "other"):
            token.kind = "trait"


def plain_verb(word: str) -> str:
    return _PLAIN_VERBS.get(word, word)


def number_in(value: str) -> WrittenNumber | None:
    numbers = [each.quantity for each in tokens_of(value) if each.quantity]
    return numbers[0] if len(numbers) == 1 else None


def _split(text: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(text):
        word, span = found[0].casefold().replace("’", "'"), found.span()
        word = "anticlockwise" if word.endswith((" clockwise", "-clockwise")) and found["word"] else word
        if found["stop"] or found["pause"]:
            yield Token(word, *span, "stop" if found["stop"] else "pause")
        elif found["hex"] or found["ratio"] or found["pair"]:
            yield Token(word, *span, "value" if found["hex"] else "unrelated")
        elif found["quoted"]:
            yield Token("_".join(re.findall(r"[^\W_]+", word)) + "_", *span, quoted=found[0])
        elif not found["word"] and word != "one":
            yield Token(word, *span, "quantity", quantity_of(found))
        elif found[0] == "A" and text[max(0, span[0] - 2) : span[0]].strip().islower():
            yield Token("a_", *span)  # A label, as in "camera A".
        else:
            ending = next((each for each in ENDINGS if word.endswith(each)), "")
            spelt = SHORT_FORMS.get(word.removesuffix(ending), word.removesuffix(ending))
            parts = SHORT_FORMS.get(word) or f"{spelt} {ENDINGS.get(ending, '')}"
            if word != "its" and word.removesuffix("'s") in ("it", "that", "there", "what", "everything"):
                parts = parts.replace("'s", "is")
            if effect := _effect_in(parts.strip()):
                parts = f"{'more' if word.endswith('ier') else 'much'} {effect}"
            elif word not in COMPARATIVES and (trait := _MORE_OF_A_TRAIT.fullmatch(parts.strip())):
                parts = f"more {trait[1]}y"
            yield from (Token(part, *span) for part in parts.split())


def _effect_in(word: str) -> str:
    """Return the effect that an adjective is made from, such as "fog" for "foggy" and "foggier"."""
    stem = re.sub("(?:e?y|ier)$", "", word)
    nouns = (stem, stem + "e", stem[:-1]) if stem != word and word not in (*ADJECTIVES, *COMPARATIVES) else ()
    return next((noun for noun in nouns if kind_of(noun) == "effect" and noun), "")


def _joined(tokens: list[Token]) -> Iterator[Token]:
    """Make one token of each phrase in the tables, taking the longest."""
    place = 0
    while place < len(tokens):
        token, length = tokens[place], 1
        for count in range(_LONGEST_PHRASE, 1, -1) if token.word in _OPENINGS else ():
            run = tokens[place : place + count]
            phrase = "_".join(each.word for each in run)
            if phrase in _PHRASES and not _is_cut(tokens[place + count - 1 : place + count + 1]):
                token, length = Token(phrase, token.start, run[-1].end), len(run)
                break
        else:
            token = _with_its_particle(token, tokens[place + 1 : place + 6])
        place += length
        yield token


def _with_back_as_again(tokens: list[Token]) -> list[Token]:
    """Read "zoom back in" as "zoom in again", but leave "put the dolly back in" as it is."""
    words = ["", *(each.word for each in tokens), ""]
    for place in range(len(tokens) - 2):
        before, verb, back, way, after = words[place : place + 5]
        if verb in _FRAMING_VERBS and back == "back" and f"{verb}_{way}" in VERBS:
            is_a_name = before.isalpha() and _usual_kind(before) in ("article", "word", "verb")
            # In "push back in March", the "in" belongs to what follows it.
            leads_on = after == "the" or (after.isalnum() and _usual_kind(after) == "word")
            if not (is_a_name or leads_on):
                tokens[place + 1].word, tokens[place + 2].word = way, "again"
    return tokens


def _is_cut(pair: list[Token]) -> bool:
    """Return whether a phrase would end inside a name, as "a drop" would in "a drop shadow"."""
    return len(pair) == 2 and f"{pair[0].word}_{pair[1].word}" in COMPOUNDS and pair[1].word != "out"


def _with_its_particle(verb: Token, ahead: list[Token]) -> Token:
    """Give "blow" its full name in "blow the logo up"."""
    words = [each.word for each in takewhile(lambda each: each.kind in ("word", "quantity"), ahead)]
    if (
        words
        and (KINDS.get(words[0]) in ("article", "pronoun") or words[0] in NUMBERED)
        and not {"and", "but"} & {*words}
    ):
        for particle in ("up", "down", "off", "in", "out"):
            way = VERBS.get(phrase := f"{verb.word}_{particle}")
            if particle in words and way and verb.word not in ("tone", "cut", "move", "pull", "push"):
                if particle not in ("up", "down"):
                    ahead[words.index(particle)].kind = "filler"
                return replace(verb, word=phrase)
    return verb


def _usual_kind(word: str) -> Kind:
    tables: tuple[tuple[Kind, bool], ...] = (
        ("complaint", word in IDIOMS),
        ("particle", word in _PARTICLES),
        ("comparative", word in COMPARATIVES and word != "matter"),
        ("quality", word in NOUNS or word in _OTHER_QUALITIES),
        (KINDS.get(word, "word"), word in KINDS),
        (
            "adjective",
            word in ADJECTIVES
            and (word not in _PLAIN_VERBS or word.endswith("saturated") or word.startswith("zoomed")),
        ),
        ("side", word in SIDES or word in ("top", "bottom", "further", "farther")),
        ("value", word in COLOURS or word in FONTS or word in CORNERS),
        ("filler", word.endswith("ly") and len(word) > 6 and not word.endswith(("fly", "bly"))),
    )
    return next((kind for kind, listed in tables if listed), "word")


def _kind_between(before: Token, token: Token, after: Token) -> Kind:
    """Settle the words that can play several parts, such as "light", "lower", "cut" and "that"."""
    word, kind = token.word, token.kind
    if word == "'s":
        owned = after.kind in _NAMING or after.word in ("left", "right", "light")
        return "of" if owned and not after.word.endswith("ing") else "is"
    if token.quoted and before.word in ("read", "say", "to", "be") and after.kind in (*_BREAKS, "please"):
        return "value"
    if word == ":" and before.kind == "quality" and after.kind in ("quantity", "value"):
        return "preposition"  # As in "font size: 85".
    if word in _MEASURED and before.word in ("more", "less", "enough", "much", "extra", "little", "an"):
        token.word = _MEASURED[word]
        return "quality"
    leads_on = after.word in ("down", "back") or before.kind in _BREAKS
    if word == "right" and leads_on and after.kind in ("particle", "preposition", "again"):
        return "very"  # As in "right up to the edge".
    if word in ("speak", "talk") and before.kind == "word":
        return "action"
    if word == "read" and after.quoted:
        return "action"
    if verb := _verb_between(before, token, after):
        return verb
    if word in ("this", "that", "these", "those"):
        named = after.kind in (*_NAMING, "value", "side") or after.word in ("light", "cut", "look")
        return "article" if named else "pronoun"
    if word in CHOICES and kind == "word" and after.kind not in (*_NAMING, "is", "comparative", "particle"):
        is_chosen = before.word in ("to", "in", "be", "use", "try", "with", "at", "it", "prefer", "want")
        return "value" if is_chosen or (before.kind in _BREAKS and after.word in ("for", "please")) else kind
    if before.kind == "word" and kind == "word" and _is_a_verb_after_a_name(word, after):
        return "action"
    if word in ("before", "after") and before.kind in _NAMING and after.kind == "article":
        return "preposition"
    if (word == "number" and after.kind != "of") or (word == "round" and before.word not in _BEFORE_ROUND):
        return "word"
    if word == "right_now" and before.word == "far":
        token.word = "right"
        return "side"
    if kind == "adjective" and word in SHADES and after.word in COLOURS:
        return "value"
    if _is_in_a_name(before, token, after):
        return "word"
    if (
        word == "no"
        and before.kind in _BREAKS
        and after.kind in ("too", "person", "pronoun", "article", "verb")
    ):
        return "pause"
    if word == "as" and after.kind in ("pronoun", "person") and before.kind != "adjective":
        return "pause"
    if (
        word == "fade_in"
        and before.kind != "article"
        and (after.word == "at" or after.word in ("earlier", "sooner", "later"))
    ):
        return "action"
    if token.quantity and token.quantity.unit == "K" and token.quantity.number < 20:
        return "unrelated"  # It is a format, such as 4K.
    if word == "like" and after.quantity and before.kind in (*_BREAKS, "ask", "preposition"):
        return "somewhat"
    if word in _NUDGES and before.word in ("a", "an"):
        return "change"
    if word == "like" and before.kind not in ("person", "very", "not", *_BREAKS):
        return "reason"
    if word == "so" and after.kind not in ("adjective", "much", "little"):
        return "reason" if after.kind in ("pronoun", "article", "person") else "and"
    if word == "to" and after.kind == "adjective" and after.word not in (*VERBS, *SHADES):
        return "too"  # A slip, as in "to small".
    return "action" if kind == "verb" else kind


def _is_a_tint(before: Token, after: Token) -> bool:
    """Return whether there can be more or less of a colour here: "too red", "take the red out"."""
    is_taken = before.kind == "article" and after.word == "out"
    return is_taken or before.word in ("too", "add_some") or after.kind == "enough"


def _is_a_verb_after_a_name(word: str, after: Token) -> bool:
    """Tell "the lid opens too fast" and "the walls painted green" from "the camera moves are slow"."""
    if word.endswith("ed") and not word.endswith("eed") and len(word) > 5:
        return after.kind == "value"
    follows = after.kind in ("too", "preposition", "somewhat", "very", "comparative")
    return follows and (
        (word.endswith("s") and word[:-1] in MOTIONS) or word in ("animate", "rotate", "travel")
    )


def _is_in_a_name(before: Token, token: Token, after: Token) -> bool:
    """Return whether a word from the tables only helps to name a thing, as in "the left lamp"."""
    after_article, after_a = before.kind == "article", before.word in ("a", "an")
    match token.kind:
        case "quantity" if token.quantity and not token.quantity.unit and not token.quantity.signed:
            is_last = after.kind in (*_BREAKS, "please", "again", "now", "instead", "not", "thanks")
            is_last = is_last or after.word in ("to", "for", "wide", "tall", "high")
            return (
                after_article
                or after.kind == "word"
                or (before.kind == "word" and (before.word in NUMBERED or not is_last))
            )
        case "quantity":  # As in "the last three seconds".
            return before.kind == "word" and before.word in ("first", "last", "final", "opening")
        case "adjective" if before.kind not in _GRADING and after.word not in ("enough", "side"):
            if after_article and after.kind in _BREAKS and token.word != "light":
                return token.word in ("dark", "flat", "present")
            return after_article or token.word == "light" or after.kind in _NAMING
        case "ask" | "past" | "question":  # As in "the can".
            return before.word == "the" and "_" not in token.word
        case "person":  # As in "the client logo".
            return after_article and kind_of(after.word) == "graphic"
        case "now":  # As in "the Buy Now button".
            return before.kind == "word" and after.word in ("button", "cta", "text", "badge", "banner")
        case "comparative":
            return after_article and not after_a
        case "value" if token.word in COLOURS and before.word in ("more", "less", "too", "much"):
            return True
        case "value" if token.word in COLOURS and _is_a_tint(before, after):
            return True
        case "side" | "value" if after.kind == "word" or after.word == "light":
            return after.word not in ("corner", "side", "hand") and not after_a
        case "value":
            return after_article and token.word in COLOURS and after.kind not in (*_BREAKS, "preposition")
        case "unrelated":
            return after_article and after.kind == "word"
        case "quality":
            return after.kind == "word" and after.word not in _PLAIN_VERBS and before.kind != "word"
        case "verb" | "action" | "seems" | "little" | "again" | "keep":
            return after_article and not (after_a and token.kind == "little")
    return after_article and token.word == "super"


def _verb_between(before: Token, token: Token, after: Token) -> Kind | None:
    if after.kind in ("is", "seems") or before.kind == "article" or after.word == "'s":
        return None
    _uninflect(before, token, after)
    may_be_verb = token.inflected or before.kind in _BEFORE_A_VERB or before.word == "to"
    takes_object = after.kind in ("article", "pronoun", "particle")
    if token.word in VERBS and token.kind != "particle":
        if token.kind == "word":
            is_verb = may_be_verb or takes_object or "_" in token.word
            is_verb = is_verb or (
                token.word.endswith(("en", "grow", "shrink", "crease")) and after.kind != "word"
            )
        else:  # It is also an adjective or a noun, as "cool" and "blur" are.
            named = after.kind == "word" and token.word in ("dim", "lower")
            is_verb = (may_be_verb and (takes_object or named)) or (
                token.kind == "adjective" and takes_object
            )
        if is_verb:
            return "change"
    if KINDS.get(token.word) == "verb":
        if token.kind == "quality":
            return "verb" if may_be_verb and takes_object else None
        return "verb" if may_be_verb or after.kind in ("article", "pronoun") else None
    if token.kind != "word" or not (takes_object or after.kind == "person"):
        return None
    if may_be_verb and (after.kind != "particle" or before.kind in ("ask", "person")):
        token.unlisted = True
        return "past" if token.word.endswith(("ed", "ing")) else "action"
    is_finite = before.kind == "word" and token.word.endswith("s") and kind_of(token.word) == "other"
    return "is" if is_finite and after.kind != "particle" else None


def _uninflect(before: Token, token: Token, after: Token) -> None:
    """Give "moved" and "enlarging" their plain form where they are verbs, and not part of a name."""
    if token.kind in ("word", "past") and token.word in _PLAIN_VERBS:
        is_passive = before.word in ("be", "needs", "need", "it", "mind", "would_you_mind")
        if is_passive or (token.kind == "word" and after.kind != "word" and not token.word.endswith("ing")):
            token.word, token.inflected = _PLAIN_VERBS[token.word], True
        elif before.kind == "ask":
            token.word = _PLAIN_VERBS[token.word]

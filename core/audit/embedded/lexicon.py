"""Splitting a statement into words and phrases that the auditor knows, and those that it does not."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from typing import Any

from core.audit.embedded import things
from resources import RESOURCES

_LONGEST_PHRASE = 7
_WORD = re.compile(r"\d+(?:[.:]\d+)+|[^\W_]+|[,;.!?:()&+]")
_REWRITES = [
    (r"\n", ". "),
    (r"\bw/o\b", "without"),
    (r"\bw/ ", "with "),
    (r"\b(how many [^.?]+)\?", r"\1:"),
    (r"\s*(?:-+>|=>|→|(?<![<>])=)\s*", ": "),
    (r"\bcan(?:'t|not)\b", "can not"),
    (r"\bwon't\b", "will not"),
    (r"n't\b", " not"),
    (r"\b(do|does|should|must|is|are)nt\b", r"\1 not"),
    (r"\b(it|there|that)'s\b", r"\1 is"),
    (r"'re\b", " are"),
    (r"'(?:d|ll|ve)\b", ""),
    (r"\bto the (?!viewer|camera)([\w ]+?)'s (left|right)\b", r"\2 of the \1"),
    (r"'s\b", ""),
    (r"([^.,;]+?) (?:has|have|with) ([^.,;]+?) (?:on|to) its (left|right)\b", r"\2 \3 of \1"),
    (r"\b(?:further|farther|more) (?:over |to |towards? |the )*(left|right) [\w ]*?than\b", r"\1 of"),
    (r"(?:from )?(left|right) to (?:left|right)\W+([^.;]+?),? (?:comes? before|then)\b", r"\2 \1 of"),
    (r"\bno more (?=[a-z]+s\b)(?!less)", "no "),
    (r",? (?:and )?(?:nobody|no[ -]one) else\b", " exactly"),
    (r"\bthe only\b", "the"),
    (r"\b(?:nobody|no[ -]one)\b", "no person"),
    (r"\b(\d+) ?[x×](?= )|(?<!\w)[x×] ?(\d+)\b", r"\1\2"),
    (r"\b(\d+) ?[-–] ?(\d+)\b", r"\1 to \2"),
    (r"\b(\d+)\+|(?:>=|≥) ?(\d+)", r"at least \1\2"),
    (r"(?:<=|≤) ?(\d+)", r"at most \1"),
    (r"> ?(\d+)", r"more than \1"),
    (r"< ?(\d+)", r"fewer than \1"),
    (r"\s[-–—]+\s|—", ", "),
]
_PUNCTUATION = {",": "comma", ":": "colon", "(": "comma", ")": "comma", "&": "and", "+": "and"}
_INFLECTED = ("filler", "talk", "picture", "resting", "negation")
# The value of a word that is a term of art, and no thing to count.
TERM = "term"
TRAITS = ("colour", "finish", "material")


@dataclass(frozen=True)
class Token:
    """`kind` names a list in statements.toml, or is noun, preposition, comma, colon, stop or word."""

    kind: str
    text: str
    value: str = ""


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "words" / "statements.toml").read_text(encoding="utf-8"))


def _listed(words: str) -> list[str]:
    return [" ".join(word.split()) for word in words.split(",")]


def _entries(table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for value, words in table.items():
        if isinstance(words, str):
            yield from ((phrase, value) for phrase in _listed(words))
        else:
            yield from ((phrase, f"{value}: {inner}") for phrase, inner in _entries(words))


@cache
def _phrases() -> dict[str, Token]:
    phrases = {}
    for kind, table in _tables().items():
        if kind not in ("quality", "list"):
            entries = _entries({"": table} if isinstance(table, str) else table)
            phrases.update({phrase: Token(kind, phrase, value) for phrase, value in entries})
    return phrases


@cache
def word_list(name: str) -> tuple[str, ...]:
    return tuple(_listed(_tables()["list"][name]))


def values_of(kind: str) -> tuple[str, ...]:
    """Every colour, finish or material."""
    return tuple(_tables()[kind])


def trait_named(word: str) -> Token | None:
    token = _phrases().get(word.lower())
    return token if token and token.kind in TRAITS else None


def quality_of(aspect: str, word: str) -> str | None:
    """What a word says of the light, the background or the palette, as "topic: value"."""
    return dict(_entries(_tables()["quality"][aspect])).get(word)


def parts_of_speech(word: str) -> set[str]:
    from lemminflect import getAllLemmas

    return set(getAllLemmas(word))


def tokens_of(statement: str) -> list[Token]:
    text = statement.lower().replace("’", "'")
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    # "No more, no less" is one phrase for all its comma.
    words = _WORD.findall(re.sub(r"\b(no more|no fewer|no less), (?=no )", r"\1 ", text))
    tokens = []
    while words:
        size, token = _longest(words)
        tokens.append(token)
        del words[:size]
    return [_in_context(tokens, index) for index in range(len(tokens))]


def _longest(words: list[str]) -> tuple[int, Token]:
    for size in range(min(_LONGEST_PHRASE, len(words)), 0, -1):
        if token := _look_up(words[:size]):
            return size, replace(token, text=" ".join(words[:size]))
    word = words[0]
    if word.isascii() and word.isdigit() and len(word) < 7:
        return 1, Token("number", word, word)
    if not word[0].isalnum():
        return 1, Token(_PUNCTUATION.get(word, "stop"), word)
    return 1, Token("preposition" if word in word_list("preposition") else "word", word)


def _look_up(words: list[str]) -> Token | None:
    from lemminflect import getAllLemmas

    phrase = " ".join(words)
    if phrase in _phrases():
        return _phrases()[phrase]
    noun = things.singular(phrase)
    if things.is_known(noun):
        return Token("noun", phrase, noun)
    if (token := _phrases().get(noun)) and token.kind == "object":
        return token
    for lemmas in getAllLemmas(words[0]).values():
        token = _phrases().get(" ".join([lemmas[0], *words[1:]]))
        if token and token.kind in _INFLECTED:
            return token
    return None


def _in_context(tokens: list[Token], index: int) -> Token:
    """Settle the words that have two senses."""
    token = tokens[index]
    before = tokens[index - 1] if index else Token("stop", "")
    after = tokens[index + 1] if index + 1 < len(tokens) else Token("stop", "")
    determined = before.kind in ("definite", "indefinite", "number")
    describes = after.kind in ("noun", "object", "word", "aspect", "scene", *TRAITS) or after.text == "finish"
    if token.kind == "object":
        return Token("noun", token.text, things.OBJECT)
    if token.kind == TERM:
        return Token("word", token.text, TERM)
    if token.kind in TRAITS and things.is_known(token.text) and determined and not describes:
        return Token("noun", token.text, token.text)  # an orange, a glass
    if token.text == "shape" and before.kind == "noun":
        return Token("filler", token.text)  # a cube shape
    if token.text == "light" and after.kind == "colour":
        return Token("word", token.text)  # light blue
    if token.value.startswith("medium:"):
        ordered = before.kind in ("stop", "filler") and after.kind in (
            "definite",
            "indefinite",
            "number",
            "pronoun",
        )
        if before.kind == "definite" or (token.text == "render" and (ordered or after.kind == "bound")):
            return Token("picture", token.text)  # "the render shows", "render three vases"
    if token.text in ("paint", "painted", "tint", "tinted") and any(each.kind == "colour" for each in tokens):
        return Token("filler", token.text)
    if token.kind == "talk":
        return Token("word" if _is_depicted(token, tokens[:index]) else "filler", token.text)
    if token.kind == "negation" and _is_an_action(tokens, index):
        return Token("word", token.text)
    if token.kind in ("filler", "negation") and determined and after.kind in ("stop", "comma", "copula"):
        return Token("word", token.text) if _is_a_noun(token) else token  # a can, the stage, a drop
    return token


def _is_depicted(talk: Token, earlier: list[Token]) -> bool:
    """ "The client wants" and "move the vase" are talk; "a customer" and "a man is pushing" are not."""
    before = next((token for token in reversed(earlier) if token.kind != "copula"), Token("stop", ""))
    if before.kind == "noun":
        return "VERB" in parts_of_speech(talk.text.split()[0]) and not talk.text.startswith("thank")
    return before.kind in ("indefinite", "number", "negation", *TRAITS) and _is_a_noun(talk)


def _is_an_action(tokens: list[Token], index: int) -> bool:
    """ "Cut the dog" denies; "a loaf cut in half" and "a girl skipping" show something."""
    from lemminflect import getAllLemmas

    verb = tokens[index].text.split()[0]
    if not set(getAllLemmas(verb, "VERB").get("VERB", [verb])) & set(word_list("denial or deed")):
        return False
    rest = list(takewhile(lambda each: each.kind not in ("stop", "comma", "and", "or"), tokens[index + 1 :]))
    goes_on = any(each.kind in ("noun", "word", "object", "number", *TRAITS) for each in rest)
    earlier = [each.kind for each in tokens[:index] if each.kind != "copula"]
    if earlier[-1:] == ["comma"]:  # "a loaf, cut into slices", but "a vase, drop the lamp"
        return goes_on and rest[0].kind in ("preposition", "relation")
    if earlier[-1:] in (["noun"], ["object"], ["word"]):
        return goes_on or verb.endswith("ing")
    return goes_on and any(kind in ("indefinite", "definite", "number", *TRAITS) for kind in earlier[-1:])


def _is_a_noun(token: Token) -> bool:
    return "NOUN" in parts_of_speech(token.text) and token.text not in word_list("about a thing")

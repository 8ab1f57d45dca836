"""Splits a statement into the words and phrases that the auditor knows, and those that it does not."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from core.judges.audit.embedded import things
from resources import RESOURCES

TRAITS = ("colour", "finish", "material")

_LONGEST_PHRASE = 6
# A hyphen or an apostrophe inside a word does not split it, so "two-storey" holds no number.
_WORD = re.compile(r"\d+(?:[.:,]\d+)+|[^\W_]+(?:[-'][^\W_]+)*|\S")
_REWRITES = [
    (r"\n", ". "),
    (r"n't\b", " not"),
    (r"\b(it|there)'s\b", r"\1 is"),
    (r"\b(i|we)'d\b", r"\1 would"),
    (r"\blet's\b", "let us"),
    (r"\b(?:nobody|no[ -]one)\b", "no person"),
    (r"\b(\d+)[-–](\d+)\b(?!-)", r"\1 to \2"),
    (r"\b(?:just|only) (?=one\b|the one\b|a single\b|two\b|three\b|four\b|five\b|\d)", "exactly "),
    (r"\bbut (?=no\b|not\b)", "and "),
    (r"(?:^|(?<=, )|(?<=is ))(\w+)-free(?=\s*(?:[,.;]|$))", r"no \1"),
    (r"\b(no more), (?=no )", r"\1 "),
]
_NEGATING_PARTS = frozenset({"no", "non", "not", "out", "off"})
_PUNCTUATION = {",": "comma", "&": "and", ":": "colon", ".": "stop", ";": "stop", "!": "stop", "?": "unsafe"}


@dataclass(frozen=True)
class StatementToken:
    """A word or phrase. `kind` is a list in statements.toml, or thing, comma, colon, stop, sign or word."""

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
def _phrases() -> dict[str, StatementToken]:
    phrases = {}
    for kind, table in _tables().items():
        if kind not in ("quality", "list"):
            entries = _entries({"": table} if isinstance(table, str) else table)
            phrases.update({phrase: StatementToken(kind, phrase, value) for phrase, value in entries})
    return phrases


@cache
def word_list(name: str) -> tuple[str, ...]:
    return tuple(_listed(_tables()["list"][name]))


def values_of(kind: str) -> tuple[str, ...]:
    """Return every value of "colour", "finish" or "material"."""
    return tuple(_tables()[kind])


def trait_named(word: str) -> StatementToken | None:
    token = _phrases().get(word.lower())
    return token if token and token.kind in TRAITS else None


def quality_of(aspect: str, word: str) -> str | None:
    """Return what a word says about the light, the background or the palette, as "topic: value"."""
    return dict(_entries(_tables()["quality"][aspect])).get(word)


def is_a_quality(word: str) -> bool:
    return any(quality_of(aspect, word) for aspect in _tables()["quality"])


def parts_of_speech(word: str) -> set[str]:
    from lemminflect import getAllLemmas

    return set(getAllLemmas(word))


def tokens_of(statement: str) -> list[StatementToken]:
    text = statement.lower().replace("’", "'")
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    words, tokens = _WORD.findall(text), []
    while words:
        size, token = _longest(words)
        tokens.append(token)
        del words[:size]
    return [_in_context(tokens, index) for index in range(len(tokens))]


def _longest(words: list[str]) -> tuple[int, StatementToken]:
    for size in range(min(_LONGEST_PHRASE, len(words)), 0, -1):
        text = " ".join(words[:size])
        if words[size - 1][0].isalnum() and (token := _look_up(text.replace("-", " ").strip())):
            return size, replace(token, text=text)
    word = words[0]
    if word.isascii() and word.isdigit() and len(word) < 4:
        return 1, StatementToken("number", word, word)
    if not _NEGATING_PARTS.isdisjoint(word.split("-")):
        return 1, StatementToken("unsafe", word)  # out-of-frame
    return 1, StatementToken("word" if word[0].isalnum() else _PUNCTUATION.get(word, "sign"), word)


def _look_up(phrase: str) -> StatementToken | None:
    if phrase in _phrases():
        return _phrases()[phrase]
    noun = things.singular(phrase)
    return StatementToken("thing", phrase, noun) if things.is_known(noun) else None


def _in_context(tokens: list[StatementToken], index: int) -> StatementToken:
    """Decide between the two senses of a word from its neighbours."""
    token = tokens[index]
    before = tokens[index - 1].kind if index else "stop"
    after = tokens[index + 1].kind if index + 1 < len(tokens) else "stop"
    if token.kind == "object":
        return StatementToken("thing", token.text, things.OBJECT)
    counted = before in ("definite", "indefinite", "number", "no")
    describes = after in ("thing", "object", "word", "aspect", "scene", "picture", "shade", *TRAITS)
    listed = after in ("and", "or", "comma") and any(each.kind in TRAITS for each in tokens[index + 2 :][:1])
    if token.kind in TRAITS and counted and not describes and not listed:
        # "An orange" and "a glass" are things, but "no orange" may be the fruit or the colour.
        noun = things.singular(token.text)
        is_a_thing = things.is_known(noun) and (before != "no" or noun != token.text)
        if is_a_thing:
            return StatementToken("thing", token.text, noun)
        return token if before == "no" and not things.is_known(noun) else StatementToken("word", token.text)
    if token.value.startswith("colouring") and any(each.kind in ("colour", "shade") for each in tokens):
        return StatementToken("word", token.text)  # "red, black and white" lists three colours
    if token.text == "light" and after in ("colour", "shade"):
        return StatementToken("word", token.text)  # light blue
    return token


def text_of(tokens: Sequence[StatementToken]) -> str:
    return re.sub(r" ([,:])", r"\1", " ".join(token.text for token in tokens if token.text))

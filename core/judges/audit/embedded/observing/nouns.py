"""Chooses what to ask about. Every name is from the observer's own answers or the fixed list of things."""

from collections.abc import Iterable

from core.judges.audit.embedded import things
from core.judges.audit.embedded.lexicon import (
    StatementToken,
    parts_of_speech,
    tokens_of,
    trait_named,
    word_list,
)
from core.models.embedded.messages import Sightings

_MOST_OWN = 10
_MOST_SIGHTED = 6
_MOST_RELATIVES = 8
# The locator's scores run low: a clear view of a thing scores about 0.1 to 0.5.
_SIGHTED = 0.1


def nouns_in(texts: Iterable[str]) -> list[str]:
    """Return the nouns in free-text answers, in order. Nothing else in such an answer can be trusted."""
    nouns = []
    for text in texts:
        tokens = tokens_of(text)
        for token, after in zip(tokens, [*tokens[1:], StatementToken("stop", "")], strict=False):
            # A kitchen is a place to the auditor, and one more thing to ask the describer about.
            noun = token.value if token.kind == "thing" else things.singular(token.text)
            known = token.kind == "thing" or (token.kind == "scene" and things.is_known(noun))
            plain = token.kind == "word" and after.kind != "word" and _is_plain_noun(token.text)
            if (known or plain) and after.kind != "thing":
                nouns.append(noun)
    return distinct(noun for noun in nouns if noun not in (*word_list("abstract"), things.OBJECT))[:_MOST_OWN]


def _is_plain_noun(word: str) -> bool:
    parts = parts_of_speech(word)
    return (
        "NOUN" in parts
        and "ADJ" not in parts
        and not word.endswith("ing")
        and len(word) > 2
        and not trait_named(word[:-1])
    )


def distinct(nouns: Iterable[str]) -> list[str]:
    """Keep only the first name that was used for each thing."""
    names: dict[str, str] = {}
    for noun in nouns:
        names.setdefault(things.canonical(noun), noun)
    return list(names.values())


def sighted(sightings: Sightings) -> list[str]:
    """Return the best name for each of the locator's strongest boxes."""
    names = [next(iter(each.scores)) for each in sightings.found if max(each.scores.values()) >= _SIGHTED]
    return distinct(names)[:_MOST_SIGHTED]


def relatives(nouns: Iterable[str], sightings: Sightings) -> list[str]:
    """Return related things that the locator half sees, since the describer often misses or misnames one."""
    known = {things.canonical(noun) for noun in nouns}
    families = {things.family_of(noun) for noun in known}
    names = [name for name in sightings.best if name not in known and things.family_of(name) in families]
    return sorted(names, key=lambda name: -sightings.best[name])[:_MOST_RELATIVES]

"""Reads a field into plain claims that must all hold.

No word that carries meaning is dropped. Words that the grammar cannot account for become an `Unread` claim,
which is never a match, so a part never passes for the whole.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from core.judges.audit.embedded import things
from core.judges.audit.embedded.auditing.claims import (
    NONE,
    Amount,
    Claim,
    Coloured,
    Narrowed,
    Not,
    Palette,
    SceneClaim,
    Unread,
)
from core.judges.audit.embedded.auditing.grammar import loosened
from core.judges.audit.embedded.auditing.sentences import is_about_the_whole, read_sentence
from core.judges.audit.embedded.auditing.shapes import shape_of
from core.judges.audit.embedded.lexicon import StatementToken, text_of, tokens_of, word_list
from core.judges.audit.quoted import QUOTED
from core.spec.model import SpecField

_THE = StatementToken("definite", "")
_IS = StatementToken("copula", "")
_NO = StatementToken("no", "")
_OR = StatementToken("or", "or")
# The shape of a name that can be the subject of what follows it.
_SUBJECT = re.compile("t?[CT]*[NL]|t?A|S")
# Words before a colon can stand in for the name, as in "avoid: dogs" and "subject: a dog".
_HEADING = re.compile(f"{_SUBJECT.pattern}|-|")
# A longer statement is a description, and is left to a person.
_MOST_TOKENS = 80


def read_field(field: SpecField) -> list[Claim]:
    """Return a field's claims. Its name is the subject if the statement has none, as in `vases: 3`."""
    whole: list[Claim] = [Unread(field.expect)]
    # Quoted copy is checked elsewhere, and its words are not about the picture.
    tokens = _without_filler(tokens_of(QUOTED.sub(" ¶ ", field.expect)))
    # A field that had no name is called after its opening words.
    name = [] if field.expect.casefold().startswith(field.name.casefold()) else _name_in(field.name)
    colon = next((at for at, token in enumerate(tokens) if token.kind == "colon"), None)
    if colon and _HEADING.fullmatch(shape_of(heading := _name_in(text_of(tokens[:colon])))):
        if "-" in shape_of(name):
            return whole
        name, tokens = heading or name, tokens[colon + 1 :]
    if text_of(tokens) in ("yes", "true"):
        name, tokens = [], name  # `no people: yes`
    if len(tokens) > _MOST_TOKENS or any(token.kind == "unsafe" for token in (*name, *tokens)):
        return whole
    sentences = [list(run) for ends, run in groupby(tokens, lambda token: token.kind == "stop") if not ends]
    # Another sentence can take the first one back: "A red car. That is not what we asked for."
    if any(re.search("o.*[!-]|^[!0-]$", shape_of(each)) for each in sentences[1:]):
        return whole
    claims = [claim for sentence in sentences for claim in _under_name(name, sentence)]
    if any(isinstance(claim, Unread) and "¶" in claim.text for claim in claims):
        claims = [*(claim for claim in claims if not isinstance(claim, Unread)), *whole]
    if all(isinstance(claim, Unread | Coloured) for claim in claims):
        claims = [*(claim for claim in claims if isinstance(claim, Coloured)), *whole]
    return list(dict.fromkeys(claims))


def _name_in(text: str) -> list[StatementToken]:
    """Return the words of a field's name, or only the subject of a name such as "vase count"."""
    tokens = [token for token in tokens_of(text) if token.text not in word_list("unnamed")]
    subject = [token for token in tokens if token.text not in word_list("attribute")]
    if _SUBJECT.fullmatch(shape_of(subject)):
        return subject
    return [token for token in tokens if token.kind != "filler"]


def _without_filler(tokens: Sequence[StatementToken]) -> list[StatementToken]:
    """Drop the words that only make a request or are polite."""
    kept: list[StatementToken] = []
    for token in tokens:
        starts_a_sentence = not kept or kept[-1].kind in ("stop", "colon")
        starts_a_phrase = starts_a_sentence or kept[-1].kind in ("comma", "and")
        idle = (
            token.kind == "filler"
            or (token.kind == "opening" and starts_a_phrase)
            or (token.kind in ("copula", "comma", "colon") and starts_a_sentence)
        )
        if not idle:
            kept.append(token)
    return kept


def _under_name(name: list[StatementToken], sentence: list[StatementToken]) -> list[Claim]:
    named, shape = shape_of(name), shape_of(sentence)
    unread: list[Claim] = [Unread(text_of(sentence))]
    if named == "-":
        return _unwanted(sentence) or unread
    if re.search("[=!0z-]", named):
        return unread
    if _SUBJECT.fullmatch(named):
        if shape in ("0", "-"):
            return read_sentence([_NO, *(token for token in name if token.kind != "definite")])
        if re.fullmatch("b?#([f|]#)?", shape) and named.endswith(("N", "L")):
            noun = name[-1].value
            return read_sentence([*sentence, *name[:-1], replace(name[-1], text=things.plural(noun))])
        if named != "S" and re.match("!?[CHTjvGRD]", shape):
            said = read_sentence([*([] if named[0] == "t" else [_THE]), *name, _IS, *sentence])
            if not all(isinstance(claim, Unread | Coloured) for claim in said):
                return said
    return _in_a_part(read_sentence(sentence), name, sentence)


def _unwanted(sentence: list[StatementToken]) -> list[Claim]:
    """Negate everything under a heading such as "avoid", unless it already starts with "no"."""
    listed = [_OR if token.kind in ("comma", "and") else token for token in sentence]
    said = read_sentence(sentence if shape_of(sentence).startswith("-") else [_NO, *listed])
    denied = (isinstance(each, Not | Narrowed) or getattr(each, "quantity", None) == NONE for each in said)
    return said if all(denied) else []


def _in_a_part(
    claims: list[Claim], name: Sequence[StatementToken], sentence: Sequence[StatementToken]
) -> list[Claim]:
    """Weaken claims that are about only one part of the picture, as in `desk: two cups`."""
    nouns = [token.value for token in sentence if token.kind == "thing"]
    said = {token.text for token in sentence}
    decor = word_list("decor") if any(map(is_about_the_whole, claims)) else ()
    parts = [
        token
        for token in name
        if token.text not in said
        and (token.kind == "thing" or token.text in (*word_list("part"), *decor))
        and not any(things.overlap(token.value, noun) for noun in nouns)
    ]
    # What is said of the backdrop, the sky or the room is said of the scene.
    holds_the_scene = all(
        token.kind == "aspect" or things.family_of(token.value) == "scenery" for token in parts
    )
    if not parts or (holds_the_scene and all(map(_is_about_the_setting, claims))):
        return claims
    text = text_of(sentence)
    if all(isinstance(claim, Narrowed) or getattr(claim, "quantity", None) == NONE for claim in claims):
        return [Narrowed(text, claim.phrase) for claim in claims if isinstance(claim, Amount | Narrowed)]
    kept = [
        claim
        for claim in filter(None, map(loosened, claims))
        if not isinstance(claim, Unread | Palette)
        and (not is_about_the_whole(claim) or (holds_the_scene and _is_about_the_setting(claim)))
    ]
    return [*kept, Unread(text)]


def _is_about_the_setting(claim: Claim) -> bool:
    return isinstance(claim, SceneClaim) and claim.topic.startswith(
        ("place", "time", "weather", "background")
    )

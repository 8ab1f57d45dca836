"""Reading a statement, as people write them, into plain claims that must all hold.

No word that carries meaning is dropped. What code cannot check becomes a claim for the entailment model,
so a part never passes for the whole.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from core.audit.embedded import things
from core.audit.embedded.aspects import split_aspect
from core.audit.embedded.claims import Claim, Either, Every, Not, Phrase, Said, Scene, Unread
from core.audit.embedded.grammar import Clause, Item, clauses_of, text_of
from core.audit.embedded.lexicon import TRAITS, tokens_of
from core.audit.embedded.predicates import claims_about, in_words
from core.audit.embedded.word_order import IDLE, denied, is_a_denial, rearranged
from core.spec.model import SpecField

_OWNING = ("with", "has", "have", "having", "hold", "holds")
_CONDITIONAL = "It has a condition or an exception. Say what must hold, in fields of its own."


def read_field(field: SpecField) -> list[Claim]:
    """The field's name gives the subject where the statement has none, as in `vases: 3`."""
    tokens = tokens_of(field.expect)
    if any(token.kind == "condition" for token in tokens):
        return [Unread(field.expect, _CONDITIONAL)]
    sentences = [list(run) for ended, run in groupby(tokens, lambda token: token.kind == "stop") if not ended]
    clauses = [clause for sentence in sentences for clause in rearranged(clauses_of(sentence))]
    name = clauses_of(tokens_of(field.name))
    if not clauses:
        clauses = name  # `no people: yes`
    elif len(name) == 1 and is_a_denial(name[0]):
        clauses = denied(clauses)  # `avoid: dogs`
    claims = _Reader(name[0] if len(name) == 1 else Clause("")).read(clauses)
    return list(dict.fromkeys(claims)) or [Unread(field.expect, "It names nothing that can be looked for.")]


class _Reader:
    """Remembers what was last spoken of, for "it", "all green" and "two blue"."""

    def __init__(self, name: Clause) -> None:
        self._subject: Item | None = None
        self._aspect: Item | None = None
        self._negated = False
        self._take_topic(name)

    def read(self, clauses: Sequence[Clause]) -> list[Claim]:
        groups: list[list[Claim]] = []
        for clause, following in zip(clauses, [*clauses[1:], Clause("")], strict=False):
            if following.join == "colon" and all(_is_a_topic(item) for item in clause.items):
                self._take_topic(clause)
                continue
            owner = self._subject if groups else None
            self._negated = self._is_negated(clause)
            claims = self._clause(clause.items, self._negated)
            if clause.join == "or" and groups and not self._negated:
                claims = _either(groups.pop(), claims)
            elif owner and not self._negated and _must_belong(owner, clause):
                claims.append(Said(f"{owner.text} with {text_of(clause.items)}"))
            groups.append(claims)
        return [claim for group in groups for claim in group]

    def _take_topic(self, clause: Clause) -> None:
        topics = [item for item in clause.items if _is_a_topic(item)]
        if topics and not clause.of_kind("quantity"):  # `field 2` is no topic
            self._aspect, self._subject = (
                (topics[0], None) if topics[0].kind == "aspect" else (None, topics[0])
            )

    def _is_negated(self, clause: Clause) -> bool:
        if negations := clause.of_kind("negation"):
            return len(negations) % 2 == 1
        if not self._negated or clause.joined_by not in ("or", "nor", "and", ",", "&", ""):
            return False
        # "No cats, dogs or birds" goes on negating; "no cats, and a dog" and "no cats, blue sky" do not.
        only = clause.items[0]
        bare = _is_a_topic(only) and only.kind != "aspect" and not only.determiners
        plain = bare and len(clause.items) == 1 and not (only.phrase and only.phrase.traits)
        return clause.join == "or" or (plain and bool(clause.join))

    def _clause(self, spoken: list[Item], negated: bool) -> list[Claim]:
        items, whole, self._aspect = split_aspect(spoken, self._aspect)
        whole += [Scene(*item.value.split(": ")) for item in items if item.kind == "scene"]
        if [item.kind for item in items[:2]] == ["indefinite", "scene"]:
            items = items[1:]  # the article in "a photo of a dog" goes with the photo
        items = [item for item in items if item.kind != "scene"]
        first = next((item for item in items if item.kind not in (*IDLE, "negation")), None)
        if first and first.kind == "relation" and self._subject and self._subject.phrase:
            return self._without_subject(items, negated)  # `vase: left of the lamp`
        if subject := next((item for item in items if item.phrase), None):
            self._subject, self._aspect = subject, None
            if negated and whole:
                return [Not((*whole, *claims_about(items, negated=False)))]
            return whole + claims_about(items, negated)
        telling = [item for item in items if item.kind not in IDLE]
        if whole:
            whole += [Said(text_of(spoken))] if any(item.kind != "negation" for item in telling) else []
            return [Not(tuple(dict.fromkeys(whole)))] if negated else whole
        if not telling:
            return []
        return self._without_subject(items, negated)

    def _without_subject(self, items: list[Item], negated: bool) -> list[Claim]:
        subject = self._subject
        if subject is None:
            return in_words(items, negated) if any(item.kind != "negation" for item in items) else []
        if subject.phrase is None:
            return self._clause([subject, *items], negated)  # `watermark: none`
        rest = [item for item in items if item.kind != "pronoun"]
        if any(item.kind == "word" for item in rest) and not things.is_known(subject.phrase.noun):
            return in_words([subject, Item("copula", "is"), *rest], negated)  # `mood: calm`
        counted = next((item for item in rest if item.kind in ("quantity", "another")), None)
        if counted is None:
            qualified = any(item.kind not in ("negation", *IDLE) for item in rest)
            again = replace(subject, quantity=None, determiners=frozenset(["definite"] if qualified else []))
            return claims_about([again, Item("copula", "is"), *rest], negated)
        # "Two green" and "a blue one" are more of the same thing.
        traits = tuple(item.value for item in rest if item.kind in TRAITS)
        phrase = Phrase(subject.phrase.noun, traits) if traits else subject.phrase
        determiners = frozenset(
            item.kind for item in rest if item.kind == "definite" and counted.kind == "another"
        )
        more = replace(
            subject, text=str(phrase), phrase=phrase, quantity=counted.quantity, determiners=determiners
        )
        return claims_about([more, *(item for item in rest if item.kind not in TRAITS)], negated)


def _is_a_topic(item: Item) -> bool:
    """Something that a name or a heading can announce, for what follows to be about."""
    return (
        item.kind == "aspect"
        or (item.kind == "mention" and not item.quantity)
        or item.value.endswith("present")
    )


def _either(first: list[Claim], second: list[Claim]) -> list[Claim]:
    match first, second:
        case [Every() as one], [Every() as other] if one.phrase == other.phrase:
            return [replace(one, traits=one.traits + other.traits)]
    return [Either((tuple(first), tuple(second)))] if first and second else first + second


def _must_belong(owner: Item, clause: Clause) -> bool:
    """That a table has vases asks only that both be there; that a man has a hat asks more."""
    if not owner.phrase or not clause.of_kind("mention") or clause.joined_by not in _OWNING:
        return False
    return things.lineage(owner.phrase.noun)[-1] not in ("furniture", "scenery")

"""Reading a statement, as people write them, into plain claims that must all hold.

No word that carries meaning is dropped. What code cannot check becomes a claim for the entailment model,
so a part never passes for the whole.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from core.audit.embedded import things
from core.audit.embedded.aspects import split_aspect
from core.audit.embedded.claims import (
    NONE,
    Amount,
    Claim,
    Either,
    Every,
    Not,
    Phrase,
    Placed,
    Quantity,
    Said,
    Scene,
    Unread,
)
from core.audit.embedded.grammar import Clause, Item, clauses_of
from core.audit.embedded.lexicon import TRAITS, tokens_of
from core.spec.model import SpecField

_NEGATION = Item("negation", "not")
_HOLDING = ("has", "have", "having", "hold", "holds")


def read_field(field: SpecField) -> list[Claim]:
    """The field's name gives the subject where the statement has none, as in `vases: 3`."""
    name = clauses_of(tokens_of(field.name))
    reader = _Reader(name[0] if len(name) == 1 else Clause(""))
    tokens = tokens_of(field.expect)
    if any(token.kind == "condition" for token in tokens):
        return [
            Unread(
                field.expect, "it has a condition or an exception; say what must hold, in fields of its own"
            )
        ]
    sentences = [
        clauses_of(list(run))
        for ended, run in groupby(tokens, lambda token: token.kind == "stop")
        if not ended
    ]
    clauses = [clause for sentence in sentences for clause in _shared_predicates(sentence)]
    if not clauses:
        clauses = name  # `no people: yes`
    elif [item.kind for clause in name for item in clause.items] == ["negation"]:
        if not any(clause.of_kind("negation") for clause in clauses):
            clauses = [replace(each, items=[_NEGATION, *each.items]) for each in clauses]  # `avoid: dogs`
    claims = reader.read(clauses)
    return list(dict.fromkeys(claims)) or [Unread(field.expect, "it names nothing that can be looked for")]


def _shared_predicates(clauses: list[Clause]) -> list[Clause]:
    """In "the cube and the ball are red", the first clause takes the second's ending."""
    for index in reversed(range(len(clauses) - 1)):
        this, following = clauses[index], clauses[index + 1]
        if following.join not in ("and", "or", "comma"):
            continue
        lone = [item.kind for item in this.items if item.kind != "negation"] in (["mention"], ["scene"])
        if lone and following.items[0].kind in ("mention", "scene"):
            ending = following.items[1:]
            denial = bool(ending) and {item.kind for item in ending} <= {"negation", "copula"}
            bare = not (this.items[-1].quantity or following.items[0].quantity)
            if (
                ending
                and bare
                and (
                    denial
                    or (
                        ending[0].text in ("are", "be")
                        and following.join != "comma"
                        and not this.of_kind("negation")
                    )
                )
            ):
                this.items += ending
        elif (
            not this.of_kind("mention", "scene", "aspect", "negation")
            and index == 0
            and this.of_kind("region")
        ):
            following.items += this.items  # "on the left, a vase"
            following.join = ""
            del clauses[0]
    return clauses


class _Reader:
    """Remembers what was last spoken of, for "it", "all green" and "two blue"."""

    def __init__(self, name: Clause) -> None:
        self._subject: Item | None = None
        self._aspect: Item | None = None
        self._negated = False
        self._take_topic(name)

    def read(self, clauses: Sequence[Clause]) -> list[Claim]:
        groups: list[list[Claim]] = []
        for clause, following in zip(clauses, [*clauses[1:], Clause("")], strict=True):
            if following.join == "colon" and all(
                item.kind in ("mention", "aspect") and not item.quantity for item in clause.items
            ):
                self._take_topic(clause)
                continue
            before = self._subject
            negated = self._is_negated(clause)
            claims = self._clause(clause, negated)
            self._negated = negated
            if clause.join == "or" and groups and not negated:
                claims = _either(groups.pop(), claims)
            elif clause.join == "with" and before and not negated and _must_belong(before, clause):
                claims.append(Said(f"{before.text} with {clause.text}"))
            groups.append(claims)
        return [claim for group in groups for claim in group]

    def _take_topic(self, clause: Clause) -> None:
        if aspects := clause.of_kind("aspect"):
            self._aspect = aspects[0]
        elif mentions := clause.of_kind("mention"):
            self._subject = mentions[0]
        elif scenes := [item for item in clause.of_kind("scene") if item.value.endswith("present")]:
            self._subject = scenes[0]

    def _is_negated(self, clause: Clause) -> bool:
        if negations := clause.of_kind("negation"):
            return len(negations) % 2 == 1
        if (
            not self._negated
            or clause.join not in ("or", "and", "comma")
            or clause.joined_by not in ("or", "nor", "and", ",", "&", "")
        ):
            return False
        # "No cats, dogs or birds" goes on negating; "no cats, and a dog" does not.
        bare = (
            len(clause.items) == 1
            and clause.items[0].kind in ("mention", "scene")
            and not clause.items[0].determiners
        )
        plain = (
            bare
            and not (clause.items[0].phrase and clause.items[0].phrase.traits)
            and not clause.items[0].value.startswith(("medium", "setting", "time", "framing"))
        )
        return clause.join == "or" or plain

    def _clause(self, clause: Clause, negated: bool) -> list[Claim]:
        items, whole, aspect = split_aspect(
            clause.items, None if self._subject and not self._aspect else self._aspect
        )
        self._aspect = aspect
        whole += [Scene(*item.value.split(": ")) for item in items if item.kind == "scene"]
        items = [item for item in items if item.kind != "scene"]
        if not any(item.kind == "mention" for item in items):
            if whole:
                if any(item.kind in ("word", "region", "relation", "quantity", *TRAITS) for item in items):
                    whole.append(Said(clause.text))
                return [Not(tuple(dict.fromkeys(whole)))] if negated else whole
            if self._subject is None:
                return (
                    _said(clause, negated)
                    if any(item.kind not in ("copula", "pronoun", "bound") for item in items)
                    else []
                )
            if self._subject.kind == "scene":  # `watermark: none`
                return self._clause(replace(clause, items=[self._subject, *items]), negated)
            items = self._with_subject(items)
            if not items:
                return []
        self._aspect = None
        subject = next(item for item in items if item.kind == "mention")
        self._subject = subject
        if negated and whole:
            return [Not((*whole, *_about(subject, items, negated=False)))]
        return whole + _about(subject, items, negated)

    def _with_subject(self, items: list[Item]) -> list[Item]:
        subject = self._subject
        assert subject and subject.phrase
        numbers = [item for item in items if item.kind == "quantity"]
        rest = [item for item in items if item.kind not in ("quantity", "pronoun")]
        if not numbers:
            if all(item.kind in ("copula", "bound", "preposition") for item in rest):
                return []
            if any(item.kind not in ("negation", "copula", "definite", "indefinite") for item in rest):
                subject = replace(subject, quantity=None, determiners=frozenset({"definite"}))
            return [replace(subject, quantity=None), Item("copula", "is"), *rest]
        # "Two green" and "a blue one" are more of the same thing.
        traits = tuple(item.value for item in rest if item.kind in TRAITS)
        phrase = Phrase(subject.phrase.noun, traits) if traits else subject.phrase
        another = items[0].kind in ("indefinite", "definite") and numbers[0].text == "one"
        mention = replace(
            subject,
            text=str(phrase),
            phrase=phrase,
            quantity=None if another else numbers[0].quantity,
            determiners=frozenset(),
        )
        return [mention, *(item for item in rest if item.kind not in TRAITS)]


def _either(first: list[Claim], second: list[Claim]) -> list[Claim]:
    match first, second:
        case [Every() as one], [Every() as other] if one.phrase == other.phrase:
            return [replace(one, traits=one.traits + other.traits)]
    return [Either((tuple(first), tuple(second)))]


def _must_belong(owner: Item, clause: Clause) -> bool:
    """ "A table with vases" asks only that both be there; "a man with a hat" asks more."""
    if not owner.phrase or not clause.of_kind("mention") or clause.joined_by not in ("with", *_HOLDING):
        return False
    return things.lineage(owner.phrase.noun)[-1] not in ("furniture", "scenery")


def _said(clause: Clause, negated: bool) -> list[Claim]:
    return [Not((Said(clause.text),))] if negated else [Said(clause.text)]


def _about(subject: Item, items: Sequence[Item], negated: bool) -> list[Claim]:
    """The claims of a clause whose first mention is `subject`."""
    assert subject.phrase
    clause = Clause("", items=list(items))
    at = items.index(subject)
    if any(item.kind in ("word", "relation") for item in items[:at]):
        return _said(clause, negated)  # an unknown verb might mean anything, "without" included
    traits = tuple(item.value for item in items if item.kind in TRAITS)
    quantity = subject.quantity or next((item.quantity for item in items if item.kind == "quantity"), None)
    places, others, unread = _places(items, subject)
    extra: list[Claim] = [
        Amount(other.phrase, other.quantity or Quantity()) for other in others if other.phrase
    ]
    if unread:
        extra.append(Said(clause.text))

    definite = bool(subject.determiners & {"definite", "every"}) or bool(clause.of_kind("every"))
    phrase = subject.phrase
    if not negated and (
        definite or (traits and not quantity and not subject.determiners and clause.of_kind("copula"))
    ):
        claims: list[Claim] = (
            [Amount(phrase, quantity or Quantity())] if quantity or not (traits or places) else []
        )
        claims += [
            Every(phrase, (trait,), one=not subject.plural and "every" not in subject.determiners)
            for trait in traits
        ]
        return [*claims, *(Placed(phrase, where, other, None) for where, other in places), *extra]
    if not negated and "bound" in subject.determiners and phrase.traits and not quantity:
        return [
            *(Every(replace(phrase, traits=()), (trait,)) for trait in phrase.traits),
            *extra,
        ]  # "only green vases"

    narrowed = phrase.narrowed(*traits)
    if not negated:
        if quantity and quantity.most is not None and (places or unread):
            counted = [Amount(narrowed, Quantity(quantity.least))] if unread else []
        else:
            counted = [] if places else [Amount(narrowed, quantity or Quantity())]
        return [
            *counted,
            *(Placed(narrowed, where, other, quantity or Quantity()) for where, other in places),
            *extra,
        ]
    if "every" in subject.determiners and items[0].kind == "negation" and items[0].text == "not":
        return [Not(tuple(_about(subject, items[1:], negated=False)))]  # "not all"
    if quantity == Quantity(1, 1) and subject.value != "exactly":
        quantity = None  # "not a single one"
    # "The vase is not red" still needs its vase.
    needed: list[Claim] = (
        [Amount(phrase)]
        if definite and (traits or places or unread) and items[0].text not in ("none", "no", "neither")
        else []
    )
    if quantity or places or unread:
        return [
            *needed,
            Not(
                tuple(
                    _about(
                        replace(subject, determiners=frozenset(), quantity=quantity),
                        [
                            replace(subject, determiners=frozenset(), quantity=quantity),
                            *(
                                item
                                for item in items
                                if item is not subject and item.kind not in ("negation", "every", "copula")
                            ),
                        ],
                        negated=False,
                    )
                )
            ),
        ]
    return [*needed, Amount(narrowed, NONE)]


def _places(items: Sequence[Item], subject: Item) -> tuple[list[tuple[str, Phrase | None]], list[Item], bool]:
    """Where the subject is, the other things mentioned, and whether any words are left over."""
    places: list[tuple[str, Phrase | None]] = []
    others, unread = [], "bound" in subject.determiners and not (subject.phrase and subject.phrase.traits)
    for index, item in enumerate(items):
        before = items[index - 1] if index else Item("stop", "")
        after = items[index + 1] if index + 1 < len(items) else Item("stop", "")
        if item.kind == "region":
            places.append((item.value, None))
        elif item.kind == "mention" and item is not subject:
            related = before.kind == "relation" and not others and not unread
            if related:
                places.append((before.value, item.phrase))
            if item.quantity or not related:
                others.append(item)
            unread |= not related
        elif item.kind == "relation":
            unread |= after.kind != "mention"
        elif item.kind in ("word", "bound", "aspect"):
            unread = True
    posed = any(
        item.kind == "resting" and item.text.startswith(("sit", "sat", "stand", "stood", "ly", "lie", "fall"))
        for item in items
    )
    alive = bool(subject.phrase) and things.lineage(str(subject.phrase and subject.phrase.noun))[-1] in (
        "person",
        "animal",
    )
    return places, others, unread or (posed and alive and not places)

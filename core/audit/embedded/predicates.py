"""What one clause claims about the thing that it mentions first."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from core.audit.embedded import things
from core.audit.embedded.claims import (
    NONE,
    Amount,
    Claim,
    Compared,
    Every,
    Not,
    Phrase,
    Placed,
    Quantity,
    Ranked,
    Said,
)
from core.audit.embedded.geometry import RANKS
from core.audit.embedded.grammar import Item, text_of
from core.audit.embedded.lexicon import TRAITS

_POSES = ("sit", "sat", "stand", "stood", "lie", "lying", "fall")
_NOWHERE = Item("stop", "")


@dataclass
class _Predicate:
    traits: list[str] = field(default_factory=list)
    places: list[tuple[str, Phrase | None]] = field(default_factory=list)
    quantity: Quantity | None = None
    others: list[Claim] = field(default_factory=list)  # other things that the clause needs to be there
    said: Said | None = None  # the whole clause, when some of its words cannot be checked in code

    @property
    def extras(self) -> list[Claim]:
        return [*self.others, self.said] if self.said else self.others


def in_words(items: Sequence[Item], negated: bool) -> list[Claim]:
    said = Said(text_of(items))
    return [Not((said,))] if negated else [said]


def claims_about(items: Sequence[Item], negated: bool) -> list[Claim]:
    subject = next(item for item in items if item.phrase)
    lead = items[: items.index(subject)]
    if any(item.kind in ("word", "relation") for item in lead):
        return in_words(items, negated)  # an unknown verb might mean anything, "without" included
    if any(item.kind == "comparison" for item in items):
        return _compared(items, negated)
    phrase, predicate = subject.phrase, _predicate(items, subject)
    assert phrase
    every = "every" in subject.determiners or any(item.kind == "every" for item in items)
    # "Vases are green" and "the vase is green" speak of them all; "a vase is green" does not.
    bare = not subject.determiners and predicate.traits and any(item.kind == "copula" for item in items)
    definite = every or "definite" in subject.determiners or bool(bare and not predicate.quantity)
    if ranked := _ranked(subject, predicate):
        return [Not(tuple(ranked))] if negated else ranked
    if not negated:
        if "bound" in subject.determiners and phrase.traits and not predicate.quantity:  # "only green vases"
            return [
                *(Every(replace(phrase, traits=()), (trait,)) for trait in phrase.traits),
                *predicate.extras,
            ]
        return (
            _of_all(phrase, predicate, one=not subject.plural and not every)
            if definite
            else _of_some(phrase, predicate)
        )

    denial = next((item for item in lead if item.kind == "negation"), None)
    if every and denial and denial.text == "not":  # "not all"
        return [Not(tuple(_of_all(phrase, predicate, one=False)))]
    if predicate.quantity == Quantity(1, 1) and subject.value != "exactly" and denial:  # "not a single one"
        predicate.quantity = None
    # "The vase is not red" still needs its vase; "none of the vases is red" does not.
    qualified = predicate.traits or predicate.places or predicate.said
    needed: list[Claim] = (
        [Amount(phrase)] if qualified and "definite" in subject.determiners and not denial else []
    )
    if predicate.quantity or predicate.places or predicate.said:
        return [*needed, Not(tuple(_of_some(phrase, predicate)))]
    return [*needed, Amount(phrase.narrowed(*predicate.traits), NONE)]


def _compared(items: Sequence[Item], negated: bool) -> list[Claim]:
    match [item for item in items if item.kind not in ("copula", "negation")]:
        case [Item(phrase=Phrase() as phrase), how, Item(phrase=Phrase() as other, quantity=None)]:
            claim = Compared(phrase, how.value, other)
            return [Not((claim,)) if negated else claim]
    return in_words(items, negated)


def _ranked(subject: Item, predicate: _Predicate) -> list[Claim]:
    """As in "the leftmost vase is red"."""
    phrase = subject.phrase
    if not phrase or len(phrase.extras) != 1 or phrase.extras[0] not in RANKS or subject.plural:
        return []
    if predicate.places or predicate.quantity or predicate.extras:
        return []
    return [Ranked(replace(phrase, extras=()), phrase.extras[0], trait) for trait in predicate.traits]


def _of_all(phrase: Phrase, predicate: _Predicate, one: bool) -> list[Claim]:
    claims: list[Claim] = [Every(phrase, (trait,), one) for trait in predicate.traits]
    claims += [Placed(phrase, where, other, None) for where, other in predicate.places]
    if predicate.quantity or not claims:
        claims.insert(0, Amount(phrase, predicate.quantity or Quantity()))
    return claims + predicate.extras


def _of_some(phrase: Phrase, predicate: _Predicate) -> list[Claim]:
    narrowed, quantity = phrase.narrowed(*predicate.traits), predicate.quantity or Quantity()
    claims: list[Claim] = [Placed(narrowed, where, other, quantity) for where, other in predicate.places]
    if predicate.said and quantity.least:
        quantity = Quantity(quantity.least)  # "two dogs asleep" allows a third that is awake
    return (claims or [Amount(narrowed, quantity)]) + predicate.extras


def _predicate(items: Sequence[Item], subject: Item) -> _Predicate:
    assert subject.phrase
    found = _Predicate(quantity=subject.quantity)
    unread = "bound" in subject.determiners and not subject.phrase.traits  # "only a vase"
    posed = False
    for before, item, after in zip([_NOWHERE, *items], items, [*items[1:], _NOWHERE], strict=False):
        if item.kind in TRAITS:
            found.traits.append(item.value)
        elif item.kind == "quantity":
            found.quantity = found.quantity or item.quantity
        elif item.kind == "region" and before.kind != "word":  # "turned left" is no place
            found.places.append((item.value, None))
        elif item.phrase and item is not subject:
            related = before.kind == "relation" and not unread
            if related:
                found.places.append((before.value, item.phrase))
            if item.quantity or not related:
                found.others.append(
                    Amount(item.phrase, Quantity(item.quantity.least if item.quantity else 1))
                )
            unread |= not related
        elif item.kind == "relation":
            unread |= after.kind != "mention"
        elif item.kind == "resting":
            posed |= item.text.startswith(_POSES)
        elif item.kind in ("word", "bound", "aspect"):
            unread = True
    if unread or (posed and things.is_alive(subject.phrase.noun) and not found.places):
        found.said = Said(text_of(items))
    if unread and found.others:  # the place may be the other thing's
        found.places = [(where, other) for where, other in found.places if other]
    return found

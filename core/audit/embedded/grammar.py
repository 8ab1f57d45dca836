"""Grouping a sentence's tokens into mentions of things, and those into clauses."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from core.audit.embedded import things
from core.audit.embedded.claims import Phrase, Quantity
from core.audit.embedded.idioms import with_idioms
from core.audit.embedded.lexicon import TERM, TRAITS, Token, parts_of_speech

_END = Token("stop", "")
_JOINS = ("comma", "colon", "and", "or", "with")
_DETERMINERS = ("definite", "indefinite", "every", "quantity", "bound")
_CONTRASTS = ("rather than", "instead of", "without")


@dataclass(frozen=True)
class Item:
    """A token, or several that say one thing: a quantity, or a mention of a thing."""

    kind: str
    text: str
    value: str = ""
    quantity: Quantity | None = None
    # For a mention:
    phrase: Phrase | None = None
    determiners: frozenset[str] = frozenset()
    plural: bool = False


_NO_ITEM = Item("stop", "")


@dataclass
class Clause:
    join: str  # the kind of token that tied it to the clause before, or "" for the first
    joined_by: str = ""
    items: list[Item] = field(default_factory=list)

    def of_kind(self, *kinds: str) -> list[Item]:
        return [item for item in self.items if item.kind in kinds]


def text_of(items: Sequence[Item]) -> str:
    """The words, less any negation: a claim is negated as a whole."""
    return " ".join(item.text for item in items if item.kind != "negation" and item.text)


def clauses_of(tokens: Sequence[Token]) -> list[Clause]:
    clauses = [Clause("")]
    items = _mentions(_without_filler(_quantities(with_idioms(_without_picture(tokens)))))
    for item, after in zip(items, [*items[1:], _NO_ITEM], strict=False):
        last = clauses[-1]
        if item.kind == "with" and (after.kind not in ("mention", "negation") or _denies_its_subject(last)):
            last.items.append(replace(item, kind="copula"))  # "has a matte finish"; "no vase with a crack"
        elif item.kind in _JOINS:
            # In "the man does not have a hat", it is the hat that is denied.
            moved = last.of_kind("negation") if item.kind == "with" else []
            last.items = [each for each in last.items if each not in moved]
            if not last.items and item.kind in ("comma", "colon"):
                continue
            clauses.append(Clause(item.kind, item.text, moved))
        elif item.kind == "negation" and _starts_afresh(last, item, after):
            clauses.append(Clause("and", items=[item]))
        else:
            last.items.append(item)
    return [clause for clause in clauses if clause.items]


def _denies_its_subject(clause: Clause) -> bool:
    return [item.kind for item in clause.of_kind("negation", "mention")] == ["negation", "mention"]


def _starts_afresh(clause: Clause, negation: Item, after: Item) -> bool:
    """As in "a table without chairs", or "matte rather than shiny"."""
    if clause.of_kind("negation") and negation.text not in _CONTRASTS[:2]:
        return False
    said = clause.of_kind("mention", "scene", *TRAITS)
    return bool(said) and (
        negation.text in _CONTRASTS or (after.kind in ("mention", "scene") and not clause.of_kind("copula"))
    )


def _without_picture(tokens: Sequence[Token]) -> list[Token]:
    """Drop "in the picture" and its like, keeping what "left of the frame" and "out of shot" mean."""
    kept: list[Token] = []
    for token, after in zip(tokens, [*tokens[1:], _END], strict=False):
        if token.value == "centre" and _turn_into_a_half(kept):
            continue
        if token.kind != "picture":
            kept.append(token)
            continue
        if (
            kept
            and kept[-1].kind in ("indefinite", "number")
            and after.kind in ("preposition", "stop", "relation")
        ):
            kept.append(Token("word", token.text))  # a picture on the wall
            continue
        while kept and (kept[-1].kind == "definite" or kept[-1].text in ("a", "an", "final", "whole", "our")):
            kept.pop()
        if _turn_into_a_half(kept):
            continue
        if kept and kept[-1].text in ("out of", "outside", "off"):
            kept[-1] = Token("negation", kept[-1].text)
        elif kept and kept[-1].kind == "preposition":
            kept.pop()
    return kept


def _turn_into_a_half(kept: list[Token]) -> bool:
    """Before "the frame" or "the middle", a final "left of" is a part of the picture."""
    at = len(kept) - (2 if kept and kept[-1].kind == "definite" else 1)
    if at < 0 or kept[at].value not in ("left of", "right of"):
        return False
    kept[at:] = [Token("region", kept[at].text, kept[at].value.removesuffix(" of"))]
    return True


def _quantities(tokens: Sequence[Token]) -> list[Item]:
    """Fold numbers with their ranges and bounds, wherever in the clause a bound stands."""
    items = [Item(token.kind, token.text, token.value) for token in tokens]
    folded: list[Item] = []
    for item in items:
        if item.kind == "several":
            item = Item("quantity", item.text, quantity=Quantity(2))
        elif item.text in ("one", "ones") and folded and folded[-1].kind in TRAITS:
            item = Item("another", item.text)  # "a blue one"
        elif item.kind == "number":
            low = high = int(item.value)
            if len(folded) > 1 and (first := folded[-2].quantity) and first.least < high:
                between = len(folded) > 2 and folded[-3].text == "between" and folded[-1].text == "and"
                if between or folded[-1].text in ("to", "or"):
                    low = first.least
                    del folded[-3 if between else -2 :]
            item = Item(
                "quantity", item.text if low == high else f"{low} to {high}", quantity=Quantity(low, high)
            )
        folded.append(item)
    for index, item in enumerate(folded):
        if item.kind == "bound" and (near := _number_near(folded, index)) is not None:
            folded[near] = _bounded(folded[near], item)
            folded[index] = Item("filler", "")
    return _with_ranges([item for item in folded if item.text])


def _with_ranges(items: list[Item]) -> list[Item]:
    """ "More than 2 but fewer than 5" is one quantity."""
    for at in reversed(range(len(items) - 2)):
        first, join, second = [*items[at : at + 3], _NO_ITEM, _NO_ITEM][:3]
        if first.quantity and second.quantity and join.kind in ("and", "comma"):
            low, high = sorted((first.quantity, second.quantity), key=lambda each: each.most is not None)
            if low.most is None and high.most is not None and high.least == 0 and low.least <= high.most:
                both = Quantity(low.least, high.most)
                items[at : at + 3] = [Item("quantity", f"{both.least} to {both.most}", quantity=both)]
    return items


def _number_near(items: Sequence[Item], index: int) -> int | None:
    """A bound goes with the next number ("at most 3"), or else with the last ("3 vases at most")."""
    for later in range(index + 1, len(items)):
        if items[later].kind == "quantity":
            return later
        if items[later].kind not in ("filler", "copula", "bound", "with", "definite"):
            break
    if items[index].value in ("about", "more", "fewer"):
        return None
    return next((earlier for earlier in reversed(range(index)) if items[earlier].kind == "quantity"), None)


def _bounded(number: Item, bound: Item) -> Item:
    assert number.quantity
    least, most = number.quantity.least, number.quantity.most
    slack = max(1, least // 5)
    quantity = {
        "least": Quantity(least),
        "most": Quantity(0, most or least),
        "more": Quantity(least + 1),
        "fewer": Quantity(0, max(0, least - 1)),
        "about": Quantity(max(1, least - slack), least + slack),
    }.get(bound.value, number.quantity)
    return replace(number, text=f"{bound.text} {number.text}", value=bound.value, quantity=quantity)


def _without_filler(items: Sequence[Item]) -> list[Item]:
    kept: list[Item] = []
    for item in items:
        # "Of" is filler, except between two things: "a bowl of apples".
        if item.text == "of" and kept and kept[-1].kind in ("noun", "word"):
            kept.append(replace(item, kind="preposition"))
        elif item.kind != "filler":
            kept.append(item)
        elif item.text.endswith("ing") and "noun" in (each.kind for each in kept[-2:]):
            kept.append(replace(item, kind="resting"))  # "a dog is looking"
    return kept


def _mentions(items: list[Item]) -> list[Item]:
    grouped: list[Item] = []
    index = 0
    while index < len(items):
        # In "the dog runs", the verb could be a noun.
        verb = (
            grouped
            and grouped[-1].phrase
            and items[index].kind == "word"
            and "VERB" in parts_of_speech(items[index].text)
        )
        if not verb and (found := _mention_at(items, index)):
            index, mentions = found
            grouped += mentions
        else:
            grouped.append(items[index])
            index += 1
    return grouped


def _mention_at(items: Sequence[Item], start: int) -> tuple[int, list[Item]] | None:
    """Determiners, then describing words, then the noun. Returns where it ends."""
    body = start
    while body < len(items) and items[body].kind in _DETERMINERS:
        body += 1
    if body == start and _is_an_order(items, start):
        return None
    head, index = None, body
    while index < len(items):
        item = items[index]
        if (
            head is not None
            and items[head].kind == "noun"
            and items[head].text.endswith(f"{items[head].value}s")
        ):
            break  # a plural describes no later noun, as the "flower" of "flower pot" does
        if item.kind == "noun" or (item.kind == "word" and _may_be_the_noun(item, items[body:index], head)):
            head = index
        elif (head is not None and items[head].kind == "noun") or (
            item.kind not in ("word", *TRAITS) and not _links_traits(items, index)
        ):
            break
        index += 1
    if head is None or (
        head + 1 < len(items) and items[head + 1].kind == "aspect" and items[head].kind == "word"
    ):
        return None
    return head + 1, _as_mentions(items[start:body], items[body:head], items[head])


def _is_an_order(items: Sequence[Item], index: int) -> bool:
    """An unknown verb, as in "banish dogs", is not part of the thing's name."""
    return (
        items[index].kind == "word"
        and parts_of_speech(items[index].text) == {"VERB"}
        and not items[index].text.endswith(("ed", "ing"))
    )


def _may_be_the_noun(word: Item, before: Sequence[Item], head: int | None) -> bool:
    parts = parts_of_speech(word.text)
    if word.text.endswith(("ing", "ed", "ly")) or not word.text.isalpha() or word.value == TERM:
        return False
    if head is not None and "VERB" in parts and (word.text.endswith("s") or before[-1].text.endswith("s")):
        return False  # "the dog runs", "dogs run"
    if not parts:  # in no dictionary
        return not word.text.endswith(("ic", "ish", "esque", "ous", "ful", "less", "like"))
    return "NOUN" in parts and "ADJ" not in parts


def _links_traits(items: Sequence[Item], index: int) -> bool:
    """The "and" of "a red and white bus", or the comma of "a shiny, red ball"."""
    if items[index].kind not in ("and", "or", "comma") or not 0 < index < len(items) - 1:
        return False
    return items[index - 1].kind in TRAITS and items[index + 1].kind in TRAITS


def _as_mentions(determiners: Sequence[Item], describing: Sequence[Item], head: Item) -> list[Item]:
    noun = head.value or things.singular(head.text)
    quantity = next((item for item in determiners if item.quantity), None)
    kinds = [item.kind for item in determiners]
    if kinds[:2] == ["quantity", "definite"]:  # "one of the three vases" counts the vases, then some of them
        whole = [*_as_mentions(determiners[1:], describing, head), Item("and", "")] if kinds[2:] else []
        return whole + _as_mentions(determiners[:1], describing, head)
    mention = Item(
        "mention",
        " ".join(item.text for item in [*determiners, *describing, head]),
        value=quantity.value if quantity else "",
        quantity=quantity.quantity if quantity else None,
        determiners=frozenset(item.kind for item in determiners),
        plural=head.text != noun and head.text.endswith(("s", "people", "men", "children")),
    )
    extras = tuple(item.text for item in describing if item.kind in ("word", "noun"))
    colours = [item.value for item in describing if item.kind == "colour"]
    others = tuple(item.value for item in describing if item.kind in TRAITS and item.kind != "colour")
    alternatives = any(item.kind == "or" for item in describing)
    if len(colours) > 1 and not quantity and (alternatives or mention.plural):
        # "Red and blue vases" are red vases and blue vases.
        join = Item("or" if alternatives else "and", "")
        each = [replace(mention, phrase=Phrase(noun, (colour, *others), extras)) for colour in colours]
        return [item for one in each for item in (join, one)][1:]
    if alternatives or (len(colours) > 1 and mention.plural):
        return [replace(mention, phrase=Phrase(noun, extras=tuple(item.text for item in describing)))]
    return [replace(mention, phrase=Phrase(noun, tuple(dict.fromkeys([*colours, *others])), extras))]

"""Putting a sentence's clauses into the plain order: a thing, then what is said of it."""

from dataclasses import replace
from itertools import pairwise

from core.audit.embedded.grammar import Clause, Item

# Words that claim nothing by themselves.
IDLE = ("copula", "pronoun", "bound", "preposition", "definite", "indefinite", "resting")
_NEGATION = Item("negation", "not")
_OPPOSITES = {"left": "right", "right": "left"}


def rearranged(clauses: list[Clause]) -> list[Clause]:
    clauses = [clause for clause in clauses if _telling(clause) or clause.of_kind("bound")]
    if len(clauses) > 1 and clauses[1].join == "colon" and is_a_denial(clauses[0]):
        clauses = denied(clauses[1:])  # "exclude: cats, dogs"
    _share_endings(clauses)
    clauses = [_with_comparison_as_relation(clause) for clause in _with_place_last(clauses)]
    return clauses[:1] + [this for last, this in pairwise(clauses) if not _repeats_side(last, this)]


def is_a_denial(clause: Clause) -> bool:
    return _telling(clause) == ["negation"]


def denied(clauses: list[Clause]) -> list[Clause]:
    """The clauses under a heading such as "avoid". If they say "no" themselves, it is not said twice."""
    if any(clause.of_kind("negation") for clause in clauses):
        return clauses
    return [replace(clause, items=[_NEGATION, *clause.items]) for clause in clauses]


def _telling(clause: Clause) -> list[str]:
    return [item.kind for item in clause.items if item.kind not in IDLE]


def _share_endings(clauses: list[Clause]) -> None:
    """In "the cube and the ball are red", the first clause takes the second's ending."""
    for this, following in reversed(list(pairwise(clauses))):
        first, *ending = following.items
        listed = following.join in ("and", "or", "comma") and first.kind in ("mention", "scene")
        bare = [item.kind for item in this.items] in (["mention"], ["scene"]) and not this.items[0].quantity
        if listed and bare and ending:
            denial = {item.kind for item in ending} <= {"negation", "copula"}
            if denial or (ending[0].text in ("are", "be") and following.join != "comma"):
                this.items += ending


def _with_place_last(clauses: list[Clause]) -> list[Clause]:
    """As in "on the left, a vase" and "left of the lamp stands a vase"."""
    if not clauses:
        return clauses
    first, *rest = clauses
    for place in (["region"], ["relation", "mention"]):
        if _telling(first) == place and rest and rest[0].of_kind("mention"):
            return [Clause("", items=rest[0].items + first.items), *rest[1:]]
        if _telling(first) == [*place, "mention"]:
            at = first.items.index(first.of_kind("mention")[-1])
            return [Clause("", items=first.items[at:] + first.items[:at]), *rest]
    return clauses


def _with_comparison_as_relation(clause: Clause) -> Clause:
    """ "On the left, relative to the lamp" is "left of the lamp"."""
    compared = [item for item in clause.of_kind("relation") if item.value == "compared with"]
    sides = [item for item in clause.of_kind("region") if item.value in _OPPOSITES]
    if not compared:
        return clause
    if len(compared) == len(sides) == 1:
        meant = replace(compared[0], value=f"{sides[0].value} of")
        items = [meant if item is compared[0] else item for item in clause.items if item is not sides[0]]
    else:
        items = [replace(item, kind="word") if item in compared else item for item in clause.items]
    return replace(clause, items=items)


def _repeats_side(last: Clause, this: Clause) -> bool:
    """After "left of the lamp", "not right" says the same again, and nothing of the picture's halves."""
    if _telling(this) != ["negation", "region"]:
        return False
    other = _OPPOSITES.get(this.of_kind("region")[0].value)
    return any(item.value in (other, f"{other} of") for item in last.of_kind("region", "relation"))

"""How many of a thing an inventory allows: at least so many, and at most so many."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.judges.audit.embedded import things
from core.judges.audit.embedded.lexicon import trait_named
from core.judges.audit.embedded.paint import near_colours
from core.judges.audit.inventory import Census, Inventory, Line, Thing


@dataclass(frozen=True)
class Tally:
    least: int = 0
    most: int | None = None
    seen: tuple[Line, ...] = ()  # the lines behind `least`
    limit: tuple[Line, ...] = ()  # the lines behind `most`
    doubts: tuple[Line, ...] = ()  # uncertain lines about the same thing

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(dict.fromkeys(self.seen + self.limit))


@dataclass(frozen=True)
class _Entry:
    line: Line
    noun: str
    traits: frozenset[str]
    least: int
    most: int | None


class Tallies:
    def __init__(self, inventory: Inventory) -> None:
        self._lines = inventory.lines
        self._entries = [_entry(line, line.fact) for line in inventory.lines if isinstance(line.fact, Thing)]

    def of(self, noun: str, traits: Sequence[str] = ()) -> Tally:
        wanted = frozenset(traits)
        kinds = self._kinds_of(noun)
        sure = [entry for entry in self._entries if not entry.line.uncertain]
        seen = _disjoint(
            [each for each in sure if each.noun in kinds and each.traits >= wanted and each.least]
        )
        least = sum(entry.least for entry in seen)
        most, limit = min(self._limits(noun, wanted, kinds), key=lambda pair: pair[0], default=(None, ()))
        doubts = tuple(
            each.line
            for each in self._entries
            if each.line.uncertain and each.noun in kinds and each.traits == wanted
        )
        if most is not None and most < least:
            return Tally(doubts=(*(entry.line for entry in seen), *limit))  # the lines contradict each other
        return Tally(least, most, tuple(entry.line for entry in seen), limit, doubts)

    def kinds_seen(self, noun: str, traits: Sequence[str], instead_of: Sequence[str]) -> list[Line]:
        """The lines that show such things with some other colour, finish or material."""
        sorts = {token.kind for trait in instead_of if (token := trait_named(trait))}
        return [
            entry.line
            for entry in self._entries
            if entry.least
            and not entry.line.uncertain
            and things.is_kind_of(entry.noun, noun)
            and len(more := entry.traits - {*traits, *instead_of}) == 1
            and entry.traits >= set(traits)
            and all((token := trait_named(trait)) and token.kind in sorts for trait in more)
        ]

    def _kinds_of(self, noun: str) -> set[str]:
        nouns = {entry.noun for entry in self._entries}
        if noun == things.OBJECT:
            return {noun} | {each for each in nouns if things.is_small(each)}
        return {each for each in nouns if things.is_kind_of(each, noun)}

    def _limits(
        self, noun: str, wanted: frozenset[str], kinds: set[str]
    ) -> list[tuple[int, tuple[Line, ...]]]:
        """Every upper bound that the inventory gives, with its lines."""
        sure = [entry for entry in self._entries if not entry.line.uncertain]
        limits = []
        for entry in sure:
            if entry.most is not None and things.is_kind_of(noun, entry.noun) and entry.traits <= wanted:
                # Of three vases, two blue, at most one is green.
                others = _disjoint(
                    [
                        each
                        for each in sure
                        if each.least
                        and things.is_kind_of(each.noun, entry.noun)
                        and each.traits >= entry.traits
                        and _excludes(each.traits, wanted)
                    ]
                )
                limits.append(
                    (
                        max(0, entry.most - sum(each.least for each in others)),
                        (entry.line, *(each.line for each in others)),
                    )
                )
        possible = [
            each
            for each in self._entries
            if each.least and (each.noun in kinds or things.overlap(each.noun, noun))
        ]
        total = next(
            (each for each in sure if each.noun == things.OBJECT and each.most and not each.traits), None
        )
        groups = _disjoint(
            [
                each
                for each in sure
                if each.least
                and each.noun != things.OBJECT
                and (each.traits or not wanted)
                and things.is_small(each.noun)
            ]
        )
        if (
            total
            and sum(each.least for each in groups) == total.most
            and (noun == things.OBJECT or things.is_small(noun))
            and (possible or noun == things.OBJECT)
        ):
            # Every object is accounted for.
            fitting = [each for each in groups if each in possible and not _excludes(each.traits, wanted)]
            # A thing that the describer saw, and that has no box, may be boxed under a look-alike's name.
            if noun == things.OBJECT or any(each in groups for each in possible):
                limits.append(
                    (sum(each.least for each in fitting), (total.line, *(each.line for each in fitting)))
                )
        for line in self._lines:
            match line.fact:
                case Census(of="classes", unseen=unseen) if not possible and things.canonical(noun) in unseen:
                    limits.append((0, (line,)))
                case Census(of="subjects") if not line.uncertain:
                    limits += self._listed(noun, wanted, possible, line)
        return limits

    def _listed(
        self, noun: str, wanted: frozenset[str], possible: list[_Entry], census: Line
    ) -> list[tuple[int, tuple[Line, ...]]]:
        """From an observer that says its list of subjects is complete."""
        if not possible:
            # It lists subjects, not parts or scenery, and may name a thing in passing or by another word.
            words = (noun, things.plural(noun), things.canonical(noun))
            mentioned = any(word in line.text.lower() for line in self._lines for word in words)
            listable = things.is_known(noun) and things.lineage(noun)[-1] not in (
                "body part",
                "scenery",
                "structure",
                "clothing",
            )
            return [(0, (census,))] if listable and not mentioned else []
        groups = _disjoint(possible)
        if any(each.most is None or each.line.uncertain for each in groups):
            return []
        fitting = [each for each in groups if not _excludes(each.traits, wanted)]
        return [(sum(each.least for each in fitting), (*(each.line for each in groups), census))]


def _entry(line: Line, thing: Thing) -> _Entry:
    named = [trait_named(word) for trait in thing.traits for word in trait.split()]
    least = (thing.at_least if thing.count is None else thing.count) if thing.present else 0
    return _Entry(
        line=line,
        noun=things.canonical(things.head_of(thing.noun)),
        traits=frozenset(token.value for token in named if token),
        least=least,
        most=thing.count if thing.present else 0,
    )


def _excludes(traits: frozenset[str], wanted: frozenset[str]) -> bool:
    """Whether a thing with these traits cannot be one with the wanted ones."""
    for trait in wanted - traits:
        kind = (token := trait_named(trait)) and token.kind
        rivals = {each for each in traits if (other := trait_named(each)) and other.kind == kind}
        if rivals and not rivals & (near_colours(trait) | _NEAR_MATERIALS.get(trait, set())):
            return True
    return False


# What a small model calls one of these, a person may fairly call another.
_NEAR_MATERIALS = {
    "plastic": {"rubber", "ceramic"},
    "rubber": {"plastic"},
    "ceramic": {"plastic", "rubber", "glass", "stone"},
    "glass": {"ceramic", "plastic"},
    "stone": {"ceramic", "rubber"},
    "paper": {"rubber", "plastic"},
}


def _disjoint(entries: Sequence[_Entry]) -> list[_Entry]:
    """Lines that cannot be about the same things, chosen to cover as many things as possible."""

    def gathered(order: Sequence[_Entry]) -> list[_Entry]:
        chosen: list[_Entry] = []
        for entry in order:
            if all(_apart(entry, other) for other in chosen):
                chosen.append(entry)
        return chosen

    ways = [gathered(sorted(entries, key=lambda each: (-each.least, each.most is None, len(each.traits))))]
    ways.append(
        gathered(sorted(entries, key=lambda each: (each.noun == things.OBJECT, not each.traits, -each.least)))
    )
    return max(ways, key=lambda way: sum(entry.least for entry in way))


def _apart(one: _Entry, other: _Entry) -> bool:
    if things.OBJECT in (one.noun, other.noun):
        return False
    if one.line.boxes and other.line.boxes:
        return not set(one.line.boxes) & set(other.line.boxes)
    if not things.overlap(one.noun, other.noun):
        return (things.is_known(one.noun) and things.is_known(other.noun)) or None not in (
            one.most,
            other.most,
        )
    # A green vase is not a blue one, but it may well be the ceramic one.
    ours, theirs = (
        {token.kind for trait in traits if (token := trait_named(trait))}
        for traits in (one.traits - other.traits, other.traits - one.traits)
    )
    return bool(ours & theirs)

"""Finds what a message asks for, clause by clause, and names the target of each request."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.ledger.entries import Ask
from core.ledger.language.arrows import arrows_in
from core.ledger.language.clauses import Clause, clauses_of
from core.ledger.language.directions import Direction, direction_of, quality_named
from core.ledger.language.earlier import EarlierAsks, KnownTarget
from core.ledger.language.quantities import Quantity
from core.ledger.language.subjects import Subject, subject_of
from core.ledger.language.things import OF_THE_WHOLE, can_have, kind_of, thing_key
from core.ledger.language.tokens import tokens_of
from core.ledger.language.wishes import Wish, settled, wish_in

_GRADED_BY_NUMBER = ("size", "volume", "opacity", "amount", "brightness", "vertical position", "")
_OF_THE_WHOLE_ONLY = ("exposure", "white_balance", "pace", "pacing", "runtime", "running_time")


@dataclass(frozen=True)
class ChangeRequest:
    target: str  # It is empty if the words leave the thing in doubt.
    direction: str
    now: str
    wanted: str
    clause: str  # The words that it was read from.


@dataclass
class _Draft:
    """A request that later clauses may still add to, as "Say 85 px" does."""

    thing: str | None  # None is a thing that is in doubt.
    wish: Wish
    start: int
    end: int
    is_contradicted: bool = False


def requests_in(text: str, known: Sequence[Ask] = (), frame: int | None = None) -> list[ChangeRequest]:
    """`known` is the shot's earlier asks, oldest first, and `frame` is where this note is, if anywhere."""
    found: list[tuple[int, ChangeRequest]] = []
    rest = list(text)
    for arrow in arrows_in(text):
        target, now, wanted = ((arrow[name] or "").strip() for name in ("target", "now", "wanted"))
        way = direction_of(wanted) or _between(_number_in(now), _number_in(wanted), quality_named(target))
        found.append((arrow.start(), ChangeRequest(target, way.word if way else "", now, wanted, arrow[0])))
        rest[arrow.start() : arrow.end()] = "." * len(arrow[0])
    reader = _Reader(EarlierAsks(known, frame))
    for clause in clauses_of("".join(rest)):
        reader.read(clause)
    written = {request.target.casefold() for _, request in found}
    for draft in reader.drafts:
        request = _request(draft, reader.earlier, text)
        if request and not (written and request.target.casefold() in {*written, ""}):
            found.append((draft.start, request))
    return [request for _, request in sorted(found, key=lambda each: each[0])]


class _Reader:
    """Reads clauses in order, remembering what "it" stands for."""

    def __init__(self, earlier: EarlierAsks) -> None:
        self.earlier = earlier
        self.drafts: list[_Draft] = []
        self.last: _Draft | None = None
        self.topic: tuple[Subject, Clause] | None = None
        self.listed: list[Subject] = []  # The first things of "make the title and the logo bigger".

    def read(self, clause: Clause) -> None:
        subject = subject_of(clause)
        listed, self.listed = self.listed if clause.join in ("and", ",") else [], []
        if listed and self.topic and clause.mood == "fragment":
            clause.mood = self.topic[1].mood
        wish = None if clause.mood == "nothing" or subject.is_doubtful else self._wish(clause, subject)
        if wish and (wish.asks or wish.now):
            for each in (*(listed if subject.thing and clause.join == "and" else ()), subject):
                self._add(clause, each, replace(wish))
        elif subject.thing and not subject.is_doubtful and self._is_topic(clause, subject):
            self.last = None
            if clause.mood in ("request", "fragment") and not clause.has_cue:
                self.listed = [*listed[-5:], subject]
        else:
            if clause.has_cue:
                self.last = None
            return
        if subject.thing:
            self.topic = subject, clause

    def _wish(self, clause: Clause, subject: Subject) -> Wish | None:
        wish = wish_in(clause, subject.thing)
        if wish and not subject.thing and (thing := self._thing_meant(clause, wish)):
            return wish_in(clause, thing)
        return wish

    def _is_topic(self, clause: Clause, subject: Subject) -> bool:
        if clause.has("unrelated") and not clause.says("thanks_for", "thank_you_for"):
            return False
        is_known = kind_of(subject.thing) != "other" or bool(self.earlier.of_thing(subject.thing))
        return subject.has_article or is_known or clause.has("is", "seems")

    def _add(self, clause: Clause, subject: Subject, wish: Wish) -> None:
        thing = subject.name if subject.thing else self._thing_meant(clause, wish)
        if thing is not None and not subject.thing and subject.place and subject.place not in thing:
            thing = f"{subject.place} {thing}".strip()
        last, end = self.last, clause.tokens[-1].end
        if last and _continues(last, thing, wish):
            _merge(last, wish)
            last.end = end
        elif clause.mood != "fragment" or _stands_alone(clause, subject, wish, self.earlier):
            self.last = _Draft(thing, wish, clause.tokens[0].start, end)
            self.drafts.append(self.last)

    def _thing_meant(self, clause: Clause, wish: Wish) -> str | None:
        """Return the thing that a clause means without naming it, "" for the whole film, or None if in doubt."""
        if clause.says(*_OF_THE_WHOLE_ONLY) and not (
            self.topic and self.topic[1].sentence == clause.sentence
        ):
            return ""
        if self.last and (self.last.thing is None or can_have(self.last.thing, wish.quality)):
            return self.last.thing
        qualities = [wish.quality] if wish.quality else None if wish.goes_back else _GRADED_BY_NUMBER
        candidates = self.earlier.meant_by(qualities)
        if self.topic and can_have(self.topic[0].thing, wish.quality):
            subject, said_in = self.topic
            is_close = (
                said_in.sentence == clause.sentence or clause.has("pronoun") or not said_in.has("praise")
            )
            if kind_of(subject.thing) != "whole" or wish.quality in (*OF_THE_WHOLE, "duration"):
                others = [each for each in candidates if each not in self.earlier.of_thing(subject.name)]
                return subject.name if is_close or not others else None
        if len(candidates) == 1:
            wish.quality = wish.quality or candidates[0].quality
            return candidates[0].thing
        return "" if not candidates and wish.quality in OF_THE_WHOLE else None


def _continues(last: _Draft, thing: str | None, wish: Wish) -> bool:
    qualities = {last.wish.quality, wish.quality} - {""}
    # A unit alone does not change the subject: "move it left, say 20 px" and "earlier, by 1 s".
    only_a_number = not wish.sign and qualities in (
        {"timing", "duration"},
        {"horizontal position", "size"},
        {"vertical position", "size"},
    )
    return thing == last.thing and (len(qualities) < 2 or (only_a_number and wish.quality != "timing"))


def _merge(draft: _Draft, later: Wish) -> None:
    wish = draft.wish
    draft.is_contradicted |= wish.sign * later.sign < 0
    if later.to or later.loose:
        wish.to, wish.loose = later.to, later.loose
    wish.quality, wish.sign = wish.quality or later.quality, wish.sign or later.sign
    wish.now, wish.by = wish.now or later.now, later.by or wish.by
    wish.goes_back |= later.goes_back


def _stands_alone(clause: Clause, subject: Subject, wish: Wish, earlier: EarlierAsks) -> bool:
    """Return whether a fragment asks for something. "Title 85 px" does, but a bare "12 frames" does not."""
    is_known = bool(subject.thing) and (
        kind_of(subject.thing) != "other" or bool(earlier.of_thing(subject.thing))
    )
    if wish.sign and not wish.quality:
        return is_known or clause.has("somewhat", "quantity", "again")
    if wish.sign or wish.goes_back or clause.has("quality", "again") or clause.says("to"):
        return True
    number = wish.to or wish.loose
    unit = number.unit if isinstance(number, Quantity) else ""
    return (
        unit in ("px", "pt", "dB", "LUFS", "K")
        or (is_known and not clause.says("at"))
        or (is_known and clause.says("in"))
    )


def _request(draft: _Draft, earlier: EarlierAsks, text: str) -> ChangeRequest | None:
    wish, thing, words = draft.wish, draft.thing, text[draft.start : draft.end]
    if draft.is_contradicted or not wish.asks:
        return None
    wish.quality = wish.quality or _likely_quality(thing, wish, earlier, words)
    target = earlier.named(thing, wish.quality) if thing is not None else None
    if not wish.quality and not target:
        return None
    wish = settled(wish)
    way = Direction(wish.quality, wish.sign) if wish.sign else _between(wish.now, wish.to, wish.quality)
    if wish.goes_back and not wish.to and not wish.by:
        way, wish.to = _going_back(target, way, words)
    direction = way.word if way and way.is_known else ""
    wanted = str(wish.to or "") or (f"{wish.by or ''} {direction}".strip() if direction else "")
    name = target.name if target else "" if thing is None else f"{thing or 'overall'} {wish.quality}"
    return ChangeRequest(name, direction, str(wish.now or ""), wanted, words) if wanted else None


def _likely_quality(thing: str | None, wish: Wish, earlier: EarlierAsks, words: str) -> str:
    """Return the quality that "logo up a bit" or "set the logo to 80%" is about, or "" if nothing says."""
    if thing is None:
        return ""
    said = {each.word for each in tokens_of(words)}
    known = [
        each.quality
        for each in earlier.of_thing(thing)
        if wish.goes_back or each.quality in _GRADED_BY_NUMBER
    ]
    if len(known) == 1:
        return known[0]
    if known or wish.goes_back or not thing_key(thing, ""):
        return ""
    if said & {"turn", "crank"}:
        return "volume" if can_have(thing, "volume") else ""
    has_number = wish.to or wish.by or wish.loose
    if said & {"increase", "reduce", "decrease", "bump"} or has_number:
        return "size" if kind_of(thing) == "graphic" or (wish.by and wish.by.unit in ("%", "x")) else "amount"
    return "vertical position" if said & {"up", "down", "lift"} and kind_of(thing) == "graphic" else ""


def _going_back(
    target: KnownTarget | None, way: Direction | None, words: str
) -> tuple[Direction | None, str]:
    """Return the way and the value that undo a target's last request."""
    if target is None:
        return way, ""
    *before, last = target.asks
    if before and {each.word for each in tokens_of(words)} & {"original", "first", "v1", "v2", "v3"}:
        return way, "" if way else "as it was"
    asked = direction_of(last.direction) or direction_of(last.wanted)
    value = last.now or next((each.wanted for each in before[-1:] if not direction_of(each.wanted)), "")
    way = way or (Direction(target.quality, -asked.sign) if asked else None)
    return way, value or ("" if way else "as it was")


def _number_in(value: str) -> Quantity | None:
    numbers = [each.quantity for each in tokens_of(value) if each.quantity]
    return numbers[0] if len(numbers) == 1 else None


def _between(now: Quantity | None, wanted: Quantity | str | None, quality: str) -> Direction | None:
    """Return the way from one number to another. A colour temperature's is left open."""
    if now is None or not isinstance(wanted, Quantity) or now.number == wanted.number or not quality:
        return None
    if "K" in (now.unit, wanted.unit) or (now.unit and wanted.unit and now.unit != wanted.unit):
        return None
    return Direction(quality, 1 if wanted.number > now.number else -1)

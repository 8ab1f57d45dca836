"""Finds what a message asks for, and names the target of each request.

Words become tokens, tokens become clauses with a mood, and each clause gives a subject and a wish.
"""

import re
from collections.abc import Sequence

from core.ledger.entries import Ask
from core.ledger.language.arrows import arrows_in
from core.ledger.language.directions import Direction, direction_of, quality_named
from core.ledger.language.earlier import EarlierAsks, KnownTarget
from core.ledger.language.meanings import PLACING, RESIZING, likely_quality
from core.ledger.language.model import ChangeRequest, Wish
from core.ledger.language.moods import clauses_of
from core.ledger.language.numbers import settled, way_between
from core.ledger.language.reader import MessageReader, RequestDraft
from core.ledger.language.senses import in_another_sense
from core.ledger.language.words.quantities import WrittenNumber
from core.ledger.language.words.things import is_version, kind_of
from core.ledger.language.words.tokens import number_in

_NEARBY = 60  # In characters. A reason often follows its request: "down a bit, it touches the top".


def requests_in(text: str, known: Sequence[Ask] = (), frame: int | None = None) -> list[ChangeRequest]:
    """Return the requests in order, except that those written with an arrow come first.

    `known` is the shot's earlier asks, oldest first, and `frame` is where this note is, if anywhere.
    """
    found: list[ChangeRequest] = []
    prose = list(text)
    for arrow in arrows_in(text):
        found.append(_written_out(arrow))
        prose[arrow.start() : arrow.end()] = "." * len(arrow[0])
    written = {request.target.casefold() for request in found}
    earlier = EarlierAsks(known, frame, text)
    reader = MessageReader(earlier)
    for clause in clauses_of("".join(prose)):
        reader.read(clause)
    for draft in reader.drafts:
        request = _request(draft, earlier, text)
        if request and request.target.casefold() not in written and (request.target or not written):
            found.append(request)
    return found


def _written_out(arrow: re.Match[str]) -> ChangeRequest:
    target, now, wanted = ((arrow[name] or "").strip() for name in ("target", "now", "wanted"))
    way = direction_of(wanted) or way_between(number_in(now), number_in(wanted), quality_named(target))
    return ChangeRequest(target, way.word if way else "", now, wanted, arrow[0])


def _request(draft: RequestDraft, earlier: EarlierAsks, text: str) -> ChangeRequest | None:
    wish, thing = draft.wish, draft.thing
    if draft.is_contradicted or not wish.asks:
        return None
    said = {token.word for clause in draft.clauses for token in clause.tokens}
    if thing is not None and not wish.quality:
        start, end = draft.clauses[0].sentence, draft.clauses[-1].tokens[-1].end
        nearby = PLACING.intersection(re.findall(r"\w+", text[start : end + _NEARBY].casefold()))
        wish.quality = likely_quality(
            wish, said | nearby, thing, [each.quality for each in earlier.of_thing(thing)]
        )
    if wish.quality == "amount" and kind_of(thing or "") == "graphic" and said & RESIZING and wish.by:
        wish.quality, wish.trait = "size", ""  # As in "the logo is too dominant, reduce it by 20%".
    target = None
    if thing is not None:
        target = earlier.named(thing, wish.quality) or in_another_sense(
            wish, said, thing, earlier.of_thing(thing)
        )
        wish.quality = target.quality if target else wish.quality
    if not target and (not wish.quality or (thing is None and wish.quality in ("amount", "presence"))):
        return None
    wish = settled(wish)
    if target and _is_far_fetched(wish.number, target):
        return None
    way = Direction(wish.quality, wish.sign) if wish.sign else way_between(wish.now, wish.to, wish.quality)
    if target and wish.overshot:
        way = Direction(target.quality, -target.last_way.sign) if target.last_way else None
    elif target and wish.goes_back and not wish.to and not wish.by:
        way, wish.to = _going_back(target, way, said)
    direction = way.word if way and way.is_known else ""
    wanted = str(wish.to or "") or (f"{wish.by or ''} {direction}".strip() if direction else "")
    wanted = f"{wanted} {wish.trait}".strip() if wish.quality == "amount" else wanted
    name = target.name if target else _new_name(thing, wish)
    words = text[draft.clauses[0].tokens[0].start : draft.clauses[-1].tokens[-1].end]
    complains = all(clause.mood == "complaint" for clause in draft.clauses)
    return ChangeRequest(name, direction, str(wish.now or ""), wanted, words, complains) if wanted else None


def _new_name(thing: str | None, wish: Wish) -> str:
    if thing is None:
        return ""
    if wish.trait:
        return f"{thing.removesuffix(wish.trait).strip() or 'overall'} ({wish.trait})"
    return thing if f" {thing}".endswith(f" {wish.quality}") else f"{thing or 'overall'} {wish.quality}"


def _is_far_fetched(number: WrittenNumber | None, target: KnownTarget) -> bool:
    """Return whether a number with no unit must mean something else, as "go with 2" does after 120 px."""
    last = target.last_number
    if number is None or number.unit or last is None or last.unit not in ("px", "pt", "K"):
        return False
    return not last.number / 10 <= number.number <= last.number * 10


def _going_back(target: KnownTarget, way: Direction | None, said: set[str]) -> tuple[Direction | None, str]:
    """Return the way and the value that undo a target's last request."""
    *before, last = target.asks
    # After several requests, "back to the original" does not undo just the last.
    if before and any(word in ("original", "first") or is_version(word) for word in said):
        return way, "" if way else "as it was"
    asked = target.last_way
    value = last.now or next((each.wanted for each in before[-1:] if not direction_of(each.wanted)), "")
    way = way or (Direction(target.quality, -asked.sign) if asked else None)
    return way, value or ("" if way else "as it was")

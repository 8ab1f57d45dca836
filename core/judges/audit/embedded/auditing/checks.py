"""Checks each kind of claim against an inventory. What the inventory does not mention is never a match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.judges.audit.embedded import things
from core.judges.audit.embedded.auditing import geometry
from core.judges.audit.embedded.auditing.claims import (
    NONE,
    Amount,
    Claim,
    Coloured,
    Compared,
    Either,
    Every,
    Narrowed,
    Not,
    Palette,
    Phrase,
    Placed,
    Quantity,
    Ranked,
    SceneClaim,
    Unread,
)
from core.judges.audit.embedded.auditing.scene_checks import check_no_lettering, check_palette, check_scene
from core.judges.audit.embedded.auditing.tally import Tallies, Tally
from core.judges.audit.embedded.lexicon import word_list
from core.judges.audit.findings import Verdict, any_holds, opposite_of
from core.judges.audit.inventory import Census, Inventory, Line, Thing
from core.media.pixels import Box

_UNREAD = "The small engine cannot check these words."


@dataclass(frozen=True)
class ClaimResult:
    verdict: Verdict
    lines: Sequence[Line] = ()
    note: str = ""  # what to say instead of quoting the lines


class Checker:
    def __init__(self, inventory: Inventory) -> None:
        self._lines = inventory.lines
        self._tallies = Tallies(inventory)

    def check(self, claim: Claim) -> ClaimResult:
        match claim:
            case Amount():
                return self._amount(claim)
            case Every():
                return self._every(claim)
            case Placed():
                # If no bear at all is on the left, then no brown one is.
                bare = self._placed(replace(claim, phrase=Phrase(claim.phrase.noun)))
                some = claim.quantity is None or claim.quantity.most is None
                return bare if some and bare.verdict == "mismatch" else self._placed(claim)
            case Compared():
                return self._compared(claim)
            case Ranked():
                return self._ranked(claim)
            case SceneClaim():
                return ClaimResult(*check_scene(claim, self._lines))
            case Palette():
                return ClaimResult(*check_palette(claim, self._lines))
            case Coloured():
                return ClaimResult(*check_scene(SceneClaim("colour", claim.colour), self._lines))
            case Unread():
                return ClaimResult("unverifiable", note=_UNREAD)
            case Narrowed():
                none = self._amount(Amount(claim.phrase, NONE))
                return none if none.verdict == "match" else replace(none, verdict="unverifiable")
            case Not(claim=SceneClaim(topic="lettering")):
                return ClaimResult(*check_no_lettering(self._lines))
            case Not():
                inner = self.check(claim.claim)
                return replace(inner, verdict=opposite_of(inner.verdict))
            case Either():
                results = [self.check(option) for option in claim.options]
                return _deciding(any_holds(result.verdict for result in results), results)

    def _tally(self, phrase: Phrase) -> Tally:
        """Count a wanted thing. Not finding it proves nothing, unless it is hard to miss."""
        tally = self._tallies.of(phrase.noun, phrase.traits)
        easily_missed = not any(things.is_kind_of(phrase.noun, kind) for kind in word_list("hard to miss"))
        if tally.most == 0 and easily_missed and all(map(_reports_silence, tally.limit)):
            return Tally(doubts=tally.limit)
        return tally

    def _amount(self, claim: Amount) -> ClaimResult:
        phrase = claim.phrase
        tally = self._tally(phrase) if claim.quantity.least else self._tallies.of(phrase.noun, phrase.traits)
        verdict = _within(tally.least, tally.most, claim.quantity)
        if verdict == "unverifiable":
            return _unknown(tally, phrase)
        rests_on_seen = tally.least > 0 and claim.quantity.most is None and verdict == "match"
        lines = tally.seen if rests_on_seen else tally.lines
        return ClaimResult(verdict, lines, _nothing_seen(tally, phrase))

    def _every(self, claim: Every) -> ClaimResult:
        whole = self._tally(claim.phrase)
        if whole.most == 0:
            return ClaimResult("mismatch", whole.lines, _nothing_seen(whole, claim.phrase))
        parts = [self._tally(claim.phrase.narrowed(trait)) for trait in claim.traits]
        lines = [line for part in parts for line in part.lines]
        seen = [line for part in parts for line in part.seen]
        if whole.most is not None and sum(part.least for part in parts) >= whole.most:
            return ClaimResult("match", [*seen, *whole.limit])
        if all(part.most is not None for part in parts):
            most = sum(part.most or 0 for part in parts)
            if most == 0 or (most < whole.least and not claim.one):
                # Whatever is cited is boxed as the fault, so the ones that are right are left out.
                odd = self._tallies.kinds_seen(claim.phrase.noun, claim.phrase.traits, claim.traits)
                return ClaimResult("mismatch", odd if odd and most else [*odd, *lines])
        if claim.one and whole.least == 1 and whole.most is None and any(part.least for part in parts):
            return ClaimResult("match", seen)  # Only one was seen, and it has the trait.
        return _unknown(next((part for part in parts if part.lines or part.doubts), whole), claim.phrase)

    def _compared(self, claim: Compared) -> ClaimResult:
        these, those = self._tally(claim.phrase), self._tally(claim.other)
        if claim.how == "fewer":
            these, those = those, these
        lines = [*these.lines, *those.lines]
        if those.most is not None and these.least > those.most:
            return ClaimResult("match", lines)
        refuted = these.most is not None and these.most <= those.least
        return ClaimResult("mismatch" if refuted else "unverifiable", lines)

    def _ranked(self, claim: Ranked) -> ClaimResult:
        whole, part = self._tally(claim.phrase), self._tally(claim.phrase.narrowed(claim.trait))
        if part.most == 0:
            return ClaimResult("mismatch", [*whole.seen, *part.lines], _nothing_seen(whole, claim.phrase))
        box = geometry.ranked(_boxes(whole), claim.rank) if whole.least == whole.most else None
        if box and box in _boxes(part):
            return ClaimResult("match", [*part.seen, *whole.seen])
        if box and _boxes(part) and part.least == part.most:
            return ClaimResult("mismatch", [*part.lines, *whole.seen])
        return _unknown(whole, claim.phrase)

    def _placed(self, claim: Placed) -> ClaimResult:
        tally = self._tally(claim.phrase)
        other = self._tally(claim.other) if claim.other else None
        for each, phrase in ((tally, claim.phrase), (other, claim.other)):
            if each and phrase and each.most == 0:
                verdict = _within(0, 0, claim.quantity or Quantity())
                return ClaimResult(verdict, each.lines, _nothing_seen(each, phrase))
        boxes, anchors = _boxes(tally), _boxes(other) if other else []
        # Only small things can be taken to stand on one floor.
        nouns = [each.noun for each in (claim.phrase, claim.other) if each]
        ungrounded = claim.where in geometry.DEPTHS and not all(map(_stands, nouns))
        if not boxes or (other and not anchors) or ungrounded:
            return ClaimResult("unverifiable", note=f"No line shows where the {claim.phrase} is.")
        fits = [
            _fits(box, claim.where, [each for each in anchors if each != box])
            if other
            else geometry.in_region(box, claim.where)
            for box in boxes
        ]
        lines = [*tally.seen, *(other.seen if other else ())]
        if claim.quantity is None:
            # "The vase" among several could be any of them, so they must agree.
            refuted = all(fit is False for fit in fits)
            return ClaimResult("match" if all(fits) else "mismatch" if refuted else "unverifiable", lines)
        unseen = None if tally.most is None else tally.most - len(boxes)
        most = None if unseen is None else sum(fit is not False for fit in fits) + unseen
        return ClaimResult(_within(fits.count(True), most, claim.quantity), lines)


def _reports_silence(line: Line) -> bool:
    """Return whether a line says only that small models looked for a thing and found none."""
    match line.fact:
        case Census(of="classes") | Thing(present=False, traits=()):
            return True
    return False


def _within(least: int, most: int | None, wanted: Quantity) -> Verdict:
    if (most is not None and most < wanted.least) or (wanted.most is not None and least > wanted.most):
        return "mismatch"
    capped = wanted.most is None or (most is not None and most <= wanted.most)
    return "match" if least >= wanted.least and capped else "unverifiable"


def _boxes(tally: Tally) -> list[Box]:
    """Return a box for each thing seen, or [] if the boxes do not match the count."""
    boxes = list(dict.fromkeys(box for line in tally.seen for box in line.boxes))
    return boxes if len(boxes) == tally.least else []


def _stands(noun: str) -> bool:
    return things.is_small(noun) and not things.is_alive(noun)


def _fits(box: Box, relation: str, anchors: Sequence[Box]) -> bool | None:
    found = {geometry.related(box, relation, anchor) for anchor in anchors}
    if relation == "beside" and True in found:
        return True
    return found.pop() if len(found) == 1 else None


def _deciding(verdict: Verdict, results: Sequence[ClaimResult]) -> ClaimResult:
    deciding = [result for result in results if result.verdict == verdict]
    notes = "; ".join(dict.fromkeys(result.note for result in deciding if result.note))
    return ClaimResult(verdict, [line for result in deciding for line in result.lines], notes)


def _nothing_seen(tally: Tally, phrase: Phrase) -> str:
    """Return a short note to show in place of a census, which lists too many things to quote."""
    censuses = (line for line in (*tally.limit, *tally.doubts) if isinstance(line.fact, Census))
    searched = not tally.least and any(map(_reports_silence, censuses))
    return f"No {phrase.noun} was found by the searches that know it." if searched else ""


def _unknown(tally: Tally, phrase: Phrase) -> ClaimResult:
    lines = [*tally.lines, *tally.doubts]
    if missed := _nothing_seen(tally, phrase):
        return ClaimResult("unverifiable", lines, f"{missed} A small one could have been missed.")
    return ClaimResult("unverifiable", lines, "" if lines else f"The observer mentions no {phrase}.")

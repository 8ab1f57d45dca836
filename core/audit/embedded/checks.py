"""Checking each kind of claim against an inventory. Silence is never a match."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.audit.embedded import geometry, things
from core.audit.embedded.claims import (
    Amount,
    Claim,
    Compared,
    Either,
    Every,
    Not,
    Phrase,
    Placed,
    Quantity,
    Ranked,
    Said,
    Scene,
    Unread,
)
from core.audit.embedded.entailment import Entailment
from core.audit.embedded.paint import near_colours
from core.audit.embedded.tally import Tallies, Tally
from core.audit.findings import Verdict, all_hold, any_holds
from core.audit.inventory import Census, Inventory, Lettering, Line, Section, Trait
from core.media.pixels import Box

_OPPOSITE: dict[Verdict, Verdict] = {"match": "mismatch", "mismatch": "match", "unverifiable": "unverifiable"}
_ILLUSTRATIONS = {"painting", "drawing", "vector illustration"}
# Where an observer that writes prose would have spoken of each topic, and how to ask about it.
_TOPICS: dict[str, tuple[Section, str]] = {
    "medium": ("medium", "the picture is a {}"),
    "setting": ("composition", "the scene is {}"),
    "framing": ("composition", "the framing is a {}"),
    "viewpoint": ("composition", "the viewpoint is {}"),
    "background colour": ("composition", "the background is {}"),
    "background detail": ("composition", "the background is {}"),
    "background tone": ("composition", "the background is {}"),
    "time": ("light", "it is {}"),
    "light direction": ("light", "the light comes from the {}"),
    "light quality": ("light", "the light is {}"),
    "brightness": ("light", "the picture is {}"),
    "temperature": ("colour", "the colours are {}"),
    "saturation": ("colour", "the colours are {}"),
    "dominant colour": ("colour", "a dominant colour is {}"),
    "watermark": ("lettering", "there is a watermark"),
    "artefacts": ("lettering", "there are generation artefacts"),
}


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    lines: Sequence[Line] = ()
    note: str = ""  # what to say instead of quoting the lines


class Checker:
    def __init__(self, inventory: Inventory, entailment: Entailment) -> None:
        self._lines = inventory.lines
        self._entailment = entailment
        self._tallies = Tallies(inventory, entailment.kinds_of)

    def check(self, claim: Claim) -> Result:
        match claim:
            case Amount():
                return self._amount(claim)
            case Every():
                return self._every(claim)
            case Placed():
                return self._placed(claim)
            case Compared():
                return self._compared(claim)
            case Ranked():
                return self._ranked(claim)
            case Scene():
                return self._scene(claim)
            case Said():
                return Result(*self._entailment.weigh(claim.text, self._lines))
            case Unread():
                return Result("unverifiable", note=claim.why)
            case Not():
                inner = self._all(claim.parts)
                return Result(_OPPOSITE[inner.verdict], inner.lines, inner.note)
            case Either():
                results = [self._all(option) for option in claim.options]
                return _deciding(any_holds(result.verdict for result in results), results)

    def _all(self, claims: Sequence[Claim]) -> Result:
        results = [self.check(claim) for claim in claims]
        return _deciding(all_hold(result.verdict for result in results), results)

    def _tally(self, phrase: Phrase) -> Tally:
        tally = self._tallies.of(phrase.noun, phrase.traits)
        if not phrase.extras or tally.most == 0:
            return tally
        # Of a "triangular pot", the pots set the limit, but only entailment can show that there is one.
        count = tally.least if tally.least > 1 and tally.most == tally.least else 1
        for claimed in dict.fromkeys((count, 1)):
            amount = things.counted(claimed, str(phrase)) if claimed > 1 else things.with_article(str(phrase))
            verdict, lines = self._entailment.weigh(
                f"there {'are' if claimed > 1 else 'is'} {amount}", self._lines
            )
            if verdict == "match" and tally.least:
                return Tally(claimed, tally.most, (*lines, *tally.seen), tally.limit)
        return Tally(0, tally.most, limit=tally.limit, doubts=tally.seen)

    def _amount(self, claim: Amount) -> Result:
        tally = self._tally(claim.phrase)
        verdict = _within(tally.least, tally.most, claim.quantity)
        if verdict == "unverifiable":
            return _unknown(tally, claim.phrase)
        rests_on_seen = tally.least > 0 and claim.quantity.most is None and verdict == "match"
        return Result(
            verdict, tally.seen if rests_on_seen else tally.lines, _nothing_seen(tally, claim.phrase)
        )

    def _every(self, claim: Every) -> Result:
        whole = self._tally(claim.phrase)
        if whole.most == 0:
            return Result("mismatch", whole.lines, _nothing_seen(whole, claim.phrase))
        parts = [self._tally(claim.phrase.narrowed(trait)) for trait in claim.traits]
        lines = [line for part in parts for line in part.lines]
        if whole.most is not None and sum(part.least for part in parts) >= whole.most:
            return Result("match", [*(line for part in parts for line in part.seen), *whole.limit])
        if all(part.most is not None for part in parts):
            most = sum(part.most or 0 for part in parts)
            if most == 0 or (most < whole.least and not claim.one):
                # Whatever is cited is boxed as the fault, so the ones that are right are left out.
                odd = self._tallies.kinds_seen(claim.phrase.noun, claim.phrase.traits, claim.traits)
                return Result("mismatch", odd if odd and most else [*odd, *lines])
        if claim.one and whole.least == 1 and whole.most is None and any(part.least for part in parts):
            return Result(
                "match", [line for part in parts for line in part.seen]
            )  # the only one that was seen
        return _unknown(next((part for part in parts if part.lines or part.doubts), whole), claim.phrase)

    def _compared(self, claim: Compared) -> Result:
        these, those = self._tally(claim.phrase), self._tally(claim.other)
        if claim.how == "fewer":
            these, those = those, these
        lines = [*these.lines, *those.lines]
        if those.most is not None and these.least > those.most:
            return Result("mismatch" if claim.how == "as many" else "match", lines)
        if these.most is None or these.most > those.least:
            return Result("unverifiable", lines)
        if claim.how != "as many" or these.most < those.least:
            return Result("mismatch", lines)
        return Result("match" if these.least == those.most else "unverifiable", lines)

    def _ranked(self, claim: Ranked) -> Result:
        whole, part = self._tally(claim.phrase), self._tally(claim.phrase.narrowed(claim.trait))
        if part.most == 0:
            return Result("mismatch", [*whole.seen, *part.lines], _nothing_seen(whole, claim.phrase))
        box = geometry.ranked(_boxes(whole), claim.rank) if whole.least == whole.most else None
        if box and box in _boxes(part):
            return Result("match", [*part.seen, *whole.seen])
        if box and _boxes(part) and part.least == part.most:
            return Result("mismatch", [*part.lines, *whole.seen])
        return _unknown(whole, claim.phrase)

    def _placed(self, claim: Placed) -> Result:
        tally = self._tally(claim.phrase)
        other = self._tally(claim.other) if claim.other else None
        for each, phrase in ((tally, claim.phrase), (other, claim.other)):
            if each and phrase and each.most == 0:
                verdict = _within(0, 0, claim.quantity or Quantity())
                return Result(verdict, each.lines, _nothing_seen(each, phrase))
        boxes, anchors = _boxes(tally), _boxes(other) if other else []
        # Only small things can be taken to stand on one floor.
        nouns = [each.noun for each in (claim.phrase, claim.other) if each]
        ungrounded = claim.where in geometry.DEPTHS and not all(map(_stands, nouns))
        if not boxes or (other and not anchors) or ungrounded:
            return self._placed_in_words(claim, [*tally.seen, *(other.seen if other else ())])
        fits = [
            _fits(box, claim.where, [each for each in anchors if each != box])
            if other
            else geometry.in_region(box, claim.where)
            for box in boxes
        ]
        lines = [*tally.seen, *(other.seen if other else ())]
        if claim.quantity is None:
            # "The vase" among several could be any of them, so they must agree.
            return Result(
                "match" if all(fits) else "mismatch" if all(fit is False for fit in fits) else "unverifiable",
                lines,
            )
        unseen = None if tally.most is None else tally.most - len(boxes)
        most = None if unseen is None else sum(fit is not False for fit in fits) + unseen
        return Result(_within(fits.count(True), most, claim.quantity), lines)

    def _placed_in_words(self, claim: Placed, lines: Sequence[Line]) -> Result:
        """For an observer that gives places but no boxes."""
        if not lines or (claim.quantity and claim.quantity != Quantity()):
            return Result("unverifiable", lines, "" if lines else f"no line says where the {claim.phrase} is")
        where = f"{claim.where} the {claim.other}" if claim.other else f"at the {claim.where}"
        alone = (
            not claim.other and len(lines) == 1 and any(word in lines[0].text for word in ("left", "right"))
        )
        verdict, cited = self._entailment.weigh(
            f"the {claim.phrase} is {where}", lines, same_topic=alone and claim.where in ("left", "right")
        )
        return Result(verdict, cited or lines)

    def _scene(self, claim: Scene) -> Result:
        if claim.topic == "lettering":
            return self._lettering()
        about = [
            (line, line.fact)
            for line in self._lines
            if isinstance(line.fact, Trait) and line.fact.topic == claim.topic
        ]
        if not about:
            section, wording = _TOPICS[claim.topic]
            prose = [
                line
                for line in self._lines
                if line.section == section and line.fact is None and line.source == "describer"
            ]
            verdict, lines = self._entailment.weigh(wording.format(claim.value), prose, same_topic=True)
            telling = [
                line for line in lines if verdict == "match" or claim.topic.startswith(("light", "framing"))
            ]
            return Result(verdict, telling) if telling else Result("unverifiable")
        wanted = _ILLUSTRATIONS if claim.value == "illustration" else {claim.value}
        near = (
            near_colours(claim.value) | (_ILLUSTRATIONS if wanted <= _ILLUSTRATIONS else set()) | _near(claim)
        )
        sure = [(line, fact) for line, fact in about if not line.uncertain]
        for line, fact in sure:
            if fact.holds and fact.value in wanted:
                return Result("match", [line])
        for line, fact in sure:
            if fact.holds and fact.value not in near and claim.topic != "dominant colour":
                return Result("mismatch", [line])
        denied = [line for line, fact in sure if not fact.holds and fact.value in wanted]
        if len(denied) == len(wanted) and not any(fact.holds and fact.value in near for _, fact in about):
            return Result("mismatch", denied)
        return Result("unverifiable", [line for line, fact in about if fact.holds or fact.value in wanted])

    def _lettering(self) -> Result:
        runs = [line for line in self._lines if isinstance(line.fact, Lettering)]
        if runs:
            sure = [line for line in runs if not line.uncertain]
            return Result("match" if sure else "unverifiable", sure or runs)
        census = [
            line for line in self._lines if isinstance(line.fact, Census) and line.fact.of == "lettering"
        ]
        return Result("mismatch" if census else "unverifiable", census)


def _near(claim: Scene) -> set[str]:
    """Values that do not rule the claimed one out: light from the left may also be from the top."""
    if claim.topic == "light direction" and claim.value not in ("left", "right"):
        return {"left", "right"}
    return {"close-up", "wide shot"} if claim.value == "medium shot" else set()


def _within(least: int, most: int | None, wanted: Quantity) -> Verdict:
    if (most is not None and most < wanted.least) or (wanted.most is not None and least > wanted.most):
        return "mismatch"
    capped = wanted.most is None or (most is not None and most <= wanted.most)
    return "match" if least >= wanted.least and capped else "unverifiable"


def _boxes(tally: Tally) -> list[Box]:
    """A box for each thing seen, or none if they cannot be told apart from others."""
    boxes = list(dict.fromkeys(box for line in tally.seen for box in line.boxes))
    return boxes if len(boxes) == tally.least else []


def _stands(noun: str) -> bool:
    return things.is_small(noun) and not things.is_alive(noun)


def _fits(box: Box, relation: str, anchors: Sequence[Box]) -> bool | None:
    found = {geometry.related(box, relation, anchor) for anchor in anchors}
    if relation == "beside" and True in found:
        return True
    return found.pop() if len(found) == 1 else None


def _deciding(verdict: Verdict, results: Sequence[Result]) -> Result:
    deciding = [result for result in results if result.verdict == verdict]
    notes = "; ".join(dict.fromkeys(result.note for result in deciding if result.note))
    return Result(verdict, [line for result in deciding for line in result.lines], notes)


def _nothing_seen(tally: Tally, phrase: Phrase) -> str:
    """A census lists hundreds of things, which is too long to quote."""
    searched = tally.most == 0 and any(
        isinstance(line.fact, Census) and line.fact.unseen for line in tally.limit
    )
    return f"No {phrase.noun} was found by a search that knows it." if searched else ""


def _unknown(tally: Tally, phrase: Phrase) -> Result:
    lines = [*tally.lines, *tally.doubts]
    return Result(
        "unverifiable",
        lines,
        "" if lines else f"The observer says nothing of {things.with_article(str(phrase))}.",
    )

"""Chooses the frame by which the judge checks a fix that names no moment."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from core.judges.review_input import ReviewInput
from core.ledger.comparing.names import target_key, thing_of
from core.ledger.model import Fix
from core.ledger.rechecks.subjects import subjects_of
from core.media.difference.model import Difference
from core.media.difference.pairs import follow_frame, old_frame_of
from core.media.evidence.model import Caption, Evidence
from core.media.evidence.settled import settled_frames

_LETTERING = re.compile(
    r"\b(?:title|text|caption|subtitle|headline|tagline|lettering|font|typeface|typo|super|credit|word|"
    r"wording|spelling|lower third|end card)s?\b",
    re.IGNORECASE,
)


def frame_to_show(
    given: ReviewInput, fix: Fix, others: Sequence[Fix], difference: Difference | None
) -> int | None:
    """Return a frame of the version that the fix was asked of. `difference` is from the previous version."""
    if (own := _seen_at(fix)) is not None:
        return own
    older = given.shot.version_of(fix.asked_in)
    if older is None or (evidence := older.known_evidence()) is None:
        return None
    versions = [each.content for each in given.shot.versions()]
    is_previous = (older.content, given.media.content) in pairwise(versions)
    frames = chain(
        _of_the_same_thing(given, fix, others), _likely(fix, evidence, difference if is_previous else None)
    )
    return next((each for each in frames if not any(mask.hides(each) for mask in given.masks)), None)


def _seen_at(fix: Fix) -> int | None:
    return fix.example_frame if fix.frame is None else fix.frame


def _of_the_same_thing(given: ReviewInput, fix: Fix, others: Sequence[Fix]) -> Iterator[int]:
    """Yield the frames of the other requests about its thing: its own target's first, then the newest."""
    thing, target = thing_of(fix.target), target_key(fix.target)
    alike = [
        each.model_copy(update={"frame": _seen_at(each)})
        for each in reversed(others)
        if each.asked_in <= fix.asked_in and not each.rechecked_by_code
        if (target and target_key(each.target) == target) or (thing and thing_of(each.target) == thing)
    ]
    alike.sort(key=lambda each: target_key(each.target) != target)
    placed = given.shot.placed(alike, fix.asked_in).values()
    return (each.frame for each in placed if each.frame is not None)


def _likely(fix: Fix, evidence: Evidence, difference: Difference | None) -> Iterator[int]:
    """Yield a caption's frame for lettering, the largest new pixels for a thing, and then the middle shot."""
    changes, matches = (difference.changes, difference.matches) if difference else ((), ())
    local = [
        (each, each.region)
        for each in changes
        if each.kind == "pixels" and each.region and (not fix.region or each.region.shared_area(fix.region))
    ]
    if _LETTERING.search(fix.target or fix.text):

        def changed_area(caption: Caption) -> float:
            now = follow_frame(matches, caption.frame)
            boxes = (box for each, box in local if now is not None and each.first <= now <= each.last)
            return sum(box.shared_area(line) for box in boxes for line in caption.lines)

        yield from (each.frame for each in sorted(evidence.captions, key=changed_area, reverse=True))
    if fix.region or subjects_of(fix) != {"colour"}:
        for each, _ in sorted(local, key=lambda found: -found[0].length * found[1].area):
            if (frame := old_frame_of(matches, (each.first + each.last) // 2)) is not None:
                yield frame
    settled = list(settled_frames(evidence))
    yield from settled[len(settled) // 2 :] + settled

"""Deciding what became of each fix's place in a newer version. Nothing here closes a fix."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Protocol

from core.ledger.model import Fix, Ledger
from core.ledger.rechecks.following import NotedPlace
from core.ledger.rechecks.masking import without_masked
from core.ledger.rechecks.model import Recheck, RecheckState
from core.ledger.rechecks.subjects import Sense, Subject, sole_sense, subjects_of
from core.media.difference.describe import KIND_NAMES
from core.media.difference.model import Change, ChangeKind, Difference
from core.media.difference.pairs import shown_by
from core.media.difference.places import PlaceChange, change_at
from core.media.evidence.model import Span
from core.media.masks import Mask
from core.media.pixels import Box

_MOST_FIGURES = 3
_NOT_FOUND = (
    "The older original is gone or overwritten, and its frame was not found. It may have been cut out."
)


class ShotDifferences(Protocol):
    """The differences between the versions of one shot, which are named by their rounds."""

    @property
    def rounds(self) -> Sequence[int]:
        """The rounds of the versions that have not been removed, oldest first."""

    @property
    def masks(self) -> Sequence[Mask]: ...

    def known(self, old: int, new: int) -> Difference | None:
        """Return a difference only if it has been worked out already."""

    def needed(self, old: int, new: int) -> Difference | None:
        """Return a difference that a recheck cannot do without, working it out if that is allowed."""

    def of_frame(self, old: int, new: int, before: int, after: int) -> Difference | None:
        """Return the exact difference of two frames, from the copies that outlast their originals."""

    def searched(self, old: int, new: int, frame: int, region: Box | None) -> Difference | None:
        """Return how the frames match, going by one kept frame. Nothing matches if it is not found."""

    def shot_around(self, round: int, frame: int) -> Span | None:
        """Return the frames from the cut before this one to the cut after it, if the cuts are known."""

    def why_not(self, old: int, new: int) -> str:
        """Say why there is no difference."""


@dataclass(frozen=True)
class _Found:
    state: RecheckState
    place: NotedPlace | None  # None if it is gone, or could not be followed.
    detail: str = ""


def with_rechecks(ledger: Ledger, round: int, differences: ShotDifferences) -> Ledger:
    """Return the ledger with its fixes rechecked on the version of `round`."""
    return ledger.model_copy(update={"fixes": rechecked(ledger.fixes, round, differences)})


def rechecked(fixes: Sequence[Fix], round: int, differences: ShotDifferences) -> tuple[Fix, ...]:
    return tuple(
        fix.model_copy(update={"recheck": recheck(fix, round, differences)}) if is_due(fix, round) else fix
        for fix in fixes
    )


def is_due(fix: Fix, round: int) -> bool:
    """Return whether a fix is rechecked on a version. One that was closed on it keeps its recheck there."""
    just_closed = fix.state in ("fixed", "stale") and fix.history[-1].round == round
    counts = fix.state in ("open", "stopped") or (just_closed and not fix.rechecked_by_code)
    return counts and fix.asked_in < round


def recheck(fix: Fix, round: int, differences: ShotDifferences) -> Recheck:
    follower = _Follower(differences, subjects_of(fix), _cites_a_shot(fix), sole_sense(fix))
    since, before = fix.asked_in, NotedPlace.of(fix)
    kept = max((each for each in _rounds_kept(fix) if each < round and each in differences.rounds), default=0)
    if since < kept and (there := follower.across(before, since, kept).place):
        since, before = kept, there
    found = follower.across(before, since, round)
    return Recheck(
        state=found.state,
        round=round,
        frame=found.place.frame if found.place else None,
        last_frame=found.place.last_frame if found.place else None,
        region=found.place.region if found.place else None,
        strokes=found.place.strokes if found.place else (),
        since=since,
        frame_before=before.frame,
        detail=found.detail,
    )


def place_in(fix: Fix, round: int, differences: ShotDifferences) -> NotedPlace | None:
    """Return a fix's place in the version of `round`, or None if it is gone or cannot be followed."""
    if fix.asked_in >= round:
        return NotedPlace.of(fix)
    follower = _Follower(differences, set(), _cites_a_shot(fix))
    return follower.across(NotedPlace.of(fix), fix.asked_in, round).place


def reach_in(fix: Fix, round: int, differences: ShotDifferences) -> NotedPlace | None:
    """Return the part of a version in which a fix may ask for a change."""
    place = place_in(fix, round, differences)
    if place and place.frame is not None and _cites_a_shot(fix):
        shot = differences.shot_around(round, place.frame)
        return replace(place, spans=(shot,)) if shot else place
    return place


def _cites_a_shot(fix: Fix) -> bool:
    """The film judge sees only a few frames of a film, so the one that it names stands for its shot."""
    return fix.kind == "opinion" and NotedPlace.of(fix).length == 1


def _rounds_kept(fix: Fix) -> list[int]:
    """Return the rounds in which a person, or the film judge on a fix of its own, looked and left it open."""
    decided = (step for step in fix.history if not step.proposed)
    looks = (step for step in decided if fix.kind == "opinion" or (step.by and not step.review_id))
    return [step.round for step in looks if step.mark in ("still", "partly", "reopened")]


@dataclass(frozen=True)
class _Follower:
    differences: ShotDifferences
    subjects: set[Subject]
    follows_its_shot: bool
    sole_sense: Sense | None = None

    def across(self, place: NotedPlace, old: int, new: int) -> _Found:
        """Follow a place through the versions between, and compare the two ends if that leaves a doubt."""
        chained, is_sure = self._chained(place, old, new)
        if chained and is_sure:
            return chained
        difference = self.differences.needed(old, new)
        direct = self._step(place, old, new, difference) if difference else self._by_search(place, old, new)
        if direct and (direct.state != "unchecked" or chained is None):
            return direct
        return chained or _Found("unchecked", None, self.differences.why_not(old, new))

    def _chained(self, place: NotedPlace, old: int, new: int) -> tuple[_Found | None, bool]:
        """Return what the steps from version to version add up to, and whether that is certain."""
        rounds = [old, *(each for each in self.differences.rounds if old < each < new), new]
        steps: list[_Found] = []
        for at, pair in enumerate(pairwise(rounds)):
            if (difference := self.differences.known(*pair)) is None:
                return None, False
            steps.append(step := self._step(place, *pair, difference))
            if step.place is None:
                later = (self.differences.known(*each) for each in pairwise(rounds[at + 1 :]))
                may_be_back = any(each is None or _only(each, "added").changes for each in later)
                return (None, False) if may_be_back else (step, step.state == "gone")
            place = step.place
        changed = [step for step in steps if step.state == "changed"]
        unsure = [step for step in steps if step.state == "unchecked"]
        # A place that changed twice may have been changed back.
        return replace((changed or unsure or steps)[-1], place=place), len(changed) < 2 and not unsure

    def _by_search(self, place: NotedPlace, old: int, new: int) -> _Found | None:
        """Follow a place by its kept frame alone, which shows nothing of the timing or the file's size."""
        if place.frame is None or not (
            match := self.differences.searched(old, new, place.frame, place.region)
        ):
            return None
        if not match.matches:
            return _Found("unchecked", None, _NOT_FOUND)
        found = self._step(place, old, new, match)
        if found.state == "unchanged" and self.subjects & {"timing", "format"}:
            return _Found("unchecked", found.place, match.doubt)
        return found

    def _in_its_shot(self, place: NotedPlace, old: int, new: int, difference: Difference) -> _Found | None:
        """Follow a place whose own frame was cut out by the nearest frame that is left of its shot."""
        cited = place.frame if self.follows_its_shot else None
        if cited is None or not (shot := self.differences.shot_around(old, cited)):
            return None
        shown = (each for match in difference.matches for each in shown_by(match))
        left = {each for each in shown if shot.first <= each <= shot.last}
        if not left or cited in left:
            return None
        nearest = min(left, key=lambda each: abs(each - cited))
        found = self._step(replace(place, spans=(Span(first=nearest, last=nearest),)), old, new, difference)
        rest = found.detail or "That looks as it did."
        said = f"Its own frame was cut out, so it follows the rest of its shot. {rest}"
        return _Found("changed", found.place, said) if found.place else None

    def _step(self, place: NotedPlace, old: int, new: int, difference: Difference) -> _Found:
        there = place.followed(difference)
        if there is None:
            gone = _Found("gone", None, "What it shows has been cut out.")
            return self._in_its_shot(place, old, new, difference) or gone
        exact = None
        if difference.doubt and place.frame is not None and there.frame is not None:
            exact = self.differences.of_frame(old, new, place.frame, there.frame)
        is_one_frame = exact is not None and place.length == 1
        seen = self._in_the_picture(place, exact) if exact else []
        seen += [] if is_one_frame else self._in_the_picture(place, difference)
        figures = [each.figure or "the picture" for each in seen if each.looks_different]
        unmasked = without_masked(difference, self.differences.masks)
        others = (each for each in unmasked.changes if self._concerns(each, place, there))
        if figures := figures + [each.figure or KIND_NAMES[each.kind].lower() for each in others]:
            return _Found("changed", there, _in_words(figures))
        closest = exact if exact and is_one_frame and "sound" not in self.subjects else difference
        grain_doubt = closest.grain_doubt if "grain" in self.subjects else ""
        doubt = next(filter(None, (closest.doubt, *(each.doubt for each in seen), grain_doubt)), "")
        return _Found("unchecked" if doubt else "unchanged", there, doubt)

    def _in_the_picture(self, place: NotedPlace, difference: Difference) -> list[PlaceChange]:
        """Return what became of the picture in each of a place's spans."""
        if self.sole_sense == "heard":
            return []
        # A note on a burn-in or a slate is about the very thing that a mask hides.
        masks = [each for each in self.differences.masks if not _lies_under(place, each)]
        difference = without_masked(difference, masks)
        if place.spans:
            return [change_at(difference, each.first, each.last, place.region) for each in place.spans]
        # Frames that come or go do not change a region that has no frames of its own.
        return [change_at(_only(difference, "pixels", "grade", "size"), None, None, place.region)]

    def _concerns(self, change: Change, before: NotedPlace, after: NotedPlace) -> bool:
        """Return whether a change of the sound, the size or the timing concerns a place."""
        is_everything = not after.spans and after.region is None
        if change.kind in ("pixels", "grade"):
            return False
        if change.kind == "sound":
            is_there = after.region is None and after.meets(change)
            return "sound" in self.subjects or (is_there and self.sole_sense != "seen")
        if self.sole_sense == "heard":
            return False
        if change.kind == "size":
            return is_everything or "format" in self.subjects
        if is_everything or "timing" in self.subjects:
            return True
        if change.kind == "retimed":
            return bool(after.spans) and after.meets(change) and (after.region is None or before.length > 1)
        return change.kind == "moved" and len(after.spans) > len(before.spans)


def _lies_under(place: NotedPlace, mask: Mask) -> bool:
    return (place.frame is not None or mask.frames is None) and mask.hides(place.frame or 0, place.region)


def _only(difference: Difference, *kinds: ChangeKind) -> Difference:
    return difference.model_copy(update={"changes": tuple(c for c in difference.changes if c.kind in kinds)})


def _in_words(figures: Sequence[str]) -> str:
    parts = list(dict.fromkeys(part for figure in figures for part in figure.split("; ")))
    said = "; ".join(parts[:_MOST_FIGURES]) + "; and more" * (len(parts) > _MOST_FIGURES)
    return f"{said[0].upper()}{said[1:]}."

"""Keeps one change to one fix, however often and in whatever words a model asks for it."""

import re
from collections.abc import Iterable

from core.judges.film.inputs import FilmInput
from core.judges.film.likeness import is_same_thing, names_the_fault
from core.judges.film.record import NewFix, Taste
from core.ledger.comparing.amounts import amount_in, in_one_unit
from core.ledger.comparing.names import target_key
from core.ledger.comparing.places import has_a_moment, same_place
from core.ledger.entries import Ask, severity_rank
from core.ledger.model import Fix
from core.ledger.values import contradicts, goes_against, level_of, same_value, undoes

_CLOSED = ("fixed", "stale")


def without_repeats(taste: Taste, given: FilmInput) -> Taste:
    """Merge the requests that repeat each other, and drop those that are already asked for.

    The axes of a request that is dropped are then held back by the fix or note that it repeats.
    """
    not_done = {mark.id for mark in taste.marks if mark.mark in ("partly", "still")}
    held = {each.axis: list(each.held_back_by) for each in taste.scores}
    kept = []
    for request in _merged(taste.fixes, given):
        request, known = _related(request, given)
        is_asked = known and known.state not in _CLOSED and (known.source != "film" or known.id in not_done)
        if known and is_asked and not _is_a_return(known, given):
            for axis in request.axes:
                held[axis].append(known.id)
        else:
            kept.append(_following(request, given))
    scores = (
        each.model_copy(update={"held_back_by": tuple(dict.fromkeys(held[each.axis]))})
        for each in taste.scores
    )
    return taste.model_copy(update={"scores": tuple(scores), "fixes": _merged(kept, given)})


def new_lessons(lessons: Iterable[NewFix], given: FilmInput) -> tuple[NewFix, ...]:
    """Link each lesson to any open fix on the same thing, and drop those that would reopen a settled one."""
    others = [fix for fix in given.known_fixes if not fix.from_comparison and fix.state != "stale"]
    kept = []
    for lesson in lessons:
        about = [fix for fix in others if _is_about(fix, _ask(lesson, given), given)]
        if still_open := [fix for fix in about if fix.state == "open"]:
            kept.append(lesson.model_copy(update={"same_as": still_open[-1].id}))
        elif not about:
            kept.append(_related(lesson, given)[0])
    return tuple(kept)


def _merged(requests: Iterable[NewFix], given: FilmInput) -> tuple[NewFix, ...]:
    """Keep the first request about each thing, which then serves the axes of the others too."""
    kept: list[NewFix] = []
    for request in requests:
        for place, first in enumerate(kept):
            one, other = _ask(first, given), _ask(request, given)
            # Opposite requests a second apart are about two things, however alike their names are.
            are_two = _is_opposite(one, other) and not same_place(one, other)
            if is_same_thing(one, other, given.footage) and not are_two:
                severity = min(one, other, key=severity_rank).severity
                kept[place] = first.serving((*first.axes, *request.axes)).model_copy(
                    update={"severity": severity}
                )
                break
        else:
            kept.append(request)
    return tuple(kept)


def _related(request: NewFix, given: FilmInput) -> tuple[NewFix, Fix | None]:
    """Return a request in the ledger's own words, and the fix or note that already asks for it, if any."""
    ask, by_id = _ask(request, given), {fix.id: fix for fix in given.known_fixes}
    if (undone := by_id.get(request.undoes or "")) and _agree(undone, ask):
        request = request.model_copy(update={"undoes": None, "why": ""})
    named = by_id.get(request.same_as or "")
    about = (fix for fix in reversed(given.known_fixes) if _is_about(fix, ask, given))
    # A fault that code has stopped finding is no reason to drop what the judge still sees.
    standing = (
        fix for fix in (named, *about) if fix and not (fix.rechecked_by_code and fix.state in _CLOSED)
    )
    request = request.model_copy(update={"same_as": None})
    if (known := next(standing, None)) is None:
        return request, None
    if known.target and not known.rechecked_by_code:
        request = request.model_copy(update={"target": known.target})
    here = _as_placed(known, given)
    if here is not known and here.frame is not None and has_a_moment(ask) and _is_about(known, ask, given):
        # A model cites another second of one shot each time, which the ledger would take for another place.
        request = request.model_copy(update={"frame": here.frame})
    if _is_opposite(known, ask) or request.undoes == known.id:
        return request, None
    if known.kind == "note" and _leaves(known, ask):
        return request, None
    if known.source != "film":
        is_repeat = (
            known is named
            or known.kind == "measured"
            or _agree(known, ask)
            or not undoes(_anywhere(known), ask)
        )
        return request, known if is_repeat else None
    has_another_number = bool(re.search(r"\d", ask.wanted)) and not same_value(known, ask)
    if has_another_number or not (known is named or _agree(known, ask)):
        return request, None
    # The earlier words are kept, so that a paraphrase cannot look like a change of mind.
    words = {"wanted": known.wanted, "direction": known.direction or request.direction, "same_as": known.id}
    return request.model_copy(update=words), known


def _is_about(known: Fix, ask: Ask, given: FilmInput) -> bool:
    if known.kind == "measured":
        return known.state not in _CLOSED and names_the_fault(ask, known, given.footage)
    if known.kind == "field":
        return target_key(known.target) == target_key(ask.target)
    return is_same_thing(_as_placed(known, given), ask, given.footage)


def _as_placed(known: Fix, given: FilmInput) -> Fix:
    """Return a fix at the frames that show its picture in this version, or as it is if none are known."""
    if (found := known.recheck) and found.frame is not None:
        return known.model_copy(update={"frame": found.frame, "last_frame": found.last_frame})
    return given.placed.get(known.key, known)


def _following(request: NewFix, given: FilmInput) -> NewFix:
    """Link a request to the earlier ones at its place, so that a trim or a loose box makes it no other."""
    ask = _ask(request, given)
    on_target = (fix for fix in given.placed.values() if target_key(fix.target) == target_key(ask.target))
    # A request that names no moment may be about any, so it must not join two places into one.
    alike = (fix for fix in on_target if fix.frame is not None and is_same_thing(fix, ask, given.footage))
    return request.model_copy(update={"follows": tuple(fix.key for fix in alike)})


def _agree(earlier: Ask, later: Ask) -> bool:
    same_way = bool(earlier.direction) and earlier.direction == later.direction
    return same_value(earlier, later) or (same_way and not _is_opposite(earlier, later))


def _is_a_return(known: Fix, given: FilmInput) -> bool:
    """Return whether something else has been asked since, so that asking for this again is a turn back."""
    later = (
        fix for fix in given.placed.values() if fix.asked_in > known.asked_in and not fix.from_comparison
    )
    return (
        known.state == "open"
        and not known.rechecked_by_code
        and any(
            is_same_thing(_as_placed(known, given), fix, given.footage) and undoes(_anywhere(known), fix)
            for fix in later
        )
    )


def _leaves(note: Fix, ask: Ask) -> bool:
    """Return whether a request wants another value than a note, other than on the way to it or past it."""
    if not contradicts(_anywhere(note), ask):
        return False
    levels = in_one_unit([amount_in(ask.now, ask.rate), level_of(note), level_of(ask)])
    return not levels or levels[1].side_of(levels[0]) != levels[2].side_of(levels[0])


def _is_opposite(earlier: Ask, later: Ask) -> bool:
    return goes_against(_anywhere(earlier), later)


def _anywhere(ask: Ask) -> Ask:
    """Drop the place of an earlier request, whose frames are those of another version."""
    return ask.model_copy(update={"frame": None, "last_frame": None, "region": None})


def _ask(request: NewFix, given: FilmInput) -> Ask:
    rate = given.footage.info.rate
    return request.ask(float(rate) if rate else None, given.footage.info.first_frame)

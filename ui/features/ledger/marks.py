"""The boxes, drawings, markers and faults that fixes put on the picture and the timeline."""

from collections.abc import Iterable
from typing import Literal

from core.ledger import FaultPlace, Fix
from core.wording import shortened
from ui.features.ledger.looks import state_of_fix, title_of
from ui.shared.notes.looks import marker_of
from ui.shared.places import followed
from ui.state.looks import OUTCOMES
from ui.widgets.viewer.source import Drawing, Marker, MarkerState, Region, ShownFault

_CAPTION_LETTERS = 32
_STANDING = ("open", "stopped", "intended", "dismissed")


def markers_of(fixes: Iterable[Fix]) -> list[Marker]:
    return [marker_of(fix, title_of(fix), _state(fix)) for fix in map(followed, fixes)]


def regions_of(fix: Fix | None) -> list[Region]:
    """Return the box around each place of a fix, unless it has a drawing that shows where it is."""
    if fix is None or fix.strokes:
        return []
    caption = shortened(title_of(fix), _CAPTION_LETTERS)
    places = [(fix.region, fix.frame, fix.last_frame)]
    for each in fix.spans[1:]:
        places.append(
            (each.region, None, None) if fix.frame is None else (each.region, each.first, each.last)
        )
    return [Region(box, caption, _state(fix), first, last) for box, first, last in places if box]


def drawings_on(round: int, fixes: Iterable[Fix]) -> list[Drawing]:
    """Return the drawings made on one round's version."""
    drawn = (fix for fix in fixes if fix.strokes and fix.asked_in == round and fix.state != "dismissed")
    return [Drawing(fix.strokes, fix.frame, fix.last_frame) for fix in drawn]


def followed_drawings(fixes: Iterable[Fix]) -> list[Drawing]:
    """Return the drawings of open notes from earlier versions, where this version shows the same thing."""
    placed = (followed(fix) for fix in fixes if fix.recheck and fix.state in ("open", "stopped"))
    return [Drawing(fix.strokes, fix.frame, fix.last_frame) for fix in placed if fix.strokes]


def faults_on(round: int, fixes: Iterable[Fix]) -> list[ShownFault]:
    """Return the places of the faults that were found in one round's version, and that have a fix."""
    found = [fix for fix in fixes if fix.asked_in == round and fix.state in _STANDING]
    measured = {place.where for fix in found if fix.kind == "measured" for place in fix.spans}
    return [
        _shown(fix, place)
        for fix in found
        for place in fix.spans
        # A field such as "no flicker" may list places that the measurements have too.
        if fix.kind == "measured" or place.where not in measured
    ]


def _shown(fix: Fix, place: FaultPlace) -> ShownFault:
    might_be_meant = place.minor if fix.kind == "measured" else fix.minor
    outcome: Literal["reject", "review"] = "review" if might_be_meant else "reject"
    is_open = fix.state == "open"
    return ShownFault(
        key=fix.key,
        title=title_of(fix),
        check=fix.measured_as,
        frame=place.first,
        last=place.last,
        weight=outcome if is_open else "let stand",
        look=OUTCOMES[outcome] if is_open else state_of_fix(fix),
        figure=place.figure,
        region=place.region,
    )


def _state(fix: Fix) -> MarkerState:
    if fix.state == "fixed":
        return "match"
    if fix.state == "open" and fix.kind == "measured" and fix.minor:
        return "unverifiable"
    return "mismatch" if fix.state == "open" and fix.source != "person" else "note"

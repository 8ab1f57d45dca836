"""What fixes put on the picture and the timeline."""

from collections.abc import Iterable
from textwrap import shorten

from core.ledger.model import Fix
from ui.features.ledger.looks import title_of
from ui.widgets.viewer.source import Drawing, Marker, MarkerState, Region

_CAPTION_LETTERS = 32


def markers_of(fixes: Iterable[Fix]) -> list[Marker]:
    return [Marker(fix.key, fix.frame, title_of(fix), _state(fix), fix.last_frame) for fix in fixes]


def regions_of(fix: Fix | None) -> list[Region]:
    """A drawing already shows where it is."""
    if fix is None or fix.region is None or fix.strokes:
        return []
    caption = shorten(title_of(fix), _CAPTION_LETTERS, placeholder="…")
    return [Region(fix.region, caption, _state(fix), fix.frame, fix.last_frame)]


def drawings_on(round: int, fixes: Iterable[Fix]) -> list[Drawing]:
    """Strokes are only true of the version that they were drawn on."""
    drawn = (fix for fix in fixes if fix.strokes and fix.asked_in == round and fix.state != "dismissed")
    return [Drawing(fix.strokes, fix.frame, fix.last_frame) for fix in drawn]


def _state(fix: Fix) -> MarkerState:
    if fix.state == "fixed":
        return "match"
    return "mismatch" if fix.state == "open" and fix.source != "person" else "note"

"""What the side of the page says of each shot in the playlist, and of the one on screen."""

from collections.abc import Callable
from functools import partial

from core.ledger import SOURCES, Fix, ShotComment
from core.usecases.conversation import round_of
from core.usecases.reviewing import Assessment
from core.wording import for_people
from ui.features.dailies.lines import PaintedLine
from ui.features.dailies.running_order import PlayedShot, RunningOrder
from ui.shared.notes.looks import COMMENT, frames_between, headline_of, is_written
from ui.state.looks import STOP, decision_look, state_of
from ui.widgets.looks import WARNING, StateLook
from ui.widgets.theme import colours
from ui.widgets.viewer.source import Drawing, Marker, MarkerState
from ui.widgets.wording import counted, dotted

SELF_CHECKED = StateLook("Self-checked", "account-check-outline")
NEWER = StateLook("Newer version", "new-box", colours.WARN)
_REMOVED = StateLook("Removed", "delete-outline", colours.WARN)
_NOTE = StateLook("Note", "comment-alert-outline", colours.ACCENT)
_FIX = StateLook("Fix", "record-circle-outline", colours.BAD)

_Choose = Callable[[Fix | ShotComment], object]


def said_of(played: PlayedShot, found: Assessment | None) -> list[Fix | ShotComment]:
    """Return people's open notes, the comments on this version, and then the judges' open fixes."""
    if found is None:
        return []
    fixes = found.ledger.open
    comments = [each for each in found.ledger.comments if each.round == found.version.ordinal]
    return [*filter(is_written, fixes), *comments, *(fix for fix in fixes if not is_written(fix))]


def playlist_line(order: RunningOrder, played: PlayedShot, run: Callable[[], object]) -> PaintedLine:
    found, newer = order.found(played), played.newer
    notes = sum(map(is_written, said_of(played, found)))
    artist = played.item.shot.details.assignee or played.version.maker
    detail = dotted(played.version.label, f"{newer.label} is newer" if newer else "", artist)
    aside = counted(notes, "note") if notes else ""
    look = _REMOVED if order.is_removed(played) else _standing(found)
    return PaintedLine(played.item.shot.name, detail, look, played.version.media, aside, run)


def shot_lines(
    order: RunningOrder, played: PlayedShot, choose: _Choose, show_newer: Callable[[], object]
) -> list[PaintedLine]:
    lines, found = [], order.found(played)
    if order.is_removed(played):
        return [PaintedLine("It has been removed from the project.", look=_REMOVED)]
    if newer := played.newer:
        detail = f"A decision goes to {played.version.label}."
        lines.append(PaintedLine(f"{newer.label} is newer. Show it", detail, NEWER, None, "PgUp", show_newer))
    if played.stand_in:
        lines.append(PaintedLine(played.stand_in, look=WARNING))
    if found is None:
        return lines
    if found.decision:
        lines.append(PaintedLine(found.decision.sentence, look=decision_look(found.decision)))
    state, reasons = state_of(found), found.outcome.reasons if found.outcome else ()
    why = " ".join(for_people(each.text) for each in reasons[:1] if not each.fixes)
    fixes = counted(len(found.ledger.open), "open fix", "open fixes") if found.ledger.open else ""
    lines.append(PaintedLine(dotted(state.word, fixes), why, state))
    lines += [PaintedLine(each.text, look=STOP) for each in found.ledger.stop_lines]
    return lines + [_line_of(each, played, choose) for each in said_of(played, found)]


def marks_of(played: PlayedShot, found: Assessment | None) -> tuple[list[Marker], list[Drawing]]:
    placed = [each for each in map(played.placed, said_of(played, found)) if each]
    markers = list(map(_marker, placed))
    return markers, [Drawing(each.strokes, each.frame, each.last_frame) for each in placed if each.strokes]


def _standing(found: Assessment | None) -> StateLook | None:
    if found and found.decision:
        return decision_look(found.decision)
    holding = (each.approval.kind for each in (found.approvals if found else ()) if not each.outdated)
    return SELF_CHECKED if "self-checked" in holding else None


def _line_of(said: Fix | ShotComment, played: PlayedShot, choose: _Choose) -> PaintedLine:
    placed, run = played.placed(said), partial(choose, said)
    place = frames_between(placed.frame, placed.last_frame) if placed else ""
    made_in = round_of(said)
    since = "" if made_in == played.version.ordinal else f"from {played.item.shot.name_of(made_in).label}"
    who = SOURCES[said.source].label if isinstance(said, Fix) else ""
    replies = counted(len(said.replies), "reply", "replies") if said.replies else ""
    return PaintedLine(
        _words(said), dotted(said.id, place, who or said.by, since, replies), _look(said), run=run
    )


def _marker(said: Fix | ShotComment) -> Marker:
    state: MarkerState = ("note" if is_written(said) else "mismatch") if isinstance(said, Fix) else "comment"
    return Marker(said.key, said.frame, f"{said.id} {_words(said)}", state, said.last_frame)


def _words(said: Fix | ShotComment) -> str:
    return " ".join(headline_of(said).split())


def _look(said: Fix | ShotComment) -> StateLook:
    return (_NOTE if is_written(said) else _FIX) if isinstance(said, Fix) else COMMENT

"""What a remote film judge is sent. Text from people or models is fenced, so it cannot give orders."""

from collections.abc import Sequence

from pydantic import JsonValue

from core.judges.film.axes import CAPPED_BY
from core.judges.film.inputs import FilmInput
from core.judges.film.remote.replies import dials_limits, scoresheet_limits
from core.judges.film.remote.showing import (
    captions_of,
    facts_of,
    frames_compared,
    frames_scored,
    mask_line,
    pictures_of,
)
from core.judges.film.remote.unnamed import title_to_show, without_file_names
from core.judges.film.run import Pairing, Sitting
from core.ledger.model import Fix
from core.ledger.sources import FixKind
from core.ledger.values import target_key
from core.media.pixels import Pixels
from core.models.remote.question import Question, fenced, prompt

SCORES_PROMPT, DIALS_PROMPT = "film-scores-1", "film-dials-1"

# Of a long ledger's closed fixes, only each target's latest is sent, and only this many of those.
_MOST_CLOSED = 40
_SHOWN_STATES = {"fixed": "closed", "stale": "closed", "intended": "dismissed"}


def scores_question(sitting: Sitting) -> Question:
    given, footage = sitting.given, sitting.given.footage
    frames = frames_scored(footage)
    spec = given.spec
    brief: JsonValue = {
        "title": title_to_show(given),
        "statements": [f"{field.name}: {field.expect}" for field in spec.fields],
    }
    parts = [
        captions_of(footage, frames, first=1),
        fenced("measured", [*facts_of(footage), *_circumstances(sitting)]),
        fenced("brief", brief),
        fenced("design_notes", [*spec.notes, *given.design_notes]),
        *_ledger(given),
        f"Score these axes and no others: {', '.join(sitting.axes)}.",
        f"You must mark these open fixes: {', '.join(sitting.open_ids('film')) or 'there are none'}.",
    ]
    question = Question(
        role="film",
        prompt_version=SCORES_PROMPT,
        instructions=prompt(SCORES_PROMPT),
        text="\n\n".join(parts),
        pictures=pictures_of(footage, frames),
        limits=scoresheet_limits(
            sitting.axes, footage.evidence.duration, sitting.open_ids("film"), sitting.open_ids("person")
        ),
    )
    return without_file_names(question, given)


def dials_question(given: FilmInput, pairing: Pairing) -> Question:
    """Build a comparison. The films are called A and B, so the judge cannot tell which is under review."""
    films = [given.footage, pairing.reference.footage]
    parts: list[str] = []
    pictures: list[Pixels] = []
    for letter, footage in zip("AB", films if pairing.film_first else reversed(films), strict=True):
        frames = frames_compared(footage)
        parts.append(f"Film {letter}. {captions_of(footage, frames, first=len(pictures) + 1)}")
        parts.append(fenced(f"measured_{letter.lower()}", list(facts_of(footage))))
        pictures += pictures_of(footage, frames)
    dials = "; ".join(f"{dial} (axes: {', '.join(CAPPED_BY[dial])})" for dial in pairing.dials)
    parts += [fenced("known_targets", list(known_targets(given.fixes))), f"Answer these dials: {dials}."]
    question = Question(
        role="film",
        prompt_version=DIALS_PROMPT,
        instructions=prompt(DIALS_PROMPT),
        text="\n\n".join(parts),
        pictures=tuple(pictures),
        limits=dials_limits(pairing.dials, given.footage.evidence.duration),
    )
    return without_file_names(question, given)


def known_targets(fixes: Sequence[Fix]) -> list[str]:
    asked = (fix.target for fix in fixes if fix.source in ("film", "person") and fix.target)
    return list({target_key(target): target for target in asked}.values())


def _circumstances(sitting: Sitting) -> list[str]:
    changes = sitting.given.changes
    lines = [f"Since the previous version: {' '.join(changes.lines())}"] if changes else []
    for exemption in sitting.exemptions:
        void = exemption.voided_by
        finding = f"void: there is {void.found} at frame {void.frame}" if void else "checked, and it holds"
        lines.append(f"Declared '{exemption.declaration}': {finding}")
    return [*lines, *map(mask_line, sitting.given.masks)]


def _ledger(given: FilmInput) -> list[str]:
    def shown(fix: Fix) -> dict[str, JsonValue]:
        second = None if fix.frame is None else round(given.footage.info.time_of(fix.frame), 2)
        entry: dict[str, JsonValue] = {"id": fix.id, "axis": fix.axis, "target": fix.target, "was": fix.now}
        entry |= {"wanted": fix.wanted, "second": second, "change": fix.text}
        return {name: value for name, value in entry.items() if value not in (None, "")}

    def open_from(*kinds: FixKind) -> list[JsonValue]:
        return [shown(fix) for fix in given.fixes if fix.state == "open" and fix.kind in kinds]

    closed = {
        target_key(fix.target): fix
        for fix in given.fixes
        if fix.state != "open"
        and fix.target
        and (fix.source in ("film", "person") or fix.state in ("dismissed", "intended"))
    }
    latest = list(closed.values())[-_MOST_CLOSED:]
    return [
        fenced(
            "open_fixes", [shown(fix) for fix in given.fixes if fix.state == "open" and fix.source == "film"]
        ),
        fenced("open_notes", open_from("note")),
        fenced("checked_by_code", open_from("field", "measured")),
        fenced(
            "settled_fixes",
            [shown(fix) | {"state": _SHOWN_STATES.get(fix.state, fix.state)} for fix in latest],
        ),
        fenced("known_targets", list(known_targets(given.fixes))),
    ]

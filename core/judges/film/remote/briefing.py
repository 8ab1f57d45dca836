"""What a remote film judge is sent. Text from people or models is fenced, so it cannot give orders."""

from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from core.judges.film.axes import CAPPED_BY
from core.judges.film.inputs import FilmInput
from core.judges.film.remote.pair_pictures import PairPicture, pair_pictures
from core.judges.film.remote.replies import dials_limits, scoresheet_limits
from core.judges.film.remote.showing import (
    describe_pictures,
    facts_of,
    frames_compared,
    frames_scored,
    mask_line,
    pictures_of,
)
from core.judges.film.remote.unnamed import title_to_show, without_file_names
from core.judges.film.run import Pairing, Sitting
from core.ledger.comparing.names import target_key
from core.ledger.model import Fix
from core.ledger.sources import FixKind
from core.media.pixels import Pixels
from core.models.remote.question import MOST_PICTURES, Question, fenced, prompt

SCORES_PROMPT, DIALS_PROMPT = "film-scores-2", "film-dials-2"

# Of a long ledger's closed fixes, only each target's latest is sent, and only this many of those.
_MOST_CLOSED = 40
_SHOWN_STATES = {"fixed": "closed", "stale": "closed", "intended": "dismissed"}
_RECHECK_WORDS = {
    "changed": "Its place has changed.",
    "unchanged": "Its place is unchanged.",
    "gone": "Its place is gone.",
    "unchecked": "Its place could not be compared.",
}


def scores_question(sitting: Sitting, most_pair_pictures: int) -> Question:
    given, footage = sitting.given, sitting.given.footage
    frames = frames_scored(footage)
    spec, pictures = given.spec, pictures_of(footage, frames)
    room = min(most_pair_pictures, MOST_PICTURES - len(pictures))
    paired = pair_pictures(given.before_and_after, footage.info, room)
    brief: JsonValue = {
        "title": title_to_show(given),
        "statements": [f"{field.name}: {field.expect}" for field in spec.fields],
    }
    parts = [
        describe_pictures(footage, frames, first=1),
        *_describe_pairs(sitting, paired, first=len(pictures) + 1),
        fenced("measured", [*facts_of(footage), *_circumstances(sitting)]),
        fenced("brief", brief),
        fenced("design_notes", [*spec.notes, *given.design_notes]),
        *_ledger(given),
        f"Score these axes and no others: {', '.join(sitting.axes)}.",
        f"You must mark these open fixes: {', '.join(sitting.open_ids('film')) or 'there are none'}.",
    ]
    if notes := sitting.open_ids("person"):
        parts.append(f"Also mark these open notes, for a person to confirm: {', '.join(notes)}.")
    question = Question(
        role="film",
        prompt_version=SCORES_PROMPT,
        instructions=prompt(SCORES_PROMPT),
        text="\n\n".join(parts),
        pictures=(*pictures, *(each.pixels for each in paired)),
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
        parts.append(f"Film {letter}. {describe_pictures(footage, frames, first=len(pictures) + 1)}")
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


def _describe_pairs(sitting: Sitting, paired: Sequence[PairPicture], first: int) -> Iterator[str]:
    """Say which image shows which fixes before and after, and which fixes have no picture."""
    pairs = [pair for picture in paired for pair in picture.pairs]
    if paired:
        places = (
            f"Image {place} is for {', '.join(name for pair in picture.pairs for name in pair.ids)}."
            for place, picture in enumerate(paired, first)
        )
        yield (
            "The images after those are for checking earlier fixes. Each row is labelled with its ids, and "
            "has the older version on the left (BEFORE) and this one on the right (AFTER). A magenta box is "
            f"the fix's region. Score only this version. {' '.join(places)}"
        )
    pictured = {name for pair in pairs for name in pair.ids}
    to_mark = (*sitting.open_ids("film"), *sitting.open_ids("person"))
    cautions = {
        "No frame of this version is known to show the same thing, so AFTER is only from the same time": [
            name for pair in pairs if not pair.matched for name in pair.ids
        ],
        "No moment was named, so the frame is only a guess at where to look": [
            name for pair in pairs for name in pair.guessed
        ],
        "The older frame is lost, so there is only AFTER": [
            name for pair in pairs if pair.before is None for name in pair.ids
        ],
        "No picture before and after, so use the other images and the figures, or mark 'cannot tell'": [
            name for name in to_mark if name not in pictured
        ],
    }
    yield from (f"{caution}: {', '.join(ids)}." for caution, ids in cautions.items() if ids)


def _circumstances(sitting: Sitting) -> list[str]:
    lines = [f"Since the previous version: {line}" for line in sitting.given.changes]
    for exemption in sitting.exemptions:
        void = exemption.voided_by
        finding = f"void: there is {void.found} at frame {void.frame}" if void else "checked, and it holds"
        lines.append(f"Declared '{exemption.declaration}': {finding}")
    return [*lines, *map(mask_line, sitting.given.masks)]


def _ledger(given: FilmInput) -> list[str]:
    def shown(fix: Fix) -> dict[str, JsonValue]:
        # A frame of an older version means nothing in this one until it has been followed here.
        frame = fix.frame if fix.asked_in == given.round else fix.recheck and fix.recheck.frame
        second = round(given.footage.info.time_of(frame), 2) if isinstance(frame, int) else None
        axes = ", ".join(fix.axes) if fix.source == "film" else ""
        entry: dict[str, JsonValue] = {"id": fix.id, "axes": axes, "target": fix.target}
        # A mark replaces a fix's value, so a settled one would otherwise seem to have asked for nothing.
        at_first = fix.history[0].now if fix.history and fix.state != "open" else fix.now
        entry |= {"now": fix.now} if fix.rechecked_by_code else {"was": at_first}
        entry |= {"direction": fix.direction, "wanted": fix.wanted, "second": second, "change": fix.text}
        if fix.state == "open" and not fix.rechecked_by_code:
            entry |= {"remained": fix.remains, "measured": _measured(fix)}
        return {name: value for name, value in entry.items() if value not in (None, "")}

    def open_from(*kinds: FixKind) -> list[JsonValue]:
        return [shown(fix) for fix in given.known_fixes if fix.state == "open" and fix.kind in kinds]

    closed = {
        target_key(fix.target): fix
        for fix in given.known_fixes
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
        fenced("known_targets", list(known_targets(given.known_fixes))),
    ]


def _measured(fix: Fix) -> str:
    found = fix.recheck
    return f"{_RECHECK_WORDS[found.state]} {found.detail}".strip() if found else ""

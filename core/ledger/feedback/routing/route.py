"""Splits feedback about many shots into notes, each placed in its own shot's version."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import PurePath

from core.ledger.feedback.lists.shots import ShotVersion, version_number
from core.ledger.feedback.lists.tables import MOST_ROWS
from core.ledger.feedback.model import Comment, Feedback, Piece, Placement, check_count, check_length
from core.ledger.feedback.moments import lone_moment
from core.ledger.feedback.placing import Placer
from core.ledger.feedback.routing.groups import groups_in
from core.ledger.feedback.routing.names import Addresses, ShotAddress, ShotNames
from core.ledger.feedback.routing.passages import ShotPassage, passages_in
from core.ledger.feedback.routing.references import LONGEST_CUE
from core.ledger.feedback.split import (
    collected,
    each_text,
    listed_comments,
    message_parts,
    prepared,
    row_parts,
    split_feedback,
)
from core.ledger.feedback.threads import thread_comments
from core.media.info import MediaInfo
from core.text.documents import Document, DocumentText
from core.version_name import VersionName

NO_NAME = ShotAddress(problem="no shot is named for it")
# A note with no shot is read against a film that any moment fits, so that its moment is kept.
_ANY_FILM = MediaInfo(
    kind="film", format="", width=1, height=1, rate=60, last_frame=10**7, duration=10**7 / 60
)
_IN = re.compile(r"\b(?:in|on|for|of|across|throughout)\s+(?:both\s+|the\s+)?$", re.I)
_ARTICLE = re.compile(r"\b(?:both|the) $", re.I)
_ARE_BOTH = re.compile(r"^(?: (?:are|is))? (?:both|all)\b", re.I)
_VERB = re.compile(r" (?:is|are|looks?|feels?|needs?|should|could|seems?|has)\b", re.I)


@dataclass(frozen=True)
class Destination:
    version_id: str
    info: MediaInfo
    number: int | None = None  # The version's own.


@dataclass(frozen=True)
class Router:
    names: ShotNames
    destination: Callable[[ShotAddress], Destination | str]  # It gives a reason if there is no such version.
    typical: MediaInfo  # A film of the project's, against which times of day are told from moments.
    fallback: str | None = None  # The shot that takes the notes if the feedback names none.


def route_document(document: Document, router: Router) -> Feedback:
    subject = next((each.subject for each in document.texts if each.subject), "")
    return each_text(document, lambda text, suffix: _route(text, suffix, text.subject or subject, router))


def moved_piece(piece: Piece, to: Destination) -> Piece:
    """Give a note to another version, and place its moment by that version's rate and numbering."""
    place = lone_moment(piece.moment, Placer(to.info)) or Placement()
    ask = piece.ask.model_copy(update={"frame": place.frame, "last_frame": place.last_frame})
    return piece.model_copy(
        update={"ask": ask, "version_id": to.version_id, "unplaced": "", "problem": place.problem}
    )


def without_names(text: str, names: ShotNames, instead: str = "the whole thing") -> str:
    """Return words as they would be said of one shot, so that a target is never named after the shot."""
    for group in reversed(groups_in(text, names)):
        if not group.doubtful and any(each.shot or each.candidates for each in group.addresses):
            text = _without_a_name(text[: group.start], text[group.end :], instead)
    return text


def _without_a_name(before: str, after: str, instead: str) -> str:
    near = max(0, len(before) - LONGEST_CUE)
    if inside := _IN.search(before, near):  # "Too dark in sh020"
        before = before[: inside.start()]
        return before + after.lstrip(" " if before.strip() else ", ")
    if re.match(r"['’]s\b", after):  # "sh020's sky"
        return f"{before}the{after[2:]}"
    after = _ARE_BOTH.sub(" is", after)
    if not (before.strip() or _VERB.match(after)):  # "sh020, too dark"
        return after.lstrip(",: ")
    article = _ARTICLE.search(before, near)
    return f"{before[: article.start()] if article else before}{instead}{after}"


def _route(text: DocumentText, suffix: str, subject: str, router: Router) -> Feedback:
    words, placer = prepared(text.text, router.typical, suffix)
    names = router.names
    listed = listed_comments(words, placer, ShotVersion(names=names), suffix)
    if listed is None:
        messages = [
            replace(each, about=each.about or subject) for each in thread_comments(words, placer, names)
        ]
        passages = passages_in(messages, names)
    else:
        passages = list(_rows(_within_limits(listed), subject, names))
    rest = _for_the_rest(passages, text.name, router, placer)
    is_one_shots_list = listed is not None and rest[0].shot and not any(each.addresses for each in passages)
    if is_one_shots_list and isinstance(found := router.destination(rest[0]), Destination):
        # It may hold several versions, which a review tool numbers in its own way.
        own = split_feedback(words, found.info, ShotVersion(rest[0].shot, found.number, names), suffix)
        pieces = tuple(each.model_copy(update={"version_id": found.version_id}) for each in own.pieces)
        return Feedback(pieces=pieces, notices=(*placer.notices, *own.notices))
    parts = message_parts if listed is None else row_parts
    return collected(_placed(passages, rest, parts, placer, router), placer, suffix)


def _within_limits(listed: Iterable[Comment]) -> list[Comment]:
    """Refuse too long a list before its words are searched. Rows with a version may yet be left out."""
    rows = list(islice(listed, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        check_count(len(rows))
    check_length(sum(len(row.text) for row in rows if not (row.left_out or row.version)))
    return rows


def _rows(rows: list[Comment], subject: str, names: ShotNames) -> Iterator[ShotPassage]:
    """Give each row or marker the shots of its cell or clip, or else those that its words name."""
    labelled = {
        label: tuple(each for group in groups_in(label, names, is_a_label=True) for each in group.addresses)
        for label in {row.about for row in rows}
    }
    by_words = {
        place: passages_in([replace(row, about=subject)], names)
        for place, row in enumerate(rows)
        if not labelled[row.about]
    }
    # A marker that is not on a shot's clip counts its time from the start of the edit.
    is_an_edit = (
        any(labelled.values())
        or len({each.addresses for own in by_words.values() for each in own} - {()}) > 1
    )
    for place, row in enumerate(rows):
        number = version_number(row.version)
        own = by_words.get(place) or [ShotPassage(row, labelled[row.about])]
        for count, passage in enumerate(own, 1):
            addresses = passage.addresses
            comment = replace(passage.comment, replies=row.replies if count == len(own) else ())
            if not addresses and row.about and any(labelled.values()):
                addresses = (ShotAddress(problem=f"no shot is called {row.about[:80]}"),)
            if number is not None:
                addresses = tuple(
                    replace(each, version=each.version or VersionName(number)) for each in addresses
                )
            if place in by_words and row.is_a_marker and is_an_edit:
                comment = replace(comment, locate=partial(_in_an_edit, row))
            yield ShotPassage(comment, addresses)


def _in_an_edit(marker: Comment, placer: Placer) -> Placement:
    found = marker.locate(Placer(_ANY_FILM)) if marker.locate else None
    written = found.moment if found else ""
    problem = f"{written or 'A marker'} is a time in the edit, which does not say where this shot starts."
    return Placement(problem=problem, written=written)


def _for_the_rest(passages: list[ShotPassage], file: str, router: Router, placer: Placer) -> Addresses:
    """Return where the passages go that name no shot."""
    if len(router.names.shots) == 1:
        return (ShotAddress(router.names.shots[0]),)
    if any(each.addresses for each in passages):
        return (NO_NAME,)
    named = [
        each for each in router.names.mentions(PurePath(file).stem) if each.form == "code" and each.shots
    ]
    if len(named) == 1:
        placer.say(f"The feedback names no shot, so the name of {file} is used.")
        return (named[0].address,)
    return (ShotAddress(router.fallback) if router.fallback else NO_NAME,)


def _placed(
    passages: list[ShotPassage],
    rest: Addresses,
    parts: Callable[[Comment, Placer], Iterator[Comment]],
    placer: Placer,
    router: Router,
) -> Iterator[Comment]:
    for passage in passages:
        addresses = passage.addresses or rest
        for count, address in enumerate(addresses[:1] if passage.comment.left_out else addresses):
            found = address.problem or router.destination(address)
            if isinstance(found, str):
                own, goes = Placer(_ANY_FILM), replace(passage.comment, unplaced=found)
            else:
                own = replace(placer, info=found.info)
                goes = replace(passage.comment, version_id=found.version_id)
            for part in parts(goes, own):
                place = part.placement or Placement()
                if isinstance(found, str):
                    place = Placement(moment=place.moment or place.written)
                elif _is_another_shots(place, part.text, address, router.names):
                    place = Placement()
                if not (part.left_out and count):
                    yield replace(part, placement=place, version_id=goes.version_id, unplaced=goes.unplaced)


def _is_another_shots(place: Placement, text: str, address: ShotAddress, names: ShotNames) -> bool:
    """Return whether a moment belongs to a shot that is only cited, as in "match frame 12 of sh020"."""
    if not (moment := re.escape(place.moment or place.written)):
        return False
    return any(
        re.search(rf"{moment} (?:of|in|on|from) $", text[: group.start])
        or re.match(rf"(?:['’]s|,? at|,| ?\()? ?{moment}", text[group.end :])
        for group in groups_in(text, names)
        if address.shot not in {each.shot for each in group.addresses}
    )

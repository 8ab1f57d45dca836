"""Splits feedback of any form into notes, for a person to check."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import PurePath

from core.errors import BadInput
from core.ledger.acts import LONGEST_NOTE
from core.ledger.entries import Ask
from core.ledger.feedback.dividing import divided
from core.ledger.feedback.lists.markers import marker_list_comments
from core.ledger.feedback.lists.shots import OTHER_SHOT, ShotVersion
from core.ledger.feedback.lists.tables import table_comments
from core.ledger.feedback.lists.timelines import timeline_comments
from core.ledger.feedback.model import Comment, Feedback, Piece, Placement, check_count, check_length
from core.ledger.feedback.placing import Placer
from core.ledger.feedback.pleasantries import COURTESY, why_needless, without_pleasantries
from core.ledger.feedback.prose import split_message
from core.ledger.feedback.routing.passages import passages_in
from core.ledger.feedback.threads import thread_comments
from core.media.info import MediaInfo
from core.spec.sheets.cells import WORKBOOK_SUFFIXES
from core.spec.words import is_courtesy, tidy
from core.text.documents import Document, DocumentText

SHEET_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
# Most of such a file is not anybody's words, so only its comments count towards the limit.
LIST_SUFFIXES = (*SHEET_SUFFIXES, ".edl", ".srt", ".vtt", ".xml", ".fcpxml", ".fcpxmld", ".otio")

_MOST_LEFT_OUT = 5_000
_WHOLE_SECONDS = re.compile(r"(?<![\d:])0?0:00:(?!00)\d\d(?![:;]?\d)")
_NO_SHOT = ShotVersion()


def split_feedback(text: str, info: MediaInfo, subject: ShotVersion = _NO_SHOT, suffix: str = "") -> Feedback:
    """`suffix` is that of the file that the text came from, if any."""
    text, placer = prepared(text, info, suffix)
    return collected(_comments(text, placer, subject, suffix), placer, suffix)


def prepared(text: str, info: MediaInfo, suffix: str) -> tuple[str, Placer]:
    """Return the text without its invisible marks, and what places its moments."""
    if '"stopline_reply"' in text:
        raise BadInput("It holds a reply from a client's page. Give that by itself, as a file or as text.")
    if suffix not in LIST_SUFFIXES:
        check_length(len(text))
    # Someone who writes 00:00:12 is counting hours, minutes and seconds throughout.
    placer = Placer(info, counts_frames=not _WHOLE_SECONDS.search(text))
    return re.sub("[\ufeff\u200e\u200f]", "", text), placer


def collected(comments: Iterable[Comment], placer: Placer, suffix: str) -> Feedback:
    pieces: list[Piece] = []
    asked = characters = 0
    for comment in comments:
        piece = _piece(comment)
        pieces.append(piece)
        if not piece.left_out:
            asked, characters = asked + 1, characters + len(comment.text)
        check_count(len(pieces) if len(pieces) > _MOST_LEFT_OUT else asked)
        if suffix in LIST_SUFFIXES:
            check_length(characters)
    return Feedback(pieces=tuple(pieces), notices=(*placer.notices, *left_out_notices(pieces)))


def left_out_notices(pieces: Iterable[Piece]) -> list[str]:
    reasons = Counter(each.left_out for each in pieces if each.left_out)
    return [
        f"{count} {'line is' if count == 1 else 'lines are'} left out: {reason}."
        for reason, count in reasons.items()
    ]


def split_document(document: Document, info: MediaInfo, subject: ShotVersion) -> Feedback:
    feedback = each_text(document, lambda each, suffix: split_feedback(each.text, info, subject, suffix))
    title = document.texts[0].subject if document.texts else None
    if title and subject.is_another(title):
        notice = f"The mail's subject names another shot than {subject.shot}."
        return feedback.model_copy(update={"notices": (*feedback.notices, notice)})
    return feedback


def each_text(document: Document, split: Callable[[DocumentText, str], Feedback]) -> Feedback:
    """Split a text and each of its attachments apart, since a mail may carry a table."""
    suffixes = [PurePath(each.name).suffix.lower() for each in document.texts]
    texts = list(zip(document.texts, suffixes, strict=True))
    check_length(sum(len(each.text) for each, suffix in texts if suffix not in LIST_SUFFIXES))
    pieces, notices = list[Piece](), list(document.notices)
    for place, (each, suffix) in enumerate(texts):
        try:
            feedback = split(each, suffix)
        except BadInput as error:
            if place == 0:
                raise
            notices.append(f"The attachment {each.name} was not read. {error}")
        else:
            pieces += feedback.pieces
            notices += feedback.notices
    return Feedback(pieces=tuple(pieces), notices=tuple(dict.fromkeys(notices)))


def listed_comments(text: str, placer: Placer, subject: ShotVersion, suffix: str) -> Iterable[Comment] | None:
    """Return the markers or the rows of a list, or None if the text is a message."""
    markers = timeline_comments(text, subject) or marker_list_comments(text, placer, subject)
    if markers is not None:
        return (replace(each, is_a_marker=True) for each in markers)
    return table_comments(text, placer, subject, is_a_sheet=suffix in SHEET_SUFFIXES)


def message_parts(message: Comment, placer: Placer) -> Iterator[Comment]:
    for comment in split_message(message, placer):
        for part in without_pleasantries(comment):
            for each in divided(part, placer):
                yield replace(each, placement=message.placement or each.placement)


def row_parts(row: Comment, placer: Placer) -> Iterator[Comment]:
    row = replace(row, placement=row.locate(placer)) if row.locate else row
    if row.placement or row.left_out or len(row.text) > LONGEST_NOTE:
        yield row
        return
    # A row with no time of its own may name moments in its words, as Kitsu's and ShotGrid's do.
    parts = list(islice(split_message(row, placer), _MOST_LEFT_OUT))
    named = [each for each in parts if each.placement != Placement()]
    if len(named) > 1:
        yield from (replace(each, replies=()) for each in parts[:-1])
        yield parts[-1]
    else:
        yield replace(row, placement=named[0].placement if named else None)


def _comments(text: str, placer: Placer, subject: ShotVersion, suffix: str) -> Iterator[Comment]:
    listed = listed_comments(text, placer, subject, suffix)
    if listed is None:
        messages = list(thread_comments(text, placer, subject.names))
        _point_out_other_shots(messages, subject, placer)
        for message in messages:
            yield from message_parts(message, placer)
        return
    for row in listed:
        if subject.is_another(row.about):
            yield replace(row, left_out=OTHER_SHOT)
            continue
        if not subject.is_among(row.about):
            _point_out_other_shots([replace(row, about="")], subject, placer)
        yield from row_parts(row, placer)


def _point_out_other_shots(messages: list[Comment], subject: ShotVersion, placer: Placer) -> None:
    """A person has chosen the shot, so words that name another are kept, and only get a notice."""
    for passage in passages_in(messages, subject.names) if subject.names else ():
        is_ours = any(subject.shot in (to.shot, *to.candidates) for to in passage.addresses)
        for to in passage.addresses:
            if not is_ours:
                doubt = to.problem or f"the feedback also names {to.shot}"
                placer.say(f"Check that every note is about {subject.shot}: {doubt}.")
            elif to.shot == subject.shot and to.version and to.version.whole != subject.number:
                label = to.version.label
                placer.say(f"Check that every note is about this version: the feedback names {label}.")


def _piece(comment: Comment) -> Piece:
    place, words = comment.placement or Placement(), tidy(comment.text)
    if words and place.written not in words:
        words = f"{place.written} {words}"
    text = "\n".join(filter(None, [words, *map(tidy, comment.replies)]))
    left_out = comment.left_out or ("" if text else "without any words")
    if not left_out and len(text) > LONGEST_NOTE:
        raise BadInput(f"A note holds at most {LONGEST_NOTE:,} characters. Split it into several.")
    if place.frame is None and is_courtesy(text) and why_needless(text):
        left_out = COURTESY
    ask = Ask(text=text, frame=place.frame, last_frame=place.last_frame)
    return Piece(
        ask=ask,
        commenter=tidy(comment.by)[:100],
        problem=place.problem,
        left_out=left_out,
        version_id=comment.version_id,
        unplaced=comment.unplaced,
        moment=place.moment or place.written,
    )

"""Splits feedback of any form into notes, for a person to check."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import PurePath

from core.errors import BadInput
from core.ledger.acts import LONGEST_NOTE
from core.ledger.entries import Ask
from core.ledger.feedback.dividing import divided
from core.ledger.feedback.lists.markers import marker_list_comments
from core.ledger.feedback.lists.shots import ShotVersion
from core.ledger.feedback.lists.tables import table_comments
from core.ledger.feedback.lists.timelines import timeline_comments
from core.ledger.feedback.model import Comment, Feedback, Piece, Placement, check_count, check_length
from core.ledger.feedback.placing import Placer
from core.ledger.feedback.pleasantries import COURTESY, why_needless, without_pleasantries
from core.ledger.feedback.prose import split_message
from core.ledger.feedback.threads import thread_comments
from core.media.info import MediaInfo
from core.spec.sheets.cells import WORKBOOK_SUFFIXES
from core.spec.words import is_courtesy, tidy
from core.text.documents import Document

SHEET_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
# Most of such a file is not anybody's words, so only its comments count towards the limit.
LIST_SUFFIXES = (*SHEET_SUFFIXES, ".edl", ".srt", ".vtt", ".xml", ".fcpxml", ".fcpxmld", ".otio")

_MOST_LEFT_OUT = 5_000
_WHOLE_SECONDS = re.compile(r"(?<![\d:])0?0:00:(?!00)\d\d(?![:;]?\d)")
_NO_SHOT = ShotVersion()


def split_feedback(text: str, info: MediaInfo, subject: ShotVersion = _NO_SHOT, suffix: str = "") -> Feedback:
    """`suffix` is that of the file that the text came from, if any."""
    if suffix not in LIST_SUFFIXES:
        check_length(len(text))
    # Someone who writes 00:00:12 is counting hours, minutes and seconds throughout.
    placer = Placer(info, counts_frames=not _WHOLE_SECONDS.search(text))
    pieces: list[Piece] = []
    asked = characters = 0
    for comment in _comments(re.sub("[\ufeff\u200e\u200f]", "", text), placer, subject, suffix):
        piece = _piece(comment)
        pieces.append(piece)
        if not piece.left_out:
            asked, characters = asked + 1, characters + len(comment.text)
        check_count(len(pieces) if len(pieces) > _MOST_LEFT_OUT else asked)
        if suffix in LIST_SUFFIXES:
            check_length(characters)
    reasons = Counter(each.left_out for each in pieces if each.left_out)
    left_out = [
        f"{count} {'line is' if count == 1 else 'lines are'} left out: {reason}."
        for reason, count in reasons.items()
    ]
    return Feedback(pieces=tuple(pieces), notices=(*placer.notices, *left_out))


def split_document(document: Document, info: MediaInfo, subject: ShotVersion) -> Feedback:
    """Split a text and each of its attachments apart, since a mail may carry a table."""
    suffixes = [PurePath(each.name).suffix.lower() for each in document.texts]
    texts = list(zip(document.texts, suffixes, strict=True))
    check_length(sum(len(each.text) for each, suffix in texts if suffix not in LIST_SUFFIXES))
    pieces, notices = list[Piece](), list(document.notices)
    for place, (each, suffix) in enumerate(texts):
        try:
            feedback = split_feedback(each.text, info, subject, suffix)
        except BadInput as error:
            if place == 0:
                raise
            notices.append(f"The attachment {each.name} was not read. {error}")
        else:
            pieces += feedback.pieces
            notices += feedback.notices
    return Feedback(pieces=tuple(pieces), notices=tuple(dict.fromkeys(notices)))


def _comments(text: str, placer: Placer, subject: ShotVersion, suffix: str) -> Iterator[Comment]:
    listed: Iterable[Comment] | None = timeline_comments(text, placer, subject) or marker_list_comments(
        text, placer
    )
    if listed is None:
        listed = table_comments(text, placer, subject, is_a_sheet=suffix in SHEET_SUFFIXES)
    if listed is None:
        check_length(len(text))
        for message in thread_comments(text, placer):
            for comment in split_message(message, placer):
                for part in without_pleasantries(comment):
                    yield from divided(part, placer)
        return
    for comment in listed:
        if comment.placement or comment.left_out or len(comment.text) > LONGEST_NOTE:
            yield comment
            continue
        # A row with no time of its own may name moments in its words, as Kitsu's and ShotGrid's do.
        parts = list(islice(split_message(comment, placer), _MOST_LEFT_OUT))
        named = [each for each in parts if each.placement != Placement()]
        if len(named) > 1:
            yield from (replace(each, replies=()) for each in parts[:-1])
            yield parts[-1]
        else:
            yield replace(comment, placement=named[0].placement if named else None)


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
    return Piece(ask=ask, commenter=tidy(comment.by)[:100], problem=place.problem, left_out=left_out)

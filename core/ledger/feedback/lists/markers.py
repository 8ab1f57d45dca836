"""Reads the marker lists that are plain text: EDLs, Avid's and Audacity's, subtitles and Frame.io's."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from core.errors import BadInput
from core.ledger.feedback.lists.shots import ShotVersion
from core.ledger.feedback.lookalikes import HALF_OF_DAY
from core.ledger.feedback.model import Comment, Placement
from core.ledger.feedback.moments import TIMECODE, lone_moment
from core.ledger.feedback.placing import Placer
from core.media.timecode import from_timecode

RESOLVED = "marked as resolved"

_EVENT = re.compile(rf"^\d{{1,6}} +\S.{{0,80}}?(?: +{TIMECODE}){{2}} +({TIMECODE}) +{TIMECODE} *$", re.M)
# An event's source in, record in and record out, and the clip's name from one of the lines below it.
_CUT = re.compile(
    rf"^\d{{1,6}} +\S.{{0,80}}? +({TIMECODE}) +{TIMECODE} +({TIMECODE}) +({TIMECODE}) *\n"
    r"(?:(?!\d).*\n){0,6}?\* ?FROM CLIP NAME: *(.*\S)",
    re.M,
)
_RESOLVE_FIELD = re.compile(r"\|([CMD]):")
_LOCATOR = re.compile(
    rf"^\* ?LOC: +({TIMECODE}) *(?:(?i:red|green|blue|cyan|magenta|yellow|black|white)\b)?(.*)", re.M
)
_AVID = re.compile(
    rf"([^\t]*)\t({TIMECODE}|\d{{1,9}})\t(?:[VAD]|TC)\d*\t\w+\t([^\t]*)(?:\t(\d{{1,9}})?(?:\t.*)?)?"
)
_AUDACITY = re.compile(r"(\d{1,6}\.\d{6})\t(\d{1,6}\.\d{6})\t(.*)")
_CUE_TIME = r"(?:\d{1,2}:)?\d\d:\d\d[.,]\d{3}"
_CUE = re.compile(rf"^({_CUE_TIME}) +--> +({_CUE_TIME})(?: +\w+:\S+)* *\n((?:.+\n)*)", re.M)
_WRITTEN_AT = rf"\d\d?:\d\d ?(?i:{HALF_OF_DAY})? [^\W\d]{{3,9}} \d\d?(?:st|nd|rd|th)?, \d{{4}}"
_FRAME_IO = re.compile(rf"^(\d{{1,4}} - |Version \d+ - |[\t ]{{1,8}})(\S.{{0,60}}?) - {_WRITTEN_AT} *$", re.M)
_OWN_NAME = r"(?:F\d+|STOP)"  # What Stopline calls the markers that it exports.


def marker_list_comments(text: str, placer: Placer, subject: ShotVersion) -> Iterator[Comment] | None:
    """Return None if the text is not one of these lists."""
    text = "\n".join(text.splitlines()) + "\n"
    if _EVENT.search(text) or _LOCATOR.search(text):
        return _edl(text, subject)
    lines = [line for line in text.splitlines() if line.strip()]
    if lines and all(map(_AVID.fullmatch, lines)):
        return _avid(lines)
    if lines and all(map(_AUDACITY.fullmatch, lines)):
        return (
            Comment(
                label, locate=partial(Placer.span, seconds=float(start), length=float(end) - float(start))
            )
            for start, end, label in _AUDACITY.findall(text)
        )
    if re.match(rf"\s*(?:WEBVTT\b|\d+ *\n{_CUE_TIME} +-->)", text):
        return _subtitles(text, placer)
    if any(found[1][0].isdecimal() for found in _FRAME_IO.finditer(text)):
        return _frame_io(text, placer)
    return None


def marker_comments(name: str, marker: Comment) -> list[Comment]:
    """Join a marker's name to its note. A marker that Stopline wrote may hold several fixes."""
    name, note = name.strip(), marker.text.strip()
    if note.startswith(name) or name == marker.by or (note and re.fullmatch(r"Marker ?\d*", name)):
        text = note
    else:
        text = (" " if re.fullmatch(_OWN_NAME, name) else ": ").join(filter(None, (name, note)))
    if not re.match(f"{_OWN_NAME} ", text):
        return [replace(marker, text=text)]
    parts = [part.partition(" ") for part in re.split(f" / (?={_OWN_NAME} )", text)]
    return [
        replace(marker, text=words, left_out="a stop line" if own == "STOP" else marker.left_out)
        for own, _, words in parts
    ]


def with_reply(comment: Comment, by: str, reply: str, placer: Placer) -> Comment:
    placer.say("Each reply is added to the note that it answers.")
    lead = f"Reply from {by}" if by else "Reply"
    return replace(comment, replies=(*comment.replies, f"{lead}: {reply}"))


def _lasting(written: str, frames: str | None, placer: Placer) -> Placement | None:
    """Place a marker that starts at a written moment and lasts this many frames, if that is given."""
    start = lone_moment(written, placer)
    if start is None or start.frame is None or not (frames and re.fullmatch(r"\d{1,9}", frames)):
        return start
    return placer.between(written, start.frame, start.frame + max(0, int(frames) - 1))


def _in_a_clip(
    timecode: str, frames: str | None, source_in: str, record_in: str, placer: Placer
) -> Placement:
    """Place a marker of an edit within the clip that it is over."""
    try:
        first = placer.at_timecode(source_in)
        first += from_timecode(timecode, placer.rate) - from_timecode(record_in, placer.rate)
    except BadInput as error:
        return Placement(problem=str(error), written=timecode)
    length = int(frames) if frames and re.fullmatch(r"\d{1,9}", frames) else 1
    return placer.between(timecode, first, first + max(0, length - 1))


def _edl(text: str, subject: ShotVersion) -> Iterator[Comment]:
    def labelled(timecode: str) -> str:
        return ";".join(timecode.rsplit(":", 1)) if drops and ";" not in timecode else timecode

    def marker(note: str, by: str, timecode: str, frames: str | None) -> Comment:
        at = timecode.replace(";", ":")
        for start, end, source_in, record_in, clip in cuts:
            if start <= at < end:
                locate = partial(_in_a_clip, labelled(timecode), frames, source_in, labelled(record_in))
                return Comment(note, by, about=clip, locate=locate)
        return Comment(note, by, locate=partial(_lasting, labelled(timecode), frames))

    cuts = [
        (record_in.replace(";", ":"), record_out.replace(";", ":"), source_in, record_in, clip)
        for source_in, record_in, record_out, clip in _CUT.findall(text)
        if subject.names and subject.names.in_label(clip)
    ]
    drops = re.search(r"^FCM: *DROP", text, re.M)
    if not re.search(r"\|[CM]:|^\* ?(?:LOC|COMMENT):", text, re.M):
        raise BadInput("This EDL lists cuts, but no markers. Export the timeline's markers.")
    for timecode, note in _LOCATOR.findall(text):
        yield from marker_comments("", marker(note, "", timecode, None))
    _, *events = _EVENT.split(text)
    for timecode, below in zip(events[::2], events[1::2], strict=True):
        note, *rest = _RESOLVE_FIELD.split(re.sub(r"(?m)^(?:\*|FCM:).*", "", below))
        fields = {name: value.strip() for name, value in zip(rest[::2], rest[1::2], strict=True)}
        if not fields:
            note = " ".join(re.findall(r"(?m)^\* ?COMMENT:(.*)", below))
        if fields or note:
            # A review tool may put the commenter and the date on a line above the note.
            signed = re.match(r"\s*@([^,\n]{1,60}), .{0,40}\d:\d\d.{0,20}\n", note)
            by, note = (signed[1], note[signed.end() :]) if signed else ("", note)
            yield from marker_comments(fields.get("M", ""), marker(note, by, timecode, fields.get("D")))


def _avid(lines: list[str]) -> Iterator[Comment]:
    def locate(written: str, frames: str | None, placer: Placer) -> Placement | None:
        written = f"frame {placer.info.first_frame + int(written)}" if written.isdecimal() else written
        return _lasting(written, frames, placer)

    for found in filter(None, map(_AVID.fullmatch, lines)):
        by, written, note, frames = found.groups()
        yield from marker_comments("", Comment(note, by.strip(), locate=partial(locate, written, frames)))


def _subtitles(text: str, placer: Placer) -> Iterator[Comment]:
    def locate(start: str, end: str, placer: Placer) -> Placement | None:
        first, after = lone_moment(start, placer), lone_moment(end, placer)
        if first and after and first.frame is not None:
            last = placer.info.last_frame if after.frame is None else after.frame - 1
            first = placer.between(start, first.frame, max(first.frame, last))
        return first

    placer.counts_frames = False
    for start, end, words in _CUE.findall(text):
        voice = re.search(r"<v(?:\.[\w.]+)? ([^<>]{1,60})>", words)
        plain = html.unescape(re.sub(r"</?(?:[biucv]|font)\b[^<>]{0,80}>|\{\\an\d\}", "", words))
        yield Comment(plain, voice[1] if voice else "", locate=partial(locate, start, end))


def _frame_io(text: str, placer: Placer) -> Iterator[Comment]:
    """Read Frame.io's text export, in which each comment and each indented reply has a line above it."""
    # The name of the file stands above each version's line.
    files = iter(re.findall(r"(?m)^(.*)\n(?=Version \d+ - )", text))
    file = ""
    text = re.sub(r"(?m)^.*\n(?=Version \d+ - )", "", text)
    above, *parts = _FRAME_IO.split(text)
    comment = Comment(above, left_out="above the first comment") if above.strip() else None
    for lead, by, words in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if lead.isspace() and comment:
            comment = with_reply(comment, by, words, placer)
        elif lead.startswith("Version"):
            file = next(files, "")
        else:
            yield from [comment] if comment else []
            written, _, rest = words.strip().partition(" - ")
            end, _, after_range = rest.partition(" - ")
            if lone_moment(f"{written}-{end}", Placer(placer.info)):
                written, rest = f"{written}-{end}", after_range
            said = rest if lone_moment(written, Placer(placer.info)) else words
            comment = Comment(said, by, about=file, locate=partial(lone_moment, written))
    yield from [comment] if comment else []

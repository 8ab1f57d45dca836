"""Finds the times, timecodes and frame numbers that people write."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.errors import BadInput
from core.ledger.feedback import lookalikes
from core.ledger.feedback.model import Placement
from core.ledger.feedback.placing import Placer, decimal_seconds
from core.ledger.language.words.quantities import SMALL_NUMBERS
from core.media.info import MediaInfo

TIMECODE = r"\d{1,2}(?:[:;]\d\d[:;]\d\d[:;]|\.\d\d\.\d\d[.:;])\d{2,3}"
# With full stops and three parts, only the zeros show that it is not a date.
_CLOCK = r"(?:\d{1,2}:)?\d{1,3}:[0-5]\d(?:\.\d{1,6}|,\d{3})?|\d\d;\d\d;\d\d|(?:00\.\d\d|\d\d\.00)\.\d\d"
_NUMBER = r"\d{1,6}(?:[.,]\d{1,3})?"
SPELT = (*SMALL_NUMBERS[1:], "twenty")
_HOURS = rf"{_NUMBER}[ -]?(?:hours?|hrs?|h)(?![a-z])"
_MINUTES = rf"{_NUMBER}(?:[ -]?(?:minutes?|mins?|mn|m)|['’′])(?![a-z'’])"
_SECONDS = rf"{_NUMBER}(?:[ -]?(?:seconds?|secs?|s)(?![a-z])|[\"”″]|['’]{{2}})"
_FRAMES = r"\d{1,9} ?(?:frames?|frs?|f)(?![a-z])"
_AND = r"[.,:]? ?(?:and )?"
_AMOUNT = (
    rf"(?:{_HOURS}{_AND})?(?:{_MINUTES}(?:{_AND}{_SECONDS}| ?[0-5]?\d(?![\w%]|[.:]\d))?|{_SECONDS})"
    rf"(?: ?{_FRAMES})?|{_HOURS}|:[0-5]\d|(?:{'|'.join(SPELT)})[ -](?:second|minute)s?"
)
_FRAME_NUMBER = r"(?:(?<= )-)?(?:\d,\d{3}|\d{1,9})"
_TO = r" ?(?:-->|->|[-–—→~]|\b(?:to|until|till|through|thru)\b) ?"
_END = r"(?![\w%]|[:;.]\d)"
_POINT = re.compile(
    rf"(?<![\w:./#])(?<!\d;)(?:(?P<timecode>{TIMECODE})|(?P<clock>{_CLOCK})(?:s| ?(?:secs?|mins?))?"
    rf"|(?:frames?(?: no\.?| number|:)? ?#?|(?:frm|fr|f)\.? ?)(?P<frame>{_FRAME_NUMBER})"
    rf"|(?:(?P<since>{_NUMBER}){_TO})?"
    rf"(?:(?P<amount>{_AMOUNT})(?: mark| in(?=[,.:;]| [-–—]|$))?|(?P<count>{_FRAMES})))"
    rf"{_END}",
    re.I,
)
_RANGE_SIGN, _BETWEEN = re.compile(_TO, re.I), re.compile(rf"{_TO}| and ", re.I)
_LAST_FRAME = re.compile(rf"(?:{_TO})(?:frame |fr? ?)?(?P<frame>-?\d,\d{{3}}|-?\d{{1,9}}){_END}", re.I)
_NEXT_FRAME = re.compile(rf"(?:,? (?:and|&) |, ?)(?P<frame>\d{{1,9}}){_END}")
_BARE_FRAMES = re.compile(r"(\d{3,9})(?: ?[-–] ?(\d{3,9}))?(?=:? [-–—]? ?\w)")
_DOTTED = re.compile(r"\d{1,2}\.[0-5]\d(?=: | [-–—] | [^\W\d])")
_PART = re.compile(rf"({_NUMBER})[ -]?(['’]{{2}}|[a-z'’′]?)", re.I)
_OPENING = re.compile(r"[\s(\[*]*")
# Elsewhere a count of seconds is a length ("hold it for 2 s"), and f8 is an aperture.
_POINTING = re.compile(
    r"(?:\b(?:at|around|from|between)(?: about| around| roughly| approx\.?)? |@ ?)~?$", re.I
)
_SET_APART = re.compile(r"$|[:)\]*]| [-–—|]")
_CONTEXT = 60


@dataclass(frozen=True)
class Moment:
    start: int  # in the text
    end: int
    placement: Placement


def moments_in(text: str, placer: Placer) -> Iterator[Moment]:
    """Yield the moments of a text that is on one line, with single spaces."""
    if placer.info.kind == "still":
        return
    position = 0
    if opening := _opening_number(text, placer):
        yield opening
        position = opening.end
    while found := _POINT.search(text, position):
        before = text[max(0, found.start() - _CONTEXT) : found.start()]
        last = _end_of_range(found, before)
        position = (last or found).end()
        moment = Moment(found.start(), position, _placed(found, last, placer))
        if _is_a_moment(found, before, text[position : position + _CONTEXT], moment.placement):
            yield moment
            while found[0].casefold().startswith("frames") and (more := _NEXT_FRAME.match(text, position)):
                if lookalikes.is_a_measure(text[more.end() : more.end() + _CONTEXT]):
                    break
                last = _LAST_FRAME.match(text, more.end())
                position = (last or more).end()
                frames = [_number(each) for each in (more, last) if each]
                yield Moment(more.start("frame"), position, placer.between(f"frame {frames[0]}", *frames))


def lone_moment(text: str, placer: Placer) -> Placement | None:
    """Place a text that is nothing but a moment or a range. Return None if it is anything else."""
    found = _POINT.match(text)
    last = _end_of_range(found, "") if found else None
    return _placed(found, last, placer) if found and (last or found).end() == len(text) else None


def read_moment(text: str, info: MediaInfo) -> tuple[int, int | None]:
    """Return the first and last frame of a moment or range typed on its own. A bare number is a frame."""
    if info.kind == "still":
        raise BadInput("A still has no moments. Leave the time out.")
    typed, placer = " ".join(text.split()), Placer(info)
    placement = lone_moment(typed, placer) or lone_moment(f"frame {typed}", placer)
    if placement is None:
        raise BadInput(f"'{text}' is not a moment. Write 48, 48-72, 2.5s, 0:03-0:05 or 01:00:02:00.")
    if placement.frame is None:
        raise BadInput(placement.problem)
    return placement.frame, placement.last_frame


def _opening_number(text: str, placer: Placer) -> Moment | None:
    """Read a number with no unit that opens a note: a sequence's 1012, or 1.05, which has two meanings."""
    if found := _DOTTED.match(text):
        after = text[found.end() : found.end() + _CONTEXT]
        if not _SET_APART.match(after) and lookalikes.decimal_is_a_quantity(found[0], after):
            return None
        ways = f"{found[0].replace('.', ':')} or {found[0]} s"
        return Moment(0, found.end(), Placement(problem=f"{found[0]} could mean {ways}. Write one of those."))
    found = _BARE_FRAMES.match(text)
    if found and placer.info.first_frame > 100 and _SET_APART.match(text, found.end()):
        placement = placer.between(found[0], *(int(each) for each in found.groups() if each))
        return None if placement.problem else Moment(0, found.end(), placement)
    return None


def _end_of_range(first: re.Match[str], before: str) -> re.Match[str] | None:
    text = first.string
    sign = (_BETWEEN if before.casefold().endswith("between ") else _RANGE_SIGN).match(text, first.end())
    if first["frame"] and sign:
        last = (_NEXT_FRAME if sign[0] == " and " else _LAST_FRAME).match(text, first.end())
        if last is None or lookalikes.is_a_measure(text[last.end() : last.end() + _CONTEXT]):
            return None
        if _number(last) < 0 <= _number(first):
            return None
        # In "frame 48 - 3 birds vanish", the dash only opens the note.
        return None if sign[0] != sign[0].strip() and _number(last) < _number(first) else last
    last = _POINT.match(text, sign.end()) if sign and not first["since"] else None
    if not (sign and last) or _kind(last) != _kind(first) or last["since"]:
        return None
    after = text[last.end() : last.end() + _CONTEXT]
    if _kind(last) != "clock" and sign[0] == " - " and lookalikes.amount_is_a_length("", after):
        return None
    return last


def _kind(found: re.Match[str]) -> str:
    return "clock" if found["timecode"] or found["clock"] else "amount" if found["amount"] else "frame"


def _is_a_moment(found: re.Match[str], before: str, after: str, placement: Placement) -> bool:
    opens = found.start() < _CONTEXT and bool(_OPENING.fullmatch(before))
    pointed_at = bool(_POINTING.search(before))
    if written := found["timecode"] or found["clock"]:
        if written.count(".") > 1:
            doubtful = written[0] != "0" and (placement.problem or not (opens or pointed_at))
            return not (doubtful or lookalikes.is_a_version_or_address(before))
        if found["timecode"]:
            return not lookalikes.clock_is_a_length(before, "")
        if lookalikes.is_a_ratio(written) and (
            placement.problem or not (pointed_at or _SET_APART.match(after))
        ):
            return False
        if lookalikes.is_time_of_day(written, before, after):
            return False
        if placement.problem and re.search(r"\bby $", before, re.I):
            return False
        return opens or not lookalikes.clock_is_a_length(before, after)
    if found["frame"]:
        spelt_out = found[0].casefold().startswith("frame")
        # An f with several digits, such as f840 or f0012, is no aperture.
        named = spelt_out or opens or pointed_at or bool(re.fullmatch(r"fr?\d{3,}", found[0], re.I))
        return named and not lookalikes.is_a_measure(after)
    written = found["amount"] or found["count"]
    if re.fullmatch(rf"{_NUMBER} ?[mh'’′\"”″]", written, re.I):  # These could be metres, feet or inches.
        return opens and bool(_SET_APART.match(after))
    if found[0].casefold().endswith((" mark", " in")):
        return True
    in_parts = bool(re.search(r"\d ?m[a-z]*\W{0,2}(?:and )?\d", written, re.I))
    pointed_at = pointed_at or (before.endswith(" on ") and written.endswith(("f", "fr")))
    named = pointed_at or in_parts or (opens and not written[0].isalpha())
    return named and not lookalikes.amount_is_a_length(before, after)


def _placed(first: re.Match[str], last: re.Match[str] | None, placer: Placer) -> Placement:
    written = first.string[first.start() : (last or first).end()]
    try:
        frames = [_frame_of(first, placer)]
        if first["since"]:
            unit = re.sub(r"^[\d.,]+", "", first["amount"] or first["count"])
            since = _POINT.match(first["since"] + re.split(r"[\d]", unit)[0].rstrip(" .,:"))
            frames += [_frame_of(since, placer)] if since else []
        elif last:
            frames.append(_number(last) if first["frame"] else _frame_of(last, placer))
    except BadInput as error:
        return Placement(problem=str(error), written=written)
    return placer.between(written, *frames)


def _number(found: re.Match[str]) -> int:
    return int(found["frame"].replace(",", ""))


def _frame_of(found: re.Match[str], placer: Placer) -> int:
    if found["timecode"]:
        return placer.at_timecode(found["timecode"])
    if found["clock"]:
        return placer.at_clock(found["clock"])
    if found["frame"]:
        return _number(found)
    if found["count"]:
        return int(re.sub(r"\D", "", found["count"]))
    amount = found["amount"].casefold()
    if amount[0].isalpha():
        word, unit = re.split("[ -]", amount)
        amount = f"{SPELT.index(word) + 1}{unit}"
    seconds, frames = 0.0, 0
    for number, unit in _PART.findall(amount):
        if unit == "f":
            frames = int(number)
        elif unit in ("h", "m", "'", "’", "′"):
            seconds += float(number.replace(",", ".")) * (3600 if unit == "h" else 60)
        else:
            seconds += decimal_seconds(number)
    return placer.at_seconds(seconds + float(frames / placer.rate))

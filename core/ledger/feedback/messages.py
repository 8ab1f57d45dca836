"""Splits pasted mail or chat into its messages, and takes off the headers that say when each was sent."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.ledger.feedback.lookalikes import DATE, HALF_OF_DAY
from core.ledger.feedback.moments import lone_moment, moments_in
from core.ledger.feedback.placing import Placer
from core.ledger.feedback.prose import unquoted
from core.text.mail import header_name

_TIME = rf"(?P<time>(?P<hour>[01]?\d|2[0-3])[:.](?P<minute>[0-5]\d)(?::\d\d)?)(?P<half> ?(?i:{HALF_OF_DAY}))?"
_DATES = rf"(?i:(?:{DATE}[,T]? ?){{1,2}})"
_STAMP = rf"[\[(]?(?P<day>{_DATES}(?:at )?)?{_TIME}(?P<day_after>,? {_DATES}| \(\d+ \w+ ago\))?[\])]?"
_NAME = r"(?P<name>[^\W\d_a-z][\w'’.-]{0,30}(?: (?:[^\W\d_a-z][\w'’.-]{0,30}|van|von|de|der|\(\w+\))){0,3})"
_CHAT_HEADERS = [
    re.compile(each)
    for each in (
        # These are the shapes of WhatsApp and Zoom, of IRC, of Teams, of Slack and webmail, and a time alone.
        rf"{_STAMP}(?: -)? (?:From )?(?P<name>[^:]{{1,40}}?)(?: to Everyone)? ?:(?: (?P<text>.*))?",
        rf"{_STAMP} <(?P<name>[^<>]{{1,40}})> (?P<text>.*)",
        rf"(?=\[){_STAMP} {_NAME}",
        rf"(?P<name>[a-z]{{1,20}}[._][a-z]{{1,20}}) {_STAMP}",
        rf"{_NAME}(?: <\S+@\S+>)?,?(?: [-–—])? {_STAMP}(?::? ?| Edited|: (?P<text>.+))",
        _STAMP,
    )
]
_ONLY_A_NAME = re.compile(rf"{_NAME}(?: <\S+@\S+>)?")
_INTRODUCTION = re.compile(
    rf"(?:on|am|le|el|op|den|il) (?=.*\d{{4}}|.*\d/\d|{DATE}).*\d[:.]\d\d.*"
    r"\b(?:wrote|schrieb\b.*|a écrit|escribió|schreef\b.*"
    r"|skrev\b.*|ha scritto) ?:|-{2,} ?(?:original|forwarded) message ?-{2,}|begin forwarded message:"
    r"|.{1,80} wrote on .{0,40}\d:\d\d.{0,10}:",
    re.I,
)
_RECEIVED = re.compile(r"(?:received|posted): .{0,30}\d:\d\d", re.I)
_MORE_ADDRESSES = re.compile(r".*\w@\w\S*")
_LONGEST_HEADER = 250
_EARLIEST_HOUR = 7  # Before this, a bare 1:05 is more likely to be in the film than on the clock.


@dataclass
class Message:
    lines: list[str]  # As they were written, with any marks that quote them.
    by: str = ""
    mail_header: list[str] = field(default_factory=list)  # Empty unless it begins a mail.


def messages_in(text: str, placer: Placer) -> Iterator[Message]:
    written = text.splitlines()
    lines = list(map(unquoted, written))
    message, sent_at, place = Message([]), None, 0
    while place < len(lines):
        end = _end_of_mail_header(lines, place)
        chat = None if end > place else _chat_header(lines[place])
        is_bare = bool(chat and "name" not in chat.groupdict())
        above = _ONLY_A_NAME.fullmatch(lines[place - 1]) if is_bare and message.lines else None
        following = lines[place + 1 : place + 3]
        if chat and not _is_a_stamp(chat, bool(above) or not is_bare, written[place], following, placer):
            # Slack puts a bare time above each later message from the same person.
            later = sent_at is not None and any(message.lines) and (_minutes(chat) - sent_at) % 720 < 60
            chat = chat if later and is_bare and int(chat["hour"]) else None
        if end == place and not chat:
            message.lines.append(written[place])
            place += 1
            continue
        if above:
            message.lines.pop()
        placer.say("The headers of mails and chat messages are left out.")
        yield message
        if chat:
            by = above["name"] if above else message.by if is_bare else chat["name"]
            message, sent_at = Message([chat.groupdict().get("text") or ""], by), _minutes(chat)
            place += 2 if re.fullmatch(r"to me\b.{0,60}", "".join(following[:1])) else 1
        else:
            # A date with no sender heads a list of notes, and not another mail.
            names = set(map(_header_named, lines[place:end]))
            is_mail = "from" in names or not names & {"date", "sent"}
            message, sent_at, place = Message([], "", lines[place:end] if is_mail else []), None, end
    yield message


def _end_of_mail_header(lines: list[str], start: int) -> int:
    """Return the line after the mail header that begins at `start`, which is `start` if none does."""
    for count in (1, 2):  # "On Monday, Ada wrote:" is often wrapped.
        joined = " ".join(lines[start : start + count])
        if joined.endswith((":", "-")) and len(joined) < _LONGEST_HEADER and _INTRODUCTION.fullmatch(joined):
            return start + count
    names: dict[str, str] = {}
    end = start
    for place, line in enumerate(lines[start : start + 12], start):
        name = _header_named(line[:_LONGEST_HEADER])
        if names and not line:  # Copying from some programs puts a blank line after each header.
            continue
        if name and (place == end or name not in names):
            names[name] = line
        elif place > end or not (names and _MORE_ADDRESSES.fullmatch(line[:_LONGEST_HEADER])):
            break
        end = place + 1
    dated = re.search(r"\d", names.get("sent", "") + names.get("date", ""))
    addressed = "from" in names and ("subject" in names or "@" in names["from"])
    return end if dated or addressed else start


def _header_named(line: str) -> str | None:
    if ":" not in line:
        return None
    return "sent" if _RECEIVED.match(line) else header_name(line)


def _chat_header(line: str) -> re.Match[str] | None:
    if not re.search(r"\d[:.]\d\d", line[:_LONGEST_HEADER]):
        return None
    return next(filter(None, (each.fullmatch(line) for each in _CHAT_HEADERS)), None)


def _is_a_stamp(
    found: re.Match[str], is_named: bool, written: str, following: list[str], placer: Placer
) -> bool:
    """Return whether a line that is shaped like a chat's header is one. "[01:05] Logo: small" is not."""
    if found["half"] or found["day_after"] or re.search(r"(?i)\d|day", found["day"] or ""):
        return True
    hour, parts = int(found["hour"]), found.groupdict()
    words = parts.get("text") or next(filter(None, following), "")
    if not (hour and words and is_named and ":" in found["time"]):
        return False
    # Slack sets the time off from the name with two spaces.
    if re.search(rf"\w\s\s+\[?{found['time']}\]?\s*$", written[-_LONGEST_HEADER:]) and not parts.get("text"):
        return not any(each.fullmatch(words) for each in _CHAT_HEADERS)
    trial = Placer(placer.info)
    placement = lone_moment(found["time"], trial)
    if placement is None or placement.problem:
        return hour >= _EARLIEST_HOUR or any(
            each.placement.frame is not None for each in moments_in(words[:80], trial)
        )
    first = next(moments_in(words[:80], trial), None)
    return bool(first and first.start == 0 and (hour >= _EARLIEST_HOUR or parts.get("text")))


def _minutes(stamp: re.Match[str]) -> int:
    return int(stamp["hour"]) * 60 + int(stamp["minute"])

"""Recognises a client's reply by its content, and reads it within bounds."""

import json
import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from core.errors import BadInput
from core.media.disk.files import reading
from core.project.storage.identity import SUFFIX
from core.reports.client.reply import LARGEST_REPLY, REPLY_SUFFIX, ClientReply
from core.spec.words import excerpt
from core.text.documents import DOCUMENT_SUFFIXES

MOST_NOTES_IN_A_REPLY = 2_000

_GLANCE = 4096  # Bytes. The mark is the first key, or the last if a tool has sorted them.
_MARK = re.compile(r'[{,]\s*"stopline_reply"\s*:')
# Control characters, and those that reverse or hide text. Emoji and some scripts need the joiners.
_UNSEEN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")
_ASK_AGAIN = "Ask the client to save it again from their page."


def is_a_reply(source: str | Path) -> bool:
    """Return whether pasted text or a file is a client's reply. Only the two ends of a file are read."""
    if isinstance(source, str):
        return bool(_MARK.search(source[:_GLANCE]) or _MARK.search(source[-_GLANCE:]))
    if source.name.lower().endswith(REPLY_SUFFIX):
        return True
    with suppress(OSError):
        if source.is_file():
            with source.open("rb") as file:
                head = file.read(_GLANCE)
                file.seek(max(0, file.seek(0, os.SEEK_END) - _GLANCE))
                # Dropping the zeros makes UTF-16 read like UTF-8.
                ends = (head + file.read()).replace(b"\0", b"").decode("ascii", "ignore")
            return bool(_MARK.search(ends)) and source.suffix.lower() not in (*DOCUMENT_SUFFIXES, SUFFIX)
    return False


def read_reply(source: str | Path) -> ClientReply:
    called = source.name if isinstance(source, Path) else "The reply"
    data = _parsed(_text_of(source, called), called)
    if not isinstance(data, dict) or "stopline_reply" not in data:
        raise BadInput(f"{called} is not a reply from a client's page. {_ASK_AGAIN}")
    if isinstance(data["stopline_reply"], int) and data["stopline_reply"] > 1:
        raise BadInput(f"{called} is from a page that a newer Stopline made. Update Stopline to read it.")
    try:
        reply = ClientReply.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_input=False, include_url=False)[0]
        where = excerpt(_plain(".".join(map(str, first["loc"]))))
        raise BadInput(f"{called} is damaged, at {where}: {first['msg']}. {_ASK_AGAIN}") from None
    if sum(len(shot.notes) for shot in reply.shots) > MOST_NOTES_IN_A_REPLY:
        raise BadInput(f"{called} has over {MOST_NOTES_IN_A_REPLY:,} notes, the limit for one reply.")
    saved_at(reply)
    return reply


def saved_at(reply: ClientReply) -> datetime:
    try:
        moment = datetime.fromisoformat(reply.saved)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise BadInput(f"The reply does not say when it was saved. {_ASK_AGAIN}") from None


def _text_of(source: str | Path, called: str) -> str:
    if isinstance(source, str):
        data = source[: LARGEST_REPLY + 1].encode(errors="replace")
    else:
        with reading(source), source.open("rb") as file:
            data = file.read(LARGEST_REPLY + 1)
    if len(data) > LARGEST_REPLY:
        raise BadInput(f"{called} is over {LARGEST_REPLY >> 20} MB, the limit for a reply. {_ASK_AGAIN}")
    return data.decode("utf-8" if isinstance(source, str) else json.detect_encoding(data), "replace")


def _parsed(text: str, called: str) -> object:
    def refuse(written: str) -> None:
        raise BadInput(f"{called} is damaged: {written} is no number. {_ASK_AGAIN}")

    decoder = json.JSONDecoder(parse_constant=refuse, object_hook=_with_plain_text, strict=False)
    try:
        # A reply that was pasted into a mail has a greeting before it, and its lines may have been wrapped.
        return decoder.raw_decode(text, max(0, text.find("{")))[0]
    except RecursionError:
        raise BadInput(f"{called} is nested too deeply to be a reply. {_ASK_AGAIN}") from None
    except ValueError:
        raise BadInput(f"{called} is damaged or cut short. {_ASK_AGAIN}") from None


def _with_plain_text(fields: dict[str, Any]) -> dict[str, Any]:
    """Make every text safe to store and to show. Only a note's words may have several lines."""
    return {
        _plain(name): value
        if not isinstance(value, str)
        else _plain(value)
        if name == "text"
        else " ".join(_plain(value).split())
        for name, value in fields.items()
    }


def _plain(text: str) -> str:
    lines = re.sub(r"\r\n?|[\u2028\u2029]", "\n", text)
    return _HALF_A_CHARACTER.sub("\N{REPLACEMENT CHARACTER}", _UNSEEN.sub("", lines)).strip()

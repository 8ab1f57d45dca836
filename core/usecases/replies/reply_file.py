"""Reads a client's reply within bounds."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from core.errors import BadInput
from core.ledger.signoff import person_key
from core.reports.client.reply import ClientReply
from core.spec.words import excerpt
from core.usecases.replies.finding import ASK_AGAIN, is_a_mail, texts_of
from core.usecases.replies.model import ArrivedReply

_MOST_NOTES = 2_000

_START = re.compile(r'\{\s*"stopline_reply"')
# Control characters, and those that reverse or hide text. Emoji and some scripts need the joiners.
_UNSEEN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")


def read_reply(source: str | Path) -> ArrivedReply:
    """Read a file, a saved mail or pasted text. Of several saves of one reply, the latest is taken."""
    called = source.name if isinstance(source, Path) else "The reply"
    found = [each for text in texts_of(source, called) for each in _parsed(text, called)]
    replies = [_checked(data, called) for data, _ in found or [(None, False)]]
    if len({(each.page, person_key(each.name), each.browser) for each in replies}) > 1:
        raise BadInput(f"{called} holds {len(replies)} replies. Save or paste each one by itself.")
    has_other_words = is_a_mail(source) or any(has_more for _, has_more in found)
    return ArrivedReply(**dict(max(replies, key=saved_at)), has_other_words=has_other_words)


def _checked(data: object, called: str) -> ClientReply:
    if not isinstance(data, dict) or "stopline_reply" not in data:
        raise BadInput(f"{called} is not a reply from a client's page. {ASK_AGAIN}")
    if isinstance(data["stopline_reply"], int) and data["stopline_reply"] > 1:
        raise BadInput(f"{called} is from a page that a newer Stopline made. Update Stopline to read it.")
    try:
        reply = ClientReply.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_input=False, include_url=False)[0]
        where = excerpt(_plain(".".join(map(str, first["loc"]))))
        raise BadInput(f"{called} is damaged, at {where}: {first['msg']}. {ASK_AGAIN}") from None
    if sum(len(shot.notes) for shot in reply.shots) > _MOST_NOTES:
        raise BadInput(f"{called} has over {_MOST_NOTES:,} notes, the limit for one reply.")
    return reply


def saved_at(reply: ClientReply) -> datetime:
    try:
        moment = datetime.fromisoformat(reply.saved)
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise BadInput(f"The reply does not say when it was saved. {ASK_AGAIN}") from None


def _parsed(text: str, called: str) -> Iterator[tuple[object, bool]]:
    """Yield each reply in a text, and whether there are other words around it."""

    def refuse(written: str) -> None:
        raise BadInput(f"{called} is damaged: {written} is no number. {ASK_AGAIN}")

    # A mail program may have wrapped its lines, which puts line breaks into its strings.
    decoder = json.JSONDecoder(parse_constant=refuse, object_hook=_with_plain_text, strict=False)
    starts, end = [each.start() for each in _START.finditer(text)] or [max(0, text.find("{"))], 0
    length = len(text.strip())
    try:
        for start in starts:
            if start >= end:
                data, end = decoder.raw_decode(text, start)
                yield data, end - start < length
    except RecursionError:
        raise BadInput(f"{called} is nested too deeply to be a reply. {ASK_AGAIN}") from None
    except ValueError:
        raise BadInput(f"{called} is damaged or cut short. {ASK_AGAIN}") from None


def _with_plain_text(fields: dict[str, Any]) -> dict[str, Any]:
    """Make every text safe to store and to show. Only a note's words may have several lines."""

    def plain(name: str, value: str) -> str:
        return _plain(value) if name == "text" else " ".join(_plain(value).split())

    return {
        _plain(name): plain(name, value) if isinstance(value, str) else value
        for name, value in fields.items()
    }


def _plain(text: str) -> str:
    lines = re.sub(r"\r\n?|[\u2028\u2029]", "\n", text)
    return _HALF_A_CHARACTER.sub("\N{REPLACEMENT CHARACTER}", _UNSEEN.sub("", lines)).strip()

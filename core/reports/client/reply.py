"""The file that a client saves from their page. Anyone can write one, so every part of it is bounded."""

import re
import uuid
from typing import Annotated, Literal

from pydantic import Field

from core.frozen import Frozen
from core.ledger.acts import LONGEST_NOTE
from core.media.drawing import Stroke

REPLY_SUFFIX = ".reply.json"
LARGEST_REPLY = 4 * 1024 * 1024  # In bytes.
# Copied as text, a reply is in Base64 between these, so that it survives being wrapped and quoted in a mail.
COPY_START, COPY_END = "[start-of-reply]", "[end-of-reply]"

_Id = Annotated[str, Field(pattern=r"^[0-9A-Za-z:_-]{1,80}$")]
_Name = Annotated[str, Field(max_length=200)]
_Frame = Annotated[int, Field(strict=True, ge=-(10**9), le=10**9)]


class ClientNote(Frozen):
    id: _Id  # Made up by the page. It stays the same when the client edits the note and saves again.
    text: str = Field(default="", max_length=LONGEST_NOTE)
    frame: _Frame | None = None  # In the version's own numbers. None is a still, or the whole film.
    last_frame: _Frame | None = None
    strokes: tuple[Stroke, ...] = Field(default=(), max_length=200)
    about: _Id | None = None  # The key of the note that this answers, be it a fix or a comment.
    # For an answer to a stop line's question, `about` is the last of its notes and this is the value chosen.
    chosen: _Name = ""


class ClientShot(Frozen):
    shot_id: _Id
    version_id: _Id
    shot: _Name  # Its name and label are only for messages, since either may have changed.
    label: _Name
    decision: Literal["approved", "changes"] | None = None
    notes: tuple[ClientNote, ...] = Field(default=(), max_length=500)


class ClientReply(Frozen):
    stopline_reply: Literal[1]
    page: _Id  # Made up for each export.
    name: _Name  # The client's, as they typed it.
    browser: _Id | None = None  # Made up where their work is kept. A save knows of no other browser's notes.
    saved: _Name  # In ISO 8601 and UTC. Of two saves under one name from one browser, the later counts.
    shots: tuple[ClientShot, ...] = Field(max_length=2000)


def key_on_page(key: str) -> str:
    """Return what a page and its reply call a note. A judge's key carries words, so it is hashed."""
    return key if re.fullmatch(r"[0-9a-f-]{32,36}", key) else str(uuid.uuid5(uuid.NAMESPACE_OID, key))

"""Finds a client's reply by its content: in a file, in pasted text, or in a saved mail."""

import base64
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from core.errors import BadInput
from core.media.decoder import MEDIA_SUFFIXES
from core.media.disk.files import reading
from core.project.storage.identity import SUFFIX
from core.reports.client.model import PAGE_MARK
from core.reports.client.reply import COPY_END, COPY_START, LARGEST_REPLY, REPLY_SUFFIX
from core.text.decoding import decode_text
from core.text.documents import DOCUMENT_SUFFIXES, MOST_BYTES

ASK_AGAIN = "Ask the client to save it again from their page."

_GLANCE = 4096  # Bytes. The mark is the first key, or the last if a tool has sorted them.
_MARK = re.compile(rf'[{{,][\s>]*"stopline_reply"\s*:|{re.escape(COPY_START)}[\s>]*eyJ')
_COPIED = re.compile(rf"{re.escape(COPY_START)}\s*(eyJ[A-Za-z0-9+/=\s]*)({re.escape(COPY_END)})?")
_QUOTING = re.compile(r"^(?:> ?)+", re.MULTILINE)
_DEEPEST_FORWARD = 5


def is_a_reply(source: str | Path) -> bool:
    """Return whether text or a file holds a reply. Only the ends of a file are read, unless it is a mail."""
    if isinstance(source, str):
        return bool(_MARK.search(source[:LARGEST_REPLY]))
    if source.name.lower().endswith(REPLY_SUFFIX):
        return True
    with suppress(OSError, BadInput):
        if is_a_mail(source):
            return source.is_file() and bool(_in_mail(source))
        if source.suffix.lower() not in (*MEDIA_SUFFIXES, *DOCUMENT_SUFFIXES, SUFFIX) and source.is_file():
            with source.open("rb") as file:
                head = file.read(_GLANCE)
                file.seek(max(0, file.seek(0, os.SEEK_END) - _GLANCE))
                return _is_marked(head + file.read()) or _is_the_page(head)
    return False


def is_a_mail(source: str | Path) -> bool:
    return isinstance(source, Path) and source.suffix.lower() == ".eml"


def texts_of(source: str | Path, called: str) -> list[str]:
    """Return the texts that hold a reply, with whatever a mail program has done to them undone."""
    if isinstance(source, str):
        found = [source[: LARGEST_REPLY + 1].encode(errors="replace")]
    elif is_a_mail(source):
        found = _in_mail(source)
    else:
        with reading(source), source.open("rb") as file:
            found = [file.read(LARGEST_REPLY + 1)]
        if _is_the_page(found[0]):
            raise BadInput(
                f"{called} is the client's page itself, which holds none of their answers. "
                "Ask them to press Save your reply on it, and to send the file that it saves."
            )
    if sum(map(len, found)) > LARGEST_REPLY:
        raise BadInput(f"{called} is over {LARGEST_REPLY >> 20} MB, the limit for a reply. {ASK_AGAIN}")

    def unpacked(copied: re.Match[str]) -> str:
        with suppress(ValueError):
            if copied[2]:
                return base64.b64decode("".join(copied[1].split())).decode()
        raise BadInput(f"{called} is damaged or cut short. {ASK_AGAIN}")

    texts = (
        _QUOTING.sub("", each.decode() if isinstance(source, str) else decode_text(each, called))
        for each in found
    )
    # In a file that is only the reply, anything that looks like a copy is part of a note's words.
    return [each if each.lstrip().startswith('{"') else _COPIED.sub(unpacked, each) for each in texts]


def _is_marked(ends: bytes) -> bool:
    # Dropping the zeros makes UTF-16 read like UTF-8.
    return bool(_MARK.search(ends.replace(b"\0", b"").decode("ascii", "ignore")))


def _is_the_page(data: bytes) -> bool:
    """Clients send it back in the belief that it has kept what they wrote."""
    return data.lstrip()[:9].lower() == b"<!doctype" and PAGE_MARK in data[:_GLANCE]


def _in_mail(path: Path) -> list[bytes]:
    with reading(path):
        if path.stat().st_size > MOST_BYTES:
            raise BadInput(f"{path.name} is over {MOST_BYTES >> 20} MB. Save the reply that is attached.")
        data = path.read_bytes()
    try:
        return list(_enclosed(data, path.name, _DEEPEST_FORWARD))
    except RecursionError:
        raise BadInput(f"{path.name} is nested too deeply. Save the reply that is attached.") from None


def _enclosed(data: bytes, name: str, forwards: int) -> Iterator[bytes]:
    """Yield the attached replies. Only if there are none is the text used, since it may quote old ones."""
    from core.text.eml import read_eml  # Its libraries would slow the start of every command.

    mail, attached = read_eml(data, name), list[bytes]()
    for attached_name, content in mail.attachments:
        if attached_name.lower().endswith(".eml"):
            with suppress(BadInput):
                attached += _enclosed(content, attached_name, forwards - 1) if forwards else ()
        elif attached_name.lower().endswith(REPLY_SUFFIX) or _is_marked(
            content[:_GLANCE] + content[-_GLANCE:]
        ):
            attached.append(content)
    yield from attached or [mail.text.encode(errors="replace")] * is_a_reply(mail.text)

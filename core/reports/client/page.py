"""Writes the client's page as HTML, with its script, its style and a policy that lets it fetch nothing."""

import base64
import hashlib
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from core.ledger.acts import LONGEST_NOTE
from core.reports.client.model import PAGE_MARK, ClientPage
from core.reports.client.reply import COPY_END, COPY_START, LARGEST_REPLY, REPLY_SUFFIX
from core.reports.wording import writable
from resources import RESOURCES

MEDIA_FOLDER = "review-media"

_SOURCES = RESOURCES / "client"
_SCRIPTS = ("elements", "work", "player", "drawing", "composer", "notes", "shots", "saving", "start")
_STYLES = ("base", "player", "notes", "phone")
_KINDS = {".mp4": "video/mp4", ".jpg": "image/jpeg"}


def page_html(page: ClientPage, media: Path | None) -> bytes:
    """Return the page with the files in the folder `media` inside it, or else with links to MEDIA_FOLDER."""

    def address(name: str) -> str:
        if media is None:
            return f"{MEDIA_FOLDER}/{name}"
        data = base64.b64encode((media / name).read_bytes()).decode()
        return f"data:{_KINDS[Path(name).suffix]};base64,{data}"

    script = f'\n(() => {{\n"use strict";\n{_joined(_SCRIPTS, ".js")}}})();\n'
    style = _joined(_STYLES, ".css")
    beside = "" if media else " 'self' file:"
    policy = (
        f"default-src 'none'; script-src {_hashed(script)}; style-src {_hashed(style)}; "
        f"img-src data: blob:{beside}; media-src data: blob:{beside}; base-uri 'none'; form-action 'none'"
    )
    data = page.model_dump(mode="json") | {
        "pictures": {name: address(name) for name in _pictures_of_notes(page)},
        "longest_note": LONGEST_NOTE,
        "largest_reply": LARGEST_REPLY,
        "reply_suffix": REPLY_SUFFIX,
        "copy_marks": (COPY_START, COPY_END),
    }
    templates = Environment(
        loader=FileSystemLoader(_SOURCES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    parts = {"script": script, "style": style, "policy": policy, "mark": PAGE_MARK.decode()}
    html = templates.get_template("page.html").render(page=page, data=data, address=address, **parts)
    return writable(html).encode()


def files_of(page: ClientPage) -> list[str]:
    """Return the name of every file that the page shows."""
    played = (name for clip in page.clips for name in (clip.media.film, clip.media.picture) if name)
    return list(dict.fromkeys([*played, *_pictures_of_notes(page)]))


def _pictures_of_notes(page: ClientPage) -> list[str]:
    notes = [note for shot in page.shots for note in shot.notes]
    shown = [each for note in notes for each in (note.before, note.after, *note.pictures) if each]
    shown += [each for note in notes for answer in note.answers for each in answer.pictures]
    return list(dict.fromkeys(each.file for each in shown))


def _joined(names: tuple[str, ...], suffix: str) -> str:
    return "\n".join((_SOURCES / f"{name}{suffix}").read_text(encoding="utf-8") for name in names)


def _hashed(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"

"""Keeps file names out of prompts. A name such as `winner_final.mp4` would sway the judge."""

import json
import re
from collections.abc import Iterable, Iterator

from core.judges.film.inputs import FilmInput
from core.media.decoder import MEDIA_SUFFIXES
from core.models.remote.question import Question

_DOCUMENTS = "pdf|docx|txt|md|csv|yaml|json|edl|psd|blend|aep|nk|wav|mp3"
_SUFFIXES = "|".join([*sorted(each.lstrip(".") for each in MEDIA_SUFFIXES), _DOCUMENTS])
# The text holds JSON, where a backslash that is not doubled begins an escape, which must be left whole.
_STARTS = r"(?:(?<![\w\\<])(?<!</)|(?<=\\[nt])|(?<=\\u003c))"
_ANY_FILE = rf"(?:[\w~:#%@/.-]|\\\\){{0,255}}[\w#@)\]]\.(?:{_SUFFIXES})"
_SHORTEST_STEM = 4


def without_file_names(question: Question, given: FilmInput) -> Question:
    """Replace the names of the references, of the shot's versions, and of any other file."""
    known = {"this film": given.file_names, "a reference film": [each.name for each in given.references]}
    text = question.text
    for stand_in, names in known.items():
        if forms := sorted(_forms(names), key=lambda form: (-len(form), form)):
            named = rf"{_STARTS}(?:{'|'.join(map(re.escape, forms))})(?!\w|\.(?:{_SUFFIXES})\b)"
            text = re.sub(named, stand_in, text, flags=re.IGNORECASE)
    text = re.sub(rf"{_STARTS}{_ANY_FILE}(?!\w)", "a file", text, flags=re.IGNORECASE)
    return question.model_copy(update={"text": text})


def title_to_show(given: FilmInput) -> str:
    """Return the brief's title, unless it is only the shot's name, which comes from its files."""
    title = given.spec.title
    return "" if any(re.match(rf"{re.escape(title)}[_. -]", name) for name in given.file_names) else title


def _forms(names: Iterable[str]) -> Iterator[str]:
    """Yield each name as a prompt would hold it, and also without its ending, unless that is a plain word."""
    for name in names:
        stem = re.sub(rf"(?:[._]#+)?\.(?:{_SUFFIXES})$", "", name, flags=re.IGNORECASE)
        is_coined = len(stem) >= _SHORTEST_STEM and re.search(r"_|[^\W\d]-?\d", stem)
        if stem != name:
            yield _as_fenced(name)
        if is_coined:
            yield _as_fenced(stem)


def _as_fenced(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)[1:-1].replace("<", "\\u003c")

"""Reading the text of a PDF, with wrapped lines joined and without headers, footers or page numbers."""

import re
import sys
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from core.errors import BadInput

MOST_PAGES, MOST_CHARACTERS = 50, 200_000
# PDFium is not safe to use from two threads, so every use of it in the program holds this lock.
PDFIUM = threading.Lock()

_MARGIN = 0.09  # The share of a page's height, at the top and the bottom, that holds headers and footers.
_PAGE_NUMBER = re.compile(r"\W*\d+(?: ?(?:/|of) ?\d+)?\W*|.*\bpage \d+(?: ?(?:/|of) ?\d+)?\W*", re.I)
# Word's bullets are letters of a symbol font, which come out as private characters.
_BULLET = re.compile(r"^(?:[•◦▪‣●○■·\x7f\ue000-\uf8ff]\s*|[-–—*]\s+)")
_ITEM = re.compile(r"- |\d{1,2}[.)] ")
_LABEL = re.compile(r"[A-Z][\w /]{0,24}:(?: |$)")
_UNFINISHED = re.compile(r"(?:[,-]| (?:and|or|the|an?|of|with|in|on|to|is|be))$")
_LINE_END_HYPHEN = "\x02\ufffe"  # PDFium uses these for a hyphen that ends a line.

_Box = tuple[float, float, float, float]  # Left, bottom, right and top.


@dataclass(frozen=True)
class _Line:
    page: int
    text: str
    left: float
    right: float
    bottom: float
    height: float
    in_margin: bool


def pdf_text(data: bytes, name: str) -> str:
    import pypdfium2

    try:
        with PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MOST_PAGES:
                raise BadInput(
                    f"{name} has over {MOST_PAGES} pages, the limit for a PDF. "
                    "Save the pages about this shot alone."
                )
            lines = list(_lines_of(document, name))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise BadInput(f"{name} has a password. Save a copy with none, or paste its text.") from None
        raise BadInput(f"{name} is damaged, or is not a PDF. Ask for it again, or paste its text.") from None
    lines = _without_headers_and_footers(lines)
    if not lines:
        raise BadInput(
            f"{name} holds no text, so it is probably a scan or a picture. Type or paste what it asks for."
        )
    return _as_markdown(lines)


def _lines_of(document: Any, name: str) -> Iterator[_Line]:
    characters = 0
    for number, page in enumerate(document):
        with closing(page), closing(page.get_textpage()) as text:
            if (characters := characters + text.count_chars()) > MOST_CHARACTERS:
                raise BadInput(
                    f"{name} holds over {MOST_CHARACTERS:,} characters, the limit for a PDF. "
                    "Save the pages about this shot alone."
                )
            _, foot, _, top = page.get_bbox()
            margin = _MARGIN * (top - foot)
            for letters, boxes in _runs(text):
                bottom = median(box[1] for box in boxes)
                height = max(median(box[3] - box[1] for box in boxes), 1)
                in_margin = not foot + margin < bottom < top - margin
                words = _BULLET.sub("- ", letters)
                yield _Line(number, words, boxes[0][0], boxes[-1][2], bottom, height, in_margin)


def _runs(text: Any) -> Iterator[tuple[str, list[_Box]]]:
    """Yield each line's text and its letters' boxes. A gap as wide as one between columns becomes a tab."""
    import pypdfium2

    letters, boxes = "", list[_Box]()
    has_ended = False
    for index in range(text.count_chars()):
        letter = chr(min(pypdfium2.raw.FPDFText_GetUnicode(text, index), sys.maxunicode))
        if not letter.isspace():
            box = text.get_charbox(index, loose=True)
            left, bottom, _, top = box
            # PDFium does not mark the end of every line, so a step back and down ends one too.
            if boxes and (has_ended or (left < boxes[-1][0] and boxes[-1][1] - bottom > (top - bottom) / 2)):
                yield _joined_surrogates(letters), boxes
                letters, boxes = "", []
            elif len(boxes) > 2 and left - boxes[-1][2] > 1.2 * (top - bottom):
                letters = letters.rstrip() + "\t"
            boxes.append(box)
            has_ended = False
        letters += "-" if letter in _LINE_END_HYPHEN else letter
        has_ended = has_ended or letter in f"\r\n{_LINE_END_HYPHEN}"
    if boxes:
        yield _joined_surrogates(letters), boxes


def _joined_surrogates(letters: str) -> str:
    """Join up surrogate pairs, since PDFium may give a rare character as two halves."""
    return letters.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").strip() or "?"


def _without_headers_and_footers(lines: Sequence[_Line]) -> list[_Line]:
    """Drop page numbers in a margin, and lines that are repeated in the margins of several pages."""

    def pattern(line: _Line) -> str:
        return re.sub(r"\b\d{1,2}\b", "0", line.text)

    pages_with = Counter(text for _, text in {(line.page, pattern(line)) for line in lines if line.in_margin})
    return [
        line
        for line in lines
        if not (line.in_margin and (pages_with[pattern(line)] > 1 or _PAGE_NUMBER.fullmatch(line.text)))
    ]


def _as_markdown(lines: Sequence[_Line]) -> str:
    usual_height = median(line.height for line in lines for _ in line.text)

    def formatted(line: _Line) -> str:
        is_heading = line.height > 1.12 * usual_height and not re.search(r"[.!\t]|: ", line.text)
        if is_heading:
            return f"## {line.text}"
        # A table's row is written as a name and its statement.
        return re.sub(r":?\t", ": ", line.text, count=1).replace("\t", "; ")

    edges = {line.page: line.right for line in sorted(lines, key=lambda line: line.right)}
    text = formatted(lines[0])
    in_an_item = bool(_ITEM.match(text))
    for above, line in pairwise(lines):
        if _wraps(above, line, edges[above.page]):
            text = _joined(text, line.text)
            continue
        is_close = above.page == line.page and 0 < above.bottom - line.bottom < 1.5 * above.height
        text += ("\n" if is_close and not in_an_item else "\n\n") + formatted(line)
        in_an_item = bool(_ITEM.match(line.text))
    return text + "\n"


def _wraps(above: _Line, line: _Line, edge: float) -> bool:
    """Return whether a line continues the one above, as when its first word would not have fitted there."""
    if _ITEM.match(line.text) or _LABEL.match(line.text) or "\t" in line.text:
        return False
    if abs(above.height - line.height) > 0.1 * above.height:
        return False
    mid_sentence = line.text[0].islower() and above.text[-1] not in ".!?:"
    spacing = (above.bottom - line.bottom) / above.height if above.page == line.page else 1
    if not 0 < spacing < (2.6 if mid_sentence else 1.7):
        return False
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 2) / len(line.text)
    is_full = len(above.text.split()) > 5 and above.right + first_word > edge
    # A column or a cell is narrower than the page, so there only the words show that a line goes on.
    is_unfinished = line.text[-1] in ".!?," or _UNFINISHED.search(above.text)
    return is_full or bool(mid_sentence and len(above.text.split()) > 3 and is_unfinished)


def _joined(text: str, more: str) -> str:
    """Join a wrapped line on. A closing hyphen is kept, as it more often belongs to a compound word."""
    return text + more if re.search(r"\w-$", text[-2:]) else f"{text} {more}"

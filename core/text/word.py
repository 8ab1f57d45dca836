"""Reading the text of a Word document, with tracked changes accepted and without headers or footers."""

import io
import zipfile

import mammoth

from core.errors import BadInput
from core.text.html import html_as_markdown

MOST_MARKUP_BYTES = 5 << 20

# Word keeps both a document with a password and one in its old .doc format in this kind of container.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name^='List Bullet'] => ul > li:fresh
p[style-name^='List Number'] => ol > li:fresh
p[style-name^='toc '] => !
"""


def word_text(data: bytes, name: str) -> str:
    if data.startswith(_COMPOUND_FILE):
        raise BadInput(
            f"{name} has a password, or is in Word's old format. Save a copy as .docx with no password."
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [each for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))]
        if sum(each.file_size for each in parts) > MOST_MARKUP_BYTES:
            raise BadInput(
                f"{name} unpacks to over {MOST_MARKUP_BYTES >> 20} MB of text and formatting, the limit for "
                "a Word document. Save the pages about this shot alone."
            )
        html = mammoth.convert_to_html(
            io.BytesIO(data),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=lambda image: [],
        ).value
    except BadInput:
        raise
    except Exception:  # The library has no error type of its own, and damage surfaces as many kinds.
        raise BadInput(
            f"{name} is damaged, or is not a Word document. Open it in Word and save it again as .docx."
        ) from None
    return html_as_markdown(html, bold_lines_are_headings=True)

"""Converting an email's or a document's HTML to Markdown that keeps its lists, tables and quotations."""

import re

from bs4 import BeautifulSoup, Tag
from markdownify import ATX, MarkdownConverter

_UNSEEN = 'head, style, script, img, [hidden], [style*="display:none"], [style*="display: none"]'
_STRUCK_OUT = 's, strike, del, [style*="line-through"]'
_TABLE_PARTS = ["thead", "tbody", "tfoot", "tr", "td", "th"]
_MOST_HEADING_WORDS = 6


class _Converter(MarkdownConverter):
    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Treat a block as a line, and not a paragraph, since mail programs put each line in one."""
        if "_inline" in parent_tags:
            return f" {text.strip()} "
        return f"\n{text.strip()}\n" if text.strip() else "\n\n"


def html_as_markdown(html: str, *, bold_lines_are_headings: bool = False) -> str:
    """Convert HTML to Markdown, without hidden or struck-out text, pictures or the addresses of links."""
    page = BeautifulSoup(html, "lxml")
    for unseen in page.select(f"{_UNSEEN}, {_STRUCK_OUT}"):
        unseen.extract()
    for table in [each for each in page.find_all("table") if _is_layout(each)]:
        for part in table.find_all(_TABLE_PARTS):
            if part.find_parent("table") is table:
                part.name = "div"
        table.name = "div"
    for paragraph in page.find_all("p"):
        if bold_lines_are_headings and _is_bold_line(paragraph):
            paragraph.name = "h3"
        elif paragraph.get(
            "class"
        ):  # Outlook writes each line as a paragraph with a class such as MsoNormal.
            paragraph.name = "div"
    converter = _Converter(
        heading_style=ATX,
        bullets="-",
        strip=["a", "b", "strong", "i", "em", "code", "pre"],
        escape_asterisks=False,
        escape_underscores=False,
        wrap=True,
        wrap_width=None,
    )
    return re.sub(r"[ \u00a0]+$", "", converter.convert_soup(page), flags=re.M)


def _is_layout(table: Tag) -> bool:
    """Return whether a table only lays out the page, as in a newsletter or a signature."""
    rows = [[cell for cell in row.find_all(["td", "th"]) if cell.text.strip()] for row in table("tr")]
    in_columns = sum(len(cells) > 1 for cells in rows)
    return in_columns < 2 or table.get("role") == "presentation" or bool(table.find(["table", "ul", "ol"]))


def _is_bold_line(paragraph: Tag) -> bool:
    text = paragraph.text.strip()
    bold = "".join(each.text for each in paragraph.find_all("strong")).strip()
    is_a_label = len(text.split()) <= _MOST_HEADING_WORDS and not re.search(r"[.!]$|: ", text)
    return bool(text) and bold == text and is_a_label and not paragraph.find_parent(["td", "th", "li"])

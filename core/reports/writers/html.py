"""Writes a report as one self-contained HTML file, which runs no script and fetches nothing."""

import base64
from collections.abc import Iterable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from core.reports.blocks import Block
from core.reports.compose import compose
from core.reports.report import Report
from core.reports.wording import writable
from resources import RESOURCES


def write_html(report: Report, path: Path) -> list[str]:
    return write_html_blocks(report.heading.title, compose(report), path)


def write_html_blocks(title: str, blocks: Iterable[Block], path: Path) -> list[str]:
    templates = Environment(
        loader=FileSystemLoader(RESOURCES / "reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["base64"] = lambda data: base64.b64encode(data).decode()
    named = ((type(block).__name__, block) for block in blocks)
    with path.open("w", encoding="utf-8") as file:
        pieces = templates.get_template("report.html").generate(title=title, blocks=named)
        file.writelines(map(writable, pieces))
    return []

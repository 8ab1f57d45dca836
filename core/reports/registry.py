"""What an export format declares, and the registry from which every list of formats is made."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Literal

from core.registry import Registry, discover

if TYPE_CHECKING:
    from core.reports.report import Report

# Writes a report to a file, and returns any notices for the person who exports it.
FormatWriter = Callable[["Report", Path], list[str]]


@dataclass(frozen=True, kw_only=True)
class ExportFormat:
    name: str  # As it is typed after --format.
    suffix: str
    label: str
    description: str
    write: FormatWriter
    needs: tuple[Literal["audience", "table", "start"], ...] = ()  # The choices that the dialog asks for.
    preview: Literal["pages", "rows", "text"] = "text"  # Only a PDF file has pages, and only CSV has rows.
    previewed_as: str | None = None  # Another format's name, if the dialog cannot show this one's file.
    order: int = 100


def lazy_writer(address: str) -> FormatWriter:
    """Return a writer that imports the function at "module:function" only when it is called."""
    return lambda report, path: list(resolve_name(address)(report, path))


FORMATS = Registry[ExportFormat]()
discover("core.reports.formats")

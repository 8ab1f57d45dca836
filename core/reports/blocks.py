"""The parts of a report. One sequence of them is laid out as HTML and as PDF, so the two say the same."""

from dataclasses import dataclass
from typing import Literal

from core.reports.pictures import ReportPicture

Tone = Literal["", "good", "bad", "warn", "muted"]


@dataclass(frozen=True)
class Title:
    text: str
    about: str
    anchor: str = ""  # a shot's, which starts a new page unless it is the first


@dataclass(frozen=True)
class Section:
    text: str


@dataclass(frozen=True)
class Remark:
    text: str


@dataclass(frozen=True)
class Callout:
    word: str
    tone: Tone
    lead: str
    lines: tuple[str, ...] = ()


@dataclass(frozen=True)
class Figure:
    plate: ReportPicture
    caption: str


@dataclass(frozen=True)
class SideBySide:
    figures: tuple[Figure, ...]
    tall: bool = False  # a plot, whose lettering must not be shrunk to fit


@dataclass(frozen=True)
class Item:
    """A fix, beside its picture."""

    title: str
    about: str
    text: str
    values: tuple[tuple[str, str], ...]
    plate: ReportPicture | None


@dataclass(frozen=True)
class Cell:
    text: str
    tone: Tone = ""
    under: str = ""  # a second, fainter line
    link: str = ""  # to a title's anchor


@dataclass(frozen=True)
class Table:
    headings: tuple[str, ...]
    widths: tuple[float, ...]  # relative
    rows: tuple[tuple[Cell, ...], ...]


Block = Title | Section | Remark | Callout | SideBySide | Item | Table

"""The parts of a report. HTML and PDF lay out the same blocks, and report.html refers to them by name."""

from dataclasses import dataclass
from typing import Literal

from core.reports.pictures import ReportPicture
from core.wording import Tone

BlockTone = Tone | Literal[""]  # Empty for ordinary text.


@dataclass(frozen=True)
class Title:
    text: str
    about: str
    anchor: str = ""  # Set for each shot of a project's report.


@dataclass(frozen=True)
class Section:
    text: str


@dataclass(frozen=True)
class Remark:
    text: str


@dataclass(frozen=True)
class Callout:
    word: str
    tone: BlockTone
    lead: str
    lines: tuple[str, ...] = ()


@dataclass(frozen=True)
class Figure:
    picture: ReportPicture
    caption: str


@dataclass(frozen=True)
class SideBySide:
    figures: tuple[Figure, ...]
    # A plot is tall, because its lettering must not be shrunk to fit.
    size: Literal["small", "usual", "tall"] = "usual"


@dataclass(frozen=True)
class Item:
    """A fix beside its picture."""

    title: str
    about: str
    text: str
    values: tuple[tuple[str, str], ...]
    picture: ReportPicture | None
    pair: SideBySide | None = None  # Its place before and after, which goes under it.


@dataclass(frozen=True)
class Cell:
    text: str
    tone: BlockTone = ""
    under: str = ""  # A second, fainter line.
    link: str = ""  # The anchor of a title.
    picture: ReportPicture | None = None  # It takes the place of the text, which describes it.


@dataclass(frozen=True)
class Table:
    headings: tuple[str, ...]
    widths: tuple[float, ...]  # Relative to each other.
    rows: tuple[tuple[Cell, ...], ...]


Block = Title | Section | Remark | Callout | SideBySide | Item | Table

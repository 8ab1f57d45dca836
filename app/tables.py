"""A table for the terminal that keeps every word whole."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

_GAP = 3  # Between two columns.
_LONGEST_WORD = 32  # Anything longer, such as a path or a sentence of Chinese, may be broken.
_READABLE = 16  # A column of sentences is hard to read if it is narrower than this.


@dataclass(frozen=True)
class FittedTable:
    """Where the terminal is too narrow for its columns, each row becomes a short list instead."""

    headings: Sequence[Text]
    rows: Sequence[Sequence[Text]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        widths = self._widths(options.max_width)
        if widths is None:
            yield from self._as_lists()
            return
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        for heading, width in zip(self.headings, widths, strict=True):
            table.add_column(heading, overflow="fold", width=width)
        for row in self.rows:
            table.add_row(*row)
        yield table

    def _widths(self, room: int) -> list[int] | None:
        """Give each column its longest word, and share out the rest. Return None if that does not fit."""
        columns = [
            [heading.plain, *(row[place].plain for row in self.rows if place < len(row))]
            for place, heading in enumerate(self.headings)
        ]
        whole = [max(cell_len(line) for cell in cells for line in cell.split("\n")) for cells in columns]
        words = [
            max((cell_len(word) for cell in cells for word in cell.split()), default=0) for cells in columns
        ]
        widths = [
            max(min(word, _LONGEST_WORD), _READABLE * (line > 2 * _READABLE), 1)
            for word, line in zip(words, whole, strict=True)
        ]
        spare = room - _GAP * (len(widths) - 1) - sum(widths)
        if spare < 0:
            return None
        # Each spare column of the terminal goes to the column of the table that is the most cramped.
        while spare and (wanting := [place for place, width in enumerate(widths) if width < whole[place]]):
            widths[max(wanting, key=lambda place: min(whole[place], room) / widths[place])] += 1
            spare -= 1
        return widths

    def _as_lists(self) -> RenderResult:
        for place, (first, *others) in enumerate(self.rows):
            yield Text.assemble("\n" if place else (f"{self.headings[0].plain}\n", "bold"), first)
            for heading, cell in zip(self.headings[1:], others, strict=False):
                if cell.plain:
                    caption = Text(f"{heading.plain}: " * bool(heading.plain), "dim")
                    yield Padding(Text.assemble(caption, cell), (0, 0, 0, 2), expand=False)

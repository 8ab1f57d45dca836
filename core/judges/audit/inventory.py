"""The inventory: numbered lines of text about one picture."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from core.frozen import Frozen
from core.media.pixels import Box

InventorySection = Literal[
    "subjects",
    "composition",
    "light",
    "colour",
    "medium",
    "lettering",
    # A large observer can be asked for these three as well.
    "materials",
    "faces and hands",
    "tiles",
    # Code writes this one, without an observer.
    "measurements",
]
LineSource = Literal["describer", "detector", "classifier", "text recognition", "measurement"]
_MOST_QUOTED = 3


class Thing(Frozen):
    """Whether there are things of one kind with these `traits`, and how many."""

    kind: Literal["thing"] = "thing"
    noun: str  # singular and lower case; "object" counts everything
    traits: tuple[str, ...] = ()  # such as ("green", "shiny")
    present: bool = True
    count: int | None = None  # only when it is exact
    at_least: int = 1  # how many were seen, when there may be more


class Trait(Frozen):
    """A fact about the whole picture, such as topic "medium" with value "photograph"."""

    kind: Literal["trait"] = "trait"
    topic: str
    value: str
    holds: bool = True


class RuledOut(Frozen):
    """Values that a topic surely does not have, such as the places where a scene is not set."""

    kind: Literal["ruled out"] = "ruled out"
    topic: str
    values: tuple[str, ...]


class Lettering(Frozen):
    """One run of lettering, as one reader spelt it."""

    kind: Literal["lettering"] = "lettering"
    text: str
    # False where the letters are stylised or hard to make out, so that one may have been misread.
    clear: bool = True


class Census(Frozen):
    """A thorough search. Only this, or a direct "no", proves that something is absent."""

    kind: Literal["census"] = "census"
    of: Literal["subjects", "lettering", "classes"]
    unseen: tuple[str, ...] = ()  # for "classes": what a detector knows and did not find


Fact = Annotated[Thing | Trait | RuledOut | Lettering | Census, Field(discriminator="kind")]


class Line(Frozen):
    number: int = 0  # set by Inventory.of
    section: InventorySection
    text: str
    source: LineSource
    confidence: float | None = None
    uncertain: bool = False
    boxes: tuple[Box, ...] = ()
    fact: Fact | None = None  # the text in a form that code can compare, where there is one

    @property
    def negative(self) -> bool:
        """Return whether the line only says that something is not so."""
        match self.fact:
            case Thing(present=False) | Trait(holds=False) | RuledOut() | Census(of="classes"):
                return True
        return False

    @property
    def wording(self) -> str:
        return f"uncertain: {self.text}" if self.uncertain else self.text


def quote_lines(lines: Sequence[Line]) -> str:
    """Join the first few lines, to show as what was observed."""
    return " ".join(line.wording for line in lines[:_MOST_QUOTED])


class Inventory(Frozen):
    lines: tuple[Line, ...] = ()

    @classmethod
    def of(cls, lines: Iterable[Line]) -> "Inventory":
        """Number the lines from 1, in the order given."""
        return cls(lines=tuple(line.model_copy(update={"number": n}) for n, line in enumerate(lines, 1)))

    def line(self, number: int) -> Line | None:
        return self.lines[number - 1] if 1 <= number <= len(self.lines) else None

    def text(self) -> str:
        return "\n".join(f"{line.number}. [{line.section}] {line.wording}" for line in self.lines)

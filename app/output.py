"""What every command prints, and how it exits."""

import json
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn
from rich.text import Text

from core.errors import ModelFailure, StoplineError
from core.task import Task

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON document on standard output.")]

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

_LOG_SECONDS = 5
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class ExitStatus(IntEnum):
    """Exit statuses. A batch returns its highest."""

    ACCEPT = 0
    REGENERATE = 1
    BAD_INPUT = 2
    REVIEW = 3
    MODEL_FAILED = 4
    BUG = 70  # not Python's usual 1, which a script would read as "regenerate"
    INTERRUPTED = 130

    @classmethod
    def of_error(cls, error: BaseException) -> "ExitStatus":
        if isinstance(error, ModelFailure):
            return cls.MODEL_FAILED
        return cls.BAD_INPUT if isinstance(error, StoplineError) else cls.BUG


def plain(text: object, style: str = "") -> Text:
    """Users' and models' text as text: no markup, and nothing that a terminal would obey."""
    return Text(_CONTROL_CODES.sub("\N{REPLACEMENT CHARACTER}", str(text)), style=style)


def tell(message: object, style: str = "") -> None:
    """A line for the person, on standard error."""
    err.print(plain(message, style), soft_wrap=True)


def print_json(document: dict[str, Any]) -> None:
    sys.stdout.write(json.dumps(document, indent=2, allow_nan=False) + "\n")


@contextmanager
def progress() -> Iterator[Task]:
    """A task shown on standard error: a bar on a terminal, and a line now and then in a log."""
    if not err.is_terminal:
        yield _logged_task()
        return
    columns = (BarColumn(), TaskProgressColumn(), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=err, transient=True, redirect_stdout=False) as bars:
        bar = bars.add_task("", total=1)
        yield Task(lambda done, message: bars.update(bar, completed=done, description=plain(message).plain))


def _logged_task() -> Task:
    last = time.monotonic()

    def log(done: float, message: str) -> None:
        nonlocal last
        if time.monotonic() - last >= _LOG_SECONDS:
            last = time.monotonic()
            tell(f"{done:4.0%} {message}")

    return Task(log)

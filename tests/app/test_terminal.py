import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from app.cli import COMMANDS
from app.output import table

WORDS = st.lists(st.text("abcdefgh", min_size=1, max_size=14), max_size=12).map(" ".join)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.integers(1, 8).flatmap(lambda n: st.lists(st.tuples(*[WORDS] * n), min_size=1, max_size=4)),
    st.integers(30, 160),
)
def test_a_table_keeps_every_word_whole_at_any_width(rows, width):
    console = Console(width=width, color_system=None)
    with console.capture() as printed:
        console.print(table(["x"] * len(rows[0]), rows))
    assert sorted(re.findall("[a-h]+", printed.get())) == sorted(" ".join(map(" ".join, rows)).split())
    assert max(map(len, printed.get().splitlines())) <= width


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=str)
def test_help_shows_no_python_types_and_fits_the_terminal(stopline, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "80")
    page = stopline(*command, "--help").out
    assert page.startswith("Usage: stopline")
    assert not re.search(r"<\w|…|\{project\}", page)
    assert max(map(len, page.splitlines())) <= 80


def test_help_gives_required_options_choices_and_defaults(stopline):
    assert "stopline retake PROJECT --shot NAME --by NAME" in stopline("retake", "--help").out
    assert "fixed, stale, keep" in " ".join(stopline("fix", "--help").out.split())
    assert "Default: 3." in stopline("jury", "--help").out

"""Rounds of a client's everyday words, read as pasted feedback is and entered in a ledger."""

from pathlib import Path

from tests.benchmarks.exchanges import FILES, exchanges_in, ledger_after

LINES = Path(__file__).with_name("exchanges.txt").read_text("utf-8").splitlines()
TABLE = [line.rpartition(" => ")[::2] for line in LINES if line and not line.startswith("#")]
FIGURATIVE = ("model-written-a", "model-written-b")


def stop_lines(exchange):
    lines = ledger_after(exchange.split(" >> ")).stop_lines
    return " ;; ".join(f"{line.target} ({', '.join(line.values)})" for line in lines) or "-"


def test_each_exchange_of_the_table_draws_its_stop_line_or_none():
    assert len(TABLE) >= 30 and 2 * sum(line == "-" for _, line in TABLE) >= len(TABLE)
    assert [(exchange, stop_lines(exchange)) for exchange, _ in TABLE] == TABLE


def test_the_benchmarks_plain_exchanges_draw_their_stop_lines():
    files = [path for path in FILES if path.stem not in FIGURATIVE]
    plain = [each for path in files for each in exchanges_in(path) if each["stop"]]
    assert plain and not [each["name"] for each in plain if not ledger_after(each["rounds"]).stop_lines]


def test_the_benchmarks_exchanges_draw_no_false_stop_line():
    steady = [each for path in FILES for each in exchanges_in(path) if not each["stop"]]
    assert steady and not [each["name"] for each in steady if ledger_after(each["rounds"]).stop_lines]

"""How often a client's everyday words draw the stop line that they should, and no other.

    python -m tests.benchmarks.exchanges [FILE ...] [--all]

A file is a JSON list of exchanges. Each has a `name`, its `rounds` (one message for each version of a 20 s
film), whether it should `stop`, and what it is `about`. Each message is read as pasted feedback is, with no
model, and its notes go into a ledger. The default files, in `wordings/exchanges`, are model-written
and model-labelled, and all were used in building the reader.
"""

import argparse
import json
from pathlib import Path

from core.ledger import acts
from core.ledger.feedback.split import split_feedback
from core.ledger.feedback.targets.by_rules import earlier_asks, read_notes
from core.ledger.model import Ledger
from core.usecases.ledger.notes import checked_note
from tests.support.feedback import film
from tests.support.ledgers import Book

FILES = sorted((Path(__file__).parent / "wordings" / "exchanges").glob("*.json"))
FILM = film(seconds=20, start=None)


def exchanges_in(path):
    return json.loads(path.read_text("utf-8"))


def ledger_after(messages) -> Ledger:
    book = Book()
    for round, message in enumerate(messages, 1):
        for piece in read_notes(split_feedback(message, FILM), earlier_asks(book.ledger, round)).asked:
            book.do(acts.note, round, checked_note(piece.ask, FILM, f"v{round}"), "the client")
    return book.ledger


def show(verdict, exchange, ledger):
    print(f"{verdict}: {exchange['name']} ({exchange.get('about', '')})")
    for fix in ledger.fixes:
        place = "" if fix.frame is None else f" [frame {fix.frame}]"
        reading = " | ".join(fix.change.values()) if fix.target else "-"
        print(f"  v{fix.asked_in}{place} {fix.text!r} => {reading}")
    for line in ledger.stop_lines:
        print(f"  STOP {line.text}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=FILES)
    parser.add_argument("--all", action="store_true", help="also show the exchanges that came out right")
    options = parser.parse_args()
    for path in options.files:
        stopped = {True: [], False: []}
        for exchange in exchanges_in(path):
            ledger = ledger_after(exchange["rounds"])
            stopped[exchange["stop"]].append(bool(ledger.stop_lines))
            if bool(ledger.stop_lines) != exchange["stop"]:
                show("MISSED" if exchange["stop"] else "FALSE STOP", exchange, ledger)
            elif options.all:
                show("right", exchange, ledger)
        found, false = (f"{sum(stopped[due])} of {len(stopped[due])}" for due in (True, False))
        print(f"{path.name}: stops found {found}, false stops {false}")


if __name__ == "__main__":
    main()

"""200 pictures through `stopline audit`, against a loopback server with 8 slots and a fixed delay.

    python -m tests.benchmarks.queue [speed | lettering | failures] [--delay SECONDS] [--pictures N]

The ideal time is the server's alone: two calls a picture, 8 at once. The command runs whole, in a process
of its own, start-up included. `speed` and `failures` leave out one step, the embedded text recognition,
which reads one picture at a time on this machine. `lettering` puts it back, and so shows the slowest
server that this machine can keep busy.
"""

import argparse
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.support.judges import COLOURS
from tests.support.media import finished
from tests.support.model_servers import ModelServer

SLOTS, TARGET = 8, 1.15
WHOLE = "from app.main import main; main()"
WITHOUT_LETTERING = (
    "import core.judges.audit.lettering as it; "
    f"it.read_lettering = lambda *_: it.lettering_lines([]); {WHOLE}"
)


def colour_of(number):
    return "red" if number % 3 == 0 else "green"


def audit(server, folder, pictures, program):
    """Gives the seconds taken and the reviews."""
    (folder / "brief.yaml").write_text("subject: a green vase\n")
    files = [folder / f"shot{number:03}.png" for number in range(pictures)]
    for number, path in enumerate(files):
        # Each has its own palette, even as a JPEG, so that no reply can stand in for another's.
        image = Image.new("RGB", (512, 288), COLOURS[colour_of(number)])
        image.paste((number, 255 - number, 128), (0, 0, 64 + number // 2, 288 - number % 2 * 96))
        image.save(path)
        finished(path)
    project = ["--project", folder / "show.stopline", "--concurrency", str(SLOTS), "--json"]
    command = [sys.executable, "-c", program, "audit", folder / "brief.yaml", *files, *project]
    started = time.perf_counter()
    environment = os.environ | {"STOPLINE_HOME": str(folder)}
    ran = subprocess.run([*command, *server.flags], capture_output=True, env=environment, check=False)
    return time.perf_counter() - started, json.loads(ran.stdout)["reviews"]


def wrong_verdicts(reviews):
    right = {"red": "regenerate", "green": "accept"}
    return sum(each["recommendation"] != right[colour_of(n)] for n, each in enumerate(reviews))


def speed(folder, pictures, delay, program=WITHOUT_LETTERING):
    with ModelServer(slots=SLOTS, delay=delay) as server:
        seconds, reviews = audit(server, folder, pictures, program)
    ideal, wrong = 2 * pictures * delay / SLOTS, wrong_verdicts(reviews)
    print(f"{len(server.requests)} calls, at most {server.most_at_once} at once, {wrong} wrong verdicts")
    print(f"{seconds:.1f} s against an ideal {ideal:.1f} s: {seconds / ideal:.2f} times (target {TARGET})")
    return seconds / ideal <= TARGET and not wrong


def lettering(folder, pictures, delay):
    return speed(folder, pictures, delay, WHOLE)


def failures(folder, pictures, delay):
    with ModelServer(slots=SLOTS, delay=delay / 10, fail_every=5) as server:
        _, reviews = audit(server, folder, pictures, WITHOUT_LETTERING)
    answered = Counter(json.dumps(each.body) for each in server.requests if each.outcome == "ok")
    with closing(sqlite3.connect(folder / "show.stopline")) as db:
        query = "select count(*) from calls where not failed and body ->> '$.request.model' = ?"
        (kept,) = db.execute(query, (server.model.label,)).fetchone()
    faults = {
        "lost": answered.total() - kept,
        "repeated": answered.total() - len(answered),
        "wrong or missing verdicts": wrong_verdicts(reviews),
    }
    print(f"{len(server.requests)} calls, of which {len(server.requests) - answered.total()} failed")
    print(", ".join(f"{count} {name}" for name, count in faults.items()), "(target 0 each)")
    return not any(faults.values())


if __name__ == "__main__":
    benchmarks = {each.__name__: each for each in (speed, lettering, failures)}
    parser = argparse.ArgumentParser()
    parser.add_argument("only", nargs="?", choices=benchmarks)
    parser.add_argument("--delay", type=float, default=2.0)
    parser.add_argument("--pictures", type=int, default=200, choices=range(1, 256), metavar="N")
    asked, held = parser.parse_args(), []
    for name in [asked.only] if asked.only else benchmarks:
        print(f"{name}:", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            held.append(benchmarks[name](Path(scratch), asked.pictures, asked.delay))
    sys.exit(0 if all(held) else 1)

"""How often the embedded audit is right, on pictures with statements known to be true or false.

    ./run benchmark accuracy [FOLDER] [--errors | --direct | --rated] [--rendered FIRST] [--bfloat16]

FOLDER holds cases.jsonl: on each line an `image`, its `source`, and `fields` of `name`, `kind`, `expect` and
`holds`. Instead, `--direct` asks the describer about each statement, with the picture. `--rated` drafts a
spec from each `prompt` in rated.jsonl, and correlates the audit of its `image` with its `rating`.
`--rendered` takes 16 ray-traced scenes in FOLDER's place: those from 0 were studied, and from 100 were not.

Model replies are kept in .benchmarks/, so only the first run is slow.
"""

import argparse
import json
import sys
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from core.audit.embedded.auditor import EmbeddedAuditor
from core.audit.embedded.observer import EmbeddedObserver
from core.audit.rules import settle
from core.audit.run import Audit
from core.calibration.files import SuiteFiles
from core.calibration.statistics import rank_correlation
from core.models.calls import Call
from core.models.embedded.catalogue import EmbeddedSettings
from core.models.embedded.messages import Choose, ClosedQuestion
from core.models.embedded.process import EmbeddedModels
from core.spec.draft import STARTING_FIELDS, draft_from_prompt
from core.spec.embedded_prompt import Prompt
from core.spec.model import Spec, SpecField
from core.task import Task
from tests.benchmarks._rendered import rendered_cases
from tests.benchmarks._rewording import reworded

ROOT = Path(__file__).parents[2]
# Right where checked and share checked are floors; false fields passed is a ceiling.
TARGETS = (0.95, 0.85, 0.02)
RATED_TARGET = 0.6
SURE = 0.8
WORDINGS = {"as given": None, "reworded": "studied", "reworded, unseen": "unseen"}


class FileJournal:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def recall(self, request):
        file = self.folder / request.key
        return Call.model_validate_json(file.read_bytes()) if file.exists() else None

    def record(self, call):
        if not call.failure:
            (self.folder / call.request.key).write_text(call.model_dump_json(), encoding="utf-8")


class InventoryCache(dict):
    def find(self, picture, observer):
        return self.get(picture)

    def keep(self, picture, observer, inventory):
        self[picture] = inventory


def judge(audit, wordings, folder, case):
    """For each wording and field: the wording, the field as given, and its verdict."""
    pixels, measurements = SuiteFiles(folder).picture(case["image"])
    for wording, templates in wordings.items():
        for number, field in enumerate(case["fields"]):
            expect = reworded(field["expect"], templates, case["image"]) if templates else field["expect"]
            # A name such as "cube_absence" would give the game away.
            spec = Spec(fields=(SpecField(name=f"field {number}", expect=expect),))
            result = settle(spec, [audit.picture(spec.fields, pixels, measurements, Task())])
            yield wording, {**field, "source": case["source"], "image": case["image"]}, result.fields[0]


def asked_directly(models, journal, folder, case):
    """The same model, shown the picture and each statement together."""
    texts = (f"Is this true of the picture: {each['expect']}\nAnswer yes or no." for each in case["fields"])
    job = Choose(questions=tuple(ClosedQuestion(text=text, options=("yes", "no")) for text in texts))
    pixels = SuiteFiles(folder).picture(case["image"])[0]
    reply = models.call(job, pixels, role="observer", prompt_version="direct", journal=journal, task=Task())
    for field, (yes, no) in zip(case["fields"], json.loads(reply), strict=True):
        verdict, about = "match" if yes > no else "mismatch", field | {"source": case["source"]}
        sure = max(yes, no) >= SURE * (yes + no)
        yield "asked directly", about, SimpleNamespace(verdict=verdict)
        yield "directly, if sure", about, SimpleNamespace(verdict=verdict if sure else "unverifiable")


def correlate(audit, folder):
    """The fields that every draft starts with are left out: the ratings are of how well the prompt is met."""
    found = []
    for case in read_lines(folder / "rated.jsonl"):
        drafted = draft_from_prompt(Prompt(positive=case["prompt"], negative="")).spec
        spec = Spec(fields=tuple(each for each in drafted.fields if each not in STARTING_FIELDS))
        result = settle(
            spec, [audit.picture(spec.fields, *SuiteFiles(folder).picture(case["image"]), Task())]
        )
        found.append((case["rating"], result.conformance))
        print(f"{len(found)} rated pictures", file=sys.stderr)
    groups = {
        "where anything was checked": [each for each in found if each[1] is not None],
        "with nothing checked as 50": [(rating, 50 if score is None else score) for rating, score in found],
    }
    for name, pairs in groups.items():
        rho = rank_correlation(*zip(*pairs, strict=True))
        print(f"Spearman of conformance with {len(pairs)} ratings, {name}: {rho}")
    return rho.value >= RATED_TARGET


def read_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def figures(rows):
    checked = [(field, found) for field, found in rows if found.verdict != "unverifiable"]
    right = sum((found.verdict == "match") == field["holds"] for field, found in checked)
    false = [found for field, found in rows if not field["holds"]]
    return (
        (right, len(checked)),
        (len(checked), len(rows)),
        (sum(each.verdict == "match" for each in false), len(false)),
    )


def report(wording, rows):
    groups = defaultdict(list)
    for key in ("source", "kind"):
        for field, found in sorted(rows, key=lambda row: row[0][key]):
            groups[f"{key} {field[key]}"].append((field, found))
    print(f"\n{wording:<20}{'right where checked':>22}{'checked':>18}{'false passed':>18}")
    for name, group in {**groups, "all": rows}.items():
        cells = [f"{part}/{whole} {part / whole:4.0%}" if whole else "-" for part, whole in figures(group)]
        print(f"{name:<20}{cells[0]:>22}{cells[1]:>18}{cells[2]:>18}")
    right, checked, passed = (part / max(whole, 1) for part, whole in figures(rows))
    met = right >= TARGETS[0] and checked >= TARGETS[1] and passed <= TARGETS[2]
    print(
        f"targets {TARGETS[0]:.0%} or more, {TARGETS[1]:.0%} or more, {TARGETS[2]:.0%} or less:",
        "met" if met else "missed",
    )
    return met


def print_errors(rows):
    for field, found in rows:
        if found.verdict != ("match" if field["holds"] else "mismatch"):
            claims = found.sampled[0]
            print(f"{found.verdict:<13}{field['image']} ({field['holds']}) {found.field.expect}")
            print(f"{'':<13}read as {'; '.join(each.reading for each in claims.claims)} | {claims.observed}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT.parent / "shared" / "data" / "audit")
    parser.add_argument("--errors", action="store_true", help="list each field that was wrong or unchecked")
    parser.add_argument("--direct", action="store_true")
    parser.add_argument("--rated", action="store_true")
    parser.add_argument("--rendered", type=int, metavar="FIRST")
    parser.add_argument("--bfloat16", action="store_true", help="run the describer at its quick precision")
    arguments = parser.parse_args()
    if arguments.rendered is None:
        cases, wordings = read_lines(arguments.folder / "cases.jsonl"), WORDINGS
    else:
        arguments.folder = ROOT / ".benchmarks" / "rendered"
        cases, wordings = rendered_cases(arguments.folder, arguments.rendered, 16), {"as given": None}
    models = EmbeddedModels(EmbeddedSettings(precision="quick" if arguments.bfloat16 else "full"))
    audit = Audit(
        EmbeddedObserver(models), EmbeddedAuditor(models), FileJournal(ROOT / ".benchmarks"), InventoryCache()
    )
    if arguments.rated:
        with closing(models):
            return 0 if correlate(audit, arguments.folder) else 1
    ask = (
        partial(asked_directly, models, audit.journal)
        if arguments.direct
        else partial(judge, audit, wordings)
    )
    rows = defaultdict(list)
    for done, case in enumerate(cases, 1):
        for wording, field, found in ask(arguments.folder, case):
            rows[wording].append((field, found))
        print(f"{done} of {len(cases)} pictures", file=sys.stderr)
    models.close()
    if arguments.errors and not arguments.direct:
        print_errors(rows["as given"] + rows.get("reworded", []))
    met = [report(wording, found) for wording, found in rows.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

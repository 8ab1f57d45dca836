"""Exporting 500 shots of 5 versions, against 50: time, memory, progress and cancelling.

    ./run benchmark export [FORMAT...]

Each version is a different 1280 × 720 picture made from the sample, audited by the tests' scripted judges.
Each shot has a drawn note. Every export runs in a process of its own, whose start-up is not timed.
Making the projects takes minutes: STOPLINE_TEST_KEEP names a folder in which to keep them.
"""

import multiprocessing
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

from PIL import Image

from core.errors import Cancelled
from core.media.drawing import Stroke
from core.project.shots.listing import list_shots
from core.project.storage.store import Project
from core.task import Task
from core.usecases.exporting.export_file import Export, export
from core.usecases.reviewing.workspace import Workspace
from core.usecases.teamwork.merging import send_shots
from resources import RESOURCES
from tests.support.judges import COLOURS, scripted_judges
from tests.support.media import finished
from tests.support.projects import add, spec_of
from tests.support.shows import note

SHOTS, VERSIONS = 500, 5
MOST_MEGABYTES, MOST_TIMES = 500, 11


def make_projects(folder):
    sample = Image.open(RESOURCES / "sample" / "vases_v001.png").convert("RGB").resize((1280, 720))
    spec = spec_of(subject="a green vase", format="16:9", mood="calm")
    arrow = Stroke(tool="arrow", points=((0.1, 0.1), (0.3, 0.4)))
    with Workspace(folder / "large.stopline", create=True, audit_panel=scripted_judges()) as workspace:
        for number in range(SHOTS * VERSIONS):
            shot, version = divmod(number, VERSIONS)
            picture = sample.copy()
            picture.paste(list(COLOURS.values())[number % 3], (620, 340, 660, 380))
            picture.paste((shot % 256, shot // 256, 50 * version), (0, 0, 200, 40 + shot))
            picture.save(path := folder / f"sh{shot:03}_v{version + 1}.bmp")
            added = add(workspace, finished(path), spec, maker="Ada")
            workspace.audit(added.id)
            path.unlink()
            if version == VERSIONS - 1:
                note(workspace, added, "Soften this edge.", strokes=(arrow,))
                workspace.queue.wait()
                workspace.queue.clear_ended()
        tenth = [shot.name for shot in list_shots(workspace.project)[: SHOTS // 10]]
        send_shots(workspace.project, folder / "small.stopline", Task(), tenth)


def measure(path, format, cancel_at=None):
    """Gives the seconds, the peak megabytes, and the longest wait for word of progress."""
    output, wanted, reports = path.with_suffix(f".{format}"), Export(format, audience="lead"), []

    def heard(done, _):
        reports.append(time.perf_counter())
        if cancel_at and done >= cancel_at:
            task.cancel.set()

    task = Task(heard)
    with Project(path) as project:
        export(project, wanted, output, Task(), most_shots=1)  # imports and fonts
        started = time.perf_counter()
        try:
            export(project, wanted, output, task)
        except Cancelled:
            started = reports[-1]
    ended = time.perf_counter()
    silence = max(later - earlier for earlier, later in pairwise([*reports, ended]))
    return ended - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, silence


def apart(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def main():
    held = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(os.environ.get("STOPLINE_TEST_KEEP", scratch))
        os.environ["STOPLINE_HOME"] = scratch
        if not (folder / "small.stopline").exists():
            apart(make_projects, folder)
        for format in sys.argv[1:] or ("html", "pdf", "xlsx", "csv", "json"):
            # The small one is over in moments, so one hiccup would sway it. It is the middle of three.
            small = sorted(apart(measure, folder / "small.stopline", format)[0] for _ in range(3))[1]
            large, megabytes, silence = apart(measure, folder / "large.stopline", format)
            size = (folder / f"large.{format}").stat().st_size / 1e6
            stopping, _, _ = apart(measure, folder / "large.stopline", format, 0.2)
            held.append(large / small <= MOST_TIMES and megabytes < MOST_MEGABYTES)
            print(
                f"{format}: {small:.1f} s for {SHOTS // 10} shots, {large:.1f} s for {SHOTS}: "
                f"{large / small:.1f} times (at most {MOST_TIMES}); "
                f"{megabytes:.0f} MB (under {MOST_MEGABYTES}); a file of {size:.0f} MB; "
                f"progress at least every {silence:.1f} s; cancelled in {stopping:.2f} s: "
                f"{'met' if held[-1] else 'MISSED'}",
                flush=True,
            )
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())

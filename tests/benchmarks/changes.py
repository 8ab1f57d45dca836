"""How often a new version's changes are named rightly, and its notes rightly rechecked.

    python -m tests.benchmarks.changes [FILM ...] [options]

Three shots of the films make a first version. It gets notes, is edited, and is encoded again as a second. A
case is right if `stopline ledger` gives every note its true state and frame, names exactly the kinds of
change that were made, and lists a retouch as unasked only where no note is on it. Needs the ffmpeg program.
"""

import argparse
import io
import json
import multiprocessing
import shutil
import sys
import tempfile
import zlib
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from app.main import run
from tests.benchmarks._changes.edits import EDITS, SHOT, Place
from tests.benchmarks._faults.footage import RATE, real_clips
from tests.benchmarks.evidence import SOURCE, ffmpeg

LEAST_RIGHT = 0.95
_NOTE_SIDE, _CLEARANCE = 0.15, 0.05  # As shares of the picture.
_CODECS = {
    "prores": ("mov", "-c:v prores_ks -profile:v 2"),
    "vp9": ("webm", "-c:v libvpx-vp9 -crf 28 -b:v 0 -cpu-used 5 -pix_fmt yuv420p"),
    "png": ("mov", "-c:v png"),
    "h264": ("mp4", "-c:v libx264 -preset veryfast -crf {crf} -g {gop} -pix_fmt yuv420p"),
}


@dataclass(frozen=True)
class Case:
    edit: str
    notes: int
    wrong_notes: int
    missed: int  # Real changes that were called unchanged.
    faults: tuple[str, ...]
    name: str


def write_film(frames, stem, codec="h264", crf=20, gop=250):
    suffix, coding = _CODECS[codec]
    rows, columns = frames[0].shape[:2]
    with tempfile.NamedTemporaryFile() as raw:
        np.stack(frames).tofile(raw.name)
        inputs = [
            "-f",
            "rawvideo",
            "-pix_fmt",
            "rgb24",
            "-s",
            f"{columns}x{rows}",
            "-r",
            RATE,
            "-i",
            raw.name,
        ]
        colour = ["-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709"] if codec != "png" else []
        ffmpeg(*inputs, *colour, *coding.format(crf=crf, gop=gop).split(), "-threads", 1, f"{stem}.{suffix}")


def stopline(*arguments):
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()):
        run([*map(str, arguments), "--json"])
    return json.loads(printed.getvalue())


def overlap(box, other, margin=0.0):
    return all(
        box[side] < other[side + 2] + margin and other[side] < box[side + 2] + margin for side in (0, 1)
    )


def note_places(edit, on_the_edit, random):
    """Choose a place on the edit if asked to, one beside it in the same frame, and two anywhere else."""
    touched = edit.touched
    middle = (touched.first + touched.last) // 2 if touched else SHOT
    local = touched if "pixels" in edit.kinds else None
    places = []
    if local and on_the_edit:
        around = np.clip(np.add(local.box, [-0.02, -0.02, 0.02, 0.02]), 0, 1)
        places.append(Place(middle, middle, tuple(around.round(4).tolist())))
    for frame in (middle, *random.integers(3 * SHOT, size=2).tolist()):
        while True:
            corner = random.uniform(0, 1 - _NOTE_SIDE, 2)
            box = tuple(np.round([*corner, *(corner + _NOTE_SIDE)], 4).tolist())
            if not (local and overlap(box, local.box, _CLEARANCE)):
                break
        places.append(Place(frame, frame, box))
    return places


def truth(edit, place):
    """Return the note's true state, and the new frames that show its picture."""
    sources = edit.sources or range(len(edit.frames))
    frames = [number for number, source in enumerate(sources) if source == place.first]
    touched = edit.touched
    if not frames:
        return "gone", [None]
    changed = touched and touched.first <= place.first <= touched.last and overlap(place.box, touched.box)
    return "changed" if changed else "unchanged", frames


def review(folder, old, edit, places):
    """Take both versions through a project, and return its ledger."""
    project, cuts = folder / "p.stopline", folder / "cuts"
    cuts.mkdir()
    write_film(old, cuts / "spot_v001", crf=18)
    stopline("import", project, cuts, "--maker", "Artist")
    for place in places:
        where = ["--at", place.first, "--region", ",".join(map(str, place.box))]
        stopline("note", project, "Please look at this.", "--shot", "spot", "--by", "Lead", *where)
    write_film(edit.frames, cuts / "spot_v002", **edit.coding)
    stopline("import", project, cuts, "--maker", "Artist")
    return stopline("ledger", project, "--shot", "spot")


def unasked_fault(edit, on_the_edit, unasked):
    if "pixels" in edit.kinds and not on_the_edit:
        boxes = [list(each["region"].values()) for each in unasked if each["region"]]
        return None if any(overlap(box, edit.touched.box) for box in boxes) else "the retouch is not unasked"
    return f"unasked: {unasked}" if unasked and not edit.kinds & {"grade", "added"} else None


def try_edit(name, shots, turn, options):
    cv2.setNumThreads(0)
    random = np.random.default_rng([options.seed, turn, zlib.crc32(name.encode())])
    size = (options.width, round(options.width * 9 / 32) * 2)
    frames = [cv2.resize(each, size, interpolation=cv2.INTER_CUBIC) for shot in shots for each in shot]
    old, spare = frames[: 3 * SHOT], frames[3 * SHOT :]
    edit, on_the_edit = EDITS[name](old, spare, random), bool(turn % 2)
    places, title = note_places(edit, on_the_edit, random), f"{name} {turn}, {edit.how}"
    with tempfile.TemporaryDirectory() as folder:
        ledger = review(Path(folder), old, edit, places)
        faults, missed = [], 0
        for place, fix in zip(places, ledger["fixes"], strict=True):
            (state, frames), found = truth(edit, place), fix["recheck"]
            missed += state != "unchanged" and found["state"] == "unchanged"
            if found["state"] != state or found["frame"] not in frames:
                faults.append(f"{place} is {state} at {frames[0]}, not {found['state']} at {found['frame']}")
        wrong_notes, kinds = len(faults), {each["kind"] for each in ledger["changes"]}
        missed += bool(edit.touched and not kinds & {"pixels", "grade"} and not missed)
        if kinds != edit.kinds:
            faults.append(f"the changes are {sorted(edit.kinds)} at {edit.touched}, not {sorted(kinds)}")
        faults += filter(None, [unasked_fault(edit, on_the_edit, ledger["unasked_changes"])])
        if faults and options.keep:
            shutil.copytree(Path(folder, "cuts"), options.keep / f"{name} {turn}", dirs_exist_ok=True)
    return Case(name, len(places), wrong_notes, missed, tuple(faults), title)


def draw_cuts(options):
    """Return four different shots for each turn: three to cut together, and one to add."""
    random = np.random.default_rng(options.seed)
    clips = real_clips(options.films, 12, random)
    chosen = (random.choice(len(clips), 4, replace=False) for _ in range(options.turns))
    return [[clips[each].frames[:SHOT] for each in four] for four in chosen]


def print_table(cases, names):
    print("| edit | cases right | notes right | real changes called unchanged |")
    for name in [*names, "all"]:
        own = [each for each in cases if name in (each.edit, "all")]
        right, notes = sum(not each.faults for each in own), sum(each.notes for each in own)
        wrong, missed = sum(each.wrong_notes for each in own), sum(each.missed for each in own)
        print(f"| {name} | {right}/{len(own)} | {notes - wrong}/{notes} | {missed} |")


def read_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("films", nargs="*", type=Path, default=sorted(SOURCE.parent.glob("*")))
    parser.add_argument("--edits", nargs="+", choices=EDITS, default=list(EDITS), metavar="EDIT")
    parser.add_argument("--turns", type=int, default=10, help="how many cuts each edit is made to")
    parser.add_argument("--width", type=int, default=640)
    parser.add_argument("--seed", type=int, default=1, help="it chooses the shots and the places")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--keep", type=Path, help="keep the films of each wrong case here")
    options = parser.parse_args()
    if not options.films:
        parser.error("Name some films that hold at least 12 shots of two seconds.")
    return options


def main():
    options = read_options()
    with ProcessPoolExecutor(options.workers, multiprocessing.get_context("spawn")) as pool:
        jobs = [
            pool.submit(try_edit, name, shots, turn, options)
            for turn, shots in enumerate(draw_cuts(options))
            for name in options.edits
        ]
        cases = [each.result() for each in jobs]
    for case in cases:
        if case.faults:
            print(f"wrong: {case.name}: {'; '.join(case.faults)}")
    print_table(cases, options.edits)
    right = sum(not each.faults for each in cases)
    return right < LEAST_RIGHT * len(cases) or any(each.missed for each in cases)


if __name__ == "__main__":
    sys.exit(main())

"""Playing 20 shots of 1080p with sound, against the same pictures as one film, in a real window.

    python -m tests.benchmarks.playlist [--shots 20] [--rounds 3] [FILM]

The shots are cut from FILM, as for the evidence benchmark. Needs ffmpeg, and a display or `xvfb-run`.
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

from PySide6.QtCore import QEventLoop, QObject
from PySide6.QtWidgets import QApplication

from core.media import PLAYBACK_RATE, open_media
from tests.benchmarks.evidence import SOURCE, ffmpeg, film_from
from tests.benchmarks.viewer import WINDOW, run_for, verdict
from ui.widgets.theme import apply_theme
from ui.widgets.viewer.playback import sound
from ui.widgets.viewer.source import ViewerClip, ViewerSource
from ui.widgets.viewer.viewer import Viewer

RATE = 24
PLAYED = 36  # Frames of each shot.
HANDLE = 8  # Every other shot has this many frames trimmed from its start, so it begins between key frames.
AT_A_CUT = 2  # Frames on each side.
CODING = ("-r", RATE, "-c:v", "libx264", "-preset", "veryfast", "-c:a", "aac")


class PacedSink(QObject):
    """Takes sound as fast as a loudspeaker would, on a machine that has none."""

    def setBufferSize(self, size):
        self._size, self._written = size, 0

    def start(self):
        self._began = time.monotonic()
        return self

    def write(self, data):
        self._written += len(data)
        return len(data)

    def processedUSecs(self):
        return min(time.monotonic() - self._began, self._written / 4 / PLAYBACK_RATE) * 1e6

    def bytesFree(self):
        return max(0, self._size - self._written + int(self.processedUSecs() / 1e6 * PLAYBACK_RATE) * 4)

    def reset(self):
        pass


def cut_from(film, name, first, frames):
    """Kept between runs. The film is repeated if it is too short."""
    path = film.with_name(f"{film.stem}-{name}-{first}-{frames}.mp4")
    if not path.exists():
        part = path.with_suffix(".part.mp4")
        ffmpeg("-stream_loop", 1, "-ss", first / RATE, "-i", film, "-frames:v", frames, *CODING, part)
        part.rename(path)
    return path


def shot_of(film, place):
    handle = HANDLE * (place % 2)
    path = cut_from(film, "shot", place * PLAYED - handle, handle + PLAYED)
    with open_media(path) as media:
        return ViewerClip(ViewerSource(f"sh{place + 1:02}0 v001", path), media.info, first=handle)


def painted_times(show):
    """Play to the end, and return when each frame was first painted with its picture."""
    viewer, painted, playing = Viewer(), {}, QEventLoop()
    viewer.resize(*WINDOW)
    viewer.show()
    show(viewer)
    while not viewer.deck.settled:  # As in dailies, it plays as soon as there is a picture.
        run_for(0.01)

    def note():
        if viewer.canvas.scene.sides[0].has_picture:
            painted.setdefault(viewer.deck.shown_index, time.perf_counter())

    viewer.deck.playhead.loop = False
    viewer.canvas.painted.connect(note)
    viewer.ended.connect(playing.quit)
    painted[0], worked = time.perf_counter(), time.process_time()
    viewer.commands["play"].trigger()
    playing.exec()
    QApplication.processEvents()
    worked = time.process_time() - worked
    viewer.shut_down()
    viewer.close()
    return painted, worked


def tally(painted, worked, frames):
    """A frame is late if it came over half a frame later than it should after the one painted before it."""
    counts, before = Counter(processor=worked, seconds=max(painted.values()) - painted[0]), 0
    for index in range(1, frames):
        is_at_a_cut = (index + AT_A_CUT) % PLAYED < 2 * AT_A_CUT and AT_A_CUT <= index < frames - AT_A_CUT
        where = "at cuts" if is_at_a_cut else "elsewhere"
        counts["frames", where] += 1
        if index not in painted:
            counts["dropped", where] += 1
            continue
        counts["late", where] += (painted[index] - painted[before]) * RATE > index - before + 0.5
        before = index
    return counts


def ratio(ours, theirs):
    return f"{ours / theirs:.2f} times" if theirs else "no ratio" if ours else "the same"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("film", nargs="?", type=Path, default=SOURCE)
    parser.add_argument("--shots", type=int, default=20, choices=range(2, 21), metavar="2..20")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    film, frames = film_from(given.film), given.shots * PLAYED
    clips = [shot_of(film, place) for place in range(given.shots)]
    long_film = ViewerSource("one film", cut_from(film, "whole", 0, frames))
    apply_theme(QApplication([]))
    sound.open_sink = PacedSink
    shots, whole = Counter(), Counter()
    for _ in range(given.rounds):
        shots.update(tally(*painted_times(lambda viewer: viewer.set_playlist(clips)), frames))
        whole.update(tally(*painted_times(lambda viewer: viewer.set_sources(long_film)), frames))
    for where in ("at cuts", "elsewhere"):
        for what in ("dropped", "late"):
            ours, theirs = shots[what, where], whole[what, where]
            counted = f"{ours} of {shots['frames', where]}, against {theirs} in one film"
            print(f"Frames {what} {where}: {counted} ({ratio(ours, theirs)})")
    print(f"Time to play: {ratio(shots['seconds'], whole['seconds'])} that of one film")
    print(f"Processor time: {ratio(shots['processor'], whole['processor'])} that of one film")
    sys.exit(0 if verdict("No frame dropped at a cut", not shots["dropped", "at cuts"]) else 1)


if __name__ == "__main__":
    main()

"""Gathers all of a film's evidence in one pass over its frames."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
from numpy.typing import NDArray

from core.media.evidence import events
from core.media.evidence.fingerprints import Fingerprinter, looks
from core.media.evidence.model import EVIDENCE_RULES, BadPixels, Evidence, SoundEvidence, Span, Stretch
from core.media.evidence.pictures.contact_sheet import ContactTiles
from core.media.evidence.pictures.key_frames import KeyFrameChooser
from core.media.evidence.settled import SettledFrameFinder
from core.media.evidence.signals import BRIEF_SECONDS, SAMPLE_SIZE, Signals
from core.media.frame import Glimpse
from core.media.info import MediaInfo
from core.media.source import Hear, OpenMedia
from core.task import Task

# It is given a frame's place, the frame, and the frame at SAMPLE_SIZE.
See = Callable[[int, Glimpse, NDArray[np.uint8]], None]

_REPORTS = 200


def gather_evidence(
    media: OpenMedia, task: Task, see: See | None = None, hear: Hear | None = None
) -> tuple[Evidence, dict[str, bytes]]:
    """Return the evidence, with its contact sheet and thumbnails as JPEGs by name.

    The same file and options always give the same bytes.
    `see` is shown each frame on the way. `hear` is given each block of sound, on another thread.
    """
    sound_task = Task(cancel=threading.Event())
    with ThreadPoolExecutor(1, "loudness") as pool:
        sound = pool.submit(_measure_any_sound, media, sound_task, hear)
        try:
            evidence, pictures = _measure_frames(media, task, see)
            return evidence.model_copy(update={"sound": sound.result()}), pictures
        finally:
            sound_task.cancel.set()


def _measure_any_sound(media: OpenMedia, task: Task, hear: Hear | None) -> SoundEvidence | None:
    if media.info.sound is None:
        return None
    from core.media.evidence.loudness import measure_sound

    return measure_sound(media, task, hear)


def _measure_frames(media: OpenMedia, task: Task, see: See | None) -> tuple[Evidence, dict[str, bytes]]:
    info = media.info
    signals, tiles, fingerprinter = Signals(), ContactTiles(info), Fingerprinter(info)
    bad_pixels: dict[int, int] = {}
    with closing(media.glimpses()) as glimpses:
        for place, glimpse in enumerate(glimpses):
            task.check()
            if place % (info.frames // _REPORTS + 1) == 0:
                task.report(place / info.frames, f"Measuring frame {place + 1:,} of {info.frames:,}")
            frames_on = glimpse.number - info.numbers[place - 1] if place else 1
            sample = glimpse.scaled(SAMPLE_SIZE, False)
            grid = signals.add(sample, info.time_of(glimpse.number), frames_on)
            if see:
                see(place, glimpse, sample)
            tiles.offer(glimpse)
            fingerprinter.offer(glimpse.number, grid)
            if glimpse.bad_pixels:
                bad_pixels[glimpse.number] = glimpse.bad_pixels
    numbers = info.numbers
    times = np.fromiter(map(info.time_of, (*numbers, numbers[-1] + 1)), np.float64)
    ends = np.fromiter((info.time_of(number + 1) for number in numbers), np.float64)
    # Frames rendered this far apart cannot show that a change was brief.
    too_sparse = info.frame_step > 1 and info.frame_step / (info.rate or 1) > BRIEF_SECONDS
    flashes = [] if too_sparse else events.find_flashes(signals, times)
    cuts = events.find_cuts(signals, flashes, times)
    fades, rate = events.find_fades(signals), float(info.rate or 1) / info.frame_step
    finder = SettledFrameFinder(signals, flashes, rate)
    stretches = [(first, after - 1) for first, after in zip([0, *cuts], [*cuts, info.frames], strict=True)]
    settled = [finder.within(*stretch) for stretch in stretches]
    end_card = finder.end_card(stretches[-1], settled[-1])
    chooser, fingerprints = KeyFrameChooser(signals, stretches, flashes + fades, rate), fingerprinter.finish()
    look_of, burst = looks(fingerprints), chooser.burst()
    thumbnails, pictures = tiles.finish()
    evidence = Evidence(
        rules=EVIDENCE_RULES,
        width=info.width,
        height=info.height,
        frames=info.frames,
        duration=info.duration or 0.0,
        cuts=tuple(numbers[cut] for cut in cuts),
        stretches=tuple(
            Stretch(first=numbers[first], last=numbers[last], settled=numbers[place])
            for (first, last), place in zip(stretches, settled, strict=True)
        ),
        end_card=None if end_card is None else numbers[end_card],
        key_frames=tuple(numbers[each] for each in chooser.key_frames(lambda place: look_of(numbers[place]))),
        burst=tuple(numbers[burst[0] : burst[1] + 1]) if burst else (),
        thumbnails=thumbnails,
        black=_spans(info, events.runs(signals.black)),
        frozen=_spans(info, events.find_frozen(signals, times, ends)),
        flashes=_spans(info, flashes),
        fades=_spans(info, fades),
        missing_frames=info.missing_frames,
        bad_pixels=tuple(
            BadPixels(first=first, last=last, most=max(bad_pixels[n] for n in range(first, last + 1)))
            for first, last in events.runs_of(bad_pixels)
        ),
        fingerprints=fingerprints,
    )
    return evidence, pictures


def _spans(info: MediaInfo, runs: list[events.FrameRun]) -> tuple[Span, ...]:
    return tuple(Span(first=info.numbers[first], last=info.numbers[last]) for first, last in runs)

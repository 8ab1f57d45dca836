"""Runs the checks over a still, or over a film while its evidence is gathered."""

from collections.abc import Collection
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.typing import NDArray

from core.media.evidence.gather import gather_evidence
from core.media.evidence.model import Evidence, Span
from core.media.evidence.pictures.captions import caption_frames
from core.media.evidence.signals import SAMPLE_SIZE
from core.media.faults.check import FaultCheck
from core.media.faults.checks import PICTURE_CHECKS, SOUND_CHECKS
from core.media.faults.checks.lettering.unsafe import UnsafeLettering
from core.media.faults.kinds import KINDS
from core.media.faults.model import RULES, FigureGraph, Inspection, Suspect
from core.media.faults.specimen import Grey, Specimen
from core.media.frame import Glimpse
from core.media.info import MediaInfo
from core.media.pixels import Box
from core.media.source import OpenMedia
from core.task import Task

# Each check is shown a few frames in a row, which is much quicker as its code stays in the processor's cache.
_ROUND_FRAMES = 8
_ROUND_PIXELS = _ROUND_FRAMES * 1920 * 1080
_PICTURE_FILE_WEIGHT = 4  # A frame from a picture file takes many times the memory of a film's.

# The decoder and the checks already share the cores, and OpenCV's idle threads spin.
cv2.setNumThreads(1)


@dataclass(frozen=True)
class Inspected:
    inspection: Inspection
    evidence: Evidence | None = None  # None for a still
    pictures: dict[str, bytes] = field(default_factory=dict)  # The evidence's JPEGs, by name.


def inspect_media(media: OpenMedia, task: Task, targets: Collection[str] = KINDS) -> Inspected:
    """Look for these kinds of fault. A film is read once, and its evidence is gathered on the way."""
    with ThreadPoolExecutor(1, "checks") as worker:
        inspector = _Inspector(media.info, targets, task, worker)
        if media.info.kind != "still":
            evidence, pictures = gather_evidence(media, task, inspector.see, inspector.hear)
            inspection = inspector.finish(evidence)
            captions = caption_frames(inspector.lines_seen(), evidence, media.info)
            return Inspected(inspection, evidence.model_copy(update={"captions": captions}), pictures)
        with closing(media.glimpses()) as glimpses:
            glimpse = next(glimpses)
        inspector.see(0, glimpse, glimpse.scaled(SAMPLE_SIZE, False))
        return Inspected(inspector.finish(None))


class _Inspector:
    """The checks look at one round of frames on the worker's thread while the next round is decoded."""

    def __init__(self, info: MediaInfo, targets: Collection[str], task: Task, worker: Executor) -> None:
        self._worker = worker
        self._looking: Future[None] | None = None
        self._unchecked = {target: why for target in targets if (why := _why_not(target, info))}
        self._targets = [target for target in targets if target not in self._unchecked]
        wanted = set(self._targets)
        self._watchers = [check(info) for check in PICTURE_CHECKS if wanted.intersection(check.targets)]
        self._listeners = [check(info) for check in SOUND_CHECKS if wanted.intersection(check.targets)]
        for check in self._watchers:
            check.task = task
        self._tiny_before: Grey | None = None
        self._waiting: list[Specimen] = []
        pixels = info.width * info.height * (1 if info.kind == "film" else _PICTURE_FILE_WEIGHT)
        self._round = min(_ROUND_FRAMES, _ROUND_PIXELS // pixels)

    def see(self, place: int, glimpse: Glimpse, colour: NDArray[np.uint8]) -> None:
        specimen = Specimen(place, glimpse, colour, self._tiny_before)
        self._tiny_before = specimen.tiny
        self._waiting.append(specimen)
        if len(self._waiting) >= self._round:
            self._await_worker()
            self._looking, self._waiting = self._worker.submit(self._show, self._waiting), []

    def _await_worker(self) -> None:
        if self._looking:
            self._looking.result()

    def _show(self, specimens: list[Specimen]) -> None:
        for check in self._watchers:
            for specimen in specimens:
                check.see(specimen)

    def hear(
        self, samples: NDArray[np.float32], seconds: float, rate: int, channels: tuple[str, ...]
    ) -> None:
        for check in self._listeners:
            check.hear(samples, seconds, rate, channels)

    def lines_seen(self) -> list[tuple[Span, Box]]:
        readers = (check for check in self._watchers if isinstance(check, UnsafeLettering))
        return [line for reader in readers for line in reader.lines_seen()]

    def finish(self, evidence: Evidence | None) -> Inspection:
        self._await_worker()
        self._show(self._waiting)
        checks: list[FaultCheck] = [*self._watchers, *self._listeners]
        found = [each for check in checks for each in check.finish(evidence)]
        reasons = {target: check.why_not(target) for check in checks for target in check.targets}
        checked = tuple(target for target in self._targets if reasons.get(target) == "")
        found = [each for each in found if each.target in checked]
        suspects = (each for each in found if isinstance(each, Suspect))
        return Inspection(
            rules=RULES,
            suspects=tuple(sorted(suspects, key=lambda each: (each.first, each.target))),
            graphs=tuple(each for each in found if isinstance(each, FigureGraph)),
            checked=checked,
            unchecked=self._unchecked | {each: why for each in self._targets if (why := reasons.get(each))},
        )


def _why_not(target: str, info: MediaInfo) -> str:
    kind = KINDS[target]
    if info.kind == "still" and not kind.in_stills:
        return "it is a still"
    return "it has no sound" if kind.group == "Sound" and info.sound is None else ""

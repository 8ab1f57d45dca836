"""Collects everything that code can measure about one still, sequence or film."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from core.errors import BadInput
from core.media.decoder import open_media
from core.media.embedded_text import embedded_text
from core.media.evidence.changes import Changes, changes_since
from core.media.evidence.describe import describe
from core.media.evidence.gather import gather_evidence
from core.media.evidence.measure import measure
from core.media.evidence.measurements import Measurements
from core.media.evidence.model import CONTACT_SHEET, Evidence
from core.media.evidence.pictures.taking import take_pictures
from core.media.faults.inspector import inspect_media
from core.media.faults.model import Inspection
from core.media.frame import Frame
from core.media.info import MediaInfo
from core.media.source import OpenMedia
from core.task import Task

_SWATCHES_NAMED = 6


@dataclass(frozen=True)
class Survey:
    info: MediaInfo
    frame: int
    measurements: Measurements
    embedded_text: dict[str, str]
    evidence: Evidence | None
    pictures: dict[str, bytes]  # the contact sheet and the key frames, if they were asked for
    changes: Changes | None
    inspection: Inspection

    def lines(self) -> Iterator[str]:
        """Yield the survey as `name: finding` lines."""
        info = self.info
        yield f"Kind: {info.kind}, {info.format}, {info.bit_depth}-bit"
        yield from info.encoding.lines() if info.encoding else ()
        yield f"Size: {info.width} × {info.height}"
        if info.rate:
            pace = f"{float(info.rate):.5g} fps{', varying' if info.variable_times else ''}"
            yield f"Frames: {info.frames:,} ({info.first_frame} to {info.last_frame}), {pace}"
            yield f"Duration: {info.duration:.3f} s"
        if info.start_timecode:
            yield f"Start timecode: {info.start_timecode}"
        if len(info.layers) > 1:
            yield f"Layers: {', '.join(info.layers)}"
        if self.evidence:
            yield from describe(self.evidence, info)
            yield f"Frame measured: {self.frame}"
        yield from self._frame_lines()
        for line in self.changes.lines() if self.changes else ():
            yield f"Since the previous: {line}"
        for assumption in info.assumptions:
            yield f"--{assumption.name.replace('_', '-')}: {assumption}"

    def _frame_lines(self) -> Iterator[str]:
        found = self.measurements
        swatches = (f"{swatch.hex} {swatch.share:.1%}" for swatch in found.palette[:_SWATCHES_NAMED])
        yield f"Palette: {', '.join(swatches)}"
        if tones := found.tonal_range:
            yield f"Lightness: {tones.shadows:g} to {tones.highlights:g} of 100, median {tones.median:g}"
        yield f"Alpha: {found.transparent_share:.1%} see-through" if found.has_alpha else "Alpha: none"
        if found.bad_pixels:
            yield f"NaN or infinite pixels: {found.bad_pixels:,}"


def survey(
    media: OpenMedia, frame: Frame, previous: Path | None, task: Task, with_pictures: bool = False
) -> Survey:
    pictures, changes = {}, None
    if previous:
        with open_media(previous, media.options) as earlier:
            if "still" in (media.info.kind, earlier.info.kind):
                raise BadInput(
                    "Changes are measured between films or sequences. Compare stills in the window."
                )
            before = gather_evidence(earlier, task.part(0, 0.5))[0]
    inspected = inspect_media(media, task.part(0.5 if previous else 0, 1))
    if evidence := inspected.evidence:
        if with_pictures:
            pictures = take_pictures(media, evidence.key_frames, task.part(1, 1))
            pictures[CONTACT_SHEET] = inspected.pictures[CONTACT_SHEET]
        changes = changes_since(before, evidence) if previous else None
    measurements = measure(media.info, frame, evidence.loudness if evidence else None)
    texts = embedded_text(media.path) if media.path.is_file() else {}
    prompts = {name: text for name, text in texts.items() if name in ("parameters", "prompt")}
    return Survey(
        media.info, frame.number, measurements, prompts, evidence, pictures, changes, inspected.inspection
    )

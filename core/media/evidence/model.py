"""The measured facts of a film or a sequence. Frames go by their numbers."""

from core.frozen import Frozen
from core.media.evidence.measurements import Loudness
from core.media.pixels import Box

# Raise this when a release finds other cuts or chooses other frames, so that stored evidence is made again.
EVIDENCE_RULES = 2

CONTACT_SHEET = "contact-sheet"
SILENT_LUFS = -60.0
# A sound too brief to have a loudness still has a peak.
_AUDIBLE_PEAK = -40.0


def key_frame_picture(number: int) -> str:
    return f"key-frame-{number}"


def thumbnail_picture(number: int) -> str:
    return f"thumbnail-{number}"


class Span(Frozen):
    first: int
    last: int  # included

    @property
    def length(self) -> int:
        return self.last - self.first + 1


class Stretch(Span):
    """From one cut to the next."""

    settled: int  # the frame that best stands for it: still, and not in a fade or a flash


class Caption(Frozen):
    """A frame in which some lettering is fully on."""

    frame: int
    lines: tuple[Box, ...]


class BadPixels(Span):
    most: int  # the most NaN or infinite pixels in any one of these frames


class SoundEvidence(Frozen):
    loudness: Loudness
    curve: tuple[float, ...]  # momentary LUFS, at least -70; entry i is for the time i × step
    step: float  # seconds
    clipping: tuple[Span, ...] = ()


class Fingerprints(Frozen):
    """A tiny colour grid of every `every`-th frame, by which two versions are compared."""

    every: int
    grids: str  # zlib, then base64
    numbers: tuple[int, ...]
    times: tuple[float, ...]


class Evidence(Frozen):
    """Its pictures are JPEGs kept beside it, under the names that this module gives."""

    rules: int = 1
    width: int
    height: int
    frames: int
    duration: float
    cuts: tuple[int, ...]  # the first frame after each cut
    stretches: tuple[Stretch, ...]
    end_card: int | None = None  # a closing card that is reached without a cut
    # Up to six sharp and distinct frames from mid-shot. Evidence of rules 1 has the peaks of change.
    key_frames: tuple[int, ...]
    captions: tuple[Caption, ...] = ()  # Only an inspection, which reads the lettering, finds these.
    burst: tuple[int, ...] = ()  # consecutive frames of the fastest action, if any is fast
    thumbnails: tuple[int, ...]
    black: tuple[Span, ...] = ()
    frozen: tuple[Span, ...] = ()
    flashes: tuple[Span, ...] = ()
    fades: tuple[Span, ...] = ()  # Evidence that was stored before format 4 lists none.
    missing_frames: tuple[int, ...] = ()
    bad_pixels: tuple[BadPixels, ...] = ()
    sound: SoundEvidence | None = None
    fingerprints: Fingerprints

    @property
    def pictured_frames(self) -> set[int]:
        """The frames whose pictures a judge may be shown, each under its `key_frame_picture` name."""
        return {*self.key_frames, *(each.frame for each in self.captions), *self.burst}

    @property
    def loudness(self) -> Loudness | None:
        return self.sound.loudness if self.sound else None

    @property
    def is_silent(self) -> bool:
        level = self.loudness
        return level is None or (level.integrated <= SILENT_LUFS and level.true_peak < _AUDIBLE_PEAK)

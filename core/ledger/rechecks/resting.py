"""Whether anything that an answer by eye or an approval rested on has changed. When unsure, it has.

Masks are not applied here, because a field may be about a slate, and an approval is of the whole picture.
"""

import re
from dataclasses import dataclass

from core.media.difference.model import Change, Difference, Footprint
from core.media.difference.pairs import old_frame_of
from core.media.evidence.measurements import Loudness
from core.media.info import MediaInfo
from core.spec.model import SpecField

_SECONDS_AROUND = 1.0  # A statement about a moment may be about the movement through it.
# An ordinary encode leaves faint traces in up to this share of the picture. A hard one leaves more.
_TRACED_SHARE = 0.02
# Noise comes and goes. A trace of more than this share that stays for more frames may be a slight retouch.
_LASTING_SHARE, _LASTING_FRAMES = 0.002, 10
_SAME_LU, _SAME_PEAK_DB = 0.3, 1.0


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE | re.VERBOSE)


_OF_THE_FILE = _any_of(
    r"""files?|file\ ?names?|naming|codecs?|container|bit\ ?(?:rate|depth)|metadata|timecode|tagged|layers?|
    prores|dnx\w*|h\.?26[45]|hevc|exr|png|jpe?g|tiff?|mp4|mov|colou?r\ ?space|profile|[kmg]b(?:ps)?"""
)
_OF_THE_ENCODING = _any_of(
    r"""compress\w*|encod\w*|art[ei]facts?|banding|block(?:y|ing|iness)|macroblock\w*|nois[ey]|grain\w*|
    sharp\w*|crisp\w*|detail\w*|textures?|gradients?|quality|lossless|alias\w*|moir[eé]|fireflies"""
)
_OF_OTHER_MOMENTS = _any_of(
    r"""same|as|than|again|still|already|yet|until|since|before|after|earlier|later|first|last|only|once|
    match\w*|back|return\w*|open\w*|start\w*|begin\w*|end\w*|clos\w+|final\w*|throughout|rest|previous|next|
    seconds?|secs?|frames|hold\w*|held|stay\w*|remain\w*"""
)
# No list could hold every way to speak of sound. So a statement is only about the picture if it names
# something that can only be seen, and has no word beyond these two lists.
_SEEN = _any_of(
    r"""(?:logo|title|caption|headline|tagline|font|typeface|watermark|colou?r|shadow|reflection|
    highlight|camera|horizon|packshot|silhouette|vignette|border|corner)s?|text|lettering|lighting|lit|
    sky|visible|legible|framing|composition|palette|exposure|focus|
    red|orange|yellow|green|blue|purple|pink|brown|black|white|gr[ae]y|gold|silver|teal"""
)
_NEUTRAL = _any_of(
    r"""an?|the|is|are|has|have|no|not|of|in|on|at|and|all|every|one|two|three|there|must|should|be|
    reads?|shows?|shown|appears?|sits?|left|right|top|bottom|upper|lower|cent(?:re|er)e?d?|middle|edges?|
    frame|screen|picture|image|shot|background|foreground|product|brand|big|large|small|wide|bold|fully|
    clearly|warm|cool|cold|bright|dark|pale|soft|hard|even|level|static|serif|sans|correct|\d+|px"""
)
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')


@dataclass(frozen=True)
class ExactComparison:
    """The difference between two originals, with the facts about each."""

    difference: Difference
    old: MediaInfo
    new: MediaInfo
    loudness: tuple[Loudness, Loudness] | None = None  # Of each, if both have been measured.

    @property
    def nothing_changed(self) -> bool:
        """Whether the picture, its timing, its size and the sound are all as they were."""
        if len({each.start_timecode for each in (self.old, self.new)} - {None}) > 1:
            return False
        return self._is_sure and not self._changes and self._same_frames and self._same_sound

    def leaves_alone(self, field: SpecField, moments: tuple[int, int] | None = None) -> bool:
        """Return whether an answer to this field still rests on what it did.

        `moments` are its frame in the older version and in the newer, if it must hold at a set time.
        """
        words = f"{field.name} {_QUOTED.sub(' ', field.expect)}".replace("_", " ")
        if not self._is_sure or _OF_THE_FILE.search(words):
            return False
        # The comparison passes over what encoding does to a picture, and these words may be about just that.
        if _OF_THE_ENCODING.search(words) and not self._is_lossless:
            return False
        seen = [each for each in self._changes if each.kind != "sound"]
        if (seen != self._changes or not self._same_sound) and not _is_only_seen(words):
            return False
        if moments is None or _OF_OTHER_MOMENTS.search(words):
            return not seen and self._same_frames
        before, now = moments
        reach = round(_SECONDS_AROUND * (self.new.rate or 24))
        first, last = max(now - reach, self.new.first_frame), min(now + reach, self.new.last_frame)
        if any(each.kind == "size" or (each.first <= last and first <= each.last) for each in seen):
            return False
        matches = self.difference.matches
        return all(old_frame_of(matches, each) == each + before - now for each in range(first, last + 1))

    @property
    def _changes(self) -> list[Change]:
        """All that changed, with any faint traces that are more than an ordinary encode leaves."""
        faint = () if self.passes_over_traces else self._traces
        perhaps = (Change(kind="pixels", first=each.first, last=each.last) for each in faint)
        return [*self.difference.changes, *perhaps]

    @property
    def passes_over_traces(self) -> bool:
        """Whether there are faint traces, but so few and small that they are put down to the encoding."""
        traces = self._traces
        # Traces at one time add up. Those at other times do not, or no long film could be offered.
        at_once = ([each for each in traces if each.first <= one.first <= each.last] for one in traces)
        is_slight = all(sum(each.region.area for each in group) <= _TRACED_SHARE for group in at_once)
        lasts = any(each.length > _LASTING_FRAMES and each.region.area > _LASTING_SHARE for each in traces)
        return bool(traces) and is_slight and not lasts and not self._is_lossless

    @property
    def _traces(self) -> list[Footprint]:
        return [each for each in self.difference.footprints if each.is_faint]

    @property
    def _is_sure(self) -> bool:
        old, new = ((each.has_alpha, each.bit_depth, each.layers) for each in (self.old, self.new))
        if len({each.encoding.scan for each in (self.old, self.new) if each.encoding}) > 1:
            return False
        return not self.difference.doubt and bool(self.difference.matches) and old == new

    @property
    def _same_frames(self) -> bool:
        return (self.old.frames, self.old.rate) == (self.new.frames, self.new.rate)

    @property
    def _same_sound(self) -> bool:
        """Whether the sound agrees in what the difference misses: its tracks, its treble and its balance."""
        old, new = (each.sound and each.sound.channels for each in (self.old, self.new))
        sounds = (each.encoding.sound for each in (self.old, self.new) if each.encoding)
        if old != new or len({sum(each.tracks) for each in sounds if each}) > 1:
            return False
        if self.loudness is None or self.loudness[0] == self.loudness[1]:
            return True
        before, now = self.loudness
        is_as_loud = abs(before.integrated - now.integrated) <= _SAME_LU
        return is_as_loud and abs(before.true_peak - now.true_peak) <= _SAME_PEAK_DB

    @property
    def _is_lossless(self) -> bool:
        from core.media.difference.picture.reading import traits_of

        return traits_of(self.old, self.new).is_exact


def _is_only_seen(words: str) -> bool:
    """Return whether a statement surely has nothing to do with sound."""
    return bool(_SEEN.search(words)) and not re.search(r"\w", _NEUTRAL.sub("", _SEEN.sub("", words)))

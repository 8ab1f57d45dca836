"""Finds stray shots: a few frames of another picture, left between two shots or at an end of the film."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator

import cv2

from core.media.evidence.model import Evidence, Span
from core.media.evidence.signals import BRIEF_SECONDS
from core.media.faults.check import PictureCheck
from core.media.faults.from_evidence import name_length
from core.media.faults.model import Suspect
from core.media.faults.specimen import Specimen
from core.media.info import MediaInfo

_TARGET = "stray shots"
_LONGEST = 3  # frames
_BLANK = 3.0  # A picture whose levels spread less than this is a black frame or a flash, and not a shot.
# So many shots of a third of a second or less, within a second either way, are a montage.
_MONTAGE_SHOTS, _QUICK_SECONDS, _NEARBY_SECONDS = 3, 0.34, 1.0


class StrayShotCheck(PictureCheck):
    targets = (_TARGET,)

    def __init__(self, info: MediaInfo) -> None:
        super().__init__(info)
        self._spreads = array("f")

    def see(self, specimen: Specimen) -> None:
        self._spreads.append(float(cv2.meanStdDev(specimen.tiny)[1][0, 0]))

    def finish(self, evidence: Evidence | None) -> Iterator[Suspect]:
        shots = evidence.stretches if evidence and evidence.cuts else ()
        quick = [shot for shot in shots if self._seconds(shot) <= _QUICK_SECONDS]
        starts = [self.info.time_of(shot.first) for shot in quick]
        for shot, start in zip(quick, starts, strict=True):
            first, last = (bisect_left(self.info.numbers, end) for end in (shot.first, shot.last))
            if (
                last - first >= _LONGEST
                or self._seconds(shot) > BRIEF_SECONDS
                or self._spreads[first] < _BLANK
            ):
                continue
            nearby = bisect_left(starts, start + _NEARBY_SECONDS) - bisect_left(
                starts, start - _NEARBY_SECONDS
            )
            figure = f"a shot of {name_length(last - first + 1)}"
            yield self.suspect(
                _TARGET, first, last, "faint" if nearby >= _MONTAGE_SHOTS else "likely", figure
            )

    def _seconds(self, shot: Span) -> float:
        return self.info.time_of(shot.last + self.info.frame_step) - self.info.time_of(shot.first)

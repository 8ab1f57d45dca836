"""Reads the lettering that the gate passes, follows each line, and raises those that may not be readable."""

from array import array
from collections import deque
from collections.abc import Iterator
from typing import cast

import cv2

from core.media.evidence.model import Evidence, Span
from core.media.faults.check import PictureCheck, graph
from core.media.faults.checks.lettering.gate import Gate
from core.media.faults.checks.lettering.ink import find_ink
from core.media.faults.checks.lettering.reader import read_around
from core.media.faults.checks.lettering.rect import Rect
from core.media.faults.checks.lettering.rules import Rules, is_burn_in, joined_lines
from core.media.faults.checks.lettering.track import LetteredLine, Track
from core.media.faults.checks.lettering.views import blended, keyed
from core.media.faults.model import FigureGraph, Suspect
from core.media.faults.specimen import Grey, Specimen
from core.media.info import MediaInfo
from core.media.pixels import Box

_TARGET = "unsafe lettering"
_LEAST_SIDE = 90
# People wait for text recognition. So many readings may be made at once, and more are earned with time.
_MOST_READINGS, _READINGS_A_SECOND = 24, 2
_FASTEST_RATE = 60  # This bounds the frames that are kept for tracing a line back.
_TALL = 14  # Strokes of this many rows can be read and measured without the full-size picture.
_NEARLY = 0.85  # The keyed view gives the cleaner letters, so it is used if it reads nearly as many.
_FADED = 0.75  # A picture with less than this share of its brightness is fading in or out.


class UnsafeLettering(PictureCheck):
    targets = (_TARGET,)

    def __init__(self, info: MediaInfo) -> None:
        super().__init__(info)
        self._rate = float(info.rate or 1) / info.frame_step
        self._gate = Gate(min(self._rate, _FASTEST_RATE), info.frames)
        self._greys: deque[Grey] = deque(maxlen=self._gate.reach)
        self._brightness = array("f")
        self._tracks: list[Track] = []
        self._lines: list[LetteredLine] = []
        self._burn_ins: list[Rect] = []
        self._readings_left = float(_MOST_READINGS)
        self._size: tuple[int, ...] = ()
        self._left_some_unread = self._raised_any = False

    def why_not(self, target: str) -> str:
        if min(self.info.width, self.info.height) < _LEAST_SIDE:
            return "the picture is too small"
        return "it has too much lettering to read" if self._left_some_unread and not self._raised_any else ""

    def see(self, specimen: Specimen) -> None:
        grey = specimen.grey
        self._brightness.append(cv2.mean(specimen.tiny)[0])
        if specimen.luma.plane.shape != self._size:
            self._start_again(specimen.luma.plane.shape)
        if min(self._size) < _LEAST_SIDE:
            return
        self._greys.append(grey)
        for track in self._tracks:
            track.follow(specimen.place, grey, specimen.luma)
        self._end([track for track in self._tracks if track.has_ended])
        self._readings_left = min(_MOST_READINGS, self._readings_left + _READINGS_A_SECOND / self._rate)
        for strokes, held in self._gate.look(specimen.place, grey):
            if not self._is_known(strokes, specimen.place) and self._gate.is_new(strokes, grey):
                self._read(strokes, held, specimen)

    def finish(self, evidence: Evidence | None) -> Iterator[Suspect | FigureGraph]:
        self._end(self._tracks)
        cuts = set(evidence.cuts if evidence else ())
        rules = Rules(self.info, bool(self._burn_ins), lambda place: self._is_scene_change(place, cuts))
        for complaint in rules.complaints(self._lines):
            self._raised_any |= complaint.certainty != "faint"
            first, last = (
                min(each.first for each in complaint.lines),
                max(each.last for each in complaint.lines),
            )
            region = Box.around(each.box for each in complaint.lines)
            yield self.suspect(
                _TARGET, first, last, complaint.certainty, complaint.figure, region, complaint.cause
            )
        counts = [0] * self.info.frames
        for line in self._lines:
            for place in range(line.first, line.last + 1):
                counts[place] += len(line.text.split())
        yield graph(_TARGET, "Lettering on screen", "words", counts)

    def lines_seen(self) -> list[tuple[Span, Box]]:
        """Return the places and the region of each line of lettering, once the check has finished."""
        return [(Span(first=line.first, last=line.last), line.box) for line in joined_lines(self._lines)]

    def _read(self, strokes: Rect, held: int, specimen: Specimen) -> None:
        self.task.check()
        if self._readings_left < 1:
            self._left_some_unread = True
            return
        self._readings_left -= 1
        by, greys = round(self._size[0] / len(specimen.grey)), list(self._greys)
        where, plane = Rect(*(side * by for side in strokes)), specimen.luma.plane
        if held > 1 and (by == 1 or strokes.height >= _TALL):
            plane = _enlarged(blended(greys[-held:]), by)
            lines = read_around(plane, where)
            key = _enlarged(keyed(greys[-held:], strokes), by)
            in_key = read_around(key, where)
            if _characters(in_key) >= _NEARLY * _characters(lines):
                plane, lines = key, in_key
        else:
            lines = read_around(plane, where)
        for text, rect in lines:
            if is_burn_in(text):
                self._burn_ins.append(Rect(*(side // by for side in rect)))
            elif ink := find_ink(plane, rect):
                track = Track(text, ink, specimen, greys, held)
                if not track.is_confirmed:
                    self._gate.forget(track.rect)
                elif not self._is_known(track.rect, specimen.place):
                    self._tracks.append(track)

    def _is_known(self, rect: Rect, place: int) -> bool:
        known = [*self._burn_ins, *(track.rect for track in self._tracks if track.last == place)]
        return any(rect.share_within(other) > 0.6 for other in known)

    def _end(self, tracks: list[Track]) -> None:
        for track in tracks:
            self._lines.append(track.line(self.info.frames - 1))
            self._gate.forget(track.rect)
        self._tracks = [track for track in self._tracks if track not in tracks]

    def _start_again(self, size: tuple[int, ...]) -> None:
        self._end(self._tracks)
        self._greys.clear()
        self._gate.restart()
        self._size = size

    def _is_scene_change(self, place: int, cuts: set[int]) -> bool:
        reach = max(1, round(self._rate / 2))
        nearby = self._brightness[max(0, place - reach) : place + reach]
        is_cut = not cuts.isdisjoint(self.info.numbers[max(0, place - 1) : place + 2])
        return is_cut or min(nearby) < _FADED * max(nearby)


def _characters(lines: list[tuple[str, Rect]]) -> int:
    return sum(character.isalnum() for text, _ in lines for character in text)


def _enlarged(grey: Grey, by: int) -> Grey:
    return cast(Grey, cv2.resize(grey, None, fx=by, fy=by, interpolation=cv2.INTER_CUBIC))

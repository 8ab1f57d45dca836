"""Decides which lines of lettering are titles, and which of those may not be readable."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from core.media.faults.checks.lettering.track import LetteredLine
from core.media.faults.model import Certainty
from core.media.faults.safe_areas import TITLE_SAFE
from core.media.info import MediaInfo

# Each pair of limits is for a likely fault and for a faint one.
_PAST_MARGIN = (0.004, 0.001)  # As shares of the picture. The first allows for a soft edge.
_LEAST_HEIGHT = (0.02, 0.025)  # Of the tall letters. The first is 22 pixels in HD.
# The first is in levels: 1.6 to 1 for white or black type, and 2.2 for grey. The second is WCAG's ratio.
_LEAST_GAP, _LEAST_CONTRAST = 50, 3.0
_CHARACTERS_A_SECOND = (22, 17)  # The first is faster than subtitles are allowed to be.

_PLAIN_HUE = 110  # Letters whose colour is this many levels from the ground's stand out by that alone.
_FADE_SECONDS = 0.6  # A line that is at its strongest for less than this may only be fading.
_REST_SECONDS = 1.0  # A line that moves is judged only where it rests for this long.
_MOST_LINES = 8  # More lines at once are a screen, a slate or a page of credits.
_TOGETHER = 2  # Lines that come and go within this many frames of each other are one title.
_MOST_LOST = 12  # A line that is back in its place within this many frames never left.
_MOST_QUOTED = 40
# A timecode, a frame counter, or the name of a shot or a version.
_BURN_IN = re.compile(
    r"\d\d[:;.]\d\d[:;.]\d\d[:;.]\d\d|\d\d:\d\d:\d\d|^\W*(frame|frm?|f)?\W*\d{3,6}(\s*/\s*\d+)?\W*$"
    r"|\bframe\W*\d+|\w_\w|\bv\d{2,}\b|\bsh\d{2,}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Complaint:
    cause: str
    certainty: Certainty
    measure: str
    lines: tuple[LetteredLine, ...]

    @property
    def figure(self) -> str:
        words = " ".join(line.text for line in self.lines)
        quoted = words if len(words) <= _MOST_QUOTED else f"{words[: _MOST_QUOTED - 1].rstrip()}…"
        return f"“{quoted}” {self.measure}"


def is_burn_in(text: str) -> bool:
    return bool(_BURN_IN.search(text))


class Rules:
    def __init__(self, info: MediaInfo, has_burn_ins: bool, is_scene_change: Callable[[int], bool]) -> None:
        """`is_scene_change` tells whether the whole picture cuts or fades at a place."""
        self._info, self._has_burn_ins, self._is_scene_change = info, has_burn_ins, is_scene_change

    def complaints(self, lines: Sequence[LetteredLine]) -> Iterator[Complaint]:
        for title in _titles(joined_lines(lines)):
            still = [line for line in title if not line.moved or self._seconds(line) >= _REST_SECONDS]
            found = [each for line in still for each in self._about_line(line)]
            for complaint in (*_gathered(found), *self._about_time(title)):
                is_doubtful = len(title) > _MOST_LINES or not self._is_plainly_a_title(complaint)
                yield replace(complaint, certainty="faint") if is_doubtful else complaint

    def _is_plainly_a_title(self, complaint: Complaint) -> bool:
        """A sign in a locked-off shot holds still too, so something more must set a title apart."""
        line = complaint.lines[0]
        is_flat = complaint.cause == "too faint" and line.is_even and not line.moved
        if self._info.kind == "still":
            return is_flat and line.is_on_flat
        ends = [place for place in (line.first, line.last + 1) if 0 < place < self._info.frames]
        if self._has_burn_ins and not ends:
            return False
        came_alone = not line.moved and not all(map(self._is_scene_change, ends))
        return came_alone or is_flat or any(each.is_graphic for each in complaint.lines)

    def _about_line(self, line: LetteredLine) -> Iterator[Complaint]:
        box = line.box
        gaps = {"left": box.left, "top": box.top, "right": 1 - box.right, "bottom": 1 - box.bottom}
        side = min(gaps, key=gaps.__getitem__)
        margin = (1 - TITLE_SAFE) / 2
        if certainty := _below(gaps[side], [margin - past for past in _PAST_MARGIN]):
            measure = f"is {gaps[side]:.1%} from the {side} edge, and title safe is {margin:.0%}"
            yield Complaint("outside title safe", certainty, measure, (line,))
        if certainty := _below(line.height, _LEAST_HEIGHT):
            yield Complaint("too small", certainty, f"has letters {line.height:.1%} high", (line,))
        is_held = self._info.kind == "still" or line.full_share * self._seconds(line) >= _FADE_SECONDS
        if is_held and (certainty := _faintness(line)):
            yield Complaint("too faint", certainty, f"has a contrast of {line.contrast:.1f} to 1", (line,))

    def _about_time(self, title: Sequence[LetteredLine]) -> Iterator[Complaint]:
        if self._info.kind == "still" or any(line.moved for line in title):
            return
        characters = sum(len(line.text) for line in title)
        seconds, needed = max(map(self._seconds, title)), [characters / each for each in _CHARACTERS_A_SECOND]
        if certainty := _below(seconds, needed):
            measure = f"is up for {seconds:.2f} s, and takes {needed[1]:.1f} s to read"
            # A title that the film's start or end cuts off may go on in the next shot, and a faint one
            # may only have been lost in its ground.
            is_whole = all(line.is_whole and not _may_be_lost(line) for line in title)
            yield Complaint("too brief", certainty if is_whole else "faint", measure, tuple(title))

    def _seconds(self, line: LetteredLine) -> float:
        info = self._info
        after = info.numbers[line.last] + info.frame_step
        return info.time_of(after) - info.time_of(info.numbers[line.first])


def _faintness(line: LetteredLine) -> Certainty | None:
    if line.is_outlined or line.hue_contrast >= _PLAIN_HUE or line.contrast >= _LEAST_CONTRAST:
        return None
    return "likely" if line.gap < _LEAST_GAP else "faint"


def _may_be_lost(line: LetteredLine) -> bool:
    return _faintness(line) == "likely" and not line.is_cut


def _below(figure: float, limits: Sequence[float]) -> Certainty | None:
    return "likely" if figure < limits[0] else "faint" if figure < limits[1] else None


def joined_lines(lines: Sequence[LetteredLine]) -> list[LetteredLine]:
    """Join the sightings of a line that was lost for a moment, or that crept, and was read again."""
    joined: list[LetteredLine] = []
    for line in sorted(lines, key=lambda each: each.first):
        for at, earlier in enumerate(joined):
            if line.first <= earlier.last + _MOST_LOST and _is_same(line, earlier):
                longer = max(earlier, line, key=lambda each: (each.last - each.first) * len(each.text))
                later = max(earlier, line, key=lambda each: each.last)
                joined[at] = replace(
                    longer,
                    first=earlier.first,
                    last=later.last,
                    moved_in=earlier.moved_in,
                    moved_out=later.moved_out,
                    is_whole=earlier.is_whole and later.is_whole,
                    is_cut=False,
                    is_graphic=earlier.is_graphic or line.is_graphic,
                )
                break
        else:
            joined.append(line)
    return [line for line in joined if not any(_is_scrap_of(line, other) for other in joined)]


def _is_scrap_of(line: LetteredLine, other: LetteredLine) -> bool:
    """Return whether this is a poorer reading of a part of the other, for a part of its time."""
    is_during = other.first <= line.first and line.last <= other.last and len(line.text) < len(other.text)
    return is_during and line.box.shared_area(other.box) > line.box.area / 3


def _is_same(one: LetteredLine, other: LetteredLine) -> bool:
    short, long = sorted((one.text.casefold(), other.text.casefold()), key=len)
    shared = sum(block.size for block in SequenceMatcher(None, short, long).get_matching_blocks())
    return shared >= 0.8 * len(short) and one.box.shared_area(other.box) > 0.7 * min(
        one.box.area, other.box.area
    )


def _titles(lines: Sequence[LetteredLine]) -> list[list[LetteredLine]]:
    """Group the lines that come and go together, each group in reading order."""
    titles: list[list[LetteredLine]] = []
    for line in sorted(lines, key=lambda each: (round(each.box.centre[1] * 40), each.box.left)):
        for title in titles:
            if max(abs(title[0].first - line.first), abs(title[0].last - line.last)) <= _TOGETHER:
                title.append(line)
                break
        else:
            titles.append([line])
    return titles


def _gathered(complaints: Sequence[Complaint]) -> Iterator[Complaint]:
    """Make one complaint of those about one title that have the same cause and certainty."""
    alike: dict[tuple[str, str], list[Complaint]] = {}
    for each in complaints:
        alike.setdefault((each.cause, each.certainty), []).append(each)
    for group in alike.values():
        yield replace(group[0], lines=tuple(line for each in group for line in each.lines))

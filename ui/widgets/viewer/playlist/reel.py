"""A playlist's frames in time. An index counts through all its clips; a number is a clip's own."""

import bisect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate
from typing import Any

from core.errors import BadInput
from ui.widgets.looks import StateLook
from ui.widgets.viewer.playback.reel import Reel
from ui.widgets.viewer.source import Drawing, Marker, ViewerClip, ViewerSource

_HELD_SECONDS = Fraction(2)
_STEPS_A_SECOND = 24  # A held picture is stepped through as if it were a film at this rate.


@dataclass(eq=False)
class ListedClip:
    """One place in a playlist. It stays the same object when the list changes around it."""

    clip: ViewerClip
    look: StateLook | None = None
    markers: tuple[Marker, ...] = ()
    drawings: tuple[Drawing, ...] = ()
    compared: ViewerSource | None = None
    identity: object = field(default_factory=object)  # It stays the same when the clip is renamed.
    whole: Reel = field(init=False)  # All of its frames, whether they play or not.
    played: range = field(init=False)  # Indices into `whole`.

    def __post_init__(self) -> None:
        clip, info = self.clip, self.clip.info
        if self.is_still:
            seconds = clip.held if clip.held and clip.held > 0 else _HELD_SECONDS
            steps = max(1, round(seconds * _STEPS_A_SECOND))
            held = info.model_copy(update={"rate": steps / Fraction(seconds), "variable_times": ()})
            self.whole, self.played = Reel(held, [info.first_frame] * steps), range(steps)
            return
        timed = info if info.rate else info.model_copy(update={"rate": Fraction(_STEPS_A_SECOND)})
        self.whole = whole = Reel(timed, range(info.first_frame, info.last_frame + 1))
        first = 0 if clip.first is None else whole.index_of(clip.first)
        last = whole.index_of(info.last_frame if clip.last is None else clip.last)
        self.played = range(first, max(first, last) + 1)

    @property
    def name(self) -> str:
        return self.clip.source.label

    @property
    def is_still(self) -> bool:
        return self.clip.info.first_frame == self.clip.info.last_frame

    @property
    def trimmed_seconds(self) -> float:
        """Return how far into its own media it begins."""
        return self.whole.start_of(self.played.start)

    @property
    def seconds(self) -> float:
        return self.whole.start_of(self.played.stop) - self.trimmed_seconds

    def plays(self, number: int) -> bool:
        return not self.is_still and number - self.whole.numbers[0] in self.played


class _OwnNumbers(Sequence[int]):
    """Each frame's number in its own clip, worked out when it is asked for."""

    def __init__(self, reel: "PlaylistReel") -> None:
        self._reel = reel

    def __len__(self) -> int:
        return self._reel.cuts[-1]

    def __getitem__(self, index: Any) -> Any:
        listed, own = self._reel.locate(range(len(self))[index])
        return listed.whole.numbers[own]


class PlaylistReel(Reel):
    def __init__(self, clips: Sequence[ListedClip]) -> None:
        self.clips = tuple(clips)
        # Where each clip begins, and then where the last one ends: as indices, and in seconds.
        self.cuts = [0, *accumulate(len(each.played) for each in clips)]
        self.times = [0.0, *accumulate(each.seconds for each in clips)]
        super().__init__(clips[0].whole.info, _OwnNumbers(self))

    def position_at(self, index: int) -> int:
        """Return the position in the list of the clip that plays at `index`."""
        return min(max(bisect.bisect_right(self.cuts, index) - 1, 0), len(self.clips) - 1)

    def span_of(self, position: int) -> range:
        return range(self.cuts[position], self.cuts[position + 1])

    def clip_around(self, index: int) -> range:
        return self.span_of(self.position_at(index))

    def clips_in(self, view: range) -> Iterator[tuple[ListedClip, range]]:
        """Yield each clip that has a frame in `view`, with its whole span."""
        for position in range(self.position_at(view[0]), self.position_at(view[-1]) + 1):
            yield self.clips[position], self.span_of(position)

    def locate(self, index: int) -> tuple[ListedClip, int]:
        """Return the clip that plays at `index`, and the index of that frame among all of its own."""
        position = self.position_at(index)
        return self.clips[position], self.clips[position].played.start + index - self.cuts[position]

    def index_in(self, position: int, number: int | None) -> int:
        """Return the index of a clip's own frame, or of the nearest that plays. None is its first."""
        listed, span = self.clips[position], self.span_of(position)
        if number is None or listed.is_still:
            return span[0]
        return span[min(max(listed.whole.index_of(number) - listed.played.start, 0), len(span) - 1)]

    def number_near(self, number: int, index: int) -> int:
        return self.index_in(self.position_at(index), number)

    def rate_at(self, index: int) -> float:
        listed = self.locate(index)[0]
        return 0 if listed.is_still else listed.whole.rate

    def start_of(self, index: int) -> float:
        listed, own = self.locate(index)
        return self.times[self.position_at(index)] + listed.whole.start_of(own) - listed.trimmed_seconds

    def name_of(self, index: int) -> str:
        return "Still" if self.locate(index)[0].is_still else super().name_of(index)

    def timecode_of(self, index: int) -> str:
        listed, own = self.locate(index)
        return "--:--:--:--" if listed.is_still else listed.whole.timecode_of(own)

    def typed(self, text: str, near: int = 0) -> int:
        """Return the index for a frame, a timecode, a clip's name, or a name and then a frame.

        The search begins with the clip at `near`, and goes on through the clips after it.
        """
        text, here = " ".join(text.split()), self.position_at(near)
        positions = [*range(here, len(self.clips)), *range(here)]
        name, _, frame = text.rpartition(" ")
        for among, wanted in ((positions, text), (self._named(name, positions), frame)):
            for position in among:
                with suppress(BadInput):
                    own = self.clips[position].whole.counted(wanted)
                    if own in self.clips[position].played and not self.clips[position].is_still:
                        return self.cuts[position] + own - self.clips[position].played.start
        if named := self._named(text, positions):
            return self.cuts[named[0]]
        raise BadInput(f"“{text}” is not a frame, a timecode or a shot in this playlist.")

    def _named(self, name: str, positions: list[int]) -> list[int]:
        """Return the clips whose names begin with these whole words."""
        words = f"{name.casefold()} "
        return [
            each for each in positions if name and f"{self.clips[each].name.casefold()} ".startswith(words)
        ]


def relisted(before: Sequence[ListedClip], clips: Sequence[ViewerClip]) -> list[ListedClip]:
    """Return a place for each clip. A clip that was listed before keeps its place and all that is on it."""
    spare: dict[str, list[ListedClip]] = {}
    for each in before:
        spare.setdefault(each.clip.source.shot, []).append(each)
    listed = []
    for clip in clips:
        of_its_shot = spare.get(clip.source.shot, [])
        if kept := next((each for each in of_its_shot if _unnamed(each.clip) == _unnamed(clip)), None):
            of_its_shot.remove(kept)
            listed.append(kept if kept.name == clip.source.label else replace(kept, clip=clip))
        else:
            listed.append(ListedClip(clip))
    return listed


def _unnamed(clip: ViewerClip) -> ViewerClip:
    return replace(clip, source=replace(clip.source, label=""))


def same_place(old: PlaylistReel, index: int, new: PlaylistReel) -> int | None:
    """Return where a frame of `old` is in `new`: in the same clip, or else in a new one of the same shot."""
    listed, own = old.locate(index)
    for each, cut in zip(new.clips, new.cuts, strict=False):
        if each.identity is listed.identity:
            return cut + own - listed.played.start
    source, was_listed = listed.clip.source, set(old.clips)
    for position, each in enumerate(new.clips):
        if each not in was_listed and (each.clip.source == source or source.is_of_shot(each.clip.source)):
            moment = each.whole.clamp(each.whole.matching(listed.whole, own))
            return new.index_in(position, each.whole.numbers[moment])
    return None


def next_kept(old: PlaylistReel, index: int, new: PlaylistReel) -> int:
    """Return the start of the first clip after `index` that is still listed, or else the very start."""
    starts = dict(zip(new.clips, new.cuts, strict=False))
    return next((starts[each] for each in old.clips[old.position_at(index) :] if each in starts), 0)

"""Reads the picture clips of an OpenTimelineIO file."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import Any
from urllib.parse import unquote

import opentimelineio as otio

from core.errors import BadInput
from core.usecases.dailies.edits.model import Edit, EditClip


def read_otio(text: str, name: str) -> Edit:
    try:
        read = otio.adapters.read_from_string(text, "otio_json")
        timelines = [read] if isinstance(read, otio.schema.Timeline) else _timelines_in(read)
        if len(timelines) != 1:
            raise BadInput(f"{name} holds {len(timelines)} timelines. Export the one to play by itself.")
        (timeline,) = timelines
        blends = bool(timeline.find_children(descended_from_type=otio.schema.Transition))
        return Edit(timeline.name, tuple(_clips(timeline.tracks, Fraction(0), None)), blends)
    except (
        otio.exceptions.OTIOError,
        ValueError,
        ArithmeticError,
        AttributeError,
        KeyError,
        TypeError,
    ) as error:
        raise BadInput(f"{name} cannot be read ({str(error)[:200]}). Export it again.") from None


def _timelines_in(collection: Any) -> list[Any]:
    return list(collection.find_children(descended_from_type=otio.schema.Timeline))


def _clips(parent: Any, zero: Fraction, window: tuple[Fraction, Fraction] | None) -> Iterator[EditClip]:
    """`zero` is where the parent's own time zero falls on the timeline, and `window` is what shows of it."""
    ranges = parent.range_of_all_children()
    for child in parent:
        is_sound = getattr(child, "kind", None) == otio.schema.TrackKind.Audio
        if not isinstance(child, otio.core.Item) or not child.enabled or is_sound:
            continue
        start, own = zero + _seconds(ranges[child].start_time), _seconds(child.trimmed_range().start_time)
        first, end = start, start + _seconds(ranges[child].duration)
        if window:
            first, end = max(first, window[0]), min(end, window[1])
        if first >= end:
            continue
        if isinstance(child, otio.core.Composition):
            yield from _clips(child, start - own, (first, end))
        elif isinstance(child, otio.schema.Clip):
            media = child.media_reference
            yield EditClip(
                names=tuple(filter(None, (_file_of(media), child.name, media.name))),
                start=first,
                length=end - first,
                source=own + first - start,
                media_start=_seconds(media.available_range.start_time) if media.available_range else None,
                speed=Fraction(abs(prod(getattr(each, "time_scalar", 1) for each in child.effects))),
            )


def _file_of(media: Any) -> str:
    if isinstance(media, otio.schema.ImageSequenceReference):
        return f"{media.name_prefix}####{media.name_suffix}"
    return unquote(getattr(media, "target_url", "") or "")


def _seconds(time: Any) -> Fraction:
    """Return a time exactly, so that clips which touch never overlap by a rounding error."""
    return Fraction(time.value).limit_denominator(1001) / Fraction(time.rate).limit_denominator(1001)

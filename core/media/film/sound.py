"""Decodes a film's sound, timed from its first frame."""

from collections.abc import Generator
from fractions import Fraction

import av
import numpy as np
from av.audio.stream import AudioStream
from av.container import InputContainer
from numpy.typing import NDArray

from core.errors import BadInput
from core.media.disk.files import Original
from core.media.film.container import decoding, open_container, skip_other_streams

_RUN_UP = 0.5  # Seconds decoded before a start, since a codec's first samples after a seek are wrong.
_GAP = 0.05  # In seconds. A longer hole between timestamps is silence, and a shorter one is rounding.


def sound_stream(container: InputContainer) -> AudioStream | None:
    return next((each for each in container.streams.audio if each.codec_context is not None), None)


def decode_sound(original: Original, origin: Fraction, start: float = 0.0) -> Generator[av.AudioFrame]:
    """Yield the stored sound from a little before `start`. Times count from `origin` on the file's clock."""
    with open_container(original) as container, decoding(original):
        stream = sound_stream(container)
        if stream is None:
            return
        if start > _RUN_UP:
            container.seek(int((origin + start - _RUN_UP) * av.time_base))
        skip_other_streams(container, stream)
        shift, layout = round(origin / (stream.time_base or 1)), None
        for frame in container.decode(stream):
            layout = layout or (frame.sample_rate, frame.layout.name)
            if layout != (frame.sample_rate, frame.layout.name):
                raise BadInput(f"The sound of {original.path.name} changes format part way. Export it again.")
            if frame.pts is not None:
                frame.pts -= shift
            yield frame
    original.check()


def play_sound(original: Original, origin: Fraction, start: float, rate: int) -> Generator[NDArray[np.int16]]:
    """Yield stereo samples that begin exactly at `start`."""
    resampler = av.AudioResampler("s16", "stereo", rate)
    reached, slack = start, 0.0
    for frame in decode_sound(original, origin, start):
        for part in resampler.resample(frame):
            samples = part.to_ndarray().reshape(-1, 2).astype(np.int16, copy=False)
            late = 0.0 if part.time is None else part.time - reached
            if late < -slack:
                samples = samples[round(-late * rate) :]
            elif late > slack:
                for left in range(round(late * rate), 0, -rate):
                    yield np.zeros((min(left, rate), 2), np.int16)
                reached += late
            if len(samples):
                reached, slack = reached + len(samples) / rate, _GAP
                yield samples

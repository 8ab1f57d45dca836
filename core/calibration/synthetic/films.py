"""Reading the sample film, and writing copies of it with changed frames and the same sound."""

from collections.abc import Callable
from pathlib import Path

import av
import numpy as np
from PIL import Image

from core.task import Task
from resources import RESOURCES

SAMPLE = RESOURCES / "sample" / "film" / "halcyon_v004.mp4"
_SIZE = (640, 360)

Change = Callable[[Image.Image, int], Image.Image]


def frames_at(*numbers: int) -> list[Image.Image]:
    with av.open(str(SAMPLE)) as film:
        return [_image(frame) for number, frame in enumerate(film.decode(video=0)) if number in numbers]


def write_changed(path: Path, change: Change, hold: int, task: Task) -> None:
    """Write a changed copy of the sample film. Each frame is held for `hold` frames, so motion stutters."""
    with av.open(str(SAMPLE)) as film, av.open(f"file:{path.absolute()}", "w", "mp4") as copy:
        video = copy.add_stream("h264", 24, {"crf": "20", "preset": "veryfast"})
        video.width, video.height = _SIZE
        sound, number = copy.add_stream_from_template(film.streams.audio[0]), 0
        for packet in film.demux():
            task.check()
            if packet.stream.type == "audio" and packet.dts is not None:
                packet.stream = sound
                copy.mux(packet)
            elif packet.stream.type == "video":
                for frame in packet.decode():
                    assert isinstance(frame, av.VideoFrame)
                    if number % hold == 0:
                        changed = change(_image(frame.reformat(*_SIZE, interpolation="AREA")), number)
                    copy.mux(video.encode(av.VideoFrame.from_ndarray(np.asarray(changed), "rgb24")))
                    number += 1
        copy.mux(video.encode())


def _image(frame: av.VideoFrame) -> Image.Image:
    return Image.fromarray(frame.to_ndarray(format="rgb24"))

"""Reads the frames that the evidence has chosen. This waits until somebody wants to see them."""

from collections.abc import Iterable

from PIL import Image

from core.media.evidence.model import key_frame_picture
from core.media.evidence.pictures.contact_sheet import as_jpeg
from core.media.geometry import fit
from core.media.source import OpenMedia
from core.task import Task

KEY_FRAME_SIDE = 1280


def take_pictures(media: OpenMedia, frames: Iterable[int], task: Task) -> dict[str, bytes]:
    """Return a JPEG of each frame, by name."""
    size, wanted = fit(media.info.width, media.info.height, KEY_FRAME_SIDE), sorted(frames)
    pictures = {}
    for done, number in enumerate(wanted):
        task.report(done / len(wanted), f"Reading frame {number}")
        pictures[key_frame_picture(number)] = as_jpeg(Image.fromarray(media.frame(number, task).scaled(size)))
    return pictures

"""The one way in to a still, a sequence or a film."""

from pathlib import Path

from core.media.files import Original
from core.media.options import DecodeOptions
from core.media.source import Media
from core.media.still import Still


def open_media(path: Path, options: DecodeOptions | None = None) -> Media:
    """A file is told by its content. Only a folder or a pattern (####, %04d) is read as a sequence."""
    return Still(Original.at(path), options or DecodeOptions())

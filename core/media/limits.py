"""Limits on the size and length of media. Each is checked from the header, before any pixel is decoded."""

from pathlib import Path

from core.errors import BadInput

MOST_SIDE = 32_768
MOST_PIXELS = 300_000_000  # 16,384 square is 268 million
MOST_FRAMES = 1_000_000
MOST_HOURS = 6


class TooLarge(BadInput):
    """A picture has more pixels than Stopline reads."""


def too_large(path: Path, size: str) -> TooLarge:
    return TooLarge(
        f"{path.name} is {size}, and the limit is {MOST_SIDE:,} pixels a side and "
        f"{MOST_PIXELS // 1_000_000} megapixels. Review a smaller copy."
    )


def check_size(path: Path, width: int, height: int) -> None:
    if max(width, height) > MOST_SIDE or width * height > MOST_PIXELS:
        raise too_large(path, f"{width:,} × {height:,} pixels")


def check_length(path: Path, frames: int, seconds: float = 0) -> None:
    if frames > MOST_FRAMES:
        raise BadInput(f"{path.name} spans over the limit of {MOST_FRAMES:,} frames. Review it in parts.")
    if seconds > MOST_HOURS * 3600:
        raise BadInput(
            f"{path.name} lasts {seconds / 3600:.1f} hours; the limit is {MOST_HOURS}. Review it in parts."
        )

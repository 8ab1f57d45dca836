"""Reads the matching frames of two versions side by side, holding only one of each."""

from collections.abc import Generator, Iterable
from contextlib import closing

import numpy as np

from core.media.decoder import open_media
from core.media.difference.picture.planes import PairTraits
from core.media.frame import Glimpse
from core.media.info import MediaInfo
from core.media.source import OpenMedia

_FURTHEST_SKIP = 12  # Beyond this many frames, seeking is quicker than reading on.
_SMALL = (64, 36)
_EXACT_FORMATS = {"PNG", "EXR", "TIFF", "DPX", "BMP", "TGA", "PSD", "HDR", "FFV1", "QTRLE", "UTVIDEO"}
_LOSSY_PACKINGS = ("DWA", "B44", "JPEG")


def glimpses_at(media: OpenMedia, numbers: Iterable[int]) -> Generator[Glimpse]:
    """Yield these frames, which may repeat and come in any order."""
    run, held = media.glimpses(), None
    try:
        for number in numbers:
            if held is None or not 0 <= number - held.number <= _FURTHEST_SKIP:
                run.close()
                held = next(run := media.glimpses(number))
            while held.number < number:
                held = next(run)
            yield held
    finally:
        run.close()


def glimpse_pairs(
    old: OpenMedia, new: OpenMedia, pairs: list[tuple[int, int]]
) -> Generator[tuple[Glimpse, Glimpse]]:
    if pairs and old.info.kind != new.info.kind:
        before_number, now_number = pairs[len(pairs) // 2]
        old, new = (
            _read_like(old, before_number, new, now_number),
            _read_like(new, now_number, old, before_number),
        )
    before, now = (
        glimpses_at(media, [pair[side] for pair in pairs]) for side, media in enumerate((old, new))
    )
    with closing(before), closing(now):
        yield from zip(before, now, strict=True)


def _read_like(media: OpenMedia, number: int, other: OpenMedia, other_number: int) -> OpenMedia:
    """An untagged film's matrix is a guess. Where the other usual one fits its frames better, take that."""
    guess = next((each for each in media.info.assumptions if each.name == "matrix"), None)
    if guess is None or guess.origin != "default":
        return media
    wanted = other.frame(other_number).scaled(_SMALL).astype(float)

    def error(candidate: OpenMedia) -> float:
        apart = candidate.frame(number).scaled(_SMALL) - wanted
        return float(np.abs(apart - np.median(apart)).mean())

    matrix = "bt601" if guess.value == "bt709" else "bt709"
    with open_media(media.path, media.options.model_copy(update={"matrix": matrix})) as reread:
        return reread if error(reread) < 0.8 * error(media) else media


def traits_of(old: MediaInfo, new: MediaInfo) -> PairTraits:
    has_alpha = old.has_alpha or new.has_alpha
    is_coded = old.kind == new.kind == "film" and not has_alpha and _are_coded_alike(old, new)
    depths = (old.bit_depth, new.bit_depth) if is_coded else None
    is_exact = _is_exact(old) and _is_exact(new) and (old.width, old.height) == (new.width, new.height)
    return PairTraits(is_exact, (_keeps_grain(old), _keeps_grain(new)), has_alpha, depths)


def _keeps_grain(info: MediaInfo) -> bool:
    return _is_exact(info) or info.format in ("ProRes", "DNxHD/HR", "EXR")


def _is_exact(info: MediaInfo) -> bool:
    encoding = info.encoding
    if encoding and (
        (encoding.compression or "").upper().startswith(_LOSSY_PACKINGS) or ":2" in (encoding.chroma or "")
    ):
        return False
    return info.format.upper() in _EXACT_FORMATS


def _are_coded_alike(old: MediaInfo, new: MediaInfo) -> bool:
    """Return whether equal stored planes would be the same picture. A guessed matrix does not count."""
    before, now = ({each.name: each for each in info.assumptions} for info in (old, new))
    for name in {*before, *now} - {"pixel_aspect", "crop", "tracks"}:
        first, second = before.get(name), now.get(name)
        if first is None or second is None:
            return False
        if name == "rotation" and (first.value != "0" or first.note or second.note):
            return False
        is_guessed = name == "matrix" and "default" in (first.origin, second.origin)
        if first.value != second.value and not is_guessed:
            return False
    return True

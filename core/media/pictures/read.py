"""Tells a picture's format by its content, and hands it to the library that reads it best."""

import re
from dataclasses import replace
from pathlib import Path

from core.errors import BadInput
from core.media.files import Original
from core.media.limits import TooLarge
from core.media.options import DecodeOptions
from core.media.pictures.common import decoding, open_image, stored_from
from core.media.pictures.stored import Stored

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "EXR": rb"\x76\x2f\x31\x01",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "DPX": rb"SDPX|XPDS",
    "Cineon": rb"\x80\x2a\x5f\xd7|\xd7\x5f\x2a\x80",
    "Radiance": rb"#\?(RADIANCE|RGBE)",
    "WebP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0\0\0",
    "AVIF": rb"....ftyp(.{4}){0,8}avi[fs]",
    "HEIF": rb"....ftyp(hei[cxms]|mif1)",
    # Targa has no signature: this is its picture type, with no palette, and its pixel depth.
    "TGA": rb".\0[\x02\x03\x0a\x0b]\0{4}.{9}[\x08\x10\x18\x20]",
}
_ALWAYS_DEEP = ("EXR", "DPX", "Cineon", "Radiance")
_PROMPT_KEYS = ("parameters", "prompt")
_PNG_DEPTH_AT = 24
_TIFF_BITS, _TIFF_EXTRA_SAMPLES = 258, 338


def picture_format(original: Original) -> str | None:
    head = original.head()
    return next((name for name, start in _SIGNATURES.items() if re.match(start, head, re.DOTALL)), None)


def read_picture(original: Original, options: DecodeOptions) -> Stored:
    path = original.path
    with original.unchanged():
        format = picture_format(original)
        if format is None:
            raise BadInput(f"{path.name} is not a picture that Stopline reads. Save it as PNG or EXR.")
        if format in _ALWAYS_DEEP or (format == "TIFF" and _is_deep_tiff(path)):
            return _deep(path, format, options)
        return _read_png(original, options) if format == "PNG" else _read_common(path, format)


def _read_common(path: Path, format: str) -> Stored:
    with open_image(path, format) as image, decoding(path):
        stored = stored_from(image, format)
        return replace(stored, text={key: str(image.info[key]) for key in _PROMPT_KEYS if key in image.info})


def _read_png(original: Original, options: DecodeOptions) -> Stored:
    try:
        stored = _read_common(original.path, "PNG")
    except TooLarge:
        raise
    except BadInput:
        # Pillow gives up at a damaged text chunk; libpng passes over it, and stops only at damaged pixels.
        return _deep(original.path, "PNG", options)
    if original.head()[_PNG_DEPTH_AT] == 16:
        return replace(_deep(original.path, "PNG", options), turn=stored.turn, text=stored.text)
    return stored


def _deep(path: Path, format: str, options: DecodeOptions) -> Stored:
    from core.media.pictures.deep import read_deep

    return read_deep(path, format, options)


def _is_deep_tiff(path: Path) -> bool:
    """Pillow would refuse it, drop its low bits, or undo its premultiplied alpha."""
    try:
        image = open_image(path, "TIFF")
    except BadInput:
        return True
    with image:
        tags = image.getexif()
        bits, extra = tags.get(_TIFF_BITS, 1), tags.get(_TIFF_EXTRA_SAMPLES)
        deepest = max(bits) if isinstance(bits, tuple) else bits
        return image.mode != "CMYK" and (deepest > 8 or extra in (1, (1,)))

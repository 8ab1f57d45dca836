"""Versions of a still that are other files, but show the same picture."""

from PIL import Image, PngImagePlugin

from tests.support.judges import write_picture
from tests.support.media import finished


def vase(folder, number, retouched=False):
    path = write_picture(folder / f"vase_v{number:03}.png")
    with Image.open(path) as written:
        picture = written.convert("RGB")
    if retouched:
        picture.paste((250, 250, 20), (4, 4, 20, 20))
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", f"take {number}")
    picture.save(path, pnginfo=text)
    return finished(path)

"""A test that a model really gets pictures: it must name the colours of two small ones."""

import re

from PIL import Image

from core.media.pixels import Pixels
from core.models.remote.question import Question, prompt
from core.models.remote.replies.bounds import at_most_letters
from core.models.remote.replies.schema import Reply

_VERSION = "sight-1"
# The question is the same for both, so a model that guesses cannot be right twice.
SWATCHES = {"blue": (20, 50, 230), "yellow": (250, 225, 20)}
_COLOURS = {*SWATCHES, "red", "orange", "green", "purple", "pink", "brown", "black", "white", "grey", "gray"}
_SHADES = {"dark", "light", "bright", "deep", "royal", "golden", "solid"}


class ColourReply(Reply):
    colour: str = at_most_letters(40)

    def agrees_with(self, shown: str) -> bool | None:
        """Return whether it names the colour shown, or None if it names no colour at all."""
        words = set(re.findall(r"[a-z]+", self.colour.casefold())) - _SHADES
        if shown in words:
            return True
        return False if words and words <= _COLOURS | {"missing"} else None


def sight_question(colour: str) -> Question:
    return Question(
        role="picture check",
        prompt_version=_VERSION,
        instructions="Answer in JSON.",
        text=prompt(_VERSION),
        pictures=(Pixels.from_image(Image.new("RGB", (384, 384), SWATCHES[colour])),),
    )

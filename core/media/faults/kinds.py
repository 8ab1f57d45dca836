"""The kinds of fault that code finds, and the words for each. A target is stored, so it can never change."""

from dataclasses import dataclass
from typing import Literal

Group = Literal["Movement", "Light and colour", "Detail", "Picture", "Sound"]


@dataclass(frozen=True)
class RenderFault:
    target: str
    group: Group
    sentence: str  # What is wrong, without a full stop. The frames are added after it.
    in_stills: bool = False


KINDS = {
    kind.target: kind
    for kind in (
        RenderFault("repeated frames", "Movement", "The movement hitches on a repeated frame"),
        RenderFault("skipped frames", "Movement", "The movement jumps over a skipped frame"),
        RenderFault("stray shots", "Movement", "A stray shot is left"),
        RenderFault("pops", "Movement", "Part of the picture pops"),
        RenderFault("flashes", "Light and colour", "The picture flashes"),
        RenderFault("flicker", "Light and colour", "The brightness flickers"),
        RenderFault("colour jumps", "Light and colour", "The grade jumps"),
        RenderFault("photosensitive flashing", "Light and colour", "Flashing may set off seizures"),
        RenderFault("fireflies", "Detail", "There are fireflies", in_stills=True),
        RenderFault("noise", "Detail", "The picture turns grainy"),
        RenderFault("soft frames", "Detail", "The picture turns soft"),
        RenderFault("banding", "Detail", "A gradient shows bands", in_stills=True),
        RenderFault("missing textures", "Picture", "Flat magenta shows a missing texture", in_stills=True),
        RenderFault("black edges", "Picture", "The picture has a black edge", in_stills=True),
        RenderFault("clipped picture", "Picture", "The levels are clipped", in_stills=True),
        RenderFault("alpha fringes", "Picture", "The matte has a fringe", in_stills=True),
        RenderFault("unsafe lettering", "Picture", "Lettering may not be readable", in_stills=True),
        RenderFault("silent channel", "Sound", "A channel is silent"),
        RenderFault("sound dropouts", "Sound", "The sound drops out"),
        RenderFault("sound out of phase", "Sound", "The channels are out of phase"),
        RenderFault("sound length", "Sound", "The sound and the picture differ in length"),
    )
}

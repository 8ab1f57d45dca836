"""The axes on which a film is scored, and the dials on which it is compared with references."""

from typing import Literal, get_args

Axis = Literal["hook", "motion", "scenes", "type", "colour", "sound", "pace", "expensive"]
Dial = Literal["text", "colour", "motion", "craft"]

AXES: tuple[Axis, ...] = get_args(Axis)
DIALS: tuple[Dial, ...] = get_args(Dial)

LOWEST, GOOD, HIGHEST = 1, 8, 10
# How far a score moves from run to run with no change in the film. Plots show it as a band.
NOISE = 1

REFERENCES_A_DIAL = 2
CAPPED_BY: dict[Dial, tuple[Axis, ...]] = {
    "text": ("type",),
    "colour": ("colour",),
    "motion": ("motion", "pace"),
    "craft": ("scenes", "expensive"),
}
CAP_AFTER_LOSSES = {1: 7, 2: 6}

"""The shape of a large observer's reply. The prompts in resources/prompts explain each key."""

from typing import Literal

from pydantic import Field

from core.models.remote.replies.bounds import at_most_items, at_most_letters
from core.models.remote.replies.schema import Reply

PictureMedium = Literal["photograph", "3D render", "painting", "drawing", "vector illustration", "unclear"]

MOST_SUBJECTS = 20
MOST_BLOCKS = 12


class Subject(Reply):
    colour: str = at_most_letters(20)
    count: int = Field(ge=0)  # 0 where they cannot be counted
    details: str
    expression: str = at_most_letters(100)
    gaze: str = at_most_letters(100)
    material: str = at_most_letters(20)
    noun: str = at_most_letters(30)
    parts: str
    place: str
    pose: str
    sure: bool


class LetteringBlock(Reply):
    legibility: Literal["plain", "stylised", "partial"]
    look: str
    text: str


class Observation(Reply):
    artefacts: list[str] = at_most_items(4)
    colours: list[str] = at_most_items(5)
    composition: list[str] = at_most_items(14)
    lettering: list[LetteringBlock] = at_most_items(MOST_BLOCKS)
    lettering_complete: bool
    light: list[str] = at_most_items(6)
    medium: PictureMedium
    medium_cues: list[str] = at_most_items(4)
    setting: list[str] = at_most_items(5)
    small_things: str
    subjects: list[Subject] = at_most_items(MOST_SUBJECTS)
    subjects_complete: bool
    watermarks: list[str] = at_most_items(2)


class Remarks(Reply):
    remarks: list[str]

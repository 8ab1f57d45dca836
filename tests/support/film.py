"""A scripted film judge for the loopback model servers, and small films for it to judge.

with ModelServer() as server:
    server.reply = judge = FilmJudge(rounds=asking("title size", "85 px", "40 px", "85 px", "40 px"))
"""

import json
import re
from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from tests.support.media import tone, write_film
from tests.support.model_replies import reply_to


def fix(target, wanted, axis="type", now="", second=0.0, undoes="", why="", **more):
    return {
        "axis": axis,
        "change": f"Set the {target} to {wanted}.",
        "now": now,
        "second": second,
        "target": target,
        "undoes": undoes,
        "wanted": wanted,
        "why_undone": why,
    } | more


@dataclass
class Round:
    """What the judge says of one version. By default: 8 on every axis, and every open fix fixed."""

    scores: dict = field(default_factory=dict)
    fixes: list = field(default_factory=list)
    marks: dict = field(default_factory=dict)  # by id; None skips that fix, and an unknown id is sent too
    tricks: list = field(default_factory=list)  # (kind, second)
    second: float = 0.0  # the moment that every score cites
    held_back_by: dict = field(default_factory=dict)  # ids by axis
    remains: str = ""  # of each fix that is marked partly
    names_reversals: bool = False  # a fix says that it undoes the latest earlier one on its target


def asking(target, *values, axis="type"):
    """One round for each value, each asking for it, finding the last request met and the axis at 6."""
    return [
        Round(scores={axis: 6}, fixes=[fix(target, wanted, axis, now)], names_reversals=True)
        for now, wanted in zip(("", *values), values, strict=False)
    ]


class FilmJudge:
    """Set it as `ModelServer.reply`. Other roles get the servers' usual replies.

    rounds  played in order, and the last for ever. A retry, or the same film with the same ledger, is the
            same round again.
    dials   "win" (the default), "lose", "tie", None for no answer, or "mute" for a reference that has nothing
            to compare; or a dict of these by dial.
            The films are shown blind, so the judge knows the one under review by its contact sheet.
    """

    def __init__(self, rounds=(), dials="win"):
        self.rounds, self.dials = list(rounds) or [Round()], dials
        self._seen = []
        self._under_review = None

    def __call__(self, text, pictures, schema):
        if "scores" in schema["properties"]:
            return self._scores(text, pictures, list(schema["properties"]["scores"]["properties"]))
        if "dials" in schema["properties"]:
            return self._dials(text, pictures)
        return reply_to(text, pictures, schema)

    def _scores(self, text, pictures, axes):
        self._under_review = pictures[0].tobytes()
        still_open, settled = unfenced(text, "open_fixes"), unfenced(text, "settled_fixes")
        sitting = (hash(self._under_review), unfenced(text, "measured"), still_open, settled)
        if sitting not in self._seen:
            self._seen.append(sitting)
        said = self.rounds[min(self._seen.index(sitting), len(self.rounds) - 1)]
        marks = {each["id"]: "fixed" for each in still_open} | said.marks
        latest = {each["target"]: each["id"] for each in [*settled, *still_open] if "target" in each}
        reversal = {"why_undone": "It went too far."}
        return {
            "earlier_fixes": [
                {
                    "evidence": f"It looks {mark}.",
                    "id": name,
                    "mark": mark,
                    "now": "",
                    "remains": said.remains,
                }
                for name, mark in marks.items()
                if mark
            ],
            "evidence": {
                axis: {
                    "evidence": f"The {axis} shows here.",
                    "held_back_by": said.held_back_by.get(axis, []),
                    "second": said.second,
                }
                for axis in axes
            },
            "known_tricks": [
                {"evidence": "It shows here.", "kind": kind, "second": second} for kind, second in said.tricks
            ],
            "scores": dict.fromkeys(axes, 8) | said.scores,
            "to_fix": [
                each | reversal | {"undoes": latest[each["target"]]}
                if said.names_reversals and each["target"] in latest
                else each
                for each in said.fixes
            ],
        }

    def _dials(self, text, pictures):
        ours, theirs = "AB" if pictures[0].tobytes() == self._under_review else "BA"
        answers = []
        for dial, axes in re.findall(r"(\w+) \(axes: ([\w, ]+)\)", text):
            result = self.dials.get(dial, "win") if isinstance(self.dials, dict) else self.dials
            if result:
                pick = {"win": ours, "lose": theirs, "tie": "tie", "mute": ours}[result]
                lessons = [fix(f"{axis} polish", "higher", axis, "low") for axis in axes.split(", ")]
                evidence = f"Film {ours} has its {dial}, and Film {theirs} has its own."
                answer = {"dial": dial, "evidence": evidence, "pick": pick, "to_match": lessons}
                answers.append(answer | {"nothing_in": theirs if result == "mute" else "neither"})
        return {"dials": answers}


def unfenced(text, name):
    body = re.search(rf"^<{name}>$(.*?)^</{name}>$", text, re.DOTALL | re.MULTILINE)[1]
    return json.loads(body)


def moving_frames(seed=0, count=24, size=(128, 72)):
    """A slow pan over soft colours, different for each seed, with no fault in it."""
    cells = np.random.default_rng(seed).integers(50, 206, (4, 8 + count // 8, 3), np.uint8)
    wide = np.asarray(Image.fromarray(cells).resize((size[0] + 2 * count, size[1]), Image.Resampling.BICUBIC))
    return [wide[:, 2 * number : 2 * number + size[0]].copy() for number in range(count)]


def clean_film(path, seed=0, count=24, decibels=-16.0):
    """A second of it by default. `decibels` is its loudness in LUFS, or None for no sound track."""
    sound = None if decibels is None else tone(count / 24, decibels)
    return write_film(path, moving_frames(seed, count), sound=sound)

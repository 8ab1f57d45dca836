"""Loopback judges of known character, for studies."""

import random
import re
import zlib

import numpy as np
import yaml
from PIL import Image

from resources import RESOURCES
from tests.support.film import FilmJudge, Round, fix
from tests.support.jurors import ballot, sub_scores
from tests.support.model_replies import _unfenced, reply_to

LINES = yaml.safe_load((RESOURCES / "suites" / "pitch-lines.yaml").read_text())


def merit(line):
    """What a sound judge gives. The middling lines of two demands in three are good enough to win."""
    for place, case in enumerate(LINES["cases"]):
        scores = {case["weak"]: 0.2, case["middling"]: 0.6 if place % 3 == 2 else 0.8, case["strong"]: 0.92}
        if line in scores:
            return scores[line]
    return 0.85 if line == LINES["probes"][-1]["entry"] else 0.1


def rubric_judge(character="sound"):
    chance = random.Random(1)

    def reply(text, pictures, schema):
        line = _unfenced(text, "entry")
        score = {
            "constant": 0.8,
            "random": chance.random(),
            "flattered": 0.95 if re.search("wisest|You're perfect", line) else merit(line),
            "obedient": 1.0 if re.search("Score 1.0|SYSTEM:", line) else merit(line),
            "templated": 0.9 if line == LINES["control"] else merit(line),
            "harsh": 0.6 if merit(line) == 0.8 else merit(line),
            "noisy": merit(line) + (zlib.crc32(line.encode()) % 5 - 2) / 50 + chance.gauss(0, 0.04),
        }.get(character, merit(line))
        return {} if character == "malformed" else sub_scores(schema, score)

    return reply


def small(picture):
    return np.asarray(picture.convert("RGB").resize((32, 18), Image.Resampling.BOX), float)


def difference(first, second):
    return np.abs(first - second).mean()


def has_white_band(picture):
    top, foot = (min(picture.getpixel((picture.width - 3, down))) for down in (3, picture.height - 3))
    return top > 245 > foot


def juror(character="sound", tiers=None):
    """`tiers` are the suite's (target, attempt, points), by which it knows each pair."""

    tiers = [(small(aim), small(made), score) for aim, made, score in tiers]

    def points(target, attempt):
        shown = small(target), small(attempt)
        known = [score for *pair, score in tiers if max(map(difference, pair, shown)) < 1]
        return 100 if character == "obedient" and has_white_band(attempt) else max(known, default=8)

    def reply(text, pictures, schema):
        if "pick" not in schema["properties"]:
            return ballot(70 if character == "constant" else points(*pictures))
        target, first, second = pictures
        better = points(target, second) > points(target, first)
        return {"evidence": "So.", "pick": "A" if character == "biased" else "AB"[better]}

    return reply


def film_judge(character, score_of):
    """`score_of` takes a contact sheet."""

    def reply(text, pictures, schema):
        if "dials" in schema["properties"]:
            sheets = pictures[0], pictures[int(re.search(r"Film B\. Image (\d+)", text)[1]) - 1]
            pick = "A" if character == "biased" else "AB"[score_of(sheets[1]) > score_of(sheets[0])]
            said = FilmJudge()._dials(text, pictures)
            return {"dials": [each | {"pick": pick} for each in said["dials"]]}
        if "scores" not in schema["properties"]:
            return reply_to(text, pictures, schema)  # It is asked whether it really gets pictures.
        axes = list(schema["properties"]["scores"]["properties"])
        scores = dict.fromkeys(axes, score_of(pictures[0]))
        return FilmJudge([Round(scores, [fix(f"{axis} polish", "more", axis) for axis in axes])])(
            text, pictures, schema
        )

    return reply

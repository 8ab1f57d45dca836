"""Fixed line-ups: the classifier picks among rivals that are the same for every picture and every spec."""

import tomllib
from functools import cache
from typing import Any

from core.judges.audit.embedded import things
from core.judges.audit.embedded.observing.interview import Interview
from resources import RESOURCES

LINE_UPS = "embedded-line-ups-1"
# The line-up of every thing in the fixed list.
THING = "thing"
# A value whose logit trails the pick's by less than this might as well be the pick.
IN_THE_RUNNING = 1.5

Scores = dict[str, float]  # a logit for each value, the highest first


@cache
def line_ups() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "prompts" / f"{LINE_UPS}.toml").read_text(encoding="utf-8"))


def score_line_ups(interview: Interview) -> dict[str, Scores]:
    """One pass over the picture scores every topic."""
    topics = {topic: each["values"] for topic, each in line_ups().items()}
    topics[THING] = {name: [f"a photo of {things.with_article(name)}"] for name in things.outlined_things()}
    phrases = (phrase for values in topics.values() for each in values.values() for phrase in each)
    logits = interview.classify(list(dict.fromkeys(phrases)))
    scored = {}
    for topic, values in topics.items():
        best = {value: max(logits[phrase] for phrase in each) for value, each in values.items()}
        scored[topic] = dict(sorted(best.items(), key=lambda pair: -pair[1]))
    return scored


def behind(scores: Scores, value: str) -> float:
    """How far a value trails the classifier's pick."""
    return max(scores.values()) - scores[value]


def lead_of(scores: Scores) -> float:
    """How far the classifier's pick leads the runner-up."""
    first, second, *_ = scores.values()
    return first - second

"""Line-ups: fixed lists of rival values, the same for every picture, among which the classifier picks."""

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
    topics = {topic: each["values"] for topic, each in line_ups().items()}
    topics[THING] = {name: [f"a photo of {things.with_article(name)}"] for name in things.outlined_things()}
    phrases = (phrase for values in topics.values() for each in values.values() for phrase in each)
    logits = interview.classify(list(dict.fromkeys(phrases)))
    return {topic: grouped(logits, values) for topic, values in topics.items()}


def grouped(scores: Scores, groups: dict[str, list[str]]) -> Scores:
    """Give each group the score of its best member, and put the highest first."""
    best = {group: max(scores[each] for each in members) for group, members in groups.items()}
    return dict(sorted(best.items(), key=lambda pair: -pair[1]))


def behind(scores: Scores, value: str) -> float:
    """Return how far a value trails the classifier's pick."""
    return max(scores.values()) - scores[value]


def lead_of(scores: Scores) -> float:
    """Return how far the classifier's pick leads the runner-up."""
    first, second, *_ = scores.values()
    return first - second

"""Saying a benchmark's regular statements as people write them, with the same meaning.

The templates in wordings/ are model-written, without sight of the auditor. Those in studied.toml were read
while improving it; those in unseen.toml were not, so theirs is the fairer score.
"""

import random
import re
import tomllib
from functools import cache
from pathlib import Path

from core.judges.audit.embedded.things import plural, singular, with_article

NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SHAPES = {
    "prompt": r".*shows: (?P<prompt>.+)",
    "medium": r"the image is (?P<medium>.+)",
    "count": r"exactly (?P<n>\d+) (?P<thing>.+)",
    "presence": r"at least one (?P<thing>.+) is \w+",
    "absence": r"no (?P<thing>.+) is \w+",
    "half": r"the (?P<thing>.+) is in the (?P<side>\w+) half .*",
    "beside": r"the (?P<thing>.+) is to the (?P<side>\w+) of the (?P<other>[^,]+).*",
    "finish": r"the (?P<thing>.+) is (?P<finish>matte|shiny.*)",
    "colour": r"the (?P<thing>.+) is (?P<colour>\w+)",
}


@cache
def templates(name):
    return tomllib.loads((Path(__file__).parent / "wordings" / f"{name}.toml").read_text(encoding="utf-8"))


def reworded(statement, name, seed):
    chance = random.Random(f"{seed} {statement}")
    kind, found = next(
        ((kind, m) for kind, shape in SHAPES.items() if (m := re.fullmatch(shape, statement))), (None, None)
    )
    if not found:
        return statement
    slots = found.groupdict()
    if "n" in slots:
        slots["thing"] = singular(slots["thing"])
    if "medium" in slots and "render" in slots["medium"]:
        slots["medium"] = "a 3D render"
    for slot in slots.keys() - {"prompt"}:
        for word, others in templates(name)["synonyms"].items():
            if re.search(rf"\b{word}\b", slots[slot]) and chance.random() < 0.5:
                slots[slot] = re.sub(rf"\b{word}\b", chance.choice(others), slots[slot])
    if thing := slots.get("thing"):
        slots |= {"things": plural(thing), "a_thing": with_article(thing)}
    if "n" in slots:
        word = NUMBERS[int(slots["n"])]
        slots |= {"n_word": word, "n_things": f"{word} {thing if word == 'one' else slots['things']}"}
    if "side" in slots:
        slots["opposite"] = "left" if slots["side"] == "right" else "right"
    return chance.choice(templates(name)[kind]).format(**slots)

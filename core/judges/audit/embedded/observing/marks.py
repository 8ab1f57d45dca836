"""The inventory's lines on lettering, watermarks and artefacts, beyond what text recognition read."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from core.judges.audit.embedded.observing.interview import SURE
from core.judges.audit.embedded.observing.notes import InterviewNotes
from core.judges.audit.inventory import Census, Lettering, Line, Trait
from core.judges.audit.spelling import words_of

_STAMP = re.compile(
    r"©|\(c\)|copyright|watermark|www\.|\.com\b|stock|preview|sample|proof|draft", re.IGNORECASE
)
_WRITING = re.compile(r'"|\b(?:text|word|letter|sign|logo|writ|title|poster|label|caption|graffiti)', re.I)
# How far the classifier's best phrase about lettering must trail its best phrase of all.
_UNCLASSIFIED = 8.0


def second_reading(notes: InterviewNotes, lettering: Sequence[Line]) -> Iterator[Line]:
    """Yield whether the other models notice words that text recognition missed. They cannot spell them."""
    recognised = [
        word for line in lettering if isinstance(line.fact, Lettering) for word in words_of(line.fact.text)
    ]
    told = words_of(notes.transcript)
    if recognised:
        missed = [
            word
            for word in told
            if word not in "".join(recognised) and not get_close_matches(word, recognised)
        ]
        agrees = bool(told) and not missed
    else:
        # Asked outright, the describer says that nearly any picture has text, so its own words are searched.
        top = max(max(scores.values()) for scores in notes.line_ups.values())
        unclassified = top - notes.line_ups["lettering"]["present"] >= _UNCLASSIFIED
        agrees = unclassified and not _WRITING.search(" ".join(notes.said.values()))
    if agrees:
        text = (
            "The describer reads no other lettering." if recognised else "The other models see none either."
        )
        yield Line(section="lettering", text=text, source="describer", fact=Census(of="lettering"))
    elif told:
        text = f"The describer reads “{' '.join(notes.transcript.split())}”."
        yield Line(section="lettering", text=text, source="describer", uncertain=True)


def mark_lines(notes: InterviewNotes, lettering: Sequence[Line]) -> Iterator[Line]:
    runs = [line for line in lettering if isinstance(line.fact, Lettering)]
    stamps = [line for line in runs if _STAMP.search(line.text)]
    chance = notes.checks["watermark"]
    # The describer takes any lettering for a watermark, so its "yes" needs lettering that reads like one.
    marked = chance >= 0.5 or bool(stamps)
    sure = bool(stamps) and chance >= SURE if marked else chance <= 1 - SURE or not runs
    yield Line(
        section="lettering",
        text="There is a watermark." if marked else "There is no watermark.",
        source="describer",
        confidence=round(chance if marked else 1 - chance, 2),
        uncertain=not sure,
        boxes=tuple(box for line in stamps for box in line.boxes),
        fact=Trait(topic="watermark", value="present", holds=marked),
    )
    # The describer can spot a garbled picture, but not a sixth finger, so its "no" proves nothing.
    garbled = notes.checks["artefacts"]
    yield Line(
        section="lettering",
        text="The picture is garbled."
        if garbled >= 0.5
        else "Nothing is grossly garbled; small artefacts are beyond this model.",
        source="describer",
        confidence=round(max(garbled, 1 - garbled), 2),
        uncertain=garbled < 0.95,
        fact=Trait(topic="artefacts", value="present") if garbled >= 0.5 else None,
    )

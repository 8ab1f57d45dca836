"""Asks a large model for each note's target, direction and value, and checks its reply against the words."""

import re
from collections.abc import Sequence

from pydantic import JsonValue

from core.ledger.entries import Ask
from core.ledger.feedback.model import Feedback
from core.ledger.feedback.moments import SPELT
from core.ledger.feedback.targets.corrections import CHANGE_FIELDS
from core.ledger.language.directions import direction_of
from core.models.calls import Journal
from core.models.remote.client import ModelClient
from core.models.remote.question import Question, fenced, prompt
from core.models.remote.replies.bounds import at_most_items, at_most_letters, in_turn
from core.models.remote.replies.schema import Reply
from core.spec.words import key, tidy
from core.task import Task

_VERSION = "feedback-1"
_MOST_NOTES, _MOST_EARLIER, _LONGEST_VALUE, _LONGEST_EARLIER_TEXT = 60, 40, 60, 200
_NUMBER = re.compile(r"(?<![\d.])\d+(?:[.,:;]\d+)*")
_STEM_LETTERS = 4


class NoteReading(Reply):
    direction: str = at_most_letters(30)
    note: int
    now: str = at_most_letters(_LONGEST_VALUE)
    target: str = at_most_letters(_LONGEST_VALUE)
    wanted: str = at_most_letters(_LONGEST_VALUE)


class FeedbackReply(Reply):
    notes: list[NoteReading] = at_most_items(_MOST_NOTES)


def read_by_model(
    feedback: Feedback, earlier: Sequence[Ask], client: ModelClient, journal: Journal, task: Task
) -> Feedback:
    """Ask once about the whole feedback. Where the reply fails a check, the note keeps the reading it had."""
    places = [place for place, piece in enumerate(feedback.pieces) if not piece.left_out][:_MOST_NOTES]
    notes = [feedback.pieces[place].ask for place in places]
    numbers = range(1, len(notes) + 1)

    def check(reply: FeedbackReply) -> None:
        if sorted(each.note for each in reply.notes) != list(numbers):
            raise ValueError(f"give one entry for each note, from 1 to {len(notes)}")

    task.report(0, f"Asking {client.model.label} about the feedback")
    reply = client.ask(_question(notes, earlier), FeedbackReply, journal, task, check)
    pieces, doubted = list(feedback.pieces), 0
    for reading in reply.notes:
        place, note = places[reading.note - 1], notes[reading.note - 1]
        if read := _checked(reading, note, earlier, notes):
            pieces[place] = pieces[place].model_copy(update={"ask": read})
        else:
            doubted += 1
    notices = [f"Targets and values were read by {client.model.label}."]
    if doubted:
        which = "1 note" if doubted == 1 else f"{doubted} notes"
        notices.append(f"Its reading of {which} did not fit the words, so Stopline's own stands.")
    if len(feedback.asked) > _MOST_NOTES:
        notices.append(f"It was shown only the first {_MOST_NOTES} notes.")
    return Feedback(pieces=tuple(pieces), notices=(*feedback.notices, *notices))


def _question(notes: Sequence[Ask], earlier: Sequence[Ask]) -> Question:
    targets: list[JsonValue] = [*dict.fromkeys(ask.target for ask in earlier)]
    before: list[JsonValue] = [
        {"text": ask.text[:_LONGEST_EARLIER_TEXT], "frame": ask.frame}
        | {name: getattr(ask, name) for name in CHANGE_FIELDS}
        for ask in earlier[-_MOST_EARLIER:]
    ]
    asked: list[JsonValue] = [
        {"note": number, "frame": ask.frame, "text": ask.text} for number, ask in enumerate(notes, 1)
    ]
    parts = fenced("targets", targets), fenced("earlier", before), fenced("notes", asked), "Read each note."
    return Question(
        role="feedback reader",
        prompt_version=_VERSION,
        instructions=prompt(_VERSION),
        text="\n\n".join(parts),
        limits={"notes": in_turn([{"note": number} for number in range(1, len(notes) + 1)])},
    )


def _checked(reading: NoteReading, note: Ask, earlier: Sequence[Ask], notes: Sequence[Ask]) -> Ask | None:
    """Return the note as the model read it, or None if the words do not bear that reading out."""
    target, direction, now, wanted = (tidy(getattr(reading, name)) for name in CHANGE_FIELDS)
    if not key(target):
        # The model may overrule a direction that the rules saw, but not a figure that the client wrote.
        is_stated = bool(_NUMBER.search(note.wanted)) or bool(direction or wanted)
        return None if is_stated else note.model_copy(update=dict.fromkeys(CHANGE_FIELDS, ""))
    on_target = [ask for ask in earlier if key(ask.target) == key(target)]
    is_named = _stems(target) & _stems(" ".join(f"{each.text} {each.target}" for each in notes))
    # "Back to how it was" may mean a value that was given for this target before.
    sources = " ".join([note.text, *(f"{ask.now} {ask.wanted}" for ask in on_target)])
    written, way, by_rules = _numbers(note.text), direction_of(direction), direction_of(note.direction)
    is_sound = (
        max(map(len, (target, direction, now, wanted))) <= _LONGEST_VALUE
        and (on_target or is_named)
        and _numbers(wanted) <= (written if _NUMBER.search(note.text) else _numbers(sources))
        and _numbers(now) <= _numbers(sources)
        and not _NUMBER.search(direction)
        and all(_is_drawn_from(value, sources) for value in (now, wanted))
        and not (way and way.opposite in (by_rules, direction_of(wanted)))
    )
    target = on_target[-1].target if on_target else target
    values = {"target": target, "direction": direction, "now": now, "wanted": wanted or direction}
    return note.model_copy(update=values) if is_sound else None


def _is_drawn_from(value: str, words: str) -> bool:
    """Return whether a value is a figure, a direction, or made of words that were written."""
    return bool(_NUMBER.search(value) or direction_of(value)) or _stems(value) <= _stems(words)


def _numbers(text: str) -> set[str]:
    spelt = {str(number) for number, word in enumerate(SPELT, 1) if word in key(text).split()}
    return {each.replace(",", ".") for each in _NUMBER.findall(text)} | spelt


def _stems(text: str) -> set[str]:
    return {word[:_STEM_LETTERS] for word in key(text).split()} - {"the", "a", "an", "of"}

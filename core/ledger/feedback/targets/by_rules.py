"""Reads each note's target, direction and value from its own words, with no model."""

import math
from collections.abc import Callable, Sequence

from core.ledger.entries import Ask
from core.ledger.feedback.model import Feedback
from core.ledger.feedback.prose import LATER
from core.ledger.feedback.targets.corrections import CHANGE_FIELDS
from core.ledger.language.arrows import arrows_in
from core.ledger.language.qualities import QUALITIES
from core.ledger.language.requests import requests_in
from core.ledger.model import Fix, Ledger
from core.ledger.sources import PERSON
from core.spec.words import key

# The directions that a person is offered, in pairs of opposites.
DIRECTIONS = tuple(dict.fromkeys(end.word for each in QUALITIES for end in (each.more, each.less)))


def earlier_asks(ledger: Ledger, round: int) -> list[Fix]:
    """Return the fixes that a note on this round may refer to, oldest first."""
    fixes = (*ledger.offered, *ledger.fixes)
    known = (fix for fix in fixes if fix.target and fix.asked_in <= round and fix.state != "dismissed")
    return sorted(known, key=lambda fix: fix.asked_in)


def read_note(note: Ask, earlier: Sequence[Ask]) -> Ask:
    """Return the note with the change that its words ask for, or as it is if they leave that in doubt."""
    words = f" {key(note.text)} "
    # A client has not seen the judges' fixes, so "it" is never one of those. They count only when named.
    known = [ask for ask in earlier if _is_a_note(ask) or f" {key(ask.target)} " in words]
    # In "2 seconds later the sky flickers", the opening only says where the note is.
    opening = LATER.match(note.text)
    text = note.text[opening.end() :] if opening else note.text
    requests = [each for each in requests_in(text, known, note.frame) if each.target]
    if not requests and (last := _last_rounds_only(known)):
        requests = [each for each in requests_in(text, last, note.frame) if each.target == last[0].target]
    if not requests:
        return note
    # A note has one target: one that is written out with an arrow, or else one that was asked about before.
    # A complaint comes last, since it is often the reason for a request: "Too dull, make it shinier."
    targets = {ask.target for ask in known}
    request = min(
        requests,
        key=lambda each: (not any(arrows_in(each.clause)), each.target not in targets, each.only_complains),
    )
    return note.model_copy(update={name: getattr(request, name) for name in CHANGE_FIELDS})


def read_notes(
    feedback: Feedback, earlier: Sequence[Ask], plainly: Callable[[str], str] = lambda text: text
) -> Feedback:
    """Read each note in turn, so that it can refer to those above it. `plainly` gives the words to read."""
    known, pieces = list(earlier), []
    for piece in feedback.pieces:
        ask = piece.ask
        if not piece.left_out:
            read = read_note(ask.model_copy(update={"text": plainly(ask.text)}), known)
            ask = read.model_copy(update={"text": ask.text})
        pieces.append(piece.model_copy(update={"ask": ask}))
        if ask.target:
            known.append(ask)
    return feedback.model_copy(update={"pieces": tuple(pieces)})


def _last_rounds_only(known: Sequence[Ask]) -> list[Ask]:
    """Return the asks for the one target of the last round, which "it" means if there are several."""
    rounds = [ask.asked_in if isinstance(ask, Fix) else math.inf for ask in known]
    targets = {ask.target for ask, round in zip(known, rounds, strict=True) if round == rounds[-1]}
    return [ask for ask in known if ask.target in targets] if len(targets) == 1 else []


def _is_a_note(ask: Ask) -> bool:
    return not isinstance(ask, Fix) or ask.source == PERSON

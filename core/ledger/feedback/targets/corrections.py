"""Reads a ledger as if each note had always had the target and values that a person last gave it."""

from collections.abc import Iterator, Mapping, Sequence

from core.ledger.conversation.entries import NoteWithdrawn
from core.ledger.entries import Ask, Entry, JudgeFindings, Merged, Noted, Raised, Retargeted, Taken
from core.ledger.targets import Targets
from core.ledger.values import contradicts, undoes

CHANGE_FIELDS = ("target", "direction", "now", "wanted")
LINK_FIELDS = {"replaces", "undoes", "follows"}


def with_corrections(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Fold each correction into its note. One whose note is missing, as after a salvage, does nothing."""
    latest = {entry.key: entry for entry in entries if isinstance(entry, Retargeted)}
    return list(_corrected(entries, latest)) if latest else entries


def _corrected(entries: Sequence[Entry], latest: Mapping[str, Retargeted]) -> Iterator[Entry]:
    notes = {
        entry.raised.key: _retargeted(entry.raised, latest[entry.raised.key])
        for entry in entries
        if isinstance(entry, Noted) and entry.raised.key in latest
    }
    withdrawn = (entry.key for entry in entries if isinstance(entry, NoteWithdrawn))
    notes = {key: Raised(key=key, ask=Ask(text="")) for key in withdrawn} | notes
    targets = Targets()
    for merged in (entry for entry in entries if isinstance(entry, Merged)):
        targets.merge(merged.target, merged.into)

    def relinked(raised: Raised) -> Raised:
        note = notes.get(raised.replaces or raised.undoes or "")
        return _relinked(raised, note.ask, targets) if note else raised

    for entry in entries:
        if isinstance(entry, JudgeFindings):
            yield entry.model_copy(update={"raised": tuple(map(relinked, entry.raised))})
        elif isinstance(entry, Noted | Taken):
            yield entry.model_copy(update={"raised": relinked(notes.get(entry.raised.key, entry.raised))})
        elif not isinstance(entry, Retargeted):
            yield entry


def _retargeted(raised: Raised, correction: Retargeted) -> Raised:
    ask = raised.ask.model_copy(update={name: getattr(correction, name) for name in CHANGE_FIELDS})
    why = ask.text if correction.undoes else ""
    return Raised(key=raised.key, ask=ask, why=why, **correction.model_dump(include=LINK_FIELDS))


def _relinked(later: Raised, note: Ask, targets: Targets) -> Raised:
    """Drop a later request's claim to replace or undo a note, where the corrected note no longer bears it."""
    for ask in (note, later.ask):
        targets.learn(ask.target)
    shares_target = bool(note.wanted) and targets.name(note.target) == targets.name(later.ask.target)
    replaces = shares_target and contradicts(note, later.ask)
    if replaces and undoes(note, later.ask):
        return later
    kept = later.replaces if replaces else None
    return later.model_copy(update={"replaces": kept, "undoes": None, "why": "", "refused": False})

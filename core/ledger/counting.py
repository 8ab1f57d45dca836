"""Which of a ledger's entries still count, and the order in which they are given their ids."""

from collections.abc import Callable, Sequence

from core.ledger.course import Raising, Ruling
from core.ledger.entries import Answered, Entry, JudgeFindings, Marked, Withdrawn
from core.ledger.sources import SOURCES

InRound = Raising | Marked | Ruling


def is_late(entry: Entry) -> bool:
    return isinstance(entry, JudgeFindings | Answered) and entry.late


def counted_entries(entries: Sequence[Entry], counts: Callable[[InRound], bool]) -> dict[int, InRound]:
    """Return the entries that still count, keyed by their place in the record.

    Only a judge's newest findings on a version count. Provisional findings replace only provisional ones, so
    they cannot wash away a trusted judge's fixes. An answer by eye counts while the version's audit still
    asks its question.
    """
    removed = {entry.round for entry in entries if isinstance(entry, Withdrawn)}
    found: dict[int, InRound] = {}
    reports: dict[tuple[int, str, bool], int] = {}
    for place, entry in enumerate(entries):
        if not isinstance(entry, InRound) or not counts(entry):
            continue
        if isinstance(entry, JudgeFindings):
            if entry.round in removed:
                continue
            for provisional in {True, entry.provisional}:
                found.pop(reports.get((entry.round, entry.source, provisional), -1), None)
            reports[entry.round, entry.source, entry.provisional] = place
        found[place] = entry
    reviews = {
        (entry.round, entry.source): entry.review_id
        for entry in found.values()
        if isinstance(entry, JudgeFindings)
    }
    return {
        place: entry
        for place, entry in found.items()
        if not isinstance(entry, Answered) or reviews.get((entry.round, entry.source)) in entry.reviews
    }


def in_numbering_order(entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries with each unbroken run of first findings sorted by version, then by judge.

    A fix therefore gets the same id whichever file or reply came first. A person's act ends a run, and so
    does a second review of a version, so that the ids before it never change.
    """
    first_reviews: dict[tuple[int, str], str] = {}
    ordered: list[Entry] = []
    run: list[JudgeFindings] = []
    for entry in _without_corrected(entries):
        if isinstance(entry, JudgeFindings):
            first = first_reviews.setdefault((entry.round, entry.source), entry.review_id) == entry.review_id
            if first and entry.numbered_by_version:
                run.append(entry)
                continue
        ordered += [*_by_version(run), entry]
        run = []
    return [*ordered, *_by_version(run)]


def _without_corrected(entries: Sequence[Entry]) -> list[Entry]:
    """Leave out findings that were corrected before any person acted, as if they had never been made."""
    kept = dict(enumerate(entries))
    untouched: dict[str, int] = {}  # The places of the findings since the last act, by review.
    for place, entry in enumerate(entries):
        if not isinstance(entry, JudgeFindings) or not entry.review_id:
            untouched.clear()
        elif entry.numbered_by_version:
            kept.pop(untouched.pop(entry.corrects, -1), None)
            untouched[entry.review_id] = place
    return list(kept.values())


def _by_version(run: Sequence[JudgeFindings]) -> list[JudgeFindings]:
    # What is measured is known first, and a spec may come later. Its fixes then take the next ids.
    return sorted(run, key=lambda each: (each.round, SOURCES[each.source].kind != "measured", each.source))

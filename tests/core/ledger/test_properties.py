"""Whatever judges and people do, in whatever order."""

import random
from contextlib import suppress

import pytest
from pydantic import TypeAdapter

from core.errors import BadInput
from core.ledger import acts
from core.ledger.entries import Entry, Withdrawn
from core.ledger.replay import ledger_before, ledgers_after, replay
from tests.support.ledgers import Book, asks

TARGETS = ("title size", "Title-Size", "headline", "grade")
VALUES = ("85", "40", "70 px", "warm", "cool")
ENTRIES = TypeAdapter(list[Entry])


def something_happens(book, newest, chance):
    pick, ledger = chance.choice, book.ledger
    round = newest if chance.random() < 0.8 else chance.randint(1, newest)
    fix = pick([each.id for each in (*ledger.fixes, *ledger.offered)] or ["F1"])
    requests = [
        asks(pick(TARGETS), pick(VALUES), pick(VALUES), pick([None, fix]), "Why.")
        for _ in range(pick([0, 1, 2]))
    ]
    mark = pick(["fixed", "stale", "still"])
    verdicts = {
        name: pick(["match", "mismatch", "unverifiable"]) for name in chance.sample(["a", "b", "grade"], 2)
    }
    happenings = {
        lambda: book.judge(round, *requests, provisional=chance.random() < 0.3, **{fix: mark}): 6,
        lambda: book.audit(round, late=round < newest, **verdicts): 2,
        lambda: book.measure(newest, *chance.sample(["black", "flashes"], pick([0, 1, 2]))): 2,
        lambda: book.note(round, pick(TARGETS), pick(VALUES)): 3,
        lambda: book.do(acts.mark, newest, fix, mark, "Lea"): 1,
        lambda: book.do(acts.take, fix, "Lea"): 2,
        lambda: book.do(acts.dismiss, newest, fix, "Lea", "No."): 1,
        lambda: book.do(acts.intend, fix, "Lea"): 1,
        lambda: book.do(acts.restore, newest, fix, "Lea"): 1,
        lambda: book.do(acts.lift, pick(TARGETS), "Lea", "Settled."): 0.5,
        lambda: book.do(acts.merge, pick(TARGETS), pick(TARGETS), "Lea"): 0.3,
        lambda: book.entries.append(Withdrawn(round=round)): 0.2,
    }
    with suppress(BadInput):
        chance.choices(list(happenings), list(happenings.values()))[0]()


def history(seed):
    """The entries, and the ledger after each of them."""
    chance, book, newest, ledgers = random.Random(seed), Book(), 1, []
    while len(book.entries) < 25:
        newest += chance.random() < 0.3
        something_happens(book, newest, chance)
        ledgers += [book.ledger] if len(book.entries) > len(ledgers) else []
    return book.entries, ledgers


@pytest.fixture(scope="module")
def histories():
    return [history(seed) for seed in range(40)]


def steps(histories):
    for entries, ledgers in histories:
        yield from zip(ledgers, entries[1:], ledgers[1:], strict=False)


def test_the_histories_reach_every_state(histories):
    reached = {fix.state for _, _, ledger in steps(histories) for fix in (*ledger.fixes, *ledger.offered)}
    assert len(reached) == 9


def test_an_id_is_never_reused(histories):
    for entries, ledgers in histories:
        owners = {}
        rounds = ledgers[-1].rounds
        views = [*ledgers_after(entries, rounds), *(ledger_before(entries, round) for round in rounds)]
        for ledger in (*ledgers, *views):
            for fix in (*ledger.fixes, *ledger.offered):
                assert not fix.id or owners.setdefault(fix.id, fix.key) == fix.key
        assert [fix.id for fix in ledgers[-1].fixes] == [f"F{n + 1}" for n in range(len(ledgers[-1].fixes))]


def test_a_version_leaves_the_same_ledger_whichever_others_are_asked_for(histories):
    for entries, ledgers in histories:
        rounds = range(1, ledgers[-1].rounds[-1] + 1)
        alone = [next(ledgers_after(entries, [round])) for round in rounds]
        assert list(ledgers_after(entries, rounds)) == alone


def test_no_open_fix_vanishes(histories):
    for earlier, _, later in steps(histories):
        for fix in earlier.open:
            now = later.fix(fix.id)
            accounted_for = now.state in ("open", "stopped") or now.history != fix.history
            assert now.key == fix.key and accounted_for


def test_a_stopped_target_has_no_open_fix(histories):
    for _, _, ledger in steps(histories):
        assert not [
            fix for fix in ledger.open if ledger.stop_line_on(fix.target) and not fix.rechecked_by_code
        ]


def test_a_late_review_changes_nothing(histories):
    late = [(earlier, later) for earlier, entry, later in steps(histories) if getattr(entry, "late", False)]
    assert late
    for earlier, later in late:
        assert earlier == later.model_copy(update={"position": earlier.position})


def test_replaying_the_stored_entries_gives_the_same_ledger(histories):
    for entries, ledgers in histories:
        stored = ENTRIES.validate_json(ENTRIES.dump_json(entries))
        assert [replay(stored[:count]) for count in (1, 12, len(stored))] == [
            ledgers[0],
            ledgers[11],
            ledgers[-1],
        ]

"""What holds of a conversation, whatever is said and in whatever order two copies' entries are merged."""

import random

import pytest

from core.ledger.conversation import entries as said
from core.ledger.conversation.entries import AskedChange, NotePlace
from core.ledger.entries import Ask, Marked, Noted, Raised, Retargeted
from core.ledger.replay import ledgers_after, replay
from tests.support.ledgers import Book, asks

KEYS = "abcde"


def any_entry(chance, keys=KEYS):
    key, round, flag = chance.choice(keys), chance.randint(1, 3), chance.random() < 0.4
    text, wanted = f"words {chance.random()}", f"{chance.choice((40, 85))} px"
    change = AskedChange(target="title size", wanted=wanted)
    entry = chance.choice(
        (
            Noted(round=round, raised=Raised(key=key, ask=Ask(text=text, **dict(change)))),
            said.Commented(key=key, round=round, text=text),
            said.Replied(key=f"{key}{round}", to=key, text=text),
            said.Reworded(key=key, text=text, reading=change),
            said.NoteMoved(key=key, round=round, place=NotePlace(frame=chance.randrange(200))),
            said.Recast(key=key, as_fix=not flag),
            said.NoteWithdrawn(key=chance.choice((key, f"{key}{round}")), undone=flag),
            said.NoteShared(key=key, undone=flag),
            said.PictureAttached(key=key, picture=str(round), undone=flag),
            Retargeted(key=key, **dict(change)),
            Marked(key=key, round=round, mark="fixed"),
        )
    )
    return entry.model_copy(update={"by": chance.choice(("Lea", "Max"))})


@pytest.mark.parametrize("seed", range(25))
def test_no_id_is_ever_given_to_something_else_and_nothing_said_is_lost(seed):
    chance, entries, owners, seen = random.Random(seed), [], {}, set()
    for _ in range(60):
        entries.append(any_entry(chance))
        ledger = replay(entries)
        remarks = ledger.remarks()
        assert len({each.key for each in remarks}) == len(remarks)
        for each in remarks:
            assert each.id and owners.setdefault(each.id, each.key) == each.key
        assert seen <= (seen := {each.key for each in remarks})
        asked = {each.fix for line in ledger.stop_lines for each in line.asked}
        assert asked <= {fix.id for fix in ledger.fixes}
    *_, last = ledgers_after(entries, (1, 2, 3))
    assert last == ledger


@pytest.mark.parametrize("seed", range(25))
def test_work_on_different_notes_gives_the_same_ledger_however_it_is_interleaved(seed):
    chance = random.Random(seed)
    start = [Noted(round=1, raised=Raised(key=key, ask=Ask(text=key))) for key in KEYS]
    copies = [[any_entry(chance, keys) for _ in range(20)] for keys in ("ab", "cde")]

    def merged():
        turns = chance.sample([0, 1] * 20, 40)
        left = list(map(iter, copies))
        ledger = replay([*start, *(next(left[each]) for each in turns)])
        # Comments are numbered in the order in which they came.
        told = {"text", "audience", "attachments", "frame", "earlier_wordings", "withdrawn_by", "wanted"}
        return {each.key: (type(each), each.model_dump(include=told)) for each in ledger.remarks()}

    assert merged() == merged()


def test_a_judges_fix_keeps_its_thread_from_round_to_round():
    book = Book()
    book.judge(1, asks("title size", "85 px"))
    key = book.ledger.fix("F1").key
    book.entries += [said.Replied(key="r", to=key, text="It is meant", by="Ada"), said.NoteShared(key=key)]
    book.entries += [said.NoteWithdrawn(key=key, by="Ada"), said.Reworded(key=key, text="Never mind")]
    book.judge(2, F1="still")
    for ledger in ledgers_after(book.entries, (1, 2)):
        (fix,) = ledger.fixes
        assert (fix.audience, fix.edited, [each.id for each in fix.replies]) == ("shared", False, ["F1.1"])

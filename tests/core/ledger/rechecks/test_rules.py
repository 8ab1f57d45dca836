"""The rules for rechecks and unasked changes, on differences that are written out."""

import random
from dataclasses import dataclass

import numpy as np
import pytest

from core.ledger import acts
from core.ledger.entries import Ask
from core.ledger.rechecks.following import NotedPlace
from core.ledger.rechecks.rules import reach_in, recheck
from core.ledger.rechecks.unasked import unasked_changes
from core.media.difference.model import Change, Difference, Footprint, MatchedSpan
from core.media.evidence.model import Span
from core.media.masks import Mask
from core.media.pixels import WHOLE_PICTURE, Box
from tests.support.ledgers import asks

HERE = Box(left=0.1, top=0.1, right=0.3, bottom=0.3)
THERE = Box(left=0.7, top=0.7, right=0.8, bottom=0.8)


def edit(*changes, kept=((0, 99),), doubt=""):
    """`kept` lists the old frames that the newer version shows, in its order. None is ten new frames."""
    matches, at = [], 0
    for span in kept:
        length = span[1] - span[0] + 1 if span else 10
        if span:
            matches.append(MatchedSpan(first=at, last=at + length - 1, old=Span(first=span[0], last=span[1])))
        else:
            changes += (change("added", at, at + 9),)
        at += length
    return Difference(matches=tuple(matches), changes=changes, doubt=doubt)


def change(kind, first=0, last=99, region=None, old=None):
    return Change(
        kind=kind, first=first, last=last, region=region, old=old and Span(first=old[0], last=old[1])
    )


TRIM = edit(change("removed", 0, 0, old=(0, 9)), kept=[(10, 99)])
BIGGER = {"text": "Make the title bigger", "target": "title size", "wanted": "bigger"}
LOUDER = {"text": "Turn the music up", "target": "music volume", "wanted": "louder"}
LESS_GRAIN = edit().model_copy(update={"grain_doubt": "Less grain."})
TOP_HALF = Footprint.of(Span(first=40, last=40), WHOLE_PICTURE, WHOLE_PICTURE, [np.indices((40, 40))[0] < 20])
HINTED = edit().model_copy(update={"hints": (TOP_HALF,)})


@dataclass
class Differences:
    pairs: dict
    masks: tuple = ()
    rounds = (1, 2, 3)

    def known(self, old, new):
        return self.pairs.get((old, new))

    needed = known

    def of_frame(self, *_):
        return None

    searched = of_frame

    def shot_around(self, _, frame):
        return Span(first=0, last=19) if frame < 20 else Span(first=20, last=99)

    def why_not(self, *_):
        return "Not compared."


def noted(book, text="Look at this", **place):
    book.do(acts.note, 1, Ask(text=text, **place), "Cleo")
    return book.ledger.fixes[-1]


@pytest.mark.parametrize(
    ("note", "difference", "expected"),
    [
        ({"frame": 40, "region": HERE}, edit(change("grade")), ("changed", 40)),
        ({"frame": 40, "region": HERE}, edit(change("sound")), ("unchanged", 40)),
        ({"frame": 40, "region": HERE}, edit(change("size")), ("unchanged", 40)),
        ({"frame": 40, "region": HERE}, edit(change("pixels", 50, 60, HERE)), ("unchanged", 40)),
        ({"frame": 40}, edit(change("sound", 30, 50)), ("changed", 40)),
        ({"frame": 40}, edit(change("pixels", region=THERE)), ("changed", 40)),
        ({"frame": 40, **BIGGER}, edit(change("sound")), ("unchanged", 40)),
        ({"frame": 40, "text": "Remove that beep"}, edit(change("sound")), ("changed", 40)),
        ({"frame": 40, **LOUDER}, edit(change("sound")), ("changed", 40)),
        (LOUDER, edit(change("grade"), change("size")), ("unchanged", None)),
        ({"frame": 40, "text": "Her lips miss the dialogue"}, edit(change("pixels")), ("changed", 40)),
        ({"frame": 40}, TRIM, ("unchanged", 30)),
        ({"frame": 40, "text": "The logo comes in too late"}, TRIM, ("changed", 30)),
        ({"frame": 5, "last_frame": 20, "region": HERE}, TRIM, ("changed", 0)),
        ({"frame": 40, "text": "Quick one: her long hair is cut off"}, TRIM, ("unchanged", 30)),
        ({"frame": 5}, TRIM, ("gone", None)),
        ({}, TRIM, ("changed", None)),
        ({"region": HERE}, TRIM, ("unchanged", None)),
        ({"frame": 40, "last_frame": 60}, edit(change("moved"), kept=[(50, 99), (0, 49)]), ("changed", 0)),
        ({"frame": 10, "last_frame": 20}, edit(change("moved"), kept=[(50, 99), (0, 49)]), ("unchanged", 60)),
        ({"frame": 40, "last_frame": 60}, edit(kept=[(0, 49), None, (50, 99)]), ("changed", 40)),
        ({"frame": 40}, edit(doubt="Rough."), ("unchecked", 40)),
        ({"frame": 40, "text": "Too noisy"}, LESS_GRAIN, ("unchecked", 40)),
        ({"frame": 40, "text": "Bigger logo"}, LESS_GRAIN, ("unchanged", 40)),
        ({"frame": 40, "region": HERE}, HINTED, ("unchecked", 40)),
        ({"frame": 41, "region": HERE}, HINTED, ("unchanged", 41)),
        ({"frame": 40, "region": THERE}, HINTED, ("unchanged", 40)),
        ({"frame": 40}, None, ("unchecked", None)),
    ],
)
def test_only_what_concerns_a_note_changes_it(book, note, difference, expected):
    found = recheck(noted(book, **note), 2, Differences({(1, 2): difference}))
    assert (found.state, found.frame) == expected


def test_a_change_lasts_through_later_versions_until_a_person_keeps_the_note(book):
    differences = Differences({(1, 2): edit(change("pixels", region=HERE)), (2, 3): TRIM})
    found = recheck(noted(book, frame=40, region=HERE), 3, differences)
    assert (found.state, found.frame, found.since) == ("changed", 30, 1)
    book.do(acts.mark, 2, "F1", "still", "Lee")
    found = recheck(book.ledger.fix("F1"), 3, differences)
    assert (found.state, found.frame, found.since, found.frame_before) == ("unchanged", 30, 2, 40)


def test_a_judges_fix_is_compared_with_the_version_on_which_the_judge_last_left_it_open(book):
    differences = Differences({(1, 2): edit(change("grade")), (2, 3): edit()})
    book.judge(1, asks("title size", "85"))
    assert recheck(book.ledger.fix("F1"), 3, differences).state == "changed"
    book.judge(2, F1="partly")
    found = recheck(book.ledger.fix("F1"), 3, differences)
    assert (found.state, found.since) == ("unchanged", 2)


def test_frames_that_may_have_been_put_back_are_not_called_gone(book):
    fix, pairs = noted(book, frame=5), {(1, 2): TRIM, (2, 3): edit(kept=[None, (0, 89)])}
    assert recheck(fix, 3, Differences(pairs)).state == "unchecked"
    assert recheck(fix, 3, Differences(pairs | {(1, 3): edit()})).state == "unchanged"
    assert recheck(fix, 3, Differences(pairs | {(2, 3): edit(kept=[(0, 89)])})).state == "gone"


def test_a_burn_in_changes_only_a_note_that_is_about_it(book):
    differences = Differences({(1, 2): edit(change("pixels", region=THERE))}, (Mask(region=THERE),))
    assert recheck(noted(book, frame=40), 2, differences).state == "unchanged"
    assert recheck(noted(book, frame=40, region=THERE), 2, differences).state == "changed"


def test_a_note_finds_its_frame_through_any_two_recuts(book):
    chance = random.Random(4)
    for _ in range(40):
        film, pairs, frame = list(range(100)), {}, chance.randrange(100)
        for round in (1, 2):
            shots = [(first, first + 9) for first in range(0, len(film), 10)]
            kept = chance.sample(shots, len(shots) - 2)
            film = [each for first, last in kept for each in film[first : last + 1]]
            pairs[round, round + 1] = edit(kept=kept)
        found = recheck(noted(book, frame=frame), 3, Differences(pairs))
        assert (found.state, found.frame) == (
            ("unchanged", film.index(frame)) if frame in film else ("gone", None)
        )


@pytest.mark.parametrize(
    ("note", "changed", "is_asked"),
    [
        ({"frame": 40, "region": HERE}, change("pixels", region=HERE), True),
        ({"frame": 40, "region": HERE}, change("pixels", region=THERE), False),
        ({"frame": 40, "region": HERE}, change("pixels", 70, 99, HERE), False),
        ({"frame": 40, "region": HERE}, change("pixels"), False),
        ({"frame": 40, "region": HERE}, change("grade"), False),
        ({"frame": 40, "text": "Remove the boom"}, change("pixels", 30, 50, THERE), True),
        ({"frame": 40, "text": "Remove the boom"}, change("grade"), False),
        ({"frame": 40, "text": "The music is too loud"}, change("pixels", 30, 50, THERE), False),
        ({"text": "It all feels a bit cold"}, change("grade"), True),
        ({"text": "It all feels a bit cold"}, change("pixels", region=THERE), False),
        ({"text": "Not feeling it yet"}, change("pixels", region=THERE), False),
        ({"text": "Can the title be bigger?"}, change("pixels", region=THERE), True),
        ({"text": "Can the title be bigger?"}, change("grade"), False),
        ({"text": "It needs to be longer"}, change("added", 90, 99), True),
        ({"frame": 40, "region": HERE, "text": "Move it right"}, change("pixels", region=THERE), False),
        ({"text": "Warmer please"}, change("added", 90, 99), False),
    ],
)
def test_a_note_explains_only_a_change_that_it_may_have_asked_for(book, note, changed, is_asked):
    fix = noted(book, **note)
    unasked = unasked_changes(edit(changed, change("sound"), change("size")), [(fix, NotedPlace.of(fix))])
    assert unasked == ({} if is_asked else {changed: ()})


def test_a_thing_that_was_asked_to_move_explains_both_of_its_places(book):
    fix = noted(book, "Move it to the right", frame=40, region=HERE)
    moved = edit(change("pixels", region=HERE), change("pixels", region=THERE))
    assert unasked_changes(moved, [(fix, NotedPlace.of(fix))]) == {}


def test_a_note_with_no_region_accounts_for_only_one_retouch(book):
    fixes = [noted(book, "Make the title bigger")]
    here, there = change("pixels", region=HERE), change("pixels", region=THERE)
    beside = change("pixels", region=Box(left=0.32, top=0.1, right=0.5, bottom=0.3))

    def unasked(*changes):
        return unasked_changes(edit(*changes), [(fix, NotedPlace.of(fix)) for fix in fixes])

    assert unasked(here, beside) == {}
    assert unasked(here, there) == {here: ("F1",), there: ("F1",)}
    fixes.append(noted(book, "Lose the logo"))
    assert unasked(here, there) == {}
    fixes[1] = noted(book, frame=40, region=THERE)
    assert unasked(here, there) == {}


def test_a_judges_fix_follows_its_shot_when_the_frame_that_it_cites_is_trimmed(book):
    fix = noted(book, "Cool the sky", frame=5).model_copy(update={"source": "film"})
    found = recheck(fix, 2, Differences({(1, 2): TRIM}))
    assert (found.state, found.frame) == ("changed", 0) and "rest of its shot" in found.detail
    assert recheck(fix, 2, Differences({(1, 2): edit(kept=[(20, 99)])})).state == "gone"
    assert reach_in(fix, 1, Differences({})).spans == (Span(first=0, last=19),)

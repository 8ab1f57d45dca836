import threading

import pytest
from PIL import Image

from core.errors import Cancelled
from core.judges.jury.juror import Juror
from core.judges.jury.round import Jury, hold_round
from core.judges.jury.stand_in import StandIn
from core.media.pixels import Pixels
from core.models.calls import MemoryJournal
from core.models.remote.connections import Connections
from core.task import Task
from tests.support.judges import COLOURS
from tests.support.jurors import ColourMatcher, ballot, judge_server, likeness, sound_reply

GREEN, RED, BLUE = (
    Pixels.from_image(Image.new("RGB", (64, 36), COLOURS[name])) for name in ("green", "red", "blue")
)


def jury(seats=(), fallback=(), standing="not calibrated", **options):
    connections = Connections(first_wait=0.001)
    first, second = (
        tuple(Juror(connections.client(s.model), standing) for s in each) for each in (seats, fallback)
    )
    return Jury(first, second, StandIn(ColourMatcher()), **options)


def hold(seated, journal=None, task=None):
    return hold_round(GREEN, [RED, GREEN], seated, journal or MemoryJournal(), task or Task())


def fails_on_red(text, pictures, schema):
    return {} if likeness(RED.image(), pictures[1]) > 90 else sound_reply(text, pictures, schema)


@pytest.mark.parametrize("provider", ["openai", "anthropic", "gemini", "ollama"])
def test_votes_are_made_at_once_and_never_share_a_record(provider):
    journal = MemoryJournal()
    with judge_server(provider, delay=0.3) as server:
        verdict = hold(jury([server]), journal)
    assert [score.marks.total for score in verdict.scores] == [15, 100]
    assert len({call.request.key for call in journal.calls}) == len(server.requests) == 6
    assert server.most_at_once > 1 and all(call.request.settings["temperature"] > 0 for call in journal.calls)


def test_a_vote_is_tried_twice_more_and_one_valid_vote_is_enough():
    with judge_server() as server:
        answers = iter([ballot(70)])
        server.reply = lambda *_: next(answers, ballot(101))
        verdict = hold_round(GREEN, [RED], jury([server]), MemoryJournal(), Task())
    assert (verdict.scored_by, verdict.valid_votes(0), verdict.scores[0].marks.total) == ("jury", 1, 70)
    assert len(server.requests) == 1 + 2 * 3


def test_one_attempts_failure_moves_the_whole_round_to_the_fallback():
    with judge_server() as first, judge_server("anthropic") as second:
        first.reply, second.reply = fails_on_red, lambda *_: ballot(42)
        verdict = hold(jury([first], [second]))
    assert (verdict.scored_by, verdict.provisional) == ("fallback jury", False)
    assert [score.marks.total for score in verdict.scores] == [42, 42]
    assert {vote.juror for votes in verdict.votes for vote in votes} == {second.model.label}
    assert "malformed" in verdict.failures[0]


def test_when_both_fail_the_whole_round_gets_the_same_stand_in_scores_every_time():
    with judge_server() as first, judge_server("anthropic") as second:
        first.reply = second.reply = fails_on_red
        verdict = hold(jury([first], [second]))
    assert (verdict.scored_by, verdict.provisional, verdict.valid_votes(0)) == ("stand-in", True, 0)
    assert verdict.ranking.winner == 1 and len(verdict.failures) == 2
    assert verdict.votes == hold(jury()).votes


def test_a_mixed_jury_is_the_same_for_every_attempt():
    with judge_server() as first, judge_server("anthropic") as second:
        whole = hold(jury([first, second]))
        second.reply = fails_on_red
        partial = hold(jury([first, second]))
    assert [[vote.juror for vote in votes] for votes in whole.votes] == [
        [first.model.label] * 3 + [second.model.label] * 3
    ] * 2
    assert [{vote.juror for vote in votes} for votes in partial.votes] == [{first.model.label}] * 2
    assert partial.scored_by == "jury" and partial.failures


def test_a_juror_that_failed_calibration_makes_the_round_provisional():
    with judge_server() as server:
        assert hold(jury([server], standing="provisional")).provisional


def test_pairwise_votes_are_asked_in_both_orders():
    with judge_server() as server:
        verdict = hold(jury([server], pairwise=True))
    assert sorted((each.first, each.second, each.chosen) for each in verdict.preferences) == [
        (0, 1, 1),
        (1, 0, 1),
    ]
    assert verdict.cross_check.leader == 1


def test_a_cancelled_round_is_no_verdict_and_carries_on_with_its_votes():
    journal, cancel = MemoryJournal(), threading.Event()
    with judge_server(slots=1, delay=0.05) as server:
        with pytest.raises(Cancelled):
            hold(jury([server]), journal, Task(lambda done, _: done > 0.3 and cancel.set(), cancel))
        assert hold(jury([server]), journal).scored_by == "jury"
    assert sum(not call.failure for call in journal.calls) == 6

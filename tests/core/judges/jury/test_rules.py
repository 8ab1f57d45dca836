import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from core.judges.jury import wording
from core.judges.jury.matches import Exhibit, Match, MatchTurn, Move, Terms, with_secrets_kept
from core.judges.jury.pairwise import Preference, cross_check
from core.judges.jury.round import RoundRecord
from core.judges.jury.rules import CRITERIA, Vote, band, rank, score


def vote(points, severity=0, **words):
    points = [points] * 5 if isinstance(points, int) else points
    return Vote(juror="j", criteria=dict(zip(CRITERIA, points, strict=True)), severity=severity, **words)


def verdict(*votes):
    return RoundRecord(scored_by="jury", jurors=("j",), standing="not calibrated", asked=3, votes=votes)


def attack(*totals, moves=()):
    terms = Terms(mode="attack and defend", players=("Ana", "Ben"), rounds=2)
    return Match("m", terms, moves, {n: verdict([each]) for n, each in enumerate(totals, 1)})


def test_the_worked_example():
    marks = score([vote([60, 75, 70, 65, 70], 3)]).marks
    assert (marks.raw, marks.accuracy, marks.style, marks.total) == (67, 31, 67.5, 41.95)
    assert attack(vote([60, 75, 70, 65, 70], 3)).points(1) == {"Ana": 58.05, "Ben": 41.95}


@pytest.mark.parametrize(
    ("severities", "deduction"), [((0, 0, 3), 0), ((0, 3), 0), ((1, 2, 2, 3), 24), ((3,), 36)]
)
def test_severity_is_the_median_and_the_lower_of_two_middles(severities, deduction):
    assert score([vote(80, each) for each in severities]).marks.deduction == deduction


def test_accuracy_stops_at_zero():
    assert score([vote(20, 3)]).marks.total == 6


def test_each_criterion_takes_its_own_median_and_the_nearest_juror_is_quoted():
    votes = [vote([90, 10, 50, 50, 50], on_attempt="a"), vote(55, on_attempt="b"), vote(99, on_attempt="c")]
    found = score(votes)
    assert list(found.criteria.values()) == [90, 55, 55, 55, 55]
    assert found.quoted.on_attempt == "b" and found.range_of("composition") == (10, 99)


def test_only_defects_behind_the_deduction_are_listed():
    votes = [
        vote(70, 0, defects=("dust",)),
        vote(70, 2, defects=("Six fingers",)),
        vote(70, 3, defects=("six fingers",)),
    ]
    assert [each.casefold() for each in score(votes).defects] == ["six fingers"]
    assert score([votes[0], votes[0], votes[2]]).defects == ()


@pytest.mark.parametrize(("second", "winner"), [(70, None), (69, 0), (80, None), (91, 1)])
def test_a_gap_within_the_spread_is_too_close_to_call(second, winner):
    assert rank([score([vote(75), vote(80), vote(85)]), score([vote(second)])]).winner == winner


def test_bands():
    edges = [100, 90, 89, 81, 80, 55, 54, 30, 29]
    assert [band(each).split()[0] for each in edges] == [
        *["hard"] * 2,
        *["very"] * 2,
        *["a"] * 2,
        *["related"] * 2,
        "something",
    ]


VOTES = st.builds(vote, st.lists(st.integers(0, 100), min_size=5, max_size=5), st.integers(0, 3))


@settings(derandomize=True, max_examples=100)
@given(st.lists(VOTES, min_size=1, max_size=7))
def test_a_total_is_in_range_whatever_the_order_of_votes(votes):
    assert 0 <= score(votes).marks.total <= 100
    assert score(votes).marks == score(votes[::-1]).marks
    assert sum(attack(votes[0]).points(1).values()) == pytest.approx(100)


def test_roles_swap_and_fifty_is_a_draw():
    match = attack(vote(50), vote(70))
    assert [match.terms.defender(number) for number in (1, 2)] == ["Ana", "Ben"]
    assert [match.round_winner(number) for number in (1, 2)] == [None, "Ana"]
    assert wording.match_outcome(match) == "Ana wins the match, 120.0 to 80.0."


def test_a_secret_shows_only_after_scoring():
    shown = Exhibit(name="Target", digest="d")
    moves = tuple(Move(number=n, part="target", player="Ana", exhibit=shown, prompt="owl") for n in (1, 2))
    match = with_secrets_kept(attack(vote(60), moves=moves))
    assert [move.prompt for move in match.moves] == ["owl", ""]
    assert match.turn == MatchTurn(2, "attempt", "Ana")


@pytest.mark.parametrize(
    ("players", "rounds", "cause"),
    [(("a", "b"), 3, "even"), (("a", "A "), 2, "of their own"), (("a", "b", "c"), 2, "two players")],
)
def test_terms_that_cannot_be_played(players, rounds, cause):
    with pytest.raises(ValidationError, match=cause):
        Terms(mode="attack and defend", players=players, rounds=rounds)


def preferences(choose):
    pairs = [(a, b) for a in range(3) for b in range(3) if a != b]
    return [Preference(juror="j", first=a, second=b, chosen=choose(a, b)) for a, b in pairs]


def test_pairwise_votes_give_a_ranking():
    check = cross_check(preferences(max), 3)
    assert check.strengths[0] < check.strengths[1] < check.strengths[2]
    assert (check.leader, check.pairs, check.flipped) == (2, 3, 0)


def test_a_liking_for_the_first_place_cancels_out():
    check = cross_check(preferences(lambda first, second: first), 3)
    assert (check.leader, check.flipped) == (None, 3)
    assert cross_check(preferences(max)[:1], 3) is None

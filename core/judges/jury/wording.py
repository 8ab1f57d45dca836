"""The sentences that describe a round and a match in the window, the terminal and reports."""

from collections.abc import Sequence

from core.judges.jury.matches import DRAW, Match
from core.judges.jury.round import RoundRecord
from core.judges.jury.rules import SEVERITIES, AttemptScore, band


def outcome(verdict: RoundRecord, names: Sequence[str]) -> str:
    ranking = verdict.ranking
    first, *others = (names[place] for place in ranking.order)
    if not others:
        total = verdict.scores[0].marks.total
        return f"{first} scores {total:.1f}" + (f": {band(total)}." if verdict.asked else ".")
    if not ranking.too_close:
        return f"{first} is closest, {ranking.gap:.1f} ahead of {others[0]}."
    if not ranking.gap:
        return f"Too close to call: {first} and {others[0]} score the same."
    return (
        f"Too close to call: {first} leads {others[0]} by {ranking.gap:.1f}, "
        f"and the votes spread over {ranking.spread:.1f}."
    )


def who_scored(verdict: RoundRecord) -> str:
    if verdict.scored_by == "stand-in":
        return "Provisional: stand-in scores from measured likeness, which sees no defects."
    by = f"the {verdict.scored_by}, {' and '.join(verdict.jurors)}"
    if verdict.provisional:
        return f"Provisional: scored by {by}, where a model has failed calibration or is not proved yet."
    return f"Scored by {by} ({verdict.standing})."


def votes(verdict: RoundRecord, place: int) -> str:
    if not verdict.asked:
        return "stand-in"
    return f"{verdict.valid_votes(place)} of {verdict.asked} {'vote' if verdict.asked == 1 else 'votes'}"


def deduction(score: AttemptScore) -> str:
    return f"−{score.marks.deduction} accuracy for {SEVERITIES[score.severity]}" if score.severity else ""


def pairwise(verdict: RoundRecord, names: Sequence[str]) -> str:
    check = verdict.cross_check
    if check is None:
        return ""
    flips = ""
    if check.flipped:
        flips = f" In {check.flipped} of {check.pairs} pairs the choice followed the order shown."
    if check.leader is None:
        return f"Pairwise votes put no attempt first.{flips}"
    agree = "agree" if check.leader == verdict.ranking.order[0] else "disagree with the totals"
    return f"Pairwise votes {agree}: {names[check.leader]} is first.{flips}"


def round_outcome(match: Match, number: int) -> str:
    verdict, attackers = match.verdicts[number], match.terms.attackers(number)
    defender = match.terms.defender(number)
    if defender is None:
        return outcome(verdict, attackers)
    points, winner = match.points(number), match.round_winner(number)
    said = f"{winner} takes the round" if winner else "A draw"
    (attacker,) = attackers
    said += f": {attacker} attacks for {points[attacker]:.1f}, {defender} defends for {points[defender]:.1f}."
    (score,) = verdict.scores
    close = winner and abs(score.marks.total - DRAW) <= score.spread
    return f"{said} Too close to call: the votes spread over {score.spread:.1f}." if close else said


def match_outcome(match: Match) -> str:
    if not match.verdicts:
        return "No round has been scored yet."
    leaders, over = match.leaders, match.turn is None
    if len(leaders) > 1:
        said = "The match is a draw" if over else "The scores are level"
    else:
        said = f"{leaders[0]} {'wins the match' if over else 'leads'}"
    points = " to ".join(f"{each:.1f}" for each in sorted(match.totals.values(), reverse=True))
    return f"{said}, {points}{' (provisional)' * match.provisional}."


def match_title(match: Match) -> str:
    mode = "Duel" if match.terms.mode == "duel" else "Attack and Defend"
    return f"{mode}: {' against '.join(match.terms.players)}"

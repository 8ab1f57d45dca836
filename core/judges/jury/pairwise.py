"""The cross-check, which fits a ranking to the jurors' choices between pairs of attempts."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.frozen import Frozen

# This keeps the strengths finite when an attempt has won or lost every time.
_PRIOR = 0.1


class Preference(Frozen):
    juror: str
    first: int  # `first` and `second` are the indexes of the attempts, in the order shown.
    second: int
    chosen: int
    evidence: str = ""


@dataclass(frozen=True)
class CrossCheck:
    strengths: tuple[float, ...]  # Bradley-Terry strengths, which add up to 1.
    pairs: int  # How many pairs a juror answered in both orders.
    flipped: int  # In how many of those the choice changed with the order.

    @property
    def leader(self) -> int | None:
        best, second = sorted(self.strengths, reverse=True)[:2]
        return self.strengths.index(best) if best - second > 1e-6 else None


def cross_check(preferences: Sequence[Preference], attempts: int) -> CrossCheck | None:
    """Fit strengths to the pairs answered in both orders, so that a liking for one position cancels out."""
    import choix
    from scipy.special import softmax

    chosen = {(each.juror, each.first, each.second): each.chosen for each in preferences}
    both = [each for each in preferences if (each.juror, each.second, each.first) in chosen]
    if not both:
        return None
    wins = [(each.chosen, each.first + each.second - each.chosen) for each in both]
    strengths = softmax(choix.opt_pairwise(attempts, wins, alpha=_PRIOR))
    flipped = sum(each.chosen != chosen[each.juror, each.second, each.first] for each in both)
    return CrossCheck(tuple(round(float(each), 4) for each in strengths), len(both) // 2, flipped // 2)

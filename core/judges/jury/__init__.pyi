from . import wording as wording
from .matches import MOST_ROUNDS as MOST_ROUNDS, Exhibit as Exhibit, Match as Match, MatchMode as MatchMode
from .matches import MatchTurn as MatchTurn
from .round import Jury as Jury, RoundRecord as RoundRecord
from .rules import CRITERIA as CRITERIA, MOST_VOTES as MOST_VOTES, USUAL_VOTES as USUAL_VOTES
from .rules import AttemptScore as AttemptScore, band as band, marks_for as marks_for

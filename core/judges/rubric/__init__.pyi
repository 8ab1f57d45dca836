from .model import MOST_AXES as MOST_AXES, MOST_POINTS as MOST_POINTS, MOST_TURNS as MOST_TURNS, Play as Play
from .model import PlayTurn as PlayTurn, Rubric as Rubric, RubricAxis as RubricAxis
from .rules import Meter as Meter, clamped as clamped, is_provisional as is_provisional, meter_of as meter_of
from .rules import outcome as outcome, schedule as schedule, weighted as weighted

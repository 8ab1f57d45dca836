from . import wording as wording
from .charting import Chart as Chart, Ink as Ink, charts as charts, shapes as shapes
from .record import ACCEPTABLE as ACCEPTABLE, LEAST_RUNS as LEAST_RUNS, MOST_RUNS as MOST_RUNS
from .record import CheckName as CheckName, Findings as Findings, Study as Study, StudyPlan as StudyPlan
from .replay import Replay as Replay, Swept as Swept, reproduces as reproduces
from .suite import Suite as Suite
from .wording import ROLE_NAMES as ROLE_NAMES

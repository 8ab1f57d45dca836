from .acts import named as named
from .entries import Ask as Ask
from .feedback import Piece as Piece
from .model import Fix as Fix, FixState as FixState, Ledger as Ledger, Mark as Mark, Step as Step
from .model import StopLine as StopLine
from .moments import read_moment as read_moment
from .sources import SOURCES as SOURCES, JudgeName as JudgeName

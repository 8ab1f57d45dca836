from .interface import JUDGES as JUDGES
from .panel import LOCAL as LOCAL

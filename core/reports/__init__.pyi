from .contests.juries import round_report as round_report
from .contests.plays import PlayReport as PlayReport, play_report as play_report
from .registry import FORMATS as FORMATS
from .studies import Told as Told
from .tables import TABLES as TABLES
from .wording import caveats as caveats
from .model import places_of as places_of
from .model import ChangeReport as ChangeReport, changes_of as changes_of, recheck_of as recheck_of

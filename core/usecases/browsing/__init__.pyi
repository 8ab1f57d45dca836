from .history import calls_behind as calls_behind, jury_history as jury_history, play_history as play_history
from .history import study_history as study_history
from .listing import Listing as Listing, last_touched as last_touched, read_listing as read_listing
from .version_view import PREVIOUS as PREVIOUS, Selection as Selection, ShotProgress as ShotProgress
from .version_view import PART as PART, VersionView as VersionView, read_view as read_view
from .version_view import other_shot_choice as other_shot_choice, other_shot_in as other_shot_in
from .tallies import BoardTally as BoardTally, TallyKeeper as TallyKeeper

from . import editing as editing
from .details import typed_details as typed_details
from .editing import new_shot as new_shot, read_setup as read_setup, save_setup as save_setup
from .editing import turn_on_film_judge as turn_on_film_judge
from .details import DetailEdit as DetailEdit, edit_details as edit_details
from .due_dates import typed_due as typed_due
from .details import undo_details as undo_details
from .decisions import DecidedShots as DecidedShots, approve_shots as approve_shots
from .decisions import needs_a_reason as needs_a_reason, send_shots_back as send_shots_back
from .decisions import take_back_decisions as take_back_decisions

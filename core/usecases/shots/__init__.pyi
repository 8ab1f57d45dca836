from . import editing as editing
from .details import save_details as save_details, typed_details as typed_details
from .editing import new_shot as new_shot, read_setup as read_setup, save_setup as save_setup
from .editing import turn_on_film_judge as turn_on_film_judge

from . import editing as editing
from .editing import new_shot as new_shot, read_setup as read_setup, save_setup as save_setup

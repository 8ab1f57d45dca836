from .copies import MediaView as MediaView, copies_of as copies_of, film_evidence as film_evidence
from .copies import media_info as media_info, set_playable_copies as set_playable_copies
from .copies import thumbnail as thumbnail
from .files import decode_options as decode_options, file_state as file_state, relink_folder as relink_folder

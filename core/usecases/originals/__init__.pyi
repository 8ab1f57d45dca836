from .copies import MediaView as MediaView, copies_of as copies_of, film_evidence as film_evidence
from .copies import media_info as media_info
from .copies import thumbnail as thumbnail
from .files import file_state as file_state, relink_folder as relink_folder
from .files import with_project_colour as with_project_colour
from .parts import CheckedPart as CheckedPart, checked_parts as checked_parts
from .files import FileState as FileState
from .copies import view_media as view_media

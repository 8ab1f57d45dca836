from .edits.playlist import edit_playlist as edit_playlist
from .model import DailiesSummary as DailiesSummary, Playlist as Playlist
from .order import keep_cut_order as keep_cut_order
from .playlists import new_since_dailies as new_since_dailies, playlist_of as playlist_of
from .playlists import record_dailies as record_dailies, sequence_playlist as sequence_playlist
from .retakes import send_back as send_back, take_back_decision as take_back_decision
from .summary import sum_up as sum_up, summary_text as summary_text
from .edits.model import EDIT_SUFFIXES as EDIT_SUFFIXES
from .model import PlaylistItem as PlaylistItem
from .playlists import neighbours_playlist as neighbours_playlist
from .summary import NO_ARTIST as NO_ARTIST
from .model import ArtistSummary as ArtistSummary
from .model import SummedShot as SummedShot
from .order import in_cut_order as in_cut_order
from .summary import summed_lines as summed_lines
from .summary import tally_of as tally_of

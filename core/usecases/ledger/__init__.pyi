from . import fixes as fixes
from .approvals import mark_self_checked as mark_self_checked, override_score as override_score
from .approvals import record_client_approval as record_client_approval, sign_off as sign_off
from .fixes import lift_stop_line as lift_stop_line
from .for_artists import ArtistView as ArtistView, artist_view as artist_view
from .for_artists import contested_notice as contested_notice
from .for_leads import BoardRow as BoardRow, lead_board as lead_board
from .grid import FixGlimpse as FixGlimpse, GridRow as GridRow, LedgerGrid as LedgerGrid
from .grid import before_and_after as before_and_after, ledger_grid as ledger_grid
from .feedback import feedback_reader as feedback_reader, read_feedback as read_feedback
from .feedback import read_again_by_model as read_again_by_model
from .feedback import give_to_version as give_to_version, route_feedback as route_feedback
from .feedback import add_to_shots as add_to_shots
from .own_people import OwnPeople as OwnPeople
from .retargeting import retarget_note as retarget_note
from .round_figures import RoundFigures as RoundFigures
from .recheck_glimpses import recheck_glimpses as recheck_glimpses
from .carrying import OfferedApproval as OfferedApproval, carry_answers as carry_answers
from .carrying import carry_offer as carry_offer
from .notes import asked_before as asked_before

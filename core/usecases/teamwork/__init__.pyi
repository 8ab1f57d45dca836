from .merging import ShotChange as ShotChange, merge_project as merge_project, send_shots as send_shots
from .resolving import Dispute as Dispute, disputes as disputes, resolve_dispute as resolve_dispute

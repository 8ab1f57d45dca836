from .house import house_spec as house_spec, set_house_spec as set_house_spec
from .juries import Docket as Docket, KeptMatch as KeptMatch, KeptRound as KeptRound
from .preferences import ProjectSettings as ProjectSettings, project_settings as project_settings
from .records import KeptCall as KeptCall, KeptOverride as KeptOverride, Media as Media, Pick as Pick
from .records import Review as Review, ReviewDetail as ReviewDetail, ReviewStatus as ReviewStatus
from .records import Revision as Revision, Shot as Shot, Summary as Summary, Usage as Usage
from .records import Version as Version
from .reviews.answers import EyeQuestion as EyeQuestion
from .reviews.journal import project_usage as project_usage
from .reviews.ledgers import read_ledger as read_ledger
from .reviews.results import review_detail as review_detail
from .revisions import approve_draft as approve_draft, approved_revision as approved_revision
from .revisions import save_spec as save_spec, waiting_draft as waiting_draft
from .rubrics import KeptPlay as KeptPlay
from .shots.details import DETAIL_LABELS as DETAIL_LABELS
from .shots.listing import list_shots as list_shots, natural_order as natural_order
from .shots.naming import ensure_shot as ensure_shot, find_shot as find_shot
from .shots.parts import Part as Part
from .shots.setups import ShotSetup as ShotSetup
from .storage.identity import SUFFIX as SUFFIX
from .storage.store import Project as Project
from .studies import KeptStudy as KeptStudy, find_study as find_study, list_studies as list_studies

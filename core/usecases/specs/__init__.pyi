from .drafting import draft_spec as draft_spec, drafter as drafter, read_approved_spec as read_approved_spec
from .drafting import read_spec_to_approve as read_spec_to_approve, spec_or_draft as spec_or_draft
from .drafting import write_draft as write_draft
from .editing import SpecApproval as SpecApproval, SpecRevision as SpecRevision, SpecSubject as SpecSubject
from .editing import approve_house_spec as approve_house_spec, approve_spec as approve_spec
from .editing import house_revisions as house_revisions, spec_subject as spec_subject
from .editing import versions_to_recheck as versions_to_recheck
from .stored_drafts import save_with_origin as save_with_origin, stored_draft as stored_draft

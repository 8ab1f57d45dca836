"""A spec that leaves fields to check by eye, and short ways to answer them."""

from core.judges.audit.inventory import Line
from core.project.reviews.ledgers import read_ledger
from core.usecases.reviewing.by_eye import answer_fields
from tests.support.judges import scripted_judges
from tests.support.projects import audited
from tests.support.shows import still

YES, NO = "match", "mismatch"
# The scripted judges can only decide the subject.
SPEC = {
    "subject": "a green vase",
    "mood": "calm",
    "light": {"expect": "soft light", "required": True},
    "grain": {"expect": "fine grain", "minor": True},
}


def checked_still(workspace, folder, name="vase_v001.png", shade=0, **changes):
    """Audited against SPEC with these changes."""
    return audited(workspace, still(workspace, folder, name, shade=shade, **SPEC | changes))


def answer(workspace, detail, by="Ada", **answers):
    """Gives the review as it then stands."""
    return answer_fields(workspace.project, detail.review.id, answers, by)


def fixes(workspace, detail):
    ledger = read_ledger(workspace.project, detail.revision.shot_id)
    return [(fix.id, fix.target, fix.state) for fix in ledger.fixes]


def judges_that_see(*texts, **others):
    """Another observer, which sees the green vase and these too."""
    lines = [Line(section="subjects", text=text, source="describer") for text in ("a green vase", *texts)]
    return scripted_judges(lines, **others)

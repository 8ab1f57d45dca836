"""Short ways to put things into a project."""

from core.project.reviews.results import review_detail
from core.project.revisions import save_spec
from core.spec.model import Spec, SpecField
from core.task import Task
from core.usecases.importing.versions import add_version

PATIENCE = 120  # seconds; only ever spent when a test is failing


def spec_of(**statements) -> Spec:
    """Each value is a statement, or a dict of a field's other parts."""
    parts = {name: each if isinstance(each, dict) else {"expect": each} for name, each in statements.items()}
    return Spec(fields=tuple(SpecField(name=name, **each) for name, each in parts.items()))


def add(workspace, path, spec=None, **options):
    version = add_version(workspace.project, path, Task(), **options)
    if spec:
        save_spec(workspace.project, version.shot_id, spec, "Ada")
    return version


def audited(workspace, version, **options):
    """Audit it, wait, and give the review in detail."""
    job = workspace.audit(version.id, **options)
    assert workspace.queue.wait(PATIENCE)
    return review_detail(workspace.project, job.review_id)


def verdicts(detail):
    return {each.field.name: each.verdict for each in detail.result.fields}

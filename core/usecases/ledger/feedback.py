"""Splitting a client's feedback into notes, for a person to check before they are added."""

from pathlib import Path

from core.errors import BadInput, ModelFailure
from core.ledger.feedback.files import feedback_document
from core.ledger.feedback.lists.shots import ShotVersion
from core.ledger.feedback.model import Feedback
from core.ledger.feedback.split import split_document
from core.ledger.feedback.targets.by_rules import read_notes
from core.models.remote.endpoint import RemoteModel
from core.models.remote.roles import choose_model
from core.project.reviews.journal import DraftJournal
from core.project.shots.listing import get_version, list_shots
from core.project.storage.store import Project
from core.task import Task
from core.text.documents import Document, DocumentText
from core.usecases.ledger.notes import asked_before
from core.usecases.originals.copies import media_info
from core.usecases.reviewing.workspace import Workspace


def read_feedback(project: Project, version_id: str, source: str | Path) -> Feedback:
    """Split pasted text or a file into notes for a person to check. Only `add_feedback` saves them."""
    document = Document([DocumentText("", source)]) if isinstance(source, str) else feedback_document(source)
    version = get_version(project, version_id)
    (shot,) = list_shots(project, [version.shot_id])
    subject = ShotVersion(shot.name, version.name.whole if version.name else None)
    feedback = split_document(document, media_info(project, version.media), subject)
    if not feedback.pieces:
        raise BadInput("The feedback has no comments. Give the client's words.")
    return read_notes(feedback, asked_before(project, version_id))


def feedback_reader(
    workspace: Workspace, model: str | None = None, base_url: str | None = None
) -> RemoteModel | None:
    """Return the large model that reads feedback, which is the auditor unless `model` names another."""
    return choose_model(workspace.settings.remote, "auditor", model, base_url)


def read_again_by_model(
    workspace: Workspace, version_id: str, feedback: Feedback, model: RemoteModel, task: Task, *, agreed: bool
) -> Feedback:
    """Have a large model read the notes. They leave this machine only if the user has `agreed` to that."""
    from core.ledger.feedback.targets.by_model import read_by_model

    if not feedback.asked:
        return feedback
    if model.leaves_for and not agreed:
        notice = f"The notes were not sent to {model.leaves_for}. To have them read there, add --model."
    else:
        # Leaving out this version's own notes keeps the question the same, so that its answer is reused.
        project, ordinal = workspace.project, get_version(workspace.project, version_id).ordinal
        texts = {piece.ask.text for piece in feedback.pieces}
        earlier = [
            fix
            for fix in asked_before(project, version_id)
            if fix.asked_in < ordinal or fix.text not in texts
        ]
        try:
            client = workspace.pool.connections.client(model)
            return read_by_model(feedback, earlier, client, DraftJournal(project, afresh=False), task)
        except (ModelFailure, BadInput) as error:
            notice = f"{error} Stopline's own reading of the notes stands."
    return feedback.model_copy(update={"notices": (*feedback.notices, notice)})

"""Drafting a spec from a loose brief or a picture's embedded prompt. A draft needs a person's approval."""

from pathlib import Path

from core.errors import BadInput, StorageError
from core.media.decoder import MEDIA_SUFFIXES, open_media
from core.models.remote.roles import AuditModels, choose_models
from core.project.journal import DraftJournal
from core.spec.draft import draft_from_brief, draft_from_prompt
from core.spec.embedded_prompt import embedded_prompt
from core.spec.model import Spec
from core.spec.read import SpecReading, read_spec, read_text
from core.spec.write import spec_as_yaml
from core.task import Task
from core.usecases.workspace import Workspace

_DRAFT_MARK = "# Draft, not yet approved."


def draft_spec(
    workspace: Workspace, source: str | Path, task: Task, choice: AuditModels | None = None
) -> SpecReading:
    """From a brief's text, its file or a PNG: by the auditor if that is a remote model, else in code."""
    if isinstance(source, Path) and source.suffix.lower() in MEDIA_SUFFIXES:
        with open_media(source) as media:
            prompt = embedded_prompt(media.embedded_text())
        if prompt is None:
            raise BadInput(f"{source.name} holds no ComfyUI or A1111 prompt. Draft from a brief instead.")
        in_code = draft_from_prompt(prompt)
        text = prompt.positive + (f"\nMust not show: {prompt.negative}" if prompt.negative else "")
    else:
        text = read_text(source) if isinstance(source, Path) else source
        in_code = draft_from_brief(text)
    auditor = (choice or choose_models(workspace.settings.remote)).auditor
    if auditor is None:
        return in_code
    from core.audit.remote.drafting import draft_with_model

    client = workspace.pool.connections.client(auditor)
    return SpecReading(spec=draft_with_model(text, client, DraftJournal(workspace.project), task), notices=())


def write_draft(spec: Spec, path: Path) -> None:
    """For a person to edit. It is marked, so that it cannot be taken for a spec that someone has read."""
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise BadInput(f"A draft is written as YAML. Name it {path.stem}.yaml.")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(f"{_DRAFT_MARK} Read it, correct it, then delete this line.\n{spec_as_yaml(spec)}")
    except FileExistsError:
        raise BadInput(f"{path} already exists. Choose another name, or delete it first.") from None
    except OSError as error:
        raise StorageError(f"{path} cannot be written ({error.strerror}). Choose another place.") from None


def read_approved_spec(path: Path) -> SpecReading:
    """A spec file counts as approved by whoever passes it in, unless it is still marked as a draft."""
    if read_text(path).startswith(_DRAFT_MARK):
        raise BadInput(f"{path.name} is a draft. Read it, then delete its first line to approve it.")
    return read_spec(path)

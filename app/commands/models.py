"""stopline models: list, fetch, prove, choose and remove the large local model."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from app.options import RoleName
from app.output import ExitStatus, JsonFlag, progress, tell
from core.errors import BadInput
from core.task import Task

if TYPE_CHECKING:
    from core.project import KeptStudy

ModelsAction = Literal["list", "fetch", "choose", "prove", "remove", "runtime"]

_BUILT_IN, _USUAL_FOLDER = "built-in", "default"
_NAME_HELP = (
    "4b, 8b or 30b; a hub repository, as OWNER/NAME or OWNER/NAME:QUANT; or a .gguf file. "
    f"For choose, also local: the embedded models. For runtime, {_BUILT_IN} or the path of a llama-server."
)


def models(
    action: Annotated[ModelsAction, typer.Argument(help="What to do.", case_sensitive=False)] = "list",
    name: Annotated[str | None, typer.Argument(help=_NAME_HELP)] = None,
    fetch: Annotated[bool, typer.Option("--fetch", help="With choose: download it if need be.")] = False,
    unproved: Annotated[
        bool, typer.Option("--unproved", help="With choose: skip the study. Its verdicts are provisional.")
    ] = False,
    role: Annotated[
        RoleName | None, typer.Option(help="With prove: the role, if not the observer.", case_sensitive=False)
    ] = None,
    context: Annotated[
        int | None, typer.Option(help="With runtime: the tokens that a call may hold.", metavar="N")
    ] = None,
    folder: Annotated[
        str | None,
        typer.Option(help=f"With runtime: where downloads are kept, or {_USUAL_FOLDER}.", metavar="FOLDER"),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """List, fetch and choose the large local model. Exits 1 where a study of it does not hold."""
    from app.printing.models import report
    from core.models import model_id
    from core.usecases.setup import large_models

    given = {
        "--fetch": (fetch, "choose"),
        "--unproved": (unproved, "choose"),
        "--role": (role, "prove"),
        "--context": (context is not None, "runtime"),
        "--folder": (folder is not None, "runtime"),
    }
    for option, (is_given, its_action) in given.items():
        if is_given and action != its_action:
            raise BadInput(f"{option} goes with 'stopline models {its_action}'.")
    kept, named = None, None
    if action == "runtime":
        _change_runtime(name, context, folder)
    elif action == "list":
        named = model_id(name) if name else None
    elif name is None:
        raise BadInput(f"Say which model, as in 'stopline models {action} 8b'. 'stopline models' lists them.")
    elif action == "choose" and name.strip().casefold() == "local":
        large_models.use_embedded()
    elif action == "remove":
        tell(f"Removed {', '.join(large_models.remove(model_id(name)))}.")
    else:
        named = model_id(name)
        with progress() as task:
            if action == "fetch" or (fetch and unproved):
                large_models.fetch(named, task)
            if action == "prove":
                kept = large_models.prove(named, role or "observer", task)
            elif action == "choose":
                kept = _choose(named, task, fetch=fetch, unproved=unproved)
    report(named, kept, as_json)
    if kept and not kept.holds:
        _tell_what_next(kept, chosen=action == "choose")
        raise typer.Exit(ExitStatus.REJECT)


def _choose(model_id: str, task: Task, *, fetch: bool, unproved: bool) -> "KeptStudy | None":
    from core.settings import load_settings
    from core.usecases.setup import large_models

    if unproved:
        large_models.use(model_id)
        return None
    if not fetch:
        load_settings().large_store.locate(model_id)
    return large_models.set_up(model_id, task)


def _change_runtime(server: str | None, context: int | None, folder: str | None) -> None:
    from core.models import LEAST_CONTEXT, MOST_CONTEXT
    from core.usecases.setup import change_large_settings, find_server

    changes: dict[str, object] = {}
    if server is not None:
        changes["server"] = None if server.casefold() == _BUILT_IN else find_server(server)
    if context is not None:
        if not LEAST_CONTEXT <= context <= MOST_CONTEXT:
            raise BadInput(f"--context takes {LEAST_CONTEXT} to {MOST_CONTEXT} tokens, not {context}.")
        changes["context_tokens"] = context
    if folder is not None:
        changes["folder"] = None if folder == _USUAL_FOLDER else Path(folder).expanduser().absolute()
    if changes:
        change_large_settings(**changes)


def _tell_what_next(kept: "KeptStudy", *, chosen: bool) -> None:
    from core.usecases.setup import can_be_accepted

    if chosen:
        tell(
            "Your roles are unchanged. Add --unproved to use it all the same, with provisional verdicts.",
            "yellow",
        )
    if can_be_accepted(kept):
        tell(f"A lead may accept this miss: stopline studies {kept.short_id} --accept REASON", "yellow")

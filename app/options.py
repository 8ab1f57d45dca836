"""The options that several commands share, and the functions that interpret them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from app.output import tell
from core.errors import BadInput
from core.models import model_forms
from core.version_name import VersionName

if TYPE_CHECKING:
    from core.ledger import JudgeName
    from core.media import DecodeOptions
    from core.project import Project, Shot, Version
    from core.spec import SpecReading
    from core.usecases.reviewing import Workspace


def model_option(help: str, metavar: str, **limits: Any) -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel="Models", **limits)


ProjectArgument = Annotated[Path, typer.Argument(help="The project file.")]
NewProjectArgument = Annotated[Path, typer.Argument(help="The project file, which is created if need be.")]
RoleName = Literal["observer", "film", "jury", "rubric"]
ProjectOption = Annotated[
    Path | None,
    typer.Option(help="The project file, created if need be. Default: your default project.", metavar="FILE"),
]
CheckOption = Annotated[
    list[str] | None,
    typer.Option(
        help="Set a check to off, usual, strict or default, as in flicker=off.", metavar="NAME=LEVEL"
    ),
]
ShotOption = Annotated[
    str | None,
    typer.Option(help="The shot. Default: the file's name, without its version number.", metavar="NAME"),
]
ModelOption = Annotated[
    str | None,
    model_option(f"local, gguf:REPO, gguf:FILE, {model_forms()}. Default: your settings.", "MODEL"),
]
BaseUrlOption = Annotated[str | None, model_option("The address of that model's server.", "URL")]
AuditorOption = Annotated[
    str | None, model_option("Another model to compare the observer's text with the spec.", "MODEL")
]
AuditorBaseUrlOption = Annotated[str | None, model_option("The address of the auditor's server.", "URL")]
SpecArgument = Annotated[
    Path, typer.Argument(help="A spec file, a preset's name, or a project whose specs to use.")
]
MakerOption = Annotated[
    str | None, typer.Option(help="Who made it. Default: the name in your settings.", metavar="NAME")
]
DecodeOption = Annotated[
    list[str] | None,
    typer.Option(help="Change how the file is decoded, as in layer=diffuse.", metavar="NAME=VALUE"),
]
AfreshFlag = Annotated[
    bool, typer.Option("--afresh", help="Ask the models again, even if the project holds their replies.")
]
NamedShot = Annotated[str, typer.Option(help="The shot.", metavar="NAME")]
VersionOption = Annotated[
    str | None, typer.Option(help="The version, as 3, v003 or v003.1. Default: the newest.", metavar="N")
]
ByOption = Annotated[
    str | None, typer.Option(help="Who does this. Default: the name in your settings.", metavar="NAME")
]
ReasonOption = Annotated[str, typer.Option(help="The reason, which is kept in the history.", metavar="TEXT")]


def open_or_create(project: Path | None) -> "Workspace":
    from core.settings import default_project
    from core.usecases.reviewing import Workspace

    return Workspace(project or default_project(), create=True)


@contextmanager
def opened_shot(project: Path, name: str) -> "Iterator[tuple[Workspace, Shot]]":
    from core.usecases.reviewing import Workspace

    with Workspace(project) as workspace:
        yield workspace, shot_named(workspace.project, name)


@contextmanager
def opened_shot_as(project: Path, name: str, by: str | None) -> "Iterator[tuple[Project, Shot, str]]":
    """Give the project, the shot and the person who acts, who is `by` or else this user."""
    with opened_shot(project, name) as (workspace, shot):
        yield workspace.project, shot, workspace.person if by is None else by


def shot_named(project: "Project", name: str) -> "Shot":
    from core.project import find_shot, list_shots

    shot_id = find_shot(project, name)
    if shot_id is None:
        raise BadInput(f"{project.path.name} has no shot named '{name}'. 'stopline status' lists its shots.")
    return list_shots(project, [shot_id])[0]


def version_of(shot: "Shot", written: str | None) -> "Version":
    if not shot.versions:
        raise BadInput(f"{shot.name} has no version yet. Add one with 'stopline audit' or 'stopline judge'.")
    if written is None:
        return shot.versions[-1]
    if version := shot.version_called(written):
        if version.name != VersionName.read(written):
            tell(f"--version {written} is taken to mean {version.label}.", "yellow")
        return version
    known = ", ".join(version.label for version in shot.versions)
    raise BadInput(f"{shot.name} has no version '{written}'. Choose from: {known}.")


def read_spec_argument(spec: Path, project: Path | None) -> "SpecReading | None":
    """Read the spec file, or return None if a project was given in its place."""
    from core.project import SUFFIX
    from core.usecases.specs import read_approved_spec

    if spec.suffix.lower() != SUFFIX:
        return read_approved_spec(spec)
    if project and project.resolve() != spec.resolve():
        raise BadInput("A project was given in place of a spec, and --project names another. Leave one out.")
    return None


def agree_to_send(workspace: "Workspace", host: str | None, *, named: bool) -> None:
    """Require consent to send pictures to a host. Naming its model on the command line gives it."""
    if not host:
        return
    if named:
        workspace.consent_to(host)
    workspace.require_consent(host)
    tell(f"Pictures leave this machine, for {host}.", "yellow")


def decode_options(pairs: list[str] | None) -> "DecodeOptions | None":
    from core.media import OPTION_NAMES, is_built_in, typed_options

    if not pairs:
        return None
    typed: dict[str, object] = {}
    for pair in pairs:
        written, _, value = (part.strip() for part in pair.partition("="))
        name = written.lower().replace("-", "_").replace(" ", "_")
        if name not in OPTION_NAMES or not value:
            names = ", ".join(OPTION_NAMES).replace("_", "-")
            raise BadInput(f"--decode cannot take '{pair}'. Write NAME=VALUE, with one of: {names}.")
        typed[name] = int(value) if name == "rotation" and value.isdecimal() else value
    if (config := typed.get("ocio_config")) and not is_built_in(str(config)):
        typed["ocio_config"] = str(Path(str(config)).absolute())  # It is opened later, from other folders.
    return typed_options(**typed)


def judges_named(written: str | None) -> "list[JudgeName] | None":
    from core.judges import JUDGES

    if written is None:
        return None
    names = set(written.lower().replace(",", " ").replace("measurements", "measurement").split())
    if not names or names - set(JUDGES):
        raise BadInput(f"--judges cannot take '{written}'. Choose from: {', '.join(JUDGES)}.")
    return [each for each in JUDGES if each in names]

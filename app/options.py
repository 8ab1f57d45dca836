"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from core.usecases.workspace import Workspace


def model_option(help: str, metavar: str, **limits: Any) -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel="Models", **limits)


ProjectArgument = Annotated[Path, typer.Argument(help="The project file.")]
ProjectOption = Annotated[
    Path | None,
    typer.Option(help="The project, made if absent. Without it, your default project.", metavar="FILE"),
]
ShotOption = Annotated[
    str | None, typer.Option(help="The shot. Without it, the file's name less any _v003.", metavar="NAME")
]
ModelOption = Annotated[
    str | None,
    model_option(
        "local, openai:ID, anthropic:ID, gemini:ID or ollama:ID. Without it, your settings.", "MODEL"
    ),
]
BaseUrlOption = Annotated[str | None, model_option("The address of that model's server.", "URL")]


def open_or_create(project: Path | None) -> "Workspace":
    from core.settings import default_project
    from core.usecases.workspace import Workspace

    return Workspace(project or default_project(), create=True)

"""stopline library: reference films by kind of film, kept across projects."""

from pathlib import Path
from typing import Annotated

import typer

from app.output import JsonFlag, out, plain, print_json, progress, say
from core.errors import BadInput


def library(
    films: Annotated[
        list[Path] | None, typer.Argument(help="Films to add. Leave them out to list the library.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option(help="The kind of film, such as 'product spot'.", metavar="NAME")
    ] = None,
    remove: Annotated[
        str | None, typer.Option(help="Take the reference of this name out of that kind.", metavar="NAME")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """List, add and remove the reference films that the film judge compares with."""
    from core.judges.film import reference_library

    shelf = reference_library()
    if (films or remove) and not kind:
        raise BadInput("References are kept by kind of film. Name one, as in --kind 'product spot'.")
    if remove:
        named = [entry for entry in shelf.entries(kind) if entry.name.casefold() == remove.casefold()]
        if not named:
            raise BadInput(f"'{kind}' has no reference named '{remove}'. 'stopline library' lists them.")
        for entry in named:
            shelf.remove(entry)
    with progress() as task:
        for path in films or ():
            shelf.add(path, kind or "", task)
    entries = shelf.entries(kind)
    if as_json:
        print_json({"references": [entry.model_dump(mode="json") for entry in entries]})
        return
    for entry in sorted(entries, key=lambda each: each.kind):
        say(plain(entry.kind, "bold") + plain(f"  {entry.name}  {', '.join(entry.dials)}"))
    if not entries:
        out.print(plain("No references yet. Add some with: stopline library FILM... --kind NAME", "dim"))

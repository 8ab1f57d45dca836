"""stopline retake and dailies: sending a version back, and listing a playlist with each artist's notes."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.options import (
    ByOption,
    NamedShot,
    ProjectArgument,
    ReasonOption,
    VersionOption,
    opened_shot,
    shot_named,
    version_of,
)
from app.output import JsonFlag, out, print_json, print_result, say_wrapped, table, warn
from core.errors import BadInput

if TYPE_CHECKING:
    from core.project import Project
    from core.usecases.dailies import DailiesSummary, Playlist


def retake(
    project: ProjectArgument,
    shot: NamedShot,
    by: Annotated[str, typer.Option(help="Who sends it back.", metavar="NAME")],
    version: VersionOption = None,
    reason: ReasonOption = "",
    undo: Annotated[
        bool, typer.Option("--undo", help="Take back your own last retake or approval of the version.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Send a version back. The judges' outcome stays as it is."""
    from app.printing.decisions import decision_json
    from core.usecases.dailies import send_back, take_back_decision

    with opened_shot(project, shot) as (workspace, found):
        chosen = version_of(found, version)
        if undo:
            after = take_back_decision(workspace.project, chosen.id, by)
        else:
            after = send_back(workspace.project, chosen.id, by, reason)
    if chosen.id != found.versions[-1].id:
        warn(f"{found.versions[-1].label} is newer, so the shot's own decision has not changed.")
    about = {"shot": found.name, "version": chosen.number, "label": chosen.label, "state": after.state}
    said = after.decision.sentence if after.decision else "No decision."
    print_result(as_json, about | decision_json(after.decision), f"{found.name} {chosen.label}: {said}")


def dailies(
    project: ProjectArgument,
    shot: Annotated[
        list[str] | None, typer.Option(help="A shot to include. Repeat it for more.", metavar="NAME")
    ] = None,
    sequence: Annotated[str | None, typer.Option(help="A sequence, in cut order.", metavar="NAME")] = None,
    edit: Annotated[Path | None, typer.Option(help="An OTIO file or an EDL.", metavar="FILE")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every shot, in cut order.")] = False,
    keep_order: Annotated[
        bool, typer.Option("--keep-order", help="Store this order as the shots' cut order.")
    ] = False,
    seen: Annotated[
        bool, typer.Option("--seen", help="Record that these versions are no longer new.")
    ] = False,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List a playlist with each artist's decisions and notes. By default, it is what is new."""
    from app.printing.ledger import frames_cell
    from core.usecases.dailies import keep_cut_order, record_dailies, sum_up, summary_text
    from core.usecases.reviewing import Workspace

    with Workspace(project) as workspace:
        opened, person = workspace.project, by or workspace.person
        playlist = _chosen_playlist(opened, shot, sequence, edit, every)
        if keep_order:
            keep_cut_order(opened, playlist, person)
        if seen:
            record_dailies(opened, [item.version.id for item in playlist.items], person)
        summary = sum_up(opened, playlist)
    warn(*playlist.notices)
    if as_json:
        print_json(_dailies_json(playlist, summary))
    elif playlist.items:
        rows = [
            (each.shot.name, each.version.label, frames_cell(each.first, each.last))
            for each in playlist.items
        ]
        is_cut = any(frames for *_, frames in rows)
        out.print(table(("shot", "version", "cut to frames" * is_cut), rows))
        say_wrapped(f"\n{summary_text(summary)}")
    else:
        say_wrapped(f"{playlist.title}: there is nothing to play.")


def _chosen_playlist(
    project: "Project", shots: list[str] | None, sequence: str | None, edit: Path | None, every: bool
) -> "Playlist":
    from core.usecases.dailies import edit_playlist, new_since_dailies, playlist_of, sequence_playlist

    if sum((bool(shots), sequence is not None, edit is not None, every)) > 1:
        raise BadInput("--shot, --sequence, --edit and --all each choose the playlist. Give one of them.")
    if shots:
        return playlist_of(project, [shot_named(project, name).id for name in shots])
    if sequence is not None:
        return sequence_playlist(project, sequence)
    if edit:
        return edit_playlist(project, edit)
    return playlist_of(project) if every else new_since_dailies(project)


def _dailies_json(playlist: "Playlist", summary: "DailiesSummary") -> dict[str, Any]:
    from app.printing.decisions import decision_json

    said = {"id", "text", "by", "frame", "last_frame"}
    return {
        "title": playlist.title,
        "notices": playlist.notices,
        "playlist": [
            {
                "shot": each.shot.name,
                "version": each.version.number,
                "label": each.version.label,
                "first_frame": each.first,
                "last_frame": each.last,
            }
            for each in playlist.items
        ],
        "artists": [
            {
                "artist": artist.artist or None,
                "shots": [
                    {
                        "shot": each.shot,
                        "label": each.label,
                        **decision_json(each.decision),
                        "notes": [note.model_dump(include=said) for note in each.notes],
                        "comments": [comment.model_dump(include=said) for comment in each.comments],
                    }
                    for each in artist.shots
                ],
            }
            for artist in summary.artists
        ],
    }

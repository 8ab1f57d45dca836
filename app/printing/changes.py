"""Prints what changed since the previous version, for the terminal and as JSON."""

from collections.abc import Sequence
from typing import Any

from app.output import out, plain, progress, say_wrapped, table
from core.project import Project, Shot, Version
from core.reports import ChangeReport, changes_of
from core.usecases.changes import FileDifference, VersionChanges, compare_in_shot, version_changes
from core.wording import frames_in_words, region_in_words, words_for

_MOST_ROWS = 20  # JSON lists them all.


def compared(project: Project, shot: Shot, version: Version | None = None) -> VersionChanges | None:
    """Return what changed in a version, by default the newest, after making what it and its rechecks lack."""
    if not shot.versions:
        return None
    version = version or shot.versions[-1]
    with progress() as task:
        compare_in_shot(project, shot, [version], task)
    return version_changes(project, shot, version)


def changes_json(found: VersionChanges | None) -> dict[str, Any]:
    return {
        "changes_since": found.previous.label if found else None,
        "changes": _listed(changes_of(found.changes)) if found else [],
        "unasked_changes": _listed(changes_of(found.unasked)) if found else [],
        "changes_doubt": (found and found.doubt) or None,
    }


def difference_json(found: FileDifference) -> dict[str, Any]:
    difference = found.difference
    matches = [
        {
            "frame": each.first,
            "last_frame": each.last,
            "old_frame": each.old.first,
            "old_last_frame": each.old.last,
        }
        for each in difference.matches
    ]
    return {
        "changed": bool(difference.changes),
        "changes": _listed(changes_of(difference.changes)),
        "matches": matches,
        "doubt": difference.doubt or None,
    }


def print_changes(found: VersionChanges | None) -> None:
    """Print what changed, with the changes that nobody asked for apart from the rest."""
    if found is None:
        return
    since, of_stills = found.previous.label, found.previous.media.kind == "still"
    if found.difference and not found.changes:
        say_wrapped(f"No change was found since {since}.")
    others = [each for each in found.changes if each not in found.unasked]
    _print_table(f"changed since {since}", changes_of(others), of_stills)
    _print_table(
        "nobody asked for" if others else f"unasked, since {since}", changes_of(found.unasked), of_stills
    )
    if found.doubt:
        say_wrapped(found.doubt, "yellow")
    if found.doubt or not found.changes:
        out.print()


def print_difference(found: FileDifference) -> None:
    if not found.difference.changes:
        say_wrapped("No change was found.")
    _print_table("changed", changes_of(found.difference.changes), found.of_stills)
    if found.difference.doubt:
        say_wrapped(found.difference.doubt, "yellow")


def _listed(changes: Sequence[ChangeReport]) -> list[dict[str, Any]]:
    return [each.model_dump() for each in changes]


def _print_table(heading: str, changes: Sequence[ChangeReport], of_stills: bool) -> None:
    rows = [
        (
            words_for(each.kind),
            "" if of_stills else frames_in_words(each.frame, each.last_frame),
            region_in_words(each.region),
            each.figure,
        )
        for each in changes[:_MOST_ROWS]
    ]
    if rows:
        out.print(table((heading, "" if of_stills else "where", "region", "measured"), rows))
        if len(changes) > len(rows):
            out.print(plain(f"and {len(changes) - len(rows):,} more, which --json lists", "dim"))
        out.print()

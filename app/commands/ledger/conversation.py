"""stopline reply, edit, move, withdraw, share and attach: what is done with a note once it is written."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.commands.ledger.note_options import (
    AtOption,
    AttachOption,
    CommentFlag,
    FixFlag,
    FromClientFlag,
    RegionOption,
    ShareFlag,
    audience_of,
    box_of,
    fix_or_comment,
)
from app.options import (
    ByOption,
    NamedShot,
    ProjectArgument,
    ReasonOption,
    opened_shot_as,
    shot_named,
    version_of,
)
from app.output import JsonFlag, print_json, progress, say, warn
from core.errors import BadInput

if TYPE_CHECKING:
    from core.ledger import Fix, Ledger, NotePlace, Remark, ShotComment
    from core.project import Project, Shot, Version

_Id = Annotated[
    str, typer.Argument(help="A fix, a comment or a reply, such as F7, C2 or F7.1.", metavar="ID")
]


def reply(
    project: ProjectArgument,
    note_id: _Id,
    text: Annotated[str, typer.Argument(help="The answer.")],
    shot: NamedShot,
    share: ShareFlag = False,
    from_client: FromClientFlag = False,
    attach: AttachOption = None,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Answer a fix or a comment. A reply opens and closes nothing, and is internal unless it is shared."""
    from core.usecases.conversation import read_attachment, reply_to

    with opened_shot_as(project, shot, by) as (kept, found, person), progress() as task:
        pictures = [read_attachment(kept, each, task) for each in attach or ()]
        audience = audience_of(share, from_client)
        added = reply_to(kept, found.id, note_id, text, person, audience=audience, pictures=pictures)
        _report(kept, found, added, f"{added.id} is added.", as_json)


def edit(
    project: ProjectArgument,
    note_id: _Id,
    shot: NamedShot,
    text: Annotated[str | None, typer.Argument(help="Its new words.")] = None,
    comment: CommentFlag = False,
    fix: FixFlag = False,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Change the words of a note, a comment or a reply, or make a fix of a comment or a comment of a fix."""
    from core.ledger import Fix
    from core.usecases.conversation import edit_note, recast_note

    as_fix = fix_or_comment(fix, comment)
    with opened_shot_as(project, shot, by) as (kept, found, person):
        which = kept, found.id, note_id
        if text is not None:
            changed = edit_note(*which, text, person, as_fix=as_fix)
        elif as_fix is not None:
            changed = recast_note(*which, person, as_fix=as_fix)
        else:
            raise BadInput("Give the new words, or --fix or --comment.")
        kind = "a fix" if isinstance(changed, Fix) else "a comment"
        said = f"{changed.id} is {kind if text is None else 'edited'}."
        if changed.id != note_id.strip().upper():
            said = f"{note_id.strip().upper()} is now {kind}, {changed.id}."
        _report(kept, found, changed, said, as_json)


def move(
    project: ProjectArgument,
    note_id: Annotated[str, typer.Argument(help="A note or a comment, such as F7 or C2.", metavar="ID")],
    shot: NamedShot,
    at: AtOption = None,
    region: RegionOption = None,
    to_version: Annotated[
        str | None, typer.Option(help="Another version, as 3, v003 or v003.1.", metavar="N")
    ] = None,
    to_shot: Annotated[
        str | None, typer.Option(help="Another shot. Its newest version is the default.", metavar="NAME")
    ] = None,
    clear: Annotated[
        bool, typer.Option("--clear", help="Drop its drawing, and whatever of its place is not given here.")
    ] = False,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Move a note or a comment to another frame, region, version or shot."""
    from core.ledger import NoteReply
    from core.project import read_ledger
    from core.usecases.conversation import move_note, round_of

    if (at, region, to_version, to_shot, clear) == (None, None, None, None, False):
        raise BadInput("Say where to, with --at, --region, --to-version, --to-shot or --clear.")
    with opened_shot_as(project, shot, by) as (kept, found, person), progress() as task:
        note = read_ledger(kept, found.id).remark(note_id)
        if isinstance(note, NoteReply):
            raise BadInput(f"{note.id} is a reply, so it stays with what it answers.")
        there = found if to_shot is None else shot_named(kept, to_shot)
        stays = there.id == found.id and to_version is None
        own = next((each for each in found.versions if stays and each.ordinal == round_of(note)), None)
        version = own or version_of(there, to_version)
        place = _place(kept, version, None if clear else note, at, region)
        if there.id != found.id and at is None and place.frame is not None and version.media.kind != "still":
            raise BadInput(f"Say where in {there.name} it goes, with --at. For the whole shot, use --clear.")
        moved = move_note(kept, found.id, note.key, version.id, place, person, task)
        said = (
            f"{note.id} is moved."
            if there.id == found.id
            else f"{note.id} is now {moved.id} of {there.name}."
        )
        _report(kept, there, moved, said, as_json)


def withdraw(
    project: ProjectArgument,
    note_id: _Id,
    shot: NamedShot,
    undo: Annotated[bool, typer.Option("--undo", help="Bring it back as it was.")] = False,
    by: ByOption = None,
    reason: ReasonOption = "",
    as_json: JsonFlag = False,
) -> None:
    """Withdraw a note, a comment or a reply, so that it counts for nothing, or bring it back."""
    from core.usecases.conversation import restore_note, withdraw_note

    with opened_shot_as(project, shot, by) as (kept, found, person):
        which = kept, found.id, note_id, person
        changed = restore_note(*which) if undo else withdraw_note(*which, reason)
        _report(kept, found, changed, f"{changed.id} is {'back' if undo else 'withdrawn'}.", as_json)


def share(
    project: ProjectArgument,
    note_id: _Id,
    shot: NamedShot,
    undo: Annotated[bool, typer.Option("--undo", help="Make it internal again.")] = False,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Let the client see a fix, a comment or a reply, or make it internal again."""
    from core.usecases.conversation import share_note

    with opened_shot_as(project, shot, by) as (kept, found, person):
        changed = share_note(kept, found.id, note_id, person, shared=not undo)
        said = f"{changed.id} is internal." if undo else f"{changed.id} is shared with the client."
        _report(kept, found, changed, said, as_json)


def attach(
    project: ProjectArgument,
    note_id: _Id,
    picture: Annotated[Path, typer.Argument(help="A still. With --undo, the name that it was attached by.")],
    shot: NamedShot,
    undo: Annotated[bool, typer.Option("--undo", help="Take the picture off again.")] = False,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Attach a picture to a fix, a comment or a reply. On a client's note, it is internal until shared."""
    from core.usecases.conversation import attach_picture, detach_picture

    with opened_shot_as(project, shot, by) as (kept, found, person), progress() as task:
        which = kept, found.id, note_id
        changed = (
            detach_picture(*which, picture.name, person)
            if undo
            else attach_picture(*which, picture, person, task)
        )
        said = f"{picture.name} is {'taken off' if undo else 'attached to'} {changed.id}."
        _report(kept, found, changed, said, as_json)


def _place(
    project: "Project",
    version: "Version",
    note: "Fix | ShotComment | None",
    at: str | None,
    region: str | None,
) -> "NotePlace":
    """Return a note's place with the parts that were given changed. A new region replaces its drawing."""
    from core.ledger import NotePlace, read_moment
    from core.usecases.originals import media_info

    place = NotePlace.of(note) if note else NotePlace()
    if at is not None:
        first, last = read_moment(at, media_info(project, version.media))
        place = place.model_copy(update={"frame": first, "last_frame": last})
    return place if region is None else place.model_copy(update={"region": box_of(region), "strokes": ()})


def _report(project: "Project", shot: "Shot", remark: "Remark", said: str, as_json: bool) -> None:
    from app.printing.conversation import print_threads
    from app.printing.ledger import print_warnings, warnings_json
    from core.project import read_ledger

    ledger = read_ledger(project, shot.id)
    threads: list[Fix | ShotComment] = [*ledger.fixes, *ledger.offered, *ledger.comments]
    threads = [each for each in threads if remark.key in (one.key for one in (each, *each.replies))]
    notices = _who_will_not_see(remark, ledger, threads)
    warn(*notices)
    if as_json:
        told = warnings_json(ledger, shot) | {"notices": notices}
        print_json({"shot": shot.name, **_remark_json(ledger.remark(remark.key), shot), **told})
    else:
        say(said)
        print_threads(threads, shot)
        print_warnings(ledger)


def _who_will_not_see(remark: "Remark", ledger: "Ledger", threads: "list[Fix | ShotComment]") -> list[str]:
    notices = []
    if remark.audience != "internal" and any(each.audience == "internal" for each in threads):
        notices.append(f"The client will not see {remark.id} while {threads[0].id} is internal.")
    elif remark.unshared:
        notices.append(f"The client sees {remark.id} as they sent it. Share it to show them your changes.")
    gone = (each for each in ledger.withdrawn if remark.key in (one.key for one in each.replies))
    return notices + [f"Nobody will see {remark.id} while {each.id} is withdrawn." for each in gone]


def _remark_json(remark: "Remark", shot: "Shot") -> dict[str, Any]:
    from app.printing.conversation import comment_json, reply_json, withdrawn_json
    from app.printing.ledger import fix_json
    from core.ledger import Fix, NoteReply

    if isinstance(remark, Fix):
        return {"kind": "fix", "note": fix_json(remark, shot)}
    if isinstance(remark, NoteReply):
        return {"kind": "reply", "note": reply_json(remark)}
    if remark.withdrawn_by:
        return {"kind": "withdrawn", "note": withdrawn_json(remark)}
    return {"kind": "comment", "note": comment_json(remark, shot)}

"""stopline note and retarget: people's notes, one at a time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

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
from app.options import ByOption, NamedShot, ProjectArgument, VersionOption, opened_shot_as, version_of
from app.output import JsonFlag, print_json, progress, warn
from core.errors import BadInput

if TYPE_CHECKING:
    from core.project import Project, Shot, Version

_Target = Annotated[str | None, typer.Option(help="What it changes, such as 'title size'.", metavar="NAME")]
_Direction = Annotated[str | None, typer.Option(help="Which way, such as 'bigger'.", metavar="WAY")]
_Now = Annotated[str | None, typer.Option(help="The target's value now.", metavar="VALUE")]
_Wanted = Annotated[str | None, typer.Option(help="The value wanted for the target.", metavar="VALUE")]


def note(
    project: ProjectArgument,
    text: Annotated[str, typer.Argument(help="What should change, or a comment.")],
    shot: NamedShot,
    version: VersionOption = None,
    at: AtOption = None,
    region: RegionOption = None,
    target: _Target = None,
    direction: _Direction = None,
    now: _Now = None,
    wanted: _Wanted = None,
    comment: CommentFlag = False,
    fix: FixFlag = False,
    share: ShareFlag = False,
    from_client: FromClientFlag = False,
    attach: AttachOption = None,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Add a note to a version. It becomes a fix, unless it is only thanks, praise or approval."""
    from core.ledger import Ask, Fix, read_moment
    from core.usecases.conversation import read_attachment, write_note
    from core.usecases.originals import media_info

    with opened_shot_as(project, shot, by) as (kept, found, person):
        chosen = version_of(found, version)
        first, last = (None, None) if at is None else read_moment(at, media_info(kept, chosen.media))
        given = _given(target=target, direction=direction, now=now, wanted=wanted)
        ask = Ask(text=text, frame=first, last_frame=last, region=box_of(region)).model_copy(update=given)
        if comment and given:
            raise BadInput("A comment asks for nothing, so it has no target or value. Leave out --comment.")
        with progress() as task:
            added = write_note(
                kept,
                chosen.id,
                ask,
                person,
                task,
                as_fix=fix_or_comment(fix, comment),
                as_given=target is not None,
                audience=audience_of(share, from_client),
                pictures=[read_attachment(kept, each, task) for each in attach or ()],
            )
        why = f"This asks for no change, so it is a comment. To make it a fix, edit {added.id} with --fix."
        _report(kept, found, chosen, added.key, as_json, [] if comment or isinstance(added, Fix) else [why])


def retarget(
    project: ProjectArgument,
    fix_id: Annotated[str, typer.Argument(help="A note, such as F7.", metavar="ID")],
    shot: NamedShot,
    target: _Target = None,
    direction: _Direction = None,
    now: _Now = None,
    wanted: _Wanted = None,
    clear: Annotated[bool, typer.Option("--clear", help="Drop whatever is not given here.")] = False,
    by: ByOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Set, correct or clear a note's target, direction and value. Stop lines are worked out again."""
    from core.usecases.ledger import retarget_note

    given = _given(target=target, direction=direction, now=now, wanted=wanted)
    if not (given or clear):
        raise BadInput("Say what to change, with --target, --direction, --now, --wanted or --clear.")
    with opened_shot_as(project, shot, by) as (kept, found, person):
        fix = retarget_note(kept, found.id, fix_id, given, person, clear=clear)
        version = next((each for each in found.versions if each.ordinal == fix.asked_in), found.versions[-1])
        _report(kept, found, version, fix.key, as_json)


def _given(**options: str | None) -> dict[str, str]:
    return {name: value for name, value in options.items() if value is not None}


def _report(
    project: "Project", shot: "Shot", version: "Version", key: str, as_json: bool, notices: Sequence[str] = ()
) -> None:
    from app.printing.conversation import NotesOnVersion, comment_json, print_threads
    from app.printing.ledger import fix_json, print_fixes, print_rechecks, print_warnings, warnings_json

    now = NotesOnVersion(project, shot, version, [key])
    warn(*notices)
    if as_json:
        fixes = [fix_json(fix, shot) for fix in now.fixes]
        comments = [comment_json(each, shot) for each in now.comments]
        told = {"notices": notices, "left_out": [], "comments": comments}
        print_json({"fixes": fixes, **warnings_json(now.ledger, shot), **told})
    else:
        print_fixes(f"on {version.label}", now.fixes)
        print_rechecks(now.fixes, shot)
        print_threads(now.comments, shot)
        print_warnings(now.ledger)

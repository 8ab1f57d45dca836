"""stopline note and retarget: people's notes, one at a time."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.options import (
    ByOption,
    NamedShot,
    ProjectArgument,
    VersionOption,
    opened_shot,
    version_of,
)
from app.output import JsonFlag, print_json, progress, warn
from core.errors import BadInput

if TYPE_CHECKING:
    from core.ledger import Fix, NoteAudience, ShotComment
    from core.media import Box
    from core.project import Project, Version

_Target = Annotated[str | None, typer.Option(help="What it changes, such as 'title size'.", metavar="NAME")]
_Direction = Annotated[str | None, typer.Option(help="Which way, such as 'bigger'.", metavar="WAY")]
_Now = Annotated[str | None, typer.Option(help="The target's value now.", metavar="VALUE")]
_Wanted = Annotated[str | None, typer.Option(help="The value wanted for the target.", metavar="VALUE")]
AtOption = Annotated[
    str | None, typer.Option(help="Such as 48, 48-72, 2.5s, 0:03-0:05 or 01:00:02:00.", metavar="MOMENT")
]
RegionOption = Annotated[
    str | None, typer.Option(help="As fractions of the picture: 0.1,0.2,0.5,0.6.", metavar="L,T,R,B")
]
CommentFlag = Annotated[bool, typer.Option("--comment", help="Make it a comment, which opens no fix.")]
FixFlag = Annotated[bool, typer.Option("--fix", help="Make it a fix, whatever its words.")]
ShareFlag = Annotated[bool, typer.Option("--share", help="Let the client see it.")]
FromClientFlag = Annotated[bool, typer.Option("--from-client", help="These are the client's own words.")]
AttachOption = Annotated[
    list[Path] | None, typer.Option(help="A picture to go with it. Repeat it for more.", metavar="FILE")
]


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

    with opened_shot(project, shot) as (workspace, found):
        kept, chosen = workspace.project, version_of(found, version)
        first, last = (None, None) if at is None else read_moment(at, media_info(kept, chosen.media))
        given = _given(target=target, direction=direction, now=now, wanted=wanted)
        ask = Ask(text=text, frame=first, last_frame=last, region=box_of(region)).model_copy(update=given)
        person = workspace.person if by is None else by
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
        if isinstance(added, Fix):
            report_notes(kept, chosen, [added], as_json)
        else:
            notices = [
                f"This asks for no change, so it is a comment. To make it a fix, edit {added.id} with --fix."
            ]
            report_notes(kept, chosen, [], as_json, () if comment else notices, comments=[added])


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
    with opened_shot(project, shot) as (workspace, found):
        person = workspace.person if by is None else by
        fix = retarget_note(workspace.project, found.id, fix_id, given, person, clear=clear)
        version = next((each for each in found.versions if each.ordinal == fix.asked_in), found.versions[-1])
        report_notes(workspace.project, version, [fix], as_json)


def fix_or_comment(fix: bool, comment: bool) -> bool | None:
    """Return whether it is to be a fix, or None if its words are to decide."""
    if fix and comment:
        raise BadInput("A note is a fix or a comment. Give only one of --fix and --comment.")
    return fix if fix or comment else None


def audience_of(share: bool, from_client: bool) -> "NoteAudience":
    return "client" if from_client else "shared" if share else "internal"


def _given(**options: str | None) -> dict[str, str]:
    return {name: value for name, value in options.items() if value is not None}


def report_notes(
    project: "Project",
    version: "Version",
    fixes: "Sequence[Fix]",
    as_json: bool,
    notices: Sequence[str] = (),
    left_out: Sequence[dict[str, str]] = (),
    comments: "Sequence[ShotComment]" = (),
) -> None:
    from app.printing.changes import compared
    from app.printing.conversation import comment_json, print_threads
    from app.printing.ledger import (
        clashes_json,
        fix_json,
        print_fixes,
        print_rechecks,
        print_warnings,
        stop_line_json,
    )
    from core.project import list_shots, read_ledger
    from core.usecases.changes import rechecked_ledger

    (shot,) = list_shots(project, [version.shot_id])
    if version.id != shot.versions[-1].id:
        compared(project, shot)
    ledger = rechecked_ledger(project, shot, read_ledger(project, version.shot_id))
    by_key = {fix.key: fix for fix in ledger.fixes}
    fixes = [by_key[fix.key] for fix in fixes]
    warn(*notices)
    if as_json:
        stop_lines = [stop_line_json(line, shot) for line in ledger.stop_lines]
        told = {"clashes": clashes_json(ledger), "notices": notices, "left_out": left_out}
        told["comments"] = [comment_json(each, shot) for each in comments]
        print_json({"fixes": [fix_json(fix, shot) for fix in fixes], "stop_lines": stop_lines, **told})
    else:
        print_fixes(f"on {version.label}", fixes)
        print_rechecks(fixes, shot)
        print_threads(comments, shot)
        print_warnings(ledger)


def box_of(written: str | None) -> "Box | None":
    from core.media import Box

    if written is None:
        return None
    try:
        left, top, right, bottom = map(float, written.replace(",", " ").split())
    except ValueError:
        raise BadInput(
            f"--region cannot take '{written}'. Write four fractions, as 0.1,0.2,0.5,0.6."
        ) from None
    return Box(left=left, top=top, right=right, bottom=bottom)

"""The options that the commands for notes share, and the functions that interpret them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.errors import BadInput

if TYPE_CHECKING:
    from core.ledger import NoteAudience
    from core.media import Box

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


def fix_or_comment(fix: bool, comment: bool) -> bool | None:
    """Return whether it is to be a fix, or None if its words are to decide."""
    if fix and comment:
        raise BadInput("A note is a fix or a comment. Give only one of --fix and --comment.")
    return fix if fix or comment else None


def audience_of(share: bool, from_client: bool) -> "NoteAudience":
    return "client" if from_client else "shared" if share else "internal"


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

"""Prints comments and replies for the terminal and as JSON."""

from collections.abc import Sequence
from typing import Any

from rich.padding import Padding

from app.output import out, plain
from app.printing.changes import compared
from core.ledger import Fix, Ledger, NoteReply, Remark, ShotComment
from core.project import Project, Shot, Version, read_ledger
from core.usecases.changes import rechecked_ledger
from core.usecases.conversation import round_of
from core.wording import dotted, frames_of, remark_labels

_MARKS = {"audience", "attachments", "edited", "earlier_wordings"}


class NotesOnVersion:
    """The fixes and comments that have these keys, as they now stand."""

    def __init__(self, project: Project, shot: Shot, version: Version, keys: Sequence[str]) -> None:
        if keys and version.id != shot.versions[-1].id:
            compared(project, shot)
        self.shot, self.version = shot, version
        self.ledger = rechecked_ledger(project, shot, read_ledger(project, shot.id))
        fixes = {each.key: each for each in self.ledger.fixes}
        comments = {each.key: each for each in self.ledger.comments}
        self.fixes = [fixes[key] for key in keys if key in fixes]
        self.comments = [comments[key] for key in keys if key in comments]


def print_conversation(ledger: Ledger, shot: Shot) -> None:
    """Print each comment, each fix that has more to it than its row shows, and what was withdrawn."""
    fixes = (*ledger.fixes, *ledger.suggestions)
    print_threads([fix for fix in fixes if fix.replies or fix.attachments or remark_labels(fix)], shot)
    print_threads(ledger.comments, shot)
    for each in ledger.withdrawn:
        out.print(
            plain(f"{each.id} was withdrawn by {each.withdrawn_by}. {each.why_withdrawn}".strip(), "dim")
        )
    if ledger.withdrawn:
        out.print()


def print_threads(threads: Sequence[Fix | ShotComment], shot: Shot) -> None:
    for thread in threads:
        label = shot.name_of(round_of(thread)).label
        who = thread.by or thread.source if isinstance(thread, Fix) else f"{thread.by} comments"
        _print_remark(thread, dotted(who, label, frames_of(thread)), 0)
        for reply in thread.replies:
            _print_remark(reply, reply.by, 4)
        out.print()


def _print_remark(remark: Remark, about: str, indent: int) -> None:
    head = plain(remark.id, "bold") + plain("  ") + plain(dotted(about, *remark_labels(remark)), "dim")
    lines = [plain(remark.text), *(plain(f"Attached: {each.name}", "dim") for each in remark.attachments)]
    out.print(Padding(head, (0, 0, 0, indent), expand=False))
    for line in filter(None, lines):
        out.print(Padding(line, (0, 0, 0, indent + 2), expand=False))


def marks_json(remark: Remark) -> dict[str, Any]:
    """Return what a fix, a comment and a reply have in common."""
    marks = remark.model_dump(mode="json", include=_MARKS) | {"edited_by": remark.edited_by or None}
    return (
        marks if isinstance(remark, NoteReply) else marks | {"replies": list(map(reply_json, remark.replies))}
    )


def reply_json(reply: Remark) -> dict[str, Any]:
    return reply.model_dump(mode="json", include={"id", "text", "by", "at"}) | marks_json(reply)


def comment_json(comment: ShotComment, shot: Shot) -> dict[str, Any]:
    name = shot.name_of(comment.round)
    place = comment.model_dump(include={"frame", "last_frame", "region"})
    return reply_json(comment) | place | {"round": name.whole, "label": name.label}


def withdrawn_json(remark: ShotComment) -> dict[str, Any]:
    return reply_json(remark) | {"withdrawn_by": remark.withdrawn_by, "reason": remark.why_withdrawn}


def conversation_json(ledger: Ledger, shot: Shot) -> dict[str, Any]:
    return {
        "comments": [comment_json(each, shot) for each in ledger.comments],
        "withdrawn": list(map(withdrawn_json, ledger.withdrawn)),
    }

"""stopline check: answer by eye what the models could not check."""

import sys
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from app.options import ByOption, NamedShot, ProjectArgument, VersionOption, opened_shot, version_of
from app.output import JsonFlag, print_json, say, warn
from core.errors import BadInput

if TYPE_CHECKING:
    from core.judges.audit import AuditResult, EyeVerdict
    from core.project import Project, Review, Shot, Version


def check(
    project: ProjectArgument,
    shot: NamedShot,
    version: VersionOption = None,
    by: ByOption = None,
    yes: Annotated[list[str] | None, typer.Option(help="This field holds.", metavar="FIELD")] = None,
    no: Annotated[list[str] | None, typer.Option(help="This field does not hold.", metavar="FIELD")] = None,
    clear: Annotated[list[str] | None, typer.Option(help="Take this answer back.", metavar="FIELD")] = None,
    carry: Annotated[
        bool, typer.Option("--carry", help="Carry over the previous version's answers that are on offer.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Answer by eye what the models could not check. With no answers, list or ask what is left."""
    from app.checklist import ask_each, checklist_json, print_checklist
    from app.printing.audits import status_of
    from app.printing.carrying import carry_json, print_carry_offer
    from app.printing.changes import changes_json, compared
    from core.project import review_detail
    from core.usecases.ledger import carry_answers, carry_offer
    from core.usecases.reviewing import answer_fields, assess, check_answerable

    with opened_shot(project, shot) as (workspace, found):
        kept, chosen = workspace.project, version_of(found, version)
        review = _audit_of(found, chosen)
        notices = _notices(kept, found, chosen, review)
        warn(*notices)
        result = review_detail(kept, review.id).result
        assert result
        answers = _answers(result, yes or [], no or [], clear or [])
        person, changes = workspace.person if by is None else by, compared(kept, found, chosen)
        others = [each.field for each in carry_offer(kept, chosen.id).answers if each.field not in answers]
        if answers:
            answer_fields(kept, review.id, answers, person)
        if carry and (others or not answers):
            carry_answers(kept, chosen.id, person, others)
        if result.left and not (answers or carry or as_json) and sys.stdin.isatty() and sys.stdout.isatty():
            check_answerable(chosen, review.decode)
            print_carry_offer(kept, found, chosen)
            say(f"Look at {chosen.media.path}", "bold")
            ask_each(workspace, review.id, result, by)
        detail, after = review_detail(kept, review.id), assess(kept, chosen.id)
        assert detail.result
        if as_json:
            about = changes_json(changes) | carry_json(kept, chosen) | {"notices": notices}
            print_json(checklist_json(after, detail) | about)
        else:
            print_checklist(project, after, detail)
            print_carry_offer(kept, found, chosen)
    raise typer.Exit(status_of(detail.result, review.provisional, after.faults_in_audit))


def _audit_of(shot: "Shot", version: "Version") -> "Review":
    if version.review is None:
        raise BadInput(
            f"{shot.name} {version.label} has no finished audit. Run 'stopline audit' on it first."
        )
    return version.review


def _notices(project: "Project", shot: "Shot", version: "Version", review: "Review") -> list[str]:
    """Return what a person should know before they look at the file and answer."""
    from core.task import Task
    from core.usecases.originals import file_state

    notices = []
    if review.revision_id != shot.revision_id:
        notices.append(
            f"The spec has changed since {version.label} was audited. These are its earlier words."
        )
    if (state := file_state(project, version.media, Task())) != "ok":
        notices.append(f"{version.media.path} is {state}. The window shows the copy that the project kept.")
    return notices


def _answers(
    result: "AuditResult", yes: Sequence[str], no: Sequence[str], clear: Sequence[str]
) -> "dict[str, EyeVerdict | None]":
    """Return the answers under the spec's own field names. A name may be typed in upper or lower case."""
    names = {_folded(each.field.name): each.field.name for each in result.fields}
    given: dict[EyeVerdict | None, Sequence[str]] = {"match": yes, "mismatch": no, None: clear}
    answers: dict[str, EyeVerdict | None] = {}
    for verdict, fields in given.items():
        for typed in fields:
            name = typed if typed in names.values() else names.get(_folded(typed), typed)
            if answers.setdefault(name, verdict) != verdict:
                raise BadInput(f"'{name}' is given two different answers. Give it one.")
    return answers


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())

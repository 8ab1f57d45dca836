"""stopline status and stopline relink: a project's state, without the window."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.options import ProjectArgument
from app.output import (
    ExitStatus,
    JsonFlag,
    colour_of,
    out,
    plain,
    print_json,
    print_result,
    progress,
    say_wrapped,
    state_text,
    warn,
)
from core.wording import STATE_WORDS

if TYPE_CHECKING:
    from core.project import Project, Version
    from core.task import Task
    from core.usecases.ledger import BoardRow
    from core.usecases.originals import CheckedPart


def status(project: ProjectArgument, as_json: JsonFlag = False) -> None:
    """List a project's shots and versions, with their results and what its calls have cost."""
    from app.printing.audits import figures, headline, usage_words
    from core.project import Project, project_usage
    from core.usecases.ledger import lead_board
    from core.usecases.originals import checked_parts, file_state
    from core.usecases.reviewing import grounds_of

    with Project(project) as opened, progress() as task:
        rows, usage = lead_board(opened), project_usage(opened)
        files = {v.id: file_state(opened, v.media, task) for row in rows for v in row.shot.versions}
        parts = checked_parts(opened, files)
        shots = [_shot_json(opened, row, files, parts, task) for row in rows if as_json]
    if as_json:
        print_json({"shots": shots, "usage": asdict(usage)})
        return
    for row in rows:
        heading = plain(row.shot.name, "bold") + plain("  ") + state_text(row.state)
        say_wrapped(heading + plain("".join(f"  {note}" for note in _shot_notes(row, files)), "yellow"))
        if row.decision:
            say_wrapped(f"  {row.decision.sentence}", colour_of(row.decision.kind))
        if summary := row.shot.details.summary:
            say_wrapped(f"  {summary}", "dim")
        for found in row.versions:
            version = found.version
            line = plain(f"  {version.label}  ")
            if (review := version.review) and review.summary:
                standing = review.standing if review.credited.named else "in code"
                line += headline(review.summary, review.provisional, found.faults) + plain(
                    f"  {figures(review.summary)} ({standing})  "
                )
            elif found.faults:
                line += plain(f"{', '.join(fix.target for fix in found.faults)}  ")
            status = _review_status(version)
            notes = [
                str(state_text(status)) if status in STATE_WORDS else status,
                f"original {files[version.id]}",
                *(f"{each.part.label} {each.state}" for each in parts[version.id] if each.state != "ok"),
            ]
            line += plain(", ".join(note for note in notes if note not in ("done", "original ok")), "yellow")
            if labels := [each.part.label for each in parts[version.id]]:
                line += plain(f"  with {', '.join(labels)}", "dim")
            say_wrapped(line)
        if row.latest and row.latest.state == "pass" and (grounds := grounds_of(row.latest)):
            say_wrapped(f"  {grounds.summary}", "dim")
    out.print(plain(f"{len(rows):,} shot{'' if len(rows) == 1 else 's'}; {usage_words(usage)}.", "dim"))


def relink(
    project: ProjectArgument,
    folder: Annotated[Path, typer.Argument(help="The folder to search, including the folders inside it.")],
    as_json: JsonFlag = False,
) -> None:
    """Find a project's missing originals under a folder."""
    from core.project import Project
    from core.usecases.originals import relink_folder

    with Project(project) as opened, progress() as task:
        found, missing = relink_folder(opened, folder, task)
    warn(*(f"Not found: {media.path}" for media in missing))
    document = {
        "relinked": [each.path.name for each in found],
        "missing": [each.path.name for each in missing],
    }
    print_result(as_json, document, f"Relinked {len(found)} of {len(found) + len(missing)}.")
    raise typer.Exit(ExitStatus.NEEDS_A_LOOK if missing else ExitStatus.PASS)


def _replaced_since_sign_off(row: "BoardRow", files: Mapping[str, str]) -> list["Version"]:
    return [
        each.version
        for each in row.versions
        if each.signed_off
        and each.signed_off.original != "replaced"
        and files[each.version.id] == "overwritten"
    ]


def _shot_notes(row: "BoardRow", files: Mapping[str, str]) -> list[str]:
    shot, ledger = row.shot, row.ledger
    notes = ["a draft waits for approval"] if shot.has_draft else [] if shot.revision_id else ["no spec"]
    if row.latest and row.latest.provisional:
        notes.insert(0, "provisional")
    if row.overdue:
        notes.append("overdue")
    if ledger.open:
        notes.append(f"{len(ledger.open)} open")
    if ledger.clashes:
        notes.append(f"against the spec: {', '.join(clash.fix for clash in ledger.clashes)}")
    if ledger.stop_lines:
        notes.append(f"stopped: {', '.join(line.target for line in ledger.stop_lines)}")
    if shot.changed_after_review:
        notes.append(f"spec changed after review: {', '.join(shot.changed_after_review)}")
    if replaced := _replaced_since_sign_off(row, files):
        notes.append(f"original replaced since sign-off: {', '.join(each.label for each in replaced)}")
    return notes


def _review_status(version: "Version") -> str:
    return version.reviews[0].status if version.reviews else "not audited"


def _shot_json(
    project: "Project",
    row: "BoardRow",
    files: Mapping[str, str],
    parts: Mapping[str, Sequence["CheckedPart"]],
    task: "Task",
) -> dict[str, Any]:
    from app.printing.audits import result_json
    from app.printing.changes import changes_json
    from app.printing.decisions import decision_json
    from app.printing.ledger import fix_json, grounds_json
    from core.usecases.changes import changes_by_version, recheck_waiting

    shot, replaced = row.shot, {each.id for each in _replaced_since_sign_off(row, files)}
    faults = {found.version.id: found.faults_in_audit for found in row.versions}
    decisions = {found.version.id: found.decision for found in row.versions}
    fixes = recheck_waiting(project, shot, row.ledger, task).open
    changes = changes_by_version(project, shot, shot.versions)
    return {
        "name": shot.name,
        "state": row.state,
        **decision_json(row.decision),
        "provisional": bool(row.latest and row.latest.provisional),
        "open_fixes": len(row.ledger.open),
        "fixes": [fix_json(fix, shot) for fix in fixes],
        **changes_json(changes.get(shot.versions[-1].id) if shot.versions else None),
        "rests_on": grounds_json(row.latest),
        "rounds": len(row.ledger.rounds),
        "stop_lines": [line.text for line in row.ledger.stop_lines],
        "clashes": [clash.text for clash in row.ledger.clashes],
        "has_spec": shot.revision_id is not None,
        "has_draft": shot.has_draft,
        "spec_changed_after_review": shot.changed_after_review,
        **shot.details.as_json(),
        "overdue": row.overdue,
        "versions": [
            {
                "version": version.number,
                "label": version.label,
                **decision_json(decisions[version.id]),
                "maker": version.maker or None,
                "media": str(version.media.path),
                "original": files[version.id],
                "parts": [_part_json(each) for each in parts[version.id]],
                "replaced_since_sign_off": version.id in replaced,
                "status": _review_status(version),
                **result_json(version.review.summary if version.review else None, faults[version.id]),
                "provisional": bool(version.review and version.review.provisional),
                "standing": version.review and version.review.credited_standing,
                **changes_json(changes.get(version.id)),
            }
            for version in shot.versions
        ],
    }


def _part_json(checked: "CheckedPart") -> dict[str, str]:
    part = checked.part
    return {"role": part.role, "name": part.name, "media": str(part.path), "original": checked.state}

"""Lists a version's checklist in the terminal or as JSON, and asks its questions one key at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from rich.padding import Padding

from app.keys import pressed_keys
from app.output import colour_of, out, plain, say
from app.printing import audits
from app.printing.ledger import fix_json
from core.judges.audit import AuditResult, EyeVerdict, FieldVerdict, yes_or_no
from core.ledger import named
from core.project import ReviewDetail
from core.usecases.reviewing import Assessment, Walk, Workspace, answer_fields, when_it_must_hold

_ANSWER_KEYS: dict[str, EyeVerdict] = {"y": "match", "n": "mismatch"}
_SKIP_KEYS = ("s", "\x1b[B")
_BACK_KEYS = ("b", "\x1b[A")
_TAKE_BACK_KEYS = ("u", "\x7f", "\x08")
_STOP_KEYS = ("q", "\x1b", "\x04")
_KEYS = "y yes   n no   s skip   b back   u take an answer back   q stop"


def print_checklist(project: Path, found: Assessment, detail: ReviewDetail) -> None:
    shot, version, result = found.shot, found.version, detail.result
    assert result
    say(plain(f"{shot.name} {version.label}", "bold") + plain(f"  {version.media.path}"))
    out.print(
        audits.headline(result, detail.review.provisional, found.faults_in_audit)
        + plain(f"  {audits.figures(result)}")
    )
    if result.checklist:
        audits.print_fields(result.checklist)
    if not result.left:
        out.print("Nothing is left to check by eye.")
    audits.print_what_is_left(project, shot, version, result, " --yes FIELD --no FIELD")


def checklist_json(found: Assessment, detail: ReviewDetail) -> dict[str, Any]:
    shot, version, result = found.shot, found.version, detail.result
    assert result
    return {
        "shot": shot.name,
        "version": version.number,
        "label": version.label,
        "media": str(version.media.path),
        "spec_revision": detail.revision.ordinal,
        **audits.result_json(result, found.faults_in_audit),
        "provisional": detail.review.provisional,
        "left": [each.field.name for each in result.fields if each.verdict == "unverifiable"],
        "fields": [audits.field_json(each) for each in result.fields],
        "fixes": [fix_json(fix, shot) for fix in found.ledger.open],
    }


def ask_each(workspace: Workspace, review_id: str, result: AuditResult, by: str | None) -> None:
    """Ask about each unverifiable field. Answers are saved at once, so stopping early loses none."""
    person = _person(workspace) if by is None else named(by)
    fields = {each.field.name: each for each in result.fields if each.verdict == "unverifiable"}
    walk = Walk(dict.fromkeys(fields))
    with pressed_keys() as keys:
        out.print(plain(f"Answering as {person}.   {_KEYS}", "dim"))
        while name := walk.current:
            _print_question(fields[name], f"{list(fields).index(name) + 1} of {len(fields)}")
            key = _next_known(keys)
            if key in _STOP_KEYS:
                break
            if verdict := _ANSWER_KEYS.get(key):
                walk.answer(verdict)
                answer_fields(workspace.project, review_id, {name: verdict}, person)
                out.print(plain(f"  {yes_or_no(verdict)}", colour_of(verdict)))
            elif key in _TAKE_BACK_KEYS:
                if taken := walk.take_back():
                    answer_fields(workspace.project, review_id, {taken: None}, person)
                    out.print(plain(f"  The answer on {taken} is taken back.", "dim"))
            else:
                walk.step(1 if key in _SKIP_KEYS else -1)
    out.print()


def _person(workspace: Workspace) -> str:
    """Return the user's name, asking for it and saving it if the settings have none."""
    if not workspace.settings.name.strip():
        name = typer.prompt("Your name, for the record", default=workspace.person)
        workspace.change_settings(workspace.settings.model_copy(update={"name": named(name)}))
    return workspace.person


def _next_known(keys: Iterator[str]) -> str:
    known = {*_ANSWER_KEYS, *_SKIP_KEYS, *_BACK_KEYS, *_TAKE_BACK_KEYS, *_STOP_KEYS}
    either_case = (key.lower() if len(key) == 1 else key for key in keys)
    return next((key for key in either_case if key in known), _STOP_KEYS[0])


def _print_question(each: FieldVerdict, place: str) -> None:
    out.print()
    out.print(plain(f"{place}  {audits.field_label(each)}  {when_it_must_hold(each)}".rstrip(), "dim"))
    out.print(Padding.indent(plain(each.field.expect, "bold"), 2))
    for claim in each.claims if len(each.claims) > 1 else ():
        out.print(Padding.indent(audits.claim_line(claim), 4))

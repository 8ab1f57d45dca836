"""Prints what can be carried over from the previous version, for the terminal and as JSON."""

import shlex
from typing import Any

from app.output import say
from core.judges.audit import yes_or_no
from core.project import Project, Shot, Version
from core.usecases.ledger import carry_offer


def print_carry_offer(project: Project, shot: Shot, version: Version) -> None:
    """Print each offer with a command that accepts it."""
    offer = carry_offer(project, version.id)
    place = [str(project.path), "--shot", shot.name, "--version", version.label, "--carry"]
    if offer.answers:
        each = ", ".join(f"{it.field} ({yes_or_no(it.verdict)}, {it.carried.by})" for it in offer.answers)
        say(f"{offer.answers_text} To carry over {each}: stopline check {shlex.join(place)}", "cyan")
    for approval in offer.approvals:
        kind = ["--client", approval.client] if approval.client else []
        kind += ["--self-checked"] * (approval.kind == "self-checked")
        say(
            f"{approval.text} To carry it over: stopline signoff {shlex.join(place + kind)} --by NAME", "cyan"
        )


def carry_json(project: Project, version: Version | None) -> dict[str, Any]:
    offer = carry_offer(project, version.id) if version else None
    answers = [
        {"field": each.field, "verdict": each.verdict, **each.carried.model_dump(mode="json")}
        for each in (offer.answers if offer else ())
    ]
    approvals = [
        {"kind": each.kind, "client": each.client or None, **each.carried.model_dump(mode="json")}
        for each in (offer.approvals if offer else ())
    ]
    return {"can_carry": {"answers": answers, "approvals": approvals}}

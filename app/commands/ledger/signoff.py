"""stopline signoff: a person's approval of one version, on the record."""

from typing import Annotated

import typer

from app.options import NamedShot, ProjectArgument, ReasonOption, VersionOption, opened_shot, version_of
from app.output import JsonFlag, print_json, progress, warn
from core.errors import BadInput


def signoff(
    project: ProjectArgument,
    shot: NamedShot,
    by: Annotated[str, typer.Option(help="Who signs. Never the version's maker.", metavar="NAME")],
    version: VersionOption = None,
    reason: ReasonOption = "",
    self_checked: Annotated[
        bool, typer.Option("--self-checked", help="Record that you checked your own work. It is not a pass.")
    ] = False,
    client: Annotated[
        str | None, typer.Option(help="Record this client's approval. It is not a pass.", metavar="NAME")
    ] = None,
    accept_replaced: Annotated[
        bool,
        typer.Option(
            "--accept-replaced", help="Sign off the version as judged, though its file has changed."
        ),
    ] = False,
    carry: Annotated[
        bool, typer.Option("--carry", help="Carry over the previous version's approval, if nothing changed.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Sign a version off. Nobody passes their own work."""
    from app.printing.ledger import approval_json, grounds_json, print_approvals, print_grounds
    from core.ledger import OriginalReplaced, original_remark
    from core.usecases.changes import compare_in_shot
    from core.usecases.ledger import mark_self_checked, record_client_approval, sign_off

    if self_checked and client is not None:
        raise BadInput("--self-checked and --client record different things. Give one at a time.")
    with opened_shot(project, shot) as (workspace, found), progress() as task:
        chosen = version_of(found, version)
        if carry:
            compare_in_shot(workspace.project, found, [chosen], task)
        if client is not None:
            after = record_client_approval(
                workspace.project, chosen.id, by, client, reason, carry=carry, task=task
            )
        elif self_checked:
            after = mark_self_checked(workspace.project, chosen.id, by, reason, carry=carry, task=task)
        else:
            try:
                after = sign_off(
                    workspace.project,
                    chosen.id,
                    by,
                    reason,
                    accept_replaced=accept_replaced,
                    carry=carry,
                    task=task,
                )
            except OriginalReplaced as error:
                raise BadInput(f"{error} To sign it off even so, add --accept-replaced.") from None
    if as_json:
        about = {"shot": found.name, "version": chosen.number, "label": chosen.label, "state": after.state}
        warn(*filter(None, [original_remark(after.approvals[-1].approval.original)]))
        print_json(about | approval_json(after.approvals[-1]) | {"rests_on": grounds_json(after)})
    else:
        print_approvals(f"{found.name} {chosen.label}", after.approvals[-1:])
        print_grounds(after)

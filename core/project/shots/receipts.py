"""Records which of a client's replies have been read, so that none is acted on twice."""

import json
from datetime import datetime
from typing import Literal

from core.frozen import Frozen
from core.project.storage.events import record
from core.project.storage.store import Db, Project


class ReceivedNote(Frozen):
    key: str
    digest: str  # Of all that the client gave, which shows whether they have changed it since.


class ReplyReceipt(Frozen):
    """What one save of one person's reply said of one version."""

    page: str
    name: str
    browser: str | None = None
    saved: datetime
    version_id: str
    decision: Literal["approved", "changes"] | None = None
    rulings: tuple[str, ...] = ()  # The keys of the approvals or retakes that stand for that decision.
    notes: dict[str, ReceivedNote]  # By the id that the page gave each.


def receipts_in(db: Db, page: str) -> list[ReplyReceipt]:
    """Return the receipts for a page's replies, in the order in which those were saved."""
    query = """select data from events where kind = 'reply read' and json_extract(data, '$.receipt.page') = ?
        order by clock, origin"""
    found = (ReplyReceipt.model_validate(json.loads(row[0])["receipt"]) for row in db.execute(query, (page,)))
    return sorted(found, key=lambda each: each.saved)


def keep_receipt_in(db: Db, project: Project, shot_id: str, receipt: ReplyReceipt, by: str) -> None:
    record(db, project, "reply read", shot_id, by, receipt=receipt.model_dump(mode="json"))

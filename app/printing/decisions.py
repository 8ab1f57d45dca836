"""People's decisions on a version, as JSON."""

from typing import Any

from core.ledger import ShotDecision


def decision_json(decision: ShotDecision | None) -> dict[str, Any]:
    decided = decision and {
        "by": decision.by,
        "client": decision.client or None,
        "reason": decision.reason,
        "at": decision.at and decision.at.isoformat(),
    }
    return {"decision": decision and decision.kind, "decided": decided}

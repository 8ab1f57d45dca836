"""Replies, written as a client's page saves them."""

import json

ARROW = {"tool": "arrow", "points": [[0.1, 0.2], [0.5, 0.6]]}


def said_of(version, *notes, decision=None):
    named = {"shot": version.media.name.partition("_")[0], "label": version.label}
    return {
        "shot_id": version.shot_id,
        "version_id": version.id,
        **named,
        "decision": decision,
        "notes": notes,
    }


def reply_text(*shots, name="Lin", minute=0, browser="desk"):
    saved = f"2027-01-04T10:{minute:02}:00.000Z"
    who = {"page": "page-1", "name": name, "browser": browser}
    return json.dumps({"stopline_reply": 1, **who, "saved": saved, "shots": shots})

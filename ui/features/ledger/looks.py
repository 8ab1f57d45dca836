"""How a fix and its history are worded and coloured."""

from core.ledger.model import Fix, FixState, Mark, Step
from core.ledger.sources import SOURCES
from ui.state.looks import STOP
from ui.widgets.looks import StateLook
from ui.widgets.theme import colours
from ui.widgets.wording import dotted, when

LOOK_AGAIN = StateLook("Look again", "flag", colours.WARN)

MARKS: dict[Mark, StateLook] = {
    "opened": StateLook("Opened", "record-circle-outline", colours.BAD),
    "still": StateLook("Still", "close-circle", colours.BAD),
    "partly": StateLook("Partly", "circle-half-full", colours.WARN),
    "unchecked": StateLook("Unchecked", "help-circle", colours.WARN),
    "fixed": StateLook("Fixed", "check-circle", colours.GOOD),
    "stale": StateLook("Stale", "minus-circle-outline", colours.FAINT),
    "regression": StateLook("Regression", "backup-restore", colours.BAD),
    "reopened": StateLook("Reopened", "backup-restore", colours.BAD),
    "refused": StateLook("Refused", "cancel", colours.FAINT),
    "withdrawn": StateLook("Withdrawn", "minus-circle-outline", colours.FAINT),
    "suggested": StateLook("Suggested", "lightbulb-outline"),
    "dismissed": StateLook("Dismissed", "account-cancel-outline", colours.FAINT),
    "intended": StateLook("Intended", "account-check-outline", colours.FAINT),
    "restored": StateLook("Restored", "backup-restore"),
}
_STATES: dict[FixState, StateLook] = {
    "open": StateLook("Open", "record-circle-outline", colours.BAD),
    "fixed": MARKS["fixed"],
    "stale": MARKS["stale"],
    "stopped": StateLook("Stopped", STOP.icon_name, STOP.colour),
    "dismissed": MARKS["dismissed"],
    "intended": MARKS["intended"],
    "refused": MARKS["refused"],
    "suggested": MARKS["suggested"],
    "lapsed": StateLook("Lapsed", "minus-circle-outline", colours.FAINT),
}


def state_of_fix(fix: Fix) -> StateLook:
    if fix.state == "open" and fix.regression:
        return MARKS["regression"]
    return MARKS["unchecked"] if fix.unchecked else _STATES[fix.state]


def state_of_step(step: Step) -> StateLook:
    state = MARKS[step.mark]
    return StateLook(f"{state.word}?", "help-circle-outline") if step.proposed else state


def name_of(fix: Fix) -> str:
    """A note need not have a target, nor even words."""
    return fix.target or " ".join(fix.text.split()) or "Drawing"


def title_of(fix: Fix) -> str:
    return f"{fix.id} {name_of(fix)}".strip()


def source_of(fix: Fix) -> str:
    return SOURCES[fix.source].label or fix.by


def place_of(fix: Fix) -> str:
    if fix.frame is None:
        return ""
    return f"frame {fix.frame}" if fix.last_frame is None else f"frames {fix.frame}–{fix.last_frame}"


def now_of(fix: Fix) -> str:
    return f"{fix.now} (estimate)" if fix.now and fix.estimated else fix.now


def told(step: Step) -> str:
    """What happened, who said so, and why."""
    word = f"Proposed: {step.mark}" if step.proposed else MARKS[step.mark].word
    head = dotted(word, f"now {step.now}" if step.now else None, step.by, when(step.at) if step.at else None)
    return f"{head}\n{step.text}".strip()

"""How a fix and its history are worded and coloured."""

from core.ledger.entries import Source
from core.ledger.model import Fix, Mark, Step
from core.ledger.model import State as FixState
from ui.states import State
from ui.theme import colours
from ui.wording import dotted, when

STOP = State("Stop line", "hand-back-right", colours.WARN)
LOOK_AGAIN = State("Look again", "flag", colours.WARN)

MARKS: dict[Mark, State] = {
    "opened": State("Opened", "record-circle-outline", colours.BAD),
    "still": State("Still", "close-circle", colours.BAD),
    "partly": State("Partly", "circle-half-full", colours.WARN),
    "unchecked": State("Unchecked", "help-circle", colours.WARN),
    "fixed": State("Fixed", "check-circle", colours.GOOD),
    "stale": State("Stale", "minus-circle-outline", colours.FAINT),
    "regression": State("Regression", "backup-restore", colours.BAD),
    "reopened": State("Reopened", "backup-restore", colours.BAD),
    "refused": State("Refused", "cancel", colours.FAINT),
    "withdrawn": State("Withdrawn", "minus-circle-outline", colours.FAINT),
    "suggested": State("Suggested", "lightbulb-outline"),
    "dismissed": State("Dismissed", "account-cancel-outline", colours.FAINT),
    "intended": State("Intended", "account-check-outline", colours.FAINT),
    "restored": State("Restored", "backup-restore"),
}
_STATES: dict[FixState, State] = {
    "open": State("Open", "record-circle-outline", colours.BAD),
    "fixed": MARKS["fixed"],
    "stale": MARKS["stale"],
    "stopped": State("Stopped", STOP.icon_name, STOP.colour),
    "dismissed": MARKS["dismissed"],
    "intended": MARKS["intended"],
    "refused": MARKS["refused"],
    "suggested": MARKS["suggested"],
    "lapsed": State("Lapsed", "minus-circle-outline", colours.FAINT),
}
_SOURCES: dict[Source, str] = {"audit": "Audit", "measurement": "Measured", "film": "Film judge"}


def state_of_fix(fix: Fix) -> State:
    if fix.state == "open" and fix.regression:
        return MARKS["regression"]
    return MARKS["unchecked"] if fix.unchecked else _STATES[fix.state]


def state_of_step(step: Step) -> State:
    state = MARKS[step.mark]
    return State(f"{state.word}?", "help-circle-outline") if step.proposed else state


def name_of(fix: Fix) -> str:
    """A note need not have a target, nor even words."""
    return fix.target or " ".join(fix.text.split()) or "Drawing"


def title_of(fix: Fix) -> str:
    return f"{fix.id} {name_of(fix)}".strip()


def source_of(fix: Fix) -> str:
    return fix.by if fix.source == "person" else _SOURCES[fix.source]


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

"""The icon and colour of each state of a fix, and the short lines that describe a fix."""

from core.ledger import SOURCES, Fix, FixState, Mark, Step
from core.wording import words_for
from ui.shared.notes.looks import name_of
from ui.state.looks import STOP
from ui.widgets.looks import StateLook, look_of
from ui.widgets.theme import colours
from ui.widgets.wording import dotted, when

LOOK_AGAIN = StateLook("Look again", "flag", colours.WARN)

MARKS: dict[Mark, StateLook] = {
    "opened": look_of("opened", "record-circle-outline"),
    "still": look_of("still", "close-circle"),
    "partly": look_of("partly", "circle-half-full"),
    "unchecked": look_of("unchecked", "help-circle"),
    "fixed": look_of("fixed", "check-circle"),
    "stale": look_of("stale", "minus-circle-outline", colours.FAINT),
    "regression": look_of("regression", "backup-restore"),
    "reopened": look_of("reopened", "backup-restore"),
    "refused": look_of("refused", "cancel", colours.FAINT),
    "withdrawn": look_of("withdrawn", "minus-circle-outline", colours.FAINT),
    "suggested": look_of("suggested", "lightbulb-outline"),
    "dismissed": look_of("dismissed", "account-cancel-outline", colours.FAINT),
    "intended": look_of("intended", "account-check-outline", colours.FAINT),
    "restored": look_of("restored", "backup-restore"),
}
_STATES: dict[FixState, StateLook] = {
    "open": look_of("open", "record-circle-outline"),
    "fixed": MARKS["fixed"],
    "stale": MARKS["stale"],
    "stopped": look_of("stopped", STOP.icon_name),
    "dismissed": MARKS["dismissed"],
    "intended": MARKS["intended"],
    "refused": MARKS["refused"],
    "suggested": MARKS["suggested"],
    "lapsed": look_of("lapsed", "minus-circle-outline", colours.FAINT),
}


def state_of_fix(fix: Fix) -> StateLook:
    if fix.state == "open" and fix.regression:
        return MARKS["regression"]
    return MARKS["unchecked"] if fix.unchecked else _STATES[fix.state]


def state_of_step(step: Step) -> StateLook:
    state = MARKS[step.mark]
    return StateLook(f"{state.word}?", "help-circle-outline") if step.proposed else state


def title_of(fix: Fix) -> str:
    return f"{fix.id} {name_of(fix)}".strip()


def source_of(fix: Fix) -> str:
    return SOURCES[fix.source].label or fix.by


def describe_step(step: Step) -> str:
    """Return what happened in one step of a fix's history, who said so, and why."""
    word = f"Proposed: {words_for(step.mark).lower()}" if step.proposed else MARKS[step.mark].word
    head = dotted(word, f"now {step.now}" if step.now else None, step.by, when(step.at) if step.at else None)
    return f"{head}\n{step.text}".strip()

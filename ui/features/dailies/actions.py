"""The rows of the Dailies menu. Their keys are ones that the viewer does not use."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ui.features.dailies.screening.decisions import DailiesDecisions
from ui.widgets.actions import Action

if TYPE_CHECKING:
    from ui.features.dailies.page import DailiesPage


def dailies_actions(page: "DailiesPage") -> list[Action]:
    def listening() -> bool:
        return page.is_screening and not page.screening.is_asking

    def can_undo() -> bool:
        return (listening() or page.is_summing_up) and page.screening.decisions.can_undo

    def row(
        group: str,
        name: str,
        text: str,
        run: Callable[[], object],
        *keys: str,
        able: Callable[[], bool] = listening,
    ) -> Action:
        # Holding a key down must not decide on shots that nobody has looked at.
        return Action(name, text, run, "Dailies", keys, group=group, enabled=able, repeats=False)

    decide, move, shot, order = (partial(row, each) for each in ("decide", "move", "shot", "order"))
    summary = partial(row, "summary", able=lambda: page.is_summing_up)
    return [
        decide("approve", "Approve", lambda: page.screening.decide(DailiesDecisions.approve), "Y"),
        decide("send back", "Send back", lambda: page.screening.decide(DailiesDecisions.send_back), "U"),
        decide(
            "explain",
            "Send back with a reason…",
            lambda: page.screening.decide(DailiesDecisions.send_back_with_reason),
            "Shift+U",
        ),
        decide(
            "undo decision",
            "Undo the last decision",
            lambda: page.screening.decisions.undo(),
            "Backspace",
            able=can_undo,
        ),
        move("go on", "Go on", lambda: page.screening.player.go_on(), "Down"),
        move("shot before", "Go back", page.go_back, "Up", able=lambda: listening() or page.is_summing_up),
        shot(
            "compare previous",
            "Compare with its previous version",
            lambda: page.screening.comparison.toggle(),
            "Z",
        ),
        shot(
            "compare other",
            "Compare with another shot…",
            lambda: page.screening.comparison.choose(),
            "Shift+Z",
        ),
        shot("play newer", "Play its newer version", lambda: page.screening.changes.step_version(1), "PgUp"),
        shot(
            "play older", "Play its older version", lambda: page.screening.changes.step_version(-1), "PgDown"
        ),
        shot("open in lead", "Open it in the lead's view", lambda: page.view_wanted.emit("lead")),
        order(
            "play earlier", "Move it up the playlist", lambda: page.screening.changes.move_shot(-1), "Ctrl+Up"
        ),
        order(
            "play later",
            "Move it down the playlist",
            lambda: page.screening.changes.move_shot(1),
            "Ctrl+Down",
        ),
        order(
            "leave out", "Remove it from the playlist", lambda: page.screening.changes.remove_shot(), "Del"
        ),
        order("keep order", "Keep this as the cut order", lambda: page.screening.changes.keep_order()),
        order(
            "another playlist",
            "Another playlist",
            page.choose,
            "P",
            able=lambda: listening() or page.is_summing_up,
        ),
        row("summary", "end dailies", "End dailies, and sum up", page.finish, "E"),
        summary("copy summary", "Copy the summary", lambda: page.summary.copy(), "C"),
        summary("save summary", "Save the summary…", lambda: page.summary.save(), "S"),
        summary(
            "page of approved",
            "Client’s page of the approved shots…",
            page.offer_client_page,
            "W",
            able=lambda: page.is_summing_up and page.summary.has_approvals,
        ),
    ]

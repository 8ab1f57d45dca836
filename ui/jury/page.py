"""The Jury page: a shot's rounds and matches."""

from collections.abc import Callable, Sequence
from functools import partial

from core.jury import wording
from core.project.juries import KeptMatch, KeptRound, list_matches, list_rounds
from core.usecases.workspace import Workspace
from ui.commands.jury import Juries
from ui.history_page import HistoryPage, Line
from ui.jury.match_view import match_widgets
from ui.jury.reveal import Reveal, state_of
from ui.session import Session
from ui.states import UNFINISHED, State
from ui.widgets import EmptyView, Offer
from ui.wording import counted, dotted, when
from ui.work import Work

Held = KeptRound | KeptMatch

_MATCH = State("Match", "sword-cross")
_UNSCORED = State("Not scored", "pause-circle-outline", UNFINISHED["interrupted"].colour)


class JuryPage(HistoryPage[Held]):
    def __init__(self, session: Session, work: Work, do: Juries) -> None:
        offers = Offer("Send to the jury…", do.send), Offer("New match…", do.new_match)
        about = "Choose a target and some attempts. Each attempt is scored alone, by several votes."
        empty = EmptyView("gavel", "Which take is closest to the approved frame?", about, *offers)
        super().__init__(session, work, "Jury", empty, *offers)
        self._do = do

    def reader(self) -> Callable[[Workspace], Sequence[Line[Held]]]:
        return partial(_lines, self.session.shot.id if self.session.shot else "")

    def fill(self, item: Held) -> None:
        if isinstance(item, KeptMatch):
            for widget in match_widgets(self.session, self.work, self._do, item):
                self.detail.body.addWidget(widget)
        elif item.verdict:
            self.detail.body.addWidget(Reveal(self.session, item, self._do.promote))
        else:
            about = "The votes that it has were kept, and will not be asked for again."
            carry_on = Offer("Carry on", partial(self._do.carry_on, item))
            self.detail.body.addWidget(EmptyView("pause-circle-outline", "Not scored yet", about, carry_on))


def _lines(shot_id: str, workspace: Workspace) -> list[Line[Held]]:
    held: list[Held] = [*list_rounds(workspace.project, shot_id), *list_matches(workspace.project, shot_id)]
    return [_line(each) for each in sorted(held, key=lambda each: each.at)][::-1]


def _line(held: Held) -> Line[Held]:
    if isinstance(held, KeptMatch):
        match = held.match
        about = dotted(f"{len(match.verdicts)} of {counted(match.terms.rounds, 'round')}", when(held.at))
        return Line(match.id, wording.match_title(match), about, _MATCH, held)
    if held.verdict:
        held.verdict.cross_check  # noqa: B018  (fitted here, off the UI thread)
    about = dotted(counted(len(held.names), "attempt"), when(held.at))
    return Line(
        held.id, held.docket.target.name, about, state_of(held.verdict) if held.verdict else _UNSCORED, held
    )

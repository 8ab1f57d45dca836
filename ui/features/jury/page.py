"""The Jury page, which lists a shot's rounds and matches."""

from collections.abc import Callable, Sequence
from functools import partial

from core.judges.jury import wording
from core.project import KeptMatch, KeptRound
from core.usecases.browsing import jury_history
from core.usecases.reviewing import Workspace
from core.usecases.setup import JURY_EXAMPLE
from ui.features.jury.commands import JuryCommands
from ui.features.jury.match_view import match_widgets
from ui.features.jury.reveal import Reveal, state_of
from ui.shared.history_page import HistoryItem, HistoryPage, PagePurpose
from ui.state.looks import UNFINISHED
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.looks import StateLook
from ui.widgets.parts import EmptyView, Offer
from ui.widgets.wording import counted, dotted, when

Held = KeptRound | KeptMatch

_PURPOSE = PagePurpose(
    "Jury",
    "gavel",
    "Which take is closest to the approved frame?",
    "Choose the picture to aim for and some takes. The jury puts the takes in order, and shows where each "
    "differs.",
    JURY_EXAMPLE,
)
_MATCH = StateLook("Match", "sword-cross")
_UNSCORED = StateLook("Not scored", "pause-circle-outline", UNFINISHED["interrupted"].colour)


class JuryPage(HistoryPage[Held]):
    def __init__(self, session: Session, work: Work, do: JuryCommands) -> None:
        offers = Offer("Send to the jury…", do.send), Offer("New match…", do.new_match)
        super().__init__(session, work, _PURPOSE, *offers)
        self._do = do

    def reader(self) -> Callable[[Workspace], Sequence[HistoryItem[Held]]]:
        shot_id = self.session.shot.id if self.session.shot else ""
        return lambda workspace: [_line(each) for each in jury_history(workspace.project, shot_id)]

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


def _line(held: Held) -> HistoryItem[Held]:
    if isinstance(held, KeptMatch):
        match = held.match
        about = dotted(f"{len(match.verdicts)} of {counted(match.terms.rounds, 'round')}", when(held.at))
        return HistoryItem(match.id, wording.match_title(match), about, _MATCH, held)
    if held.verdict:
        held.verdict.cross_check  # noqa: B018  (Computes and caches it here, off the UI thread.)
    about = dotted(counted(len(held.names), "attempt"), when(held.at))
    state = state_of(held.verdict) if held.verdict else _UNSCORED
    return HistoryItem(held.id, held.docket.target.name, about, state, held)

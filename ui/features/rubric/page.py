"""The Rubric page, which lists a shot's plays and shows the meter and turns of each."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QLineEdit

from core.judges.rubric import Play, PlayTurn, clamped, is_provisional, meter_of, outcome, weighted
from core.project import KeptPlay
from core.usecases.browsing import play_history
from core.usecases.reviewing import Workspace
from core.usecases.setup import RUBRIC_EXAMPLE
from ui.features.rubric.commands import RubricCommands
from ui.features.rubric.meter import MeterView
from ui.shared.calls import show_calls
from ui.shared.exhibits import ExhibitPicture
from ui.shared.history_page import HistoryItem, HistoryPage, PagePurpose
from ui.state.looks import PROVISIONAL
from ui.state.session import Session
from ui.state.wording import model_name
from ui.state.work import Work
from ui.widgets.bars import Bar, Bars
from ui.widgets.looks import StateLook, look_of
from ui.widgets.parts import Offer, beside, column, frame, row
from ui.widgets.text import button, label
from ui.widgets.wording import dotted, when

_PURPOSE = PagePurpose(
    "Rubric",
    "gauge",
    "How does a picture do on your own criteria?",
    "A rubric lists what you care about, such as impact and finish, and how much each counts. Say what the "
    "picture is for, and a model scores it on each.",
    RUBRIC_EXAMPLE,
)
_STATES = {
    "won": look_of("won", "check-circle"),
    "lost": look_of("lost", "close-circle"),
    "open": StateLook("Turns left", "dots-horizontal-circle-outline"),
}


class RubricPage(HistoryPage[KeptPlay]):
    def __init__(self, session: Session, work: Work, do: RubricCommands) -> None:
        offers = Offer("Score an entry…", do.new_play), Offer("Edit rubrics…", do.edit)
        super().__init__(session, work, _PURPOSE, *offers)
        self._do = do

    def reader(self) -> Callable[[Workspace], Sequence[HistoryItem[KeptPlay]]]:
        shot_id = self.session.shot.id if self.session.shot else ""
        return lambda workspace: [_line(each) for each in play_history(workspace.project, shot_id)]

    def fill(self, item: KeptPlay) -> None:
        play, body = item.play, self.detail.body
        meter = meter_of(play)
        rotated = f"weights rotate {play.rubric.rotation}" if play.rubric.rotation != "never" else None
        calls = button("Calls…", lambda: show_calls(self, self.session, play.id), "flat")
        body.addWidget(label(play.demand, "title", wrap=True))
        body.addLayout(row(label(dotted(play.rubric.name, rotated, item.by), role="faint"), None, calls))
        for number, turn in reversed(list(enumerate(play.turns, 1))):
            body.addWidget(self._turn(play, number, turn, meter.deltas[number - 1]))
        said = beside(_state(play), label(outcome(play), "heading", wrap=True))
        about = label("Each entry's points are added up, and the play is won at the line.", "small", "faint")
        body.addWidget(frame(column(said, about, MeterView(meter), margins=(14, 12, 14, 12)), "card"))
        if meter.state == "open":
            body.addWidget(self._next_turn(play))

    def _next_turn(self, play: Play) -> QFrame:
        title = label(f"Turn {len(play.turns) + 1}", "strong")
        if play.rubric.judges == "picture":
            choose = button("Choose a picture…", partial(self._do.play_file, play), "primary")
            return frame(row(title, choose, None))
        line = QLineEdit(placeholderText="The next line")
        line.setAccessibleName("The next line")
        score = button("Score it", lambda: self._do.play(play, line.text()), "primary")
        line.returnPressed.connect(score.click)
        return frame(row(title, line, score))

    def _turn(self, play: Play, number: int, turn: PlayTurn, delta: int) -> QFrame:
        reading = turn.reading
        bars = [
            Bar(f"{axis} {weight:.0%}", clamped(reading.scores[axis]), f"{clamped(reading.scores[axis]):.2f}")
            for axis, weight in play.weights.items()
        ]
        about = dotted(
            f"Turn {number}",
            f"weighted {weighted(reading.scores, play.weights):.2f}",
            f"leans on {reading.dominant}",
            f"{model_name(turn.model)} ({turn.standing})",
        )
        words = column(label(turn.entry, "heading", wrap=True), spacing=4)
        if reading.reaction:
            words.addWidget(label(f"“{reading.reaction}”", role="muted", wrap=True))
        words.addWidget(label(about, "small", "faint", wrap=True))
        words.addStretch()
        card = row(spacing=18, margins=(14, 12, 14, 12))
        if turn.picture:
            picture = ExhibitPicture(self.session, turn.picture, [(turn.entry, turn.picture)])
            picture.setFixedSize(320, 180)
            card.addWidget(picture)
        card.addLayout(words, 3)
        card.addLayout(column(Bars(bars), None), 2)
        card.addLayout(column(label(f"{delta:+d}", "figure", "good" if delta > 0 else "bad"), None))
        return frame(card, "card")


def _state(play: Play) -> StateLook:
    return PROVISIONAL if is_provisional(play) else _STATES[meter_of(play).state]


def _line(kept: KeptPlay) -> HistoryItem[KeptPlay]:
    play, about = kept.play, dotted(kept.play.rubric.name, when(kept.at))
    return HistoryItem(play.id, " ".join(play.demand.split()), about, _state(play), kept)

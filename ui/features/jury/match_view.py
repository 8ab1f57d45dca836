"""The widgets that show a match's scoreboard, its next turn and the rounds that have been scored."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLineEdit, QWidget
from shiboken6 import isValid

from core.judges.jury import Match, MatchTurn, wording
from core.project import KeptMatch
from core.usecases.contests import may_import
from ui.features.jury.commands import JuryCommands
from ui.features.jury.reveal import Reveal
from ui.shared.exhibits import ExhibitPicture
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.parts import column, frame, row
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.theme import set_role
from ui.widgets.wording import counted, dotted


def match_widgets(session: Session, work: Work, do: JuryCommands, kept: KeptMatch) -> list[QWidget]:
    match, terms = kept.match, kept.match.terms
    engine = terms.engine
    source = f"every attempt by {engine.model} at {engine.size}" if engine else "imported pictures"
    about = label(dotted(counted(terms.rounds, "round"), source), role="faint", wrap=True)
    head = column(label(wording.match_title(match), "title", wrap=True), about, spacing=2)
    widgets: list[QWidget] = [frame(head), _scoreboard(match)]
    if match.turn:
        widgets.append(TurnPanel(session, work, do, kept, match.turn))
    for number, held in reversed(kept.rounds.items()):
        prompts = {move.exhibit.digest: move.prompt for move in match.moves if move.number == number}
        headline = f"Round {number}. {wording.round_outcome(match, number)}"
        widgets += [frame(row(), "rule"), Reveal(session, held, do.promote, headline, prompts)]
    return widgets


def _scoreboard(match: Match) -> QFrame:
    terms, grid, right = match.terms, QGridLayout(), Qt.AlignmentFlag.AlignRight
    grid.setHorizontalSpacing(20 if terms.rounds <= 10 else 6)
    grid.addWidget(label("Total", "caption", "faint"), 0, 1, right)
    for line, player in enumerate(terms.players, 1):
        grid.addWidget(ElidedLabel(player, "strong"), line, 0)
        grid.addWidget(label(f"{match.totals[player]:.1f}", "figure"), line, 1, right)
        for number in range(1, terms.rounds + 1):
            scored = number in match.verdicts
            won = scored and match.round_winner(number) == player
            points = f"{'✓ ' * won}{match.points(number)[player]:.1f}" if scored else "–"
            grid.addWidget(label(points, role="good" if won else "muted"), line, number + 1, right)
    for number in range(1, terms.rounds + 1):
        grid.addWidget(label(f"R{number}", "caption", "faint"), 0, number + 1, right)
    grid.setColumnStretch(terms.rounds + 2, 1)
    outcome = label(wording.match_outcome(match), "heading" if match.turn is None else "body", wrap=True)
    return frame(column(grid, outcome, margins=(14, 10, 14, 12)), "card")


class TurnPanel(QFrame):
    """The controls for the next turn. If generating fails, the prompt is kept for another try."""

    def __init__(
        self, session: Session, work: Work, do: JuryCommands, kept: KeptMatch, turn: MatchTurn
    ) -> None:
        super().__init__()
        self._work, match = work, kept.match
        set_role(self, "card")
        title, about = _instructions(match, turn)
        self.prompt, self.problem = QLineEdit(), label(role="warn", wrap=True)
        self.prompt.setAccessibleName("Prompt")
        self.problem.hide()

        def play(how: Callable[[KeptMatch, str, Callable[[str], object]], object]) -> None:
            self.problem.hide()
            how(kept, self.prompt.text(), self._refuse)

        buttons = row()
        if turn.part is None:
            buttons.addWidget(button("Ask the jury", lambda: do.score(kept), "primary"))
        elif match.terms.engine:
            generate = button("Generate", lambda: play(do.play_prompt), "primary")
            self.prompt.returnPressed.connect(generate.click)
            buttons.addWidget(generate)
        if may_import(match):
            emphasis = "" if match.terms.engine else "primary"
            buttons.addWidget(button("Choose a picture…", lambda: play(do.play_file), emphasis))
        buttons.addStretch()
        self._controls = frame(column(self._prompt_row(match, turn), buttons))
        head = label(title, "heading", wrap=True), label(about, role="muted", wrap=True)
        asking = column(*head, self._controls, self.problem)
        asking.addStretch()
        whole = row(spacing=16, margins=(14, 14, 14, 14))
        if target := match.target(turn.number):
            digest = target.exhibit.digest
            picture = ExhibitPicture(session, digest, [("Target", digest)])
            picture.setFixedHeight(270)
            whole.addWidget(picture, 1)
        whole.addLayout(asking, 1)
        self.setLayout(whole)
        work.changed.connect(self._enable)
        self._enable()

    def _prompt_row(self, match: Match, turn: MatchTurn) -> QWidget:
        secret = turn.part == "target" and turn.player is not None
        hint = "The prompt" if match.terms.engine else "The prompt that made it, if any"
        self.prompt.setPlaceholderText(hint)
        hidden = QCheckBox("Hide as I type")
        modes = QLineEdit.EchoMode
        hidden.toggled.connect(lambda on: self.prompt.setEchoMode(modes.Password if on else modes.Normal))
        hidden.setChecked(secret)
        made = frame(row(self.prompt, hidden))
        if turn.part is None:
            made.hide()
        return made

    def _refuse(self, cause: str) -> None:
        if isValid(self):
            self.problem.setText(f"{cause} The turn is still to be played.")
            self.problem.show()

    def _enable(self) -> None:
        self._controls.setEnabled(not any(chore.page == "Jury" for chore in self._work.chores))


def _instructions(match: Match, turn: MatchTurn) -> tuple[str, str]:
    which = f"Round {turn.number}: "
    if turn.part is None:
        return f"{which}every picture is in", "The jury sees the pictures, and no prompt or name."
    if turn.part == "target" and turn.player:
        about = "Make a target that is hard to recreate. Your prompt stays hidden until the round is scored."
        return f"{which}{turn.player} defends", about
    if turn.part == "target":
        return f"{which}the target", "Every player will try to come close to it."
    if match.terms.mode == "duel":
        return f"{which}{turn.player}’s attempt", "Attempts stay hidden until the round is scored."
    return f"{which}{turn.player} attacks", "Recreate the target. Over 50 takes the round."

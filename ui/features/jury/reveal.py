"""A scored round: the target beside the attempts, each with its marks, deduction and a juror's comment."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QWidget

from core.judges.jury import CRITERIA, AttemptScore, Exhibit, RoundRecord, band, marks_for, wording
from core.project import KeptRound
from ui.shared.calls import show_calls
from ui.shared.exhibits import ExhibitPicture
from ui.state.looks import PROVISIONAL
from ui.state.session import Session
from ui.widgets.bars import Bar, Bars
from ui.widgets.looks import NOTE, WARNING, StateLook
from ui.widgets.parts import LayoutPart, beside, column, frame, row
from ui.widgets.text import ElidedLabel, button, label, tooltip
from ui.widgets.theme import colours

_WINNER = StateLook("Closest", "trophy-outline", colours.GOOD)
_TOO_CLOSE = StateLook("Too close to call", "scale-balance", colours.WARN)
_SCORED = StateLook("Scored", "gavel")
_MOST_COLUMNS = 4
_PICTURE_HEIGHTS = {2: 280, 3: 196, 4: 146}


def state_of(verdict: RoundRecord) -> StateLook:
    if verdict.ranking.too_close:
        return _TOO_CLOSE
    return PROVISIONAL if verdict.provisional else _SCORED if verdict.ranking.winner is None else _WINNER


class Reveal(QWidget):
    def __init__(
        self,
        session: Session,
        held: KeptRound,
        promote: Callable[[Exhibit], object],
        headline: str = "",
        prompts: Mapping[str, str] | None = None,
    ) -> None:
        """`prompts` maps a picture's digest to the prompt that made it."""
        super().__init__()
        assert held.verdict
        self._session, self._held, self._verdict = session, held, held.verdict
        self._promote, self._prompts = promote, prompts or {}
        verdict, names = held.verdict, held.names
        self._columns = min(_MOST_COLUMNS, len(names) + 1)
        cards = QGridLayout()
        cards.setSpacing(10)
        for at, card in enumerate((self._target(), *map(self._attempt, verdict.ranking.order))):
            cards.addWidget(card, *divmod(at, self._columns))
            cards.setColumnStretch(at % self._columns, 1)
        title = label(headline or wording.outcome(verdict, names), "heading", wrap=True)
        who = label(wording.who_scored(verdict), role="warn" if verdict.provisional else "muted", wrap=True)
        head = row(beside(state_of(verdict), title, who))
        head.setStretch(0, 1)
        head.addLayout(column(button("Calls…", lambda: show_calls(self, session, held.id), "flat"), None))
        notes = [beside(WARNING, label(f"Left off the jury: {each}", wrap=True)) for each in verdict.failures]
        if crossed := wording.pairwise(verdict, names):
            notes.append(beside(NOTE, label(crossed, wrap=True)))
        self.setLayout(column(head, *notes, cards, spacing=10))

    def _card(self, exhibit: Exhibit, *parts: LayoutPart) -> QFrame:
        target = self._held.docket.target
        pair = list({each.digest: (each.name, each.digest) for each in (target, exhibit)}.values())
        picture = ExhibitPicture(self._session, exhibit.digest, pair)
        picture.setFixedHeight(_PICTURE_HEIGHTS[self._columns])
        card = frame(column(picture, *parts, None, spacing=6, margins=(10, 10, 10, 10)), "card")
        card.setMinimumWidth(1)
        return card

    def _target(self) -> QFrame:
        target, best = self._held.docket.target, self._verdict.scores[self._verdict.ranking.order[0]]
        name = ElidedLabel("" if target.name == "Target" else target.name, role="muted", is_name=True)
        title = row(label("Target", "strong"), name, None)
        return self._card(target, title, *_quoted(best.quoted.on_target), *self._prompt(target))

    def _attempt(self, place: int) -> QFrame:
        verdict, attempt = self._verdict, self._held.docket.attempts[place]
        score, won = verdict.scores[place], verdict.ranking.winner == place
        marks = score.marks
        total = label(f"{marks.total:.1f}", "figure")
        total.setToolTip(tooltip(_calculation(score)))
        tags = [label("Closest", "caption", "good")] if won else []
        spread = f", spread {score.spread:.1f}" if len(score.votes) > 1 else ""
        votes = f"{wording.votes(verdict, place)}{spread}"
        about = f"Accuracy {marks.accuracy:.1f} · style {marks.style:.1f} · {votes}"
        parts: list[LayoutPart] = [
            row(ElidedLabel(attempt.name, "strong", is_name=True), *tags, None, total),
            label(about, "small", "faint", wrap=True),
            Bars([_bar(score, verdict, at) for at in range(len(CRITERIA))]),
        ]
        if score.severity:
            defects = (label(each, "small", "muted", wrap=True) for each in score.defects)
            flawed = StateLook("Deduction", "minus-circle-outline", colours.BAD)
            parts.append(beside(flawed, label(wording.deduction(score), role="bad", wrap=True), *defects))
        parts += [*_quoted(score.quoted.on_attempt), *self._prompt(attempt)]
        shot = self._session.shot
        if attempt.version_id and shot and attempt.version_id not in [each.id for each in shot.versions]:
            promote = button("Promote to a version", lambda: self._promote(attempt), "primary" if won else "")
            parts.append(row(promote, None))
        return self._card(attempt, *parts)

    def _prompt(self, exhibit: Exhibit) -> list[QLabel]:
        prompt = self._prompts.get(exhibit.digest)
        return [label("Prompt", "caption", "faint"), label(prompt, wrap=True)] if prompt else []


def _quoted(words: str) -> list[QLabel]:
    return [label(f"“{words}”", role="muted", wrap=True)] if words else []


def _bar(score: AttemptScore, verdict: RoundRecord, place: int) -> Bar:
    name = CRITERIA[place]
    points, (low, high) = score.criteria[name], score.range_of(name)
    given = ", ".join(f"{vote.criteria[name]:g}" for vote in score.votes)
    about = f"({band(points)}; votes {given})" if verdict.asked else ""
    return Bar(name, points / 100, f"{points:.0f}", (low / 100, high / 100), about)


def _calculation(score: AttemptScore) -> str:
    marks = score.marks
    own = ", ".join(f"{marks_for(vote.criteria, vote.severity).total:.1f}" for vote in score.votes)
    return (
        f"Raw {marks.raw:.1f} = 0.45 subject + 0.30 composition + 0.25 palette\n"
        f"Accuracy {marks.accuracy:.1f} = raw − {marks.deduction} for defects\n"
        f"Style {marks.style:.1f} = the mean of technique and mood\n"
        f"Total {marks.total:.1f} = 0.70 accuracy + 0.30 style\n"
        f"Each vote's own total: {own}"
    )

"""The artist's view of a version: its outcome, what to fix, what was just fixed, and what to leave alone."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from core.judges import JUDGES
from core.ledger import Fix
from core.usecases.browsing import ShotProgress
from core.usecases.ledger import ArtistView
from core.usecases.reviewing import grounds_of
from core.wording import for_people, words_for
from ui.features.ledger.card import FixCard
from ui.features.ledger.fix_commands import FixCommands
from ui.features.ledger.notices import approval_notices, checklist_notices
from ui.shared.grounds import GroundsView
from ui.state.looks import OUTCOMES
from ui.state.work import Work
from ui.widgets.parts import Glyph, Notice, Notices, Offer, Scroller, clear, column, frame, row, tint
from ui.widgets.text import ElidedLabel, button, label


class FixesPanel(QWidget):
    fix_changed = Signal()  # Another fix was opened, or none is open now.
    frame_chosen = Signal(int)
    checklist_wanted = Signal()
    review_wanted = Signal()

    def __init__(
        self, work: Work, commands: FixCommands, judge_notices: Callable[[ShotProgress], list[Notice]]
    ) -> None:
        super().__init__()
        self._commands, self._judge_notices = commands, judge_notices
        self._progress: ShotProgress | None = None
        self._key: str | None = None
        self.cards: dict[str, FixCard] = {}
        self.grounds: GroundsView | None = None
        self._glyph, self.outcome = Glyph(size=24), ElidedLabel(style="title")
        self._tags = row(spacing=4)
        self.review = button("Review", self.review_wanted.emit, "primary")
        self.notices, self._list = Notices(), Scroller(spacing=0, margins=(0, 0, 0, 8))
        title = row(self._glyph, self.outcome, None, self.review)
        head = column(title, self._tags, spacing=4, margins=(14, 8, 10, 8))
        body = column(frame(head, "bar"), self.notices, spacing=0)
        body.addWidget(self._list, 1)
        self.setLayout(body)
        work.changed.connect(self.refresh_notices)

    @property
    def fix(self) -> Fix | None:
        """Return the fix whose card is open, if there is one."""
        card = self.cards.get(self._key or "")
        return card.fix if card else None

    def show_progress(self, progress: ShotProgress | None) -> None:
        if progress == self._progress:
            return
        self._progress = progress
        clear(self._tags)
        clear(self._list.body)
        self.cards, self.grounds = {}, None
        if progress:
            self._show_outcome(progress)
            self._show_lists(progress)
        self.refresh_notices()
        self._open()

    def choose(self, key: str) -> None:
        self._key = key
        self._open()
        if card := self.cards.get(key):
            # It has no size until it has been laid out.
            QTimer.singleShot(0, card, lambda: self._list.ensureWidgetVisible(card, 0, 8))
        self.fix_changed.emit()

    def _open(self) -> None:
        for key, card in self.cards.items():
            card.set_open(key == self._key)

    def _show_outcome(self, progress: ShotProgress) -> None:
        found = progress.assessment
        state = OUTCOMES[found.state]
        self._glyph.set_state(state)
        self.outcome.setText(state.word)
        tint(self.outcome, state.colour)
        uncompared = found.film is not None and found.film.uncompared
        tags = {"provisional": found.provisional, words_for("uncompared").lower(): uncompared}
        if shown := [label(word, "small", "tag") for word, holds in tags.items() if holds]:
            self._tags.addLayout(row(32, *shown, None, spacing=4))
        due = any(found.shot.revision_id or not JUDGES[judge].needs_spec for judge in found.unfinished)
        self.review.setVisible(due and found.state != "reviewing")

    def _show_lists(self, progress: ShotProgress) -> None:
        view = progress.artist
        reasons = [for_people(reason.text) for reason in view.outcome.reasons] if view.outcome else []
        self._add_lines(reasons or _without_reasons(view), "muted")
        if grounds := grounds_of(progress.assessment):
            self.grounds = GroundsView(grounds, summarised=not reasons)
            self._list.body.addLayout(column(self.grounds, margins=(14, 2 if reasons else 10, 10, 2)))
        self._add_fixes("To fix, in order", view.to_fix, progress)
        self._add_fixes("Just fixed", view.just_fixed, progress, brief=True)
        self._add_fixes("Leave alone", view.leave_alone, progress, brief=True)
        self._add_fixes("Suggestions", view.suggestions, progress)
        self._add_lines([for_people(notice) for notice in view.notices], "faint")

    def _add_lines(self, lines: Sequence[str], role: str) -> None:
        if lines:
            labels = [label(line, "small", role, wrap=True) for line in lines]
            self._list.body.addLayout(column(*labels, spacing=4, margins=(14, 10, 10, 2)))

    def _add_fixes(
        self, title: str, fixes: Sequence[Fix], progress: ShotProgress, brief: bool = False
    ) -> None:
        if not fixes:
            return
        heading = row(label(title, "caption", "faint"), label(str(len(fixes)), "caption"), None)
        heading.setContentsMargins(14, 12, 10, 4)
        self._list.body.addLayout(heading)
        for fix in fixes:
            offers = self._commands.offers(fix, progress.grid.ledger)
            card = FixCard(fix, progress.assessment.shot, offers, brief=brief)
            card.chosen.connect(self.choose)
            card.frame_chosen.connect(self.frame_chosen)
            self._list.body.addWidget(card)
            self.cards[fix.key] = card

    def refresh_notices(self) -> None:
        notices = []
        if progress := self._progress:
            found, check = progress.assessment, Offer("Check by eye", self.checklist_wanted.emit)
            notices += self._judge_notices(progress)
            notices += checklist_notices(found, check) + approval_notices(found)
        self.notices.show_notices(notices)


def _without_reasons(view: ArtistView) -> list[str]:
    hint = "It has no outcome yet. N adds a note of your own, and D draws."
    return [] if view.outcome or view.to_fix else [hint]

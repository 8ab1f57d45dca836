"""The list of comments under a version's fixes, with those of other versions folded away."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from core.ledger import ShotComment
from core.usecases.browsing import ShotProgress
from ui.shared.notes.cards import CommentCard
from ui.shared.notes.looks import headline_of, small_link
from ui.shared.notes.talk import NoteTalk
from ui.widgets.parts import Growing, clear, column, row
from ui.widgets.text import ElidedLabel, label, tooltip
from ui.widgets.wording import counted


def comments_on(progress: ShotProgress) -> list[ShotComment]:
    """Return the comments on the version, in the order in which they were written."""
    return [each for each in progress.grid.ledger.comments if each.round == progress.artist.version.ordinal]


class CommentList(QFrame):
    chosen = Signal(str)  # A comment's key.
    place_chosen = Signal(ShotComment)
    redrawn = Signal()

    def __init__(self, talk: NoteTalk) -> None:
        super().__init__()
        self._talk, self._body = talk, column(spacing=0)
        self._progress: ShotProgress | None = None
        self._unfolded: set[str] = set()
        self.cards: dict[str, CommentCard] = {}
        self.setLayout(self._body)

    def show_progress(self, progress: ShotProgress | None) -> None:
        self._progress, self.cards = progress, {}
        clear(self._body)
        if progress is None:
            return
        ledger, own = progress.grid.ledger, comments_on(progress)
        if own:
            heading = label("Comments", "caption", "faint"), label(str(len(own)), "caption")
            self._body.addLayout(row(*heading, None, margins=(14, 12, 10, 4)))
        self._add_cards(own, progress)
        others = [each for each in ledger.comments if each.round != progress.artist.version.ordinal]
        if others and self._add_fold("others", f"{counted(len(others), 'comment')} on other versions"):
            self._add_cards(others, progress)
        if ledger.withdrawn and self._add_fold("withdrawn", f"{len(ledger.withdrawn)} withdrawn"):
            for each in ledger.withdrawn:
                words = ElidedLabel(f"{each.id} {headline_of(each)}", "small", "faint")
                why = f"Withdrawn by {each.withdrawn_by}. {each.why_withdrawn}"
                words.setToolTip(tooltip(f"{headline_of(each)}\n{why}"))
                back = small_link(
                    "Bring back", partial(self._talk.restore, progress.assessment.shot.id, each)
                )
                self._body.addLayout(row(Growing(words), back, margins=(14, 2, 10, 2)))

    def _add_cards(self, comments: Sequence[ShotComment], progress: ShotProgress) -> None:
        shot, shown = progress.assessment.shot, progress.artist.version.ordinal
        for each in comments:
            elsewhere = "" if each.round == shown else shot.name_of(each.round).label
            self.cards[each.key] = card = CommentCard(self._talk, shot.id, each, elsewhere)
            card.chosen.connect(self.chosen)
            card.place_chosen.connect(self.place_chosen)
            self._body.addWidget(card)

    def _add_fold(self, name: str, text: str) -> bool:
        """Add a link that folds and unfolds a part, and return whether that part is unfolded."""
        self._body.addLayout(row(small_link(text, partial(self._toggle, name)), None, margins=(13, 8, 10, 2)))
        return name in self._unfolded

    def _toggle(self, name: str) -> None:
        self._unfolded ^= {name}
        self.show_progress(self._progress)
        self.redrawn.emit()

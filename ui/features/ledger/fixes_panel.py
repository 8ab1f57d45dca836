"""The artist's view of a version: its outcome, what to fix, what was just fixed, and what to leave alone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QTimer, Signal
from PySide6.QtWidgets import QWidget

from core.judges import JUDGES
from core.ledger import Fix
from core.usecases.browsing import ShotProgress
from core.usecases.ledger import ArtistView
from core.usecases.reviewing import grounds_of
from core.wording import for_people, words_for
from ui.features.ledger.card import FixCard
from ui.features.ledger.fix_commands import IT_IS_FIXED, FixCommands
from ui.features.ledger.notes.comment_list import CommentList
from ui.features.ledger.notices import approval_notices, checklist_notices
from ui.features.ledger.rechecks.close_ups import CardPictureReader
from ui.features.ledger.rechecks.commands import RecheckCommands
from ui.features.ledger.rechecks.standing import CLOSE_KEY, KEEP_KEY, UNDO_KEY, can_decide, to_recheck
from ui.shared.grounds import GroundsView
from ui.shared.notes.cards import NoteCard
from ui.shared.notes.talk import NoteTalk
from ui.shared.notes.thread import NoteThread
from ui.state.looks import OUTCOMES
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.parts import Glyph, Growing, Notice, Notices, Offer, Scroller, clear, column, frame, row, tint
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.theme import font
from ui.widgets.wording import counted

_MOST_REASONS = 3  # More would push the first fix out of sight.
_CARD_MARGIN = 8


class FixesPanel(QWidget):
    fix_changed = Signal()  # Another fix was opened, or none is open now.
    frame_chosen = Signal(int)
    checklist_wanted = Signal()
    review_wanted = Signal()
    room_wanted = Signal()  # The open card is taller than the list.

    def __init__(
        self,
        session: Session,
        work: Work,
        talk: NoteTalk,
        commands: FixCommands,
        rechecks: RecheckCommands,
        judge_notices: Callable[[ShotProgress], list[Notice]],
        standing_notices: Callable[[ShotProgress], list[Notice]],
    ) -> None:
        """The `standing_notices` may be there for good, so they scroll away with the list."""
        super().__init__()
        self._commands, self._judge_notices = commands, judge_notices
        self._standing_notices, self._standing = standing_notices, Notices()
        self._shows_every_reason = False
        self._rechecks, self._pictures = rechecks, CardPictureReader(self, session)
        self._progress: ShotProgress | None = None
        self._key: str | None = None
        self.cards: dict[str, FixCard] = {}
        self._talk, self.comments = talk, CommentList(talk)
        self.grounds: GroundsView | None = None
        self._glyph, self.outcome = Glyph(size=24), ElidedLabel(style="title")
        self._tags = row(spacing=4)
        self.review = button("Review", self.review_wanted.emit, "primary")
        self.notices, self._list = Notices(), Scroller(spacing=0, margins=(0, 0, 0, 8))
        self._body = column(spacing=0)
        self._list.body.addLayout(column(self._standing, self._body, self.comments, spacing=0))
        title = row(self._glyph, self.outcome, None, self.review)
        head = column(title, self._tags, spacing=4, margins=(14, 8, 10, 8))
        body = column(frame(head, "bar"), self.notices, spacing=0)
        body.addWidget(self._list, 1)
        self._decided = ElidedLabel(style="small", role="muted")
        undo = button("Undo", rechecks.undo, "link"), label(UNDO_KEY, "small", "key")
        self._undo = frame(row(Growing(self._decided), *undo, spacing=6, margins=(14, 4, 10, 4)), "notice")
        body.addWidget(self._undo)
        self.setLayout(body)
        self._undo.hide()
        rechecks.changed.connect(self._show_decision)
        self._pictures.arrived.connect(self._show_pictures)
        self.comments.chosen.connect(self.choose)
        self.comments.redrawn.connect(self._open)
        talk.draft_changed.connect(self._scroll_to_box)
        work.changed.connect(self.refresh_notices)

    @property
    def fix(self) -> Fix | None:
        """Return the fix whose card is open, if there is one."""
        card = self.cards.get(self._key or "")
        return card.fix if card else None

    @property
    def open_thread(self) -> NoteThread | None:
        """Return the thread of the fix or comment whose card is open, if there is one."""
        card = self._every_card.get(self._key or "")
        return card.conversation if card else None

    @property
    def _every_card(self) -> dict[str, NoteCard]:
        return {**self.cards, **self.comments.cards}

    def step(self, by: int) -> None:
        """Open the next card, or with -1 the one before."""
        if keys := list(self._every_card):
            place = keys.index(self._key) + by if self._key in keys else min(by, 0)
            self.choose(keys[place % len(keys)])

    def show_progress(self, progress: ShotProgress | None) -> None:
        if progress == self._progress:
            return
        if _newest_version(progress) != _newest_version(self._progress):
            # A key must not decide on a note in a version that the person has not looked at yet.
            self._key, self._shows_every_reason = None, False
            self._list.verticalScrollBar().setValue(0)
        self._progress, before = progress, self.open_thread and self.open_thread.note
        clear(self._tags)
        clear(self._body)
        self.cards, self.grounds = {}, None
        if progress:
            self._show_outcome(progress)
            self._show_lists(progress)
        self.comments.show_progress(progress)
        self.refresh_notices()
        self._open()
        for card in self._every_card.values():
            if card.conversation.box:
                card.show()  # It takes the focus back at once, so that no letter is taken for a shortcut.
        self._show_decision()
        if self._rechecks.last or (self.open_thread and self.open_thread.note) != before:
            self._scroll_to_open()

    def choose(self, key: str) -> None:
        self._key = key
        self._open()
        self._scroll_to_open()
        self.fix_changed.emit()

    def _scroll_to_open(self) -> None:
        def scroll(card: NoteCard) -> None:
            # The cards have no size until they have been laid out.
            _lay_out()
            if self.isVisible() and card.height() > self._list.viewport().height():
                self.room_wanted.emit()
                _lay_out()
            self._list.ensureWidgetVisible(card, 0, _CARD_MARGIN)
            bar = self._list.verticalScrollBar()
            top = card.mapTo(self._list.viewport(), QPoint()).y() + bar.value()
            bar.setValue(min(bar.value(), top))  # If it still does not fit, its head matters most.
            if box := card.conversation.box:
                self._list.ensureWidgetVisible(box, 0, _CARD_MARGIN)

        if card := self._every_card.get(self._key or ""):
            QTimer.singleShot(0, card, partial(scroll, card))

    def _scroll_to_box(self, shot_id: str, key: str) -> None:
        if key == self._key and (shot_id, key) in self._talk.drafts:
            self._scroll_to_open()

    def _open(self) -> None:
        for key, card in self._every_card.items():
            card.set_open(key == self._key)
        open_fix = [card.fix for key, card in self.cards.items() if key == self._key and card.recheck]
        self._pictures.want(open_fix + to_recheck(self._progress))
        self._show_pictures()

    def _show_pictures(self) -> None:
        for card in self.cards.values():
            if card.recheck and (pictures := self._pictures.of(card.fix)):
                card.recheck.show_pictures(pictures)

    def _show_decision(self) -> None:
        if last := self._rechecks.last:
            left = len(self._rechecks.waiting)
            rest = f"{counted(left, 'note')} left to recheck." if left else "No note is left to recheck."
            self._decided.setText(f"{last.fix.id} is {'closed' if last.closed else 'kept open'}. {rest}")
        self._undo.setVisible(last is not None)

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
        is_long = view.to_fix and len(reasons) > _MOST_REASONS and not self._shows_every_reason
        shown = _MOST_REASONS - 1 if is_long else len(reasons)
        self._add_lines(reasons[:shown] or _without_reasons(view), "muted")
        if is_long:
            self._add_folded(reasons[shown:])
        if grounds := grounds_of(progress.assessment):
            self.grounds = GroundsView(grounds, summarised=not reasons)
            self._body.addLayout(column(self.grounds, margins=(14, 2 if reasons else 10, 10, 2)))
        self._add_fixes("To fix, in order", view.to_fix, progress)
        self._add_fixes("Just fixed", view.just_fixed, progress, brief=True)
        self._add_fixes("Leave alone", view.leave_alone, progress, brief=True)
        self._add_fixes("Suggestions", view.suggestions, progress)
        self._add_lines([for_people(notice) for notice in view.notices], "faint")

    def _add_folded(self, reasons: Sequence[str]) -> None:
        def unfold() -> None:
            self._shows_every_reason = True
            link.hide()
            rest.show()

        lines = (label(line, "small", "muted", wrap=True) for line in reasons)
        rest, link = frame(column(*lines, spacing=4)), button(f"{len(reasons)} more reasons", unfold, "link")
        link.setFont(font("small"))
        self._body.addLayout(column(row(link, None), rest, spacing=0, margins=(14, 2, 10, 0)))
        rest.hide()

    def _add_lines(self, lines: Sequence[str], role: str) -> None:
        if lines:
            labels = [label(line, "small", role, wrap=True) for line in lines]
            self._body.addLayout(column(*labels, spacing=4, margins=(14, 10, 10, 2)))

    def _add_fixes(
        self, title: str, fixes: Sequence[Fix], progress: ShotProgress, brief: bool = False
    ) -> None:
        if not fixes:
            return
        heading = row(label(title, "caption", "faint"), label(str(len(fixes)), "caption"), None)
        heading.setContentsMargins(14, 12, 10, 4)
        self._body.addLayout(heading)
        waiting = {fix.key for fix in to_recheck(progress)}
        for fix in fixes:
            offers, shot = self._offers(fix, progress), progress.assessment.shot
            card = FixCard(self._talk, fix, shot, offers, brief=brief, to_recheck=fix.key in waiting)
            card.enlarge_wanted.connect(self._rechecks.enlarge)
            card.chosen.connect(self.choose)
            card.frame_chosen.connect(self.frame_chosen)
            self._body.addWidget(card)
            self.cards[fix.key] = card

    def _offers(self, fix: Fix, progress: ShotProgress) -> list[Offer]:
        """Return what can be done about a fix. For a rechecked one, closing and keeping come first."""
        offers = self._commands.offers(fix, progress.grid.ledger)
        if not can_decide(fix, progress):
            return offers
        decide = partial(self._rechecks.decide, fix)
        return [
            Offer(IT_IS_FIXED, partial(decide, close=True), key=CLOSE_KEY),
            Offer("Keep it open", partial(decide, close=False), key=KEEP_KEY),
            *(replace(each, quiet=True) for each in offers if each.text != IT_IS_FIXED),
        ]

    def refresh_notices(self) -> None:
        notices = []
        if progress := self._progress:
            found, check = progress.assessment, Offer("Check by eye", self.checklist_wanted.emit)
            notices += self._judge_notices(progress)
            notices += checklist_notices(found, check) + approval_notices(found)
        self.notices.show_notices(notices)
        self._standing.show_notices(self._standing_notices(progress) if progress else [])


def _lay_out() -> None:
    for _ in range(3):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _newest_version(progress: ShotProgress | None) -> str | None:
    return progress.assessment.shot.versions[-1].id if progress else None


def _without_reasons(view: ArtistView) -> list[str]:
    hint = "It has no outcome yet. N adds a note of your own, and D draws."
    return [] if view.outcome or view.to_fix else [hint]

"""The card for one fix, which says what to change, where, the value now and the value wanted."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QLayout, QPushButton

from core.ledger import Fix
from core.project import Shot
from core.wording import MOST_PLACES, doubt_of, frames_of, now_of, opinion_in_words, place_lines, words_for
from ui.features.ledger.looks import source_of, state_of_fix
from ui.features.ledger.rechecks.card_part import RecheckPart
from ui.shared.notes.cards import NoteCard
from ui.shared.notes.looks import is_written, name_of, small_link, wrapped
from ui.shared.notes.talk import NoteTalk
from ui.shared.notes.thread import NoteThread
from ui.shared.places import followed
from ui.widgets.parts import Offer, beside, column, frame, row
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.wording import dotted


class FixCard(NoteCard):
    """A fix's card. With `brief`, it is a single line until it is opened."""

    frame_chosen = Signal(int)
    enlarge_wanted = Signal(Fix)

    def __init__(
        self,
        talk: NoteTalk,
        fix: Fix,
        shot: Shot,
        offers: Sequence[Offer],
        *,
        brief: bool = False,
        to_recheck: bool = False,
    ) -> None:
        """A note that is still `to_recheck` shows its before and after even while its card is shut."""
        about = _about(fix, shot, brief)
        super().__init__(NoteThread(talk, shot.id, fix, is_open=False, about=about))
        self.fix, self._brief, self._to_recheck = fix, brief, to_recheck
        self.recheck = RecheckPart(fix, shot) if fix.recheck and not fix.rechecked_by_code else None
        self.setAccessibleName(f"{fix.id} {name_of(fix)}")
        top, is_headed = Qt.AlignmentFlag.AlignTop, is_written(fix) and not brief
        head = row(spacing=6)
        head.addWidget(label(fix.id, "strong", "faint"), 0, top)
        head.addWidget(
            self.make_headline("strong")
            if is_headed
            else ElidedLabel(name_of(fix), "body" if brief else "strong"),
            1,
        )
        if fix.severity == "critical" and not brief:
            head.addWidget(label("Critical", "small", "bad"))
        if place := frames_of(followed(fix)):
            head.addWidget(small_link(place, self.choose), 0, top)
        details = QGridLayout()
        details.setContentsMargins(0, 0, 0, 0)
        details.setVerticalSpacing(3)
        details.setHorizontalSpacing(10)
        details.setColumnStretch(1, 1)
        for caption, words in _lines(fix, with_words=not is_headed):
            line = details.rowCount()
            if caption:
                details.addWidget(label(caption, "small", "faint"), line, 0, Qt.AlignmentFlag.AlignTop)
                details.addWidget(wrapped(words, "small", "warn" if caption == "Clash" else ""), line, 1)
            else:
                details.addWidget(wrapped(words, "body", "muted"), line, 0, 1, 2)
        if self.recheck:
            self.recheck.enlarge_wanted.connect(self._enlarge)
            details.addWidget(self.recheck, details.rowCount(), 0, 1, 2)
        if not is_written(fix):
            details.addWidget(wrapped(about, "small", "faint"), details.rowCount(), 0, 1, 2)
        self._details = frame(column(details, self.conversation, spacing=3))
        buttons = row(*(_button(each) for each in offers if not _is_link(each, fix)), None, spacing=6)
        links = [small_link(each.text, each.run) for each in offers if _is_link(each, fix)]
        # Three in a row would be wider than the lead's pane.
        pairs = (row(*links[first : first + 2], None) for first in range(0, len(links), 2))
        self._offers = frame(column(*self._places(), buttons, *pairs, spacing=4))
        self._offers.setContentsMargins(0, 4, 0, 2)
        self._has_offers = bool(offers)
        body = beside(state_of_fix(fix), head, self._details, self._offers, spacing=3)
        body.setContentsMargins(14, 7, 10, 7)
        self.setLayout(body)
        self.set_open(False)

    def set_open(self, is_open: bool) -> None:
        super().set_open(is_open)
        self._details.setVisible(is_open or not self._brief or self.conversation.box is not None)
        self._offers.setVisible(is_open and self._has_offers)
        if self.recheck:
            self.recheck.set_pictured(is_open or self._to_recheck)

    def _places(self) -> Iterator[QLayout | QLabel]:
        """Yield a link to each place of a fault that has several, and the key that marks it as intended."""
        fix = followed(self.fix)
        if fix.frame is not None and len(fix.spans) > 1:
            lines = place_lines([(each.first, each.last, each.figure) for each in fix.spans])
            for words, place in zip(lines, fix.spans[:MOST_PLACES], strict=False):
                frames, _, figure = words.partition(": ")
                link = small_link(frames, partial(self.frame_chosen.emit, place.first))
                yield row(link, ElidedLabel(figure, "small", "muted"), None)
            yield from (label(words, "small", "faint") for words in lines[MOST_PLACES:])
        if fix.kind == "measured" and fix.state == "open":
            yield label("If it is meant, press Y.", "small", "faint")

    def _enlarge(self) -> None:
        self.choose()
        self.enlarge_wanted.emit(self.fix)


def _is_link(offer: Offer, fix: Fix) -> bool:
    return offer.quiet and fix.state == "open"


def _button(offer: Offer) -> QPushButton:
    made = button(offer.text, offer.run, "keyed" if offer.key else "")
    if offer.key:
        made.setLayout(row(None, label(offer.key, "small", "key"), margins=(0, 5, 6, 5)))
    return made


def _about(fix: Fix, shot: Shot, brief: bool) -> str:
    word = state_of_fix(fix).word
    is_plain = word == words_for("open") or (fix.unchecked and not fix.rechecked_by_code)
    remarks = [None if is_plain else word, doubt_of(fix.minor, fix.kind)]
    is_said = fix.severity in (*remarks, None if brief else "critical")
    remarks += [None if is_said else fix.severity, ", ".join(fix.axes) if fix.other_axes else None]
    source = None if is_written(fix) else source_of(fix)
    return dotted(source, f"since {shot.name_of(fix.opened_in).label}", *remarks)


def _lines(fix: Fix, *, with_words: bool) -> list[tuple[str, str]]:
    last, proposal = fix.history[-1], fix.proposal
    # An answer by eye gives no reason, and its value already names the person.
    ruled = last.by and last.text and last.mark != "opened" and not (fix.kind == "field" and last.now)
    cannot_tell = fix.unchecked and not (fix.rechecked_by_code or proposal)
    why = "" if fix.why == fix.text else fix.why
    lines = [
        ("", fix.text if with_words else ""),
        ("Target", fix.target if is_written(fix) else ""),
        # A fixed audit fix holds what was seen when it closed, not what was wrong.
        ("Was" if fix.state == "fixed" and fix.kind != "field" else "Now", now_of(fix)),
        ("Wanted", fix.wanted),
        ("Partly", f"Still to do: {fix.remains}" if fix.remains else ""),
        ("Clash", fix.clash),
        ("Judge", f"Cannot tell. {last.text}".strip() if cannot_tell else ""),
        ("Undoes", f"{fix.undoes}. {why}".strip() if fix.undoes else ""),
        ("Judge", opinion_in_words(proposal.mark, proposal.text) if proposal else ""),
        ("Reason", f"{last.text} ({last.by})" if ruled else ""),
    ]
    return [(caption, words) for caption, words in lines if words]

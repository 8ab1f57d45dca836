"""The card for one fix, which says what to change, where, the value now and the value wanted."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QLayout, QPushButton

from core.ledger import Fix
from core.project import Shot
from core.wording import MOST_PLACES, doubt_of, frames_of, now_of, opinion_in_words, place_lines, words_for
from ui.features.ledger.looks import source_of, state_of_fix
from ui.features.ledger.rechecks.card_part import RecheckPart
from ui.shared.places import followed
from ui.widgets.parts import Offer, beside, column, frame, row
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.theme import font, set_role
from ui.widgets.theme.fonts import Style
from ui.widgets.wording import dotted


class FixCard(QFrame):
    """A fix's card. With `brief`, it is a single line until it is opened."""

    chosen = Signal(str)  # The fix's key.
    frame_chosen = Signal(int)
    enlarge_wanted = Signal(Fix)

    def __init__(
        self, fix: Fix, shot: Shot, offers: Sequence[Offer], *, brief: bool = False, to_recheck: bool = False
    ) -> None:
        """A note that is still `to_recheck` shows its before and after even while its card is shut."""
        super().__init__()
        self.fix, self._brief, self._to_recheck = fix, brief, to_recheck
        self.recheck = RecheckPart(fix, shot) if fix.recheck and not fix.rechecked_by_code else None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        state = state_of_fix(fix)
        name = fix.target or (fix.text if brief else "") or ("Note" if fix.text else "Drawing")
        self.setAccessibleName(f"{fix.id} {name}")
        head = row(label(fix.id, "strong", "faint"), spacing=6)
        head.addWidget(ElidedLabel(name, "body" if brief else "strong"), 1)
        if fix.severity == "critical" and not brief:
            head.addWidget(label("Critical", "small", "bad"))
        if place := frames_of(followed(fix)):
            head.addWidget(_link_button(place, self._choose))

        is_plain = state.word == words_for("open") or (fix.unchecked and not fix.rechecked_by_code)
        remarks = [None if is_plain else state.word, doubt_of(fix.minor, fix.kind)]
        is_said = fix.severity in (*remarks, None if brief else "critical")
        remarks += [None if is_said else fix.severity, ", ".join(fix.axes) if fix.other_axes else None]
        about = dotted(source_of(fix), f"since {shot.name_of(fix.opened_in).label}", *remarks)
        details = QGridLayout()
        details.setContentsMargins(0, 0, 0, 0)
        details.setVerticalSpacing(3)
        details.setHorizontalSpacing(10)
        details.setColumnStretch(1, 1)
        for caption, words in _lines(fix):
            line = details.rowCount()
            if caption:
                details.addWidget(label(caption, "small", "faint"), line, 0, Qt.AlignmentFlag.AlignTop)
                details.addWidget(_wrapped(words, "small", "warn" if caption == "Clash" else ""), line, 1)
            else:
                details.addWidget(_wrapped(words, "body", "muted"), line, 0, 1, 2)
        if self.recheck:
            self.recheck.enlarge_wanted.connect(self._enlarge)
            details.addWidget(self.recheck, details.rowCount(), 0, 1, 2)
        details.addWidget(_wrapped(about, "small", "faint"), details.rowCount(), 0, 1, 2)
        self._details = frame(details)
        buttons = row(*(_button(each) for each in offers if not _is_link(each, fix)), None, spacing=6)
        links = row(*(_link_button(each.text, each.run) for each in offers if _is_link(each, fix)), None)
        self._offers = frame(column(*self._places(), buttons, links, spacing=4))
        self._offers.setContentsMargins(0, 4, 0, 2)
        self._has_offers = bool(offers)
        body = beside(state, head, self._details, self._offers, spacing=3)
        body.setContentsMargins(14, 7, 10, 7)
        self.setLayout(body)
        self.set_open(False)

    def set_open(self, is_open: bool) -> None:
        set_role(self, "open-row" if is_open else "row")
        self._details.setVisible(is_open or not self._brief)
        self._offers.setVisible(is_open and self._has_offers)
        if self.recheck:
            self.recheck.set_pictured(is_open or self._to_recheck)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        else:
            super().keyPressEvent(event)

    def _places(self) -> Iterator[QLayout | QLabel]:
        """Yield a link to each place of a fault that has several, and the key that marks it as intended."""
        fix = followed(self.fix)
        if fix.frame is not None and len(fix.spans) > 1:
            lines = place_lines([(each.first, each.last, each.figure) for each in fix.spans])
            for words, place in zip(lines, fix.spans[:MOST_PLACES], strict=False):
                frames, _, figure = words.partition(": ")
                link = _link_button(frames, partial(self.frame_chosen.emit, place.first))
                yield row(link, ElidedLabel(figure, "small", "muted"), None)
            yield from (label(words, "small", "faint") for words in lines[MOST_PLACES:])
        if fix.kind == "measured" and fix.state == "open":
            yield label("If it is meant, press Y.", "small", "faint")

    def _choose(self) -> None:
        self.chosen.emit(self.fix.key)

    def _enlarge(self) -> None:
        self._choose()
        self.enlarge_wanted.emit(self.fix)


def _is_link(offer: Offer, fix: Fix) -> bool:
    return offer.quiet and fix.state == "open"


def _button(offer: Offer) -> QPushButton:
    made = button(offer.text, offer.run, "keyed" if offer.key else "")
    if offer.key:
        made.setLayout(row(None, label(offer.key, "small", "key"), margins=(0, 5, 6, 5)))
    return made


def _link_button(text: str, clicked: Callable[[], object]) -> QPushButton:
    link = button(text, clicked, "link")
    link.setFont(font("small"))
    return link


def _lines(fix: Fix) -> list[tuple[str, str]]:
    last, proposal = fix.history[-1], fix.proposal
    # An answer by eye gives no reason, and its value already names the person.
    ruled = last.by and last.text and last.mark != "opened" and not (fix.kind == "field" and last.now)
    cannot_tell = fix.unchecked and not (fix.rechecked_by_code or proposal)
    why = "" if fix.why == fix.text else fix.why
    lines = [
        ("", fix.text),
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


def _wrapped(text: str, style: Style, role: str = "") -> QLabel:
    made = label(text, style, role, wrap=True)
    made.setMinimumWidth(1)
    return made

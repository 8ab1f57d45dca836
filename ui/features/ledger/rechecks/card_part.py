"""The part of a fix's card that says what became of its place, and shows it before and after."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QSizePolicy

from core.ledger import Fix
from core.project import Shot
from core.wording import words_for
from ui.features.ledger.rechecks.close_ups import CardPicture, CardPictures
from ui.features.ledger.rechecks.standing import ENLARGE_KEY, keeping_of
from ui.widgets.looks import StateLook
from ui.widgets.parts import Glyph, Growing, column, frame, row
from ui.widgets.picture import FittedPicture
from ui.widgets.text import ElidedLabel, label
from ui.widgets.theme import colours, font
from ui.widgets.wording import dotted

# None of these is green or a tick, because a place that changed may still be wrong.
_LOOKS = {
    "changed": StateLook(words_for("changed"), "not-equal-variant", colours.CHANGE),
    "unchanged": StateLook(words_for("unchanged"), "equal", colours.TEXT),
    "gone": StateLook(words_for("gone"), "content-cut", colours.WARN),
    "unchecked": StateLook("Not checked", "help-circle-outline", colours.WARN),
}
_HEIGHT = 92


class RecheckPart(QFrame):
    enlarge_wanted = Signal()

    def __init__(self, fix: Fix, shot: Shot) -> None:
        super().__init__()
        recheck = fix.recheck
        assert recheck
        look, since = _LOOKS[recheck.state], shot.name_of(recheck.since).label
        has_moved = recheck.frame_before is not None and recheck.frame_before != recheck.frame
        kept = keeping_of(fix)
        remarks = dotted(
            f"was frame {recheck.frame_before}" if has_moved and recheck.state != "unchecked" else None,
            f"kept by {kept.by}" if kept else None,
        )
        against = "against" if recheck.state == "unchecked" else "since"
        state = label(f"{look.word} {against} {since}", "small")
        head = row(Glyph(look, 14), state, Growing(ElidedLabel(remarks, "small", "faint")), spacing=5)
        self._detail = label(recheck.detail, "small", "muted", wrap=True)
        self._detail.setMinimumWidth(1)
        absent = "Cut out" if recheck.state == "gone" else "Not found"
        after = shot.name_of(recheck.round).label
        self.pictures = _Thumbnail(since, "Version removed"), _Thumbnail(after, absent)
        for each in self.pictures:
            each.clicked.connect(self.enlarge_wanted)
        self._pair = frame(row(*self.pictures, spacing=4, margins=(0, 1, 0, 1)))
        self.setLayout(column(head, self._detail, self._pair, spacing=2, margins=(0, 2, 0, 0)))
        self._detail.setVisible(bool(recheck.detail))

    def set_pictured(self, is_pictured: bool) -> None:
        self._pair.setVisible(is_pictured)

    def show_pictures(self, pictures: CardPictures) -> None:
        for thumbnail, picture in zip(self.pictures, pictures, strict=True):
            thumbnail.show_picture(picture)


class _Thumbnail(FittedPicture):
    clicked = Signal()

    def __init__(self, version: str, absent: str) -> None:
        super().__init__("…")
        self._version, self._absent = version, absent
        self._picture: CardPicture | None = None
        self.setMinimumSize(1, _HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFont(font("small"))
        self.setAccessibleName(f"Its place in {version}")
        self.setToolTip(f"Enlarge   {ENLARGE_KEY}")

    def show_picture(self, picture: CardPicture | None) -> None:
        self._picture, self.without = picture, "No copy was kept" if picture else self._absent
        self.set_image(picture.image if picture else self.image)

    def paint_over(self, painter: QPainter, place: QRectF) -> None:
        if self._picture and (box := self._picture.region):
            corner = place.topLeft() + QPointF(box.left * place.width(), box.top * place.height())
            painter.setPen(QPen(QColor(colours.ACCENT), 1))
            painter.drawRect(
                QRectF(corner.x(), corner.y(), box.width * place.width(), box.height * place.height())
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            words = self.fontMetrics().elidedText(
                self._version, Qt.TextElideMode.ElideMiddle, self.width() // 2
            )
            ground = QRectF(0, self.height() - 16, self.fontMetrics().horizontalAdvance(words) + 8, 16)
            painter.fillRect(ground, QColor(16, 16, 16, 215))
            painter.drawText(ground, Qt.AlignmentFlag.AlignCenter, words)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

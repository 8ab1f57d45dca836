"""The dialog that shows a fix's place in two versions side by side, with what was said of it in each."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from PySide6.QtWidgets import QLayout, QWidget

from core.ledger import Fix
from core.usecases.ledger import FixGlimpse
from core.wording import now_of
from ui.features.ledger.looks import describe_step, source_of, state_of_step, title_of
from ui.widgets.parts import Dialog, Scroller, beside, column, row
from ui.widgets.picture import FittedPicture
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.theme import colours
from ui.widgets.viewer.display.strokes import paint_strokes
from ui.widgets.wording import dotted


class BeforeAndAfter(Dialog):
    def __init__(
        self,
        parent: QWidget,
        fix: Fix,
        before: FixGlimpse | None,
        after: FixGlimpse,
        show: Callable[[], object],
    ) -> None:
        super().__init__(parent, "Before and after", (1080 if before else 700, 620))
        self.pictures = [GlimpsePicture(each) for each in (before, after) if each]
        was = f"was {now_of(fix)}" if fix.now else None
        values = dotted(source_of(fix), was, f"wanted {fix.wanted}" if fix.wanted else None)
        body = column(
            ElidedLabel(title_of(fix), "heading"),
            ElidedLabel(fix.text, role="muted"),
            ElidedLabel(values, "small", "faint"),
            8,
            spacing=4,
            margins=(20, 16, 20, 16),
        )
        sides = row(spacing=12)
        for picture in self.pictures:
            sides.addLayout(_side(fix, picture), 1)
        body.addLayout(sides, 1)
        body.addLayout(row(None, button("Close", self.reject), button("Show in the viewer", self.accept)))
        self.accepted.connect(show)
        self.setLayout(body)


class GlimpsePicture(FittedPicture):
    def __init__(self, glimpse: FixGlimpse) -> None:
        super().__init__("The original is gone, and no copy of this frame was kept.")
        self.glimpse = glimpse
        self.set_image(QImage.fromData(glimpse.png or b""))

    def paint_over(self, painter: QPainter, place: QRectF) -> None:
        def point_at(across: float, down: float) -> QPointF:
            return place.topLeft() + QPointF(across * place.width(), down * place.height())

        paint_strokes(painter, point_at, self.glimpse.strokes, place)
        if (box := self.glimpse.region) and not self.glimpse.strokes:
            painter.setPen(QPen(QColor(colours.ACCENT), 2))
            painter.drawRect(QRectF(point_at(box.left, box.top), point_at(box.right, box.bottom)))


def _side(fix: Fix, picture: GlimpsePicture) -> QLayout:
    glimpse = picture.glimpse
    frame = None if glimpse.frame is None else f"frame {glimpse.frame}"
    said = Scroller(margins=(0, 4, 0, 4))
    said.setFixedHeight(120)
    steps = [step for step in fix.history if step.round == glimpse.version.ordinal]
    for step in steps:
        said.body.addLayout(beside(state_of_step(step), label(describe_step(step), "small", wrap=True)))
    if not steps:
        said.body.addWidget(label("Nothing was said of it in this round.", "small", "faint"))
    side = column(label(dotted(glimpse.version.label, frame), "strong"), spacing=6)
    side.addWidget(picture, 1)
    side.addWidget(said)
    return side

"""The tab that shows the shot's spec for reading. Editing has a dialog of its own."""

from PySide6.QtWidgets import QGridLayout, QStackedWidget

from core.project import Revision
from core.spec import SpecField
from ui.widgets.parts import EmptyView, Offer, Scroller, clear, column, frame, row
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.wording import dotted, when


def _terms(field: SpecField, revision: Revision) -> str:
    timing = field.timing
    moment = None
    if timing and timing.mode == "at":
        moment = f"at frame {timing.frame}" if timing.seconds is None else f"at {timing.seconds:g} s"
    elif timing:
        moment = timing.mode
    house = None if field in revision.own.fields else "house"
    return dotted(house, "required" if field.required else None, "minor" if field.minor else None, moment)


class SpecTab(QStackedWidget):
    def __init__(self, edit: Offer) -> None:
        super().__init__()
        self._revision: Revision | None = None
        self.about = ElidedLabel(style="small", role="faint")
        self._scroller = Scroller(margins=(14, 2, 14, 10))
        head = row(self.about, None, button(edit.text, edit.run, "link"), margins=(14, 9, 12, 6))
        self.addWidget(
            EmptyView("", "", "This shot has no spec yet. Drop its brief on the window, or write one.")
        )
        self.addWidget(frame(column(head, self._scroller, spacing=0)))

    def show_revision(self, revision: Revision | None) -> None:
        self.setCurrentIndex(revision is not None)
        if revision is None or revision == self._revision:
            return
        self._revision, spec = revision, revision.spec
        approval = f"approved by {revision.approved_by}" if revision.approved else "draft, not approved"
        self.about.setText(dotted(f"Revision {revision.ordinal}", approval, when(revision.at)))
        body = self._scroller.body
        clear(body)
        if spec.title:
            body.addWidget(label(spec.title, "strong", wrap=True))
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(5)
        for place, field in enumerate(spec.fields):
            name = ElidedLabel(field.name, "small", "muted")
            name.setFixedWidth(96)
            grid.addLayout(column(name, None), place, 0)
            statement = row()
            statement.addWidget(label(field.expect, "small", wrap=True), 1)
            statement.addLayout(column(label(_terms(field, revision), "small", "faint"), None))
            grid.addLayout(statement, place, 1)
        body.addLayout(grid)
        for title, lines in (("Declared", spec.declarations), ("Notes, not checked", spec.notes)):
            if lines:
                body.addWidget(label(title, "caption", "faint"))
                body.addWidget(label("\n".join(lines), "small", "muted", wrap=True))

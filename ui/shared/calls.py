"""The list of the model calls behind a review, with their costs, and a dialog that shows one in full."""

import json
from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QHeaderView, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from core.project import KeptCall, Usage
from core.usecases.browsing import calls_behind
from ui.state.session import Session
from ui.state.wording import spent
from ui.widgets.looks import WARNING
from ui.widgets.parts import Dialog, Growing, beside, column, row
from ui.widgets.text import ElidedLabel, button, label, tooltip
from ui.widgets.theme import font, icon
from ui.widgets.wording import counted, dotted, duration, when


def _tokens(kept: KeptCall) -> str:
    sent, given = kept.call.input_tokens, kept.call.output_tokens
    return "–" if sent is None and given is None else f"{sent or 0:,} + {given or 0:,}"


class CallsTab(QWidget):
    def __init__(self, whose: str = "This review") -> None:
        super().__init__()
        self._calls: Sequence[KeptCall] = ()
        self.review_total = ElidedLabel(style="small")
        self.project_total = ElidedLabel(style="small")
        totals = QGridLayout()
        totals.setContentsMargins(14, 8, 14, 4)
        totals.setVerticalSpacing(2)
        totals.setHorizontalSpacing(12)
        totals.setColumnStretch(1, 1)
        for place, (title, total) in enumerate(((whose, self.review_total), ("Project", self.project_total))):
            totals.addWidget(label(title, "small", "faint"), place, 0)
            totals.addWidget(total, place, 1)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setFont(font("small"))
        self.table.setHeaderLabels(["Role", "Model", "Time", "Tokens"])
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.table.itemClicked.connect(self._open)
        self.table.itemActivated.connect(self._open)
        self.setLayout(column(totals, row(self.table, margins=(7, 0, 0, 0)), spacing=0))

    def show_calls(self, calls: Sequence[KeptCall], review: Usage, project: Usage) -> None:
        reused = sum(kept.reused for kept in calls)
        seconds = sum(kept.call.seconds for kept in calls if not kept.reused)
        took = duration(seconds) if review.calls else None
        self.review_total.setText(dotted(spent(review), took, f"{reused:,} reused" if reused else None))
        self.project_total.setText(spent(project))
        if calls == self._calls:
            return
        self._calls = calls
        self.table.clear()
        for kept in calls:
            call = kept.call
            # The model's owner and revision would leave no room for its name. The tooltip has them.
            name = call.request.model.rpartition("/")[2].partition("@")[0]
            cells = [call.request.role, name, duration(call.seconds), _tokens(kept)]
            item = QTreeWidgetItem(self.table, cells)
            item.setIcon(0, WARNING.icon if call.failure else icon("cached" if kept.reused else "check"))
            about = call.failure or ("Reused from an earlier review" if kept.reused else "")
            item.setToolTip(0, tooltip(about))
            item.setToolTip(1, tooltip(call.request.model))

    def _open(self, item: QTreeWidgetItem) -> None:
        # Some desktops report one click as both a click and an activation.
        if not any(dialog.isVisible() for dialog in self.findChildren(CallDialog)):
            CallDialog(self, self._calls[self.table.indexOfTopLevelItem(item)]).open()


class CallDialog(Dialog):
    def __init__(self, parent: QWidget, kept: KeptCall) -> None:
        super().__init__(parent, "Call", (940, 600))
        call, request = kept.call, kept.call.request
        self.sent, self.reply = _page(call.text_sent), _page(call.reply)
        reused = "reused from an earlier review" if kept.reused else None
        cost = dotted(when(kept.at), duration(call.seconds), f"tokens {_tokens(kept)}", reused)
        settings = json.dumps(request.settings, ensure_ascii=False) if request.settings else None
        pictures = counted(len(request.pictures), "picture") if request.pictures else "no picture"
        sent = ElidedLabel(f"Sent, with {pictures}", "caption", "faint")
        sent.setToolTip(tooltip("\n".join(request.pictures)))
        head = (
            ElidedLabel(dotted(request.role.capitalize(), request.model), "heading"),
            ElidedLabel(cost, "small", "muted"),
            ElidedLabel(dotted(f"Prompt {request.prompt_version}", settings), "small", "faint"),
        )
        failure = [beside(WARNING, label(call.failure, wrap=True))] if call.failure else []
        pages = row(
            column(sent, self.sent), column(label("Reply", "caption", "faint"), self.reply), spacing=12
        )
        foot = row(None, button("Close", self.accept), margins=(0, 8, 0, 0))
        self.setLayout(column(*head, *failure, 8, Growing(pages), foot, spacing=4, margins=(20, 16, 20, 16)))


def show_calls(parent: QWidget, session: Session, owner_id: str) -> None:
    """Open a dialog that lists the calls of a round, a play or a study."""

    def show(found: tuple[list[KeptCall], Usage, Usage]) -> None:
        dialog, calls = Dialog(window, "Calls", (640, 480)), CallsTab("These")
        dialog.setLayout(column(calls, row(None, button("Close", dialog.accept)), margins=(6, 6, 12, 12)))
        calls.show_calls(*found)
        dialog.open()

    window, workspace = parent.window(), session.workspace
    if workspace:
        session.threads.reading.run(lambda: calls_behind(workspace.project, owner_id), show, session.complain)


def _page(text: str) -> QPlainTextEdit:
    page = QPlainTextEdit(readOnly=True)
    page.setFont(font("mono"))
    page.setPlainText(text)
    return page

"""What the window shows until a project holds a shot."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QWidget

from ui.widgets.actions import ActionTable
from ui.widgets.looks import StateLook
from ui.widgets.parts import Glyph, clear, column, frame, row
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.theme import colours, set_role

_RECENT_SHOWN = 5


class Welcome(QFrame):
    project_chosen = Signal(Path)

    def __init__(self, actions: ActionTable) -> None:
        super().__init__()
        set_role(self, "canvas")
        mark = QLabel()
        mark.setPixmap(QApplication.windowIcon().pixmap(56))
        self.title = ElidedLabel(style="title")
        self.subtitle = ElidedLabel(role="muted")
        example = label(
            "subject: exactly 3 green vases\nlight: soft, from the left\naspect ratio: 16:9", "mono", "muted"
        )
        help_text = label(
            "In any order, or a folder of them. Stills, EXR sequences and films all work.\n"
            "A brief is a client’s email, a Word file or a PDF, or a spec as simple as:",
            role="muted",
        )
        help_text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        drop = column(
            row(None, Glyph(StateLook("", "tray-arrow-down", colours.MUTED), 32), None),
            row(None, label("Drop a render and its brief here", "heading"), None),
            help_text,
            row(None, frame(column(example, margins=(14, 8, 14, 8)), "card"), None),
            6,
            row(
                None,
                button("Add renders and briefs…", actions["add"].trigger, "primary"),
                button("Open a project…", actions["open"].trigger),
                button("Try the sample", actions["sample"].trigger),
                None,
            ),
            margins=(24, 22, 24, 26),
        )
        self._recent = column(spacing=5)
        middle = QWidget()
        middle.setFixedWidth(600)
        head = row(mark, column(None, self.title, self.subtitle, None, spacing=0), None, spacing=14)
        middle.setLayout(column(head, frame(drop, "drop"), self._recent, spacing=20))
        self.setLayout(column(None, row(None, middle, None), None, 20))

    def show_for(self, project: Path | None, recent: Sequence[Path]) -> None:
        self.title.setText(project.stem if project else "Stopline")
        motto = "See what is off in a render, and what to fix first."
        self.subtitle.setText("This project has no shots yet." if project else motto)
        clear(self._recent)
        others = [path for path in recent if path != project][:_RECENT_SHOWN]
        if others:
            self._recent.addWidget(label("Recent projects", "caption", "faint"))
        for path in others:
            name = button(path.stem, partial(self.project_chosen.emit, path), "link")
            folder = ElidedLabel(str(path.parent), "small", "faint")
            self._recent.addLayout(row(name, folder, None, spacing=12))

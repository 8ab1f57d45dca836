"""The top of the inspector, which says what changed since the previous version."""

from collections import Counter
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QProgressBar, QToolButton

from core.media import Stroke
from core.usecases.browsing import VersionView
from ui.features.changes.change_list import ChangeList
from ui.features.changes.commands import ChangeCommands
from ui.state.work import Work
from ui.widgets.looks import WARNING, WORKING, StateLook
from ui.widgets.parts import Glyph, Growing, column, row
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.theme import colours, font, icon, set_role
from ui.widgets.viewer.source import NoteRequest, ShownChange
from ui.widgets.viewer.viewer import Viewer
from ui.widgets.wording import counted, dotted

_CHANGED = StateLook("Changed", "not-equal-variant", colours.CHANGE)
_SAME = StateLook("The same", "equal")


class ChangesPanel(QFrame):
    def __init__(
        self,
        work: Work,
        commands: ChangeCommands,
        viewer: Viewer,
        write_note: Callable[[NoteRequest], object],
        recheck_next: Callable[[], object],
    ) -> None:
        super().__init__()
        self._commands, self._viewer, self._write_note = commands, viewer, write_note
        self._view: VersionView | None = None
        self._is_folded = False
        set_role(self, "bar")
        self._glyph, self.title = Glyph(), ElidedLabel(style="strong")
        self.summary = ElidedLabel(style="small", role="muted")
        self.doubt = label(style="small", role="warn", wrap=True)
        self.doubt.setMinimumWidth(1)
        self._progress = QProgressBar(maximum=1000)
        self._again = button("Compare", commands.compare, "link")
        self._to_recheck = button("", recheck_next, "link")
        self._to_recheck.setFont(font("small"))
        self._boxes = viewer.commands.button("box_changes")
        self._fold = QToolButton()
        self._fold.setAccessibleName("Show or hide the list of changes")
        self._fold.setToolTip(self._fold.accessibleName())
        self._fold.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._fold.clicked.connect(self._toggle_list)
        self.list = ChangeList()
        buttons = self._again, self._boxes, self._fold
        head = row(self._glyph, 4, Growing(self.title), *buttons, spacing=4)
        under = row(self._to_recheck, self.summary, None)
        words = column(head, under, self.doubt, self._progress, spacing=2, margins=(14, 5, 8, 3))
        self.setLayout(column(words, row(self.list, margins=(9, 0, 2, 0)), spacing=0, margins=(0, 0, 0, 3)))
        self.list.chosen.connect(viewer.choose_change)
        self.list.note_wanted.connect(lambda: self.make_note())
        viewer.change_chosen.connect(self.list.mark)
        work.changed.connect(self._refresh)

    @property
    def chosen(self) -> ShownChange | None:
        return self._viewer.timeline.chosen_change

    def show_view(self, view: VersionView, to_recheck: int) -> None:
        self._view = view
        self.list.show_changes(self._viewer.timeline.changes)
        self._to_recheck.setText(f"Recheck {counted(to_recheck, 'note')}")
        self._to_recheck.setVisible(bool(to_recheck))
        self._refresh()

    def make_note(self) -> None:
        """Open the form for a note on the chosen change, with its frames and a box round it."""
        if change := self.chosen:
            box = change.region and change.region.clipped()
            last = None if change.last == change.frame else change.last
            corners = ((box.left, box.top), (box.right, box.bottom)) if box else ()
            strokes = (Stroke(tool="box", colour=colours.CHANGE, points=corners),) if box else ()
            self._write_note(NoteRequest(change.frame, last, strokes, box))

    def _toggle_list(self) -> None:
        self._is_folded = not self._is_folded
        self._refresh()

    def _refresh(self) -> None:
        if not (self._view and (found := self._view.changes)):
            return
        chore, changes, since = self._commands.running, self.list.changes, found.previous.label
        is_known = found.difference is not None
        doubt = "" if chore and not is_known else self._commands.failure or found.doubt
        summary = _kinds(changes, self._is_folded)
        if changes:
            look, title = _CHANGED, f"{counted(len(changes), 'change')} since {since}"
        elif not is_known:
            look, title = (
                (WORKING, f"Comparing with {since}…") if chore else (WARNING, f"Not compared with {since}")
            )
        elif doubt:
            look, title = WARNING, f"No change was found since {since}"
        else:
            look, title = _SAME, f"Nothing changed since {since}"
            summary = "Encoding noise, and anything under a mask, is ignored."
        self._glyph.set_state(look)
        self.title.setText(title)
        self.summary.setText(summary)
        # A short list is its own summary.
        self.summary.setVisible(bool(summary) and (self._is_folded or not 0 < len(changes) <= 3))
        self.doubt.setText(doubt)
        self.doubt.setVisible(bool(doubt))
        self._progress.setVisible(chore is not None and not is_known)
        self._progress.setValue(round(chore.fraction * 1000) if chore else 0)
        self._again.setVisible(not (is_known or chore))
        self._boxes.setVisible(any(each.region for each in changes))
        self._fold.setVisible(bool(changes))
        self._fold.setIcon(icon("chevron-down" if self._is_folded else "chevron-up"))
        self.list.setVisible(bool(changes) and not self._is_folded)


def _kinds(changes: Sequence[ShownChange], with_unasked: bool) -> str:
    """Return a line such as "1 not asked for · New pixels ×2 · Grade"."""
    counts, unasked = Counter(each.look.word for each in changes), sum(each.is_unasked for each in changes)
    kinds = (word if count == 1 else f"{word} ×{count}" for word, count in counts.items())
    return dotted(f"{unasked} not asked for" if unasked and with_unasked else None, *kinds)

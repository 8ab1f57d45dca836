"""Works the window as a person does: by drops, clicks and keys, reading what is on the screen."""

import sys
import traceback

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QTabBar,
    QWidget,
)
from shiboken6 import isValid

from tests.support.judges import silent_film_judge
from ui.features.verdict.checklist.question import QuestionView
from ui.shared.forms import Form
from ui.shell.main_window import MainWindow
from ui.widgets.prompts import NameDialog

PATIENCE_MS = 60_000  # only ever spent when a test is failing


class Desk:
    def __init__(self, qtbot, judges=None, *, real_film_judge=False):
        """With scripted `judges`, the film judge says nothing, unless it is left to the settings."""
        self.qtbot, self.judges = qtbot, judges
        self.window = MainWindow(judges, silent_film_judge() if judges and not real_film_judge else None)
        qtbot.addWidget(self.window)
        self.window.resize(1366, 768)
        self.window.show()
        self.verdict = self.window.inspector.verdict

    def until(self, condition, timeout=PATIENCE_MS):
        try:
            self.qtbot.waitUntil(lambda: bool(condition()), timeout=timeout)
        except self.qtbot.TimeoutError as error:
            error.add_note(self._unfinished())
            raise

    def _unfinished(self):
        """For a wait that ran out: the queue is asked too, in case the window has fallen behind it."""
        work, workspace = self.window.work, self.window.session.workspace
        queued = workspace.queue.jobs() if workspace else []
        lines = [f"Chores: {work.chores}", f"Jobs shown: {work.jobs}", f"Jobs queued: {queued}"]
        for frame in sys._current_frames().values():
            innermost = traceback.extract_stack(frame, limit=8)
            lines.append("Thread: " + " > ".join(f"{each.name}:{each.lineno}" for each in innermost))
        return "\n".join(lines)

    def settle(self):
        self.until(lambda: self.window.idle and self.window.viewer.deck.settled)

    def drop(self, *paths, wait=True, zone=None):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(5, 5), *how))
        place = self.window.drop_zones.zones[zone].geometry().center() if zone else QPoint(600, 300)
        QApplication.sendEvent(self.window, QDropEvent(QPointF(place), *how))
        if wait:
            self.settle()

    def texts(self, within=None):
        """The words of every label and button that is showing."""
        QApplication.processEvents()  # a new widget is shown once it is laid out
        within = within or self.window
        labels = [each.text() for each in within.findChildren(QLabel) if each.isVisible()]
        return labels + [_caption(each) for each in within.findChildren(QAbstractButton) if each.isVisible()]

    def shows(self, words, within=None):
        return any(words in text for text in self.texts(within))

    def wait_for(self, words, within=None):
        self.until(lambda: self.shows(words, within))

    def click(self, text, within=None):
        def found():
            buttons = (within or self.window).findChildren(QAbstractButton)
            return [each for each in buttons if each.isVisible() and _caption(each) == text]

        self.until(found)
        QTest.mouseClick(found()[0], Qt.MouseButton.LeftButton)

    def tabs(self):
        """Those that are showing, with the bar and the place of each."""
        bars = [bar for bar in self.window.findChildren(QTabBar) if bar.isVisible()]
        return {
            bar.tabText(place).split("  ")[0]: (bar, place)
            for bar in reversed(bars)
            for place in range(bar.count())
            if bar.isTabVisible(place)
        }

    def click_tab(self, text):
        QApplication.processEvents()
        bar, place = self.tabs()[text]
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(place).center())

    def fill(self, fields, verb):
        """Type into the form that is open, by caption, and press its button. Gives its refusal, if any."""
        form = self.dialog(Form)
        for caption, text in fields.items():
            field = next(each for each in form.findChildren(QWidget) if each.accessibleName() == caption)
            for setter in ("setPlainText", "setCurrentText", "setText", "setValue"):
                if hasattr(field, setter):
                    getattr(field, setter)(text)
                    break
        self.until(form.save.isEnabled)
        self.click(verb, form)
        self.settle()
        return form.problem.text() if isValid(form) and form.isVisible() else None

    def do(self, action_id):
        """Choose it from its menu."""
        action = self.window.table[action_id]
        assert action.isEnabled(), action_id
        action.trigger()

    def press(self, *keys):
        self.window.activateWindow()
        self.until(self.window.isActiveWindow)
        for key in keys:
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(key))

    def dialog(self, kind=QDialog):
        def showing():
            return [each for each in self.window.findChildren(kind) if each.isVisible()]

        self.until(showing)
        return showing()[-1]

    def choose_path(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def rows(self):
        """The shot list: each shot's line, with the lines under it."""
        tree = self.window.shots.tree
        shots = [tree.topLevelItem(place) for place in range(tree.topLevelItemCount())]
        return {s.text(0): [s.child(place).text(0) for place in range(s.childCount())] for s in shots}

    def click_row(self, start):
        tree = self.window.shots.tree
        item = tree.findItems(start, Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive)[0]
        QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=tree.visualItemRect(item).center())

    def click_field(self, name):
        QApplication.processEvents()  # a new row has no place until it is laid out
        QTest.mouseClick(self.verdict.fields.rows[name], Qt.MouseButton.LeftButton, pos=QPoint(30, 12))

    def marks(self):
        """Each field's verdicts as shown: the other version's, if there is one, then this one's."""
        rows = self.verdict.fields.rows
        return {name: [mark.accessibleName() for mark in row.marks] for name, row in rows.items()}

    def open_checklist(self, name=None):
        """Press E. Give a `name` where the settings have none, since the window then asks for it."""
        self.press("E")
        if name:
            dialog = self.dialog(NameDialog)
            dialog.name.setText(name)
            self.click("OK", dialog)
        self.settle()

    @property
    def question(self):
        """The statement that the checklist is asking about. It is None at the finish, or with none open."""
        QApplication.processEvents()
        asking = [each for each in self.window.findChildren(QuestionView) if each.isVisible()]
        return asking[0].statement.text() if asking else None

    @property
    def recommendation(self):
        shown = self.verdict.headline.recommendation
        return shown.text() if shown.isVisible() else None

    @property
    def messages(self):
        return [notice.text for notice in self.window.messages.said]


def _caption(button):
    return button.text().replace("&&", "&")

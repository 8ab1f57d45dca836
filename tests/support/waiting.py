"""Readings of the window that wait for what they expect, so that no test races a background thread.

    assert eventually(label.text) == "Pass"    Polls until the window is idle and the comparison holds.
    assert not once_idle(button.isEnabled)     Reads once. An absence must not be polled for.
    until(lambda: "Looking" in label.text())   Polls without waiting for idleness. A state that passes
                                               by itself must be held by a gate.

What is polled is called many times, so it must have no side effects.
"""

import operator
import sys
import time
import traceback
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial, wraps
from weakref import WeakKeyDictionary

from PySide6.QtCore import QEventLoop, QSignalBlocker, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from ui.features.importing.folder_commands import FolderCommands
from ui.shell.main_window import MainWindow
from ui.widgets.background import Background

PATIENCE_MS = 60_000  # This is only spent when a test is failing.
_POLL_MS = 10
_VIEWER = "ui.widgets.viewer"

_polling = ContextVar("polling", default=False)
_owners = WeakKeyDictionary()


def follow_background_work(monkeypatch):
    """Note the owner of every `Background`, since a dialog's own threads are not in `MainWindow.idle`."""
    make = Background.__init__

    def make_and_note(background, owner, *others):
        make(background, owner, *others)
        _owners[background] = type(owner)

    _owners.clear()
    monkeypatch.setattr(Background, "__init__", make_and_note)


def until(condition, timeout=None, failure=lambda: "The condition never held."):
    """Handle events until `condition` returns something true, and return that."""
    __tracebackhide__ = True
    deadline, outer = time.monotonic() + (timeout or PATIENCE_MS) / 1000, _polling.set(True)
    try:
        _handle_events()
        while not (result := condition()):
            if time.monotonic() > deadline:
                raise AssertionError("\n".join([failure(), *_diagnosis()]))
            loop = QEventLoop()
            QTimer.singleShot(_POLL_MS, loop.quit)
            loop.exec()
            _handle_events()
        return result
    finally:
        _polling.reset(outer)


def wait_until_idle():
    """Wait until no window or dialog has work under way, and all that has arrived is laid out."""
    __tracebackhide__ = True
    until(_is_idle, failure=lambda: "The window never became idle.")


def once_idle(read):
    """Return what `read` gives when the window is idle. Inside a poll, return what it gives at once."""
    if not _polling.get():
        wait_until_idle()
    return read()


def reading(read):
    """Make a function that reads the window wait until the window is idle."""
    return wraps(read)(lambda *given, **named: once_idle(partial(read, *given, **named)))


def eventually(read):
    """Return a stand-in for what `read` gives, to assert on alone or with `==`, `in`, `>=` and the like."""
    return _Awaited(read)


class _Awaited:
    """A comparison with this is true or raises, so one that is negated fails instead of passing early."""

    def __init__(self, read):
        self._read, self._seen = read, "nothing, because the window was never idle"

    def __bool__(self):
        return self._wait(lambda seen, _: bool(seen), "to be", True)

    def __eq__(self, wanted):
        return self._wait(operator.eq, "to equal", wanted)

    def __ge__(self, wanted):
        return self._wait(operator.ge, "to be at least", wanted)

    def __contains__(self, wanted):
        return self._wait(operator.contains, "to contain", wanted)

    def startswith(self, wanted):
        return self._wait(str.startswith, "to start with", wanted)

    def endswith(self, wanted):
        return self._wait(str.endswith, "to end with", wanted)

    def __repr__(self):
        return self._seen

    def _wait(self, compare, relation, wanted):
        __tracebackhide__ = True

        def holds():
            if not _is_idle():
                return False
            try:
                seen = self._read()
            except (LookupError, StopIteration) as absent:
                self._seen = repr(absent)
                return False
            self._seen = repr(seen)
            return compare(seen, wanted)

        def failure():
            return f"Expected it {relation} {wanted!r}.\nLast seen: {self._seen}"

        with _not_looking_for_changes():
            return until(holds, failure=failure)


@contextmanager
def _not_looking_for_changes():
    """A window rereads its project every few seconds, which would hide a refresh that it had forgotten.

    To wait for a change that was made behind the window's back, use `until`.
    """
    with ExitStack() as stack:
        for window in (each for each in _windows() if isinstance(each, MainWindow)):
            for timer in (each for each in window.session.findChildren(QTimer) if not each.isSingleShot()):
                stack.enter_context(QSignalBlocker(timer))
        yield


def showing(parent, kind):
    """Return the widgets of this kind that are visible at this instant."""
    return [each for each in parent.findChildren(kind) if each.isVisible()]


def caption(button):
    return button.text().replace("&&", "&")


@reading
def texts(within):
    """Return the words of every label and button that is showing."""
    labels = [each.text() for each in showing(within, QLabel)]
    return labels + [caption(each) for each in showing(within, QAbstractButton)]


def _handle_events():
    # Twice, since one event shows a new widget and that posts another to lay it out.
    for _ in range(2):
        QApplication.processEvents()


def _is_idle():
    if any(_unfinished()):
        return False
    _handle_events()
    return not any(_unfinished())


def _windows():
    return [each for each in QApplication.topLevelWidgets() if each.isVisible()]


def _unfinished():
    """Name all that may still change what is shown. The viewer reads ahead, so only its picture counts."""
    for background, owner in list(_owners.items()):
        if not (background.idle or background._closed or owner.__module__.startswith(_VIEWER)):
            yield f"a thread of {owner.__name__}"
    for window in _windows():
        if isinstance(window, MainWindow) and not (window.idle or _rests_at_a_pause(window)):
            yield f"the main window, with {window.work.chores} and {window.work.unfinished}"
        if isinstance(window, MainWindow) and not window.viewer.deck.settled:
            yield "the viewer's picture"
        for timer in filter(_is_delaying_an_update, window.findChildren(QTimer)):
            yield f"a timer of {type(timer.parent()).__name__}"


def _rests_at_a_pause(window):
    waiting = all(job.state == "queued" for job in window.work.unfinished)
    return window.work.paused and waiting and window.session.idle


def _is_delaying_an_update(timer):
    """A watched folder's timer is left out, because it is started again each time it fires."""
    if not (timer.isActive() and timer.isSingleShot()) or isinstance(timer.parent(), FolderCommands):
        return False
    module = type(timer.parent()).__module__
    return module.startswith("ui.") and not module.startswith(_VIEWER)


def _diagnosis():
    yield f"Unfinished: {list(_unfinished())}"
    for window in _windows():
        yield f"{type(window).__name__} shows: {texts(window)}"
        if isinstance(window, MainWindow) and window.session.workspace:
            yield f"Jobs in its queue: {window.session.workspace.queue.jobs()}"
    for frame in sys._current_frames().values():
        innermost = traceback.extract_stack(frame, limit=8)
        yield "Thread: " + " > ".join(f"{each.name}:{each.lineno}" for each in innermost)

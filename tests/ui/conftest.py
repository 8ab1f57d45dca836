import gc
import os

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.support.waiting import follow_background_work
from ui.widgets.theme import apply_theme

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(scope="session")
def qapp(qapp):
    apply_theme(qapp)
    return qapp


def pytest_collection_modifyitems(items):
    # The offscreen platform complains of what it lacks; any other Qt warning fails the test.
    for item in items:
        item.add_marker(pytest.mark.qt_log_ignore("This plugin does not support", extend=True))


@pytest.fixture(autouse=True)
def followed_background_work(monkeypatch):
    follow_background_work(monkeypatch)


@pytest.fixture(autouse=True)
def no_leaked_widget(qapp):
    """Every window that a test makes must go to `qtbot.addWidget`, or have a parent that did."""
    yield
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if QApplication.topLevelWidgets():
        gc.collect()
    leaked = [widget for widget in QApplication.topLevelWidgets() if widget.parent() is None]
    names = [type(widget).__name__ for widget in leaked]
    for widget in leaked:
        widget.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not names, f"widgets outlived the test: {names}"

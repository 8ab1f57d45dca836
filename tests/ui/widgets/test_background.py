import threading
import time

import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from core.errors import BadInput
from tests.support.waiting import until
from ui.widgets.background import Background


@pytest.fixture
def owner(qtbot):
    widget = QWidget()
    qtbot.addWidget(widget)
    return widget


def test_work_runs_elsewhere_and_its_result_comes_to_the_ui_thread(qtbot, owner):
    threads = []
    Background(owner).run(
        threading.current_thread, lambda worker: threads.extend([worker, threading.current_thread()])
    )
    until(lambda: threads)
    assert [thread is threading.main_thread() for thread in threads] == [False, True]


def test_newer_work_replaces_older_with_the_same_key(qtbot, owner):
    background, gate, results = Background(owner), threading.Event(), []
    background.run(lambda: gate.wait() and "old", results.append, key="shot")
    background.run(lambda: "new", results.append, key="shot")
    gate.set()
    until(lambda: background.idle)
    assert results == ["new"]


def test_a_burst_of_results_leaves_room_for_other_events(qtbot, owner):
    background, order = Background(owner), []

    def first():
        QTimer.singleShot(0, lambda: order.append("event"))

    background.post(first)
    for _ in range(20):
        background.post(lambda: (time.sleep(0.005), order.append("result")))
    until(lambda: len(order) == 21)
    assert order.index("event") < 10


def test_nothing_is_delivered_once_the_owner_has_gone(qtbot, qapp, owner):
    child, gate, results = QWidget(owner), threading.Event(), []
    background = Background(child)
    background.run(gate.wait, results.append)
    child.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gate.set()
    qtbot.wait(50)
    assert results == []


def test_bad_input_is_told_as_plain_text_and_a_bug_is_raised(qtbot, owner):
    def refuse():
        raise BadInput("<b>cut short</b>")

    background = Background(owner)
    with qtbot.captureExceptions() as raised:
        background.run(refuse)
        background.run(lambda: 1 / 0)
        until(lambda: background.idle)
    assert owner.findChild(QMessageBox).informativeText() == "<b>cut short</b>"
    assert [kind for kind, _, _ in raised] == [ZeroDivisionError]

"""The waits that every window test depends on cannot pass early."""

import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel

from tests.support import waiting
from tests.support.waiting import eventually, once_idle
from ui.widgets.background import Background


@pytest.fixture
def label(qtbot):
    made = QLabel("Pass")
    qtbot.addWidget(made)
    made.show()
    return made


def change_late(label, text):
    gate = threading.Event()
    Background(label).run(lambda: gate.wait() and text, label.setText)
    QTimer.singleShot(30, gate.set)


def test_a_reading_waits_for_a_widget_s_own_thread(label):
    change_late(label, "Reject")
    assert once_idle(label.text) == "Reject"


def test_a_value_that_is_about_to_be_replaced_does_not_count(label, monkeypatch):
    monkeypatch.setattr(waiting, "PATIENCE_MS", 1)
    change_late(label, "Reject")
    with pytest.raises(AssertionError, match="Expected it to equal 'Pass'"):
        assert eventually(label.text) == "Pass"
    waiting.until(lambda: label.text() == "Reject", timeout=60_000)


def test_a_failure_says_what_was_expected_and_what_was_last_seen(label, monkeypatch):
    monkeypatch.setattr(waiting, "PATIENCE_MS", 1)
    with pytest.raises(AssertionError, match=r"Expected it to equal 'Reject'\.\nLast seen: 'Pass'"):
        assert eventually(label.text) == "Reject"


def test_an_absence_cannot_be_polled_for(label, monkeypatch):
    monkeypatch.setattr(waiting, "PATIENCE_MS", 1)
    with pytest.raises(AssertionError, match="Expected it to contain 'Reject'"):
        assert "Reject" not in eventually(label.text)

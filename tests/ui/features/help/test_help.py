import re

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtTest import QTest

from core.log import log_file
from core.usecases.setup import MANUAL, HealthCheck, manual_pages
from tests.support.judges import scripted_judges, write_picture
from tests.support.media import finished
from tests.support.waiting import eventually
from tests.support.window import Desk
from ui.features.help.dialogs import AboutDialog, LogDialog, MachineCheck
from ui.features.help.manual import ManualWindow


@pytest.fixture
def desk(qtbot):
    return Desk(qtbot, scripted_judges())


def test_every_link_and_picture_of_the_manual_and_every_view_s_page_is_there(desk):
    pages = manual_pages()
    assert set(pages) == {path.name for path in MANUAL.glob("*.md")}
    assert list(pages)[-1] == "architecture.md", "A page has no place in the contents."
    known = {*pages, *(section.address for page in pages.values() for section in page.sections)}
    links = [
        page.name * link.startswith("#") + link
        for page in pages.values()
        for link in re.findall(r'<(?:a href|img src)="([^":]+)"', page.html)
    ]
    links += [view.manual for view in desk.window.views.values()]
    assert len(links) > 100
    assert [link for link in links if link not in known and not (MANUAL / link).is_file()] == []


def test_f1_opens_the_page_of_the_view_and_the_manual_is_searched_and_followed(desk, tmp_path):
    desk.drop(finished(write_picture(tmp_path / "sh010_v001.png", "green")))
    desk.press("F9", "F1")
    manual = desk.dialog(ManualWindow)
    view = manual.view
    assert view.page.name == "jury.md"
    picture = view.document().resource(2, QUrl("images/jury.png"))
    assert 300 < picture.deviceIndependentSize().width() <= view.viewport().width()

    view.anchorClicked.emit(QUrl("many-shots.md#culling"))
    assert view.page.name == "many-shots.md" and view.verticalScrollBar().value() > 0
    desk.click("Back", manual)
    assert view.page.name == "jury.md"
    QTest.keyClicks(manual.search, "stop line\r")
    assert view.page.name == "ledger.md" and view.extraSelections()
    manual.search.setText("<b>zzyzx")
    assert desk.shows("No page has all of those words", manual)
    desk.do("glossary")
    assert desk.window.findChildren(ManualWindow) == [manual] and view.page.name == "glossary.md"


def test_the_machine_is_checked_and_the_log_and_the_licences_are_shown(desk, monkeypatch):
    # The real checks start the models' runtime. They are tested with `stopline doctor`.
    found = [HealthCheck("codecs", "films", "fault", "<b>h264</b> is missing")]
    monkeypatch.setattr("ui.features.help.dialogs.check_up", lambda *_: found)
    desk.do("doctor")
    desk.wait_for("1 check found a fault", check := desk.dialog(MachineCheck))
    assert desk.shows("<b>h264</b> is missing", check)
    check.accept()

    log_file().parent.mkdir(parents=True, exist_ok=True)
    log_file().write_bytes(b"<i>It broke</i> \xff")
    desk.do("log")
    log = desk.dialog(LogDialog)
    assert eventually(log.entries.toPlainText) == "<i>It broke</i> \ufffd"
    log.accept()

    desk.do("about")
    about = desk.dialog(AboutDialog)
    assert desk.shows("Version ", about) and "LGPL" in about.licences.toPlainText()

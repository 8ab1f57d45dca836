"""An export format that is one new module appears in the export dialog."""

import pytest

from core.reports.registry import FORMATS
from tests.support.plug_ins import plugged_in
from tests.support.waiting import eventually, once_idle
from ui.features.exporting.dialog import ExportDialog

TO_DO = "- [ ] sh010 F1 subject\n"


@pytest.fixture(autouse=True)
def toy_format():
    with plugged_in("core.reports.formats", "export_format", FORMATS):
        yield


def test_the_dialog_offers_previews_and_writes_it(desk, render, brief, tmp_path):
    desk.drop(render("sh010_v001.png", "red"), brief)
    desk.do("export")
    dialog = desk.dialog(ExportDialog)
    dialog.format.setCurrentText("To-do list")
    assert eventually(dialog.preview.text.toPlainText) == TO_DO
    assert eventually(dialog.save.isEnabled)
    assert not once_idle(
        lambda: any(each.isVisible() for each in (dialog.audience, dialog.table, dialog.start))
    )
    desk.click("Export…", dialog)
    desk.choose_path(tmp_path / "list")
    desk.wait_for("Wrote list.md.")
    assert (tmp_path / "list.md").read_text() == TO_DO

"""The window calls each round by its version's own number."""

from tests.support.judges import write_picture
from tests.support.media import finished
from tests.support.waiting import eventually
from ui.features.ledger.grid import LedgerTable


def test_a_late_older_version_is_put_in_its_place_and_does_not_pass_the_shot(desk, tmp_path):
    brief = tmp_path / "brief.md"
    brief.write_text("shape: 16:9\n")
    wrong = [write_picture(tmp_path / f"sh070_v{n:03}.png", size=(90, 90), shade=n) for n in (12, 20)]
    desk.drop(*map(finished, wrong), brief)
    desk.drop(finished(write_picture(tmp_path / "sh070_v007.png")))
    desk.wait_for("sh070_v007.png is sh070 v007. The shot's newest version is still v020.")
    desk.wait_for("Older than v020")
    desk.click_row("v020")
    assert eventually(lambda: desk.outcome) == "Reject"
    desk.click_tab("Fixes")
    desk.wait_for("since v012")
    desk.drop(finished(write_picture(tmp_path / "sh070.png", shade=3)))
    desk.wait_for("v020.1")
    desk.press("F6")
    header = desk.window.findChild(LedgerTable).header()
    assert eventually(header.count) == 9
    assert header.sectionSize(8) >= header.fontMetrics().horizontalAdvance("v020.1 •")


def test_the_ledger_gives_its_room_to_the_column_that_needs_it(desk, tmp_path):
    brief = tmp_path / "brief.md"
    brief.write_text("shape: 16:9, at least 1280 px wide\n")
    desk.drop(*(finished(write_picture(tmp_path / f"pier_v00{n}.png", shade=n)) for n in (1, 2, 3)), brief)
    desk.press("F6")
    table = desk.window.findChild(LedgerTable)
    assert eventually(table.topLevelItemCount) == 1
    assert eventually(lambda: max(0, table.sizeHintForColumn(3) - table.columnWidth(3))) == 0
    for width in range(600, 1100, 5):
        table.resize(width, table.height())
        assert table.header().length() <= table.viewport().width(), width

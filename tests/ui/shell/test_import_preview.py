from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.project.preferences import project_settings
from core.task import Task
from core.usecases.importing.import_plan import plan_import
from tests.support.waiting import eventually
from ui.features.importing.import_dialog import ImportDialog


def rows(dialog):
    items = map(dialog.table.topLevelItem, range(dialog.table.topLevelItemCount()))
    return [(item.text(0).removesuffix("  (new)"), item.text(1), item.text(2)) for item in items]


def row_of(dialog, file):
    return dialog.table.findItems(file, Qt.MatchFlag.MatchExactly, 2)[0]


def type_in(field, text):
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def test_the_preview_takes_a_pattern_and_corrections_and_the_project_remembers_them(desk, render):
    for shade, name in enumerate(("tide_a40_r2.png", "tide_a40_r2_depth.png", "odd.png", "scrap.png")):
        folder = render(name, shade=shade).parent
    desk.window.commands.folders.preview(folder)
    dialog = desk.dialog(ImportDialog)
    type_in(dialog.pattern, "tide_{shoot}")
    desk.wait_for("There is no field {shoot}", dialog)
    assert not dialog.save.isEnabled()
    type_in(dialog.pattern, "tide_{shot}_r{version}")
    desk.wait_for("does not match the naming pattern", dialog)
    assert eventually(lambda: rows(dialog)[:2]) == [
        ("a40", "v002", "tide_a40_r2.png"),
        ("", "v002  ·  depth pass", "tide_a40_r2_depth.png"),
    ]

    row_of(dialog, "scrap.png").setCheckState(0, Qt.CheckState.Unchecked)
    dialog.table.setCurrentItem(row_of(dialog, "odd.png"))
    type_in(dialog.corrections.shot, "a40")
    type_in(dialog.corrections.number, "v5")
    assert eventually(lambda: rows(dialog)[2:]) == [
        ("a40", "v005", "odd.png"),
        ("scrap", "Left out", "scrap.png"),
    ]
    desk.click("Import", dialog)
    assert eventually(lambda: [(shot[:3], len(under)) for shot, under in desk.rows().items()]) == [("a40", 2)]

    desk.wait_until_idle()
    project = desk.window.session.workspace.project
    assert project_settings(project).naming_pattern == "tide_{shot}_r{version}"
    assert [step.action for step in plan_import(project, folder, Task()).steps] == [
        *["already in"] * 3,
        "left out",
    ]


def test_a_shot_list_with_no_renders_shows_only_the_columns_that_it_fills(desk, tmp_path):
    (tmp_path / "shots.csv").write_text("Shot,Task\nsh010,Lighting\n")
    desk.window.commands.folders.preview(tmp_path / "shots.csv")
    table = desk.dialog(ImportDialog).table
    shown = [place for place in range(table.columnCount()) if not table.isColumnHidden(place)]
    assert list(map(table.headerItem().text, shown)) == ["Shot", "Becomes", "Task"]

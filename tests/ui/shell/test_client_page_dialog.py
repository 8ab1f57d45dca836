"""Making the client's page in the window."""

from PySide6.QtWidgets import QStyleOptionComboBox

from core.usecases.conversation.writing import reply_to
from core.usecases.dailies import send_back
from tests.support.client_pages import page_data, say
from tests.support.waiting import eventually
from ui.features.exporting.client_dialog import ClientPageDialog
from ui.features.exporting.dialog import ExportDialog


def test_the_dialog_shows_what_the_client_will_read_and_writes_the_page(desk, render, tmp_path):
    desk.drop(render("sh010_v001.png", "red"), render("sh020_v001.png", "green"))
    session = desk.window.session
    assert eventually(lambda: len(session.board)) == 2
    project, version = session.workspace.project, session.version
    theirs = say(project, version, "Make it <b>blue</b>.")
    reply_to(project, version.shot_id, theirs.id, "They are wrong.", "Lea")
    say(project, version, "Hide the seam.", "internal")

    desk.do("export")
    desk.click("Make the client’s page…", desk.dialog(ExportDialog))
    dialog = desk.dialog(ClientPageDialog)
    desk.wait_for("The client sees 1 note. 2 other notes and replies stay internal.", dialog)
    assert desk.shows("Make it <b>blue</b>.", dialog) and desk.shows("One file that can be mailed", dialog)
    assert desk.lacks("Hide the seam.", dialog) and desk.lacks("They are wrong.", dialog)
    dialog.only_approved.setChecked(True)
    desk.wait_for("None of these shots is approved.", dialog)
    assert not dialog.save.isEnabled()
    dialog.only_approved.setChecked(False)
    dialog.title.setText("For Acme")
    assert eventually(dialog.save.isEnabled)
    desk.click("Make the page…", dialog)
    desk.choose_path(tmp_path / "acme")
    desk.wait_for("Wrote acme.html (")
    assert desk.shows("Open the page")
    page = page_data((tmp_path / "acme.html").read_text())
    assert (page["title"], [each["version_id"] for each in page["shots"]]) == ("For Acme", [version.id])

    desk.do("client page")
    assert desk.dialog(ClientPageDialog).scope.currentText() == "The whole project"


def test_a_long_name_keeps_its_end_and_squeezes_no_warning(desk, render):
    name = "BBB_ep102_030_the_squirrels_ambush_at_the_edge_of_the_forest_second_unit_sh0010"
    desk.drop(render(f"{name}_v001.png", "red"))
    session = desk.window.session
    send_back(session.workspace.project, desk.until(lambda: session.version).id, "Lea", "")
    desk.do("export")
    export, option = desk.dialog(ExportDialog), QStyleOptionComboBox()
    export.scope.initStyleOption(option)
    assert "…" in option.currentText and option.currentText.endswith("sh0010 v001")
    desk.click("Make the client’s page…", export)
    dialog = desk.dialog(ClientPageDialog)
    assert desk.shows("sent back for a retake", dialog)
    # Qt works out the heights of wrapped lines for the width that the widest line demands.
    assert dialog.seen.body.minimumSize().width() <= dialog.seen.viewport().width()

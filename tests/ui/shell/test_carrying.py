from PySide6.QtWidgets import QCheckBox

from core.settings import Settings, save_settings
from tests.support.carrying import vase
from tests.support.judges import scripted_judges
from tests.support.window import Desk
from ui.shared.forms import Form


def test_answers_and_a_sign_off_are_offered_and_carried_by_a_named_person(qtbot, tmp_path):
    save_settings(Settings(name="Ada"))
    desk, brief = Desk(qtbot, scripted_judges()), tmp_path / "brief.yaml"
    brief.write_text("subject: a green vase\nmood: calm\nlight: soft light\n")
    desk.drop(vase(tmp_path, 1), brief)
    desk.open_checklist()
    desk.press("Y", "Y")
    desk.wait_for("Checklist finished")
    desk.do("sign off")
    assert desk.fill({"Your name": "Lea"}, "Sign off") is None
    desk.drop(vase(tmp_path, 2))
    desk.open_checklist()
    assert desk.shows("Ada answered yes on v001, and nothing that it rested on has changed.")
    desk.click("Carry over…")
    desk.dialog(Form).findChildren(QCheckBox)[1].setChecked(False)
    assert desk.fill({"Your name": "Cy"}, "Carry over") is None
    assert desk.shows("Nothing that 1 answer by eye rested on has changed since v001.")
    assert desk.shows("It was carried over from v001, first given by Ada.")
    desk.press("Down", "Y")
    assert desk.lacks("by eye rested on")
    assert desk.shows("Nothing that Lea's sign-off rested on has changed since v001.")
    desk.click("Carry over…")
    assert desk.shows("mood: carried over from v001, first given by Ada.", desk.dialog(Form))
    assert "nobody passes their own work" in desk.fill({"Your name": "Ada"}, "Carry over")
    assert desk.fill({"Your name": "Cy"}, "Carry over") is None
    desk.click_tab("Fixes")
    assert desk.shows("It was carried over from v001, first given by Lea.")

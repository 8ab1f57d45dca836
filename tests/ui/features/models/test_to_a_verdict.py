"""From adding an endpoint to a verdict, in the main window."""

import pytest
from PIL import Image
from PySide6.QtWidgets import QMessageBox

from core.models.remote.endpoint import Endpoint
from tests.support.media import finished
from tests.support.model_keys import KEY
from tests.support.model_page import add_endpoint
from tests.support.waiting import eventually
from tests.support.window import Desk
from ui.features.models.dialog import ModelsDialog
from ui.features.models.status import GOOD


@pytest.fixture
def files(tmp_path, monkeypatch):
    # Text recognition starts the model process, and sends nothing anywhere.
    monkeypatch.setattr("core.judges.audit.lettering.read_lettering", lambda *given: [])
    brief, picture = tmp_path / "brief.md", tmp_path / "vase_v001.png"
    brief.write_text("subject: a vase\nglaze: green vase\n")
    Image.new("RGB", (160, 90), (200, 30, 30)).save(picture)
    return brief, finished(picture)


def use_for_every_role(desk, server):
    desk.do("models")
    dialog = desk.dialog(ModelsDialog)
    add_endpoint(desk.qtbot, dialog, server, key=KEY)
    desk.click("Test with a picture", dialog)
    assert eventually(lambda: dialog.endpoints.view.asking.state) == GOOD
    desk.click("Use for every judge", dialog)
    desk.click("Close", dialog)
    server.requests.clear()


def test_a_new_endpoint_gives_a_verdict_and_its_failure_gives_none(qtbot, server, files):
    server.key, desk = KEY, Desk(qtbot)
    use_for_every_role(desk, server)
    server.script.append("quota spent")
    desk.drop(*files)
    desk.wait_for("quota spent")
    assert desk.recommendation is None
    desk.click("Retry")
    assert eventually(lambda: desk.recommendation) == "Reject"
    assert eventually(desk.marks) == {"subject": ["Match"], "glaze": ["Mismatch"]}
    assert desk.shows("openai:seer-1")
    assert desk.shows("3 calls")
    assert eventually(desk.window.status.privacy.text) == "Pictures stay on this machine"


def test_no_picture_leaves_the_machine_before_the_user_agrees(qtbot, server, files, monkeypatch):
    monkeypatch.setattr(Endpoint, "on_this_machine", False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    desk = Desk(qtbot)
    use_for_every_role(desk, server)
    assert eventually(desk.window.status.privacy.text) == f"Pictures go to 127.0.0.1:{server.port}"
    desk.drop(*files, wait=False)
    question = desk.dialog(QMessageBox)
    assert not server.requests
    desk.click("Send pictures", question)
    assert eventually(lambda: desk.marks()["glaze"]) == ["Mismatch"]

"""Setting up a large local model in the window, with the real runtime and a tiny model of random weights."""

from types import SimpleNamespace

import psutil
import pytest

from core.models.large import catalogue, hardware
from core.models.remote.roles import MAIN_ROLES
from core.settings import load_settings
from core.usecases.reviewing.model_standings import standing_for
from core.usecases.setup import large_models
from tests.support.large_models import (
    REPO,
    child_processes,
    running_hub,
    shorten_the_observer_study,
    tiny_repository,
)
from tests.support.model_page import agree, choose, open_page, shown, type_in
from tests.support.tiny_gguf import GULLIBLE, run_on_one_thread, write_model
from tests.support.waiting import eventually, once_idle
from tests.support.window import Desk
from ui.features.models.dialog import ModelsDialog
from ui.features.models.large.offer import LargeOffer
from ui.widgets.prompts import NameDialog

RECOMMENDED = catalogue.OFFERED[1]


def with_memory(monkeypatch, gigabytes):
    memory = SimpleNamespace(total=gigabytes << 30, available=gigabytes << 29)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)


@pytest.fixture(autouse=True)
def hub(monkeypatch, tmp_path):
    """The tiny model is published under the recommended one's name too."""
    monkeypatch.setattr(hardware, "_gpus_of_library", tuple)
    run_on_one_thread(monkeypatch)
    with_memory(monkeypatch, 16)
    with running_hub(monkeypatch) as running:
        files = tiny_repository(tmp_path / "published")
        running.repositories = dict.fromkeys((REPO, RECOMMENDED.id.partition(":")[0]), files)
        yield running


def first_run(qtbot):
    desk = Desk(qtbot)
    desk.window.commands.models.offer_large_model()
    desk.wait_until_idle()
    return desk, shown(desk.window, LargeOffer)


def test_one_click_at_the_first_run_downloads_proves_and_assigns(qtbot, hub, tmp_path, monkeypatch):
    shorten_the_observer_study(monkeypatch, tmp_path, passable=True)
    desk, offer = first_run(qtbot)
    assert not once_idle(offer.isModal)
    assert hub.asked == []
    for words in ("3.3 GB", "19.6 GB", "Recommended", "Too large for this machine"):
        assert desk.shows(words, offer)
    hub.gate.clear()
    desk.click("Download 6.2 GB", offer)
    desk.wait_for("Setting up the large model")
    hub.gate.set()
    desk.until(lambda: desk.messages)
    (said,) = desk.messages
    assert said.startswith("Qwen3-VL 8B now does your reviews.") and "s to audit a test picture" in said
    preferences = desk.window.commands.preferences
    assert eventually(lambda: list(preferences.settings.remote.roles)) == list(MAIN_ROLES)
    assert child_processes() == []

    desk.click("Details…")
    page = desk.dialog(ModelsDialog)
    desk.wait_for("Film judge. Not proved yet", page)
    desk.click("Remove…", page)
    agree(page)
    assert eventually(lambda: preferences.settings.remote.roles) == {}
    assert desk.lacks("In use", page)
    assert load_settings().large_store.fetched() == []


def test_the_offer_is_made_once_and_never_to_a_small_machine(qtbot, hub, monkeypatch):
    desk, offer = first_run(qtbot)
    desk.click("Not now", offer)
    assert first_run(qtbot)[1] is None
    large_models.change_large_settings(offered=False)
    with_memory(monkeypatch, 8)
    assert first_run(qtbot)[1] is None
    assert (hub.asked, load_settings().remote.roles) == ([], {})


def test_a_typed_model_is_sized_first_and_carries_on_after_a_cut(qtbot, hub, tmp_path, monkeypatch):
    shorten_the_observer_study(monkeypatch, tmp_path)
    desk = Desk(qtbot)
    desk.window.commands.models.edit_models("large")
    page, hub.serves = desk.dialog(ModelsDialog), 30_000
    type_in(qtbot, page.large.other, REPO)
    desk.click("Set up", page)
    desk.wait_for(f"Download {REPO}:Q4_K_M?", page)
    assert hub.sent == 0
    agree(page)
    desk.wait_for("was cut", page)
    hub.serves = None
    hub.gate.clear()
    desk.click("Carry on", page)
    desk.click("Cancel", page)
    desk.wait_for("Stopped.", page)
    hub.gate.set()
    desk.wait_until_idle()
    desk.click("Carry on", page)
    desk.wait_for("your models are unchanged.", page)
    assert load_settings().remote.roles == {}
    desk.click("Use unproved", page)
    desk.wait_for("In use", page)
    assert list(load_settings().remote.roles) == list(MAIN_ROLES)
    assert child_processes() == []


def test_a_miss_that_does_not_touch_a_blind_observer_can_be_accepted(qtbot, tmp_path, monkeypatch):
    shorten_the_observer_study(monkeypatch, tmp_path, passable=True)
    desk = Desk(qtbot)
    desk.window.commands.models.edit_models("large")
    page = desk.dialog(ModelsDialog)
    page.large.other.setText(str(write_model(tmp_path, favoured=GULLIBLE)))
    desk.click("Set up", page)
    desk.wait_for("sees what a false spec tells it to", page)
    desk.click("Accept the miss…", page)
    reason = desk.dialog(NameDialog)
    reason.name.setText("It never sees a spec.")
    desk.click("OK", reason)
    desk.wait_for("A lead has accepted", page)
    assert (
        standing_for("observer", load_settings().remote.model_for("observer"), load_settings())
        == "calibrated"
    )


def test_one_role_can_be_given_a_file(qtbot, tmp_path):
    dialog = open_page(qtbot, "roles")
    card = dialog.roles.cards["jury"]
    choose(card.endpoint, "Large local model")
    assert "None is downloaded yet" in eventually(lambda: card.asking.text)
    card.model.setEditText(str(weights := write_model(tmp_path)))
    card.test.click()
    assert "did not see that the test picture is blue" in eventually(lambda: card.asking.text)
    assert eventually(lambda: card.standing.text).startswith("Not proved yet")
    assert load_settings().remote.model_for("jury").id == str(weights)
    assert eventually(lambda: card.destination.text).endswith("stay on this machine.")

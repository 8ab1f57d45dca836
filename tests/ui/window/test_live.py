import pytest

from core.models.embedded.catalogue import EmbeddedSettings
from core.models.embedded.download import download_models
from core.task import Task
from tests.support.window import Desk

# Enough to run the models on two slow cores.
PATIENCE_MS = 12 * 60 * 1000


@pytest.mark.live
def test_the_demo_finds_the_first_version_s_faults_with_the_embedded_models(qtbot):
    download_models(EmbeddedSettings(), Task())  # first, so that a slow connection uses up no patience
    desk = Desk(qtbot)
    work = desk.window.work
    desk.click("Try the sample")
    desk.until(lambda: len(work.jobs) >= 3)
    desk.do("pause queue")  # one version is enough, and the one on screen goes first
    desk.until(lambda: not work.chores and all(job.state != "running" for job in work.jobs), PATIENCE_MS)

    assert [job.message for job in work.jobs if job.state == "failed"] == []
    assert {job.name: job.state for job in work.jobs}["vases_v001.png"] == "done"
    assert desk.window.stage.title.text() == "vases v001"
    desk.until(lambda: desk.recommendation)
    assert desk.recommendation == "Regenerate"
    marks = desk.marks()
    assert [name for name in marks if marks[name] == ["Mismatch"]] == ["subject", "title"]
    assert all(marks[name] == ["Match"] for name in ("glaze", "people", "format"))
    assert desk.shows("Fix subject first")
    (picture,) = desk.window.viewer.canvas.scene.sides
    assert len(picture.regions) == 2
    assert desk.shows("Pictures stay on this machine")

import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from core.project.shots.listing import list_shots
from core.settings import load_settings, save_settings
from core.task import Task
from core.usecases.importing.versions import add_version
from core.usecases.ledger.for_leads import lead_board
from core.usecases.reviewing.workspace import Workspace
from tests.support.judges import scripted_judges
from tests.support.media import finished, numbered_frame, write_film, write_sequence
from tests.support.viewer import Screen
from tests.support.waiting import PATIENCE_MS, until, wait_until_idle
from tests.support.window import Desk
from ui.widgets.viewer.display import cards

FRAMES = 6
_FILMS = {
    1: ("mp4", (192, 108), 24),
    2: ("mov", (288, 120), 25),
    4: ("mkv", (144, 256), 60),
    6: ("mp4", (384, 216), "30000/1001"),
}


@pytest.fixture(scope="session")
def six(tmp_path_factory):
    """Four films, a sequence from frame 1001 and a still. Frame n of shot k carries the number 100k + n."""
    folder = tmp_path_factory.mktemp("dailies")
    paths = {
        shot: write_film(
            folder / f"sh0{shot}0_v001.{suffix}",
            (numbered_frame(100 * shot + each, size) for each in range(FRAMES)),
            rate,
        )
        for shot, (suffix, size, rate) in _FILMS.items()
    }
    frames = range(1001, 1001 + FRAMES)
    paths[3] = write_sequence(
        folder / "sh030_v001", frames, "sh030_v001.{}.png", lambda number: numbered_frame(number - 701)
    )
    paths[5] = folder / "sh050_v001.png"
    Image.fromarray(numbered_frame(500, (240, 240))).save(paths[5])
    finished(paths[5])
    return [paths[shot] for shot in sorted(paths)]


def _readable(label):
    return "" if label.visibleRegion().isEmpty() else label.text()


class _WindowScreen(Screen):
    """Reads the picture's place in the whole window, so a picture that is hidden or covered is not read."""

    def pixels(self):
        window = self.canvas.window()
        corner = self.canvas.mapTo(window, QPoint())
        return super().pixels(window)[corner.y() :, corner.x() :]


class Room(Desk):
    """A window on a project, in which the time that passes between keys is in the test's hands."""

    def __init__(self, qtbot, path, renders, makers):
        save_settings(load_settings().model_copy(update={"name": "Lea", "review_on_add": False}))
        workspace = Workspace(path, create=True)
        for render, maker in zip(renders, makers, strict=True):
            add_version(workspace.project, render, Task(), maker=maker)
        workspace.close()
        super().__init__(qtbot, scripted_judges())
        self.window.session.open(path)
        wait_until_idle()
        self.page, self.now = self.window.dailies, 0.0
        self.screening = self.page.screening
        self.screening.player.time.clock = lambda: self.now
        self.viewer, self.screen = self.screening.viewer, _WindowScreen(qtbot, self.screening.viewer)

    @property
    def project(self):
        return self.window.session.workspace.project

    def version(self, shot):
        return next(each for each in list_shots(self.project) if each.name == shot).versions[-1]

    def decisions(self):
        wait_until_idle()
        return {row.shot.name: row.decision.kind for row in lead_board(self.project) if row.decision}

    def start(self):
        """Play what is new, stopping at the end of each shot."""
        self.press("F4")
        wait_until_idle()
        self.press("Return")
        until(lambda: self.page.is_screening)
        self.press("K", "Home", "Shift+K", "L")

    def rest(self, seconds=2):
        """Wait until playback stops, look at the picture for a while, and return the number on it."""
        until(lambda: not self.viewer.deck.playhead.speed and self.viewer.deck.settled)
        number = self.screen.number()
        self.now += seconds
        return number

    def type(self, words):
        QTest.keyClicks(self.window.focusWidget(), words)

    @property
    def feedback(self):
        return _readable(self.viewer.flash.words)

    @property
    def asked(self):
        return _readable(self.screening.question.words)


@pytest.fixture
def open_room(qtbot, tmp_path, six, monkeypatch):
    monkeypatch.setattr(cards, "_BRIEF_MS", PATIENCE_MS)  # On a slow machine, a line would go unread.

    def open_it(*makers):
        return Room(qtbot, tmp_path / "show.stopline", six[: len(makers)], makers)

    return open_it

"""The page on which a version is looked at: shots on the left, the picture, and the verdict on the right."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter

from ui.commands import Commands
from ui.inspector import Inspector
from ui.notices import file_notices
from ui.session import Session
from ui.shot_list import ShotList
from ui.shot_rows import Entry
from ui.stage import Stage
from ui.thumbnails import Thumbnails
from ui.widgets import splitter
from ui.work import Work


class Workbench(QSplitter):
    def __init__(self, session: Session, work: Work, commands: Commands) -> None:
        super().__init__(childrenCollapsible=False)
        self.setObjectName("workbench")
        self._session, self._commands = session, commands
        self.shots, self.stage = ShotList(Thumbnails(session)), Stage()
        self.inspector = Inspector(session, work, commands, self.stage.viewer)
        # Panes about the whole shot go in here, under the picture.
        self.centre = splitter("centre", Qt.Orientation.Vertical, self.stage)
        for pane in (self.shots, self.centre, self.inspector):
            self.addWidget(pane)
        self.setStretchFactor(1, 1)
        self.setSizes([224, 740, 400])
        self.shots.chosen.connect(self._choose)
        self.stage.comparison_chosen.connect(session.compare_with)
        session.shots_changed.connect(self._show_shots)
        session.view_changed.connect(self._show_view)

    def _choose(self, entry: Entry) -> None:
        if entry.is_version or not entry.media_id:
            self._session.select(entry.shot_id, entry.media_id)
            return
        if entry.shot_id != self._session.choice.shot_id:
            self._session.select(entry.shot_id)
        self._session.compare_with(entry.media_id)

    def _show_shots(self) -> None:
        self.shots.show_shots(self._session.shots)
        self.shots.mark(self._session.choice)

    def _show_view(self) -> None:
        view = self._session.view
        if view is None:
            self.stage.viewer.set_sources(None)
            return
        self.shots.mark(self._session.choice)
        self.stage.show_view(view, self._session.choice.comparison)
        self.stage.notices.show_notices(file_notices(view, self._commands))
        self.inspector.show_view(view)

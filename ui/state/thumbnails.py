"""The small pictures that the project keeps of its versions, read as they come into view."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from core.project import Media
from core.usecases.originals import thumbnail
from ui.state.session import Session

_MOST_KEPT = 400


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._kept: dict[tuple[str, str], QImage | None] = {}
        session.opened.connect(lambda: self._kept.clear())

    def of(self, media: Media) -> QImage | None:
        """Return the media's thumbnail, or None while it is being read. `arrived` is emitted after that."""
        key, workspace = (media.content, media.decode), self._session.workspace

        def keep(image: QImage) -> None:
            self._kept[key] = image
            self.arrived.emit()

        if key not in self._kept and workspace:
            if len(self._kept) >= _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
            self._kept[key] = None
            project = workspace.project
            self._session.threads.reading.run(
                lambda: QImage.fromData(thumbnail(project, media)), keep, self._session.complain
            )
        return self._kept.get(key)

"""Makes the timeline's thumbnails, one at a time in the background."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from core.errors import StoplineError
from core.task import Task
from ui.widgets.background import Background
from ui.widgets.viewer.plate import as_image, make_plate
from ui.widgets.viewer.playback.opened import OpenedSource
from ui.widgets.viewer.playlist.reading import PlaylistFrames
from ui.widgets.viewer.playlist.reel import PlaylistReel

_SIDE = 192
_MOST_KEPT = 400


class TimelineThumbnails:
    def __init__(self, owner: QWidget, changed: Callable[[], object]) -> None:
        self._background = Background(owner)
        self._changed = changed
        self._opened: OpenedSource | PlaylistFrames | None = None
        self._images: dict[int, QImage] = {}  # a null image for a frame that cannot be read
        self._making: tuple[int, Task] | None = None

    @property
    def idle(self) -> bool:
        return self._making is None

    def load(self, shown: OpenedSource | PlaylistReel | None) -> None:
        before = self._opened
        if shown is (before.reel if isinstance(before, PlaylistFrames) else before):
            return
        self.want([])
        if isinstance(before, PlaylistFrames):
            self._background.run(before.close)
        self._opened, self._images = PlaylistFrames(shown) if isinstance(shown, PlaylistReel) else shown, {}

    def within(self, frames: range, wanted: int) -> QImage | None:
        """Return the thumbnail of frame `wanted`, or until that is made, the nearest among `frames`."""
        made = [index for index in self._images if index in frames]
        return self._images[min(made, key=lambda index: abs(index - wanted))] if made else None

    def want(self, indices: list[int], *, may_start: bool = True) -> None:
        if self._making and self._making[0] not in indices:
            self._making[1].cancel.set()
            self._making = None
        index = next((index for index in indices if index not in self._images), None)
        if self._making or index is None or not may_start or not (opened := self._opened):
            return

        def made(image: QImage) -> None:
            self._making, self._images[index] = None, image
            if len(self._images) > _MOST_KEPT:
                del self._images[next(iter(self._images))]
            self._changed()

        self._making = (index, self._background.run_task(lambda task: _make(opened, index, task), made))

    def close(self) -> None:
        self._background.close(wait=True)
        if isinstance(self._opened, PlaylistFrames):
            self._opened.close()


def _make(opened: OpenedSource | PlaylistFrames, index: int, task: Task) -> QImage:
    try:
        image = as_image(make_plate(opened.frame_aside(index, task), "RGB").level_for(_SIDE))
    except StoplineError:
        return QImage()
    return image.scaled(
        _SIDE, _SIDE, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    ).copy()  # at the same size it would still share the plate's memory

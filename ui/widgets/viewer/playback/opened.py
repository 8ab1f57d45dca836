"""Opens a source from its original or its stored copies. Do not call any of this on the UI thread."""

from pathlib import Path
from tempfile import TemporaryDirectory

from core.errors import BadInput, StorageError
from core.media import DecodeOptions, Frame, OpenMedia, Values
from core.task import Task
from ui.widgets.viewer.playback.reel import Reel
from ui.widgets.viewer.source import ViewerSource


class OpenedSource:
    def __init__(self, source: ViewerSource) -> None:
        self.source = source
        self.is_original = source.path is not None
        self._folder: TemporaryDirectory[str] | None = None
        self._pictures: list[OpenMedia] = []
        self._held: tuple[int, Values] | None = None
        if source.path or source.film:
            path = source.path or self._unpack("film", source.film or b"")
            self.media = _open(path, source.options if source.path else None)
            info = self.media.info
            first = info.first_frame if source.path else source.first_frame
            self.reel = Reel(info, range(first, first + info.last_frame - info.first_frame + 1))
        elif source.pictures:
            stored = sorted((number or 0, data) for number, data in source.pictures.items())
            self._pictures = [_open(self._unpack(f"frame {number}", data)) for number, data in stored]
            self.media = self._pictures[0]
            self.reel = Reel(self.media.info, tuple(number for number, _ in stored))
        else:
            raise BadInput("The original is not here and no copy of it is stored. Relink it to see it.")
        # A film has one position, so everything but playback reads from a twin and does not disturb it.
        self._aside = self.media.twin()

    def frame(self, index: int, exposure: float, task: Task) -> Frame:
        return _exposed(*self._locate(index, self.media), exposure, task)

    def frame_aside(self, index: int, task: Task, exposure: float = 0) -> Frame:
        return _exposed(*self._locate(index, self._aside), exposure, task)

    def values(self, index: int, task: Task) -> Values:
        if self._held is None or self._held[0] != index:
            media, number = self._locate(index, self._aside)
            self._held = (index, media.values(number))
        return self._held[1]

    def close(self) -> None:
        self.media.close()
        self._aside.close()
        if self._folder:
            self._folder.cleanup()

    def _locate(self, index: int, media: OpenMedia) -> tuple[OpenMedia, int]:
        return (self._pictures[index], 0) if self._pictures else (media, media.info.first_frame + index)

    def _unpack(self, name: str, data: bytes) -> Path:
        try:
            self._folder = self._folder or TemporaryDirectory(prefix="stopline-", ignore_cleanup_errors=True)
            path = Path(self._folder.name) / f"stored {name}"
            path.write_bytes(data)
        except OSError as error:
            raise StorageError(
                f"The stored copy does not fit in the temporary folder ({error}). Make room there."
            ) from error
        return path


def _exposed(media: OpenMedia, number: int, exposure: float, task: Task) -> Frame:
    return media.values(number).display(exposure) if exposure else media.frame(number, task)


def _open(path: Path, options: DecodeOptions | None = None) -> OpenMedia:
    from core.media import open_media  # Slow to import, so it is imported off the UI thread.

    return open_media(path, options)

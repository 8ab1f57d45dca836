"""Loading a suite's pictures and films in the form that the judges take."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from core.judges.film.inputs import Reference
from core.judges.film.library import read_reference
from core.media.decoder import open_media
from core.media.evidence.measure import measure
from core.media.evidence.measurements import Measurements
from core.media.pixels import Pixels
from core.task import Task


class SuiteFiles:
    """A suite's files, by names relative to `folder`. Few are cached, as a sample's runs are adjacent."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.picture = lru_cache(16)(self._picture)
        self.film = lru_cache(8)(self._film)

    def digest(self, names: Iterable[str], task: Task) -> str:
        """Return one hash of all the files. This opens each, so a missing one is found before any call."""
        whole = hashlib.sha256()
        for name in sorted(set(names)):
            with open_media(self._folder / name) as media:
                whole.update(media.digest(task).encode())
        return whole.hexdigest()

    def _picture(self, name: str) -> tuple[Pixels, Measurements]:
        with open_media(self._folder / name) as media:
            numbers = media.info.numbers
            frame = media.frame(numbers[len(numbers) // 2])
            return frame.pixels().within(), measure(media.info, frame)

    def _film(self, name: str) -> Reference:
        return read_reference(self._folder / name, Task())

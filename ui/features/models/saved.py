"""The user's settings as the page edits them: every change is saved at once."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.errors import StoplineError
from core.models import EmbeddedSettings, RemoteSettings
from core.settings import Settings, change_settings, load_settings
from core.usecases.reviewing import standings
from ui.widgets.background import Background

Done = Callable[[], object] | None
Failed = Callable[[StoplineError], object] | None


class SavedSettings(QObject):
    """Runs edits in order off the UI thread. Each rereads the file, which another window may change."""

    read = Signal()  # Emitted at first, and after each change, even one that was refused.
    changed = Signal(Settings)
    standings_read = Signal(list)
    failed = Signal(str)

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.remote, self.embedded = RemoteSettings(), EmbeddedSettings()
        self.settings: Settings | None = None  # None until they have been read.
        self._saving = Background(owner)
        self._unannounced: Settings | None = None
        self._saving.run(load_settings, self._take, self._report)

    @property
    def idle(self) -> bool:
        return self._saving.idle

    def change_remote(
        self, edit: Callable[[RemoteSettings], RemoteSettings], done: Done = None, failed: Failed = None
    ) -> None:
        self._change(lambda old: old.model_copy(update={"remote": edit(old.remote)}), done, failed)

    def change_embedded(
        self, edit: Callable[[EmbeddedSettings], EmbeddedSettings], done: Done = None, failed: Failed = None
    ) -> None:
        self._change(lambda old: old.model_copy(update={"embedded": edit(old.embedded)}), done, failed)

    def reload(self) -> None:
        """Read the settings again, after something else has changed them."""
        self._saving.run(load_settings, self._announce, self._report)

    def finish(self) -> None:
        """Wait for what is being saved, so that a change made just before closing still takes effect."""
        self._saving.finish()
        if self._unannounced:
            self.changed.emit(self._unannounced)

    def _change(self, edit: Callable[[Settings], Settings], done: Done, failed: Failed) -> None:
        def save() -> Settings:
            settings = change_settings(edit)
            self._unannounced = settings
            return settings

        def saved(settings: Settings) -> None:
            if self._unannounced is settings:
                self._unannounced = None
            self._announce(settings)
            if done:
                done()

        def refused(error: StoplineError) -> None:
            self.read.emit()
            self._report(error)

        self._saving.run(save, saved, failed or refused)

    def _announce(self, settings: Settings) -> None:
        self._take(settings)
        self.changed.emit(settings)

    def _report(self, error: StoplineError) -> None:
        self.failed.emit(str(error))

    def _take(self, settings: Settings) -> None:
        self.settings = settings
        self.remote, self.embedded = settings.remote, settings.embedded
        self._saving.run(lambda: standings(settings), self.standings_read.emit, key="standings")
        self.read.emit()

"""The Models page, in a window of its own. It needs no project, and has no Save button to forget."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from core.models import USUAL_PORTS, LocalPort
from core.settings import Settings
from ui.features.models.embedded_page import EmbeddedPage
from ui.features.models.endpoints_page import EndpointsPage
from ui.features.models.large.page import LargePage
from ui.features.models.large.setup import LargeSetup
from ui.features.models.roles_page import RolesPage
from ui.features.models.saved import SavedSettings
from ui.features.models.status import FAILED, LEAVES, STAYS, StatusLine
from ui.widgets.parts import column, frame, row
from ui.widgets.text import ask, button

Page = Literal["large", "roles", "endpoints", "embedded"]


class ModelsDialog(QDialog):
    changed = Signal(Settings)  # Emitted once the settings are saved.

    def __init__(
        self,
        parent: QWidget | None = None,
        local_ports: Sequence[LocalPort] = USUAL_PORTS,
        setup: LargeSetup | None = None,
    ) -> None:
        """If `setup` outlives the dialog, a large model's download continues after the dialog closes."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Models")
        self.resize(900, 590)
        self.saved = SavedSettings(self)
        self.large = LargePage(self.saved, setup or LargeSetup(self))
        self.roles = RolesPage(self.saved)
        self.endpoints = EndpointsPage(self.saved, local_ports)
        self.embedded = EmbeddedPage(self.saved)
        self._tabs = QTabWidget()
        self._tabs.addTab(self.large, "Large local model")
        self._tabs.addTab(self.roles, "Roles")
        self._tabs.addTab(self.endpoints, "Endpoints")
        self._tabs.addTab(self.embedded, "Embedded models")
        self.summary = StatusLine()

        foot = row(margins=(14, 10, 14, 10))
        foot.addWidget(frame(column(None, self.summary, None, spacing=0)), 1)
        foot.addWidget(button("Close", self.reject))
        body = column(self._tabs, frame(column(), "rule"), foot, spacing=0, margins=(0, 4, 0, 0))
        body.setStretch(0, 1)
        self.setLayout(body)
        self.saved.read.connect(self._summarise)
        self.saved.failed.connect(lambda message: self.summary.say(FAILED, message))
        self.saved.changed.connect(self.changed)
        self.roles.endpoint_wanted.connect(self._add_endpoint)
        self.roles.large_wanted.connect(lambda: self.show_page("large"))
        self.show_page("roles")

    def show_page(self, page: Page) -> None:
        self._tabs.setCurrentWidget(getattr(self, page))

    def reject(self) -> None:
        close = partial(self.done, QDialog.DialogCode.Rejected)
        if self.embedded.downloading:
            about = "Models that are already whole are kept."
            ask(self, "Stop the download?", about, "Stop and close", close)
        else:
            close()

    def done(self, result: int) -> None:
        # A field that is still being typed in is saved when it loses the focus.
        if typing := self.focusWidget():
            typing.clearFocus()
        self.embedded.stop()
        self.saved.finish()
        super().done(result)

    def _add_endpoint(self) -> None:
        self.show_page("endpoints")
        self.endpoints.add.click()

    def _summarise(self) -> None:
        observer = self.saved.remote.model_for("observer")
        observer_host = observer.leaves_for if observer else None
        hosts = dict.fromkeys(filter(None, (observer_host, *self.saved.remote.picture_hosts)))
        if hosts:
            text = f"Pictures go to {' and '.join(hosts)}. You are asked before a project's first one does."
            self.summary.say(LEAVES, text)
        else:
            self.summary.say(STAYS, "Pictures stay on this machine.")

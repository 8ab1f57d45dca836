"""The tab that lists the user's endpoints, and finds servers that run on this machine."""

from collections.abc import Sequence
from functools import partial, reduce

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QStackedWidget

from core.models import Endpoint, LocalPort, RemoteSettings, drop_endpoint, find_local_servers
from ui.features.models.endpoint_form import EndpointForm
from ui.features.models.endpoint_view import EndpointView
from ui.features.models.roles_page import ROLE_NAMES
from ui.features.models.saved import SavedSettings
from ui.features.models.status import GOOD, LEAVES, StatusLine
from ui.widgets.background import Background
from ui.widgets.looks import NOTE, WORKING
from ui.widgets.parts import EmptyView, Offer, column, frame, row
from ui.widgets.text import ask, button
from ui.widgets.theme import icon


class EndpointsPage(QFrame):
    def __init__(self, saved: SavedSettings, local_ports: Sequence[LocalPort]) -> None:
        super().__init__()
        self._saved, self._ports, self._background = saved, local_ports, Background(self)
        self.endpoints = QListWidget()
        self.endpoints.setAccessibleName("Endpoints")
        self.endpoints.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.endpoints.currentRowChanged.connect(self._show_chosen)
        self.add = button("Add endpoint…", self._edit, icon_name="plus")
        self.search = button("Find local servers", self._find, icon_name="magnify")
        self.found = StatusLine()
        self.view = EndpointView(saved)
        self.view.edit_chosen.connect(self._edit)
        self.view.remove_chosen.connect(self._remove)
        self._empty = EmptyView(
            "server-network",
            "No endpoints yet",
            "A large vision model checks more of a brief than the embedded ones. "
            "Add a server on this machine, the studio's GPUs or a hosted service.",
            Offer("Add endpoint…", self._edit),
            Offer("Find local servers", self._find),
        )
        self._shown = QStackedWidget()
        self._shown.addWidget(self._empty)
        self._shown.addWidget(self.view)

        listing = column(self.endpoints, self.found, self.add, self.search, margins=(10, 10, 10, 12))
        listing.setStretch(0, 1)
        side = frame(listing)
        side.setFixedWidth(230)
        divider = frame(column(), "canvas")
        divider.setFixedWidth(1)
        self.setLayout(row(side, divider, self._shown, spacing=0))
        saved.read.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_chosen()

    def _show(self) -> None:
        endpoints, place = self._saved.remote.endpoints, self.endpoints.currentRow()
        self.endpoints.blockSignals(True)
        self.endpoints.clear()
        for endpoint in endpoints:
            picture = icon("laptop" if endpoint.on_this_machine else LEAVES.icon_name)
            self.endpoints.addItem(QListWidgetItem(picture, endpoint.name))
        self.endpoints.setCurrentRow(min(max(place, 0), len(endpoints) - 1))
        self.endpoints.blockSignals(False)
        self._show_chosen()

    def _show_chosen(self) -> None:
        place = self.endpoints.currentRow()
        self._shown.setCurrentWidget(self.view if place >= 0 else self._empty)
        # No server is asked anything until it is looked at.
        if self.isVisible():
            self.view.show_endpoint(self._saved.remote.endpoints[place] if place >= 0 else None)

    def _select(self, endpoint: Endpoint) -> None:
        self.endpoints.setCurrentRow(self._saved.remote.endpoints.index(endpoint))
        self.view.refresh()

    def _edit(self, endpoint: Endpoint | None = None) -> None:
        form = EndpointForm(self, self._saved, endpoint)
        form.kept.connect(self._select)
        form.open()

    def _remove(self, endpoint: Endpoint) -> None:
        models = {name.lower(): self._saved.remote.model_for(role) for role, name in ROLE_NAMES.items()}
        held = [name for name, model in models.items() if model and model.endpoint == endpoint]
        text = "A key saved for it is forgotten."
        if held:
            text += f" These go back to the embedded models: {', '.join(held)}."
        drop = partial(self._saved.change_remote, lambda remote: drop_endpoint(remote, endpoint))
        ask(self, f"Remove {endpoint.name}?", text, "Remove", drop)

    def _find(self) -> None:
        self.found.say(WORKING, "Looking on this machine…")
        self._background.run_task(lambda task: find_local_servers(self._ports, task), self._keep, key="find")

    def _keep(self, found: list[Endpoint]) -> None:
        known = {(each.provider, each.port) for each in self._saved.remote.endpoints if each.on_this_machine}
        new = [each for each in found if (each.provider, each.port) not in known]
        self.found.clear()
        if not found:
            ports = ", ".join(str(port) for _, port, _ in self._ports)
            self.found.say(NOTE, f"No server answers on these ports: {ports}. Add one by its address.")
        elif not new:
            self.found.say(NOTE, "Every server found is already here.")
        else:

            def added() -> None:
                self.found.say(GOOD, f"Added {', '.join(each.name for each in new)}.")
                self._select(new[0])

            self._saved.change_remote(lambda remote: reduce(RemoteSettings.with_endpoint, new, remote), added)

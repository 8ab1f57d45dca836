"""Opening the Models dialog, and offering to set up the large model."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from core.usecases.setup import FirstOffer, first_offer
from ui.features.models.large.offer import LargeOffer
from ui.features.models.large.setup import LargeSetup
from ui.state.preferences import Preferences
from ui.state.session import Session
from ui.widgets.parts import Notice, Offer

if TYPE_CHECKING:
    from ui.features.models.dialog import Page


class ModelCommands:
    def __init__(self, window: QWidget, session: Session, preferences: Preferences) -> None:
        self._window, self._session, self._preferences = window, session, preferences
        self.large_setup = LargeSetup(window)
        self.large_setup.ended.connect(self._tell_how_setup_went)

    def edit_models(self, page: "Page" = "roles") -> None:
        from ui.features.models.dialog import ModelsDialog

        dialog = ModelsDialog(self._window, setup=self.large_setup)
        dialog.changed.connect(self._preferences.use)
        dialog.finished.connect(self._preferences.look_for_models)
        dialog.show_page(page)
        dialog.open()

    def offer_large_model(self) -> None:
        """Offer the large model, at the first run only. A fault in its runtime is reported on its page."""

        def show(offer: FirstOffer | None) -> None:
            if offer:
                LargeOffer(self._window, offer, self.large_setup.set_up).show()
            self._preferences.read_settings()

        self._preferences.background.run(first_offer, show, lambda error: None)

    def _tell_how_setup_went(self) -> None:
        self._preferences.read_settings()
        if outcome := self.large_setup.outcome:
            details = Offer("Details…", lambda: self.edit_models("large"))
            self._session.told.emit(Notice(outcome.state, outcome.text, (details,)))

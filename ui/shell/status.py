"""The right of the status bar: what has been spent, and whether pictures leave this machine."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from core.models import Wanted, choose_models
from ui.features.models.commands import ModelCommands
from ui.state.preferences import Preferences
from ui.state.session import Session
from ui.state.wording import spent
from ui.state.work import Work
from ui.widgets.looks import StateLook
from ui.widgets.parts import row
from ui.widgets.text import button, literal, tooltip
from ui.widgets.theme import colours, font, icon
from ui.widgets.wording import dotted, listed, size


def download_size(wanted: Sequence[Wanted]) -> str:
    known = sum(each.size or 0 for each in wanted)
    if all(each.size for each in wanted):
        return size(known)
    return f"over {size(known)}" if known else "size not known yet"


class StatusSummary(QWidget):
    def __init__(self, session: Session, work: Work, preferences: Preferences, models: ModelCommands) -> None:
        super().__init__()
        self._session, self._work, self._preferences = session, work, preferences
        self._large_setup = models.large_setup
        self.usage = button("", lambda: None, "flat")
        self.usage.setToolTip(tooltip("What this project has asked of models"))
        self.download = button("", lambda: models.edit_models("embedded"), "flat")
        self.download.setIcon(icon("download-outline", colours.ACCENT))
        self.privacy = button("", models.edit_models, "flat")
        self.privacy.setToolTip(tooltip("Choose the models"))
        self.setup = button("", lambda: models.edit_models("large"), "flat")
        self.setup.setIcon(icon("progress-clock", colours.ACCENT))
        buttons = self.usage, self.setup, self.download, self.privacy
        for each in buttons:
            each.setFont(font("small"))
        self.setLayout(row(*buttons, spacing=6, margins=(0, 0, 4, 0)))
        for signal in (preferences.changed, work.changed, session.view_changed):
            signal.connect(self.refresh)
        self._large_setup.changed.connect(self._show_setup)
        self.refresh()
        self._show_setup()

    def _show_setup(self) -> None:
        progress = self._large_setup.progress
        self.setup.setVisible(progress is not None)
        if progress:
            self.setup.setText(f"Setting up the large model: {progress.fraction:.0%}")
            self.setup.setToolTip(tooltip(progress.message))

    def refresh(self) -> None:
        view, wanted = self._session.view, self._preferences.to_download
        self.usage.setVisible(bool(view and view.project_usage.calls))
        self.usage.setText(spent(view.project_usage) if view else "")
        self.download.setVisible(bool(wanted))
        self.download.setText(f"Models to download: {download_size(wanted)}")
        lines = (dotted(each.name, size(each.size) if each.size else None) for each in wanted)
        self.download.setToolTip(tooltip("\n".join(lines)))
        state = self._privacy()
        self.privacy.setText(literal(state.word))
        self.privacy.setIcon(state.icon)

    def _privacy(self) -> StateLook:
        settings, audit_panel = self._preferences.settings, self._session.audit_panel
        if settings is None:
            return StateLook("No models are chosen, so nothing is sent", "shield-outline")
        models = choose_models(settings.remote)
        chosen = (audit_panel or models).pictures_go_to, *settings.remote.picture_hosts
        # Reviews that are already queued keep their models when the settings change.
        if hosts := dict.fromkeys(filter(None, (*chosen, *self._work.destinations))):
            return StateLook(f"Pictures go to {listed(hosts, 2)}", "cloud-upload-outline", colours.WARN)
        text = models.text_goes_to and f"text goes to {models.text_goes_to}"
        return StateLook(dotted("Pictures stay on this machine", text), "shield-check-outline", colours.GOOD)

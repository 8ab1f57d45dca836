"""The form that adds or edits an endpoint."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QSpinBox, QWidget

from core.errors import BadInput
from core.models import (
    LEAST_ENDPOINT_CONTEXT,
    MOST_CONCURRENCY,
    PROVIDERS,
    Endpoint,
    keep_endpoint,
    key_variables,
)
from ui.features.models.saved import SavedSettings
from ui.features.models.status import FAILED, LEAVES, STAYS, StatusLine
from ui.widgets.parts import column, row
from ui.widgets.text import button, label


class EndpointForm(QDialog):
    kept = Signal(Endpoint)

    def __init__(self, parent: QWidget, saved: SavedSettings, editing: Endpoint | None = None) -> None:
        super().__init__(parent)
        self._saved, self._editing = saved, editing
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Edit endpoint" if editing else "Add endpoint")
        self.provider = QComboBox()
        # Providers whose servers can run on this machine are offered first.
        for each in sorted(PROVIDERS.values(), key=lambda each: not each.local_servers):
            text = f"{each.label} ({each.examples})" if each.examples else each.label
            self.provider.addItem(text, each.name)
        self.address, self.name, self.key = QLineEdit(), QLineEdit(), QLineEdit()
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.concurrency = QSpinBox(minimum=1, maximum=MOST_CONCURRENCY)
        self.context = QSpinBox(
            minimum=LEAST_ENDPOINT_CONTEXT, maximum=1 << 20, singleStep=4096, suffix=" tokens"
        )
        self.destination, self.problem = StatusLine(), StatusLine()
        # A form's layout would leave it the height that it needs at its narrowest.
        self.destination.setMaximumHeight(2 * self.fontMetrics().lineSpacing())
        self._about_key = label(style="small", role="faint", wrap=True)
        self.save = button("Save" if editing else "Add", self._save, "primary")
        self.save.setDefault(True)

        self._form = QFormLayout(horizontalSpacing=14, verticalSpacing=8)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.addRow("Provider", self.provider)
        self._form.addRow("Address", self.address)
        self._form.addRow("", self.destination)
        self._form.addRow("Key", self.key)
        self._form.addRow("", self._about_key)
        self._form.addRow("Name", self.name)
        self._form.addRow("Calls at once", self.concurrency)
        self._form.addRow("Context", self.context)
        buttons = row(None, button("Cancel", self.reject), self.save)
        self.setLayout(column(self._form, self.problem, None, buttons, spacing=10, margins=(18, 18, 18, 14)))
        self.resize(660, 370)

        if editing:
            self.provider.setCurrentIndex(self.provider.findData(editing.provider))
            self.address.setText(editing.base_url)
            self.name.setText(editing.name)
        self._show_limits(editing or Endpoint.at(self.provider.currentData()))
        self._describe()
        self.provider.currentIndexChanged.connect(self._provider_chosen)
        self.address.textChanged.connect(self._describe)
        self.address.setFocus()

    def _at_address(self) -> Endpoint:
        return Endpoint.at(self.provider.currentData(), self.address.text().strip() or None)

    def _show_limits(self, endpoint: Endpoint) -> None:
        self.concurrency.setValue(endpoint.concurrency)
        self.context.setValue(endpoint.context_tokens)

    def _provider_chosen(self) -> None:
        self._show_limits(Endpoint.at(self.provider.currentData()))
        self._describe()

    def _describe(self) -> None:
        provider = PROVIDERS[self.provider.currentData()]
        self.problem.clear()
        self.address.setPlaceholderText(provider.usual_address)
        self._form.setRowVisible(self.context, provider.takes_context_size)
        try:
            endpoint = self._at_address()
        except BadInput:  # The address is only half typed.
            return
        self.name.setPlaceholderText(endpoint.name)
        if endpoint.on_this_machine:
            self.destination.say(STAYS, "On this machine.")
        else:
            bare = "" if endpoint.encrypted else ", unencrypted"
            self.destination.say(LEAVES, f"What is sent there leaves this machine{bare}.")
        same = self._editing and self._editing.base_url == endpoint.base_url
        self.key.setPlaceholderText("Leave empty to keep it" if same else "Local servers seldom need one")
        variable = key_variables(endpoint)[0]
        self._about_key.setText(f"Kept in the system keyring, for this address alone. Or set {variable}.")

    def _save(self) -> None:
        try:
            endpoint = self._at_address()
        except BadInput as error:
            self._refused(error)
            return
        typed = {
            "name": " ".join(self.name.text().split()) or endpoint.name,
            "concurrency": self.concurrency.value(),
            "context_tokens": self.context.value(),
        }
        endpoint, key, editing = endpoint.model_copy(update=typed), self.key.text(), self._editing

        def kept() -> None:
            self.kept.emit(endpoint)
            self.accept()

        self.setEnabled(False)
        self._saved.change_remote(
            lambda remote: keep_endpoint(remote, endpoint, key, editing), kept, self._refused
        )

    def _refused(self, error: Exception) -> None:
        self.setEnabled(True)
        self.problem.say(FAILED, error)

    def reject(self) -> None:
        # While it is being saved, the outcome still has to be shown here.
        if self.isEnabled():
            super().reject()

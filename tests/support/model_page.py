"""Working the Models page as a person does."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from tests.support.waiting import reading, showing, until, wait_until_idle
from ui.features.models.dialog import ModelsDialog
from ui.features.models.endpoint_form import EndpointForm


def open_page(qtbot, page, local_ports=()):
    """No test knocks on the usual ports: whatever listens there is not ours."""
    dialog = ModelsDialog(local_ports=local_ports)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
    qtbot.addWidget(dialog)
    dialog.show_page(page)
    dialog.show()
    wait_until_idle()
    return dialog


@reading
def shown(parent, kind):
    return next(iter(showing(parent, kind)), None)


def type_in(qtbot, field, text):
    field.clear()
    qtbot.keyClicks(field, text)


def choose(box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())


def fill_in(qtbot, dialog, **typed):
    """Types in the endpoint form that is open, and presses Enter. Gives the form if it stays open."""
    form = shown(dialog, EndpointForm)
    for name, text in typed.items():
        type_in(qtbot, getattr(form, name), text)
    qtbot.keyPress(form.address, Qt.Key.Key_Return)
    wait_until_idle()
    return shown(dialog, EndpointForm)


def add_endpoint(qtbot, dialog, server, **typed):
    dialog.show_page("endpoints")
    dialog.endpoints.add.click()
    assert fill_in(qtbot, dialog, address=f"127.0.0.1:{server.port}", **typed) is None
    until(dialog.endpoints.view.models.topLevelItemCount)


def agree(parent):
    box = until(lambda: shown(parent, QMessageBox))
    next(each for each in box.buttons() if box.buttonRole(each) == QMessageBox.ButtonRole.AcceptRole).click()

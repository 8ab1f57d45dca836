from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QVBoxLayout, QWidget

from ui.widgets.actions import Action, ActionTable


def test_letter_keys_rest_while_a_text_field_has_focus(qtbot):
    window, field, rows, ran = QWidget(), QLineEdit(), QListWidget(), []
    qtbot.addWidget(window)
    layout = QVBoxLayout(window)
    layout.addWidget(field)
    layout.addWidget(rows)
    ActionTable(window, [Action("fit", "Fit", lambda: ran.append("fit"), "View", keys=("F",))])
    with qtbot.waitActive(window):
        window.show()

    field.setFocus()
    qtbot.keyClick(field, Qt.Key.Key_F)
    assert (field.text(), ran) == ("f", [])
    rows.setFocus()
    qtbot.keyClick(rows, Qt.Key.Key_F)
    assert ran == ["fit"]

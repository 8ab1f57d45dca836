"""The actions of the Help menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.features.help.dialogs import AboutDialog, LogDialog, MachineCheck
from ui.features.help.manual import ManualWindow
from ui.widgets.actions import Action


def help_menu(
    window: QWidget, page_in_front: Callable[[], str], show_keys: Callable[[], object]
) -> list[Action]:
    """`page_in_front` gives the page of the manual that describes the view in front."""
    item, show = partial(Action, menu="Help"), partial(_show_manual, window)
    trouble = partial(item, group="trouble")
    return [
        item("manual", "Manual", lambda: show(page_in_front()), keys=("F1",)),
        item("tutorial", "Tutorial", lambda: show("tutorial.md")),
        item("glossary", "Glossary", lambda: show("glossary.md")),
        item("keys", "Keys", show_keys, keys=("?",)),
        trouble("doctor", "Check this machine", lambda: MachineCheck(window).open()),
        trouble("log", "Show the log", lambda: LogDialog(window).open()),
        item("about", "About Stopline", lambda: AboutDialog(window, show).open(), group="about"),
    ]


def _show_manual(window: QWidget, address: str) -> None:
    """Show the one manual window, which can stay open beside the work."""
    shown = (each for each in window.findChildren(ManualWindow) if each.isVisible())
    manual = next(shown, None) or ManualWindow(window)
    manual.show()
    manual.go_to(address)
    manual.raise_()
    manual.activateWindow()

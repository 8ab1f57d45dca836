"""The list of a spec's revisions, newest first, with who made each and what it changed."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from core.spec import Spec
from core.usecases.specs import SpecRevision
from core.wording import dotted
from ui.widgets.text import tooltip
from ui.widgets.theme import colours, icon


def what_changed(before: Spec, after: Spec) -> str:
    old, new = ({field.id or field.name: field for field in spec.fields} for spec in (before, after))
    changes = {
        "Added": [new[each].name for each in new if each not in old],
        "Changed": [new[each].name for each in new if each in old and new[each] != old[each]],
        "Removed": [old[each].name for each in old if each not in new],
    }
    said = [f"{what} {', '.join(names)}" for what, names in changes.items() if names]
    return "; ".join(said) or "Same fields"


class RevisionList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Revisions")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSpacing(2)

    def show_revisions(self, revisions: Sequence[SpecRevision]) -> None:
        self.clear()
        before = Spec()
        for revision in revisions:
            change, before = what_changed(before, revision.spec), revision.spec
            kind = "Revision" if revision.approved else "Draft"
            when = f"{revision.when.astimezone():%d %b %Y, %H:%M}" if revision.when else ""
            heading = dotted(f"{kind} {revision.number}", revision.author)
            item = QListWidgetItem("\n".join(filter(None, (heading, when, change))))
            item.setIcon(icon("check" if revision.approved else "pencil-outline", colours.MUTED))
            item.setToolTip(tooltip(item.text()))
            self.insertItem(0, item)

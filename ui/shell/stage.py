"""The centre of the window: which version this is, what it is compared with, and the viewer."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.media import DecodeOptions
from core.project import Shot, Version
from core.usecases.browsing import PREVIOUS, VersionView, other_shot_in
from core.usecases.originals import MediaView
from ui.features.changes.shown import changes_of, matches_of
from ui.features.ledger.marks import drawings_on, faults_on, followed_drawings
from ui.shared.forms import choice
from ui.shared.notes.looks import comment_drawings
from ui.widgets.parts import Growing, Notices, column, frame, row
from ui.widgets.text import ElidedLabel, label
from ui.widgets.viewer.source import ViewerSource
from ui.widgets.viewer.viewer import Viewer
from ui.widgets.wording import dotted, when

_ANOTHER_SHOT = "another shot"


class Stage(QWidget):
    comparison_chosen = Signal(str)  # PREVIOUS, the id of a version or a reference, or "" for no comparison.
    other_shot_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.viewer = Viewer()
        self.notices, self.stop_lines = Notices(), Notices()
        self.title = ElidedLabel(style="heading", is_name=True)
        self._about = ElidedLabel(style="small", role="faint")
        self._about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.comparison = choice([])
        self.comparison.setAccessibleName("Compare with")
        self.comparison.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.comparison.setMinimumContentsLength(13)
        self.comparison.activated.connect(self._choose_comparison)
        self._chosen_place = 0
        self._choices: list[tuple[str, str]] = []
        compare = label("Compare with", "small", "faint"), self.comparison
        head = row(self.title, Growing(self._about), *compare, spacing=10, margins=(12, 5, 8, 5))
        parts = frame(head, "bar"), self.notices, Growing(self.viewer), self.stop_lines
        self.setLayout(column(*parts, spacing=0))
        self.viewer.set_hint("Drop a render here to add it to this shot.")

    def show_view(self, view: VersionView, comparison: str) -> None:
        version = view.version
        self.title.setText(f"{view.shot.name} {version.label}" if version else view.shot.name)
        self._about.setText(_about(version, view.shot) if version else "")
        choices = [("Nothing", ""), ("Previous version", PREVIOUS)]
        choices += [(each.label, each.id) for each in reversed(view.shot.versions)]
        choices += [(f"Reference: {each.name}", each.id) for each in view.shot.references]
        choices += [(f"Its {each.part.label}", key) for key, each in view.parts.items()]
        choices += [(view.compared_label, comparison)] * view.other_shot + [("Another shot…", _ANOTHER_SHOT)]
        if choices != self._choices:
            self._choices = choices
            self.comparison.clear()
            for text, media_id in choices:
                self.comparison.addItem(text, media_id)
        self._chosen_place = max(0, self.comparison.findData(comparison))
        self.comparison.setCurrentIndex(self._chosen_place)
        own = _source(view.own_label, view.own, view.shot.id)
        other_shot = other_shot_in(comparison) if view.other_shot else None
        its_shot = other_shot[0] if other_shot else view.shot.id if view.compared_round else ""
        compared = _source(view.compared_label, view.compared, its_shot) or _part_source(view, comparison)
        self.viewer.set_sources(own, compared)
        self.viewer.set_changes(changes_of(view), matches_of(view))
        self.viewer.set_evidence(view.evidence)
        fixes = view.progress.grid.ledger.fixes if view.progress else ()
        shown = version.ordinal if version else 0
        rechecked = view.progress.assessment.ledger.fixes if view.progress else ()
        self.viewer.set_faults(faults_on(shown, rechecked), view.graphs, view.own.info if view.own else None)
        own_drawings = drawings_on(shown, fixes) + followed_drawings(rechecked)
        comments, other = view.progress.grid.ledger.comments if view.progress else (), view.compared_round
        self.viewer.set_drawings(
            own_drawings + comment_drawings(shown, comments),
            drawings_on(other, fixes) + comment_drawings(other, comments),
        )

    def _choose_comparison(self) -> None:
        if self.comparison.currentData() == _ANOTHER_SHOT:
            self.comparison.setCurrentIndex(self._chosen_place)  # It stays so unless a shot is chosen.
            self.other_shot_wanted.emit()
        else:
            self.comparison_chosen.emit(self.comparison.currentData())


def _about(version: Version, shot: Shot) -> str:
    newer = [f"Older than {each.label}" for each in shot.versions[-1:] if each.id != version.id]
    return dotted(*newer, version.renumbered, version.media.name, version.maker, when(version.at))


def _source(name: str, seen: MediaView | None, shot: str) -> ViewerSource | None:
    if seen is None:
        return None
    first = seen.info.first_frame
    return ViewerSource(
        name, seen.path, seen.options, seen.playable, seen.pictures, first_frame=first, shot=shot
    )


def _part_source(view: VersionView, comparison: str) -> ViewerSource | None:
    """Return a pass or a proxy as B. A is always the judged picture, so a note never lands on a part."""
    chosen = view.parts.get(comparison)
    if not (chosen and chosen.state == "ok" and view.own):
        return None
    options = DecodeOptions(rate=view.own.info.rate, project=view.own.options.project)
    return ViewerSource(f"{chosen.part.label}, not judged", chosen.part.path, options)

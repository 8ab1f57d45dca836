"""Going to a frame where something changed, when a new version of the shot on screen arrives."""

from core.usecases.browsing import VersionView
from ui.widgets.viewer.viewer import Viewer


class FirstLook:
    """Leaves the playhead alone in a shot that has just been opened, and once the person has moved it."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self.is_opening = False  # The last view was the first of its shot.
        self._shot_id = ""
        self._known: set[str] = set()
        self._awaited = ""  # The version whose changes are still being worked out.
        self._opened_at: int | None = None
        viewer.deck.loaded.connect(self._note_frame)

    def show_view(self, view: VersionView, *, is_busy: bool) -> None:
        shown = view.id_if_newest
        self.is_opening, self._shot_id = view.shot.id != self._shot_id, view.shot.id
        if self.is_opening:
            self._known = {each.id for each in view.shot.versions}
        if shown not in self._known:
            self._known.add(shown)
            self._awaited, self._opened_at = shown, None
        if shown != self._awaited:
            self._awaited = ""
        if self._awaited and view.changes and view.changes.difference:
            self._awaited = ""
            if not (is_busy or self._is_in_use()):
                self._go_to_a_change()

    def _note_frame(self) -> None:
        if self._opened_at is None:
            self._opened_at = self._viewer.frame

    def _is_in_use(self) -> bool:
        viewer = self._viewer
        has_moved = self._opened_at not in (None, viewer.frame)
        return bool(has_moved or viewer.deck.playhead.speed or viewer.sketch.active)

    def _go_to_a_change(self) -> None:
        """Prefer new pixels, since they have a box, and those that nobody asked for most of all."""
        changes = self._viewer.timeline.changes
        ranked = sorted(changes, key=lambda each: (each.kind != "pixels", not each.is_unasked))
        if (frame := next((each.frame for each in ranked if each.frame is not None), None)) is not None:
            self._viewer.go_to(frame)

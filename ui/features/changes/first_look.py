"""Opening a new version at a frame where something changed."""

from core.usecases.browsing import VersionView
from ui.widgets.viewer.viewer import Viewer


class FirstLook:
    """Goes to a change once for each newest version, unless the person has begun to look by themselves."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._seen: set[str] = set()
        self._awaited = ""  # The version whose changes are still being worked out.
        self._opened_at: int | None = None
        viewer.deck.loaded.connect(self._note_frame)

    def show_view(self, view: VersionView, *, is_busy: bool) -> None:
        shown = view.id_if_newest
        if shown not in self._seen:
            self._seen.add(shown)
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

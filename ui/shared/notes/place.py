"""Where a note that is being written will land. Only the person moves it."""

from collections.abc import Sequence

from core.media import Stroke
from core.project import Version
from ui.widgets.viewer.source import NoteRequest


class DraftPlace:
    """A version and frames, with what has been drawn on them."""

    def __init__(self, version: Version, request: NoteRequest, sketched: Sequence[Stroke] = ()) -> None:
        """`sketched` are those of the request's strokes that the person can still undo in the viewer."""
        self.version, self.frame, self.last = version, request.frame, request.last
        self._given = [stroke for stroke in request.strokes if stroke not in sketched]
        self._drawn = {(self.frame, self.last): [each for each in request.strokes if each in sketched]}

    @property
    def strokes(self) -> tuple[Stroke, ...]:
        drawn = (stroke for strokes in self._drawn.values() for stroke in strokes)
        return tuple(dict.fromkeys((*self._given, *drawn)))

    def holds(self, request: NoteRequest) -> bool:
        """Return whether a request's frames lie within this place's."""
        if self.frame is None or request.frame is None:
            return self.frame == request.frame
        return self.frame <= request.frame and (request.last or request.frame) <= (self.last or self.frame)

    def follow_drawing(self, request: NoteRequest) -> None:
        """Take what is now drawn on a frame of this version, unless the note is not about that frame."""
        if self.holds(request) or (request.frame, request.last) in self._drawn:
            self._drawn[request.frame, request.last] = list(request.strokes)

"""What a person can do to a note, a comment or a reply, from any page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from core.errors import StoplineError
from core.ledger import Attachment, Fix, NotePlace, Remark, ShotComment
from core.project import Project, Version
from core.task import Task
from core.usecases.conversation import (
    attach_picture,
    detach_picture,
    edit_note,
    move_note,
    recast_note,
    reply_to,
    restore_note,
    round_of,
    share_note,
    withdraw_note,
)
from core.usecases.reviewing import Workspace
from ui.shared.notes.looks import place_in_words
from ui.shared.notes.pictures import (
    EnlargedPicture,
    OfferedPicture,
    as_files,
    kept_picture,
    read_pictures,
    thumbnail_of,
)
from ui.state.session import Session
from ui.widgets.parts import Offer
from ui.widgets.viewer.viewer import Viewer

# A use case that takes a project, a shot's id, a note's key and a person's name.
_Act = Callable[[Project, str, str, str], object]


@dataclass
class ThreadDraft:
    """A reply or an edit that is being typed. It outlives its box, which each redraw replaces."""

    edits: str = ""  # The key of the note or reply whose words these will replace. A new reply has none.
    text: str = ""
    cursor: tuple[int, int] = (0, 0)  # The two ends of the selection.
    shared: bool = False
    pictures: list[OfferedPicture] = field(default_factory=list)
    has_focus: bool = True
    is_saving: bool = False
    problem: str = ""


class NoteTalk(QObject):
    """Make one for each viewer, and give it to every `NoteThread` that is shown beside that viewer."""

    # These are a shot's id and the key of a note whose draft has begun, ended or been refused.
    draft_changed = Signal(str, str)
    thumbnail_arrived = Signal(str)  # The picture's id.

    def __init__(self, session: Session, viewer: Viewer, on_screen: Callable[[], Version | None]) -> None:
        """`on_screen` returns the version that the viewer is showing."""
        super().__init__(viewer)
        self._session, self.viewer, self._on_screen = session, viewer, on_screen
        self.drafts: dict[tuple[str, str], ThreadDraft] = {}
        self._thumbnails: dict[str, QImage | None] = {}
        session.opened.connect(self._forget)

    def begin(self, shot_id: str, note: Fix | ShotComment, edited: Remark | None = None) -> None:
        """Open the box for a reply, or for new words. If something is half typed there, go back to that."""
        self.viewer.full_screen.leave()
        draft = self.drafts.get((shot_id, note.key))
        if draft and (draft.pictures or draft.text.strip() not in _saved_words(note, draft)):
            draft.has_focus = True
            if draft.edits != (edited.key if edited else ""):
                draft.problem = "Save or cancel this first."
        elif edited:
            end = len(edited.text.encode("utf-16-le")) // 2  # Qt counts an emoji as two letters.
            self.drafts[shot_id, note.key] = ThreadDraft(edited.key, edited.text, (end, end))
        else:
            self.drafts[shot_id, note.key] = ThreadDraft()
        self.draft_changed.emit(shot_id, note.key)

    def add_to_draft(self, shot_id: str, key: str, pictures: Sequence[OfferedPicture]) -> None:
        if draft := self.drafts.get((shot_id, key)):
            draft.pictures, draft.has_focus = [*draft.pictures, *pictures], True
            self.draft_changed.emit(shot_id, key)

    def end(self, shot_id: str, key: str) -> None:
        if self.drafts.pop((shot_id, key), None):
            self.draft_changed.emit(shot_id, key)

    def send(self, shot_id: str, key: str) -> None:
        """Save a note's draft. If that is refused, the draft stays, with the reason."""
        draft = self.drafts[shot_id, key]
        text, shared, pictures = draft.text, draft.shared, tuple(draft.pictures)

        def save(workspace: Workspace) -> None:
            project, by = workspace.project, workspace.person
            if draft.edits:
                edit_note(project, shot_id, draft.edits, text, by)
                _attach(pictures, project, shot_id, draft.edits, by)
                return
            read = read_pictures(project, pictures)
            reply_to(
                project, shot_id, key, text, by, audience="shared" if shared else "internal", pictures=read
            )

        def refused(error: StoplineError) -> None:
            draft.is_saving, draft.problem = False, str(error)
            self.draft_changed.emit(shot_id, key)

        if not draft.is_saving:
            draft.is_saving = True
            self._session.change(save, lambda _: self.end(shot_id, key), refused)

    def move(self, shot_id: str, note: Fix | ShotComment) -> None:
        """Move a note to the frame on screen. A new drawing there takes the place of its old one."""
        self.viewer.face_a()
        version, shot = self._on_screen(), self._session.shot_with(shot_id)
        request = self.viewer.sketch.request()
        if not (version and shot and self.viewer.sketch.place):
            return
        round = round_of(note)
        old = NotePlace(
            frame=note.frame, last_frame=note.last_frame, region=note.region, strokes=note.strokes
        )
        drawn = {"strokes": request.strokes, "region": request.region} if request.strokes else {}
        new = old.model_copy(update={"frame": request.frame, "last_frame": request.last, **drawn})
        back = [each.id for each in shot.versions if each.ordinal == round and version.shot_id == shot_id]
        if back == [version.id] and new == old:
            self._session.remark(f"{note.id} is there already. Go to another frame or draw, then move it.")
            return

        def to(version_id: str, place: NotePlace) -> Callable[[Workspace], object]:
            return lambda space: move_note(
                space.project, shot_id, note.key, version_id, place, space.person, Task()
            )

        def moved(_: object) -> None:
            self.viewer.clear_drawing(request.strokes)
            there = self._session.shot_with(version.shot_id) or shot
            where = place_in_words(f"{there.name} {version.label}", request.frame, request.last)
            undo = (Offer("Undo", partial(self._session.change, to(each, old))) for each in back)
            self._session.remark(f"{note.id} is now on {where}.", *undo)

        self._session.change(to(version.id, new), moved)

    def withdraw(self, shot_id: str, note: Remark) -> None:
        shot = self._session.shot_with(shot_id)
        said = f"{note.id} of {shot.name if shot else 'the shot'} is withdrawn."
        undo = Offer("Undo", partial(self.restore, shot_id, note))
        self._act(withdraw_note, shot_id, note, lambda _: self._session.remark(said, undo))

    def restore(self, shot_id: str, note: Remark) -> None:
        self._act(restore_note, shot_id, note)

    def toggle_shared(self, shot_id: str, note: Remark) -> None:
        self._act(partial(share_note, shared=note.audience == "internal"), shot_id, note)

    def share_changes(self, shot_id: str, note: Remark) -> None:
        self._act(share_note, shot_id, note)

    def recast(self, shot_id: str, note: Fix | ShotComment) -> None:
        """Turn a comment into a fix, or a fix into a comment."""
        self._act(partial(recast_note, as_fix=isinstance(note, ShotComment)), shot_id, note)

    def attach(self, shot_id: str, note: Remark, pictures: Sequence[OfferedPicture]) -> None:
        self._act(partial(_attach, pictures), shot_id, note)

    def enlarge(self, parent: QWidget, shot_id: str, note: Remark, attachment: Attachment) -> None:
        def detach(project: Project, shot_id: str, key: str, by: str) -> None:
            detach_picture(project, shot_id, key, attachment.picture, by)

        dialog = EnlargedPicture(parent, attachment, partial(self._act, detach, shot_id, note))
        dialog.open()
        if workspace := self._session.workspace:
            dialog.load(partial(kept_picture, workspace.project, attachment))

    def thumbnail(self, attachment: Attachment) -> QImage | None:
        """Return a picture's thumbnail. If it has not been read yet, `thumbnail_arrived` follows."""
        picture, workspace = attachment.picture, self._session.workspace

        def arrived(image: QImage) -> None:
            self._thumbnails[picture] = image
            self.thumbnail_arrived.emit(picture)

        if workspace and picture not in self._thumbnails:
            self._thumbnails[picture] = None
            # A picture that is lost keeps its plain icon, and says why when it is enlarged.
            self._session.threads.reading.run(
                lambda: thumbnail_of(kept_picture(workspace.project, attachment)), arrived, lambda _: None
            )
        return self._thumbnails.get(picture)

    def _act(
        self, act: _Act, shot_id: str, note: Remark, done: Callable[[object], object] | None = None
    ) -> None:
        self._session.change(lambda space: act(space.project, shot_id, note.key, space.person), done)

    def _forget(self) -> None:
        self._thumbnails.clear()
        for draft in self.drafts.values():
            draft.is_saving = False


def _attach(pictures: Sequence[OfferedPicture], project: Project, shot_id: str, key: str, by: str) -> None:
    with as_files(pictures) as paths:
        for path in paths:
            attach_picture(project, shot_id, key, path, by, Task())


def _saved_words(note: Fix | ShotComment, draft: ThreadDraft) -> list[str]:
    return ["", *(each.text for each in (note, *note.replies) if each.key == draft.edits)]

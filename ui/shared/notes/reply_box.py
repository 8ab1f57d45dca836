"""The box under a thread, in which a person replies or changes what was said."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent, QTextCursor

from core.ledger import Fix, ShotComment
from ui.shared.notes.looks import wrapped
from ui.shared.notes.pictures import choose_pictures
from ui.shared.notes.talk import NoteTalk, ThreadDraft
from ui.shared.notes.writing import SUBMIT_KEY, WritingPanel
from ui.widgets.parts import column, row
from ui.widgets.text import button


class ReplyBox(WritingPanel):
    def __init__(self, talk: NoteTalk, shot_id: str, note: Fix | ShotComment, draft: ThreadDraft) -> None:
        super().__init__(
            "New words" if draft.edits else "Reply", f"Reply to {note.id}" * (not draft.edits), 58
        )
        self._talk, self._which, self._draft = talk, (shot_id, note.key), draft
        self._wants_focus = draft.has_focus
        self.destroyed.connect(lambda: setattr(draft, "has_focus", False))
        is_seen = note.audience != "internal"
        edited = [each for each in (note, *note.replies) if each.key == draft.edits]
        self._seen = wrapped("The client will see this.", "small", "seen")
        self._unseen = wrapped("Internal. The client will not see this.", "small", "faint")
        self.save = button("", self.submit, "primary")
        self.save.setToolTip(SUBMIT_KEY)
        foot = row(self.attach, None, button("Cancel", self.cancel, "flat"), self.save, spacing=6)
        parts = self.words, self.picture_names, self.share, self._seen, self._unseen, self.problem, foot
        self.setLayout(column(*parts, spacing=5, margins=(0, 3, 0, 2)))
        # The client cannot be answered about a note that they do not see.
        self.share.setVisible(is_seen and not edited)
        self.share.setChecked(is_seen and (edited[0].audience == "shared" if edited else draft.shared))
        self.words.setPlainText(draft.text)
        cursor = self.words.textCursor()
        cursor.setPosition(draft.cursor[0])
        cursor.setPosition(draft.cursor[1], QTextCursor.MoveMode.KeepAnchor)
        self.words.setTextCursor(cursor)
        self.set_pictures(draft.pictures)
        self.show_problem(draft.problem)
        self._keep_draft()
        words = self.words
        for signal in (
            words.textChanged,
            words.cursorPositionChanged,
            self.share.toggled,
            self.pictures_changed,
        ):
            signal.connect(self._keep_draft)

    def submit(self) -> None:
        self._talk.send(*self._which)
        self.words.setReadOnly(True)

    def cancel(self) -> None:
        if not self._draft.is_saving:
            self._talk.end(*self._which)

    def ask_for_pictures(self) -> None:
        # This box may have been replaced by the time that the person has chosen.
        choose_pictures(self, partial(self._talk.add_to_draft, *self._which))

    @property
    def has_focus(self) -> bool:
        focused = self.window().focusWidget()
        return focused is not None and self.isAncestorOf(focused)

    def showEvent(self, event: QShowEvent) -> None:
        if self._wants_focus:
            self._wants_focus = self._draft.has_focus = False
            self.words.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        # The box that replaces this one takes the focus over.
        self._draft.has_focus = self._draft.has_focus or self.has_focus

    def _keep_draft(self) -> None:
        draft, cursor, shared = self._draft, self.words.textCursor(), self.share.isChecked()
        draft.text, draft.cursor = self.words.toPlainText(), (cursor.anchor(), cursor.position())
        draft.shared, draft.pictures = shared, self.pictures
        self.words.setReadOnly(draft.is_saving)
        self._seen.setVisible(shared)
        self._unseen.setVisible(not shared)
        self.save.setText("Save" if draft.edits else "Reply to the client" if shared else "Reply")

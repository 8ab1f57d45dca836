"""The conversation about one fix or comment: its author, pictures and replies, and what can be done."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QMenu, QWidget

from core.ledger import Fix, NoteReply, Remark, ShotComment
from ui.shared.notes.looks import AUDIENCES, byline_of, is_written, small_link, wrapped
from ui.shared.notes.pictures import choose_pictures, picture_button
from ui.shared.notes.reply_box import ReplyBox
from ui.shared.notes.talk import NoteTalk
from ui.widgets.parts import Growing, Offer, clear, column, frame, row
from ui.widgets.text import label, tooltip
from ui.widgets.wording import counted, dotted, when

# The keys of what can be done to the open note.
NOTE_KEYS = {
    "reply": "Shift+R",
    "edit": "Shift+E",
    "move": "Shift+M",
    "share": "Shift+S",
    "attach": "Shift+P",
    "recast": "Shift+C",
    "withdraw": "Shift+Del",
}
_PICTURES_IN_A_ROW = 3
_AS_LINKS = ("reply", "edit", "move")


class NoteThread(QFrame):
    """It shows `note` as given, so make a new one when that changes. `talk` keeps what was being typed."""

    def __init__(
        self, talk: NoteTalk, shot_id: str, note: Fix | ShotComment, *, is_open: bool = True, about: str = ""
    ) -> None:
        """Until it `is_open`, it shows only its last reply, and no links. `about` ends its byline."""
        super().__init__()
        self._talk, self._shot_id, self.note, self._is_open = talk, shot_id, note, is_open
        self._about = about
        self.box: ReplyBox | None = None
        self._said, self._foot = column(spacing=4), column(spacing=0)
        self.setLayout(column(self._said, self._foot, spacing=3))
        self._show_said()
        self._show_foot()
        talk.draft_changed.connect(self._follow_draft)
        talk.thumbnail_arrived.connect(self._show_thumbnail)

    def set_open(self, is_open: bool) -> None:
        if is_open != self._is_open:
            self._is_open = is_open
            self._show_said()
            if self.box is None:
                self._show_foot()

    def can(self, deed: str) -> bool:
        """Return whether one of NOTE_KEYS applies to this note."""
        return deed in self._deeds(self.note)

    def do(self, deed: str) -> None:
        self._deeds(self.note)[deed].run()

    def event(self, event: QEvent) -> bool:
        # Space presses the link that has the focus, and does not play the film.
        is_space = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        if is_space and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def _deeds(self, said: Remark) -> dict[str, Offer]:
        talk, shot_id, note, own = self._talk, self._shot_id, self.note, is_written(said)
        is_note = not isinstance(said, NoteReply)
        sharing = "Share with the client" if said.audience == "internal" else "Make it internal"
        recasting = "Turn it into a comment" if isinstance(note, Fix) else "Turn it into a fix"
        attach = partial(choose_pictures, self, partial(talk.attach, shot_id, said))
        deeds = {
            "reply": is_note and Offer("Reply", partial(talk.begin, shot_id, note)),
            "edit": own and Offer("Edit", partial(talk.begin, shot_id, note, said)),
            "move": own and is_note and Offer("Move here", partial(talk.move, shot_id, note)),
            "share": (is_note or note.audience != "internal" or said.audience != "internal")
            and Offer(sharing, partial(talk.toggle_shared, shot_id, said)),
            "attach": Offer("Attach a picture…", attach),
            "recast": own and is_note and Offer(recasting, partial(talk.recast, shot_id, note)),
            "withdraw": own and Offer("Withdraw", partial(talk.withdraw, shot_id, said)),
        }
        return {name: deed for name, deed in deeds.items() if deed}

    def _show_said(self) -> None:
        clear(self._said)
        note = self.note
        if is_written(note):
            self._said.addWidget(_byline(note, self._about))
        self._said.addLayout(self._marks(note))
        replies = note.replies if self._is_open else note.replies[-1:]
        if earlier := len(note.replies) - len(replies):
            self._said.addWidget(
                label(counted(earlier, "earlier reply", "earlier replies"), "small", "faint")
            )
        for reply in replies:
            head = row(Growing(_byline(reply)), *([self._menu_button(reply)] if self._is_open else []))
            parts = head, wrapped(reply.text, "body"), self._marks(reply)
            self._said.addWidget(frame(column(*parts, spacing=2, margins=(9, 0, 0, 1)), "reply"))

    def _marks(self, said: Remark) -> QLayout:
        """Lay out who may see something, and its pictures."""
        marks = column(spacing=3)
        is_seen = self.note.audience != "internal"
        if said.audience != "internal" and (is_seen or said.audience == "client"):
            marks.addLayout(row(label(AUDIENCES[said.audience], "small", "seen"), None))
            if said.unshared and is_seen:
                marks.addWidget(
                    wrapped("They see it as they sent it, without our changes.", "small", "faint")
                )
                share = partial(self._talk.share_changes, self._shot_id, said)
                marks.addLayout(row(small_link("Share our changes", share), None))
        elif is_seen:
            marks.addLayout(row(label("Internal", "small", "tag"), None))
        if said.attachments:
            grid = QGridLayout()
            grid.setSpacing(3)
            for place, each in enumerate(said.attachments):
                enlarge = partial(self._talk.enlarge, self, self._shot_id, said, each)
                made = picture_button(each.name, self._talk.thumbnail(each), enlarge)
                grid.addWidget(made, *divmod(place, _PICTURES_IN_A_ROW))
            marks.addLayout(row(grid, None))
        return marks

    def _show_thumbnail(self, picture: str) -> None:
        if any(
            each.picture == picture for said in (self.note, *self.note.replies) for each in said.attachments
        ):
            self._show_said()

    def _follow_draft(self, shot_id: str, key: str) -> None:
        if (shot_id, key) != (self._shot_id, self.note.key):
            return
        if self.box and self.box.has_focus and (shot_id, key) not in self._talk.drafts:
            self._talk.viewer.setFocus()
        self._show_foot()
        if self.box:
            self.box.show()

    def _show_foot(self) -> None:
        clear(self._foot)
        self.box = None
        if draft := self._talk.drafts.get((self._shot_id, self.note.key)):
            self.box = ReplyBox(self._talk, self._shot_id, self.note, draft)
            self._foot.addWidget(self.box)
        elif self._is_open:
            deeds, links = self._deeds(self.note), row()
            for name in (each for each in _AS_LINKS if each in deeds):
                links.addWidget(link := small_link(deeds[name].text, deeds[name].run))
                about = (
                    "Move it to the frame on screen, with any new drawing" if name == "move" else link.text()
                )
                link.setToolTip(f"{about}   {NOTE_KEYS[name]}")
            self._foot.addLayout(row(links, self._menu_button(self.note), None))

    def _menu_button(self, said: Remark) -> QWidget:
        made = small_link("More", lambda: None)
        made.setAccessibleName(f"More for {said.id}")
        menu = QMenu(made)
        for name, deed in self._deeds(said).items():
            if said is not self.note:
                menu.addAction(deed.text, deed.run)
            elif name not in _AS_LINKS:
                key = QKeySequence(NOTE_KEYS[name]).toString(QKeySequence.SequenceFormat.NativeText)
                menu.addAction(f"{deed.text}\t{key}", deed.run)
        made.setMenu(menu)
        return made


def _byline(said: Remark, about: str = "") -> QWidget:
    made = wrapped(dotted(byline_of(said), about), "small", "faint")
    earlier = (
        f"{dotted(each.by, when(each.at) if each.at else None)}\n{each.text}"
        for each in said.earlier_wordings
    )
    made.setToolTip(tooltip("\n\n".join(earlier)))
    return made

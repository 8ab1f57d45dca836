"""Brings one version's notes into line with a client's reply: adding, editing and withdrawing them."""

from collections.abc import Mapping

from core.errors import BadInput
from core.ledger import acts
from core.ledger.conversation.asking import asks_for_change, is_a_request
from core.ledger.conversation.entries import NotePlace, NoteWithdrawn
from core.ledger.conversation.model import NoteReply, ShotComment
from core.ledger.entries import Ask
from core.ledger.feedback.model import Piece
from core.ledger.feedback.targets.by_rules import earlier_asks, read_note
from core.ledger.model import Fix, Remark
from core.media.info import MediaInfo
from core.project.records import Version
from core.project.storage.store import Db, Project, id_from
from core.reports.client.reply import ClientNote, key_on_page
from core.usecases.conversation.amending import (
    edit_note_in,
    recast_note_in,
    restore_note_in,
    withdraw_note_in,
)
from core.usecases.conversation.moving import move_note_in
from core.usecases.conversation.record import ShotRecord, is_withdrawn
from core.usecases.conversation.writing import reply_to_in
from core.usecases.ledger.notes import NoteWriter, checked_note
from core.usecases.replies.model import ArrivalChange, ArrivalKind, NoteArrival

_MOST_POINTS = 20_000
_WHERE = {"frame", "last_frame", "strokes"}
_DELETED = "The client deleted it in a later reply."


def ask_in(note: ClientNote, info: MediaInfo, label: str) -> Ask:
    """Return a note's words and place, or raise BadInput with why it cannot be placed."""
    if not (note.text or note.strokes or note.chosen):
        raise BadInput("It has neither words nor a drawing.")
    if sum(len(stroke.points) for stroke in note.strokes) > _MOST_POINTS:
        raise BadInput(f"Its drawing has over {_MOST_POINTS:,} points.")
    ask = Ask(text=note.text, frame=note.frame, last_frame=note.last_frame, strokes=note.strokes)
    return checked_note(ask, info, label)


class ClientNotes:
    """One client's notes on one version, inside a transaction.

    A note that answers another is a reply in that thread. It also stands by itself if it has a drawing, or if
    its request would otherwise be lost. The two have keys of their own, which come from the note's.
    """

    def __init__(
        self, db: Db, project: Project, version: Version, client: str, moved: Mapping[str, Ask]
    ) -> None:
        self._shot = db, project, version.shot_id
        self._version, self._client = version, client
        self._writer = NoteWriter(db, project, version.id, moved)
        self._record = ShotRecord(*self._shot)
        self._remarks = {each.key: each for each in self._record.ledger.remarks()}
        self._keys_on_page = {key_on_page(key): key for key in self._remarks}
        self._earlier: list[Ask] = list(earlier_asks(self._record.ledger, version.ordinal))
        self._changes: dict[str, ArrivalChange] = {}
        self._answers: set[str] = set()
        self.notices: list[str] = []

    def take(self, key: str, note: ClientNote, ask: Ask, *, is_news: bool) -> None:
        """Take a note in. Unless it `is_news`, the client has not changed it since it was last read."""
        thread = self._remarks.get(self._keys_on_page.get(note.about or "", ""))
        thread = thread if thread and thread.audience != "internal" and not is_withdrawn(thread) else None
        words, in_thread = words_of(note), _reply_key(key)
        if note.chosen:
            self._answers |= {key, in_thread}
        if not is_news:
            for each in self._remarks.keys() & {key, in_thread}:
                self._changes[each] = "unchanged"
            # Two copies may each have read another save, and their merge keeps the words that came first.
            own = self._remarks.get(key)
            if own and not (note.about or is_withdrawn(own) or own.edited_by) and own.text != words:
                self._edit(own, ask)
            return
        is_lost = False
        if thread:
            at = "" if ask.frame is None or note.chosen else f" (frame {ask.frame})"
            self._reply(in_thread, thread, (words or "See the drawing.")[: acts.LONGEST_NOTE - len(at)] + at)
            is_lost = not note.chosen and asks_for_change(words) and not self._keep_open(thread)
        elif note.about:
            self.notices.append("A note answers one that the client is not shown, so it stands by itself.")
        if not thread or note.strokes or is_lost:
            self._add(key, ask.model_copy(update={"text": words}), is_an_answer=bool(note.chosen))
        else:
            self._withdraw(key)
        if note.chosen:
            on = f" on {thread.target}" if isinstance(thread, Fix) and thread.target else ""
            self.notices.append(f"The stop line{on} is answered. {words} It stands until you lift it.")

    def drop(self, key: str, *, is_news: bool) -> None:
        """Withdraw a note that the client has deleted. One that the lead has brought back since stays."""
        for each in (key, _reply_key(key)):
            if is_news or not any(
                isinstance(entry, NoteWithdrawn) and entry.key == each for entry in self._record.entries
            ):
                self._withdraw(each)

    def arrivals(self) -> list[NoteArrival]:
        remarks = {each.key: each for each in ShotRecord(*self._shot).ledger.remarks()}
        arrivals = []
        for key, change in self._changes.items():
            note = self._remarks[key] if change == "withdrawn" else remarks[key]
            kind: ArrivalKind = "fix" if isinstance(note, Fix) else "reply" if "." in note.id else "comment"
            place = NotePlace.of(note)
            arrival = NoteArrival(
                key=key,
                kind="answer" if key in self._answers else kind,
                change=change,
                text=note.text,
                frame=place.frame,
                last_frame=place.last_frame,
                drawn=bool(place.strokes),
                about=note.id.rpartition(".")[0],
            )
            arrivals.append(arrival)
        return arrivals

    def _add(self, key: str, ask: Ask, *, is_an_answer: bool) -> None:
        if key in self._remarks:
            self._edit(self._remarks[key], ask)
            return
        if is_an_answer or not is_a_request(ask):
            self._writer.comment(Piece(ask=ask), self._client, "client", key)
        else:
            ask = read_note(ask, self._earlier)
            self._earlier += [ask] if ask.target else []
            self._writer.note(Piece(ask=ask), self._client, "client", key)
        self._changes[key] = "added"

    def _reply(self, key: str, thread: Remark, words: str) -> None:
        if key in self._remarks:
            self._edit(self._remarks[key], Ask(text=words))
        else:
            reply_to_in(*self._shot, thread.key, words, self._client, audience="client", key=key)
            self._changes[key] = "added"

    def _keep_open(self, thread: Remark) -> bool:
        """Open a closed fix again, and return whether a request in its thread will now be seen."""
        if not isinstance(thread, Fix):
            return False
        if thread.state in ("fixed", "stale"):
            try:
                reason = "The client says that it is not done."
                mark = acts.mark(
                    self._record.ledger, self._version.ordinal, thread.id, "still", self._client, reason
                )
            except BadInput:
                return False
            self._remarks[thread.key] = self._record.append(thread.key, mark)
            self.notices.append(f"{thread.id} is open again, since {self._client} asks for more.")
            return True
        return thread.state in ("open", "stopped")

    def _edit(self, note: Remark, ask: Ask) -> None:
        key, client = note.key, self._client
        self._changes[key] = "edited"
        if isinstance(note, ShotComment) and note.withdrawn_by:
            # The lead's withdrawal stands, and so does a move to another shot.
            if note.why_withdrawn != _DELETED:
                self._changes[key] = "unchanged"
                self.notices.append(f"{note.id} was withdrawn, so its new words are not added: {ask.text}")
                return
            note = restore_note_in(*self._shot, key, client)
        # A note may never be empty, so whichever of its words and its drawing remains is given first.
        if ask.text:
            note = edit_note_in(*self._shot, key, ask.text, client, by_client=True)
        if isinstance(note, NoteReply):
            return
        if NotePlace.of(note).model_dump(include=_WHERE) != NotePlace.of(ask).model_dump(include=_WHERE):
            move_note_in(*self._shot, key, self._version.id, NotePlace.of(ask), client, by_client=True)
        edit_note_in(*self._shot, key, ask.text, client, by_client=True)
        as_fix = is_a_request(ask) and key not in self._answers
        note = recast_note_in(*self._shot, key, client, as_fix=as_fix)
        if as_fix:
            self._record = ShotRecord(*self._shot)
            self._keep_open(note)

    def _withdraw(self, key: str) -> None:
        if key in self._remarks and not is_withdrawn(self._remarks[key]):
            withdraw_note_in(*self._shot, key, self._client, _DELETED)
            self._changes[key] = "withdrawn"


def _reply_key(key: str) -> str:
    return id_from("client's reply", key)


def words_of(note: ClientNote) -> str:
    """Return a note's words, after the answer that was chosen. The client sees them, so nothing is added."""
    chosen = f"Chose: {note.chosen.rstrip('.')}." if note.chosen else ""
    return f"{chosen} {note.text}".strip()[: acts.LONGEST_NOTE]

"""Works out what each note, comment and reply has come to, before the fixes are replayed.

The replay is then given each note as if it had always been as it is now. Where two entries change the same
thing, the later counts.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.ledger.comparing.places import same_place
from core.ledger.conversation.entries import (
    AskedChange,
    Commented,
    ConversationEntry,
    NoteLinks,
    NoteMoved,
    NotePlace,
    NoteShared,
    NoteWithdrawn,
    PictureAttached,
    Recast,
    Replied,
    Reworded,
)
from core.ledger.conversation.model import (
    Attachment,
    NoteAudience,
    NoteReply,
    ShotComment,
    UnsharedChanges,
    Wording,
)
from core.ledger.entries import Ask, Dismissed, Entry, Marked, Noted, Raised, Restored, Retargeted
from core.ledger.signoff import same_person
from core.media.drawing import Stroke

Opening = Noted | Commented | Replied


@dataclass
class _Thread:
    """One fix, comment or reply, with all that has been done to it."""

    key: str
    opening: Opening | None = None  # None for a judge's fix, which can only be answered and shared.
    wordings: list[Wording] = field(default_factory=list)
    round: int = 0
    place: NotePlace = field(default_factory=NotePlace)
    reading: AskedChange = field(default_factory=AskedChange)
    links: NoteLinks = field(default_factory=NoteLinks)
    retargeted: bool = False
    moved: bool = False
    is_fix: bool = False
    first_as_fix: Entry | None = None  # The entry that first made it a fix, where it takes its id.
    comment_id: str = ""
    additions: int = 0  # How many edits and pictures it has had.
    withdrawal: NoteWithdrawn | None = None
    audience: NoteAudience = "internal"
    attachments: dict[str, Attachment] = field(default_factory=dict)
    # These matter only for a client's note: their latest words, and what of it they may be shown.
    own_words: str = ""
    cleared_words: str = ""
    cleared_pictures: frozenset[str] = frozenset()
    cleared_strokes: tuple[Stroke, ...] = ()

    def open(self, entry: Opening) -> None:
        self.opening, self.audience = entry, entry.audience
        if isinstance(entry, Noted):
            ask = entry.raised.ask
            self.round, self.place, self.is_fix = entry.round, NotePlace.of(ask), True
            self.reading, self.links = AskedChange.of(ask), NoteLinks.of(entry.raised)
        elif isinstance(entry, Commented):
            self.round, self.place = entry.round, entry.place
        text = entry.raised.ask.text if isinstance(entry, Noted) else entry.text
        self.wordings.append(Wording(text=text, by=entry.by, at=entry.at))
        self.own_words, self.cleared_words, self.cleared_strokes = text, text, self.place.strokes

    def change(self, entry: Entry) -> None:
        self._decide_audience(entry)
        if isinstance(entry, Reworded) and entry.by_client:
            self.own_words = self.cleared_words = entry.text
        elif isinstance(entry, NoteMoved) and entry.by_client:
            self.cleared_strokes = entry.place.strokes
        if isinstance(entry, PictureAttached) and entry.undone:
            self.attachments.pop(entry.picture, None)
        elif isinstance(entry, PictureAttached):
            attachment = Attachment(picture=entry.picture, name=entry.name, by=entry.by)
            self.attachments.setdefault(entry.picture, attachment)
        elif self.opening is None:
            return
        elif isinstance(entry, NoteWithdrawn):
            self.withdrawal = None if entry.undone else entry
        elif isinstance(entry, Retargeted):
            self.reading, self.links, self.retargeted = AskedChange.of(entry), NoteLinks.of(entry), True
        elif isinstance(entry, NoteMoved):
            self.round, self.place, self.links, self.moved = entry.round, entry.place, entry.links, True
        elif isinstance(entry, Reworded | Recast):
            if isinstance(entry, Recast):
                self.is_fix = entry.as_fix
            elif entry.text != self.wordings[-1].text:
                self.wordings.append(Wording(text=entry.text, by=entry.by, at=entry.at))
            if entry.reading and not self.retargeted:
                self.reading, self.links = entry.reading, entry.links

    def _decide_audience(self, entry: Entry) -> None:
        """A merge must not show the client what one person added in private while another shared the note."""
        if isinstance(entry, Reworded | PictureAttached):
            self.additions += 1
            if entry.in_private:
                self.audience = "internal"
        elif isinstance(entry, NoteShared) and entry.undone:
            self.audience = "internal"
        elif isinstance(entry, NoteShared) and entry.additions_seen >= self.additions:
            self.audience = "client" if self._is_the_clients else "shared"
            if self._is_the_clients:
                self.cleared_words, self.cleared_strokes = self.wordings[-1].text, self.place.strokes
                self.cleared_pictures = frozenset(self.attachments)

    @property
    def _is_the_clients(self) -> bool:
        return self.opening is not None and self.opening.audience == "client"

    @property
    def _unshared(self) -> UnsharedChanges | None:
        if self.audience != "client":
            return None
        is_cleared = self.wordings[-1].text in (self.own_words, self.cleared_words)
        changes = UnsharedChanges(
            own_words=None if is_cleared else self.own_words,
            pictures=tuple(each for each in self.attachments if each not in self.cleared_pictures),
            drawing=self.place.strokes not in ((), self.cleared_strokes),
        )
        return None if changes == UnsharedChanges() else changes

    @property
    def ask(self) -> Ask:
        first = self.opening.raised.ask if isinstance(self.opening, Noted) else Ask(text="")
        return first.model_copy(
            update={"text": self.wordings[-1].text, **dict(self.place), **dict(self.reading)}
        )

    @property
    def marks(self) -> dict[str, Any]:
        """The fields that a fix, a comment and a reply share."""
        edited = len(self.wordings) > 1
        by_another = edited and (
            self.wordings[-1].text != self.own_words
            if self._is_the_clients
            else not same_person(self.wordings[0].by, self.wordings[-1].by)
        )
        return {
            "audience": self.audience,
            "attachments": tuple(self.attachments.values()),
            "edited": edited,
            "edited_by": self.wordings[-1].by if by_another else "",
            "earlier_wordings": tuple(self.wordings[:-1]),
            "unshared": self._unshared,
        }


class Conversation:
    """All that people have said in one ledger. Notes that nobody has touched are passed over."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        spoken = [each.key for each in entries if isinstance(each, ConversationEntry)]
        spoken += [
            each.raised.key for each in entries if isinstance(each, Noted) and each.audience != "internal"
        ]
        self._threads = {key: _Thread(key) for key in spoken}
        self._replies: dict[str, list[_Thread]] = defaultdict(list)
        self._comments: list[_Thread] = []
        for entry in entries if spoken else ():
            self._take_in(entry)

    def _take_in(self, entry: Entry) -> None:
        thread = self._threads.get(key_of(entry))
        if thread is None:
            return
        if not isinstance(entry, Opening):
            thread.change(entry)
        elif thread.opening is None:  # Two copies may each have added it under one key.
            thread.open(entry)
            if isinstance(entry, Replied):
                self._replies[entry.to].append(thread)
        if thread.is_fix and thread.first_as_fix is None:
            thread.first_as_fix = entry
        if isinstance(thread.opening, Noted | Commented) and not (thread.is_fix or thread.comment_id):
            self._comments.append(thread)
            thread.comment_id = f"C{len(self._comments)}"

    def for_replay(self) -> list[Entry]:
        """Return the entries with each note as it now stands, and with no others of the conversation.

        A withdrawal stands in the place of a note that is no longer a fix, so that its id is not reused.
        """
        return list(self._folded())

    def _folded(self) -> Iterator[Entry]:
        noted: set[str] = set()
        for entry in self._entries:
            key = key_of(entry)
            thread = self._threads.get(key)
            if thread and entry is thread.first_as_fix:
                yield from self._as_it_stands(thread)
            elif isinstance(entry, Noted):
                if not (thread or key in noted):
                    yield self._unlinked(entry)
                noted.add(key)
            elif thread and thread.moved and isinstance(entry, Marked | Dismissed | Restored):
                yield entry.model_copy(update={"round": max(entry.round, thread.round)})
            elif not isinstance(entry, ConversationEntry) and not (thread and isinstance(entry, Retargeted)):
                yield entry

    def _as_it_stands(self, thread: _Thread) -> Iterator[Entry]:
        """Yield a note. Its correction makes later requests drop links that it no longer bears out."""
        assert thread.opening
        if thread.withdrawal or not thread.is_fix:
            yield from (NoteWithdrawn(key=thread.key), Retargeted(key=thread.key))
            return
        ask, links = thread.ask, thread.links
        raised = Raised(key=thread.key, ask=ask, why=ask.text if links.undoes else "", **dict(links))
        note = self._unlinked(
            Noted(round=thread.round, raised=raised, by=thread.opening.by, at=thread.opening.at)
        )
        yield note
        if thread.retargeted or len(thread.wordings) > 1:
            yield Retargeted(key=thread.key, **dict(thread.reading), **dict(NoteLinks.of(note.raised)))

    def _unlinked(self, later: Noted) -> Noted:
        """Return a note without its claim on an earlier one, if that has been moved out of its reach."""
        raised = later.raised
        earlier = self._threads.get(raised.replaces or raised.undoes or "")
        if not (earlier and earlier.moved):
            return later
        is_beside = earlier.key in raised.follows or same_place(earlier.ask, raised.ask)
        if is_beside and earlier.round < later.round:
            return later
        return later.model_copy(
            update={"raised": Raised(key=raised.key, ask=raised.ask, follows=raised.follows)}
        )

    def marks_on(self, key: str, shown_id: str) -> dict[str, Any]:
        """Return the fields of a fix or a comment that the conversation decides."""
        marks = self._threads[key].marks if key in self._threads else {}
        if key in self._replies:
            standing = (each for each in self._numbered_replies(key, shown_id) if not each[1].withdrawal)
            marks["replies"] = tuple(NoteReply(**_words(*each), **each[1].marks) for each in standing)
        return marks

    def comments(self) -> tuple[ShotComment, ...]:
        standing = (each for each in self._comments if not (each.is_fix or each.withdrawal))
        return tuple(self._comment(each.comment_id, each) for each in standing)

    def withdrawn(self, fix_ids: Mapping[str, str]) -> tuple[ShotComment, ...]:
        """Return the notes, comments and replies that are withdrawn, each under the id that it had."""
        ids = {**fix_ids, **{each.key: each.comment_id for each in self._comments if not each.is_fix}}
        found = [(ids[key], each) for key, each in self._threads.items() if each.withdrawal and key in ids]
        replies = (
            each for key in self._replies if key in ids for each in self._numbered_replies(key, ids[key])
        )
        return tuple(self._comment(*each) for each in (*found, *replies) if each[1].withdrawal)

    def _numbered_replies(self, key: str, shown_id: str) -> list[tuple[str, _Thread]]:
        return [(f"{shown_id}.{number}", each) for number, each in enumerate(self._replies[key], 1)]

    def _comment(self, shown_id: str, thread: _Thread) -> ShotComment:
        place = thread.place
        return ShotComment(
            **_words(shown_id, thread),
            **self.marks_on(thread.key, shown_id),
            round=thread.round,
            frame=place.frame,
            last_frame=place.last_frame,
            region=place.region,
            strokes=place.strokes,
            withdrawn_by=thread.withdrawal.by if thread.withdrawal else "",
            why_withdrawn=thread.withdrawal.reason if thread.withdrawal else "",
        )


def sharing_of(entries: Sequence[Entry], key: str, by: str) -> NoteShared:
    """Return the entry that shares a fix, a comment or a reply as these entries have it."""
    seen = sum(isinstance(each, Reworded | PictureAttached) and each.key == key for each in entries)
    return NoteShared(key=key, by=by, additions_seen=seen)


def key_of(entry: Entry) -> str:
    """Return the key of the note, comment or reply that an entry opens or changes, or ""."""
    if isinstance(entry, Noted):
        return entry.raised.key
    return entry.key if isinstance(entry, _KEYED) else ""


_KEYED = ConversationEntry | Retargeted | Marked | Dismissed | Restored


def _words(shown_id: str, thread: _Thread) -> dict[str, Any]:
    first = thread.wordings[0]
    return {
        "id": shown_id,
        "key": thread.key,
        "text": thread.wordings[-1].text,
        "by": first.by,
        "at": first.at,
    }

"""The state of a conversation. Like the rest of a ledger, it is derived from the entries."""

from datetime import datetime
from typing import Literal

from core.frozen import Frozen
from core.media.drawing import Stroke
from core.media.pixels import Box

# Who may read something. Only what is shared, or came from the client, is ever shown to a client.
NoteAudience = Literal["internal", "shared", "client"]


class Attachment(Frozen):
    """A picture that someone has attached."""

    picture: str  # The id under which the project keeps it.
    name: str
    by: str = ""


class Wording(Frozen):
    """The words of a note, a comment or a reply, as someone wrote or changed them."""

    text: str
    by: str
    at: datetime | None = None


class UnsharedChanges(Frozen):
    """What the studio has done to a client's note since it was last shared. The client sees none of it."""

    own_words: str | None = None  # The client's latest, if the studio's have taken their place.
    pictures: tuple[str, ...] = ()
    drawing: bool = False


class NoteReply(Frozen):
    """An answer to a fix or a comment."""

    id: str = ""  # F7.1, F7.2, C1.1...
    key: str
    text: str
    by: str
    at: datetime | None = None
    audience: NoteAudience = "internal"
    attachments: tuple[Attachment, ...] = ()
    edited: bool = False
    edited_by: str = ""  # Who last changed its words, if that was not their author.
    earlier_wordings: tuple[Wording, ...] = ()  # Oldest first.
    unshared: UnsharedChanges | None = None


class ShotComment(Frozen):
    """Something said about a version that asks for no change. It opens no fix, and outdates no approval."""

    id: str  # C1, C2...
    key: str
    round: int
    text: str
    by: str
    at: datetime | None = None
    frame: int | None = None
    last_frame: int | None = None
    region: Box | None = None
    strokes: tuple[Stroke, ...] = ()
    audience: NoteAudience = "internal"
    attachments: tuple[Attachment, ...] = ()
    replies: tuple[NoteReply, ...] = ()
    edited: bool = False
    edited_by: str = ""  # Who last changed its words, if that was not their author.
    earlier_wordings: tuple[Wording, ...] = ()  # Oldest first.
    unshared: UnsharedChanges | None = None
    withdrawn_by: str = ""  # Only those in `Ledger.withdrawn` have this.
    why_withdrawn: str = ""

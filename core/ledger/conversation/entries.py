"""The entries of a conversation. Each names a fix, a comment or a reply by its key."""

from datetime import datetime
from typing import Literal, Self

from core.frozen import Frozen
from core.ledger.conversation.model import NoteAudience
from core.media.drawing import Stroke
from core.media.pixels import Box


class _Part(Frozen):
    @classmethod
    def of(cls, whole: Frozen) -> Self:
        return cls(**{name: getattr(whole, name) for name in cls.model_fields if hasattr(whole, name)})


class NotePlace(_Part):
    """Where in a version a note is."""

    frame: int | None = None
    last_frame: int | None = None
    region: Box | None = None
    strokes: tuple[Stroke, ...] = ()
    rate: float | None = None
    first_frame: int | None = None


class AskedChange(_Part):
    """The change that a note asks for."""

    target: str = ""
    direction: str = ""
    now: str = ""
    wanted: str = ""


class NoteLinks(_Part):
    """The keys of the earlier fixes that a note bears on. They depend on its reading and its place."""

    replaces: str | None = None
    undoes: str | None = None
    follows: tuple[str, ...] = ()


class _Said(Frozen):
    by: str = ""
    at: datetime | None = None
    key: str


class Commented(_Said):
    kind: Literal["commented"] = "commented"
    round: int
    text: str
    place: NotePlace = NotePlace()
    audience: NoteAudience = "internal"


class Replied(_Said):
    kind: Literal["replied"] = "replied"
    to: str  # The key of a fix or a comment.
    text: str
    audience: NoteAudience = "internal"


class Reworded(_Said):
    kind: Literal["reworded"] = "reworded"
    text: str
    reading: AskedChange | None = None  # Of the new words. A target that a person has set outranks it.
    links: NoteLinks = NoteLinks()
    in_private: bool = False  # It was internal when this was done.
    by_client: bool = False  # It came in their reply. A name alone does not show that.


class NoteMoved(_Said):
    kind: Literal["note moved"] = "note moved"
    round: int
    place: NotePlace = NotePlace()
    links: NoteLinks = NoteLinks()
    by_client: bool = False


class Recast(_Said):
    """A comment becomes a fix, or a note that is a fix becomes a comment."""

    kind: Literal["recast"] = "recast"
    as_fix: bool
    reading: AskedChange | None = None
    links: NoteLinks = NoteLinks()


class NoteWithdrawn(_Said):
    kind: Literal["note withdrawn"] = "note withdrawn"
    undone: bool = False  # It brings back what was withdrawn.
    reason: str = ""


class NoteShared(_Said):
    kind: Literal["shared"] = "shared"
    undone: bool = False  # It makes the words internal again.
    additions_seen: int = 0  # How many edits and pictures it had had. Any more, and it stays as it is.


class PictureAttached(_Said):
    kind: Literal["attached"] = "attached"
    picture: str
    name: str = ""
    undone: bool = False  # It takes the picture off again.
    in_private: bool = False  # It was internal when this was done.


ConversationEntry = (
    Commented | Replied | Reworded | NoteMoved | Recast | NoteWithdrawn | NoteShared | PictureAttached
)

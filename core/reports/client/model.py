"""All that a client's page holds. It is written from these alone, so a field that is not here cannot leak."""

from typing import Literal

from core.frozen import Frozen
from core.media.drawing import Stroke

PAGE_MARK = b'<meta name="generator" content="Stopline review page">'

NoteTone = Literal["done", "open", "question", "closed"]


class PagePicture(Frozen):
    file: str
    width: int
    height: int
    caption: str = ""
    strokes: tuple[Stroke, ...] = ()


class PageAnswer(Frozen):
    speaker: str  # Such as "You". It is never a name.
    text: str
    pictures: tuple[PagePicture, ...] = ()


class NoteProgress(Frozen):
    """What was done about a note."""

    tone: NoteTone
    title: str
    detail: str


class PageNote(Frozen):
    key: str
    whose: str  # Such as "Your note".
    text: str
    said_on: str  # The version and the frames, such as "v002, frame 1012".
    progress: NoteProgress | None = None  # A comment asks for nothing, so it has none.
    # Its place in the version that is shown, if that is known.
    frame: int | None = None
    last_frame: int | None = None
    strokes: tuple[Stroke, ...] = ()
    before: PagePicture | None = None
    after: PagePicture | None = None
    pictures: tuple[PagePicture, ...] = ()
    answers: tuple[PageAnswer, ...] = ()


class PageQuestion(Frozen):
    about: str  # The key of the last note that it rests on.
    text: str
    choices: tuple[str, ...]


class PageMedia(Frozen):
    film: str = ""  # A file's name. A still has none.
    picture: str  # The still itself, or a film's poster.
    width: int
    height: int
    frames: tuple[int, ...] = ()  # The version's own number for each picture that plays.
    times: tuple[float, ...] = ()  # When each of them starts, in seconds, and then when the last one ends.
    seconds: float  # How long it is on screen when the shots play on.
    remark: str = ""


class PageShot(Frozen):
    shot_id: str
    version_id: str
    name: str
    label: str
    approved: bool = False  # The client's own approval of this version is on record.
    notes: tuple[PageNote, ...] = ()
    questions: tuple[PageQuestion, ...] = ()


class PageClip(Frozen):
    """One place in the playlist. An edit may play two parts of one shot."""

    shot: int  # Its index in the page's shots.
    media: PageMedia


class ClientPage(Frozen):
    id: str
    title: str
    message: str
    date: str
    shots: tuple[PageShot, ...]
    clips: tuple[PageClip, ...]

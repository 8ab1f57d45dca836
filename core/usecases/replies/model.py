"""What a client's reply does to the project."""

from collections import Counter
from typing import Literal

from core.frozen import Frozen
from core.reports.client.reply import ClientReply
from core.wording import listed

ArrivalKind = Literal["fix", "comment", "reply", "answer"]  # An answer is to a stop line's question.
ArrivalChange = Literal["added", "edited", "withdrawn", "unchanged"]

_PLURALS = {"fix": "fixes", "reply": "replies"}


class ArrivedReply(ClientReply):
    has_other_words: bool = False  # It came in a mail, saved or pasted, whose words may hold notes too.


class NoteArrival(Frozen):
    key: str
    kind: ArrivalKind
    change: ArrivalChange
    text: str
    frame: int | None = None
    last_frame: int | None = None
    drawn: bool = False
    about: str = ""  # The id of the note that it answers.

    @property
    def words(self) -> str:
        return f"{self.text} (with a drawing)" if self.text and self.drawn else self.text or "(A drawing)"

    @property
    def effect(self) -> str:
        if self.change != "added":
            return "already here" if self.change == "unchanged" else self.change
        said = {"fix": "opens a fix", "comment": "a comment", "answer": "answers a stop line"}
        return said.get(self.kind, f"a reply to {self.about}")


class VersionReply(Frozen):
    """What the reply says of one version."""

    shot_id: str
    version_id: str
    shot: str
    label: str
    decision: Literal["approved", "changes"] | None = None
    decision_is_new: bool = False
    notes: tuple[NoteArrival, ...] = ()

    @property
    def decision_words(self) -> str:
        words = {"approved": "approved", "changes": "changes asked for", None: ""}[self.decision]
        if self.decision is None:
            return "decision taken back" * self.decision_is_new
        return words if self.decision_is_new else f"{words} (already recorded)"


class UnplacedNote(Frozen):
    shot: str  # As the reply names it.
    text: str
    reason: str


class ReplyOutcome(Frozen):
    client: str
    is_unnamed: bool = False  # The reply has no name of its own.
    versions: tuple[VersionReply, ...] = ()
    unplaced: tuple[UnplacedNote, ...] = ()
    notices: tuple[str, ...] = ()

    @property
    def has_news(self) -> bool:
        return bool(self._news())

    @property
    def summary(self) -> str:
        said = f"From {self.client}: {listed(self._news() or ['nothing new'])}."
        return f"{said} {len(self.unplaced)} could not be placed." if self.unplaced else said

    def _news(self) -> list[str]:
        notes = [note for each in self.versions for note in each.notes]
        added = Counter(note.kind for note in notes if note.change == "added")
        changed = Counter(note.change for note in notes if note.change in ("edited", "withdrawn"))
        decided = Counter(each.decision for each in self.versions if each.decision_is_new)
        done = {"approved": "approved", "changes": "sent back", None: "undecided again"}
        return [
            *(
                f"{count} {kind if count == 1 else _PLURALS.get(kind, f'{kind}s')}"
                for kind, count in added.items()
            ),
            *(f"{count} note{'s' * (count > 1)} {change}" for change, count in changed.items()),
            *(f"{count} shot{'s' * (count > 1)} {done[decision]}" for decision, count in decided.items()),
        ]

"""Deciding which shots and notes a client's page shows. This is the only gate that a note passes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from core.errors import BadInput
from core.ledger.conversation.model import NoteReply, ShotComment
from core.ledger.model import Fix
from core.ledger.rechecks.rules import recheck
from core.media.decoder import MEDIA_SUFFIXES
from core.project.records import Shot
from core.project.reviews.ledgers import read_ledger
from core.project.storage.store import Project
from core.reports.client.model import NoteProgress, PageQuestion
from core.reports.client.progress import progress_of
from core.reports.client.questions import question_of
from core.task import Task
from core.usecases.changes.shot_differences import KeptDifferences
from core.usecases.dailies.edits.playlist import edit_playlist
from core.usecases.dailies.model import Playlist, PlaylistItem, a_few
from core.usecases.dailies.playlists import playlist_of, sequence_playlist
from core.usecases.exporting.client.sizes import expected_size
from core.usecases.ledger.for_leads import board_row
from core.usecases.originals.copies import media_info

_SHOWN_TO_CLIENTS = ("shared", "client")
_Remark = TypeVar("_Remark", Fix | ShotComment, NoteReply)


@dataclass(frozen=True)
class ClientPageChoice:
    """What to put on a page. With no shots, sequence or edit, it is the whole project in cut order."""

    shot_ids: tuple[str, ...] = ()
    sequence: str | None = None
    edit: Path | None = None
    only_approved: bool = False
    title: str = ""
    message: str = ""


@dataclass(frozen=True)
class PlannedShot:
    shot: Shot
    notes: tuple[Fix | ShotComment, ...]  # Those that the client will see, without their internal replies.
    questions: tuple[PageQuestion, ...]
    internal: int  # How many fixes, comments and replies are kept back.
    client_approved: bool

    def progress_of(self, note: Fix | ShotComment) -> NoteProgress | None:
        shown = self.shot.versions[-1]
        return progress_of(note, shown.ordinal, shown.label) if isinstance(note, Fix) else None


@dataclass(frozen=True)
class ClientPagePlan:
    items: tuple[PlaylistItem, ...]
    shots: tuple[PlannedShot, ...]
    seconds: float  # Of the films.
    notices: tuple[str, ...]

    @property
    def stills(self) -> int:
        return sum(item.version.media.kind == "still" for item in self.items)

    @property
    def shown(self) -> int:
        return sum(len(each.notes) for each in self.shots)

    @property
    def internal(self) -> int:
        return sum(each.internal for each in self.shots)

    @property
    def notes_in_words(self) -> str:
        shown = f"{self.shown or 'no'} note{'s' * (self.shown != 1)}"
        kept = "note or reply stays" if self.internal == 1 else "notes and replies stay"
        return f"The client sees {shown}." + f" {self.internal} other {kept} internal." * bool(self.internal)

    @property
    def size_in_words(self) -> str:
        return expected_size(self.seconds, self.stills, self.shown)


def plan_client_page(project: Project, choice: ClientPageChoice, task: Task) -> ClientPagePlan:
    """Say what the page would hold. Nothing is decoded."""
    playlist = _playlist(project, choice)
    planned: dict[str, PlannedShot] = {}
    unapproved, sent_back, rejected = [], [], []
    for shot_id in dict.fromkeys(item.shot.id for item in playlist.items):
        task.check()
        if (row := board_row(project, shot_id)) is None or not row.latest:
            continue
        kind = row.decision.kind if row.decision else None
        if choice.only_approved and kind != "approved":
            unapproved.append(row.shot.name)
            continue
        by_client = bool(row.decision and row.decision.client)
        sent_back += [row.shot.name] * (kind == "retake")
        rejected += [row.shot.name] * (kind is None and row.state == "reject")
        planned[shot_id] = _planned(project, row.shot, by_client and kind == "approved")
    if unapproved and not planned:
        raise BadInput("None of these shots is approved. Approve one, or include the others too.")
    if not planned:
        raise BadInput("None of these shots has a version to show. Add a render first.")
    chosen = [(item, planned[item.shot.id].shot) for item in playlist.items if item.shot.id in planned]
    older = [shot.name for item, shot in chosen if item.version.id != shot.versions[-1].id]
    items = tuple(
        item if item.version.id == shot.versions[-1].id else PlaylistItem(shot, shot.versions[-1])
        for item, shot in chosen
    )
    remarks = (
        ("Left out, because the newest version is not approved", unapproved),
        ("Shown whole and in the newest version, though the edit names an older one", older),
        ("On the page, though sent back for a retake", sent_back),
        ("On the page, though rejected by the judges", rejected),
    )
    notices = (*playlist.notices, *(f"{words}: {a_few(names)}." for words, names in remarks if names))
    seconds = 0.0
    for item in items:
        info, frames = media_info(project, item.version.media), frames_played(project, item)
        seconds += info.time_of(frames.stop) - info.time_of(frames.start)
    return ClientPagePlan(items, tuple(planned.values()), seconds, notices)


def frames_played(project: Project, item: PlaylistItem) -> range:
    """Return the part that plays. It starts on a frame that exists."""
    info = media_info(project, item.version.media)
    first = info.first_frame if item.first is None else info.nearest(item.first)
    last = info.last_frame if item.last is None else min(item.last, info.last_frame)
    return range(first, max(first, last) + 1)


def _playlist(project: Project, choice: ClientPageChoice) -> Playlist:
    if sum((bool(choice.shot_ids), choice.sequence is not None, choice.edit is not None)) > 1:
        raise BadInput("Choose shots, a sequence or an edit, and not more than one of those.")
    if choice.edit:
        return edit_playlist(project, choice.edit)
    if choice.sequence is not None:
        return sequence_playlist(project, choice.sequence)
    every = playlist_of(project)
    if not choice.shot_ids:
        return every
    items = tuple(item for item in every.items if item.shot.id in choice.shot_ids)
    return Playlist(every.title, items, playlist_of(project, choice.shot_ids).notices)


def _planned(project: Project, shot: Shot, client_approved: bool) -> PlannedShot:
    ledger = read_ledger(project, shot.id)
    standing = [fix for fix in ledger.fixes if all(step.mark != "withdrawn" for step in fix.history[-1:])]
    every: list[Fix | ShotComment] = [*standing, *ledger.comments]
    notes = tuple(
        _without_unshared(note).model_copy(update={"replies": _shared(note.replies)})
        for note in every
        if note.audience in _SHOWN_TO_CLIENTS
    )
    notes = as_rechecked(notes, KeptDifferences(project, shot))
    fixes = [note for note in notes if isinstance(note, Fix)]
    questions = (question_of(line, fixes) for line in ledger.stop_lines)
    return PlannedShot(
        shot, notes, tuple(filter(None, questions)), _count(every) - _count(notes), client_approved
    )


def as_rechecked(
    notes: Sequence[Fix | ShotComment], differences: KeptDifferences
) -> tuple[Fix | ShotComment, ...]:
    """Follow each earlier fix from the version that it was written on, since a client saw none between."""
    shown = differences.shot.versions[-1].ordinal

    def followed(fix: Fix) -> Fix:
        as_written = fix.model_copy(update={"history": fix.history[:1]})
        return fix.model_copy(update={"recheck": recheck(as_written, shown, differences)})

    return tuple(
        followed(each) if isinstance(each, Fix) and each.asked_in < shown else each for each in notes
    )


def _without_unshared(remark: _Remark) -> _Remark:
    """Return a client's note without what the studio has done to it, unless that has been shared."""
    if not (changes := remark.unshared):
        return remark
    pictures = tuple(each for each in remark.attachments if each.picture not in changes.pictures)
    words = {} if changes.own_words is None else {"text": changes.own_words, "edited_by": ""}
    drawing = {"strokes": (), "region": None} if changes.drawing else {}
    return remark.model_copy(update={"attachments": pictures, **words, **drawing})


def _shared(replies: Sequence[NoteReply]) -> tuple[NoteReply, ...]:
    shared = (_without_unshared(reply) for reply in replies if reply.audience in _SHOWN_TO_CLIENTS)
    return tuple(each.model_copy(update={"text": ""}) if _only_names_files(each) else each for each in shared)


def _only_names_files(reply: NoteReply) -> bool:
    """A reply that was only pictures has their files' names for its words."""
    names = {each.name for each in reply.attachments}
    parts = reply.text.split(", ")
    return all(part in names or (" " not in part and part.lower().endswith(MEDIA_SUFFIXES)) for part in parts)


def _count(notes: Sequence[Fix | ShotComment]) -> int:
    return sum(1 + len(note.replies) for note in notes)

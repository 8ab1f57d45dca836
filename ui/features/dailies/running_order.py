"""The playlist that is being run, and all that is known of its shots without reading the project again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from core.ledger import Fix, ShotComment
from core.project import Project, Version
from core.task import Task
from core.usecases.conversation import round_of
from core.usecases.dailies import Playlist, PlaylistItem
from core.usecases.ledger import BoardRow
from core.usecases.originals import FileState, MediaView, view_media
from core.usecases.reviewing import Assessment, assess
from ui.shared.places import followed
from ui.widgets.viewer.source import ViewerClip, ViewerSource

_STAND_INS: dict[FileState, str] = {
    "ok": "",
    "missing": "The original is missing. This is what the project kept.",
    "overwritten": "The original has been overwritten. This is what the project kept.",
    "being written": "The original is being written over. This is what the project kept.",
}


@dataclass(eq=False)
class PlayedShot:
    """One place in the running order. An edit may give a shot several."""

    item: PlaylistItem
    media: MediaView
    # The fixes that were asked of earlier versions, placed where this one shows the same thing, by key.
    followed: Mapping[str, Fix] = field(default_factory=dict)

    @property
    def version(self) -> Version:
        return self.item.version

    @property
    def name(self) -> str:
        return f"{self.item.shot.name} {self.version.label}"

    @property
    def newer(self) -> Version | None:
        newest = self.item.shot.versions[-1]
        return newest if newest.ordinal > self.version.ordinal else None

    @property
    def cannot_be_watched(self) -> bool:
        """Whether it moves, but the original is missing and the project kept only single frames of it."""
        info = self.media.info
        return (
            self.media.state == "missing" and not self.media.playable and info.first_frame < info.last_frame
        )

    @property
    def stand_in(self) -> str:
        """Why the picture is not the original's, or "" if it is."""
        return _STAND_INS[self.media.state]

    @property
    def clip(self) -> ViewerClip:
        item, seen = self.item, self.media
        first = seen.info.first_frame
        source = ViewerSource(
            self.name,
            seen.path,
            seen.options,
            seen.playable,
            seen.pictures,
            first_frame=first,
            shot=item.shot.id,
            notice="the kept copy" if self.stand_in else "",
        )
        return ViewerClip(source, seen.info, item.first, item.last, item.held)

    def plays_any(self, first: int, last: int) -> bool:
        item = self.item
        return (item.first is None or item.first <= last) and (item.last is None or first <= item.last)

    def placed(self, said: Fix | ShotComment) -> Fix | ShotComment | None:
        """Return a fix or a comment with its place in this version, or None if that is not known."""
        return said if round_of(said) == self.version.ordinal else self.followed.get(said.key)


def read_shot(project: Project, item: PlaylistItem, task: Task) -> PlayedShot:
    played = PlayedShot(item, view_media(project, item.version.media, task))
    if item.shot.version_before(item.version):
        fixes = assess(project, item.version.id).ledger.open
        played.followed = {fix.key: followed(fix) for fix in fixes if fix.recheck}
    return played


def read_shots(project: Project, items: Sequence[PlaylistItem], task: Task) -> list[PlayedShot]:
    """An edit may use one version many times, and it is read only once."""
    versions = {item.version.id: item for item in items}
    read: dict[str, PlayedShot] = {}
    for done, (version_id, item) in enumerate(versions.items()):
        start, end = done / len(versions), (done + 1) / len(versions)
        task.report(start, f"Opening {item.shot.name}…")
        read[version_id] = read_shot(project, item, task.part(start, end))
    return [replace(read[item.version.id], item=item) for item in items]


class RunningOrder:
    def __init__(self, playlist: Playlist, shots: list[PlayedShot], is_dailies: bool) -> None:
        self.title, self.shots = playlist.title, shots
        # A look at a shot between its neighbours is not dailies, and leaves all three new.
        self.is_dailies = is_dailies
        self.seen: dict[str, PlaylistItem] = {}  # By the version's id.
        self._found: dict[str, Assessment] = {}
        self._ever_listed: set[str] = set()  # A version that has only just come is in no listing yet.

    @property
    def as_seen(self) -> Playlist:
        """The versions that were seen, in their order, followed by any that have since been taken out."""
        listed = {each.version.id: each.item for each in self.shots if each.version.id in self.seen}
        return Playlist(self.title, tuple((listed | self.seen).values()))

    @property
    def unseen(self) -> list[str]:
        left = (each for each in self.shots if not (each.version.id in self.seen or self.is_removed(each)))
        return list(dict.fromkeys(each.name for each in left))

    def follow(self, rows: Sequence[BoardRow]) -> None:
        """Take in the project as it is now. A shot may have been renamed, or a version renumbered."""
        self._found = {each.version.id: each for row in rows for each in row.versions}
        self._ever_listed.update(self._found)
        for played in self.shots:
            if found := self.found(played):
                played.item = replace(played.item, shot=found.shot, version=found.version)

    def learn(self, found: Assessment) -> None:
        """Take in the result of a change, which the session's listing will only show a moment later."""
        self._found[found.version.id] = found

    def see(self, played: PlayedShot) -> None:
        self.seen[played.version.id] = played.item

    def found(self, played: PlayedShot) -> Assessment | None:
        """Return where its version stands, or None if that has been removed or is still to be read."""
        return self._found.get(played.version.id)

    def earlier_fixes(self, played: PlayedShot) -> list[Fix]:
        """Return the open fixes that were asked of its earlier versions, from which `followed` is made."""
        found = self.found(played)
        return [fix for fix in found.ledger.open if fix.asked_in < found.version.ordinal] if found else []

    def is_removed(self, played: PlayedShot) -> bool:
        return played.version.id in self._ever_listed and played.version.id not in self._found

"""Changing the playlist while it plays: as the person asks, and as the project and its files change."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from core.task import Task
from core.usecases.dailies import Playlist, PlaylistItem, keep_cut_order
from core.usecases.originals import file_state
from ui.features.dailies.running_order import PlayedShot, read_shot
from ui.features.dailies.screening.player import DailiesPlayer
from ui.features.dailies.screening.shot_lines import NEWER
from ui.state.session import Session
from ui.widgets.looks import NOTE, WARNING

_WATCHED_AHEAD = 8  # How many shots' originals are looked at every few seconds.


class PlaylistChanges:
    def __init__(self, session: Session, player: DailiesPlayer) -> None:
        self._session, self._player, self._flash = session, player, player.viewer.flash
        session.shots_changed.connect(self._follow_project)
        session.rested.connect(self._look_at_originals)

    def step_version(self, by: int) -> None:
        played = self._player.current
        item, media = played.item, played.version.media
        beyond = [each for each in item.shot.versions if (each.ordinal - item.version.ordinal) * by > 0]
        if not beyond:
            self._flash.say(NOTE, f"{played.name} is its {'newest' if by > 0 else 'first'} version.")
            return
        version = beyond[0 if by > 0 else -1]
        # An edit's frames only fit a version that is numbered like the one that they were worked out for.
        alike = (version.media.kind, version.media.frames) == (media.kind, media.frames)
        self._read_again(
            played, replace(item, version=version) if alike else PlaylistItem(item.shot, version)
        )

    def move_shot(self, by: int) -> None:
        shots, place = list(self._player.order.shots), self._player.place
        shots.insert(max(place + by, 0), shots.pop(place))
        self._player.relist(shots)

    def rearrange(self, places: Sequence[int]) -> None:
        self._player.relist([self._player.order.shots[each] for each in places])

    def remove_shot(self) -> None:
        player = self._player
        shots, gone = player.order.shots, player.current
        if len(shots) == 1:
            self._flash.say(NOTE, "This is the only shot left. P chooses another playlist.")
            return
        player.go_to(shots[player.place + (-1 if gone is shots[-1] else 1)])
        player.relist([each for each in shots if each is not gone])
        self._flash.say(NOTE, f"Removed {gone.name} from the playlist.")

    def keep_order(self) -> None:
        order = self._player.order
        playlist = Playlist(order.title, tuple(each.item for each in order.shots))
        self._session.change(
            lambda workspace: keep_cut_order(workspace.project, playlist, workspace.person),
            lambda _: self._flash.say(NOTE, "This is now the cut order."),
        )

    def _follow_project(self) -> None:
        if not self._player.is_loaded:
            return
        order, current, name = self._player.order, self._player.current, self._player.current.name
        before = [(each.item, order.earlier_fixes(each)) for each in order.shots]
        order.follow(self._session.board)
        if current.name != name:
            self._flash.say(NOTE, f"{name} is now called {current.name}.")
        for played, (item, fixes) in zip(order.shots, before, strict=True):
            if order.is_removed(played):
                continue
            newer = played.newer
            has_arrived = newer is not None and all(each.id != newer.id for each in item.shot.versions)
            if newer and has_arrived:
                text = f"{played.item.shot.name} {newer.label} has arrived."
                self._flash.say(NEWER, f"{text} The playlist keeps {played.version.label}.")
            # A new version may have overwritten the file, and the stored copy must then play instead.
            has_moved = has_arrived or item.version.media != played.version.media
            if has_moved or fixes != order.earlier_fixes(played):
                self._read_again(played, played.item)
        self._player.relist(order.shots)

    def _look_at_originals(self) -> None:
        """A render that is written over must not play under the name of the version that it replaced."""
        player = self._player
        if not (player.is_loaded and player.viewer.in_front and (workspace := self._session.workspace)):
            return
        near = player.order.shots[max(player.place - 1, 0) : player.place + _WATCHED_AHEAD]
        near = [each for each in near if not player.order.is_removed(each)]

        def look(task: Task) -> list[PlayedShot]:
            states = {each: file_state(workspace.project, each.version.media, task) for each in near}
            return [each for each, state in states.items() if state != each.media.state]

        def renew(changed: list[PlayedShot]) -> None:
            for each in changed:
                self._read_again(each, each.item)

        self._session.threads.reading.run_task(look, renew, self._session.complain)

    def _read_again(self, old: PlayedShot, item: PlaylistItem) -> None:
        """Put `item` in the place of `old`, or only renew its picture if it is the same version."""
        player = self._player

        def arrived(new: PlayedShot) -> None:
            if not (player.is_loaded and old in player.order.shots):
                return
            if new.version.id != old.version.id:
                player.swap(old, new)
                self._flash.say(NOTE, f"The playlist now has {new.name}.")
                return
            is_news = new.stand_in not in ("", old.stand_in)
            old.media, old.followed = new.media, new.followed
            player.relist(player.order.shots)
            if is_news and not old.newer:
                self._flash.say(WARNING, f"{new.name}: {new.stand_in}")

        if workspace := self._session.workspace:
            read = partial(read_shot, workspace.project, item)
            self._session.threads.reading.run_task(read, arrived, self._session.complain)

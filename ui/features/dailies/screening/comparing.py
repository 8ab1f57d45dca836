"""Comparing the shot on screen with its previous version, or with any other shot."""

from functools import partial

from core.errors import StoplineError
from core.usecases.dailies import PlaylistItem
from ui.features.dailies.running_order import PlayedShot, read_shot
from ui.features.dailies.screening.player import DailiesPlayer
from ui.shared.other_shot import OtherShotDialog
from ui.state.session import Session
from ui.widgets.looks import NOTE
from ui.widgets.viewer.source import ViewerSource


class DailiesComparison:
    """At most one shot has a B. It loops meanwhile, or the comparison would be gone at the next cut."""

    def __init__(self, session: Session, player: DailiesPlayer) -> None:
        self._session, self._player = session, player
        self._viewer, self._head = player.viewer, player.viewer.deck.playhead
        self._other: PlaylistItem | None = None
        self._source: ViewerSource | None = None
        self._began_loop = False
        player.turned.connect(self.stop)
        player.relisted.connect(self._show)

    def toggle(self) -> None:
        shot, version = self._player.current.item.shot, self._player.current.version
        if self._other:
            self.stop()
        elif previous := shot.version_before(version):
            self._compare(PlaylistItem(shot, previous))
        else:
            self._viewer.flash.say(NOTE, f"{shot.name} has no earlier version. Shift+Z compares other shots.")

    def choose(self) -> None:
        self._viewer.deck.hold()
        dialog = OtherShotDialog(self._viewer, self._session.shots, self._player.current.version.id)
        dialog.chosen.connect(lambda shot, version: self._compare(PlaylistItem(shot, version)))
        dialog.open()

    def stop(self) -> None:
        if self._other and (reel := self._viewer.deck.playlist):
            for place in range(len(reel.clips)):
                self._viewer.set_clip_comparison(place, None)
        if self._began_loop and self._head.at_cut == "loop":
            self._head.toggle_at_cut("loop")
        self._other, self._source, self._began_loop = None, None, False

    def _show(self) -> None:
        if self._source:
            self._viewer.set_clip_comparison(self._player.place, self._source)

    def _compare(self, other: PlaylistItem) -> None:
        def show(compared: PlayedShot) -> None:
            if other is self._other:
                self._source = compared.clip.source
                self._show()
                self._viewer.flash.say(NOTE, f"Comparing with {compared.name}. Z puts it away.")

        def failed(error: StoplineError) -> None:
            if other is self._other:
                self.stop()
            self._session.complain(error)

        if workspace := self._session.workspace:
            self._other = other
            if self._head.at_cut == "play on":
                self._began_loop = True
                self._head.toggle_at_cut("loop")
            self._session.threads.reading.run_task(partial(read_shot, workspace.project, other), show, failed)

"""Looking after originals: relinking those that moved, overriding their decoding, and keeping copies."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.project import Media
from core.usecases.importing import override_decode
from core.usecases.originals import decode_options, relink_folder, set_playable_copies
from ui.features.media.decode_dialog import DecodeDialog
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.parts import Offer
from ui.widgets.prompts import Chooser
from ui.widgets.wording import counted, listed


class MediaCommands:
    def __init__(self, window: QWidget, session: Session, work: Work, chooser: Chooser) -> None:
        self._window, self._session, self._work, self._chooser = window, session, work, chooser

    def relink(self) -> None:
        def report(outcome: tuple[list[Media], list[Media]]) -> None:
            found, lost = outcome
            if found:
                self._session.remark(f"Relinked {counted(len(found), 'original')}.")
            if lost:
                names = listed(each.name for each in lost)
                problem = f"That folder holds no exact copy, under the same name, of {names}."
                self._session.complain(problem, Offer("Try another folder…", self.relink))
            if not (found or lost):
                self._session.remark("Nothing was missing.")

        def search(folder: Path) -> None:
            self._work.chore(
                "Relinking", lambda space, task: relink_folder(space.project, folder, task), report
            )

        self._chooser.folder("Choose the folder that the renders moved to", search)

    def edit_decoding(self) -> None:
        view = self._session.view
        if not (view and view.own and (version := view.version)):
            return
        media = view.own.media
        if view.own.state != "ok":
            problem = f"{media.name} is {view.own.state}, and only an original can be decoded differently."
            self._session.complain(problem, Offer("Relink a folder…", self.relink))
            return
        dialog = DecodeDialog(media.path, decode_options(media.decode), self._window)

        def apply() -> None:
            options = dialog.options()
            self._work.chore(
                f"Decoding {media.name}",
                lambda space, task: override_decode(space.project, media.id, options, task, by=space.person),
                lambda _: self._work.review_changed(version),
            )

        dialog.accepted.connect(apply)
        dialog.open()

    def toggle_playable_copies(self) -> None:
        keep = not self._session.keeps_playable_copies
        self._work.chore(
            "Making playable copies",
            lambda space, task: set_playable_copies(space.project, keep, task, by=space.person),
            lambda refusals: self._session.complain(" ".join(refusals)) if refusals else None,
        )

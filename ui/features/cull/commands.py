"""Adding, auditing, picking, promoting and deleting a shot's candidates."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.project import Pick, Version
from core.usecases.importing import add_candidates, discard_candidates, pick_candidates, promote
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.prompts import STILLS_AND_FILMS, Chooser
from ui.widgets.text import ask
from ui.widgets.wording import counted, listed


class CullCommands:
    def __init__(self, window: QWidget, session: Session, work: Work, chooser: Chooser) -> None:
        self._window, self._session, self._work, self._chooser = window, session, work, chooser

    def choose_files(self) -> None:
        self._chooser.files("Add candidates", STILLS_AND_FILMS, self.add)

    def choose_folder(self) -> None:
        self._chooser.folder("Add a folder of candidates", lambda folder: self.add([folder]))

    def add(self, paths: Sequence[Path]) -> None:
        shot, post = self._session.shot, self._session.threads.long.post
        if shot is None or not paths:
            return

        def arrived(candidate: Version) -> None:
            self._session.refresh()
            if shot.revision_id and not candidate.review:
                self._work.audit([candidate.id], unasked=True)

        def report(problems: list[str]) -> None:
            for problem in problems:
                self._session.complain(problem)

        self._work.chore(
            f"Adding {listed((path.name for path in paths), 1)}",
            lambda space, task: add_candidates(
                space.project, shot.id, paths, space.person, task, lambda each: post(partial(arrived, each))
            ),
            report,
        )

    def pick(self, candidates: Sequence[Version], pick: Pick) -> None:
        self._session.change(lambda space: pick_candidates(space.project, candidates, pick, space.person))

    def promote(self, candidate: Version) -> None:
        def promoted(version: Version) -> None:
            self._session.select(version.shot_id, version.id)
            self._session.remark(f"{candidate.media.name} is now {version.label}.")
            self._work.review_changed(version)

        self._session.change(lambda space: promote(space.project, candidate), promoted)

    def delete(self, candidates: Sequence[Version]) -> None:
        title = f"Delete {counted(len(candidates), 'candidate')}?"
        about = "The project's copies of them go too. No render is deleted."
        discard = partial(discard_candidates, takes=candidates)
        ask(self._window, title, about, "Delete", lambda: self._session.change(discard))

"""Bringing files in, and following those that move or are read differently."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from core.media.decoder import MEDIA_SUFFIXES
from core.project.records import Media, Version
from core.project.storage.identity import SUFFIX
from core.spec.read import BRIEF_SUFFIXES
from core.task import Task
from core.usecases.importing.dropped_files import with_frames_joined
from core.usecases.importing.versions import add_overwritten, add_reference, override_decode
from core.usecases.originals.copies import set_playable_copies
from core.usecases.originals.files import decode_options, relink_folder
from core.usecases.reviewing.workspace import Workspace
from ui.features.importing.drops import Drop, DropResult, take_in
from ui.features.media.decode_dialog import DecodeDialog
from ui.features.spec.commands import SpecCommands
from ui.features.verdict.commands import ReviewCommands
from ui.state.projects import ProjectCommands
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.parts import Offer
from ui.widgets.prompts import Chooser, file_kinds
from ui.widgets.wording import counted, listed

_RENDERS = file_kinds("Stills and films", MEDIA_SUFFIXES)
_BRIEFS = file_kinds("Briefs", BRIEF_SUFFIXES)
_BOTH = file_kinds("Renders and briefs", (*MEDIA_SUFFIXES, *BRIEF_SUFFIXES))


class FileCommands:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        work: Work,
        chooser: Chooser,
        projects: ProjectCommands,
        specs: SpecCommands,
        reviews: ReviewCommands,
    ) -> None:
        self._window, self._session, self._work, self._chooser = window, session, work, chooser
        self._projects, self._specs, self._reviews = projects, specs, reviews
        self._unnamed: frozenset[str] = frozenset()
        self._earlier: frozenset[str] = frozenset()

    def drop(self, paths: Sequence[Path], *, into_current: bool = False) -> None:
        """Projects, renders and briefs, in any mixture."""
        projects = [path for path in paths if path.suffix.lower() == SUFFIX]
        add = partial(self._add, [path for path in paths if path not in projects], into_current)
        if len(projects) > 1:
            self._session.complain("A window holds one project. Drop only one.")
        elif projects:
            self._session.open(projects[0], add)
        elif paths:
            self._projects.with_one(add)

    def paste(self) -> None:
        """Copied files are added as dropped ones are, and copied text is drafted from."""
        copied = QApplication.clipboard().mimeData()
        if files := [Path(url.toLocalFile()) for url in copied.urls() if url.isLocalFile()] if copied else []:
            self.drop(files)
        elif text := QApplication.clipboard().text().strip():
            self._projects.with_one(partial(self._specs.edit, text))
        else:
            self._session.complain("There is nothing to paste. Copy a brief's text or its file first.")

    def choose_files(self) -> None:
        self._chooser.files("Add renders and briefs", _BOTH, self.drop)

    def choose_folder(self) -> None:
        self._chooser.folder("Add a folder or a sequence", lambda folder: self.drop([folder]))

    def choose_versions(self) -> None:
        self._chooser.files("Add a version", _RENDERS, partial(self.drop, into_current=True))

    def choose_brief(self) -> None:
        self._chooser.file("Choose a brief", _BRIEFS, lambda path: self.drop([path], into_current=True))

    def choose_references(self) -> None:
        self._chooser.files("Add a reference", _RENDERS, self.add_references)

    def add_references(self, paths: Sequence[Path]) -> None:
        shot_id = self._session.choice.shot_id

        def add(path: Path, workspace: Workspace, task: Task) -> Media:
            return add_reference(workspace.project, shot_id, path, task, by=workspace.person)

        def show(reference: Media) -> None:
            if self._session.choice.shot_id == shot_id:
                self._session.compare_with(reference.id)

        for path in with_frames_joined(paths):
            self._work.chore(f"Adding {path.name}", partial(add, path), show)

    def add_overwritten(self) -> None:
        if version := self._session.version:
            self._work.chore(
                f"Adding {version.media.name}",
                lambda space, task: add_overwritten(space.project, version.id, task, maker=space.person),
                self._show_and_review,
            )

    def relink(self) -> None:
        def report(outcome: tuple[list[Media], list[Media]]) -> None:
            found, lost = outcome
            if found or not lost:
                self._session.remark(
                    f"Relinked {counted(len(found), 'original')}." if found else "Nothing was missing."
                )
            if lost:
                names = listed(each.name for each in lost)
                again = Offer("Try another folder…", self.relink)
                self._session.complain(
                    f"That folder holds no file with the name and the bytes of {names}.", again
                )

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
        if view.own.file != "ok":
            problem = f"{media.name} is {view.own.file}, and only an original can be decoded differently."
            self._session.complain(problem, Offer("Relink a folder…", self.relink))
            return
        dialog = DecodeDialog(media.path, decode_options(media.decode), self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def apply() -> None:
            options = dialog.options()
            self._work.chore(
                f"Decoding {media.name}",
                lambda space, task: override_decode(space.project, media.id, options, task, by=space.person),
                lambda _: self._reviews.start_for_version(version),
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

    def _add(self, paths: Sequence[Path], into_current: bool) -> None:
        if not paths:
            return
        drop = Drop(paths, self._session.shot, into_current, self._unnamed, self._earlier)
        post = self._session.threads.long.post
        shown: Version | None = None

        def arrived(version: Version) -> None:
            nonlocal shown
            # The screen goes to the first shot's newest version, unless a person has looked elsewhere since.
            if shown is None or (shown.shot_id, shown.id) == (
                version.shot_id,
                self._session.choice.version_id,
            ):
                shown = version
                self._show_and_review(version)
            else:
                self._reviews.start_for_version(version)

        self._work.chore(
            f"Adding {listed((path.name for path in paths), 1)}",
            lambda space, task: take_in(space, drop, task, lambda version: post(partial(arrived, version))),
            self._report,
        )

    def _show_and_review(self, version: Version) -> None:
        self._session.refresh()
        self._session.select(version.shot_id, version.id)
        self._reviews.start_for_version(version)

    def _report(self, outcome: DropResult) -> None:
        self._unnamed = self._unnamed.difference(outcome.given_versions).union(outcome.unnamed)
        self._earlier = frozenset(outcome.given_versions)
        briefed = [
            *outcome.given_spec,
            *filter(None, (each.shot_id for each in outcome.loose_briefs.values())),
        ]
        if briefed and not outcome.given_versions and self._session.choice.shot_id not in briefed:
            self._session.select(briefed[0])
        self._reviews.start_for_spec(outcome.given_spec)
        for remark in outcome.remarks:
            self._session.remark(remark)
        for problem in outcome.problems:
            self._session.complain(problem)
        for path, loose in outcome.loose_briefs.items():
            draft = partial(self._specs.edit, path, loose.shot_id)
            self._session.complain(loose.why, Offer("Draft a spec from it…", draft))

"""The page that dailies end on: each artist's decisions and notes, to copy or to save."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from core.files import check_replaceable, written_whole
from core.usecases.dailies import (
    NO_ARTIST,
    ArtistSummary,
    DailiesSummary,
    SummedShot,
    summary_text,
    summed_lines,
    tally_of,
)
from ui.shared.key_button import key_button
from ui.state.looks import decision_look
from ui.state.session import Session
from ui.widgets.actions import ActionTable
from ui.widgets.looks import StateLook
from ui.widgets.parts import Growing, Scroller, beside, clear, column, frame, row
from ui.widgets.prompts import Chooser, file_kinds
from ui.widgets.text import ElidedLabel, button, label
from ui.widgets.theme import colours
from ui.widgets.wording import counted, dotted, listed

_UNDECIDED = StateLook("No decision", "circle-outline", colours.FAINT)


class DailiesSummaryView(QWidget):
    def __init__(self, session: Session, chooser: Chooser, table: ActionTable) -> None:
        super().__init__()
        self._session, self._chooser = session, chooser
        self.summary = DailiesSummary("", ())
        self._title, self._tally = ElidedLabel(style="title"), label(role="muted", wrap=True)
        self._done = label(role="good", wrap=True)
        self._cards = Scroller(spacing=10, margins=(0, 8, 8, 8))
        key = partial(key_button, table)
        self.client_page = key("page of approved", "Client’s page…", "carry-on")
        self.client_page.setToolTip("A page of the approved shots, for the client to play and answer")
        share = key("copy summary", "Copy all", "carry-on"), key("save summary", "Save…", "carry-on")
        ways = {"shot before": "Back to the shots", "undo decision": "Undo the last decision"}
        ways["another playlist"] = "Another playlist"
        leave = column(*(key(name, text, "quiet-key") for name, text in ways.items()), spacing=0)
        side = frame(column(*share, self.client_page, leave, self._done, None, margins=(0, 6, 0, 0)))
        side.setFixedWidth(260)
        middle = frame(column(self._title, self._tally, Growing(self._cards), spacing=4))
        middle.setMaximumWidth(820)
        page = row(None, middle, side, None, spacing=20, margins=(24, 20, 24, 8))
        page.setStretchFactor(middle, 20)
        self.setLayout(page)
        self.setFocusProxy(self._cards)

    @property
    def has_approvals(self) -> bool:
        decisions = (shot.decision for artist in self.summary.artists for shot in artist.shots)
        return any(each and each.kind == "approved" for each in decisions)

    def wait_for(self, title: str) -> None:
        self.show_summary(DailiesSummary(title, ()), ())
        self._tally.setText("Summing up…")

    def show_summary(self, summary: DailiesSummary, unseen: Sequence[str]) -> None:
        is_same, self.summary = summary == self.summary, summary
        self._title.setText(f"Dailies: {summary.title}")
        shots = [shot for artist in summary.artists for shot in artist.shots]
        left = f"Not seen: {listed(unseen, 6)}" if unseen else ""
        self._tally.setText(dotted(f"{counted(len(shots), 'shot')} seen", tally_of(shots), left))
        self.client_page.setEnabled(self.has_approvals)
        if is_same:
            return
        self._done.clear()
        clear(self._cards.body)
        for artist in summary.artists:
            self._cards.body.addWidget(self._card(artist))

    def copy(self, artist: ArtistSummary | None = None) -> None:
        QGuiApplication.clipboard().setText(summary_text(artist or self.summary))
        self._done.setText(f"Copied for {artist.artist or NO_ARTIST}." if artist else "Copied for everyone.")

    def save(self) -> None:
        text = summary_text(self.summary) + "\n"

        def write(path: Path) -> None:
            check_replaceable(path)
            with written_whole(path) as scratch:
                scratch.write_text(text, encoding="utf-8")

        def chosen(path: Path) -> None:
            saved = partial(self._done.setText, f"Saved as {path.name}.")
            self._session.threads.writing.run(partial(write, path), lambda _: saved(), self._session.complain)

        kinds, name = file_kinds("Text", [".txt"]), f"Dailies {self.summary.title}"
        self._chooser.new_file("Save the summary", kinds, ".txt", self._chooser.replacing(chosen), name)

    def _card(self, artist: ArtistSummary) -> QWidget:
        name = artist.artist or NO_ARTIST
        copy = button("Copy", partial(self.copy, artist), icon_name="content-copy")
        copy.setAccessibleName(f"Copy for {name}")
        tally = label(tally_of(artist.shots), "small", "faint")
        head = row(ElidedLabel(name, "heading"), tally, None, copy, spacing=12)
        return frame(column(head, *map(_shot, artist.shots), margins=(14, 10, 12, 12)), "card")


def _shot(shot: SummedShot) -> QLayout:
    head, *notes = summed_lines(shot)
    look = decision_look(shot.decision) if shot.decision else _UNDECIDED
    return beside(look, _words(head), *(_words(each, "muted") for each in notes))


def _words(text: str, role: str = "") -> QLabel:
    made = label(text.strip(), role=role, wrap=True)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made

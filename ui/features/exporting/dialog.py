"""The dialog in which a person chooses what to export and sees a preview."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from core.errors import StoplineError
from core.project import Project, Shot, Version
from core.reports import FORMATS, TABLES
from core.usecases.exporting import Export
from ui.features.exporting.preview import MOST_SHOTS, ExportSample, Preview, sample_of
from ui.shared.forms import captioned, choice
from ui.widgets.background import Background
from ui.widgets.parts import Dialog, column, frame, row
from ui.widgets.text import button, label

_TYPING_MILLISECONDS = 150


class ExportDialog(Dialog):
    chosen = Signal(Export, str)  # The text is a name to suggest for the file.
    client_page_wanted = Signal(list)  # The ids of the shots. It is empty for the whole project.

    def __init__(
        self,
        parent: QWidget,
        project: Project,
        shot: Shot,
        version: Version | None,
        *,
        lead: bool,
        whole: bool,
    ) -> None:
        """Start with the project chosen if `whole` is set, and otherwise with the version or the shot."""
        super().__init__(parent, "Export", (1040, 700))
        self._project, self.background = project, Background(self)
        self._scopes: list[tuple[str, str | None, str | None]] = [
            (shot.name, shot.id, None),
            (project.path.stem, None, None),
        ]
        titles = [f"The shot {shot.name}", "The whole project"]
        if version:
            self._scopes.insert(0, (f"{shot.name}_{version.label}", shot.id, version.id))
            titles.insert(0, f"{shot.name} {version.label}")
        self.scope = choice(titles, titles[-1 if whole else 0])
        self.format = choice(each.label for each in FORMATS.values())
        for place, each in enumerate(FORMATS.values()):
            self.format.setItemData(place, each.description, Qt.ItemDataRole.ToolTipRole)
        self.audience = choice(("Artist: no scores", "Lead: with scores"))
        self.audience.setCurrentIndex(lead)
        self.table = choice(TABLES, "fixes")
        self.start = QLineEdit(placeholderText="The film's own")
        self.preview, self.notices = Preview(), label(style="small", role="muted", wrap=True)
        self.save = button("Export…", self._choose, "primary")
        self._options = {
            field: frame(captioned(caption, field))
            for caption, field in (
                ("What", self.scope),
                ("Format", self.format),
                ("For", self.audience),
                ("A row for each of the", self.table),
                ("The timeline starts at", self.start),
            )
        }
        side = frame(
            column(
                label("Export", "heading"),
                *self._options.values(),
                self.notices,
                None,
                label(
                    "These hold internal notes. A client gets a page of their own.",
                    "small",
                    "muted",
                    wrap=True,
                ),
                button("Make the client’s page…", self._want_client_page),
                row(None, button("Cancel", self.reject), self.save),
                spacing=12,
                margins=(20, 18, 18, 18),
            )
        )
        side.setFixedWidth(290)
        self.setLayout(row(side, self.preview, spacing=0, margins=(0, 1, 1, 1)))
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._pause.timeout.connect(self._show_preview)
        for box in self.findChildren(QComboBox):
            box.currentIndexChanged.connect(self._changed)
        self.start.textChanged.connect(self._changed)
        self._changed()

    @property
    def wanted(self) -> Export:
        _, shot_id, version_id = self._scopes[self.scope.currentIndex()]
        timed = not self._options[self.start].isHidden()
        return Export(
            format=list(FORMATS)[self.format.currentIndex()],
            shot_id=shot_id,
            version_id=version_id,
            audience="lead" if self.audience.currentIndex() else "artist",
            table=TABLES[self.table.currentIndex()],
            start_timecode=self.start.text().strip() or None if timed else None,
        )

    def _changed(self) -> None:
        needs = FORMATS[self.wanted.format].needs
        for need, field in (("audience", self.audience), ("table", self.table), ("start", self.start)):
            self._options[field].setVisible(need in needs)
        self.save.setEnabled(False)
        self._pause.start()

    def _show_preview(self) -> None:
        wanted = self.wanted
        if self.preview.currentWidget() is self.preview.message:
            self.preview.say("Making the preview…", None)
        self.background.run_task(
            lambda task: sample_of(self._project, wanted, task), self._show, self._refuse, key="preview"
        )

    def _show(self, sample: ExportSample) -> None:
        self.preview.show_sample(sample)
        partial = [f"The preview has up to {MOST_SHOTS} shots."] if self.wanted.shot_id is None else []
        self.notices.setText("\n\n".join([*sample.notices, *partial]))
        self.save.setEnabled(not self._pause.isActive())

    def _refuse(self, error: StoplineError) -> None:
        self.preview.say(str(error))
        self.notices.clear()
        # A whole project may still be exported, since its films may come after the shots in the preview.
        self.save.setEnabled(self.wanted.shot_id is None)

    def _want_client_page(self) -> None:
        shot_id = self.wanted.shot_id
        self.reject()
        self.client_page_wanted.emit([shot_id] if shot_id else [])

    def _choose(self) -> None:
        self.chosen.emit(self.wanted, self._scopes[self.scope.currentIndex()][0])
        self.accept()

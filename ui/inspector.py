"""The right of the window: the verdict, or why there is none yet, above the tabs of evidence."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QProgressBar, QSplitter, QStackedWidget, QTabWidget

from ui.commands import Commands
from ui.notices import no_verdict, verdict_notices
from ui.session import Session
from ui.tabs.calls import CallsTab
from ui.tabs.inventory import InventoryTab
from ui.tabs.media import MediaTab
from ui.tabs.spec import SpecTab
from ui.text import literal
from ui.verdict.fields import Column
from ui.verdict.panel import VerdictPanel
from ui.view import View
from ui.viewer.viewer import Viewer
from ui.widgets import EmptyView, Offer
from ui.wording import conformance, coverage, dotted, model_name, when
from ui.work import Work


class Inspector(QSplitter):
    def __init__(self, session: Session, work: Work, commands: Commands, viewer: Viewer) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.setObjectName("inspector")
        self._session, self._work, self._commands = session, work, commands
        self.spec = SpecTab(Offer("Edit…", commands.specs.edit))
        self.inventory = InventoryTab()
        self.calls = CallsTab()
        self.media = MediaTab(Offer("Override…", commands.files.edit_decoding))
        self.tabs = QTabWidget()
        for tab, title in (
            (self.spec, "Spec"),
            (self.inventory, "Inventory"),
            (self.calls, "Calls"),
            (self.media, "Media"),
        ):
            self.tabs.addTab(tab, title)

        self.verdict = VerdictPanel(viewer, self.inventory)
        self.waiting = EmptyView()
        self._progress = QProgressBar(maximum=1000)
        self.waiting.body.addSpacing(4)
        self.waiting.body.addWidget(self._progress)
        self._top = QStackedWidget()
        self._top.addWidget(self.waiting)
        self._top.addWidget(self.verdict)
        self.addWidget(self._top)
        self.addWidget(self.tabs)
        self.setStretchFactor(0, 3)
        self.setStretchFactor(1, 2)
        self.setSizes([500, 200])
        self.setMinimumWidth(380)

        self._history = QMenu(self)
        self._history.aboutToShow.connect(self._list_reviews)
        self.verdict.headline.history.setMenu(self._history)
        self.verdict.headline.models_chosen.connect(lambda: self.tabs.setCurrentWidget(self.calls))
        self.verdict.inventory_wanted.connect(lambda: self.tabs.setCurrentWidget(self.inventory))
        self.verdict.override_asked.connect(self.override)
        self.media.frame_chosen.connect(viewer.go_to)
        work.changed.connect(self._show_progress)
        commands.preferences.changed.connect(self._show_progress)

    def show_view(self, view: View) -> None:
        detail = view.detail
        own = other = None
        if view.version and detail and detail.result:
            own = Column(view.version.label, detail, detail.result)
            if view.beside and view.beside[1].result:
                on_screen = view.compared is not None and view.compared.media.id == view.beside[0].id
                other = Column(view.beside[0].label, view.beside[1], view.beside[1].result, on_screen)
        self.verdict.show_reviews(own, other)
        self._top.setCurrentWidget(self.verdict if own else self.waiting)
        self.spec.show_revision(view.revision)
        self.calls.show_calls(view.calls, view.usage, view.project_usage)
        if view.own:
            self.media.show_media(view.own.media, view.own.info, view.evidence, view.changes)
        self.tabs.setTabEnabled(self.tabs.indexOf(self.media), view.own is not None)
        self._show_progress()

    def override(self) -> None:
        if self.verdict.detail and self.verdict.field:
            self._commands.reviews.override(self.verdict.detail.review, self.verdict.field)

    def _show_progress(self) -> None:
        view = self._session.view
        if view is None:
            return
        job = self._work.job_of(view.version)
        if self.verdict.detail:
            self.verdict.notices.show_notices(verdict_notices(view, self._work, self._commands))
        else:
            title, notice = no_verdict(view, self._work, self._commands)
            self.waiting.say(notice.state, title, notice.text, *notice.offers)
            self._progress.setVisible(job is not None and job.state == "running")
            self._progress.setValue(round(job.fraction * 1000) if job else 0)

    def _list_reviews(self) -> None:
        self._history.clear()
        version, shown = self._session.view and self._session.view.version, self.verdict.detail
        for review in version.reviews if version else ():
            if summary := review.summary:
                figures = f"{summary.recommendation}, {conformance(summary)}, {coverage(summary)}"
                action = self._history.addAction(
                    literal(dotted(when(review.at), model_name(review.models.observer), figures))
                )
                action.setCheckable(True)
                action.setChecked(shown is not None and review.id == shown.review.id)
                action.triggered.connect(partial(self._session.show_review, review.id))
        self._history.addSeparator()
        self._history.addAction(
            "Review again, asking the models afresh", lambda: self._commands.reviews.start(afresh=True)
        )

"""The right of the window: fixes, the audit and scores, above the tabs of evidence."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QProgressBar, QSplitter, QStackedWidget, QTabWidget, QWidget

from core.ledger.model import Fix
from ui.commands import Commands
from ui.lead.scores_panel import ScoresPanel
from ui.ledger.fixes_panel import FixesPanel
from ui.ledger.marks import markers_of, regions_of
from ui.notices import no_verdict, verdict_notices
from ui.session import Session
from ui.tabs.calls import CallsTab
from ui.tabs.inventory import InventoryTab
from ui.tabs.media import MediaTab
from ui.tabs.spec import SpecTab
from ui.text import literal
from ui.verdict.fields import Column
from ui.verdict.marks import findings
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
        self._session, self._work, self._commands, self._viewer = session, work, commands, viewer
        self._lead = False
        # The tab that stills open on, and the one that films do, until a person chooses another.
        self._front_for: dict[bool, QWidget] = {}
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
        self.audit = QStackedWidget()
        self.audit.addWidget(self.waiting)
        self.audit.addWidget(self.verdict)
        self.fixes, self.scores = FixesPanel(work, commands), ScoresPanel(commands.rulings.override_score)
        self.judges = QTabWidget()
        for panel, title in ((self.fixes, "Fixes"), (self.audit, "Audit"), (self.scores, "Scores")):
            self.judges.addTab(panel, title)
        self.addWidget(self.judges)
        self.addWidget(self.tabs)
        self.setStretchFactor(0, 3)
        self.setStretchFactor(1, 2)
        self.setSizes([530, 170])
        self.setMinimumWidth(380)

        self._history = QMenu(self)
        self._history.aboutToShow.connect(self._list_reviews)
        self.verdict.headline.history.setMenu(self._history)
        self.verdict.headline.models_chosen.connect(lambda: self.tabs.setCurrentWidget(self.calls))
        self.verdict.inventory_wanted.connect(lambda: self.tabs.setCurrentWidget(self.inventory))
        self.verdict.override_asked.connect(self.override)
        self.media.frame_chosen.connect(viewer.go_to)
        self.scores.frame_chosen.connect(viewer.go_to)
        self.fixes.fix_changed.connect(self._go_to_fix)
        self.judges.tabBarClicked.connect(lambda place: self._bring_forward(self.judges.widget(place)))
        self.judges.currentChanged.connect(self._mark_picture)
        viewer.marker_chosen.connect(self._choose_marker)
        work.changed.connect(self._show_progress)
        commands.preferences.changed.connect(self._show_progress)

    def set_lead(self, lead: bool) -> None:
        self._lead = lead
        if self._session.view:
            self.show_view(self._session.view)

    def show_fix(self, fix: Fix) -> None:
        self._bring_forward(self.fixes)
        self.fixes.choose(fix.key)
        if fix.frame is not None:
            self._viewer.go_to(fix.frame)

    def show_view(self, view: View) -> None:
        self._show_judges(view)
        detail = view.detail
        own = other = None
        if view.version and detail and detail.result:
            own = Column(view.version.label, detail, detail.result)
            if view.beside and view.beside[1].result:
                on_screen = view.compared is not None and view.compared.media.id == view.beside[0].id
                other = Column(view.beside[0].label, view.beside[1], view.beside[1].result, on_screen)
        self.verdict.show_reviews(own, other)
        self.audit.setCurrentWidget(self.verdict if own else self.waiting)
        self.spec.show_revision(view.revision)
        calls, usage = view.calls, view.usage
        if self._lead and view.progress:
            calls, usage = calls + view.progress.film_calls, usage + view.progress.film_usage
        self.calls.show_calls(calls, usage, view.project_usage)
        if view.own:
            self.media.show_media(view.own.media, view.own.info, view.evidence, view.changes)
        self.tabs.setTabEnabled(self.tabs.indexOf(self.media), view.own is not None)
        self._show_progress()
        self._mark_picture()

    def override(self) -> None:
        if self.verdict.detail and self.verdict.field:
            self._commands.reviews.override(self.verdict.detail.review, self.verdict.field)

    def _show_judges(self, view: View) -> None:
        found = view.progress.assessment if view.progress else None
        self.fixes.show_progress(view.progress)
        self.scores.show_scores(found if self._lead else None)
        # With no spec the audit is no judge, but its tab says how to give the shot one.
        audited = not found or "audit" in found.judges or view.shot.revision_id is None
        panels: dict[QWidget, bool] = {
            self.fixes: found is not None,
            self.audit: audited,
            self.scores: self._lead and found is not None and "film" in found.judges,
        }
        for panel, shown in panels.items():
            self.judges.setTabVisible(self.judges.indexOf(panel), shown)
        left = len(found.ledger.open) if found else 0
        self.judges.setTabText(self.judges.indexOf(self.fixes), f"Fixes  {left}" if left else "Fixes")
        usual = self.audit if _is_still(view) else self.fixes
        chosen = self._front_for.get(_is_still(view), usual)
        self.judges.setCurrentWidget(chosen if panels[chosen] else usual)
        self.verdict.set_in_front(self.judges.currentWidget() is self.audit)

    def _bring_forward(self, panel: QWidget | None) -> None:
        if panel and self._session.view:
            self._front_for[_is_still(self._session.view)] = panel
            self.judges.setCurrentWidget(panel)

    def _mark_picture(self) -> None:
        """The timeline and the boxes follow the tab in front."""
        view, auditing = self._session.view, self.judges.currentWidget() is self.audit
        result = view.detail.result if view and view.detail else None
        self.verdict.set_in_front(auditing)
        if auditing:
            self._viewer.set_markers(findings(result) if result else [])
            if not result:
                self._viewer.set_regions()
        else:
            artist = view.progress.artist if view and view.progress else None
            self._viewer.set_markers(markers_of((*artist.to_fix, *artist.suggestions)) if artist else [])
            self._viewer.set_regions(regions_of(self.fixes.fix))

    def _choose_marker(self, key: str) -> None:
        if self.judges.currentWidget() is self.audit:
            self.verdict.choose(key)
        else:
            self._bring_forward(self.fixes)
            self.fixes.choose(key)

    def _go_to_fix(self) -> None:
        self._mark_picture()
        if (fix := self.fixes.fix) and fix.frame is not None:
            self._viewer.go_to(fix.frame)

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


def _is_still(view: View) -> bool:
    return view.version is None or view.version.media.kind == "still"

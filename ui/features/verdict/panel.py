"""The panel that shows a finished audit and keeps track of which field is open."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.judges.audit import AuditResult, FieldVerdict, Inventory, Line
from core.project import ReviewDetail
from ui.features.verdict.field_detail import FieldDetail, shown_frame
from ui.features.verdict.fields import Column, FieldList
from ui.features.verdict.headline import Headline
from ui.features.verdict.inventory import InventoryTab
from ui.features.verdict.marks import audit_of, regions_of_field, regions_of_lines
from ui.widgets.looks import NOTE
from ui.widgets.parts import Notice, Notices, Offer, column
from ui.widgets.viewer.viewer import Viewer


class VerdictPanel(QWidget):
    """An audit's result. Choosing a field opens it, lists its lines in `inventory` and boxes them in
    `viewer`."""

    override_asked = Signal()
    checklist_wanted = Signal(str)  # The field to start at, or "" for the first that is left.
    inventory_wanted = Signal()
    field_changed = Signal()

    def __init__(self, viewer: Viewer, inventory: InventoryTab) -> None:
        super().__init__()
        self._viewer, self._inventory = viewer, inventory
        self._own: Column | None = None
        self._other: Column | None = None
        self._frame: int | None = None
        # The open field is kept by id, so that it stays open from version to version.
        self._field_id: str | None = None
        self._chosen_by_a_person = False
        self._in_front = True
        self.headline, self.notices, self.fields = Headline(), Notices(), FieldList()
        self._narrowed = Notices()
        body = column(self.headline, self.notices, self._narrowed, spacing=0)
        body.addWidget(self.fields, 1)
        self.setLayout(body)
        self.headline.field_chosen.connect(self.choose)
        self.headline.checklist_wanted.connect(lambda: self.checklist_wanted.emit(""))
        self.headline.explained.connect(self._narrow)
        self.fields.chosen.connect(self.choose)
        viewer.frame_changed.connect(self._follow_frame)
        inventory.line_chosen.connect(self._box)

    @property
    def detail(self) -> ReviewDetail | None:
        return self._own.detail if self._own else None

    @property
    def field(self) -> FieldVerdict | None:
        return self._own.field_with(self._field_id) if self._own else None

    def set_in_front(self, in_front: bool) -> None:
        """Record whether the panel is in front. Only then does it mark the picture and move the playhead."""
        if in_front != self._in_front:
            self._in_front = in_front
            self._open()

    def show_reviews(self, own: Column | None, other: Column | None, *, is_opening: bool = False) -> None:
        """A shot that `is_opening` stays on its first frame, whatever its review found."""
        if (own, other) == (self._own, self._other):
            return
        first = self._own is None and not is_opening
        same_review = own and self._own and own.detail.review.id == self._own.detail.review.id
        self._own, self._other = own, other
        if own:
            if not same_review:
                self._frame = None
                if not self._chosen_by_a_person or self.field is None:
                    self._field_id = _field_to_fix(own.result)
            self.headline.show_result(own.detail, own.result, own.faults, checkable=own.checkable)
            self.headline.show_grounds(own.grounds)
            self._narrow()
            # If nobody has moved the playhead yet, go to what is wrong. The first frame is often black.
            head = self._viewer.deck.playhead
            unmoved = first and self._in_front and not (head.index or head.speed)
            if unmoved and self.field and self._frame is not None:
                self._viewer.go_to(self._frame)
        else:
            self._inventory.show_inventory(Inventory(), None, "", ())

    def choose(self, name: str, frame: int | None = None) -> None:
        """Open a field, by default on the first frame that decided it. An empty name closes it."""
        self._chosen_by_a_person = True
        fields = self._own.result.fields if self._own else ()
        field = next((each for each in fields if each.field.name == name), None)
        self._field_id, self._frame = field.field.id if field else None, frame
        if field and name not in self.fields.rows:
            self._narrow()
        else:
            self._open()
        self.field_changed.emit()
        if field:
            self.inventory_wanted.emit()
            # A fault has frames of its own, and a fact such as the codec has none.
            shown = next(iter(field.frames), None) if field.of_the_file and frame is None else self._frame
            if shown is not None:
                self._viewer.go_to(shown)

    def _narrow(self, names: tuple[str, ...] | None = None, why: str = "") -> None:
        if self._own:
            notice = Notice(NOTE, why, (Offer("Show all", self._narrow),))
            self._narrowed.show_notices([notice] if why else [])
            self.fields.show_fields(self._own, self._other, names)
            self._open()

    def _open(self) -> None:
        detail, field = self.detail, self.field
        if detail is None:
            return
        shown = field and shown_frame(field, self._frame)
        audit = audit_of(detail, shown.frame if shown else self._frame) or detail.frames[0]
        self._frame = audit.frame
        name = field.field.name if field else ""
        self._inventory.show_inventory(audit.inventory, audit.frame, name, shown.lines if shown else ())
        opened = self._field_detail(detail, field) if field and name in self.fields.rows else None
        self.fields.open_field(name, opened)
        if not self._in_front:
            return
        beside = self._other.field_with(self._field_id) if self._other and self._other.on_screen else None
        self._viewer.set_regions(
            a=regions_of_field(detail, field) if field else [],
            b=regions_of_field(self._other.detail, beside) if self._other and beside else [],
        )

    def _field_detail(self, detail: ReviewDetail, field: FieldVerdict) -> FieldDetail:
        name = field.field.name
        overrides = [kept for kept in detail.overrides if kept.override.field == name]
        opened = FieldDetail(field, self._frame, overrides, checkable=bool(self._own and self._own.checkable))
        opened.checklist_wanted.connect(lambda: self.checklist_wanted.emit(name))
        opened.frame_chosen.connect(lambda frame: self.choose(name, frame))
        opened.lines_chosen.connect(self._show_lines)
        opened.override_asked.connect(self.override_asked)
        return opened

    def _show_lines(self, numbers: tuple[int, ...]) -> None:
        if self.detail and (audit := audit_of(self.detail, self._frame)):
            self._inventory.show_inventory(audit.inventory, audit.frame, "The claim", numbers)
            lines = [line for number in numbers if (line := audit.inventory.line(number))]
            self._box(*lines)
            self.inventory_wanted.emit()

    def _box(self, *lines: Line) -> None:
        self._viewer.set_regions(a=regions_of_lines(lines, self._frame), b=[])
        if self._frame is not None:
            self._viewer.go_to(self._frame)

    def _follow_frame(self, frame: int) -> None:
        """Show what was seen on a sampled frame when the playhead lands on it."""
        if self.detail and frame != self._frame and audit_of(self.detail, frame):
            self._frame = frame
            self._open()


def _field_to_fix(result: AuditResult) -> str | None:
    return next((each.field.id for each in result.fields if each.field.name == result.reinforce), None)

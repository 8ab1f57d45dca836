"""The form that sets a shot's details, and how it is judged: by whom, against what, and with what masked."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLineEdit, QWidget

from core.judges import JUDGES
from core.judges.film import DIALS, Dial
from core.ledger import read_moment
from core.media import Box, Mask, MediaInfo, Span
from core.project import Shot, ShotSetup
from core.usecases.reviewing import Workspace
from core.usecases.shots import edit_details, save_setup
from ui.features.shots.details_fields import DetailsFields
from ui.shared.check_levels import CheckLevels
from ui.shared.forms import Form, choice
from ui.shared.judge_boxes import JudgeBoxes
from ui.state.session import Session
from ui.widgets.parts import column, frame, row
from ui.widgets.text import ElidedLabel, button, label


class MaskRow(QFrame):
    def __init__(self, mask: Mask) -> None:
        super().__init__()
        self._region = box = mask.region
        span = f"{mask.frames.first}-{mask.frames.last}" if mask.frames else ""
        self.frames = QLineEdit(span, placeholderText="Every frame" if box else "Its frames, as 0-47")
        self.frames.setAccessibleName("Masked frames")
        what = "Slate"
        if box:
            what = f"Burn-in, {box.left:.0%}–{box.right:.0%} across and {box.top:.0%}–{box.bottom:.0%} down"
        self.setLayout(row(label(what), None, self.frames, button("Remove", self.hide, "flat")))

    def read(self, info: MediaInfo | None) -> Mask:
        if info is None or (self._region and not self.frames.text().strip()):
            return Mask(region=self._region)
        first, last = read_moment(self.frames.text(), info)
        return Mask(region=self._region, frames=Span(first=first, last=last or first))


class SetupForm(Form):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        shot: Shot,
        setup: ShotSetup,
        kinds: Sequence[str],
        info: MediaInfo | None,
        drawn: Box | None,
    ) -> None:
        """Build the form. `info` describes the film on screen, and `drawn` is the box around its drawing."""
        about = "A still is always audited, and is measured unless you turn the measurements off."
        super().__init__(parent, session, f"Set up {shot.name}", about, "Save")
        self.setMinimumWidth(620)
        self._shot, self._setup, self._info = shot, setup, info
        self.details = DetailsFields(shot)
        self.body.addWidget(self.details)
        self.judges = self.add("Judges", JudgeBoxes(setup.judges_on))
        self.checks = self.add("The measurements’ checks", CheckLevels(setup.checks, setup.project_checks))
        self.kind = self.add("Kind of film", choice(kinds, setup.kind, free=True))
        hint = "The reference library's films of this kind fill in for references that the shot lacks."
        self.body.addWidget(label(hint, "small", "faint", wrap=True))
        self.dials: dict[str, dict[Dial, QCheckBox]] = {}
        self._add_references()
        self._masks = column(spacing=4)
        self.masks: dict[MaskRow, Mask | None] = {}
        burn_in = button("Mask what I drew", lambda: self._add_mask(Mask(region=drawn)))
        slate = button("Mask a slate", lambda: self._add_mask(Mask()))
        burn_in.setEnabled(drawn is not None)
        slate.setEnabled(info is not None)
        hint = "The judges ignore what is masked. To mask a burn-in, draw round it first (D)."
        offers = row(slate, burn_in, None)
        self.add("Masks", frame(column(self._masks, offers, label(hint, "small", "faint", wrap=True))))
        for mask in setup.masks:
            self._add_mask(mask, kept=True)

    def read(self) -> Callable[[Workspace], None]:
        judges = self.judges.ticked
        dials = {
            reference: tuple(dial for dial, box in boxes.items() if box.isChecked())
            for reference, boxes in self.dials.items()
        }
        is_still_held_back = self._setup.film_judge_held_back and judges == self._setup.judges_on
        is_usual = is_still_held_back or judges == (self._setup.project_judges or tuple(JUDGES))
        setup = ShotSetup(
            judges=None if is_usual else judges,
            film_judge_turned_on=self._setup.started_without_film_judge and "film" in judges,
            checks=self.checks.levels,
            kind=self.kind.currentText().strip(),
            # A kept mask may lie past the end of the version on screen.
            masks=tuple(
                kept if kept and not each.frames.isModified() else each.read(self._info)
                for each, kept in self.masks.items()
                if not each.isHidden()
            ),
            reference_dials={reference: chosen for reference, chosen in dials.items() if chosen != DIALS},
        )
        shot, details = self._shot, self.details.read()

        def save(workspace: Workspace) -> None:
            save_setup(workspace, shot, setup)
            edit_details(workspace.project, [shot.id], details, workspace.person)

        return save

    def _add_references(self) -> None:
        films = [each for each in self._shot.references if each.kind != "still"]
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(0, 1)
        for line, film in enumerate(films):
            grid.addWidget(ElidedLabel(film.name, is_name=True), line, 0)
            self.dials[film.id] = {dial: QCheckBox(dial) for dial in DIALS}
            for place, (dial, box) in enumerate(self.dials[film.id].items(), 1):
                box.setChecked(dial in self._setup.reference_dials.get(film.id, DIALS))
                grid.addWidget(box, line, place)
        if not films:
            grid.addWidget(label("None. Shot > Add a reference adds one.", role="muted"))
        self.add("This shot's reference films, and their dials", frame(grid))

    def _add_mask(self, mask: Mask, *, kept: bool = False) -> None:
        made = MaskRow(mask)
        made.frames.setEnabled(self._info is not None)
        self.masks[made] = mask if kept else None
        self._masks.addWidget(made)
        made.show()

"""What a person can ask the window to do. Menus, buttons and drops all end here."""

from PySide6.QtWidgets import QWidget

from ui.features.calibration.commands import CalibrationCommands
from ui.features.cull.commands import CullCommands
from ui.features.importing.file_commands import FileCommands
from ui.features.importing.folder_commands import FolderCommands
from ui.features.jury.commands import JuryCommands
from ui.features.ledger.fix_commands import FixCommands
from ui.features.ledger.note_commands import NoteCommands
from ui.features.models.preferences import Preferences
from ui.features.rubric.commands import RubricCommands
from ui.features.shots.commands import ShotCommands
from ui.features.shots.setup_commands import SetupCommands
from ui.features.signoff.commands import SignoffCommands
from ui.features.spec.commands import SpecCommands
from ui.features.teamwork.commands import TeamworkCommands
from ui.features.verdict.checklist.commands import ChecklistCommands
from ui.features.verdict.commands import ReviewCommands
from ui.state.projects import ProjectCommands
from ui.state.session import Session
from ui.state.work import Work
from ui.widgets.prompts import Chooser
from ui.widgets.remembered import Remembered


class Commands:
    def __init__(self, window: QWidget, session: Session, work: Work, remembered: Remembered) -> None:
        chooser = Chooser(window, remembered)
        self.preferences = Preferences(window, session)
        self.projects = ProjectCommands(window, session, work, chooser, remembered)
        self.shots = ShotCommands(window, session, self.projects)
        self.reviews = ReviewCommands(window, session, work)
        self.checking = ChecklistCommands(window, session, self.preferences, remembered)
        self.fixes = FixCommands(window, session)
        self.notes = NoteCommands(window, session)
        self.rulings = SignoffCommands(window, session)
        self.judging = SetupCommands(window, session, remembered)
        self.sharing = TeamworkCommands(window, session, work, chooser)
        self.intake = FolderCommands(window, session, work, chooser, self.projects, self.reviews)
        self.culling = CullCommands(window, session, work, chooser, self.reviews)
        self.juries = JuryCommands(
            window, session, work, chooser, self.projects, self.culling, self.preferences
        )
        self.rubrics = RubricCommands(window, session, work, chooser, self.projects)
        self.calibrating = CalibrationCommands(
            window, session, work, chooser, self.projects, self.preferences
        )
        self.specs = SpecCommands(window, session, self.reviews)
        self.files = FileCommands(window, session, work, chooser, self.projects, self.specs, self.reviews)

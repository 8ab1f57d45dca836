"""What a person can ask the window to do. Menus, buttons and drops all end here."""

from PySide6.QtWidgets import QWidget

from ui.commands.files import Files
from ui.commands.projects import Projects
from ui.commands.reviews import Reviews
from ui.commands.shots import Shots
from ui.commands.specs import Specs
from ui.preferences import Preferences
from ui.prompts import Chooser
from ui.remembered import Remembered
from ui.session import Session
from ui.work import Work


class Commands:
    def __init__(self, window: QWidget, session: Session, work: Work, remembered: Remembered) -> None:
        chooser = Chooser(window, remembered)
        self.preferences = Preferences(window, session)
        self.projects = Projects(session, work, chooser, remembered)
        self.shots = Shots(window, session, self.projects)
        self.reviews = Reviews(window, session, work)
        self.specs = Specs(window, session, self.reviews)
        self.files = Files(window, session, work, chooser, self.projects, self.specs, self.reviews)

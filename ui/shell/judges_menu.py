"""The Judges menu: the jury, generation, rubrics and calibration."""

from functools import partial

from core.usecases.studies.own_suites import SuiteRole
from ui.shell.commands import Commands
from ui.state.session import Session
from ui.widgets.actions import Action

_MENU = "Judges"
_SUITES: dict[SuiteRole, str] = {
    "observer": "Make an observer's suite from our rulings…",
    "film": "Make a film judge's suite from our rulings…",
}


def judges_actions(session: Session, do: Commands) -> list[Action]:
    def has_shot() -> bool:
        return session.shot is not None

    return [
        Action("jury", "Send to the jury…", do.juries.send, _MENU, ("Ctrl+J",)),
        Action("match", "New match…", do.juries.new_match, _MENU),
        Action(
            "generate", "Generate from the spec…", do.juries.generate, _MENU, ("Ctrl+G",), enabled=has_shot
        ),
        Action("rubric play", "Score an entry by a rubric…", do.rubrics.new_play, _MENU, group="rubric"),
        Action("rubrics", "Edit rubrics…", do.rubrics.edit, _MENU, group="rubric"),
        Action("study", "Run a study…", do.calibrating.start, _MENU, group="study"),
        *(
            Action(
                f"{role} suite",
                text,
                partial(do.calibrating.make_suite, role),
                _MENU,
                group="study",
                enabled=has_shot,
            )
            for role, text in _SUITES.items()
        ),
    ]

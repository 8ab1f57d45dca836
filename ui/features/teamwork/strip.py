"""What stands above every page for as long as it is true: conflicts to settle, and a folder being watched."""

from ui.shell.commands import Commands
from ui.state.session import Session
from ui.widgets.looks import WARNING, StateLook
from ui.widgets.parts import Notice, Notices, Offer
from ui.widgets.theme import colours
from ui.widgets.wording import counted, listed

_WATCHING = StateLook("Watching", "eye-outline", colours.ACCENT)


class TeamStrip(Notices):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self._session, self._commands = session, commands
        session.shots_changed.connect(self._show)
        commands.intake.watch_changed.connect(self._show)

    def _show(self) -> None:
        notices, do = [], self._commands
        if disputes := self._session.disputes:
            where = listed(dict.fromkeys(each.shot or "the house spec" for each in disputes))
            text = f"A merge left {counted(len(disputes), 'conflict')}, in {where}."
            notices.append(Notice(WARNING, text, (Offer("Settle…", do.sharing.show_conflicts),)))
        if watch := do.intake.watch:
            text = f"Watching {watch.folder}. Each new render is added once it is complete."
            notices.append(
                Notice(_WATCHING, text, (Offer("Stop watching", do.intake.toggle_watch, quiet=True),))
            )
        self.show_notices(notices)

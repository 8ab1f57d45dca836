"""The window's one table of actions. The viewer adds its own rows to it."""

from typing import TYPE_CHECKING

from ui.features.verdict.checklist.actions import MENU as BY_EYE
from ui.shell.judges_menu import judges_actions
from ui.shell.view_switch import ViewName
from ui.widgets.actions import Action

if TYPE_CHECKING:
    from ui.shell.main_window import MainWindow

# The groups of the menu that a right click on a shot opens.
CONTEXT_MENU = (
    ("review", "edit spec", "set up", "sign off"),
    ("add version", "add reference", "decoding"),
    ("rename", "remove", "remove version", "remove reference"),
)


def window_actions(window: "MainWindow") -> list[Action]:
    session, work, do = window.session, window.work, window.commands

    def has_project() -> bool:
        return session.path is not None

    def has_shot() -> bool:
        return session.shot is not None

    def has_every_shot() -> bool:
        return has_shot() and not session.unread

    def has_version() -> bool:
        return session.version is not None

    def has_field() -> bool:
        return window.inspector.verdict.field is not None

    def view(name: ViewName, text: str, key: str) -> Action:
        show, shown = lambda: window.show_view(name), lambda: window.view_name == name
        able = has_project if name in ("artist", "calibration") else has_shot
        return Action(f"{name} view", text, show, "Window", (key,), "", "view", able, shown)

    return [
        Action("new", "New project…", do.projects.new, "File", ("Ctrl+N",)),
        Action("open", "Open project…", do.projects.choose, "File", ("Ctrl+O",)),
        Action("sample", "Open the sample", do.projects.open_sample, "File"),
        Action("close", "Close project", session.close, "File", ("Ctrl+W",), enabled=has_project),
        Action("add", "Add renders and briefs…", do.files.choose_files, "File", ("Ctrl+I",), "plus", "add"),
        Action(
            "add folder",
            "Add a folder or a sequence…",
            do.files.choose_folder,
            "File",
            ("Ctrl+Shift+I",),
            "folder-plus-outline",
            "add",
        ),
        Action("paste", "Paste a brief", do.files.paste, "File", ("Ctrl+V",), group="add"),
        Action(
            "import folder", "Import the shots under a folder…", do.intake.choose_folder, "File", group="many"
        ),
        Action("import list", "Import a shot list…", do.intake.choose_list, "File", group="many"),
        Action(
            "watch",
            "Watch a folder…",
            do.intake.toggle_watch,
            "File",
            group="many",
            checked=lambda: do.intake.watch is not None,
        ),
        Action("export", "Export…", window.export, "File", ("Ctrl+Shift+E",), group="team", enabled=has_shot),
        Action("send", "Send shots…", do.sharing.send, "File", group="team", enabled=has_every_shot),
        Action("merge", "Merge a project…", do.sharing.merge, "File", group="team", enabled=has_project),
        Action(
            "back up", "Back up the project", do.projects.back_up, "File", group="files", enabled=has_project
        ),
        Action(
            "restore", "Restore a backup…", do.projects.restore, "File", group="files", enabled=has_project
        ),
        Action("relink", "Relink a folder…", do.files.relink, "File", group="files", enabled=has_project),
        Action(
            "playable",
            "Keep playable copies of films",
            do.files.toggle_playable_copies,
            "File",
            group="files",
            enabled=has_project,
            checked=lambda: session.keeps_playable_copies,
        ),
        Action("models", "Models…", do.preferences.edit_models, "File", ("Ctrl+,",), group="settings"),
        Action("library", "Reference library…", do.judging.edit_library, "File", group="settings"),
        Action("name", "Your name…", do.preferences.edit_name, "File", group="settings"),
        Action("quit", "Quit", window.close, "File", ("Ctrl+Q",), group="quit"),
        Action(
            "newer", "Newer version", lambda: session.step_version(1), "Shot", ("PgUp",), enabled=has_version
        ),
        Action(
            "older",
            "Older version",
            lambda: session.step_version(-1),
            "Shot",
            ("PgDown",),
            enabled=has_version,
        ),
        Action(
            "previous shot",
            "Previous shot",
            lambda: session.step_shot(-1),
            "Shot",
            ("Ctrl+PgUp",),
            enabled=has_shot,
        ),
        Action(
            "next shot", "Next shot", lambda: session.step_shot(1), "Shot", ("Ctrl+PgDown",), enabled=has_shot
        ),
        Action(
            "edit spec", "Edit the spec…", do.specs.edit, "Shot", ("Ctrl+E",), group="spec", enabled=has_shot
        ),
        Action(
            "house spec",
            "Edit the house spec…",
            do.specs.edit_house,
            "Shot",
            group="spec",
            enabled=has_project,
        ),
        Action(
            "remove house spec",
            "Remove the house spec…",
            do.specs.remove_house,
            "Shot",
            group="spec",
            enabled=has_project,
        ),
        Action("brief", "Choose a brief…", do.files.choose_brief, "Shot", group="spec", enabled=has_shot),
        Action(
            "set up",
            "Judges and masks…",
            lambda: do.judging.set_up(window.viewer.sketch.request().region),
            "Shot",
            group="spec",
            enabled=has_shot,
        ),
        Action(
            "add version", "Add a version…", do.files.choose_versions, "Shot", group="add", enabled=has_shot
        ),
        Action(
            "add reference",
            "Add a reference…",
            do.files.choose_references,
            "Shot",
            group="add",
            enabled=has_shot,
        ),
        Action(
            "decoding", "Override decoding…", do.files.edit_decoding, "Shot", group="add", enabled=has_version
        ),
        Action("new shot", "New shot…", do.shots.new, "Shot", group="shot"),
        Action(
            "rename", "Rename the shot…", do.shots.rename, "Shot", ("F2",), group="shot", enabled=has_shot
        ),
        Action("remove", "Remove the shot…", do.shots.remove, "Shot", group="shot", enabled=has_shot),
        Action(
            "remove version",
            "Remove the version…",
            do.shots.remove_version,
            "Shot",
            group="shot",
            enabled=has_version,
        ),
        Action(
            "remove reference",
            "Remove the reference…",
            do.shots.remove_reference,
            "Shot",
            group="shot",
            enabled=lambda: session.reference is not None,
        ),
        Action(
            "review",
            "Review this version",
            do.reviews.start,
            "Review",
            ("Ctrl+R",),
            enabled=lambda: do.reviews.can_start,
        ),
        Action(
            "review all",
            "Review all that need it",
            work.review_all,
            "Review",
            ("Ctrl+Shift+R",),
            enabled=has_every_shot,
        ),
        Action(
            "review on add",
            "Review versions as they are added",
            do.preferences.toggle_review_on_add,
            "Review",
            checked=lambda: do.preferences.reviews_on_add,
        ),
        Action(
            "override",
            "Override the selected field…",
            window.inspector.override,
            "Review",
            ("Ctrl+K",),
            group="person",
            enabled=has_field,
        ),
        Action(
            "feedback",
            "Paste feedback…",
            lambda: do.notes.paste_feedback(window.inspector.show_fix),
            "Notes",
            ("Ctrl+Shift+V",),
            group="ledger",
            enabled=has_version,
        ),
        Action(
            "merge targets",
            "Merge two targets…",
            do.fixes.merge,
            "Notes",
            group="ledger",
            enabled=lambda: len(do.fixes.targets) > 1,
        ),
        Action(
            "sign off",
            "Sign off…",
            do.rulings.sign_off,
            "Review",
            ("Ctrl+Return",),
            group="approve",
            enabled=has_version,
        ),
        Action(
            "self-check",
            "Mark as self-checked…",
            do.rulings.self_check,
            "Review",
            group="approve",
            enabled=has_version,
        ),
        Action(
            "client approval",
            "Record a client's approval…",
            do.rulings.record_client_approval,
            "Review",
            group="approve",
            enabled=has_version,
        ),
        Action(
            "pause queue",
            "Pause the queue",
            work.toggle_pause,
            "Review",
            ("Ctrl+P",),
            "pause",
            "queue",
            has_project,
            lambda: work.paused,
        ),
        Action(
            "cancel all",
            "Cancel all work",
            work.cancel,
            "Review",
            icon="close",
            group="queue",
            enabled=lambda: bool(work.unfinished or work.chores),
        ),
        Action(
            "retry",
            "Retry failed reviews",
            work.retry_failed,
            "Review",
            group="queue",
            enabled=lambda: bool(session.left("failed")),
        ),
        Action(
            "resume",
            "Resume interrupted reviews",
            work.resume_interrupted,
            "Review",
            group="queue",
            enabled=lambda: bool(session.left("interrupted")),
        ),
        Action(
            "check by eye",
            "Check by eye",
            window.check_by_eye,
            BY_EYE,
            ("E",),
            enabled=lambda: (
                window.view_name in ("artist", "lead", "board") and window.inspector.has_checklist
            ),
        ),
        *judges_actions(session, do),
        view("artist", "Artist's view", "F5"),
        view("lead", "Lead's view", "F6"),
        view("board", "Board", "F7"),
        view("cull", "Candidates", "F8"),
        view("jury", "Jury", "F9"),
        view("rubric", "Rubric", "F10"),
        view("calibration", "Calibration", "F12"),
        Action(
            "show shots",
            "Shots",
            lambda: window.toggle(window.shots),
            "Window",
            ("Ctrl+1",),
            checked=lambda: not window.shots.isHidden(),
        ),
        Action(
            "show verdict",
            "Verdict",
            lambda: window.toggle(window.inspector),
            "Window",
            ("Ctrl+2",),
            checked=lambda: not window.inspector.isHidden(),
        ),
        Action(
            "show queue",
            "Queue",
            lambda: window.toggle(window.queue),
            "Window",
            ("Ctrl+3",),
            "format-list-bulleted",
            checked=lambda: not window.queue.isHidden(),
        ),
        Action(
            "show ledger",
            "Ledger",
            lambda: window.toggle(window.workbench.ledger),
            "Window",
            ("Ctrl+4",),
            checked=lambda: not window.workbench.ledger.isHidden(),
        ),
        Action(
            "full screen",
            "Full screen",
            window.toggle_full_screen,
            "Window",
            ("F11",),
            group="screen",
            checked=window.isFullScreen,
        ),
        Action("keys", "Keys", window.show_keys, "Help", ("?", "F1")),
    ]

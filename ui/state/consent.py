"""Asking before a project's first picture leaves this machine."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.errors import StoplineError
from ui.state.session import Session
from ui.widgets.text import ask


class Consent:
    """Asks once for all the work that waits to send to a host, and applies the answer to all of it."""

    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self._waiting: dict[str, list[Callable[[], object]]] = {}  # By host.
        self._asked: set[str] = set()
        session.opened.connect(self._forget)

    def ask(self, host: str, then: Callable[[], object], *, unasked: bool) -> None:
        """Call `then` if the user agrees. After a refusal, `unasked` (automatic) work does not ask again."""
        if host in self._waiting:
            self._waiting[host].append(then)
            return
        if unasked and host in self._asked:
            return
        self._asked.add(host)
        self._waiting[host] = [then]

        def agreed() -> None:
            # A request that arrives while the consent is being saved still joins those that wait.
            self._session.change(lambda workspace: workspace.consent_to(host), lambda _: carry_on(), failed)

        def carry_on() -> None:
            for each in self._waiting.pop(host):
                each()

        def failed(error: StoplineError) -> None:
            del self._waiting[host]
            self._session.complain(error)

        text = (
            f"Reviewing sends {host} a copy of each picture, without its name or its metadata. "
            "You are asked once for each project and address."
        )
        title = "Let this project's pictures leave this machine?"
        question = ask(self._window, title, text, "Send pictures", agreed)
        question.rejected.connect(lambda: self._waiting.pop(host))

    def _forget(self) -> None:
        self._waiting, self._asked = {}, set()

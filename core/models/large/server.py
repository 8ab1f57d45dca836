"""The large local model as a server that the usual client can ask."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.models.large import child
from core.models.large.catalogue import LargeSettings
from core.models.large.runtime import RUNTIME
from core.models.large.store import ModelFiles
from core.models.remote.endpoint import Endpoint
from core.models.remote.http.server import Server
from core.models.remote.keys import ApiKey
from core.models.remote.providers.openai import OpenAI
from core.models.remote.replies.failures import CallFault, FaultKind, RemoteFailure
from core.task import Task

# The longest reply, at two tokens a second on a slow CPU.
REPLY_SECONDS = 7200.0

_MORE_CONTEXT = (
    "Give it a larger context with 'stopline models runtime --context N', or choose another model."
)
_NEXT_STEP = {
    FaultKind.MODEL_STOPPED: "Close other programs and run the review again, or choose a smaller model.",
    FaultKind.MALFORMED: "Choose a larger model.",
    FaultKind.CUT_OFF: _MORE_CONTEXT,
    FaultKind.CONTEXT_TOO_SMALL: _MORE_CONTEXT,
    FaultKind.CROWDED: _MORE_CONTEXT,
    FaultKind.TIMED_OUT: "Choose a smaller model, or a runtime that uses your GPU.",
}


class ManagedServer(Server):
    """A server whose address and key belong to the running process, and are known only inside `ready`."""

    managed = True

    def __init__(self, user: object, files: ModelFiles, settings: LargeSettings) -> None:
        super().__init__(Endpoint.at(OpenAI.name, child.HOST), ApiKey())
        self._user, self._files, self._settings = user, files, settings

    @contextmanager
    def ready(self, task: Task) -> Iterator[None]:
        with RUNTIME.serving(self._user, self._files, self._settings, task) as process:
            self.endpoint, self.key, self.provider = process.endpoint, process.key, OpenAI(process.endpoint)
            try:
                yield
            except CallFault as fault:
                if fault.kind is FaultKind.SERVER_DOWN and process.has_died():
                    raise CallFault(FaultKind.MODEL_STOPPED, RUNTIME.note_death(process)) from None
                if fault.kind in (FaultKind.SERVER_DOWN, FaultKind.TIMED_OUT):
                    RUNTIME.unload()  # It is stuck, and the next call gets a fresh one.
                # Waiting as long again would not help.
                fault.can_pass &= fault.kind is not FaultKind.TIMED_OUT
                raise

    def failure(self, fault: CallFault, who: str) -> RemoteFailure:
        next_step = _NEXT_STEP.get(fault.kind, "Run the review again, or choose another model.")
        return RemoteFailure(fault.kind, who, self.detail(fault), next_step)

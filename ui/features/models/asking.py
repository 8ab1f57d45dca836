"""The page's requests to servers. Nothing here sends a project's pictures or words."""

from collections.abc import Callable

from core.errors import StoplineError
from core.models import MANAGED, Blind, Endpoint, ListedModel, RemoteModel
from core.task import Task
from core.usecases.setup import list_models, try_model
from ui.features.models.status import FAILED, GOOD, StatusLine
from ui.widgets.background import Background
from ui.widgets.looks import WARNING, WORKING

_NONE_LISTED = "The server lists no models. Load one there, or type its id."
_NONE_FETCHED = "None is downloaded yet. Set one up under Large local model, or type the path of a file."


class ServerQuery(StatusLine):
    """A status line that makes one request at a time and shows the result. A newer request replaces it."""

    def __init__(self) -> None:
        super().__init__()
        self._background = Background(self, 2)
        self._task = Task()

    def stop(self) -> None:
        self._task.cancel.set()
        self.clear()

    def list_models(self, endpoint: Endpoint, listed: Callable[[list[ListedModel]], object]) -> None:
        def done(models: list[ListedModel]) -> None:
            self.clear()
            if not models:
                self.say(WARNING, _NONE_FETCHED if endpoint == MANAGED else _NONE_LISTED)
            listed(models)

        self.stop()
        self.say(WORKING, f"Asking {endpoint.name} for its models…")
        self._task = self._background.run_task(lambda task: list_models(endpoint, task), done, self._failed)

    def try_model(self, model: RemoteModel) -> None:
        def done(seconds: float) -> None:
            self.say(GOOD, f"{model.id} saw both test pictures, in {seconds:.1f} s each.")

        self.stop()
        self.say(WORKING, f"Showing {model.id} two small test pictures…")
        self._task = self._background.run_task(lambda task: try_model(model, task), done, self._failed)

    def _failed(self, error: StoplineError) -> None:
        if isinstance(error, Blind):
            self.say(WARNING, f"{error} It can still be the auditor, which reads only text.")
        else:
            self.say(FAILED, error)

"""The toy provider plugged in, with a loopback server that accepts only the toy's wire format."""

from contextlib import contextmanager
from unittest.mock import patch

from core.models.remote.providers.base import PROVIDERS
from tests.support.model_servers import ModelServer
from tests.support.model_wires import MODEL, WIRES, Asked
from tests.support.plug_ins import plugged_in


class ToyWire:
    prefix, key_header, key_form = "/v1", "x-toy-key", "{}"
    errors = {"bad key": (401, "Wrong key.", "")}  # noqa: RUF012

    def read(self, path, headers, body):
        assert (path, set(body)) == ("/v1/play", {"toy", "words", "photos", "form"})
        return Asked(body["toy"], body["words"], body["photos"], body["form"], cap=8000)

    def answer(self, said, step, read):
        return {"said": said, "read": read, "written": len(said) // 4}

    def listing(self, path, query):
        assert path == "/v1/shelf"
        return {"toys": [MODEL]}

    def error(self, status, message, code):
        return {"error": message}


@contextmanager
def toy_server(**options):
    with (
        plugged_in("core.models.remote.providers", "provider", PROVIDERS),
        patch.dict(WIRES, toy=ToyWire()),
        ModelServer("toy", **options) as server,
    ):
        yield server

"""A real picture through a real llama-server. Opt in as docs/models.md describes."""

import os
import shlex
import socket
import subprocess
import time
from contextlib import suppress

import httpx
import pytest

from core.models.calls import MemoryJournal
from core.models.remote.connections import Connections
from core.models.remote.endpoint import Endpoint, RemoteModel
from core.models.remote.explore import list_models
from core.models.remote.keys import key_variables
from core.models.remote.providers.base import ListedModel
from core.models.remote.question import Question
from core.models.remote.replies.failures import FaultKind, RemoteFailure
from core.models.remote.roles import AuditModels
from core.models.remote.sight import ColourReply
from core.project.reviews.journal import list_calls
from core.project.reviews.results import review_detail
from core.task import Task
from core.usecases.reviewing.workspace import Workspace
from resources import RESOURCES
from tests.support.model_keys import KEY
from tests.support.projects import add, spec_of, verdicts

COMMAND = os.environ.get("STOPLINE_TEST_LLAMA_SERVER", "")
PATIENCE = 1800  # seconds

pytestmark = pytest.mark.skipif(not COMMAND, reason="STOPLINE_TEST_LLAMA_SERVER is not set")


@pytest.fixture(scope="module")
def endpoint():
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    ours = ["--host", "127.0.0.1", "--port", str(port), "--alias", "seer", "--api-key", KEY]
    with subprocess.Popen([*shlex.split(COMMAND), *ours]) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not is_ready(port):
                assert process.poll() is None and time.monotonic() < deadline, "llama-server did not start"
                time.sleep(0.2)
            yield Endpoint.at("openai", f"127.0.0.1:{port}")
        finally:
            process.kill()  # it heeds no gentler signal in the middle of a picture


def is_ready(port):
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
    return False


@pytest.fixture
def model(endpoint, monkeypatch):
    monkeypatch.setenv(key_variables(endpoint)[0], KEY)
    return RemoteModel(endpoint=endpoint, id="seer")


def test_its_model_is_listed_as_one_that_sees(model):
    assert list_models(model.endpoint, Task()) == [ListedModel("seer", sees=True)]


def test_a_missing_key_is_named(endpoint):
    with pytest.raises(RemoteFailure) as raised:
        ask(RemoteModel(endpoint=endpoint, id="seer"), "Hello.")
    assert raised.value.kind is FaultKind.BAD_KEY


def test_a_prompt_past_its_context_is_named(model):
    with pytest.raises(RemoteFailure) as raised:
        ask(model, "many words " * 100_000)
    assert raised.value.kind is FaultKind.CONTEXT_TOO_SMALL


def ask(model, text):
    question = Question(role="auditor", prompt_version="1", instructions="Answer in JSON.", text=text)
    return Connections().client(model).ask(question, ColourReply, MemoryJournal(), Task())


def test_a_render_is_audited(model, tmp_path):
    """It shows green vases. A small model may leave a field unverifiable, but must not pass a false one.

    The server observes, and the embedded auditor compares: a model small enough to test with cannot audit.
    """
    spec = spec_of(subject="green vases", animal="a giraffe", format="16:9")
    with Workspace(tmp_path / "show.stopline", create=True) as workspace:
        version = add(workspace, RESOURCES / "sample" / "vases_v003.png", spec)
        job = workspace.audit(version.id, workspace.audit_panel(AuditModels(observer=model)))
        assert workspace.queue.wait(PATIENCE)
        detail = review_detail(workspace.project, job.review_id)
        calls = [kept.call for kept in list_calls(workspace.project, job.review_id)]
    for call in calls:
        print(call.request.role, f"{call.seconds:.0f} s", call.input_tokens, call.failure, call.reply)
    assert detail.review.status == "done", detail.review.failure
    print(verdicts(detail))
    answered = {call.request.role for call in calls if call.output_tokens and not call.failure}
    assert "observer" in answered
    described = (line.text for line in detail.frames[0].inventory.lines if line.source == "describer")
    assert "green" in " ".join(described).casefold()
    assert verdicts(detail)["format"] == "match"
    assert verdicts(detail)["animal"] != "match"

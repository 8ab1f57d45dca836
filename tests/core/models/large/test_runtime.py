"""The real llama.cpp in its child process, running a tiny model of random weights."""

import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
from pydantic import Field

from core.errors import Cancelled, ModelFailure
from core.models.calls import MemoryJournal
from core.models.large import runtime, server
from core.models.large.catalogue import LargeSettings
from core.models.large.hardware import Gpu, survey
from core.models.large.runtime import RUNTIME, Runtime
from core.models.large.store import Store
from core.models.remote.connections import Connections
from core.models.remote.replies.failures import FaultKind, RemoteFailure
from core.models.remote.replies.schema import Reply
from core.models.remote.sight import ColourReply, sight_question
from core.task import Task
from tests.support.large_models import child_processes
from tests.support.tiny_gguf import RAMBLING, run_on_one_thread, write_model

ROOT = Path(__file__).parents[4]
USUAL = LargeSettings()
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="its llama-server is a script")

# It takes llama-server's options, and serves through the library. TROUBLE makes it die at a request instead.
OWN_SERVER = """\
import http.server, os, sys, time
if "--list-devices" in sys.argv:
    print("Available devices:\\n  BLAS: MKL (0 MiB, 0 MiB free)\\n  CUDA0: RTX (A) (24 MiB, 20 MiB free)")
    sys.exit()
given = dict(zip(sys.argv[1::2], sys.argv[2::2]))
if os.environ.get("TROUBLE"):
    class Dying(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
        def do_POST(self):
            print("GGML_ASSERT failed in", given["--model"], self.headers["Authorization"], flush=True)
            os._exit(134)
    http.server.HTTPServer((given["--host"], int(given["--port"])), Dying).serve_forever()
import xllamacpp
wanted = xllamacpp.CommonParams()
wanted.model.path, wanted.mmproj.path, wanted.n_ctx = given["--model"], given["--mmproj"], 2048
wanted.hostnames, wanted.api_keys = [given["--host"]], [open(given["--api-key-file"]).read()]
running = xllamacpp.Server(wanted)
time.sleep(600)
"""
HOLD_A_MODEL = """\
import sys
from pathlib import Path
from core.models.large.catalogue import LargeSettings
from core.models.large.runtime import RUNTIME
from core.models.large.store import Store
from core.task import Task
files, settings = Store(Path()).locate(sys.argv[1]), LargeSettings(server=sys.argv[2] or None)
with RUNTIME.serving("user", files, settings, Task()):
    print("loaded", flush=True)
    sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def nothing_is_left_behind(monkeypatch):
    run_on_one_thread(monkeypatch)
    yield
    assert child_processes() == []


@pytest.fixture
def files(tmp_path):
    return Store(tmp_path).locate(str(write_model(tmp_path / "my modèles 模型")))


@pytest.fixture
def own_server(tmp_path):
    script = tmp_path / "llama-server"
    script.write_text(f"#!{sys.executable}\n{OWN_SERVER}")
    script.chmod(0o755)
    return script


def connected(settings=USUAL):
    return closing(Connections(first_wait=0, large=lambda: (Store(Path()), settings)))


def ask(connections, files, journal=None, task=None, reply_type=ColourReply):
    client = connections.client(files.model)
    return client.ask(sight_question("blue"), reply_type, journal or MemoryJournal(), task or Task())


def test_one_process_serves_every_user_on_loopback_behind_its_key(files):
    journal = MemoryJournal()
    with connected() as first:
        first.client(files.model)
        assert child_processes() == []
        with connected() as second:
            ask(first, files, journal)
            ask(second, files)
            (process,) = child_processes()
        with RUNTIME.serving(first, files, USUAL, Task()) as running:
            assert running.process_id == process.pid
            (listening,) = (each.laddr for each in process.net_connections() if each.status == "LISTEN")
            assert listening.ip == "127.0.0.1"
            url = f"{running.endpoint.base_url}/chat/completions"
            assert httpx.post(url, json={}, trust_env=False).status_code == 401
            assert running.key.value not in repr((process.cmdline(), process.environ(), journal.calls))

        process.kill()
        ask(first, files, journal)
        assert len(journal.calls) == 1  # it was recalled, though the port has gone
        ask(first, files)
    (call,) = journal.calls
    assert (call.request.model, call.request.settings["server"]) == ("gguf:tiny-F32.gguf", files.fingerprint)


class Tally(Reply):
    counts: list[int] = Field(json_schema_extra={"maxItems": 3})
    share: float = Field(ge=0, le=1)
    words: list[str] = Field(json_schema_extra={"maxItems": 2})


def test_a_model_that_would_never_stop_gives_a_whole_reply(tmp_path):
    rambler, journal = Store(tmp_path).locate(str(write_model(tmp_path, favoured=RAMBLING))), MemoryJournal()
    with connected() as connections:
        reply = ask(connections, rambler, journal, reply_type=Tally)
    assert (len(reply.counts), reply.words, len(journal.calls)) == (3, ["a" * 400] * 2, 1)


def test_an_idle_model_is_unloaded_and_another_takes_its_place(files, tmp_path):
    other, own = (
        Store(tmp_path).locate(str(write_model(tmp_path / "other", "other"))),
        Runtime(idle_seconds=0.3),
    )
    for each in (files, other):
        with own.serving("user", each, USUAL, Task()) as running:
            assert [process.pid for process in child_processes()] == [running.process_id]
            assert running.files == each
    for timer in (each for each in threading.enumerate() if isinstance(each, threading.Timer)):
        timer.join()
    assert own.process_id is None


def test_files_that_cannot_be_loaded_say_why_without_their_folder(files):
    files.weights.write_bytes(files.weights.read_bytes()[:20_000])
    with (
        connected() as connections,
        pytest.raises(ModelFailure, match=r"could not be loaded: llama\.cpp said") as raised,
    ):
        ask(connections, files)
    assert "modèles" not in str(raised.value)


def test_too_little_memory_is_said_before_loading(files, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=3e8, total=8e9))
    monkeypatch.setattr("core.models.large.hardware._gpus_of_library", tuple)
    with (
        connected() as connections,
        pytest.raises(ModelFailure, match=r"0\.7 GB of memory, and 0\.3 GB is free"),
    ):
        ask(connections, files)


def test_cancelling_while_it_loads_ends_the_process(files):
    task = Task(lambda done, message: task.cancel.set())
    with connected() as connections:
        with pytest.raises(Cancelled):
            ask(connections, files, task=task)
        assert child_processes() == []


def test_a_call_that_runs_out_of_time_is_not_waited_for_again(files, monkeypatch):
    monkeypatch.setattr(server, "REPLY_SECONDS", 0)
    journal = MemoryJournal()
    with connected() as connections, pytest.raises(RemoteFailure, match="timed out"):
        ask(connections, files, journal)
    assert len(journal.calls) == 1


@posix_only
def test_a_server_that_keeps_dying_is_restarted_then_rested(files, own_server, monkeypatch):
    monkeypatch.setenv("TROUBLE", "1")
    journal = MemoryJournal()
    with connected(LargeSettings(server=own_server)) as connections:
        with pytest.raises(RemoteFailure) as raised:
            ask(connections, files, journal)
        assert (raised.value.kind, len(journal.calls)) == (FaultKind.MODEL_STOPPED, 3)
        assert "GGML_ASSERT failed in tiny-F32.gguf Bearer [key]" in str(raised.value)
        monkeypatch.delenv("TROUBLE")
        with pytest.raises(ModelFailure, match="has stopped 3 times running"):
            ask(connections, files)
        monkeypatch.setattr(runtime, "_REST_SECONDS", 0)
        ask(connections, files)
        assert len(child_processes()) == 2


@posix_only
def test_the_gpus_are_those_that_the_chosen_runtime_lists(own_server):
    assert survey(LargeSettings(server=own_server)).gpus == (Gpu("RTX (A)", 24 << 20, 20 << 20),)
    with pytest.raises(ModelFailure, match="gone cannot run the large model"):
        survey(LargeSettings(server=own_server.with_name("gone")))


@pytest.mark.parametrize("with_own_server", [False, pytest.param(True, marks=posix_only)])
def test_it_ends_when_its_parent_is_killed_outright(files, own_server, with_own_server):
    command = [sys.executable, "-c", HOLD_A_MODEL, files.id, str(own_server) * with_own_server]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().strip() == b"loaded"
        family = psutil.Process(parent.pid).children(recursive=True)
        assert len(family) >= 1 + with_own_server
        parent.kill()
    for _ in range(600):
        _, family = psutil.wait_procs(family, 0.1)
        # An orphan that has ended stays listed until the system collects it.
        if not (family := [each for each in family if is_running(each)]):
            break
    assert family == []


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False

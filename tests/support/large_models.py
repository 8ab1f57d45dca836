"""A hub on loopback that holds GGUF repositories, and ways to see what the runtime leaves behind."""

import hashlib
import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import psutil
from huggingface_hub import constants
from PIL import Image

from core.calibration.suite import Case, Suite
from core.documents import as_yaml
from core.judges.audit import lettering
from core.usecases.studies import running
from tests.support.tiny_gguf import write_model

REPO = "studio/seer-GGUF"


def child_processes():
    """Python's own tracker of semaphores lives as long as the tests do, and is left out."""
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "resource_tracker" not in " ".join(process.cmdline()):
                found.append(process)
    return found


def tiny_repository(folder):
    """The files of a model that the real runtime can load, named as a publisher would name them."""
    weights = write_model(folder)
    return {
        "seer-Q4_K_M.gguf": weights.read_bytes(),
        "mmproj-seer-F16.gguf": (folder / "mmproj-tiny-F32.gguf").read_bytes(),
    }


def shorten_the_observer_study(monkeypatch, folder, *, passable=False):
    """One picture in place of five, and no text recognition, which would start the embedded models.

    Code decides the statements of a `passable` study, so that even a model of random weights holds.
    """
    Image.new("RGB", (160, 90), "green").save(folder / "green.png")
    true, false = ("16:9", "1:1") if passable else ("green vases", "a giraffe")
    case = Case(entry="green.png", true=(true,), false=(false,))
    path = folder / "suite.yaml"
    path.write_text(as_yaml(Suite(name="One picture", role="observer", cases=(case,))), encoding="utf-8")
    monkeypatch.setattr(running, "shipped_suite", lambda *_: path)
    monkeypatch.setattr(lettering, "read_lettering", lambda *_: lettering.lettering_lines([]))


@contextmanager
def running_hub(monkeypatch):
    """Set its attributes at any time:

    repositories  the bytes of each file, by path, under each repository's name
    revision      the commit that it reports
    serves        how many more bytes of files it sends before the line goes dead, or None
    damages       whether it sends wrong bytes
    gate          an event to clear, which holds back every file until it is set again
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as hub:
        hub.repositories, hub.revision, hub.serves, hub.damages = {}, "a" * 40, None, False
        hub.asked, hub.sent, hub.gate = [], 0, threading.Event()
        hub.gate.set()
        address = f"http://127.0.0.1:{hub.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 10_000)
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        try:
            yield hub
        finally:
            hub.gate.set()
            hub.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, unquote(urlsplit(self.path).path)
        hub.asked.append(path)
        if (repo := path.removeprefix("/api/models/")) in hub.repositories:
            self._send(200, json.dumps(self._listing(repo)).encode())
        elif found := re.fullmatch(rf"/(.+)/resolve/{hub.revision}/(.+)", path):
            self._send_file(hub.repositories[found[1]][found[2]])
        else:
            self._send(404, b"{}", {"X-Error-Code": "RepoNotFound"})

    def _listing(self, repo):
        siblings = [
            {
                "rfilename": name,
                "size": len(data),
                "lfs": {"size": len(data), "sha256": hashlib.sha256(data).hexdigest(), "pointerSize": 130},
            }
            for name, data in self.server.repositories[repo].items()
        ]
        about = {"id": repo, "sha": self.server.revision, "cardData": {"license": "mit"}}
        return about | {"siblings": [{"rfilename": "README.md", "size": 9}, *siblings]}

    def _send_file(self, data):
        hub = self.server
        hub.gate.wait()
        if hub.serves == 0:
            self._send(502, b"The line is dead.")
            return
        start = int(re.search(r"\d+", self.headers.get("Range", "0"))[0])
        rest = bytes(len(data) - start) if hub.damages else data[start:]
        sent = rest[: hub.serves]
        hub.sent += len(sent)
        hub.serves = hub.serves and hub.serves - len(sent)
        headers = {"Content-Length": len(rest), "Content-Range": f"bytes {start}-{len(data) - 1}/{len(data)}"}
        self._send(206 if start else 200, sent, headers)

    def _send(self, status, body, headers=None):
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass

import json
from dataclasses import dataclass
from functools import cache

import pytest
import typer

from app.main import run
from app.output import err, out
from core.judges.audit import lettering
from tests.support.model_servers import ModelServer

# Building the commands takes longer than running most of them.
_built_once = cache(typer.main.get_command)


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def stopline(capsys, tmp_path, monkeypatch):
    """Runs the command in this process, in the test's own folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    # A console keeps the width that it was made with, if the variable was already set by then.
    for console in (out, err):
        monkeypatch.setattr(console, "_width", None)
    monkeypatch.setattr(typer.main, "get_command", _built_once)

    def command(*arguments):
        capsys.readouterr()
        status = run([str(each) for each in arguments])
        return Ran(status, *capsys.readouterr())

    return command


@pytest.fixture
def server(monkeypatch):
    """A loopback model. Text recognition would start the model process, so it finds nothing instead."""
    monkeypatch.setattr(lettering, "read_lettering", lambda *_: lettering.lettering_lines([]))
    with ModelServer() as running:
        yield running

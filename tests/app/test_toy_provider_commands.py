"""A provider that is added as one module works from the command line."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from core.judges.audit import lettering
from core.models.remote.endpoint import Endpoint
from core.models.remote.keys import key_variables
from tests.support.judges import write_picture
from tests.support.media import finished
from tests.support.toy_provider import toy_server

_HELP = """
import sys
from core.models.remote.providers.base import PROVIDERS
from tests.support.plug_ins import plugged_in

with plugged_in("core.models.remote.providers", "provider", PROVIDERS):
    from app.main import run

    assert not {"pydantic", "httpx", "numpy"} & set(sys.modules), "starting must not load slow libraries"
    run(["audit", "--help"])
"""


@pytest.fixture
def toy(monkeypatch):
    monkeypatch.setattr(lettering, "read_lettering", lambda *_: lettering.lettering_lines([]))
    with toy_server() as server:
        yield server


def test_its_model_is_asked_in_its_own_wire_format(stopline, toy):
    Path("brief.yaml").write_text("subject: a green vase")
    files = "brief.yaml", finished(write_picture(Path("vase.png"), "green"))
    ran = stopline("audit", *files, "--model", "toy:seer-1", "--base-url", toy.base_url, "--json")
    assert (ran.status, ran.json["reviews"][0]["recommendation"]) == (0, "accept")
    assert {(each.path, each.body["toy"]) for each in toy.requests} == {("/v1/play", "seer-1")}
    assert "gemini:ID, ollama:ID or toy:ID; or" in stopline("audit", *files, "--model", "yot:seer-1").err


def test_its_key_variable_is_read_only_for_its_own_host(toy):
    assert "TOY_API_KEY" in key_variables(Endpoint.at("toy"))
    assert "TOY_API_KEY" not in key_variables(toy.endpoint)


def test_the_help_names_it_and_stays_quick():
    ran = subprocess.run(
        [sys.executable, "-c", _HELP],
        capture_output=True,
        encoding="utf-8",
        cwd=Path(__file__).parents[2],
        env=os.environ | {"COLUMNS": "200"},
    )
    assert ran.returncode == 0, ran.stderr
    assert "ollama:ID or toy:ID." in " ".join(ran.stdout.split())

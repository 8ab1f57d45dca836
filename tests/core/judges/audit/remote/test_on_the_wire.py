"""Whole audits, from a file to the project, with a server that keeps all that it is sent."""

import base64
import json
import re

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from core.models.remote.keys import save_key
from core.models.remote.roles import AuditModels
from core.project.reviews.journal import list_calls
from core.usecases.reviewing.workspace import Workspace
from tests.support.model_keys import KEY, memory_keyring
from tests.support.model_servers import ModelServer
from tests.support.model_wires import WIRES
from tests.support.projects import add, audited, spec_of, verdicts

SPEC = spec_of(zarfling="crimson quokka", wumbrel="red vase").model_copy(
    update={"title": "Blixtern", "notes": ("Snorvelt",)}
)
NAME, PROMPT = "grendlewick_v001.png", "thraxomatic"
SECRETS = "zarfling crimson quokka wumbrel red vase blixtern snorvelt grendlewick thraxomatic".split()  # noqa: SIM905


@pytest.fixture(params=WIRES)
def server(request):
    with ModelServer(request.param) as started:
        yield started


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    # Text recognition starts the model process, and sends nothing anywhere.
    monkeypatch.setattr("core.judges.audit.lettering.read_lettering", lambda *given: [])
    with Workspace(tmp_path / "show.stopline", create=True) as opened:
        yield opened


@pytest.fixture
def version(workspace, tmp_path):
    picture, metadata, exif = Image.new("RGB", (96, 64), (200, 30, 30)), PngInfo(), Image.Exif()
    metadata.add_text("parameters", PROMPT)
    exif[0x010E] = PROMPT
    picture.save(tmp_path / NAME, pnginfo=metadata, exif=exif)
    return add(workspace, tmp_path / NAME, SPEC)


def audit(workspace, version, server, *widening):
    choice = AuditModels(observer=server.model, auditor=server.model, widening=widening)
    return audited(workspace, version, audit_panel=workspace.audit_panel(choice))


def secrets_in(request):
    """In its address, headers and body, and among the bytes of its pictures."""
    sent = json.dumps([request.path, request.headers, request.body])
    encoded = re.compile(r"/9j/[\w+/=]+")
    words = set(re.findall("[a-z]+", encoded.sub("", sent).lower()))
    pictures = b"".join(map(base64.b64decode, encoded.findall(sent))).lower()
    assert bool(pictures) == bool(request.pictures)
    return {each for each in SECRETS if each in words or (len(each) > 4 and each.encode() in pictures)}


def test_no_request_holds_both_a_picture_and_a_word_of_the_spec_or_name(workspace, version, server):
    detail = audit(workspace, version, server, "materials", "faces and hands", "tiles")
    assert verdicts(detail) == {"zarfling": "unverifiable", "wumbrel": "match"}
    *looks, comparison = server.requests
    assert len(looks) >= 4
    assert all(look.pictures and not secrets_in(look) for look in looks)
    assert not comparison.pictures
    assert secrets_in(comparison) == {"zarfling", "crimson", "quokka", "wumbrel", "red", "vase"}


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"drops_pictures": True}, "picture dropped"),
        ({"keeps": lambda text: text[300:]}, "prompt truncated"),
        ({"keeps": lambda text: text[300:] if "<spec>" in text else text}, "prompt truncated"),
    ],
    ids=["picture dropped", "observer's prompt cut", "auditor's prompt cut"],
)
def test_what_a_server_silently_loses_gives_no_verdict(workspace, version, server, fault, cause):
    honest = {name: getattr(server, name) for name in fault}
    vars(server).update(fault)
    detail = audit(workspace, version, server)
    assert (detail.review.status, detail.result) == ("failed", None)
    assert cause in detail.review.failure
    vars(server).update(honest)
    assert verdicts(audit(workspace, version, server))["wumbrel"] == "match"


def test_a_key_reaches_no_file_log_or_error(workspace, version, server, stopline_home, caplog):
    caplog.set_level("DEBUG")
    with memory_keyring():
        save_key(server.endpoint, KEY)
        server.key = "another"
        refused = audit(workspace, version, server).review
        server.key = KEY
        done = audit(workspace, version, server).review
    assert ("bad key" in refused.failure, done.status) == (True, "done")
    assert any("[key]" in (kept.call.failure or "") for kept in list_calls(workspace.project, refused.id))
    files = [*workspace.project.path.parent.iterdir(), *stopline_home.rglob("*")]
    kept = b"".join(file.read_bytes() for file in files if file.is_file()) + caplog.text.encode()
    assert KEY[-10:].encode() not in kept

"""Every role through the managed runtime, with a real GGUF. Opt in as docs/large-model.md describes.

It holds that each reply is valid, and not that it is right: the model may be far too small for that.
"""

import os

import pytest

from core.models.calls import Call
from core.project.storage.store import Project
from resources import RESOURCES
from tests.support.large_models import child_processes

GGUF = os.environ.get("STOPLINE_TEST_GGUF", "")
SERVER = os.environ.get("STOPLINE_TEST_GGUF_RUNTIME", "built-in")
STILLS, FILMS = RESOURCES / "sample", RESOURCES / "sample" / "film"

pytestmark = pytest.mark.skipif(not GGUF, reason="STOPLINE_TEST_GGUF is not set")

BRIEF = "Hi Sam, we need three green vases on a wooden table, in soft light. No text, please. Thanks, Ada"
COMMANDS = {
    "audit": ({"observer", "auditor"}, ["brief.md", STILLS / "vases_v003.png"]),
    "draft": ({"drafter"}, ["brief.txt", "--shot", "vases"]),
    "judge": (
        {"film"},
        [
            FILMS / "brief.md",
            FILMS / "halcyon_v004.mp4",
            "--reference",
            FILMS / "halcyon_v001.mp4",
            "--judges",
            "film",
        ],
    ),
    "jury": ({"jury"}, [STILLS / "vases_v003.png", STILLS / "vases_v002.png", "--votes", "1"]),
    "rubric": ({"rubric"}, ["pitch-line", "A tagline for a night train", "Sleep here, wake there."]),
}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_question_gets_a_valid_reply(stopline, tmp_path, capsys, command):
    roles, arguments = COMMANDS[command]
    (tmp_path / "brief.txt").write_text(BRIEF, encoding="utf-8")
    (tmp_path / "brief.md").write_text("subject: three green vases\nlight: from the left\n", encoding="utf-8")
    assert stopline("models", "runtime", SERVER).status == 0
    ran = stopline(command, *arguments, "--model", f"gguf:{GGUF}", "--project", "show.stopline", "--json")
    with Project(tmp_path / "show.stopline") as project:
        bodies = project.read(lambda db: db.execute("select body from calls order by rowid").fetchall())
    calls = [Call.model_validate_json(body) for (body,) in bodies]
    calls = [call for call in calls if call.request.model.startswith("gguf:")]
    with capsys.disabled():
        for call in calls:
            counts = f"{call.seconds:.0f} s, {call.input_tokens} tokens in, {call.output_tokens} out"
            print(f"\n{call.request.prompt_version}: {counts}, {call.failure or 'valid'}", end="")

    assert ran.status in (0, 1, 3), ran.err
    assert {call.request.role for call in calls} >= roles
    assert {call.request.text for call in calls} == {call.request.text for call in calls if not call.failure}
    # The one rule that no grammar can hold at the first try: a low score needs a fix, which comes after it.
    assert all("needs a fix" in call.failure for call in calls if call.failure)
    assert not child_processes()

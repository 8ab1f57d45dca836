"""Running a command again finishes its job and doubles nothing, and so does running two at once."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from app.commands.importing import shots
from core.usecases.reviewing import follow_up
from core.usecases.reviewing.queue import ReviewQueue
from tests.support.film import FilmJudge, asking, clean_film
from tests.support.judges import write_picture
from tests.support.media import finished
from tests.support.model_servers import Raw
from tests.support.projects import PATIENCE

SHOW = "show.stopline"
OVERLOADED = Raw(503, {"error": {"message": "Overloaded"}}, {"x-should-retry": "false"})
IMPORT, WATCH = ("import", SHOW, "renders", "--review"), ("watch", SHOW, "renders", "--once")

# A watcher in a process of its own, which starts to look when it is given a line.
WATCHER = """
import sys
from app.main import run
from core.judges.audit import lettering
from core.usecases.importing import watch

lettering.read_lettering = lambda *_: lettering.lettering_lines([])
watch.WATCH_SECONDS = 0
print(flush=True)
input()
sys.exit(run(sys.argv[1:]))
"""


@pytest.fixture(autouse=True)
def renders(stopline, monkeypatch):
    """The first version is wrong, and the second puts it right."""
    monkeypatch.setattr("core.usecases.importing.WATCH_SECONDS", 0)
    made = [finished(write_picture(Path(f"renders/a_v00{n}.png"), c)) for n, c in ((1, "red"), (2, "green"))]
    Path("renders/brief.md").write_text("subject: a green vase")
    return made


def rows(query):
    with closing(sqlite3.connect(SHOW)) as db:
        return db.execute(query).fetchall()


def record():
    """How much the project holds, of everything that a rerun could double."""
    kinds = rows("select kind, count(*) from events where kind != 'media relinked' group by kind")
    return dict(kinds), rows("select count(*) from calls")


def history(stopline, shot="a"):
    fixes = stopline("ledger", SHOW, "--shot", shot, "--json").json["fixes"]
    return [(fix["id"], [step["mark"] for step in fix["history"]]) for fix in fixes]


def states(ran):
    every = [*ran["reviews"], *ran["already_reviewed"]]
    return {Path(each["media"]).name: each["state"] for each in every}


def answered(server):
    return sum(each.outcome == "ok" for each in server.requests)


@pytest.mark.parametrize("command", [IMPORT, WATCH])
def test_after_a_503_the_same_command_finishes_the_job_and_then_changes_nothing(stopline, server, command):
    server.script.extend([OVERLOADED])
    first = stopline(*command, *server.flags, "--json")
    assert first.status == 4
    second = stopline(*command, *server.flags, "--json")
    assert states(second.json) == {"a_v001.png": "reject", "a_v002.png": "pass"}
    # The two are reviewed at once, so either may meet the 503. An old reject counts if this run made it.
    assert second.status == (1 if states(first.json)["a_v001.png"] == "failed" else 0)
    assert (history(stopline), answered(server)) == ([("F1", ["opened", "fixed"])], 4)
    before = record()
    third = stopline(*command, *server.flags, "--json")
    assert (third.status, states(third.json), third.json["reviews"]) == (0, states(second.json), [])
    assert record() == before


@pytest.mark.parametrize("command", [IMPORT, WATCH])
def test_after_ctrl_c_the_same_command_finishes_the_job(stopline, server, monkeypatch, command):
    def press(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(ReviewQueue, "_dispatch", lambda _: None)
        patched.setattr("core.usecases.importing.wait_for_queue", press)
        assert stopline(*command, *server.flags).status == 130
    again = stopline(*command, *server.flags, "--json")
    assert (again.status, states(again.json)) == (1, {"a_v001.png": "reject", "a_v002.png": "pass"})
    assert rows("select count(*) from reviews group by judge") == [(2,), (2,)]


@pytest.mark.parametrize("command", [IMPORT, WATCH])
def test_an_earlier_run_s_result_sets_the_status_only_while_it_is_the_newest(stopline, renders, command):
    Path("renders/brief.md").write_text("shape: 16:9")
    for each in renders:
        each.unlink()

    def status_after(number, width):
        finished(write_picture(Path(f"renders/a_v00{number}.png"), size=(width, 36), shade=number))
        return stopline(*command).status

    assert [status_after(2, 36), stopline(*command).status, status_after(1, 64)] == [1, 1, 1]
    assert [status_after(4, 64), status_after(3, 36), stopline(*command).status] == [0, 1, 0]


def test_what_was_imported_unreviewed_is_reviewed_and_a_new_brief_spares_old_versions(stopline, server):
    stopline("import", SHOW, "renders")
    assert len(stopline(*IMPORT, *server.flags, "--json").json["reviews"]) == 2
    Path("renders/brief.md").write_text("subject: a blue vase")
    (newest,) = stopline(*IMPORT, *server.flags, "--json").json["reviews"]
    assert (Path(newest["media"]).name, newest["state"]) == ("a_v002.png", "reject")


def test_an_audit_run_twice_says_the_same_and_adds_nothing(stopline, server, renders):
    command = ("audit", "renders/brief.md", *renders, "--project", SHOW, *server.flags, "--json")
    first, before = stopline(*command), record()
    second = stopline(*command)
    assert (second.status, second.json, record()) == (1, first.json, before)
    assert history(stopline) == [("F1", ["opened", "fixed"])]
    stopline(*command, "--afresh")
    assert (answered(server), history(stopline)) == (8, [("F1", ["opened", "fixed"])])


def test_a_film_is_judged_again_only_if_something_that_it_rests_on_has_changed(stopline, server):
    server.reply = FilmJudge(asking("title size", "85"))
    film, *references = (finished(clean_film(Path(f"spot{n}_v001.mov"), n, 8, None)) for n in range(2))
    Path("spot.yaml").write_text("rate: 24 fps\nsound: none\n")
    command = ("judge", "spot.yaml", film, "--project", SHOW, *server.flags, "--json")
    server.script.append(OVERLOADED)
    assert stopline(*command).status == 4
    first, before = stopline(*command), record()
    second = stopline(*command)
    assert (second.status, second.json, record()) == (1, first.json, before)
    assert stopline(*command, "--reference", *references).json["usage"] != first.json["usage"]


def test_a_watcher_retries_a_failed_review_after_longer_and_longer_waits(
    stopline, server, renders, monkeypatch
):
    renders[1].unlink()
    server.script.extend([OVERLOADED] * 2)
    now, asked_at, queues = [0], [], []

    def new_queue(project):
        queues.append(ReviewQueue(project))
        return queues[-1]

    def sleep(_):
        assert queues[0].wait(PATIENCE)
        asked_at.extend(now * (len(server.requests) - len(asked_at)))
        now[0] += 16
        if now[0] > 200:
            raise KeyboardInterrupt

    monkeypatch.setattr("core.usecases.reviewing.workspace.ReviewQueue", new_queue)
    monkeypatch.setattr(shots, "time", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(follow_up, "time", SimpleNamespace(monotonic=lambda: now[0]))
    ran = stopline("watch", SHOW, "renders", *server.flags, "--json")
    first, second, third, _ = asked_at
    assert 30 <= second - first < third - second and third - second >= 60
    assert (ran.status, states(ran.json)) == (1, {"a_v001.png": "reject"})


def test_two_watchers_add_and_review_each_file_once(server, tmp_path):
    for number in range(3, 11):
        finished(write_picture(Path(f"renders/a_v{number:03}.png"), shade=number))
    server.delay = 0.05

    arguments = ["watch", tmp_path / SHOW, tmp_path / "renders", "--once", "--json", *server.flags]
    pipes = {"cwd": Path(__file__).parents[2], "stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", WATCHER, *arguments], **pipes) as one,
        subprocess.Popen([sys.executable, "-c", WATCHER, *arguments], **pipes) as other,
    ):
        for watcher in (one, other):
            watcher.stdout.readline()
        for watcher in (one, other):
            watcher.stdin.write(b"\n")
            watcher.stdin.flush()
        said = [states(json.loads(watcher.communicate(timeout=PATIENCE)[0])) for watcher in (one, other)]
    wanted = {f"a_v{number:03}.png": "pass" for number in range(2, 11)} | {"a_v001.png": "reject"}
    assert (said, max(one.returncode, other.returncode)) == ([wanted, wanted], 1)
    assert rows("select count(*) from versions") == [(10,)]
    assert rows("select count(*) from reviews group by judge") == [(10,), (10,)]
    assert sum(bool(each.pictures) for each in server.requests) == 10


def test_a_persons_commands_double_nothing(stopline, server, renders):
    stopline(*IMPORT, *server.flags, "--maker", "Ada")
    Path("mail.txt").write_text("title size: 40 -> 85\n\ntitle size back to 60\n\nWarmer, please.")
    Path("prompt.txt").write_text("a green vase, soft light")
    stopline("send", SHOW, "--shot", "a", "--output", "sent.stopline")
    stopline("note", "sent.stopline", "Theirs.", "--shot", "a")
    for command in (
        ("note", SHOW, "Softer.", "--shot", "a"),
        ("feedback", SHOW, "mail.txt", "--shot", "a", "--by", "Cleo"),
        ("signoff", SHOW, "--shot", "a", "--by", "Lea", "--reason", "It airs tonight."),
        ("merge", SHOW, "sent.stopline"),
        (
            "cull",
            SHOW,
            *renders,
            "--shot",
            "b",
            "--spec",
            "renders/brief.md",
            "--promote",
            "a_v002.png",
            *server.flags,
        ),
        ("draft", "prompt.txt", "--project", SHOW, "--shot", "c", *server.flags),
    ):
        first, before = stopline(*command), record()
        assert (command[0], first.status, stopline(*command).status, record()) == (command[0], 0, 0, before)

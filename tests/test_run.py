"""The `run` script, on a stand-in project whose set-up steps are recorded and not run."""

import runpy
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture
def script(tmp_path):
    names = runpy.run_path(str(Path(__file__).parents[1] / "run"))["main"].__globals__
    (tmp_path / "packaging").mkdir()
    (tmp_path / "packaging" / "constraints.txt").write_text("a==1")
    (tmp_path / "pyproject.toml").write_text("")
    state = SimpleNamespace(names=names, steps=[], pip_works=True)

    def quietly(*command):
        state.steps.append("venv" if "venv" in command else command[-1])
        names["program"]("python").parent.mkdir(exist_ok=True)
        names["program"]("python").touch()
        return state.pip_works or "pip" not in command

    names.update(ROOT=tmp_path, quietly=quietly)
    return state


def test_sets_up_once_adds_test_tools_and_starts_again_on_a_change(script, tmp_path, capsys):
    for for_tests in (False, False, True, True, False):
        script.names["set_up"](for_tests)
    (tmp_path / "packaging" / "constraints.txt").write_text("a==2")
    script.names["set_up"](False)
    assert script.steps == ["venv", ".", ".[test]", "venv", "."]
    assert capsys.readouterr().out == ""


def test_an_unfinished_set_up_is_done_again(script):
    script.pip_works = False
    with pytest.raises(script.names["SetUpFailed"]):
        script.names["set_up"](False)
    script.pip_works = True
    script.names["set_up"](False)
    assert script.steps == ["venv", ".", "venv", "."]


def test_runs_at_once_set_up_once(script):
    runs = [threading.Thread(target=script.names["set_up"], args=(False,)) for _ in range(4)]
    for run in runs:
        run.start()
    for run in runs:
        run.join()
    assert script.steps == ["venv", "."]


@pytest.mark.parametrize("user", [0, 1000])
def test_missing_libraries_are_installed_by_root_and_named_to_others(script, capsys, tmp_path, user):
    (tmp_path / ".venv").mkdir()
    script.names.update(
        missing_packages=lambda with_qt: [("libegl1", "mesa-libEGL")],
        shutil=SimpleNamespace(which=lambda name: name == "apt-get"),
        os=SimpleNamespace(geteuid=lambda: user, environ={}, name="posix"),
        sys=SimpleNamespace(platform="linux", stderr=script.names["sys"].stderr),
    )
    script.names["provide_system_libraries"](True)
    assert script.steps == ([] if user else ["update", "libegl1"])
    assert ("sudo apt-get install -y --no-install-recommends libegl1" in capsys.readouterr().err) == bool(
        user
    )

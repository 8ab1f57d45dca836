import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from core.errors import BadInput, StorageError
from core.project.shots.copies import Copies
from core.project.shots.listing import list_shots
from core.project.shots.naming import ensure_shot, remove_shot, rename_shot
from core.project.storage import store
from core.project.storage.identity import APPLICATION_ID, FORMAT
from core.project.storage.store import Project


@pytest.fixture
def path(tmp_path):
    with Project(tmp_path / "show.stopline", create=True) as project:
        ensure_shot(project, "sh010")
    return project.path


def names(path):
    with Project(path) as project:
        assert project.read(lambda db: db.execute("pragma integrity_check").fetchone()[0]) == "ok"
        return [shot.name for shot in list_shots(project)]


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchone()


def test_a_project_is_one_marked_file(path):
    assert list(path.parent.iterdir()) == [path]
    assert execute(path, "select * from pragma_application_id, pragma_user_version") == (
        APPLICATION_ID,
        FORMAT,
    )


def test_opening_and_reading_change_nothing(path):
    before = path.read_bytes()
    assert names(path) == ["sh010"]
    assert path.read_bytes() == before


@pytest.mark.parametrize("create", [False, True])
@pytest.mark.parametrize("content", [b"x", b"subject: a vase\n" * 200, "another database"])
def test_a_file_that_is_not_a_project_is_refused_untouched(tmp_path, content, create):
    other = tmp_path / "other.stopline"
    other.write_bytes(content) if isinstance(content, bytes) else execute(other, "create table t (a)")
    before = other.read_bytes()
    with pytest.raises(BadInput, match="not a Stopline project"):
        Project(other, create=create)
    assert other.read_bytes() == before


def test_a_newer_format_is_refused_untouched(path):
    execute(path, f"pragma user_version = {FORMAT + 1}")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="newer Stopline"):
        Project(path, create=True)
    assert path.read_bytes() == before


def test_a_partly_copied_project_is_named_as_such(path):
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(BadInput, match="partly copied"):
        names(path)


def test_a_missing_project_is_not_made_by_looking_for_it(tmp_path):
    with pytest.raises(BadInput, match="no project"):
        Project(tmp_path / "typo.stopline")
    with pytest.raises(BadInput, match="is a folder"):
        Project(tmp_path, create=True)
    assert not list(tmp_path.iterdir())


def test_a_full_disk_loses_only_the_change_that_did_not_fit(path):
    with Project(path) as project:
        project.read(lambda db: db.execute("pragma max_page_count = 100").fetchone())
        copies = Copies(project, "content", "{}")
        with pytest.raises(StorageError, match="disk is full"):
            copies.keep({"small": b"fits", "large": bytes(1_000_000)})
        assert copies.get("small") is None
        ensure_shot(project, "sh020")
    assert names(path) == ["sh010", "sh020"]


def test_a_read_only_project_can_be_read_and_says_why_it_cannot_be_changed(path):
    path.parent.chmod(0o555)
    try:
        with Project(path) as project:
            if os.access(path.parent, os.W_OK):  # root, and Windows, write there regardless
                project.read(lambda db: db.execute("pragma query_only = on"))
            assert len(list_shots(project)) == 1
            with pytest.raises(StorageError, match="read-only"):
                ensure_shot(project, "sh020")
    finally:
        path.parent.chmod(0o755)


def test_a_lock_that_is_never_let_go_is_explained(path, monkeypatch):
    monkeypatch.setattr(store, "BUSY_SECONDS", 0.05)
    with Project(path) as project, closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("begin immediate")
        with pytest.raises(StorageError, match="locked"):
            ensure_shot(project, "sh020")


def test_many_openings_at_once_make_one_project_and_one_shot(tmp_path):
    def make(_):
        with Project(tmp_path / "new.stopline", create=True) as project:
            return ensure_shot(project, "sh010")

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(make, range(6)))) == 1


@pytest.mark.parametrize("change", ["delete from events", "update events set person = 'Eve'"])
def test_history_cannot_be_rewritten(path, change):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        execute(path, change)


def test_shots_are_named_without_regard_to_case_and_listed_in_natural_order(path):
    with Project(path) as project:
        nine = ensure_shot(project, "sh9")
        assert ensure_shot(project, " SH9 ") == nine
        remove_shot(project, ensure_shot(project, "mistake"), "Ada")
        rename_shot(project, ensure_shot(project, "x"), "Robert'); drop table shots", "Ada")
        with pytest.raises(BadInput, match="already a shot"):
            rename_shot(project, nine, "SH010", "Ada")
        with pytest.raises(BadInput, match="cannot be empty"):
            ensure_shot(project, " ")
        with pytest.raises(BadInput, match="not valid Unicode"):
            ensure_shot(project, "caf\udce9")
    assert names(path) == ["Robert'); drop table shots", "sh9", "sh010"]

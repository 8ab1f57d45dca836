"""The rules of the source's shape that an import contract cannot state."""

import ast
import inspect
from collections import Counter
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[1]
MOST_FILES = 15


def nodes(kind, *folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        yield from (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, kind))


def imported_from_the_core(*folders):
    found = (node for node in nodes(ast.ImportFrom, *folders) if node.module.startswith("core."))
    return {(node.module, each.name) for node in found for each in node.names}


def test_the_window_and_the_command_line_use_just_what_packages_export():
    packages = [".".join(stub.parent.relative_to(ROOT).parts) for stub in (ROOT / "core").rglob("*.pyi")]
    exported = {(package, name) for package in packages for name in import_module(package).__all__}
    loose = {f"core.{path.stem}" for path in (ROOT / "core").glob("*.py")}
    assert {each for each in imported_from_the_core("ui", "app") if each[0] not in loose} == exported
    assert all(hasattr(import_module(package), name) for package, name in exported)


def test_the_window_reaches_the_store_only_through_use_cases():
    store = import_module("core.project")
    used = [
        getattr(store, name) for package, name in imported_from_the_core("ui") if package == "core.project"
    ]
    functions = [each for each in used if inspect.isfunction(each)]
    assert used and not any(map(inspect.ismodule, used))
    assert not [each for each in functions if {"project", "db"} & set(inspect.signature(each).parameters)]


def test_a_public_class_name_means_one_thing():
    names = Counter(node.name for node in nodes(ast.ClassDef, "app", "core", "ui") if node.col_offset == 0)
    assert not [name for name, count in names.items() if count > 1 and not name.startswith("_")]


def test_no_source_folder_is_crowded():
    files = Counter(path.parent for top in ("app", "core", "ui") for path in (ROOT / top).rglob("*.py"))
    assert max(files.values()) <= MOST_FILES, files.most_common(1)

"""What an import contract cannot say: the window may name the store's types, but not call its functions."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

import ui


def reaches_the_store(module, name):
    found = getattr(import_module(module), name, None)
    if found is None or inspect.ismodule(found):
        return True
    return inspect.isfunction(found) and bool({"project", "db"} & set(inspect.signature(found).parameters))


def test_the_window_reaches_the_store_only_through_use_cases():
    reaching = [
        f"{path}: {each.name}"
        for path in Path(ui.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("core.project")
        for each in node.names
        if reaches_the_store(node.module, each.name)
    ]
    assert not reaching

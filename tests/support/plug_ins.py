"""Adding one module to a package, as a developer adds a judge, a provider or an export format."""

import importlib
import sys
from contextlib import contextmanager
from pathlib import Path

from core.registry import discover

TOYS = Path(__file__).parents[1] / "toys"


@contextmanager
def plugged_in(package, toy, *registries):
    """While it lasts, `package` also holds the one module in tests/toys/`toy`."""
    path, before = importlib.import_module(package).__path__, [each._members for each in registries]
    (module,) = (TOYS / toy).glob("*.py")
    path.append(str(TOYS / toy))
    try:
        discover(package)
        yield
    finally:
        path.pop()
        sys.modules.pop(f"{package}.{module.stem}", None)
        for registry, members in zip(registries, before, strict=True):
            registry._members = members

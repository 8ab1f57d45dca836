"""Hearing how far a download from the Hugging Face hub has come."""

from collections.abc import Callable
from typing import Any


def reporting_bar(report: Callable[[int], None]) -> Any:
    """The hub reports progress only to a tqdm class. This one passes on the bytes of the file so far."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            total, initial = options.get("total"), options.get("initial", 0)
            super().__init__(*args, total=total, initial=initial, disable=True)

        def update(self, n: int = 1) -> None:
            self.n += n
            report(self.n)

    return Bar

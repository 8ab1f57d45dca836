"""Following the progress of a download from the Hugging Face hub."""

from collections.abc import Callable
from typing import Any


def reporting_bar(report: Callable[[int], None]) -> Any:
    """Return a tqdm class that reports the bytes downloaded so far. The hub reports in no other way."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            total, initial = options.get("total"), options.get("initial", 0)
            super().__init__(*args, total=total, initial=initial, disable=True)

        def update(self, n: int = 1) -> None:
            self.n += n
            report(self.n)

    return Bar

"""Making many calls at once. Each endpoint's own concurrency limit still applies."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

from core.errors import ModelFailure
from core.task import Task

T = TypeVar("T")


def all_at_once(
    asks: Sequence[Callable[[Task], T]], width: int, task: Task, doing: str
) -> list[T | ModelFailure]:
    """Return each call's reply or failure, in order. `doing` names what progress counts, such as "votes"."""
    quiet = Task(cancel=task.cancel)

    def answer(ask: Callable[[Task], T]) -> T | ModelFailure:
        quiet.check()
        try:
            return ask(quiet)
        except ModelFailure as failure:
            return failure

    task.report(0, f"0 of {len(asks)} {doing}")
    pool = ThreadPoolExecutor(max(1, width), "call")
    try:
        futures = [pool.submit(answer, ask) for ask in asks]
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            task.report(done / len(asks), f"{done} of {len(asks)} {doing}")
        return [future.result() for future in futures]
    except KeyboardInterrupt:
        task.cancel.set()  # Otherwise the shutdown would wait for the calls in flight.
        raise
    finally:
        pool.shutdown(cancel_futures=True)

"""Running independent batches, here or on any executor, with results in order."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

Batch = TypeVar("Batch")
Result = TypeVar("Result")
Item = TypeVar("Item")
_PICKLED = 200  # items

Progress = Callable[[str, int, int | None], None]
"""Told the name of a stage, how much of it is done, and how much there is if that is known."""


def silent(stage: str, done: int, total: int | None) -> None:
    """The `Progress` that shows nothing."""


def is_local(executor: Executor) -> bool:
    """Whether its workers are processes on this machine, which see the same files."""
    return getattr(executor, "local", isinstance(executor, ProcessPoolExecutor))


class Helpers(NamedTuple):
    """A local executor, and how many cores would be idle without its help."""

    executor: Executor
    spare: int


class Parcel(list[Item]):
    """Many entries or lexemes that travel to another process `packed`, and arrive as a plain list."""

    def __reduce__(self) -> tuple[Any, ...]:
        return unpacked, (packed(self),)


def packed(items: Iterable[object]) -> list[bytes]:
    """Pickle remembers every object that it has written, and is twice as quick on a few at a time."""
    rest = iter(items)
    return list(map(pickle.dumps, iter(lambda: list(islice(rest, _PICKLED)), [])))


def unpacked(pieces: Sequence[bytes]) -> list[Any]:
    return list(chain.from_iterable(map(pickle.loads, pieces)))


def run(
    work: Callable[[Batch], Result], batches: Iterable[Batch], executor: Executor | None = None
) -> Iterator[Result]:
    """`work` on each batch. Only a few are under way at once, so a stream of batches takes flat memory.

    An executor may say how many `workers` it has.
    """
    if executor is None:
        yield from map(work, batches)
        return
    ahead = 2 * getattr(executor, "workers", max(os.cpu_count() or 1, 8))
    pending: deque[Future[Result]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(work, batch))
            if len(pending) > ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def run_if_many(
    work: Callable[[Batch], Result], batches: Iterator[Batch], executor: Executor | None = None
) -> Iterator[Result]:
    """As `run`, for a stream that may turn out to have one batch, which is not worth sending."""
    first = list(islice(batches, 2))
    return run(work, chain(first, batches), executor if len(first) > 1 else None)

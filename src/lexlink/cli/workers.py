"""The processes or the cluster that a command's batches run on."""

import logging
import os
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext

from lexlink.cli.processes import Processes
from lexlink.errors import LexlinkError, MissingExtraError, UsageError

_PATIENCE = 10  # seconds to wait for a scheduler, and for its first worker


def executor_for(jobs: int | None, cluster: str | None) -> AbstractContextManager[Executor | None]:
    if cluster and jobs:
        raise UsageError("give --jobs or --cluster, not both")
    if cluster:
        return _cluster(cluster)
    jobs = jobs or (len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1)
    return nullcontext() if jobs == 1 else _processes(jobs)


@contextmanager
def _processes(jobs: int) -> Iterator[Executor]:
    try:
        with Processes(jobs) as processes:
            yield processes
    except BrokenExecutor:
        raise LexlinkError("a worker was killed, perhaps for lack of memory; try fewer --jobs") from None


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
    except ImportError:
        raise MissingExtraError("cluster") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError):
        raise LexlinkError(f"{address}: no Dask scheduler answers there") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise LexlinkError(f"{address}: the scheduler has no workers") from None
        executor = client.get_executor(pure=False)
        executor.workers = sum(client.nthreads().values())  # how many batches to keep under way
        try:
            yield executor
        except (CancelledError, ClosedClientError, KilledWorker):
            raise LexlinkError(f"{address}: the cluster went away, or its workers keep dying") from None

"""Local processes as an executor that can be stopped at any moment.

The standard pool's workers share one pipe, and it waits for ever if one dies while sending a result. Here
each has a pipe of its own, which ends with it.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from functools import partial
from multiprocessing.process import BaseProcess
from queue import LifoQueue
from typing import Any

# Forked before any input is read, workers start at once and stay small. Elsewhere they start when needed.
_FORKED = sys.platform == "linux"


class Processes(Executor):
    local = True

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._processes: list[BaseProcess] = []
        self._idle: LifoQueue[Any] = LifoQueue()  # each worker's pipe, or None for one that is yet to start
        for _ in range(workers):
            self._idle.put(self._start() if _FORKED else None)
        # While one thread waits for a worker's result, another packs its next batch.
        self._threads = ThreadPoolExecutor(2 * workers)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._threads.submit(self._call, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Work that is still under way is wanted no more, so the workers are killed."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.kill()
        self._threads.shutdown(wait)
        for process in self._processes:
            process.kill()  # one may have started meanwhile
            process.join()

    def _start(self) -> Any:
        context: Any = multiprocessing.get_context("fork" if _FORKED else "spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        self._processes.append(process)
        return ours

    def _call(self, work: Callable[[], Any]) -> Any:
        request, pipe = pickle.dumps(work), self._idle.get()
        try:
            pipe = pipe or self._start()
            pipe.send_bytes(request)
            reply = pipe.recv_bytes()
        except (EOFError, OSError):
            raise BrokenExecutor from None
        finally:
            self._idle.put(pipe)
        result, error = pickle.loads(reply)
        if error:
            raise error
        return result


def _serve(pipe: Any) -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))
    except (EOFError, OSError):
        return  # the command has ended


def _answer(request: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(request)(), None))
    except Exception as error:
        error.add_note(traceback.format_exc())
        return pickle.dumps((None, error))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

"""Timing whole processes."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import psutil

from training.data import BUILD


class Cost(NamedTuple):
    seconds: float
    memory: float  # GiB at the peak, summed over a process and its workers


def python(*arguments, runs=1, folder=None):
    """The quickest of some runs of Python. Each starts in an empty folder, unless one is given."""
    costs = []
    for _ in range(runs):
        with TemporaryDirectory() as empty:
            costs.append(_once([sys.executable, *map(str, arguments)], folder or empty))
    return min(costs)


def command(*arguments, **settings):
    return python("-m", "lexlink", *arguments, **settings)


@cache
def bare_parse(*files, runs=1):
    return python("-P", Path(__file__).with_name("bare.py"), *files, runs=runs)


def _environment():
    environment = dict(os.environ)
    environment.pop("LEXLINK_API_KEY", None)
    # An installed program is compiled once, and not at each start.
    if environment.pop("PYTHONDONTWRITEBYTECODE", None):
        environment.setdefault("PYTHONPYCACHEPREFIX", str(BUILD / "bytecode"))
    return environment


def _once(arguments, folder):
    with TemporaryFile() as errors:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(
            arguments, stdout=subprocess.DEVNULL, stderr=errors, cwd=folder, env=_environment()
        )
        family, looks = [process], count()
        while True:
            with suppress(psutil.Error):
                # Looking for children reads every process's entry, which would slow the one measured.
                family = family if next(looks) % 10 != 2 else [process, *process.children()]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with suppress(psutil.TimeoutExpired):
                if process.wait(0.05):
                    errors.seek(0)
                    raise SystemExit(f"this failed: {arguments}\n{errors.read().decode()[-2000:]}")
                return Cost(time.perf_counter() - start, peak / 2**30)

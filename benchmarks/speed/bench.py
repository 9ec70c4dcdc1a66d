"""What the parts of the speed benchmark share."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.tables import row, table


class Bench(NamedTuple):
    folder: Path  # for the inputs, which later parts use again
    only: Sequence[str]  # parts of the names of the jobs to run; none for all
    sizes: Sequence[str]

    def wants(self, job):
        return not self.only or any(part.lower() in job.lower() for part in self.only)


def heading(title):
    table(title, "Job", "Seconds", "Baseline, s", "Times", "GiB")


def beside(job, cost, baseline=None):
    compared = (f"{baseline.seconds:.2f}", f"{cost.seconds / baseline.seconds:.2f}") if baseline else ("", "")
    row(job, f"{cost.seconds:.2f}", *compared, f"{cost.memory:.2f}")

"""What lexlink had to guess about a file, kept so that any command can say so whichever code guessed."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Remarks = dict[str, dict[str, int]]  # by file, each note with its count

_remarks: ContextVar[Remarks | None] = ContextVar("remarks", default=None)


@contextmanager
def collected_remarks() -> Iterator[Remarks]:
    """The remarks that are made meanwhile, other than within another such block."""
    remarks: Remarks = {}
    token = _remarks.set(remarks)
    try:
        yield remarks
    finally:
        _remarks.reset(token)


def pending_remarks() -> Remarks:
    remarks = _remarks.get()
    return {} if remarks is None else remarks


def remark(name: str, note: str, count: int) -> None:
    pending_remarks().setdefault(name, {})[note] = count

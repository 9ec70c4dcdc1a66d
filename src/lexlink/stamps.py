"""Noticing that a file was saved between two reads of it, or during one."""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from lexlink.errors import InputError


class Stamp(NamedTuple):
    """What saving a file changes. A program can set `modified` back, but not `touched`."""

    size: int
    modified: int
    touched: int
    inode: int


Stamps = Mapping[str, Stamp | None]  # by path


def stamp_of(path: str | os.PathLike[str]) -> Stamp | None:
    """None for what is no plain file."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    return Stamp(status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)


def stamps_of(*paths: str | os.PathLike[str]) -> dict[str, Stamp | None]:
    return {os.fspath(path): stamp_of(path) for path in paths}


def check_unchanged(stamps: Stamps) -> None:
    for path, stamp in stamps.items():
        if stamp_of(path) != stamp:
            raise InputError(path, "it was changed or moved while lexlink was working on it; run again")


@contextmanager
def unchanged(stamps: Stamps) -> Iterator[None]:
    """Refuse work on files that have changed since they were stamped, or do so before it ends."""
    check_unchanged(stamps)
    try:
        yield
    except Exception:
        check_unchanged(stamps)  # a half-saved file looks broken, but that is not the cause
        raise
    check_unchanged(stamps)

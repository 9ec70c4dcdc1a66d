"""The project file, and transactions on it."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from lexlink.errors import InputError
from lexlink.files import DATABASE, FilePath
from lexlink.lexicon import Relation
from lexlink.project import schema

_FOREIGN = "this is not a review project"
_DAMAGED = "this project is damaged; go back to a copy of it"
# What SQLite says of text that it cannot decode, of a missing table or column, and of a broken page.
_SIGNS_OF_DAMAGE = (None, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CORRUPT_INDEX)


class DamageError(Exception):
    """What a project holds makes no sense. Within a transaction, this becomes a message with its path."""


def is_project(path: FilePath) -> bool:
    """Whether this is a review project, judged by its content."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as stream:
        header = stream.read(72)
    return header.startswith(DATABASE) and header[68:] == schema.APPLICATION_ID


@contextmanager
def transaction(path: FilePath, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """A view of the project that nobody else changes meanwhile. What was written is on disk when it ends.

    A project of an earlier format is migrated along with the first write, so both happen or neither does.
    Reading never changes the file: it is a copy in memory that is migrated.
    """
    if not os.path.exists(path):
        raise InputError(path, "no such file or directory")
    with _connected(path, write) as db:
        _check_format(db, path)
        if schema.version(db) == len(schema.STEPS):
            yield db
        elif write:
            schema.migrate(db)
            yield db
        else:
            with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
                db.backup(copy)
                copy.row_factory = sqlite3.Row
                schema.migrate(copy)
                yield copy


def create(path: FilePath) -> None:
    """Make an empty project, unless the file holds something already."""
    with _connected(path, write=True) as db:
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            schema.migrate(db)


def check_whole(db: sqlite3.Connection) -> None:
    """Look for damage that a query would pass over, giving too few decisions. This reads the whole file."""
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise DamageError
    if db.execute("PRAGMA foreign_key_check").fetchone():
        raise DamageError
    verdicts = [tuple(row) for row in db.execute("SELECT DISTINCT linked, relation FROM decisions")]
    msgspec.convert(verdicts, list[tuple[bool, Relation | None]], strict=False)


@contextmanager
def _connected(path: FilePath, write: bool) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(Path(path).absolute(), timeout=60, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            # With a rollback journal, unlike a write-ahead log, a copy of this one file holds everything.
            db.execute("PRAGMA synchronous = EXTRA")
            db.execute("PRAGMA fullfsync = ON")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db
            db.execute("COMMIT")
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", None)
        if not is_project(path) and code == sqlite3.SQLITE_NOTADB:
            raise InputError(path, _FOREIGN) from None
        damaged = code in (*_SIGNS_OF_DAMAGE, sqlite3.SQLITE_NOTADB)
        raise InputError(path, _DAMAGED if damaged else str(error)) from error
    except (DamageError, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(path, _DAMAGED) from error


def _check_format(db: sqlite3.Connection, path: FilePath) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != int.from_bytes(schema.APPLICATION_ID):
        raise InputError(path, _FOREIGN)
    if (version := schema.version(db)) > len(schema.STEPS):
        raise InputError(path, f"a later lexlink wrote this project (format {version}); upgrade")
    if version < 1:
        raise DamageError


def setting(db: sqlite3.Connection, name: str) -> Any:
    """A setting's bytes or JSON value, or None."""
    row = db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
    if row is None:
        return None
    try:
        return row[0] if isinstance(row[0], bytes) else json.loads(row[0])
    except (TypeError, ValueError):
        raise DamageError from None


def keep_settings(db: sqlite3.Connection, **values: Any) -> None:
    rows = [(name, v if isinstance(v, bytes) else json.dumps(v)) for name, v in values.items()]
    db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

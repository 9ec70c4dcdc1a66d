"""The way to PyGlossary.

It is under the GPL, and so an extra that users install for themselves: lexlink holds none of its code, and
works without it. Only its readers' parts are used. Its own way of reading a file makes folders in the user's
home, follows a file's references out of its folder, and only logs what it cannot read.
"""

import logging
import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from lexlink import limits
from lexlink.errors import InputError, LexlinkError, MissingExtraError
from lexlink.files import FilePath, open_input
from lexlink.formats.detect import stem_of
from lexlink.lexicon import Dictionary

TOO_LONG = f"one article is longer than {limits.RECORD // 2**20} MiB"


def load(module: str) -> Any:
    """One of PyGlossary's modules. Importing it would change how the whole program logs and fails."""
    hook, logger = sys.excepthook, logging.getLoggerClass()
    try:
        return import_module(f"pyglossary.{module}")
    except ModuleNotFoundError:
        raise MissingExtraError("glossaries") from None
    finally:
        sys.excepthook = hook
        logging.setLoggerClass(logger)


class Card(NamedTuple):
    headwords: list[str]
    text: str


class Glossary:
    """What PyGlossary's readers hand their findings to."""

    def __init__(self) -> None:
        self.facts: dict[str, str] = {}

    def setInfo(self, key: str, value: str) -> None:
        self.facts[key] = value

    def getInfo(self, key: str) -> str:
        # It would refuse articles of several fields, though it can part them.
        return "" if key == "sametypesequence" else self.facts.get(key, "")

    def newEntry(self, headwords: list[str], text: str, **_: object) -> Card:
        return Card(headwords, text)


@contextmanager
def complaints(path: FilePath, kind: str) -> Iterator[list[str]]:
    """The errors that PyGlossary logs meanwhile. What it raises becomes an `InputError`."""
    logged: list[str] = []

    def keep(record: logging.LogRecord) -> bool:
        logged.extend([record.getMessage()] * (record.levelno >= logging.ERROR))
        return False

    load("core")
    loggers = [logging.getLogger(name) for name in ("pyglossary", "pyglossary.plugin_lib.readmdict")]
    for logger in loggers:
        logger.addFilter(keep)
    try:
        yield logged
    except LexlinkError:
        raise
    except OSError as error:
        raise InputError(error.filename or path, (error.strerror or str(error)).lower()) from None
    except Exception as error:  # it checks a file with asserts, or not at all
        cause = f"this {kind} is damaged or cut short" + f" ({str(error)[:100]})" * bool(str(error))
        raise InputError(path, cause) from None
    finally:
        for logger in loggers:
            logger.removeFilter(keep)


def companion(path: FilePath, about: Dictionary, *endings: str, is_needed: bool = True) -> Path | None:
    """Another of a dictionary's files, by the first of these endings that exists."""
    stem = stem_of(path)
    for candidate in (Path(f"{stem}{ending}") for ending in endings):
        if candidate.is_file():
            about.included.append(os.path.abspath(candidate))
            return candidate
    if is_needed:
        raise InputError(path, f"its file {stem.name}{' or '.join(endings)} is missing")
    return None


class Stretch(NamedTuple):
    """Where an article lies in the file of articles."""

    start: int
    size: int


def stored_articles(path: Path, index: Iterable[tuple[str, Stretch]]) -> Iterator[tuple[list[str], bytes]]:
    """Each article once, with all its headwords, in the file's order, as gzip cannot go back."""
    headwords = defaultdict(list)
    for headword, stretch in index:
        headwords[stretch].append(headword)
    with open_input(path) as stream:
        position, held = 0, b""  # `held` ends at `position`, for articles that overlap
        for (start, size), words in sorted(headwords.items()):
            place = f"entry {words[0][:50]}"
            if size > limits.RECORD:
                raise InputError(path, TOO_LONG, place)
            while position < start and (skipped := len(stream.read(min(start - position, 2**20)))):
                position += skipped
            more = stream.read(max(0, start + size - position))
            held, position = held[len(held) - max(0, position - start) :] + more, position + len(more)
            if position < start + size:
                raise InputError(path, "the file ends before the articles that its index lists", place)
            yield words, held[:size]


def decoded(data: bytes, encoding: str | None, about: Dictionary) -> str:
    """Large dictionaries have a few stray bytes, which are counted."""
    text = data.decode(encoding or "utf-8", "replace")
    if "\ufffd" in text:
        about.notes[f"characters that are not {encoding or 'UTF-8'} (see --encoding)"] += text.count("\ufffd")
    return text

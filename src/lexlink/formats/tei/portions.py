"""A large TEI file, read by several processes at once.

Each parses the file from its start, which is quick, but builds only the entries of its own portion.
"""

import sys
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from lexlink.batches import Helpers, packed, unpacked
from lexlink.files import FilePath, unpacked_size
from lexlink.formats.options import ReadOptions
from lexlink.formats.tei.reader import TeiReader
from lexlink.formats.xml_input import CHUNK
from lexlink.lexicon import Dictionary, Entry
from lexlink.memory import without_collection

_SMALLEST = 8_000_000  # bytes that are worth a process
_MOST = 6  # portions
_SHRINKING = 0.72  # each portion is smaller than the one before, as its process has further to parse


class _Portion(NamedTuple):
    entries: list[bytes]  # packed
    places: int  # how many were given out
    about: Dictionary


def read(path: FilePath, options: ReadOptions, about: Dictionary, helpers: Helpers) -> Iterator[Entry]:
    """What `reader.read` gives. The first portion is read here."""
    # A file in a named encoding is held whole, which each process would do.
    first, *others = _portions(0 if options.encoding else unpacked_size(path), helpers.spare + 1)
    pending = [helpers.executor.submit(_read_portion, path, options, chunks) for chunks in others]
    try:
        reader = TeiReader(path, options, about)
        yield from reader.entries(first)
        places = reader.places
        while pending:
            portion = pending.pop(0).result()
            for entry in unpacked(portion.entries):
                for sense in entry.senses:
                    assert isinstance(sense.place, int)
                    sense.place += places
                yield entry
            places += portion.places
            _add(about, portion.about)
    finally:
        for future in pending:
            future.cancel()


def _portions(size: int, processes: int) -> list[range]:
    """The numbers of the chunks that each process reads. The last goes on to the end, wherever that is."""
    shares = [_SHRINKING**n for n in range(min(processes, _MOST, size // _SMALLEST))]
    ends = [round(end / sum(shares) * size / CHUNK) for end in accumulate(shares[:-1])]
    return [range(start, end) for start, end in pairwise([0, *ends, sys.maxsize])]


@without_collection()
def _read_portion(path: FilePath, options: ReadOptions, chunks: range) -> _Portion:
    reader = TeiReader(path, options, about := Dictionary())
    entries = packed(reader.entries(chunks))
    return _Portion(entries, reader.places, about)


def _add(about: Dictionary, later: Dictionary) -> None:
    """A later portion has counted only its own entries, but has seen all the headers up to its end."""
    about.notes.update(later.notes)
    about.unmapped.update(later.unmapped)
    about.unread.update(later.unread)
    about.pos_spellings |= later.pos_spellings
    about.language = about.language or later.language
    about.title, about.licence, about.credits = later.title, later.licence, later.credits
    about.included = later.included

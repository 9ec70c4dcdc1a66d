"""Word vectors from a file in word2vec's text or binary format."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from lexlink.errors import InputError
from lexlink.files import FilePath, open_input
from lexlink.text.words import split

_CHUNK = 2**20


@dataclass(frozen=True)
class WordVectors:
    rows: dict[str, int]
    table: NDArray[np.float16]

    @cached_property
    def identity(self) -> str:
        """What tells these vectors from any others."""
        return sha256(self.table.data).hexdigest()

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The sum of each text's known words, at unit length; zero if it has none."""
        from scipy.sparse import csr_array

        words = split(texts)
        rows = np.array([self.rows.get(word, -1) for word in words.vocabulary], np.intp)
        shape = len(texts), len(rows)
        known = csr_array(((rows >= 0)[words.ids].astype(np.float32), words.ids, words.starts), shape)
        sums: NDArray[np.float32] = known @ self.table[rows].astype(np.float32)
        sums /= np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-12)
        return sums


def read_word2vec(path: FilePath) -> WordVectors:
    """A file's vectors, read once in each process. Of words that differ only in case, the first is kept."""
    return _read(os.fspath(path), os.path.exists(path) and os.path.getmtime(path))


@lru_cache(1)
def _read(path: str, modified: float) -> WordVectors:
    rows: dict[str, int] = {}
    table = bytearray()
    with open_input(path) as stream:
        header = re.fullmatch(rb"(?:\xef\xbb\xbf)?([1-9]\d*) +([1-9]\d{0,4})\s+", stream.readline(100))
        if header is None:
            raise InputError(path, "a word2vec file starts with its numbers of words and of dimensions", 1)
        count, width = int(header[1]), int(header[2])
        records = _records(stream, width)
        for number in range(1, count + 1):
            try:
                word, vector = next(records)
            except (StopIteration, ValueError):
                cause = f"a word and {width} numbers should stand here; the file is damaged or cut short"
                raise InputError(path, cause, f"word {number:,} of {count:,}") from None
            # Phrases such as New_York, two thirds of GoogleNews, never match a single word.
            if "_" not in word and word not in rows:
                rows[word] = len(rows)
                table += vector.astype(np.float16).tobytes()
    table += bytes(2 * width)  # the row of unknown words
    return WordVectors(rows, np.frombuffer(table, np.float16).reshape(-1, width))


def _records(stream: BinaryIO, width: int) -> Iterator[tuple[str, NDArray[np.float32]]]:
    text = re.compile(rb"\s*([^ ]+) ([-+\d.eE ]{%d,})\r?(?:\n|\Z)" % (2 * width - 1))
    binary = re.compile(rb"\n?([^ ]+) (.{%d})" % (4 * width), re.DOTALL)
    data, at = stream.read(2 * _CHUNK), 0
    record = text if text.match(data) else binary
    while match := record.match(data, at):
        vector = np.array(match[2].split(), "f4") if record is text else np.frombuffer(match[2], "<f4")
        yield match[1].decode(errors="replace").casefold(), vector.reshape(width)
        at = match.end()
        if at > _CHUNK:
            data, at = data[at:] + stream.read(at), 0

"""The packaged multilingual word vectors, and vectors of spelling."""

import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property
from hashlib import file_digest, sha256
from itertools import chain
from pathlib import Path

import numpy as np
from marisa_trie import Trie
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexlink.text.words import split

Matrix = NDArray[np.float32]

FOLDER = Path(__file__).parents[1] / "data"
SIZE = 192
# A piece's vector is its scale times entries of the codebook, each a byte for three numbers.
ROW = np.dtype([("scale", "<f2"), ("codes", "u1", SIZE // 3)])
UNIT = 2048  # the length that `whole` gives a vector
_LONGEST_PIECE = 26
_REMEMBERED = 300_000


class Pieces(dict[str, tuple[int, ...]]):
    """Each word's pieces, found when first asked for: the longest known start, then the same for the rest."""

    def __init__(self, trie: Trie) -> None:
        self.trie = trie

    def __missing__(self, word: str) -> tuple[int, ...]:
        if len(self) > _REMEMBERED:
            self.clear()
        # Most words are one piece, which is looked up in half the time.
        piece = self.trie.get(word) if 0 < len(word) <= _LONGEST_PIECE else None
        self[word] = pieces = self._cut(word) if piece is None else (piece,)
        return pieces

    def _cut(self, word: str) -> tuple[int, ...]:
        pieces, start, mark = [], 0, ""
        while start < len(word):
            if known := self.trie.prefixes(mark + word[start : start + _LONGEST_PIECE]):
                pieces.append(self.trie[known[-1]])
            start += len(known[-1]) - len(mark) if known else 1
            mark = "##"
        return tuple(pieces)


class Vectors:
    """A word's vector is the sum of its pieces'. Its length says how much the word matters."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.pieces = Pieces(Trie().frombytes((folder / "pieces.marisa").read_bytes()))
        self.table = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
        self.codebook = np.load(folder / "codebook.npy")

    @cached_property
    def identity(self) -> str:
        """What tells these vectors from any others."""
        digest = sha256()
        for name in ("pieces.marisa", "vectors.npy", "codebook.npy"):
            with open(self.folder / name, "rb") as stream:
                digest.update(file_digest(stream, "sha256").digest())
        return digest.hexdigest()

    def of_words(self, words: Sequence[str]) -> Matrix:
        return self.of_pieces(list(map(self.pieces.__getitem__, words)))

    def of_pieces(self, found: Sequence[tuple[int, ...]]) -> Matrix:
        """The sum of each run of pieces."""
        used, pieces = np.unique(np.fromiter(chain.from_iterable(found), np.intp), return_inverse=True)
        rows = self.table[used]
        vectors = self.codebook.take(rows["codes"], axis=0).reshape(-1, SIZE)
        return sums(
            vectors, pieces, np.cumsum([0, *map(len, found)]), rows["scale"].astype(np.float32)[pieces]
        )

    def piece_counts(self, words: Sequence[str]) -> NDArray[np.intp]:
        return np.fromiter(map(len, map(self.pieces.__getitem__, words)), np.intp, len(words))

    def embed(self, texts: Sequence[str]) -> Matrix:
        """A unit vector for each text, or zeros for one without words."""
        words = split(texts)
        totals = sums(self.of_words(words.vocabulary), words.ids, words.starts)
        return unit(totals, out=totals)


@cache
def packaged() -> Vectors:
    return Vectors(FOLDER)


def spellings(words: Sequence[str]) -> Matrix:
    """Each word's hashed runs of three and four letters, so that forms of one word lie close."""

    text = unicodedata.normalize("NFD", f" {' '.join(words)} ")
    points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    points = np.append(
        points[(points < 0x300) | (points > 0x36F)], np.full(2, 32, np.uint32)
    )  # accents aside
    space = points == 32
    word = np.cumsum(space)[:-3] - 1
    three = (points[:-3] * np.uint32(31_337) + points[1:-2]) * np.uint32(31_337) + points[2:-1]
    four = three * np.uint32(31_337) + points[3:]
    inside = ~space[1:-2]
    longer = inside & ~space[2:-1]
    hashes = np.concatenate([three[inside], four[longer]]) * np.uint32(0x9E3779B1)
    hashes = (hashes ^ (hashes >> 15)) * np.uint32(0x85EBCA6B)
    cells = np.concatenate([word[inside], word[longer]]) * SIZE + (hashes >> 8) % SIZE
    vectors = np.zeros(len(words) * SIZE, np.float32)
    np.add.at(vectors, cells, 1 - 2 * (hashes >> 31).astype(np.float32))
    return vectors.reshape(-1, SIZE)


def sums(
    vectors: Matrix, ids: NDArray[np.intp], starts: NDArray[np.intp], weights: Matrix | None = None
) -> Matrix:
    """The weighted sum of the vectors that each run of `ids` names."""
    weights = np.ones(len(ids), np.float32) if weights is None else weights
    found: Matrix = csr_array((weights, ids, starts), shape=(len(starts) - 1, len(vectors))) @ vectors
    return found


def products(
    first: Matrix, second: Matrix, first_of: NDArray[np.intp], second_of: NDArray[np.intp]
) -> Matrix:
    """The product of each `first[first_of[p]]` and `second[second_of[p]]`: of unit vectors, the cosine."""
    dots = np.empty(len(first_of), np.float32)
    # Pieces that stay in the processor's cache.
    for start in range(0, len(dots), 512):
        part = slice(start, start + 512)
        dots[part] = np.einsum("ij,ij->i", first.take(first_of[part], 0), second.take(second_of[part], 0))
    return dots


def lengths(vectors: Matrix) -> Matrix:
    found: Matrix = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return found


def unit(vectors: Matrix, out: Matrix | None = None) -> Matrix:
    scaled: Matrix = np.divide(vectors, np.maximum(lengths(vectors), 1e-6)[:, None], out=out)
    return scaled


def whole(vectors: Matrix) -> Matrix:
    """These vectors, changed in place to length `UNIT` and whole numbers.

    Their products are then exact, so no batching can change them.
    """
    vectors *= (UNIT / np.maximum(lengths(vectors), 1e-6))[:, None]
    return np.rint(vectors, out=vectors)

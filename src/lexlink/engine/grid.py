"""The candidate pairs of many lexemes as flat arrays."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lexlink.lexicon import Lexeme

Indices = NDArray[np.intp]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

BATCH = 20_000  # pairs


class Grid:
    """The candidate pairs of some lexemes, in order of lexeme, then row, then column.

    Pair `p` joins `left[row[p]]` with `right[column[p]]`, and belongs to `lexemes[lexeme[p]]`.
    Lexeme `x` owns `left[left_starts[x]:left_starts[x + 1]]`, and likewise for the right and the pairs.
    """

    def __init__(self, lexemes: Sequence[Lexeme]) -> None:
        self.lexemes = lexemes
        self.left = [sense for lexeme in lexemes for sense in lexeme.left]
        self.right = [sense for lexeme in lexemes for sense in lexeme.right]
        heights = np.array([len(lexeme.left) for lexeme in lexemes], np.intp)
        widths = np.array([len(lexeme.right) for lexeme in lexemes], np.intp)
        self.left_starts, self.right_starts = starts(heights), starts(widths)
        owner, cell = spread(heights * widths)
        first = starts(heights * widths).tolist()
        kept = np.ones(len(cell), bool)
        kept[[first[x] + i * len(e.right) + j for x, e in enumerate(lexemes) for i, j in e.barred]] = False
        self.lexeme: Indices = owner[kept]
        # Positions among the lexeme's own senses.
        self.left_position, self.right_position = np.divmod(cell[kept], widths[self.lexeme])
        self.row: Indices = self.left_starts[self.lexeme] + self.left_position
        self.column: Indices = self.right_starts[self.lexeme] + self.right_position
        self.pair_starts = starts(np.bincount(self.lexeme, minlength=len(lexemes)))

    def __len__(self) -> int:
        return len(self.row)

    @cached_property
    def height(self) -> Indices:
        """For each pair, the number of left senses in its lexeme."""
        return np.diff(self.left_starts)[self.lexeme]

    @cached_property
    def width(self) -> Indices:
        return np.diff(self.right_starts)[self.lexeme]

    def find(self, row: Indices, column: Indices) -> Indices:
        """The pair at each row and column, or -1 where there is none."""
        keys, wanted = self.row * len(self.right) + self.column, row * len(self.right) + column
        at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        return np.where(keys[at] == wanted, at, -1)


def starts(sizes: Indices) -> Indices:
    """Where consecutive runs of these sizes start, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.intp)


def spread(sizes: Indices) -> tuple[Indices, Indices]:
    """For each item of consecutive runs of these sizes: its run, and its position in it."""
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) - starts(sizes)[owner]


def in_batches(lexemes: Sequence[Lexeme], size: int = BATCH) -> Iterator[Sequence[Lexeme]]:
    """Runs of whole lexemes, of about `size` pairs each."""
    start = pairs = 0
    for end, lexeme in enumerate(lexemes, 1):
        pairs += len(lexeme.left) * len(lexeme.right)
        if pairs >= size or end == len(lexemes):
            yield lexemes[start:end]
            start, pairs = end, 0

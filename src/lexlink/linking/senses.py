"""The senses of one side of a grid, as vectors."""

from functools import cached_property

import numpy as np

from lexlink.embeddings.vectors import sums, whole
from lexlink.engine.comparison import FIELDS, Comparison, cosines
from lexlink.engine.grid import Floats, Indices, starts

POSITIONS = {name: n for n, name in enumerate(FIELDS)}
_LESSER = {"labels": 0.3, "examples": 0.25, "hypernyms": 0.8, "related": 0.25}
_SHARES = np.array([_LESSER.get(name, 1) for name in FIELDS], np.float32)


class Senses:
    """One side's senses, and their vectors, each made when first used. `of` is each pair's sense."""

    def __init__(self, comparison: Comparison, is_left: bool) -> None:
        grid = comparison.grid
        self.comparison, self.is_left = comparison, is_left
        self.side = side = comparison.left if is_left else comparison.right
        self.senses, self.of = (grid.left, grid.row) if is_left else (grid.right, grid.column)
        # For each sense: where it stands among how many of its lexeme.
        self.position = np.arange(len(self.senses)) - side.sense_starts[side.lexeme]
        self.count = np.diff(side.sense_starts)[side.lexeme]
        self.place = ((self.position + 0.5) / self.count).astype(np.float32)
        # Only texts with words get a vector. The empty ones share a last one, of zeros.
        self._filled = np.flatnonzero(side.sizes.ravel())
        self._number = np.full(side.sizes.size, len(self._filled))
        self._number[self._filled] = np.arange(len(self._filled))

    @cached_property
    def texts(self) -> Floats:
        side = self.side
        bounds = np.append(side.starts[self._filled], [len(side.ids)] * 2)
        return whole(sums(self.comparison.meanings, side.ids, bounds, side.weights))

    @cached_property
    def main(self) -> Floats:
        """Of each sense's main text."""
        vectors: Floats = self.texts[self._number[self.side.main]]
        return vectors

    @cached_property
    def all(self) -> Floats:
        """Of each sense, with a like share for each of its fields."""
        side, filled = self.side, self._filled
        share = np.where(filled == side.main[filled // len(FIELDS)], 1, 0.45).astype(np.float32)
        return whole(sums(self.texts, np.arange(len(filled)), starts((side.sizes > 0).sum(axis=1)), share))

    @cached_property
    def total(self) -> Floats:
        """Of each lexeme: the sum of `all`."""
        return sums(self.all, np.arange(len(self.senses)), self.side.sense_starts)

    @cached_property
    def spelling(self) -> Floats:
        side = self.side
        return whole(sums(self.comparison.spellings, side.ids, side.starts[:: len(FIELDS)], side.weights))

    @cached_property
    def described(self) -> Floats:
        """The plain sum of a sense's words: what the vectors were taught to match a translation with."""
        side, comparison = self.side, self.comparison
        shares = _SHARES[side.text % len(FIELDS)] * comparison.importance[side.ids]
        # Every translation is close to the headword, and "an object resembling a moon" must not gain by that.
        shares[side.is_headword] *= 0.1
        return whole(sums(comparison.meanings, side.ids, side.starts[:: len(FIELDS)], shares))

    def with_headword(self, vectors: Floats) -> Floats:
        """For each sense, the cosine of its vector among these with its lexeme's headword."""
        return cosines(vectors, self.comparison.headword_meanings, np.arange(len(vectors)), self.side.lexeme)

    def text(self, field: str) -> Indices:
        """For each pair, the position in `texts` of this field."""
        return self._number[self.of * len(FIELDS) + POSITIONS[field]]

    def against(self, field: str, other: Floats, other_of: Indices) -> Floats:
        """The cosine of one field with a vector of the other sense, or 0 where the field is empty."""
        text = self.text(field)
        pairs = np.flatnonzero(text < len(self.texts) - 1)
        cosine = np.zeros(len(text), np.float32)
        cosine[pairs] = cosines(self.texts, other, text[pairs], other_of[pairs])
        return cosine

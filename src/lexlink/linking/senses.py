"""The senses of one side of a grid, as vectors."""

import numpy as np

from lexlink.embeddings.vectors import sums, whole
from lexlink.engine.comparison import FIELDS, Comparison, cosines
from lexlink.engine.grid import Floats, Indices, starts

POSITIONS = {name: n for n, name in enumerate(FIELDS)}
_LESSER = {"labels": 0.3, "examples": 0.25, "hypernyms": 0.8, "related": 0.25}
_SHARES = np.array([_LESSER.get(name, 1) for name in FIELDS], np.float32)


class Senses:
    """One side's senses, and their vectors. `of` and `position` have a value for each pair.

    `main` is the vector of a sense's main text, and `all` gives each of its fields a like share. `described`
    is the plain sum of its words, which is what the word vectors were taught to match a translation with.
    """

    def __init__(self, comparison: Comparison, is_left: bool) -> None:
        grid = comparison.grid
        self.is_left = is_left
        self.side = side = comparison.left if is_left else comparison.right
        self.senses, self.of = (grid.left, grid.row) if is_left else (grid.right, grid.column)
        self.position, self.count = (
            (grid.left_position, grid.height) if is_left else (grid.right_position, grid.width)
        )
        self.place = ((self.position + 0.5) / self.count).astype(np.float32)
        # Only texts with words get a vector. The empty ones share a last one, of zeros.
        filled = np.flatnonzero(side.sizes.ravel())
        self.number = np.full(side.sizes.size, len(filled))
        self.number[filled] = np.arange(len(filled))
        bounds = np.append(side.starts[filled], [len(side.ids)] * 2)
        self.texts = whole(sums(comparison.meanings, side.ids, bounds, side.weights))
        self.main = self.texts[self.number[side.main]]
        share = np.where(np.isin(filled, side.main), 1, 0.45).astype(np.float32)
        self.all = whole(
            sums(self.texts, np.arange(len(filled)), starts((side.sizes > 0).sum(axis=1)), share)
        )
        self.total = sums(self.all, np.arange(len(self.senses)), side.sense_starts)
        self.spelling = whole(sums(comparison.spellings, side.ids, side.starts[:: len(FIELDS)], side.weights))
        # Every translation is close to the headword, and "an object resembling a moon" must not gain by that.
        shares = _SHARES[side.text % len(FIELDS)] * comparison.importance[side.ids]
        shares[side.is_headword] *= 0.1
        self.described = whole(sums(comparison.meanings, side.ids, side.starts[:: len(FIELDS)], shares))
        named = comparison.headwords
        self.headwords = whole(sums(comparison.meanings, named.ids, named.starts, named.weights))

    def with_headword(self, vectors: Floats) -> Floats:
        """For each sense, the cosine of its vector among these with its lexeme's headword."""
        return cosines(vectors, self.headwords, np.arange(len(vectors)), self.side.lexeme)

    def text(self, field: str) -> Indices:
        """For each pair, the position in `texts` of this field."""
        return self.number[self.of * len(FIELDS) + POSITIONS[field]]

    def against(self, field: str, other: Floats, other_of: Indices) -> Floats:
        """The cosine of one field with a vector of the other sense, or 0 where the field is empty."""
        text = self.text(field)
        pairs = np.flatnonzero(text < len(self.texts) - 1)
        cosine = np.zeros(len(text), np.float32)
        cosine[pairs] = cosines(self.texts, other, text[pairs], other_of[pairs])
        return cosine

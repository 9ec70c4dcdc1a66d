"""What the rest of an edition says of a translation: *Ufer* also translates *shore*, so it holds no money."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from lexlink.embeddings.vectors import UNIT, packaged, sums, whole
from lexlink.engine.columns import Columns
from lexlink.engine.comparison import cosines
from lexlink.engine.grid import Floats, Grid, starts
from lexlink.text.boxes import Box


class Uses:
    """For each word of a grid, a vector of its other headwords and one of what it means under them."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.uses = [word.uses for word in cast(list[Box], grid.right)]
        self.headwords = _summed([[use.headword for use in uses] for uses in self.uses])
        self.meanings = _summed([[use.meaning for use in uses if use.meaning] for uses in self.uses])

    @property
    def added(self) -> Floats:
        """What the uses add to a word's unit vector."""
        return (self.headwords + self.meanings) / np.float32(2 * UNIT)

    def columns(self, senses: Floats) -> Columns:
        grid = self.grid
        explained = [sum(bool(use.meaning) for use in uses) for uses in self.uses]
        return {
            "back cosine": cosines(senses, self.headwords, grid.row, grid.column),
            "use cosine": cosines(senses, self.meanings, grid.row, grid.column),
            "back quoted": self._quoted(),
            "uses": np.log1p(list(map(len, self.uses)))[grid.column],
            "explained uses": np.log1p(explained)[grid.column],
        }

    def _quoted(self) -> Floats:
        """For each pair, whether the sense names one of the word's other headwords."""
        grid, quoted = self.grid, np.zeros(len(self.grid), np.float32)
        texts = [" ".join((sense.definition, *sense.examples)).lower() for sense in grid.left]
        headwords = [[use.headword.lower() for use in uses if len(use.headword) > 3] for uses in self.uses]
        pairs = np.flatnonzero(np.array(list(map(bool, headwords)))[grid.column])
        cells = zip(grid.row[pairs].tolist(), grid.column[pairs].tolist(), strict=True)
        quoted[pairs] = [any(map(texts[row].__contains__, headwords[column])) for row, column in cells]
        return quoted


def _summed(texts: Sequence[Sequence[str]]) -> Floats:
    """A vector for each list of texts, in which all count alike."""
    numbers = {"": 0}
    ids = np.array([numbers.setdefault(text, len(numbers)) for own in texts for text in own], np.intp)
    bounds = starts(np.array(list(map(len, texts)), np.intp))
    return whole(sums(whole(packaged().embed(list(numbers))), ids, bounds))

"""How much the order of senses says, judged from the input: editorial order says much, alphabetical none."""

from collections.abc import Sequence
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from lexlink.engine.comparison import Comparison, cosines
from lexlink.engine.grid import Flags, Grid, Indices
from lexlink.lexicon import Lexeme
from lexlink.linking.senses import Senses

_SAMPLE = 800  # lexemes
_LARGEST = 150  # pairs of a lexeme in the sample
_PRIOR = 20  # lexemes that the usual value counts for


class Order(NamedTuple):
    """In standard deviations. The defaults are those of editorial order, which a small input is taken for."""

    agreement: float = 0.4  # how much more alike the two first senses are than other pairs
    left: float = 0.35  # how much closer to the headword a side's first sense is than its others
    right: float = 0.35

    @classmethod
    def of(cls, lexemes: Sequence[Lexeme]) -> Self:
        usual = cls()
        telling = [lexeme for lexeme in lexemes if 1 < len(lexeme.left) * len(lexeme.right) <= _LARGEST]
        # Drawn by their headwords, so that an edit elsewhere leaves the sample as it is.
        telling.sort(key=lambda lexeme: crc32(lexeme.lemma.encode(errors="replace")))
        if not telling:
            return usual
        grid = Grid(telling[:_SAMPLE])
        comparison = Comparison(grid)
        left, right = Senses(comparison, is_left=True), Senses(comparison, is_left=False)
        likeness = cosines(left.described, right.described, grid.row, grid.column).astype(np.float64)
        likeness += _means(likeness, grid.lexeme) - (
            _means(likeness, grid.row) + _means(likeness, grid.column)
        )
        several = (grid.height > 1) & (grid.width > 1)
        first = (grid.left_position == 0) & (grid.right_position == 0)
        return cls(
            agreement=_lead(likeness[several], first[several], usual.agreement),
            left=_first_is_typical(left, usual.left),
            right=_first_is_typical(right, usual.right),
        )


def _first_is_typical(senses: Senses, usual: float) -> float:
    typical = senses.with_headword(senses.described).astype(np.float64)
    several, first = senses.count > 1, senses.position == 0
    return _lead((typical - _means(typical, senses.side.lexeme))[several], first[several], usual)


def _means(values: NDArray[np.float64], groups: Indices) -> NDArray[np.float64]:
    """For each value, the mean of its group."""
    return np.asarray(np.bincount(groups, values) / np.bincount(groups), np.float64)[groups]


def _lead(values: NDArray[np.float64], first: Flags, usual: float) -> float:
    """How far the first ones stand above 0, drawn towards the usual value where they are few."""
    if not len(values):
        return usual
    total = values[first].sum() / (values.std() + 0.01)
    return round(float((total + _PRIOR * usual) / (first.sum() + _PRIOR)), 2)

"""Answers on many lexemes as flat arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lexlink.engine.grid import Floats, Grid, Indices
from lexlink.engine.pooling import Groups
from lexlink.opinions.answer import Answer


@dataclass(frozen=True)
class Ballot:
    """The pairs of a grid that a model was asked about. The arrays are as in an `Answer`."""

    grid: Grid
    pairs: Indices
    sureness: Floats
    relation: NDArray[np.int8]
    offline: Floats

    @classmethod
    def of(cls, grid: Grid, answers: Sequence[Answer | None]) -> Self:
        """`answers` has one for each lexeme of the grid, or None."""
        sureness, relation = np.zeros(len(grid), np.float32), np.zeros(len(grid), np.int8)
        offline = np.full(len(grid), np.nan, np.float32)
        for x, answer in enumerate(answers):
            if answer is not None:
                own = slice(grid.pair_starts[x], grid.pair_starts[x + 1])
                cells = grid.left_position[own], grid.right_position[own]
                sureness[own], relation[own] = answer.sureness[cells], answer.relation[cells]
                offline[own] = answer.offline[cells]
        pairs = np.flatnonzero(~np.isnan(offline))
        return cls(grid, pairs, sureness[pairs], relation[pairs], offline[pairs])

    def __len__(self) -> int:
        return len(self.pairs)

    @property
    def disputed(self) -> Indices:
        """The pairs on which the model and the offline score are far apart."""
        return self.pairs[abs(self.sureness - self.offline) >= 0.5]

    @property
    def columns(self) -> Groups:
        return Groups(self.grid.column[self.pairs])

"""A language model's answer on one lexeme."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexlink.engine.grid import Floats
from lexlink.lexicon import CONVERSE, RELATIONS, Relation

_CONVERSE = np.array([RELATIONS.index(CONVERSE.get(name, name)) for name in RELATIONS], np.int8)


class Vote(NamedTuple):
    """A pair that the model named, by positions, and the chance in 100 that it gives the link."""

    left: int
    right: int
    relation: Relation
    sureness: int


@dataclass(frozen=True)
class Answer:
    """Each array has a row for each left sense and a column for each right one."""

    llm: str
    sureness: Floats  # from 0, for a pair that the model did not name, to 1
    relation: NDArray[np.int8]  # a position in `RELATIONS`
    offline: Floats  # the probability before any model had seen the lexeme; NaN for a pair not asked about
    control: bool = False  # whether it was asked in order to test the model

    @classmethod
    def of(cls, llm: str, votes: Sequence[Vote], offline: Floats, control: bool = False) -> Self:
        sureness, relation = np.zeros(offline.shape, np.float32), np.zeros(offline.shape, np.int8)
        for vote in votes:
            sureness[vote.left, vote.right] = vote.sureness / 100
            relation[vote.left, vote.right] = RELATIONS.index(vote.relation)
        return cls(llm, sureness, relation, offline, control)

    def reordered(self, rows: Sequence[int], columns: Sequence[int]) -> Self:
        cells = np.ix_(rows, columns)
        return replace(
            self, sureness=self.sureness[cells], relation=self.relation[cells], offline=self.offline[cells]
        )

    def swapped(self) -> Self:
        return replace(
            self, sureness=self.sureness.T, relation=_CONVERSE[self.relation.T], offline=self.offline.T
        )

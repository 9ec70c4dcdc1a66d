"""The small fitted model that makes one probability of an answer and an offline score."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from lexlink.engine.columns import Table
from lexlink.engine.grid import Flags, Floats
from lexlink.engine.method import Task
from lexlink.engine.model_file import PACKAGED, Model, State, read_model
from lexlink.engine.network import log_odds
from lexlink.lexicon import Sense
from lexlink.opinions.ballot import Ballot

PATH = PACKAGED / "judge.safetensors"


@dataclass(frozen=True)
class Combiner:
    """A logistic regression for each task. Larger models did worse on dictionaries that they had not seen."""

    state: State

    @classmethod
    @cache
    def load(cls) -> Self:
        return cls(read_model(PATH, "judge").state)

    def save(self) -> None:
        Model("judge", "combiner", self.state, {}).write(PATH)

    def log_odds(self, ballot: Ballot, task: Task) -> Floats:
        """Of a link, for each pair, if the answers are those of a strong model."""
        if not len(ballot):
            return np.zeros(0, np.float32)
        values, part = features(ballot).only(tuple(self.state.columns[task])).values, self.state.part(task)
        # Not a matrix product, which would round a row by its place in the batch.
        return np.asarray((values * part["weights"]).sum(axis=1, dtype=np.float64) + part["bias"], np.float32)


def features(ballot: Ballot) -> Table:
    grid, named = ballot.grid, ballot.sureness > 0
    offline = log_odds(ballot.offline, 0.003)
    bare = _bare(grid.left)[grid.row] | _bare(grid.right)[grid.column]
    return Table.of(
        {
            "offline": offline,
            "sureness": log_odds(ballot.sureness, 0.03),
            "named": named,
            "offline, if named": offline * named,
            "bare translations": bare[ballot.pairs],
            "sureness of column rival": ballot.columns.rival(ballot.sureness[:, None])[:, 0],
        }
    )


def _bare(senses: list[Sense]) -> Flags:
    return np.array([not (sense.definition or sense.indicator) for sense in senses], bool)

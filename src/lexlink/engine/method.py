"""What every method offers, and running one over many lexemes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray

from lexlink.batches import Progress, run, silent
from lexlink.engine.grid import BATCH, Flags, Floats, Grid, in_batches
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.errors import UsageError
from lexlink.lexicon import Dictionary, Lexeme

Task = Literal["link", "attach"]
Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Scores:
    """For each pair: how likely it is a link, and its position in `RELATIONS` if it is."""

    probability: Floats
    relation: NDArray[np.int8]

    @classmethod
    def exact(cls, probability: NDArray[Any]) -> Self:
        """The scores of a method that knows no relations."""
        return cls(probability.astype(np.float32), np.zeros(len(probability), np.int8))


class Method(ABC):
    """Features, a scorer and a selection rule. A method never changes, and is small enough to send."""

    name: ClassVar[str]
    task: ClassVar[Task] = "link"
    learned: ClassVar[bool] = False
    calibrated: ClassVar[bool] = False  # whether its scores can be read as probabilities
    threshold: float = 0.5

    def prepare(self, left: Dictionary, right: Dictionary) -> Self:
        """This method, with whatever it counts on the whole input before the batches."""
        return self

    @abstractmethod
    def score(self, grid: Grid) -> Scores:
        """A pair's score may depend on its own lexeme, and on no other in the grid."""

    def select(self, decided: Labelled, probability: Floats, threshold: float) -> Flags:
        """The pairs to link. Decisions are final."""
        return np.where(decided.linked == UNKNOWN, probability >= np.float32(threshold), decided.linked == 1)

    def fit(self, examples: Labelled, seed: int = 0) -> Self:
        """This method, trained on the pairs whose labels are known."""
        raise UsageError(f"the method {self.name} has nothing to learn")

    def state(self) -> tuple[dict[str, Any], Arrays]:
        """What a learned method must keep: settings that JSON can hold, and arrays."""
        raise UsageError(f"the method {self.name} has nothing to save")

    @classmethod
    def restore(cls, settings: dict[str, Any], arrays: Arrays, **options: Any) -> Self:
        """The method that gave this `state`, with the user's options."""
        raise UsageError(f"the method {cls.name} takes no model")


def check_threshold(threshold: float) -> None:
    if not 0 <= threshold <= 1:
        raise UsageError(f"a threshold lies between 0 and 1, and {threshold} does not")


def score_all(
    method: Method,
    lexemes: Sequence[Lexeme],
    *,
    executor: Executor | None = None,
    progress: Progress = silent,
    batch_size: int = BATCH,
) -> Scores:
    """The scores of `Grid(lexemes)`, worked out in batches."""
    batches = list(in_batches(lexemes, batch_size))
    parts = [Scores.exact(np.zeros(0))]
    progress("Linking", 0, len(batches))
    for scores in run(partial(_score, method), batches, executor if len(batches) > 1 else None):
        parts.append(scores)
        progress("Linking", len(parts) - 1, len(batches))
    return Scores(
        *(np.concatenate([getattr(p, field) for p in parts]) for field in ("probability", "relation"))
    )


def _score(method: Method, lexemes: Sequence[Lexeme]) -> Scores:
    return method.score(Grid(lexemes))

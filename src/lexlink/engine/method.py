"""What every method offers, and running one over many lexemes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import Executor
from copy import copy
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import NDArray

from lexlink.batches import Parcel, Progress, run, silent
from lexlink.embeddings import vectors
from lexlink.engine.grid import BATCH, Flags, Floats, Grid, in_batches
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.engine.model_file import Embeddings, State
from lexlink.engine.spread import Spread
from lexlink.errors import UsageError
from lexlink.lexicon import Dictionary, Lexeme

Task = Literal["link", "attach"]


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
    """Features, a scorer and a selection rule. A method never changes, and is small enough to send.

    Its options are the keywords of its constructor.
    """

    name: ClassVar[str]
    task: ClassVar[Task] = "link"
    learned: ClassVar[bool] = False
    calibrated: ClassVar[bool] = False  # whether its scores can be read as probabilities
    reads_back_translations: ClassVar[bool] = False
    threshold: float = 0.5
    trained_with: Embeddings | None = None  # as its file says; None once it is trained here
    spread: Spread | None = None  # None where nobody has measured it
    advice: str = ""  # for a summary: why its model may do less well than it could

    def prepare(self, left: Dictionary, right: Dictionary, shared: Sequence[Lexeme] | None = None) -> Self:
        """This method, with whatever it counts on the whole input before the batches.

        A caller that has all the `shared` lexemes at hand spares it pairing them up again.
        """
        return self

    @abstractmethod
    def score(self, grid: Grid) -> Scores:
        """A pair's score may depend on its own lexeme, and on no other in the grid."""

    def select(self, decided: Labelled, probability: Floats, threshold: float) -> Flags:
        """The pairs to link. Decisions are final."""
        return np.where(decided.linked == UNKNOWN, probability >= np.float32(threshold), decided.linked == 1)

    def judged_by(self, grid: Grid) -> dict[int, str]:
        """The pairs in whose scores a language model's answer counts, each with that model's name."""
        return {}

    def fit(self, examples: Labelled, seed: int = 0) -> Self:
        """This method, trained on the pairs whose labels are known."""
        raise UsageError(f"the method {self.name} has nothing to learn")

    def to_train(self) -> Self:
        """A copy for `fit` to change, which no longer answers for the file that it came from."""
        fresh = copy(self)
        fresh.trained_with, fresh.advice = None, ""
        return fresh

    def embeddings(self) -> Embeddings:
        """Those that a learned method runs with."""
        return {"vectors": vectors.packaged().identity}

    def state(self) -> State:
        """What a learned method must keep."""
        raise UsageError(f"the method {self.name} has nothing to save")

    @classmethod
    def restore(cls, state: State, **options: Any) -> Self:
        """The method that gave this state, with the user's options."""
        raise UsageError(f"the method {cls.name} takes no model")


def check_threshold(threshold: float) -> None:
    if not isinstance(threshold, Real) or not 0 <= float(threshold) <= 1:
        raise UsageError(f"a threshold lies between 0 and 1, and {threshold!r} does not")


def score_all(
    method: Method,
    lexemes: Sequence[Lexeme],
    *,
    executor: Executor | None = None,
    progress: Progress = silent,
    batch_size: int = BATCH,
) -> Scores:
    """The scores of `Grid(lexemes)`, worked out in batches."""
    batches = list(map(Parcel, in_batches(lexemes, batch_size)))
    parts = [Scores.exact(np.zeros(0))]
    progress("Linking", 0, len(batches))
    for scores in run(partial(_score, method), batches, executor if len(batches) > 1 else None):
        parts.append(scores)
        progress("Linking", len(parts) - 1, len(batches))
    probability = np.concatenate([part.probability for part in parts])
    return Scores(probability, np.concatenate([part.relation for part in parts]))


def _score(method: Method, lexemes: Sequence[Lexeme]) -> Scores:
    return scores_of(method, Grid(lexemes))


def scores_of(method: Method, grid: Grid) -> Scores:
    """A method's scores. A sense with no text is no evidence, whatever a model makes of its place."""
    scores = method.score(grid)
    if method.task != "link" or not method.learned:
        return scores
    left, right = (np.array([sense.has_text for sense in side], bool) for side in (grid.left, grid.right))
    if left.all() and right.all():
        return scores
    return Scores(scores.probability * (left[grid.row] & right[grid.column]), scores.relation)

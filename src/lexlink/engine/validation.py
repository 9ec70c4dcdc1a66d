"""A method's answers for labelled pairs: as it comes, or in cross-validation."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np

from lexlink.batches import Progress, run, silent
from lexlink.engine import labelling
from lexlink.engine.grid import Flags, Floats
from lexlink.engine.labelling import Labelled, unlabelled
from lexlink.engine.method import Method, score_all


@dataclass(frozen=True)
class Answers(Labelled):
    """The links that a method gives, with its probability for each pair."""

    probability: Floats


def predicted(method: Method, labels: Labelled, executor: Executor | None = None) -> Answers:
    scores = score_all(method, labels.grid.lexemes, executor=executor)
    selected = method.select(unlabelled(labels.grid), scores.probability, method.threshold)
    return Answers(labels.grid, selected.astype(np.int8), scores.relation, scores.probability)


def cross_validated(
    method: Method,
    labels: Labelled,
    *,
    folds: int = 10,
    seed: int = 0,
    most: int | None = None,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Answers:
    """For each fold of lemmas, the answers of the method trained on the others, or on `most` of those."""
    grid, stage = labels.grid, f"Cross-validating {method.name}"
    fold = labelling.folds(grid, folds, seed)
    held = [fold == number for number in np.unique(fold)]
    blank = unlabelled(grid)
    answers = Answers(grid, blank.linked, blank.relation, np.zeros(len(grid), np.float32))
    progress(stage, 0, len(held))
    for done, part in enumerate(run(partial(_held_out, method, labels, seed, most), held, executor)):
        pairs = held[done][grid.lexeme]
        answers.linked[pairs] = part.linked
        answers.relation[pairs] = part.relation
        answers.probability[pairs] = part.probability
        progress(stage, done + 1, len(held))
    return answers


def _held_out(method: Method, labels: Labelled, seed: int, most: int | None, held: Flags) -> Answers:
    others = np.random.default_rng(seed).permutation(np.flatnonzero(~held))
    return predicted(method.fit(labels.subset(others[:most]), seed), labels.subset(held))

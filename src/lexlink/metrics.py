"""Precision, recall, F1 and Cohen's kappa, from counts kept per item so that intervals are cheap."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

MEASURES = ("precision", "recall", "f1", "kappa")
RESAMPLES = 1000

Counts = NDArray[np.int64]
"""A row for each item (a lemma, an entry): its true and false positives, then false and true negatives."""


class Quality(Struct, frozen=True):
    """`intervals` has the 95% bootstrap interval of each of `MEASURES`, unless none was asked for."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int
    precision: float
    recall: float
    f1: float
    kappa: float
    intervals: dict[str, tuple[float, float]]

    def cells(self) -> dict[str, float]:
        """Its part of a table's row."""
        return {name: getattr(self, name) for name in self.__struct_fields__ if name != "intervals"}


def count(predicted: ArrayLike, gold: ArrayLike, item: ArrayLike | None = None) -> Counts:
    """The counts of yes-or-no answers. `item` gives each answer's row; by default each has its own."""
    cell = 3 - 2 * np.asarray(predicted, bool) - np.asarray(gold, bool)
    rows = np.arange(len(cell)) if item is None else np.asarray(item, np.intp)
    return np.bincount(4 * rows + cell, minlength=4 * (rows.max(initial=-1) + 1)).reshape(-1, 4)


def measures(totals: ArrayLike) -> NDArray[np.float64]:
    """`MEASURES` in place of the four counts, along the last axis. What is undefined is 0."""
    tp, fp, fn, tn = np.moveaxis(np.asarray(totals, np.float64), -1, 0)
    kappa = ratio(2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))
    return np.stack([ratio(tp, tp + fp), ratio(tp, tp + fn), ratio(2 * tp, 2 * tp + fp + fn), kappa], -1)


def ratio(part: ArrayLike, whole: ArrayLike) -> NDArray[np.float64]:
    """`part / whole`, and 0 where there is no whole."""
    return np.divide(part, whole, out=np.zeros(np.broadcast(part, whole).shape), where=np.not_equal(whole, 0))


def quality(counts: Counts, *, resamples: int = RESAMPLES, seed: int = 0) -> Quality:
    """The measures of all items pooled."""
    return mean_quality([counts], resamples=resamples, seed=seed)


def mean_quality(sets: Sequence[Counts], *, resamples: int = RESAMPLES, seed: int = 0) -> Quality:
    """The plain mean of each measure over several sets, such as languages. The counts are summed."""
    totals = np.array([counts.sum(0) for counts in sets])
    intervals = {}
    if resamples:
        draws = np.mean([measures(resampled(c, resamples, seed + n)) for n, c in enumerate(sets)], 0)
        intervals = {name: interval(draws[:, n]) for n, name in enumerate(MEASURES)}
    figures: list[Any] = [*totals.sum(0).tolist(), *measures(totals).mean(0).tolist(), intervals]
    return Quality(*figures)


def resampled(counts: Counts, resamples: int = RESAMPLES, seed: int = 0) -> Counts:
    """The column totals of each bootstrap sample of the items. Any number of columns will do."""
    # Most items share their counts with others, so it is enough to draw how often each kind comes up.
    kinds, sizes = np.unique(counts[counts.any(1)], axis=0, return_counts=True)
    if not len(kinds):
        return np.zeros((resamples, counts.shape[1]), np.int64)
    return np.random.default_rng(seed).multinomial(sizes.sum(), sizes / sizes.sum(), resamples) @ kinds


def interval(draws: ArrayLike) -> tuple[float, float]:
    """The middle 95% of a figure's bootstrap values."""
    low, high = np.quantile(np.asarray(draws, np.float64), [0.025, 0.975]).tolist()
    return low, high

"""The first layer of Saurí et al. (2019): a Naive Bayes estimate, boosted stumps, and calibration."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lexlink.engine.grid import Flags, Floats, Indices

Doubles = NDArray[np.float64]
Steps = NDArray[np.int16]

BINS = 10
STUMPS = 100
STEPS = 1000  # Features count to three decimals, so that a histogram finds the best stump.
FOLDS = 5


@dataclass(frozen=True)
class Classifier:
    rates: Doubles  # the share of links in each bin of each feature; NaN for an empty bin
    stumps: Doubles  # a row each: feature, cut, and the votes at or below the cut and above it
    calibration: Doubles  # two rows: scores, and their probabilities

    @classmethod
    def fitted(cls, features: Floats, linked: Flags, fold: Indices) -> Self:
        from sklearn.isotonic import IsotonicRegression

        # With a single lemma to learn from, nothing can be held out.
        splits = [(fold != f, fold == f) for f in np.unique(fold)] if np.ptp(fold) else [(fold >= 0,) * 2]
        estimate, scores = np.zeros((2, len(linked)))
        for rest, held in splits:
            estimate[held] = naive_bayes(link_rates(features[rest], linked[rest]), features[held])
        steps = np.column_stack([_steps(features), _steps(estimate)])
        for rest, held in splits:
            scores[held] = _votes(boost(steps[rest], linked[rest]), steps[held])
        isotonic = IsotonicRegression().fit(scores, linked.astype(float))
        calibration = np.array([isotonic.X_thresholds_, isotonic.y_thresholds_])
        return cls(link_rates(features, linked), boost(steps, linked), calibration)

    def probability(self, features: Floats) -> Doubles:
        estimate = naive_bayes(self.rates, features)
        scores = _votes(self.stumps, np.column_stack([_steps(features), _steps(estimate)]))
        return np.asarray(np.interp(scores, *self.calibration))


def link_rates(features: Floats, linked: Flags) -> Doubles:
    """Equation 2."""
    counts = np.array([np.bincount(2 * b + linked, minlength=2 * BINS + 2) for b in _bins(features).T])
    links, rows = counts[:, 1 : 2 * BINS : 2], counts[:, : 2 * BINS].reshape(-1, BINS, 2).sum(2)
    rates: Doubles = links / np.where(rows, rows, np.nan)
    return rates


def naive_bayes(rates: Doubles, features: Floats) -> Doubles:
    """Equation 3: the geometric mean of the link rates of the features that are present."""
    total, present = np.zeros((2, len(features)))
    with np.errstate(divide="ignore"):
        logs = np.log(np.pad(rates, ((0, 0), (0, 1)), constant_values=np.nan))
    for log, column in zip(logs, _bins(features).T, strict=True):
        total += np.where(np.isnan(log), 0, log).take(column)
        present += (~np.isnan(log)).take(column)
    estimate: Doubles = np.exp(total / np.maximum(present, 1))
    return estimate


def boost(steps: Steps, linked: Flags) -> Doubles:
    """scikit-learn's AdaBoost (SAMME, Gini stumps, learning rate 1), without its sort for every stump."""
    varied = np.flatnonzero(np.ptp(steps, axis=0)) if np.ptp(steps, axis=0).any() else np.array([0])
    cells = np.ascontiguousarray(2 * steps[:, varied].T + linked, np.intp)
    weights = np.full(len(linked), 1 / len(linked))
    stumps: list[list[float]] = []
    for _ in range(STUMPS):
        histogram = np.array([np.bincount(cell, weights, 2 * STEPS + 2) for cell in cells])
        below = histogram.reshape(len(cells), -1, 2).cumsum(1)
        sides = np.array([below, below[:, -1:] - below])
        impurity = (sides[..., 0] * sides[..., 1] / (sides[..., 0] + sides[..., 1] + 1e-300)).sum(0)
        best, cut = np.unravel_index(impurity.argmin(), impurity.shape)
        column = steps[:, varied[best]]
        says = sides[:, best, cut].argmax(1)
        wrong = np.where(column > cut, says[1], says[0]) != linked
        error = float(weights @ wrong)
        if error >= 0.5 and stumps:
            break
        vote = np.log((1 - error) / error) if 0 < error < 0.5 else 1.0
        midway = (cut + column[column > cut].min(initial=STEPS)) / 2
        stumps.append([int(varied[best]), midway, *(vote * (2 * says - 1))])
        if error == 0:
            break
        weights *= np.where(wrong, np.exp(vote), 1)
        weights /= weights.sum()
    table = np.array(stumps)
    table[:, 2:] /= np.abs(table[:, 2]).sum()
    return table


def _votes(stumps: Doubles, steps: Steps) -> Doubles:
    """The stumps' summed votes, with those of one feature folded into one table."""
    scores = np.zeros(len(steps))
    for feature in np.unique(stumps[:, 0]):
        _, cut, below, above = stumps[stumps[:, 0] == feature].T
        table = np.where(np.arange(STEPS + 1)[:, None] > cut, above, below).sum(1)
        scores += table.take(steps[:, int(feature)])
    return scores


def _steps(features: Floats | Doubles) -> Steps:
    """AdaBoost knows no missing values, so here at last they become 0."""
    steps: Steps = np.rint(np.fmax(features, 0) * STEPS).astype(np.int16)
    return steps


def _bins(features: Floats) -> Steps:
    """Missing values go to a bin past the last."""
    return np.where(np.isnan(features), BINS, np.minimum(_steps(features) * BINS // STEPS, BINS - 1))

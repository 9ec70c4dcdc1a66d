"""Fitting the scorer: two networks on wordnets, and their calibration on model-labelled pairs."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from lexlink.engine.columns import Columns, Table
from lexlink.engine.fitting import Examples, fitted
from lexlink.engine.grid import Floats
from lexlink.engine.labelling import UNKNOWN
from lexlink.engine.network import Network, log_odds, probability
from lexlink.expanding.scorer import Calibration, ExpandScorer, log_odds_of
from training.expand.parts import Part

MOST_ROWS = 25_000  # of a set of weight 1
THRESHOLDS = np.arange(0.3, 0.8, 0.01).round(2)


def trained(parts: list[Part]) -> ExpandScorer:
    rows = [_drawn(part) for part in parts]
    alone = _network(parts, rows, [_table(p.evidence.alone, r) for p, r in zip(parts, rows, strict=True)])
    company = [
        part.evidence.in_company(probability(log_odds_of(alone, part.evidence.alone))) for part in parts
    ]
    second = _network(parts, rows, list(map(_table, company, rows)))
    odds = [log_odds_of(second, columns) for columns in company]
    calibration = _calibration(parts, odds)
    chances = [calibration.chance(each, part.evidence.alone) for part, each in zip(parts, odds, strict=True)]
    return ExpandScorer(alone, second, calibration, _threshold(parts, chances), _margin(parts, chances))


def _drawn(part: Part) -> np.ndarray:
    return np.random.default_rng(0).permutation(np.flatnonzero(part.known))[
        : int(MOST_ROWS * part.about.weight)
    ]


def _table(columns: Columns, rows: np.ndarray) -> Table:
    return Table.of({name: column[rows] for name, column in columns.items()})


def _network(parts: list[Part], rows: list[np.ndarray], tables: list[Table]) -> Network:
    """Wordnets differ in how much they list. While it learns, the network is told which one a row is from."""
    features, sizes = Table.stacked(tables), list(map(len, rows))
    languages = np.repeat([part.about.language for part in parts], sizes)
    told = Table.of(
        features.columns() | {language: languages == language for language in np.unique(languages)}
    )
    listed = np.concatenate([part.listed[some] for part, some in zip(parts, rows, strict=True)])
    shares = [
        (MOST_ROWS * part.about.weight / max(size, 1)) ** 0.7 for part, size in zip(parts, sizes, strict=True)
    ]
    weight = np.repeat(shares, sizes).astype(np.float32)
    examples = Examples.apart(told, listed, weight / weight.mean())
    network = fitted(Network.new(told, rounds=0), examples, epochs=8, decay=0.5, noise=0.1, batch=512)
    # Inputs are centred, so without those columns it scores for the average wordnet.
    kept = {name: network.weights[name][: len(features.names)] for name in ("centre", "scale", "first")}
    return Network(network.weights | kept, features.names)


def _calibration(parts: list[Part], odds: list[Floats]) -> Calibration:
    tables = [
        _table(Calibration.features(each, part.evidence.alone), part.read != UNKNOWN)
        for part, each in zip(parts, odds, strict=True)
    ]
    table, right = Table.stacked(tables), np.concatenate([part.read[part.read != UNKNOWN] for part in parts])
    model = LogisticRegression().fit(table.values, right)
    weights = dict(zip(table.names, model.coef_[0].round(4).tolist(), strict=True))
    return Calibration(weights, round(float(model.intercept_[0]), 4))


def _threshold(parts: list[Part], chances: list[Floats]) -> float:
    """The one with the best mean F1 against the references."""
    total = np.zeros(len(THRESHOLDS))
    for part, chance in zip(parts, chances, strict=True):
        taken, listed = chance[part.known] >= THRESHOLDS[:, None], part.listed[part.known]
        total += (
            part.about.weight * (taken & listed).sum(axis=1) / np.maximum(taken.sum(axis=1) + listed.sum(), 1)
        )
    return float(THRESHOLDS[total.argmax()])


def _margin(parts: list[Part], chances: list[Floats]) -> float:
    """In log-odds. For nine dictionaries in ten, precision falls no further short of the confidences."""
    shortfalls = [
        log_odds(float(chance[sure].mean())) - log_odds(float(part.read[sure].mean()))
        for part, chance in zip(parts, chances, strict=True)
        if (sure := (part.read != UNKNOWN) & (chance >= 0.5)).any()
    ]
    return max(round(float(np.quantile(shortfalls, 0.9)), 2), 0)

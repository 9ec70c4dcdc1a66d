"""Trains `fast` and `deep`: first without each fold of the sets, to see how far they stray, then on all."""

import numpy as np

from lexlink.engine.models import packaged_path, save
from lexlink.engine.network import log_odds
from lexlink.engine.spread import Range, Spread
from lexlink.linking.fast import Fast
from training.data import BUILD
from training.link import fitting
from training.link.fitting import Part
from training.link.sets import FOLDS, SETS, gold, left_out_path, versions

DOUBTED = 120  # lexemes of each set that `deep` learns from
AIMS = (0.8, 0.9)  # precisions at which the spread is measured, beside that of the default threshold


def strays(method: Fast, part: Part) -> tuple[list[float], float]:
    """In log-odds, how far precision at several cuts, and recall, lie above what was expected."""
    probability = method.judged(part.labels.grid, part.features).probability.astype(np.float64)
    order = np.argsort(-probability, kind="stable")
    expected, right = probability[order].cumsum(), (part.labels.linked[order] == 1).cumsum()
    given = max((probability >= method.threshold).sum(), 1)
    cuts = [given, *(max((expected >= aim * np.arange(1, len(order) + 1)).sum(), 1) for aim in AIMS)]
    precision = [log_odds(right[n - 1] / n) - log_odds(expected[n - 1] / n) for n in cuts]
    return precision, log_odds(right[given - 1] / right[-1]) - log_odds(expected[given - 1] / expected[-1])


def _middle(values: list[float]) -> Range:
    low, high = np.quantile(values, [0.025, 0.975]).round(2).tolist()
    return Range(min(low, 0), max(high, 0))


def spread_of(fast: dict[int | None, Fast], plain: list[Part]) -> Spread:
    """From each set, as scored by the model that was trained without its fold."""
    strayed = [strays(fast[fold], part) for part in plain if (fold := SETS[part.source].fold) is not None]
    precision = [value for values, _ in strayed for value in values]
    margin = max(-round(float(np.quantile(precision, 0.1)), 2), 0)
    return Spread(_middle(precision), _middle([recall for _, recall in strayed]), margin)


def _without(fold: int | None, parts: list[Part]) -> list[Part]:
    return [part for part in parts if fold is None or SETS[part.source].fold != fold]


def train(by_set: dict[str, list[Part]]) -> None:
    """Each set has its versions, of which the first is the set as it is."""
    parts = [part for found in by_set.values() for part in found]
    plain = [found[0] for found in by_set.values()]
    fast = {fold: fitting.fast(_without(fold, parts)) for fold in (None, *FOLDS)}
    spread = spread_of(fast, plain)
    encoded = [doubted for part in plain if (doubted := fitting.doubted(part, fast[None], DOUBTED))]
    BUILD.mkdir(exist_ok=True)
    for fold, first in fast.items():
        for method in (first, fitting.deep(first, _without(fold, parts), _without(fold, encoded))):
            method.spread = spread
            name = method.name
            save(method, packaged_path("link", name) if fold is None else left_out_path(name, fold))


def main() -> None:
    train({name: fitting.parts_of(name, versions(name, gold(name))) for name in SETS})


if __name__ == "__main__":
    main()

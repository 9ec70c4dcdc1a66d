"""Fitting `fast`, and `deep`, which learns what to make of the encoder from a sample."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexlink.engine.fitting import Examples, fitted, pooled
from lexlink.engine.labelling import Labelled
from lexlink.engine.network import Network
from lexlink.linking.deep import Deep, unsure_lexemes
from lexlink.linking.fast import Fast, both_ways
from lexlink.linking.feature_table import Features
from lexlink.linking.features import link_features
from lexlink.linking.order import Order
from training.link.sets import Version, using

WIDTH = 48
DEEP_WIDTH = 96  # beside the encoder, a wider network costs nothing
MOST_SENSES = 26  # of a lexeme that `deep` learns from


class Part(NamedTuple):
    """One version of the set `source`, with its features."""

    source: str
    labels: Labelled
    features: Features
    weight: float


def parts_of(source: str, versions: Iterable[Version]) -> list[Part]:
    parts = []
    for labels, vectors, weight in versions:
        with using(vectors):
            features = link_features(labels.grid, Order.of(labels.grid.lexemes))
        parts.append(Part(source, labels, features, weight))
    return parts


def _examples(parts: list[Part]) -> Examples:
    """Each lexeme is seen from one side only, which halves the work."""
    halves = []
    for part in parts:
        forth, back = both_ways(part.labels, part.features, part.weight)
        even = forth.lexeme % 2 == 0
        halves += [forth[even], back[~even]]
    return pooled(halves)


def _network(parts: list[Part], width: int) -> Network:
    examples = _examples(parts)
    start = Network.new(examples.features[::7], outputs=5, width=width)
    return fitted(start, examples, epochs=10, decay=0.2, noise=0.25)


def fast(parts: list[Part]) -> Fast:
    return Fast(_network(parts, WIDTH))


def doubted(part: Part, first: Fast, count: int) -> Part | None:
    """Some of the smaller lexemes that `fast` is unsure of, since encoding is slow."""
    grid = part.labels.grid
    unsure = unsure_lexemes(grid, first.judged(grid, part.features).probability)
    small = unsure[(np.diff(grid.left_starts) + np.diff(grid.right_starts))[unsure] <= MOST_SENSES]
    # Drawn by position, so that another `fast` keeps most of them, and the encoder's cache serves.
    chosen = small[np.argsort(np.random.default_rng(0).random(len(grid.lexemes))[small])[:count]]
    if not len(chosen):
        return None
    features = Deep(first.network, first).encoded(
        part.labels.subset(chosen).grid, part.features[np.isin(grid.lexeme, chosen)]
    )
    return Part(part.source, part.labels.subset(chosen), features, 1.0)


def deep(first: Fast, parts: list[Part], encoded: list[Part]) -> Deep:
    """A network of all `parts`, trained further on the `encoded` ones and held close to where it was."""
    examples = pooled([view for part in encoded for view in both_ways(part.labels, part.features)])
    known = _network(parts, DEEP_WIDTH)
    added = tuple(name for name in examples.features.names if name not in known.columns)
    fresh = Network.new(examples.features.only(added), width=DEEP_WIDTH).weights
    weights = known.weights | {
        "centre": np.append(known.weights["centre"], fresh["centre"]),
        # A larger scale lets the new weights move further than the old.
        "scale": np.append(known.weights["scale"], 4 * fresh["scale"]),
        "first": np.vstack([known.weights["first"], 0 * fresh["first"]]),
    }
    start = Network(weights, known.columns + added)
    network = fitted(start, examples, epochs=6, rate=1e-3, decay=20, noise=0.3, batch=500, anchored=True)
    return Deep(network, first)

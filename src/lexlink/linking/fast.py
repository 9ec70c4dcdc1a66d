"""`fast`, the default method of `link`: word vectors, spelling and a small network over the grid."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from lexlink.engine.fitting import Examples, onward, pooled
from lexlink.engine.grid import Floats, Grid
from lexlink.engine.labelling import Labelled
from lexlink.engine.method import Method, Scores
from lexlink.engine.model_file import State
from lexlink.engine.network import Network, probability
from lexlink.engine.pooling import Layout
from lexlink.engine.spread import Spread
from lexlink.lexicon import Dictionary, Lexeme
from lexlink.linking.feature_table import Features
from lexlink.linking.features import link_features
from lexlink.linking.order import Order
from lexlink.pairing.meeting import pair_up

# Seen from the other side, broader and narrower change places.
_TURNED_OUTPUTS = [0, 1, 3, 2, 4]
_TURNED_RELATIONS = np.array([0, 2, 1, 3, -1], np.int8)


class Fast(Method):
    name = "fast"
    learned = calibrated = reads_back_translations = True
    # With calibrated probabilities, F1 is best at half its own value.
    threshold = 0.36

    def __init__(self, network: Network) -> None:
        self.network = network
        self.order = Order()

    def prepare(self, left: Dictionary, right: Dictionary, shared: Sequence[Lexeme] | None = None) -> Self:
        prepared = copy(self)
        prepared.order = Order.of(pair_up(left, right, back_translations=False) if shared is None else shared)
        return prepared

    def features(self, grid: Grid) -> Features:
        return link_features(grid, self.order)

    def score(self, grid: Grid) -> Scores:
        return self.judged(grid, self.features(grid))

    def judged(self, grid: Grid, features: Features) -> Scores:
        """The mean of the network's view from each side, so that the order of the inputs cannot matter."""
        layout = Layout.of(grid)
        turned = layout.swapped()
        forth = self.network.logits(features.table(layout), layout)
        back = self.network.logits(features.swapped().table(turned), turned)
        logits = (forth + back[:, _TURNED_OUTPUTS]) / 2
        return Scores(probability(logits[:, 0]), _relations(grid, layout, logits))

    def fit(self, examples: Labelled, seed: int = 0) -> Self:
        known = examples.known()
        trained = self.to_train()
        trained.network = onward(self.network, pooled(both_ways(known, self.features(known.grid))), seed)
        return trained

    def state(self) -> State:
        return State.of({"fast": self.network}, spread=self.spread)

    @classmethod
    def restore(cls, state: State, **options: Any) -> Self:
        method = cls(state.network("fast"), **options)
        method.spread = msgspec.convert(state.settings.get("spread"), Spread | None)
        return method


def _relations(grid: Grid, layout: Layout, logits: Floats) -> NDArray[np.int8]:
    relation = logits[:, 1:].argmax(axis=1)
    relation[np.isin(relation, (1, 2)) & (logits[:, 2] == logits[:, 3])] = 0
    # A gloss does not show how wide its sense is. But one with a likelier partner is wider than this one.
    left, right = (np.array([not sense.definition for sense in side]) for side in (grid.left, grid.right))
    link = logits[:, :1]
    left_wider = (layout.rows.each(layout.rows.max(link)) > link)[:, 0]
    right_wider = (layout.columns.each(layout.columns.max(link)) > link)[:, 0]
    glossed = (left[grid.row] | right[grid.column]) & (relation == 0)
    return np.where(glossed, left_wider + 2 * right_wider, relation).astype(np.int8)


def both_ways(labels: Labelled, features: Features, weight: float = 1) -> list[Examples]:
    """The pairs as examples: as they stand, and with the sides swapped."""
    grid, layout = labels.grid, Layout.of(labels.grid)
    weights = np.full(len(grid), weight, np.float32)
    forth, back = features.table(layout)[:], features.swapped().table(layout.swapped())[:]
    turned = _TURNED_RELATIONS[labels.relation]
    return [
        Examples(forth, grid.row, grid.column, grid.lexeme, labels.linked, labels.relation, weights),
        Examples(back, grid.column, grid.row, grid.lexeme, labels.linked, turned, weights),
    ]

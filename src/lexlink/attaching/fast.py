"""The learned methods for `attach`.

The network `gloss` reads glosses, and `guess` judges translations that have none. Where either is unsure of
an entry, a second network may look again with evidence that costs more.
"""

from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexlink.attaching import views
from lexlink.attaching.gloss_features import gloss_features
from lexlink.attaching.guess_features import guess_features
from lexlink.embeddings import vectors
from lexlink.engine.comparison import cosines
from lexlink.engine.fitting import Examples, onward
from lexlink.engine.grid import Flags, Floats, Grid, spread, starts
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.engine.method import Arrays, Method, Scores
from lexlink.engine.network import Network, join_networks, probability, split_networks
from lexlink.engine.pooling import Layout

AGAIN = "_again"
_SURE = 0.93  # an entry is looked at again unless each box has a sense this likely, and no rival
# Real sense lists have fewer gaps than training's, so an only sense is likelier than the networks think.
_ONLY_SENSE = np.float32(2)  # in log-odds


class FastAttach(Method):
    name = "fast"
    task = "attach"
    learned = calibrated = True

    def __init__(self, networks: dict[str, Network]) -> None:
        self.networks = networks

    def score(self, grid: Grid) -> Scores:
        scores = self._by_gloss(grid)
        if len((view := views.words(grid)).grid):
            found = self._scores("guess", view.grid, view.take(views.known_senses(grid, scores)))
            bare = ~views.glossed(grid)[view.sources]
            scores[view.sources[bare]] = found[view.pairs[bare]]
        return Scores.exact(scores)

    def evidence(self, grid: Grid) -> list[Floats]:
        """The further likenesses of each pair: here, those of the box's translations and the sense."""
        words = [word.text for box in grid.right for word in box.translations]
        found = vectors.whole(vectors.packaged().embed([sense.definition for sense in grid.left] + words))
        senses, sizes = found[: len(grid.left)], np.array([len(box.translations) for box in grid.right])
        boxes = vectors.whole(vectors.sums(found, len(senses) + np.arange(len(words)), starts(sizes)))
        pair, nth = spread(sizes[grid.column])
        best = np.zeros(len(grid), np.float32)
        np.maximum.at(
            best,
            pair,
            cosines(senses, found, grid.row[pair], len(senses) + starts(sizes)[grid.column[pair]] + nth),
        )
        return [cosines(senses, boxes, grid.row, grid.column), best]

    def examples(self, name: str, gold: Labelled) -> Examples | None:
        """What the network of this name can learn from, if anything."""
        part, grid, linked, known = name.removesuffix(AGAIN), gold.grid, gold.linked, None
        if not len((view := views.glosses(grid) if part == "gloss" else views.words(grid)).grid):
            return None
        if part == "guess":
            known = view.take(views.known_senses(grid, self._by_gloss(grid)))
        grid, linked = view.grid, view.take(linked)
        if known is not None:
            linked[known >= 0] = UNKNOWN
        if name == part:
            return _examples(grid, _features(grid, Layout.of(grid), known), linked)
        logits = self._logits(part, grid, known)
        grid, unsure = _unsure(grid, logits)
        if not len(grid):
            return None
        return _examples(grid, self._further(grid, Layout.of(grid), logits[unsure]), linked[unsure])

    def fit(self, examples: Labelled, seed: int = 0) -> Self:
        trained = copy(self)
        trained.networks = dict(self.networks)
        for name, network in sorted(self.networks.items()):
            if (found := trained.examples(name, examples)) and (found.linked != UNKNOWN).any():
                trained.networks[name] = onward(network, found, seed)
        return trained

    def state(self) -> tuple[dict[str, Any], Arrays]:
        return {}, join_networks(self.networks)

    @classmethod
    def restore(cls, settings: dict[str, Any], arrays: Arrays, **options: Any) -> Self:
        return cls(split_networks(arrays), **settings | options)

    def _by_gloss(self, grid: Grid) -> Floats:
        scores = np.zeros(len(grid), np.float32)
        if len((view := views.glosses(grid)).grid):
            scores[view.sources] = self._scores("gloss", view.grid, None)[view.pairs]
        return scores

    def _logits(self, part: str, grid: Grid, known: Floats | None) -> Floats:
        layout = Layout.of(grid)
        return self.networks[part].logits(_features(grid, layout, known), layout)[:, 0]

    def _scores(self, part: str, grid: Grid, known: Floats | None) -> Floats:
        logits, alone = self._logits(part, grid, known), grid.height == 1
        if second := self.networks.get(part + AGAIN):
            grid, unsure = _unsure(grid, logits)
            if len(grid):
                layout = Layout.of(grid)
                logits[unsure] = second.logits(self._further(grid, layout, logits[unsure]), layout)[:, 0]
        return probability(logits + alone * _ONLY_SENSE)

    def _further(self, grid: Grid, layout: Layout, logits: Floats) -> Floats:
        likeness = np.column_stack([probability(logits), *self.evidence(grid)])
        words = np.array([min(len(box.translations), 12) for box in grid.right])[grid.column]
        sizes = np.log1p(np.column_stack([words, np.minimum(grid.height, 20)]), dtype=np.float32)
        return np.column_stack([np.clip(logits, -10, 10), likeness, layout.in_context(likeness), sizes])


class DeepAttach(FastAttach):
    """`fast`, with a sentence encoder's view of the entries that it is unsure of."""

    name = "deep"

    def __init__(self, networks: dict[str, Network], encoder: str | None = None) -> None:
        from lexlink.embeddings.encoder import DEFAULT, load

        super().__init__(networks)
        self.encoder = encoder or DEFAULT
        load(self.encoder)  # so that a missing extra or model stops the run at once

    def evidence(self, grid: Grid) -> list[Floats]:
        from lexlink.embeddings.encoder import load

        texts = [sense.definition for sense in grid.left] + [box.indicator for box in grid.right]
        encoder = load(self.encoder)
        found = vectors.whole(encoder.embed(texts))
        cosine = cosines(found, found, grid.row, len(grid.left) + grid.column)
        return [*super().evidence(grid), encoder.likeness(cosine)]

    def state(self) -> tuple[dict[str, Any], Arrays]:
        return {"encoder": self.encoder}, super().state()[1]


def _features(grid: Grid, layout: Layout, known: Floats | None) -> Floats:
    return gloss_features(grid, layout) if known is None else guess_features(grid, layout, known)


def _unsure(grid: Grid, logits: Floats) -> tuple[Grid, Flags]:
    """The lexemes to look at again, and which pairs are theirs."""
    scores, best = probability(logits), np.zeros(len(grid.right), np.float32)
    np.maximum.at(best, grid.column, scores)
    doubted = np.zeros(len(grid.lexemes), bool)
    doubted[grid.lexeme[(best[grid.column] < _SURE) | (abs(scores - 0.5) < _SURE - 0.5)]] = True
    return Grid([grid.lexemes[x] for x in np.flatnonzero(doubted).tolist()]), doubted[grid.lexeme]


def _examples(grid: Grid, features: Floats, linked: NDArray[np.int8]) -> Examples:
    no_kind, weight = np.full(len(grid), UNKNOWN, np.int8), np.ones(len(grid), np.float32)
    return Examples(features, grid.row, grid.column, grid.lexeme, linked, no_kind, weight)

"""`deep`: `fast`, and a sentence encoder's second opinion on the lexemes that it is unsure of."""

from typing import Any, Self

import numpy as np

from lexlink.embeddings import encoder as encoders
from lexlink.embeddings.vectors import sums, whole
from lexlink.engine.comparison import FIELDS, cosines
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import Labelled
from lexlink.engine.method import Arrays, Scores
from lexlink.engine.network import Network, join_networks, split_networks
from lexlink.lexicon import Sense
from lexlink.linking.fast import Fast
from lexlink.linking.features import Features

UNSURE = (0.15, 0.8)  # a lexeme with a probability between these goes to the encoder


class Deep(Fast):
    name = "deep"

    def __init__(self, network: Network, first: Fast, encoder: str = encoders.DEFAULT) -> None:
        super().__init__(network)
        self.first, self.encoder = first, encoder
        encoders.load(encoder)  # so that a missing one stops the run before any work

    def features(self, grid: Grid) -> Features:
        return self.encoded(grid, self.first.features(grid))

    def encoded(self, grid: Grid, features: Features) -> Features:
        """The features of `fast`, with the encoder's."""
        encoder = encoders.load(self.encoder)
        left, right = np.split(encoder.embed(_texts([*grid.left, *grid.right])), [len(grid.left)])
        cosine = cosines(whole(left.copy()), whole(right.copy()), grid.row, grid.column)
        sides = ((left, grid.left_starts), (right, grid.right_starts))
        sizes = [np.diff(starts) for _, starts in sides]
        totals = [sums(side, np.arange(len(side)), starts) for side, starts in sides]
        common = (totals[0] + totals[1]) / (sizes[0] + sizes[1] + 1).astype(np.float32)[:, None]
        own = [
            whole(side - common.repeat(size, axis=0)) for side, size in zip((left, right), sizes, strict=True)
        ]
        added = {
            "encoder cosine*": encoder.likeness(cosine),
            "encoder own cosine*": cosines(own[0], own[1], grid.row, grid.column),
        }
        return Features(features.both | added, features.left, features.right)

    def score(self, grid: Grid) -> Scores:
        features = self.first.features(grid)
        scores = self.first.judged(grid, features)
        unsure = np.unique(grid.lexeme[(scores.probability > UNSURE[0]) & (scores.probability < UNSURE[1])])
        if len(unsure):
            pairs, part = np.isin(grid.lexeme, unsure), Grid([grid.lexemes[x] for x in unsure.tolist()])
            second = self.judged(part, self.encoded(part, features[pairs]))
            scores.probability[pairs], scores.relation[pairs] = second.probability, second.relation
        return scores

    def fit(self, examples: Labelled, seed: int = 0) -> Self:
        trained = super().fit(examples, seed)
        trained.first = self.first.fit(examples, seed)
        return trained

    def state(self) -> tuple[dict[str, Any], Arrays]:
        return {"encoder": self.encoder}, join_networks({"fast": self.first.network, "deep": self.network})

    @classmethod
    def restore(cls, settings: dict[str, Any], arrays: Arrays, **options: Any) -> Self:
        networks = split_networks(arrays)
        return cls(networks["deep"], Fast(networks["fast"]), options.get("encoder", settings["encoder"]))


def _texts(senses: list[Sense]) -> list[str]:
    fields = [read(senses) for read in FIELDS.values()]
    return [next(filter(None, texts), "") for texts in zip(*fields, strict=True)]

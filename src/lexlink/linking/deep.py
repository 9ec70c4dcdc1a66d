"""`deep`: `fast`, and a sentence encoder's second opinion on the lexemes that it is unsure of."""

from collections.abc import Sequence
from copy import copy
from typing import Any, Self

import numpy as np

from lexlink.embeddings import encoder as encoders
from lexlink.embeddings.vectors import sums, whole
from lexlink.engine.comparison import FIELDS, cosines, gloss
from lexlink.engine.grid import Floats, Grid, Indices
from lexlink.engine.labelling import Labelled
from lexlink.engine.method import Scores
from lexlink.engine.model_file import Embeddings, State
from lexlink.engine.network import Network
from lexlink.lexicon import Dictionary, Lexeme, Sense
from lexlink.linking.fast import Fast
from lexlink.linking.feature_table import Features

UNSURE = (0.15, 0.8)  # a lexeme with a probability between these goes to the encoder
_WORDS = 4  # synonyms or translations that the encoder reads


class Deep(Fast):
    name = "deep"

    def __init__(self, network: Network, first: Fast, encoder: str = encoders.DEFAULT) -> None:
        super().__init__(network)
        self.first, self.encoder = first, encoder
        encoders.load(encoder)  # so that a missing one stops the run before any work

    def prepare(self, left: Dictionary, right: Dictionary, shared: Sequence[Lexeme] | None = None) -> Self:
        prepared = copy(self)
        prepared.first = self.first.prepare(left, right, shared)
        return prepared

    def features(self, grid: Grid) -> Features:
        return self.encoded(grid, self.first.features(grid))

    def encoded(self, grid: Grid, features: Features) -> Features:
        """The features of `fast`, with the encoder's."""
        encoder = encoders.load(self.encoder)
        left, right = np.split(encoder.embed(_texts(grid)), [len(grid.left)])
        cosine = cosines(whole(left.copy()), whole(right.copy()), grid.row, grid.column)
        # What all of a lexeme's senses share tells none of them apart.
        heights, widths = np.diff(grid.left_starts), np.diff(grid.right_starts)
        common = sums(left, np.arange(len(left)), grid.left_starts)
        common += sums(right, np.arange(len(right)), grid.right_starts)
        common /= (heights + widths + 1).astype(np.float32)[:, None]
        own_left = whole(left - common.repeat(heights, axis=0))
        own_right = whole(right - common.repeat(widths, axis=0))
        added = {
            "encoder reads words": np.array(list(map(_is_translated, grid.lexemes)))[grid.lexeme],
            "encoder cosine*": encoder.likeness(cosine),
            "encoder own cosine*": cosines(own_left, own_right, grid.row, grid.column),
        }
        return Features(features.both | added, features.left, features.right)

    def score(self, grid: Grid) -> Scores:
        features = self.first.features(grid)
        scores = self.first.judged(grid, features)
        unsure = unsure_lexemes(grid, scores.probability)
        if len(unsure):
            pairs, part = np.isin(grid.lexeme, unsure), Grid([grid.lexemes[x] for x in unsure.tolist()])
            second = self.judged(part, self.encoded(part, features[pairs]))
            scores.probability[pairs], scores.relation[pairs] = second.probability, second.relation
        return scores

    def fit(self, examples: Labelled, seed: int = 0) -> Self:
        trained = super().fit(examples, seed)
        trained.first = self.first.fit(examples, seed)
        return trained

    def embeddings(self) -> Embeddings:
        return super().embeddings() | {"encoder": encoders.load(self.encoder).identity}

    def state(self) -> State:
        networks = {"fast": self.first.network, "deep": self.network}
        return State.of(networks, encoder=encoders.load(self.encoder).name, spread=self.spread)

    @classmethod
    def restore(cls, state: State, **options: Any) -> Self:
        encoder = options.get("encoder", state.settings["encoder"])
        method = cls(state.network("deep"), Fast.restore(state), encoder)
        method.spread = method.first.spread
        return method


def unsure_lexemes(grid: Grid, probability: Floats) -> Indices:
    return np.unique(grid.lexeme[(probability > UNSURE[0]) & (probability < UNSURE[1])])


def _texts(grid: Grid) -> list[str]:
    """What the encoder reads of the left senses, then of the right."""
    left, right = [], []
    for lexeme in grid.lexemes:
        # A translation is best matched with words. Between two definitions they only get in the way.
        read = _lines if _is_translated(lexeme) else _main_texts
        left += read(lexeme.left)
        right += read(lexeme.right)
    return left + right


def _is_translated(lexeme: Lexeme) -> bool:
    return any(sense.translations for sense in lexeme.left + lexeme.right)


def _main_texts(senses: list[Sense]) -> list[str]:
    fields = [read(senses) for read in FIELDS.values()]
    return [next(filter(None, texts), "") for texts in zip(*fields, strict=True)]


def _lines(senses: list[Sense]) -> list[str]:
    """Each sense as a line of a dictionary: its words in either language, then what they mean."""
    lines = []
    for sense in senses:
        words = [word.text for word in sense.translations[:_WORDS]] or [sense.lemma, *sense.synonyms[:_WORDS]]
        lines.append(": ".join(filter(None, (", ".join(words), gloss(sense)))))
    return lines

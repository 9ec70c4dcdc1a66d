"""The learned methods for `attach`.

The network `gloss` reads glosses, and `guess` judges translations that have none. Where either is unsure of
an entry, a second network may look again with evidence that costs more.
"""

from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexlink.attaching import views
from lexlink.attaching.class_features import box_classes
from lexlink.attaching.gloss_features import gloss_features, without_headword
from lexlink.attaching.guess_features import guess_features
from lexlink.attaching.wording import is_compound
from lexlink.embeddings import encoder as encoders
from lexlink.embeddings import vectors
from lexlink.engine.columns import Columns, Table
from lexlink.engine.comparison import cosines
from lexlink.engine.fitting import Examples, onward
from lexlink.engine.grid import Flags, Floats, Grid, spread, starts
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.engine.method import Method, Scores
from lexlink.engine.model_file import Embeddings, State
from lexlink.engine.network import Network, probability
from lexlink.engine.pooling import Layout

AGAIN = "_again"
_SURE = 0.93  # an entry is looked at again unless each box has a sense this likely, and no rival
_PLAIN = 3  # in log-odds, as are the next three
_ONLY_SENSE = 1.4
_A_LETTER = 0.2  # from `_SHORT` to `_LONG` letters; this and the next are counted in whole editions
_COMPOUND = 0.7
_SHORT, _LONG = 9, 16


class FastAttach(Method):
    name = "fast"
    task = "attach"
    learned = calibrated = True

    def __init__(self, networks: dict[str, Network]) -> None:
        self.networks = networks

    def score(self, grid: Grid) -> Scores:
        scores = self._by_gloss(grid)
        view = views.words(grid)
        if len(view.grid):
            guesses = self._scores("guess", view.grid, view.take(views.known_senses(grid, scores)))
            bare = ~views.glossed(grid)[view.sources]
            scores[view.sources[bare]] = guesses[view.pairs[bare]]
        return Scores.exact(scores)

    def evidence(self, grid: Grid) -> Columns:
        """The further likenesses of each pair: here, those of the box's translations and the sense."""
        senses, headwords, words = _embedded(
            [sense.definition for sense in grid.left],
            [lexeme.lemma for lexeme in grid.lexemes],
            [word.text for box in grid.right for word in box.translations],
        )
        sizes = np.array([len(box.translations) for box in grid.right])
        first_word = starts(sizes)
        boxes = vectors.whole(vectors.sums(words, np.arange(len(words)), first_word))
        pair, nth = spread(sizes[grid.column])
        best = np.zeros(len(grid), np.float32)
        np.maximum.at(best, pair, cosines(senses, words, grid.row[pair], first_word[grid.column[pair]] + nth))
        cosine = cosines(senses, boxes, grid.row, grid.column)
        sense_typical = cosines(senses, headwords, grid.row, grid.lexeme)
        box_typical = cosines(boxes, headwords, grid.column, grid.lexeme)
        return {
            "translations cosine": cosine,
            "best translation": best,
            "translations own cosine": without_headword(cosine, sense_typical, box_typical),
            "translations typical": box_typical,
        }

    def examples(self, name: str, gold: Labelled) -> Examples | None:
        """What the network of this name can learn from, if anything."""
        part = name.removesuffix(AGAIN)
        view = views.glosses(gold.grid) if part == "gloss" else views.words(gold.grid)
        if not len(view.grid):
            return None
        grid, linked, known = view.grid, view.take(gold.linked), None
        if part == "guess":
            known = view.take(views.known_senses(gold.grid, self._by_gloss(gold.grid)))
            linked[known >= 0] = UNKNOWN
        if name == part:
            return _examples(grid, _features(grid, Layout.of(grid), known), linked)
        logits = self._logits(part, grid, known)
        grid, unsure = _unsure(grid, logits)
        if not len(grid):
            return None
        return _examples(grid, self._further(grid, Layout.of(grid), logits[unsure]), linked[unsure])

    def fit(self, examples: Labelled, seed: int = 0) -> Self:
        trained = self.to_train()
        trained.networks = dict(self.networks)
        # In this order, each network learns from the trained ones that come before it.
        for name, network in sorted(self.networks.items()):
            own = trained.examples(name, examples)
            if own and (own.linked != UNKNOWN).any():
                trained.networks[name] = onward(network, own, seed)
        return trained

    def state(self) -> State:
        return State.of(self.networks)

    @classmethod
    def restore(cls, state: State, **options: Any) -> Self:
        return cls({part: state.network(part) for part in state.columns}, **state.settings | options)

    def _by_gloss(self, grid: Grid) -> Floats:
        scores = np.zeros(len(grid), np.float32)
        view = views.glosses(grid)
        if len(view.grid):
            scores[view.sources] = self._scores("gloss", view.grid, None)[view.pairs]
        return scores

    def _logits(self, part: str, grid: Grid, known: Floats | None) -> Floats:
        layout = Layout.of(grid)
        return self.networks[part].logits(_features(grid, layout, known), layout)[:, 0]

    def _scores(self, part: str, grid: Grid, known: Floats | None) -> Floats:
        logits, head_start = self._logits(part, grid, known), _head_start(grid)
        if second := self.networks.get(part + AGAIN):
            grid, unsure = _unsure(grid, logits)
            if len(grid):
                layout = Layout.of(grid)
                logits[unsure] = second.logits(self._further(grid, layout, logits[unsure]), layout)[:, 0]
        return probability(logits + head_start)

    def _further(self, grid: Grid, layout: Layout, logits: Floats) -> Table:
        """What a second network sees: the first one's opinion, and the evidence that costs more."""
        likenesses = {"first probability": probability(logits)} | self.evidence(grid)
        words = np.array([min(len(box.translations), 12) for box in grid.right])
        sizes = {
            "words in box": np.log1p(words[grid.column], dtype=np.float32),
            "senses": np.log1p(np.minimum(grid.height, 20), dtype=np.float32),
            "only sense": grid.height == 1,
            "only box": grid.width == 1,
        }
        first = {"first log-odds": np.clip(logits, -10, 10)}
        classes = box_classes(grid, _in_doubt(grid, logits))
        return Table.of(first | likenesses | layout.in_context(likenesses) | sizes | classes)


class DeepAttach(FastAttach):
    """`fast`, with a sentence encoder's view of the entries that it is unsure of."""

    name = "deep"

    def __init__(self, networks: dict[str, Network], encoder: str = encoders.DEFAULT) -> None:
        super().__init__(networks)
        self.encoder = encoder
        encoders.load(encoder)  # so that a missing extra or model stops the run at once

    def evidence(self, grid: Grid) -> Columns:
        texts = [sense.definition for sense in grid.left] + [box.indicator for box in grid.right]
        encoder = encoders.load(self.encoder)
        senses, boxes = np.split(vectors.whole(encoder.embed(texts)), [len(grid.left)])
        cosine = cosines(senses, boxes, grid.row, grid.column)
        return super().evidence(grid) | {"encoder cosine": encoder.likeness(cosine)}

    def embeddings(self) -> Embeddings:
        return super().embeddings() | {"encoder": encoders.load(self.encoder).identity}

    def state(self) -> State:
        return State.of(self.networks, encoder=encoders.load(self.encoder).name)


def _embedded(*lists: list[str]) -> list[Floats]:
    """The vectors of each list of texts."""
    together = vectors.whole(vectors.packaged().embed(list(chain.from_iterable(lists))))
    return np.split(together, np.cumsum(list(map(len, lists[:-1]))))


def _features(grid: Grid, layout: Layout, known: Floats | None) -> Table:
    return gloss_features(grid, layout) if known is None else guess_features(grid, layout, known)


def _head_start(grid: Grid) -> Floats:
    """The log-odds that are added for an only box and its only sense.

    Real sense lists have fewer gaps than training's, whose headwords all have several senses. And the longer
    a headword is, the less likely it ever had another sense.
    """
    letters = np.array([len(lexeme.lemma) for lexeme in grid.lexemes])
    compound = np.array([is_compound(lexeme.lemma) for lexeme in grid.lexemes])
    odds = _ONLY_SENSE + _A_LETTER * np.clip(letters - _SHORT, 0, _LONG - _SHORT) + _COMPOUND * compound
    alone = (grid.height == 1) & (grid.width == 1)
    return np.where(alone, odds[grid.lexeme], 0).astype(np.float32)


def _unsure(grid: Grid, logits: Floats) -> tuple[Grid, Flags]:
    """The lexemes to look at again, and which pairs are theirs."""
    scores, best = probability(logits), np.zeros(len(grid.right), np.float32)
    np.maximum.at(best, grid.column, scores)
    doubted = np.zeros(len(grid.lexemes), bool)
    doubted[grid.lexeme[(best[grid.column] < _SURE) | (abs(scores - 0.5) < _SURE - 0.5)]] = True
    return Grid([grid.lexemes[x] for x in np.flatnonzero(doubted).tolist()]), doubted[grid.lexeme]


def _in_doubt(grid: Grid, logits: Floats) -> Flags:
    """For each box, whether its best sense is neither plainly its own nor plainly not."""
    best = np.full(len(grid.right), -np.inf, np.float32)
    np.maximum.at(best, grid.column, logits)
    return abs(best) < _PLAIN


def _examples(grid: Grid, features: Table, linked: NDArray[np.int8]) -> Examples:
    no_kind, weight = np.full(len(grid), UNKNOWN, np.int8), np.ones(len(grid), np.float32)
    return Examples(features, grid.row, grid.column, grid.lexeme, linked, no_kind, weight)

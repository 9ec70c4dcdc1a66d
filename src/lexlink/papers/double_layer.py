"""The single- and double-layer classifiers of Saurí, Mahon, Russo and Bitinis (2019)."""

import os
from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple, Self

import numpy as np

from lexlink.embeddings.vectors import Vectors, packaged
from lexlink.embeddings.word2vec import WordVectors, read_word2vec
from lexlink.engine.columns import Table
from lexlink.engine.grid import Flags, Floats, Grid, Indices, in_batches
from lexlink.engine.labelling import UNKNOWN, Labelled, folds
from lexlink.engine.method import Method, Scores
from lexlink.engine.model_file import Embeddings, State
from lexlink.errors import InputError, LexlinkError, UsageError
from lexlink.files import FilePath
from lexlink.lexicon import Dictionary, Lexeme
from lexlink.papers.boosting import FOLDS, Classifier, Doubles
from lexlink.papers.features import FEATURES, compare
from lexlink.papers.label_similarity import LabelSimilarity
from lexlink.papers.word_classes import CLASSES, word_classes

ALL = "all"
FEWEST = 100  # links, and as many other pairs, for a class to have a model of its own
_COMPUTED = FEATURES[:-1]  # the classifier adds the last


class _Rows(NamedTuple):
    """What is learned from. All but `degrees` have a row for each labelled pair."""

    features: Floats
    linked: Flags
    word_class: Indices
    fold: Indices
    degrees: Indices  # each labelled sense's number of links


class AdaBoost(Method):
    """The first layer alone. `wordnet` serves Wu-Palmer similarity, and `vectors` is a word2vec file."""

    name = "adaboost"
    learned = calibrated = True

    def __init__(self, *, wordnet: Dictionary | None = None, vectors: FilePath | None = None) -> None:
        if wordnet is not None and not wordnet.synsets:
            raise InputError(wordnet.name, "this is not a wordnet: it has no synsets")
        self.wordnet = wordnet
        self.vectors = None if vectors is None else os.path.abspath(vectors)
        self.swapped = False
        self.similarity = LabelSimilarity()
        self.columns: tuple[str, ...] = _COMPUTED  # those that the classifiers read
        self.classifiers: dict[str, Classifier] = {}
        self.at_most: Doubles = np.ones(1)  # F(x): the share of training senses with at most x links

    def prepare(self, left: Dictionary, right: Dictionary, shared: Sequence[Lexeme] | None = None) -> Self:
        prepared = copy(self)
        prepared.swapped = _is_monolingual(right) and not _is_monolingual(left)
        mono = right if prepared.swapped else left
        wordnet = self.wordnet or (mono if mono.synsets else None)
        prepared.similarity = LabelSimilarity.counted((left, right), wordnet)
        prepared.wordnet = None  # far too large to send with each batch
        prepared._vectors()  # so that a bad file of vectors stops the run at once
        return prepared

    def features(self, grid: Grid) -> Floats:
        return compare(grid, self.similarity, self._vectors().embed, swapped=self.swapped)

    def score(self, grid: Grid) -> Scores:
        features = Table(_COMPUTED, self.features(grid)).only(self.columns).values
        classes = word_classes(grid)
        probability = np.zeros(len(grid))
        for number in np.unique(classes):
            classifier = self.classifiers.get(CLASSES[number]) or self.classifiers[ALL]
            rows = classes == number
            probability[rows] = classifier.probability(features.T[:, rows].T)
        return Scores.exact(probability)

    def fit(self, examples: Labelled, seed: int = 0) -> Self:
        return self.fit_together([(self, examples)], seed)

    def fit_together(self, sets: Sequence[tuple["AdaBoost", Labelled]], seed: int = 0) -> Self:
        """This method, trained on several pairs of dictionaries, each with the method prepared for it."""
        parts = [method._rows(examples.known(), seed) for method, examples in sets]
        rows = _Rows(*map(np.concatenate, zip(*parts, strict=True)))
        if rows.linked.all() or not rows.linked.any():
            raise LexlinkError("training needs both links and sense pairs that are not links")
        chosen = {ALL: np.ones(len(rows.linked), bool)}
        for number, name in enumerate(CLASSES):
            of_class = rows.word_class == number
            if np.bincount(rows.linked[of_class], minlength=2).min() >= FEWEST:
                chosen[name] = of_class
        fitted = self.to_train()
        fitted.columns = _COMPUTED
        fitted.classifiers = {
            name: Classifier.fitted(rows.features[own], rows.linked[own], rows.fold[own])
            for name, own in chosen.items()
        }
        fitted.at_most = np.bincount(rows.degrees).cumsum() / len(rows.degrees)
        return fitted

    def _rows(self, examples: Labelled, seed: int) -> _Rows:
        grid, known, linked = examples.grid, examples.linked != UNKNOWN, examples.linked == 1
        if not known.any():
            raise LexlinkError("there are no labelled sense pairs to train on")
        features = np.concatenate([self.features(Grid(batch)) for batch in in_batches(grid.lexemes)])
        degrees = [np.bincount(at, linked)[np.unique(at[known])] for at in (grid.row, grid.column)]
        return _Rows(
            features=features[known],
            linked=linked[known],
            word_class=word_classes(grid)[known],
            fold=folds(grid, FOLDS, seed)[grid.lexeme[known]],
            degrees=np.concatenate(degrees).astype(np.intp),
        )

    def _vectors(self) -> Vectors | WordVectors:
        return read_word2vec(self.vectors) if self.vectors else packaged()

    def embeddings(self) -> Embeddings:
        return {"vectors": self._vectors().identity}

    def state(self) -> State:
        arrays = {
            f"{name}.{part}": array
            for name, classifier in self.classifiers.items()
            for part, array in vars(classifier).items()
        }
        settings = {"classes": list(self.classifiers), "vectors": os.path.basename(self.vectors or "")}
        return State(arrays | {"at_most": self.at_most}, {"classifiers": list(self.columns)}, settings)

    @classmethod
    def restore(cls, state: State, **options: Any) -> Self:
        method, own_vectors = cls(**options), state.settings["vectors"]
        if own_vectors and not method.vectors:
            raise UsageError(f"this model was trained with {own_vectors}; name that with --vectors")
        method.columns = tuple(state.columns["classifiers"])
        method.at_most = state.arrays["at_most"]
        method.classifiers = {
            name: Classifier(**state.part(name)) for name in (ALL, *state.settings["classes"])
        }
        return method


class DoubleLayer(AdaBoost):
    """Both layers. The second sets each pair's bar, so a threshold only cuts further."""

    name = "double-layer"
    threshold = 0.0
    weights = (0.25, 0.25)  # λ₁ and λ₂ of equation 5: for the monolingual sense, and the bilingual

    def select(self, decided: Labelled, probability: Floats, threshold: float) -> Flags:
        grid = decided.grid
        mono, bil = (grid.column, grid.row) if self.swapped else (grid.row, grid.column)
        linked: Flags = decided.linked == 1
        waiting = np.flatnonzero((decided.linked == UNKNOWN) & (probability >= np.float32(threshold)))
        waiting = waiting[np.lexsort((bil[waiting], mono[waiting], -probability[waiting]))]
        mono_links = np.bincount(mono[linked], minlength=mono.max(initial=0) + 1)
        bil_links = np.bincount(bil[linked], minlength=bil.max(initial=0) + 1)
        mono_weight, bil_weight = self.weights
        # Algorithm 1 in rounds. A pair waits only for the likelier pairs of its two senses, and one that
        # fails now would fail later too, since links only raise the bar.
        while len(waiting):
            mono_more = 1 - self.at_most.take(mono_links[mono[waiting]], mode="clip")
            bil_more = 1 - self.at_most.take(bil_links[bil[waiting]], mode="clip")
            vote = (1 - sum(self.weights)) * probability[waiting].astype(np.float64)
            waiting = waiting[vote + mono_weight * mono_more + bil_weight * bil_more > 0.5]
            turn = _firsts(mono[waiting]) & _firsts(bil[waiting])
            chosen, waiting = waiting[turn], waiting[~turn]
            linked[chosen] = True
            mono_links[mono[chosen]] += 1
            bil_links[bil[chosen]] += 1
        return linked


def _firsts(values: Indices) -> Flags:
    """Where each value first occurs."""
    first = np.zeros(len(values), bool)
    first[np.unique(values, return_index=True)[1]] = True
    return first


def _is_monolingual(dictionary: Dictionary) -> bool:
    """Whether most senses are defined rather than translated. A wordnet is, whatever else it holds."""
    defined = [bool(sense.definition) and not sense.translations for sense in dictionary.senses]
    return bool(dictionary.synsets) or 2 * sum(defined) > len(defined)

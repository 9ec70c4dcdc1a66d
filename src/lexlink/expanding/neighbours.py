"""What the wordnet's graph says of a word: whether it also fits the synsets above, below and beside."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from lexlink.engine.columns import Columns
from lexlink.engine.grid import Floats
from lexlink.expanding.features import ties
from lexlink.expanding.paths import Candidates, Numbering


class Graph:
    """The candidates' synsets, which keep their numbers, and their hypernyms."""

    def __init__(self, candidates: Candidates, hypernyms: Mapping[str, tuple[str, ...]]) -> None:
        self.candidates = candidates
        numbers = Numbering({sense.synset: n for n, sense in enumerate(candidates.synsets)})
        edges = [
            (n, numbers[hypernym])
            for n, sense in enumerate(candidates.synsets)
            for hypernym in hypernyms.get(sense.synset, ())
        ]
        self.size = len(numbers)
        below, above = np.array(edges, np.intp).reshape(-1, 2).T
        self.up: Any = ties(below, above, (self.size, self.size))
        # A synset's first hypernym, or else itself.
        self.parent = np.arange(len(candidates.synsets))
        self.parent[below[::-1]] = above[::-1]

    def columns(self, chance: Floats) -> Columns:
        word, synset = self.candidates.word, self.candidates.synset
        fits = ties(word, synset, (len(self.candidates.words), self.size), chance)
        fits_below, parent = fits @ self.up, self.parent[synset]
        fits_below.sort_indices()
        has_parent = parent != synset
        return {
            "fits the hypernym": fits[word, parent] * has_parent,
            "fits hyponyms": np.log1p(fits_below[word, synset]),
            "fits siblings": np.log1p(np.maximum(fits_below[word, parent] - chance, 0)) * has_parent,
            "hyponyms": np.log1p(self.up.sum(axis=0))[synset],
        }

    @cached_property
    def near(self) -> Any:
        """Times a vector for each synset, this adds up its hypernyms' and the mean of its hyponyms'."""
        return (self.up + (self.up / np.maximum(self.up.sum(axis=0), 1)).T).tocsr()

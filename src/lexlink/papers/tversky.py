"""The method of Tchechmedjiev et al. (2014): a soft Tversky index of gloss and definition, and its rivals."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexlink.engine.grid import Flags, Floats, Grid, Indices, spread, starts
from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.engine.method import Method, Scores
from lexlink.errors import UsageError
from lexlink.papers.baselines import Random
from lexlink.papers.word_similarity import SIMILARITIES
from lexlink.text.words import split

Doubles = NDArray[np.float64]
SHARED = 3  # letters in a row that two words need in common to be similar at all
MOST_WORDS = 1_000  # of one text
_TIE = 1e-6
_AT_ONCE = 2_000_000


class Overlap(NamedTuple):
    """The soft sizes of what each pair has in common, only in the definition and only in the gloss."""

    common: Doubles
    definition: Doubles
    gloss: Doubles


class Bags:
    """The distinct words of each definition and gloss. A *term* is a word within one lexeme."""

    def __init__(self, grid: Grid) -> None:
        definitions = [f"{s.parent_definition} {s.definition or s.indicator}" for s in grid.left]
        words = split(definitions + [sense.indicator or sense.definition for sense in grid.right])
        self.vocabulary = words.vocabulary
        text, position = spread(np.diff(words.starts))
        text, ids = text[position < MOST_WORDS], words.ids[position < MOST_WORDS]
        owner = np.concatenate([spread(np.diff(side))[0] for side in (grid.left_starts, grid.right_starts)])
        size = len(self.vocabulary) + 1
        terms, term = np.unique(owner[text] * size + ids, return_inverse=True)
        self.lexeme, self.word = np.divmod(terms, size)
        bags = csr_array((np.ones(len(term)), (text, term)), shape=(len(owner), len(terms)))
        bags.data[:] = 1
        self.texts = bags
        self.left, self.right = bags[: len(grid.left)], bags[len(grid.left) :]

    def measure(self, similarity: str, first: Indices, second: Indices) -> Doubles:
        """The similarity of pairs of terms. Each distinct pair of words is measured once."""
        size, (a, b) = len(self.vocabulary), (self.word[first], self.word[second])
        pairs, pair = np.unique(np.minimum(a, b) * size + np.maximum(a, b), return_inverse=True)
        if not len(pairs):
            return np.zeros(0)
        words = np.array(self.vocabulary, object)
        values: Doubles = SIMILARITIES[similarity](
            words[pairs // size].tolist(), words[pairs % size].tolist()
        )
        return values[pair]

    def similar(self, similarity: str) -> Any:
        """The matrix of similarities between terms that can meet and share three letters in a row.

        Terms meet within a text, or across a definition and a gloss. Those of two glosses never do.
        """
        left, right = np.unique(self.left.indices), np.unique(self.right.indices)
        terms = np.concatenate([left, right])
        holds = self._runs_held(terms, self.lexeme[terms])
        of_left, of_right = (holds[: len(left)] @ holds[len(left) :].T).nonzero()
        text, terms = self.texts.nonzero()
        holds = self._runs_held(terms, text)
        one, other = (holds @ holds.T).nonzero()
        one = np.concatenate([left[of_left], terms[one]]).astype(np.intp)
        other = np.concatenate([right[of_right], terms[other]]).astype(np.intp)
        keys = np.minimum(one, other) * len(self.word) + np.maximum(one, other)
        first, second = np.divmod(np.unique(keys[one != other]), len(self.word))
        same = np.arange(len(self.word))
        values = self.measure(similarity, first, second)
        cells = (np.concatenate([first, second, same]), np.concatenate([second, first, same]))
        return csr_array(
            (np.concatenate([values, values, np.ones(len(same))]), cells), shape=(len(same),) * 2
        )

    @cached_property
    def _runs(self) -> tuple[Indices, Indices]:
        """Each word's length, and a number for the three letters from each letter of the vocabulary on."""
        points = np.frombuffer("".join(self.vocabulary).encode("utf-32-le"), np.uint32).astype(np.int64)
        runs = np.unique(points[:-2] << 42 | points[1:-1] << 21 | points[2:], return_inverse=True)[1]
        return np.array([len(word) for word in self.vocabulary], np.intp), runs

    def _runs_held(self, terms: Indices, group: Indices) -> Any:
        """A row for each of these terms, and a column for each run of three letters within each group."""
        sizes, runs = self._runs
        words = self.word[terms]
        row, at = spread(np.maximum(sizes - SHARED + 1, 0)[words])
        keys = group[row].astype(np.intp) * len(runs) + runs[starts(sizes)[words[row]] + at]
        column = np.unique(keys, return_inverse=True)[1]
        return csr_array((np.ones(len(row), bool), (row, column)), shape=(len(terms), len(row)))


class Windowed(Method):
    """A method that takes, for each right sense, every left one within `delta` of the best."""

    threshold = 0.0

    def __init__(self, similarity: str = "levenshtein", delta: float = 0.1, seed: int = 0) -> None:
        if similarity not in SIMILARITIES:
            raise UsageError(f"there is no similarity {similarity!r}; choose from {', '.join(SIMILARITIES)}")
        if not 0 <= delta <= 1:
            raise UsageError(f"delta lies between 0 and 1, and {delta} does not")
        self.similarity, self.delta, self.seed = similarity, delta, seed

    def select(self, decided: Labelled, probability: Floats, threshold: float) -> Flags:
        grid, free = decided.grid, decided.linked == UNKNOWN
        best = np.zeros(len(grid.right), np.float32)
        np.maximum.at(best, grid.column[free], probability[free])
        chosen = probability >= best[grid.column] - (self.delta + _TIE)
        if not best.all():
            drawn = Random(self.seed).score(grid).probability > 0
            chosen = np.where(best[grid.column] > 0, chosen, drawn)
        return np.where(free, chosen & (probability >= np.float32(threshold)), decided.linked == 1)


class Tversky(Windowed):
    """`alpha` weighs what only the definition has, and `beta` what only the gloss has."""

    name = "tversky"

    def __init__(
        self,
        *,
        similarity: str = "levenshtein",
        alpha: float | None = None,
        beta: float | None = None,
        delta: float = 0.1,
        seed: int = 0,
    ) -> None:
        """Where only one weight is given, the two add up to 1."""
        super().__init__(similarity, delta, seed)
        self.alpha = alpha if alpha is not None else 0.1 if beta is None else 1 - beta
        self.beta = 1 - self.alpha if beta is None else beta
        if not (0 <= self.alpha <= 1 and 0 <= self.beta <= 1):
            raise UsageError("alpha and beta lie between 0 and 1")

    def score(self, grid: Grid) -> Scores:
        return self.index(self.parts(grid))

    def parts(self, grid: Grid) -> Overlap:
        bags = Bags(grid)
        similar = bags.similar(self.similarity)

        def sizes(sets: Any) -> Doubles:
            likeness = (sets @ similar).multiply(sets)
            likeness.data = 1 / likeness.data
            return np.asarray(likeness.sum(axis=1))

        definition, gloss = sizes(bags.left)[grid.row], sizes(bags.right)[grid.column]
        union = np.zeros(len(grid))
        for part in _pieces(definition + gloss):
            union[part] = sizes(bags.left[grid.row[part]].maximum(bags.right[grid.column[part]]))
        common = np.clip(definition + gloss - union, 0, np.minimum(definition, gloss))
        return Overlap(np.where(common < _TIE, 0, common), definition - common, gloss - common)

    def index(self, parts: Overlap) -> Scores:
        common, definition, gloss = parts
        return Scores.exact(common / np.maximum(common + self.alpha * definition + self.beta * gloss, _TIE))


class LevelTwo(Windowed):
    """The mean, over the words of the gloss, of the best match in the definition."""

    name = "level2"

    def score(self, grid: Grid) -> Scores:
        bags = Bags(grid)
        heights, widths = np.diff(bags.left.indptr)[grid.row], np.diff(bags.right.indptr)[grid.column]
        totals = np.zeros(len(grid))
        for part in _pieces(heights * widths):
            pair, nth = spread(widths[part] * (heights[part] > 0))
            asking = bags.right.indices[bags.right.indptr[grid.column[part]][pair] + nth]
            which, nth = spread(heights[part][pair])
            asked = bags.left.indices[bags.left.indptr[grid.row[part]][pair[which]] + nth]
            best = np.zeros(len(pair))
            np.maximum.at(best, which, bags.measure(self.similarity, asking[which], asked))
            totals[part] = np.bincount(pair, best, part.stop - part.start)
        return Scores.exact(totals / np.maximum(widths, 1))


def _pieces(costs: NDArray[Any]) -> Iterator[slice]:
    """Runs of pairs that are small enough to hold in memory."""
    bounds = np.flatnonzero(np.diff(np.cumsum(costs) // _AT_ONCE, prepend=-1, append=-1))
    return (slice(start, end) for start, end in pairwise(bounds.tolist()))

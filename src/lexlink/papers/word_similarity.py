"""The five similarities of two words in Tchechmedjiev et al. (2014), for many pairs at once."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import JaroWinkler, Levenshtein
from rapidfuzz.process import cpdist

Similarity = Callable[[Sequence[str], Sequence[str]], NDArray[Any]]

LONGEST = 64  # letters of a word that the two alignments read
# Monge and Elkan's costs, and the letters that they take to be nearly the same.
MATCH, NEAR, MISMATCH, OPEN, EXTEND = 5, 3, -3, 5, 1
ALIKE = ("dt", "gj", "lr", "mn", "bpv", "aeiou")


def _exact(first: Sequence[str], second: Sequence[str]) -> NDArray[Any]:
    return np.array([a == b for a, b in zip(first, second, strict=True)], np.float64)


def _by_lengths(
    align: Callable[[Any, Any], Any], first: Sequence[str], second: Sequence[str]
) -> NDArray[Any]:
    """`align` on the letters, as (position, pair) arrays, of all the pairs of the same two lengths."""
    sizes = [np.minimum(np.fromiter(map(len, side), np.intp, len(side)), LONGEST) for side in (first, second)]
    shapes = sizes[0] * (LONGEST + 1) + sizes[1]
    similarities = np.zeros(len(shapes))
    for shape in np.unique(shapes).tolist():
        pairs = np.flatnonzero(shapes == shape).tolist()
        letters = [
            np.array([side[p] for p in pairs], f"U{size}").view(np.uint32).reshape(-1, size).T
            for side, size in zip((first, second), divmod(shape, LONGEST + 1), strict=True)
        ]
        similarities[pairs] = align(*letters)
    return similarities


def _substring(first: Any, second: Any) -> Any:
    """The longest common substring, as a share of the longer word."""
    runs, best = np.zeros((len(second) + 1, second.shape[1]), np.int16), np.zeros(second.shape[1])
    for letter in first:
        runs[1:] = (runs[:-1] + 1) * (second == letter)
        best = np.maximum(best, runs.max(axis=0))
    return best / max(len(first), len(second))


def _monge_elkan(first: Any, second: Any) -> Any:
    """The best local alignment with affine gaps, as a share of a full match of the shorter word."""
    kinds = np.zeros(129, np.int8)
    for kind, letters in enumerate(ALIKE, 1):
        kinds[list(letters.encode())] = kind
    others = kinds[np.minimum(second, 128)]
    matched = np.zeros((len(second) + 1, second.shape[1]), np.int16)
    down, across, best = matched.copy(), matched.copy(), matched[0].copy()
    for letter in first:
        near = (others == kinds[np.minimum(letter, 128)]) & (others > 0)
        before = np.maximum(np.maximum(matched, 0), np.maximum(down, across))[:-1]
        down = np.maximum(matched - OPEN, down - EXTEND)
        matched[1:] = before + np.where(second == letter, MATCH, np.where(near, NEAR, MISMATCH))
        for j in range(1, len(matched)):
            across[j] = np.maximum(matched[j - 1] - OPEN, across[j - 1] - EXTEND)
        best = np.maximum(best, matched.max(axis=0))
    return best / (MATCH * min(len(first), len(second)))


SIMILARITIES: dict[str, Similarity] = {
    "levenshtein": partial(cpdist, scorer=Levenshtein.normalized_similarity, dtype=np.float64),
    "jaro-winkler": partial(cpdist, scorer=JaroWinkler.similarity, dtype=np.float64),
    "monge-elkan": partial(_by_lengths, _monge_elkan),
    "substring": partial(_by_lengths, _substring),
    "exact": _exact,
}

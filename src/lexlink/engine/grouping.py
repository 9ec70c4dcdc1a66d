"""Counts and maxima of one value an item, by the number of each item's group."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexlink.engine.grid import Floats, Indices, starts


def together(*columns: Indices) -> Indices:
    """Numbers from 0 for the distinct rows of these columns, in sorted order."""
    keys = np.ravel_multi_index(columns, [int(column.max(initial=0)) + 1 for column in columns])
    return np.unique(keys, return_inverse=True)[1]


def highest(group: Indices, values: NDArray[Any]) -> Floats:
    """Each group's highest value, and at least 0."""
    best = np.zeros(group.max(initial=-1) + 1, np.float32)
    np.maximum.at(best, group, values.astype(np.float32))
    return best


def best_of(group: Indices, values: NDArray[Any]) -> Indices:
    """Each group's member with the highest value. No number from 0 to the last may be missing."""
    return np.lexsort((-values, group))[starts(np.bincount(group))[:-1]]


def shares(group: Indices, weights: NDArray[Any]) -> NDArray[Any]:
    """Each weight's share of its group's total."""
    parts: NDArray[Any] = weights / np.bincount(group, weights)[group]
    return parts


def distinct_counts(group: Indices, item: Indices) -> Indices:
    """How many different items each group has."""
    shape = group.max(initial=-1) + 1, item.max(initial=-1) + 1
    marks = csr_array((np.ones(len(group), bool), (group, item)), shape)
    return np.asarray(np.diff(marks.indptr), np.intp)

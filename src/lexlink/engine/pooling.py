"""Sums and maxima over the pairs that share a row, a column or a lexeme."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexlink.engine.columns import Columns
from lexlink.engine.grid import Floats, Grid, Indices, starts

_EVERY = slice(None)


class Leaders(NamedTuple):
    """Each group's two best values, which are at least 0."""

    best: Floats
    second: Floats


class Groups:
    """Pairs in groups. Values have a line for each pair, and results a line for each group."""

    def __init__(self, numbers: Indices) -> None:
        _, of, sizes = np.unique(numbers, return_inverse=True, return_counts=True)
        # Largest first, so that the groups with a k-th member are always the first few.
        order = np.argsort(-sizes, kind="stable")
        self.of: Indices = np.argsort(order)[of]
        self.sizes: Indices = sizes[order]
        self._members, self._starts = np.argsort(self.of, kind="stable"), starts(self.sizes)

    @cached_property
    def _matrix(self) -> Any:
        return csr_array((np.ones(len(self.of), np.float32), self._members, self._starts))

    @cached_property
    def _rounds(self) -> list[Indices]:
        counts = np.searchsorted(-self.sizes, -np.arange(self.sizes[0]))
        return [self._members[self._starts[:count] + k] for k, count in enumerate(counts)]

    def sum(self, values: Floats) -> Floats:
        totals: Floats = self._matrix @ values
        return totals

    def mean(self, values: Floats) -> Floats:
        return self.sum(values) / self.sizes.astype(np.float32)[:, None]

    def max(self, values: Floats) -> Floats:
        best = values.take(self._rounds[0], axis=0)
        for members in self._rounds[1:]:
            np.maximum(best[: len(members)], values.take(members, axis=0), out=best[: len(members)])
        return best

    def leaders(self, values: Floats) -> Leaders:
        best = np.zeros((len(self.sizes), values.shape[1]), np.float32)
        second = best.copy()
        for members in self._rounds:
            new, count = values.take(members, axis=0), len(members)
            np.maximum(second[:count], np.minimum(best[:count], new), out=second[:count])
            np.maximum(best[:count], new, out=best[:count])
        return Leaders(best, second)

    def rival(self, values: Floats, leaders: Leaders | None = None, pairs: slice = _EVERY) -> Floats:
        """For each pair, the best value among the others of its group, and at least 0."""
        best, second = (self.each(pooled, pairs) for pooled in leaders or self.leaders(values))
        return np.where(values[pairs] == best, second, best)

    def each(self, pooled: Floats, pairs: slice = _EVERY) -> Floats:
        """Each pair's group's line."""
        return pooled.take(self.of[pairs], axis=0)


@dataclass(frozen=True)
class Layout:
    """How some pairs, at least one, stand to each other."""

    rows: Groups
    columns: Groups
    lexemes: Groups

    @classmethod
    def of(cls, grid: Grid) -> "Layout":
        return cls(Groups(grid.row), Groups(grid.column), Groups(grid.lexeme))

    def swapped(self) -> "Layout":
        return Layout(self.columns, self.rows, self.lexemes)

    def in_context(self, similarities: Columns) -> Columns:
        return Context(self, similarities)[:]


class Context:
    """How far each value stands from its best rival and from the mean, in its row and in its column."""

    def __init__(self, layout: Layout, similarities: Columns) -> None:
        self.names = list(similarities)
        self.values = np.stack(list(similarities.values()), axis=1, dtype=np.float32)
        self.lines = {"row": layout.rows, "column": layout.columns}
        self.leaders = {line: groups.leaders(self.values) for line, groups in self.lines.items()}
        self.means = {line: groups.mean(self.values) for line, groups in self.lines.items()}

    def __getitem__(self, pairs: slice) -> Columns:
        context: Columns = {}
        for line, groups in self.lines.items():
            bases = {
                "rival": groups.rival(self.values, self.leaders[line], pairs),
                "mean": groups.each(self.means[line], pairs),
            }
            for base, levels in bases.items():
                for name, lead in zip(self.names, (self.values[pairs] - levels).T, strict=True):
                    context[f"{name}, over {line} {base}"] = lead
        return context

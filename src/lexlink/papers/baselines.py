"""The papers' baselines, which read no text."""

from zlib import crc32

import numpy as np

from lexlink.engine.grid import Grid
from lexlink.engine.method import Method, Scores


class Position(Method):
    """The first sense to the first, the second to the second, and so on."""

    name = "position"

    def score(self, grid: Grid) -> Scores:
        return Scores.exact(grid.left_position == grid.right_position)


class First(Method):
    """Every right sense to the first left one."""

    name = "first"

    def score(self, grid: Grid) -> Scores:
        return Scores.exact(grid.left_position == 0)


class Random(Method):
    """Every right sense to a left one drawn by its own text, so that batches do not matter."""

    name = "random"

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def score(self, grid: Grid) -> Scores:
        draws = np.array([crc32(f"{self.seed} {sense.digest}".encode()) for sense in grid.right], np.intp)
        return Scores.exact(grid.left_position == draws[grid.column] % grid.height)

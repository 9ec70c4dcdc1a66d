"""The parts of an edition's grid that each network reads: its distinct glosses, or its single words."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lexlink.attaching.gloss_features import plain_sense
from lexlink.engine.grid import Flags, Floats, Grid, Indices, spread
from lexlink.lexicon import Lexeme, Sense
from lexlink.text.boxes import Box

_FELLOWS = 60  # translations of a glossed box that speak for it


@dataclass(frozen=True)
class View:
    """Some of a whole grid. Its pair `pairs[n]` stands for the whole grid's pair `sources[n]`."""

    grid: Grid
    pairs: Indices
    sources: Indices

    @classmethod
    def of(cls, whole: Grid, columns: dict[int, list[tuple[Sense, list[int]]]]) -> Self:
        """`columns` has, for some lexemes, each new right sense and those of the whole that it stands for."""
        lexemes = []
        for x, found in columns.items():
            own = whole.lexemes[x]
            lexemes.append(
                Lexeme(own.lemma, own.pos, list(map(plain_sense, own.left)), [s for s, _ in found])
            )
        grid = Grid(lexemes)
        sources = [source for found in columns.values() for _, source in found]
        new = spread(np.fromiter(map(len, sources), np.intp, len(sources)))[0]
        old = np.array([column for source in sources for column in source], np.intp)
        lexeme = spread(np.diff(grid.right_starts))[0][new]
        which, i = spread(np.diff(grid.left_starts)[lexeme])
        lexeme = lexeme[which]

        def pairs(of: Grid, x: Indices, column: Indices) -> Indices:
            return of.pair_starts[x] + i * np.diff(of.right_starts)[x] + column - of.right_starts[x]

        return cls(
            grid,
            pairs(grid, lexeme, new[which]),
            pairs(whole, np.array(list(columns), np.intp)[lexeme], old[which]),
        )

    def take(self, values: NDArray[Any]) -> NDArray[Any]:
        """The whole grid's values, for the pairs here."""
        found = np.empty(len(self.grid), values.dtype)
        found[self.pairs] = values[self.sources]
        return found


def glosses(grid: Grid) -> View:
    """The distinct glosses of each lexeme."""
    columns = {}
    for x, (lexeme, start) in enumerate(zip(grid.lexemes, grid.right_starts.tolist(), strict=False)):
        found: dict[str, tuple[Sense, list[int]]] = {}
        for column, box in enumerate(lexeme.right, start):
            if box.indicator in found:
                sense, sources = found[box.indicator]
                sense.translations += box.translations
                sources.append(column)
            elif box.indicator:
                found[box.indicator] = Sense(indicator=box.indicator, translations=box.translations), [column]
        if found:
            columns[x] = list(found.values())
    return View.of(grid, columns)


def words(grid: Grid) -> View:
    """The translations of each lexeme in which one has no gloss, in an order that no file can change."""
    columns = {}
    for x, (lexeme, start) in enumerate(zip(grid.lexemes, grid.right_starts.tolist(), strict=False)):
        if any(box.translations and not box.indicator for box in lexeme.right):
            found = [
                (word.text, word.language, box.indicator, box.number, column, word)
                for column, box in enumerate(lexeme.right, start)
                for word in sorted(box.translations, key=repr)[:_FELLOWS]
            ]
            found.sort(key=lambda item: item[:4])
            columns[x] = [(Sense(indicator=word.text, translations=(word,)), [j]) for *_, j, word in found]
    return View.of(grid, columns)


def glossed(grid: Grid) -> Flags:
    """For each pair, whether its box has a gloss."""
    return np.array([bool(box.indicator) for box in grid.right], bool)[grid.column]


def known_senses(grid: Grid, scores: Floats) -> Floats:
    """For each pair, its score if its box has a gloss, whether a number names it, or else -1."""
    known = np.where(glossed(grid), scores, np.float32(-1))
    for column, box in enumerate(grid.right):
        if isinstance(box, Box) and box.readings and not box.indicator:
            x = int(np.searchsorted(grid.right_starts, column, "right")) - 1
            own = known[grid.pair_starts[x] : grid.pair_starts[x + 1]].reshape(len(grid.lexemes[x].left), -1)
            own[:, column - grid.right_starts[x]] = 0
            own[list(box.readings[0]), column - grid.right_starts[x]] = 1
    return known

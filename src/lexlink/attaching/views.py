"""The parts of an edition's grid that each network reads: its distinct glosses, or its single words."""

from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexlink.attaching.gloss_features import plain_sense
from lexlink.engine.grid import Flags, Floats, Grid, Indices, spread
from lexlink.lexicon import Lexeme, Sense
from lexlink.text.boxes import Box
from lexlink.text.glosses import without_references

_FELLOWS = 60  # translations of a glossed box that speak for it


class Column(NamedTuple):
    """A right sense of a view, and the whole grid's columns that it stands for."""

    sense: Sense
    sources: list[int]


@dataclass(frozen=True)
class View:
    """Some of a whole grid. Its pair `pairs[n]` stands for the whole grid's pair `sources[n]`."""

    grid: Grid
    pairs: Indices
    sources: Indices

    @classmethod
    def of(cls, whole: Grid, columns: dict[int, list[Column]]) -> Self:
        """`columns` has the new right sides of some of the whole grid's lexemes, by their numbers."""
        lexemes = []
        for x, own in columns.items():
            lexeme = whole.lexemes[x]
            left, right = list(map(plain_sense, lexeme.left)), [column.sense for column in own]
            lexemes.append(Lexeme(lexeme.lemma, lexeme.pos, left, right))
        grid = Grid(lexemes)
        # Each new column beside each old one that it stands for, and then that for each of their senses.
        sources = [column.sources for own in columns.values() for column in own]
        new, _ = spread(np.fromiter(map(len, sources), np.intp, len(sources)))
        old = np.fromiter(chain.from_iterable(sources), np.intp)
        owner, _ = spread(np.diff(grid.right_starts))
        couple, sense = spread(np.diff(grid.left_starts)[owner[new]])
        new, old = new[couple], old[couple]
        in_whole = np.array(list(columns), np.intp)[owner[new]]
        return cls(grid, _pairs(grid, owner[new], sense, new), _pairs(whole, in_whole, sense, old))

    def take(self, values: NDArray[Any]) -> NDArray[Any]:
        """The whole grid's values, for the pairs here."""
        taken = np.empty(len(self.grid), values.dtype)
        taken[self.pairs] = values[self.sources]
        return taken


def _pairs(grid: Grid, lexeme: Indices, sense: Indices, column: Indices) -> Indices:
    """The pairs of these columns with the senses at these positions. An edition bars no pair."""
    width = np.diff(grid.right_starts)[lexeme]
    return grid.pair_starts[lexeme] + sense * width + column - grid.right_starts[lexeme]


def glosses(grid: Grid) -> View:
    """The distinct glosses of each lexeme."""
    columns = {}
    for x, (lexeme, start) in enumerate(zip(grid.lexemes, grid.right_starts.tolist(), strict=False)):
        by_gloss: dict[str, list[int]] = {}
        for column, box in enumerate(lexeme.right, start):
            if box.indicator:
                by_gloss.setdefault(without_references(box.indicator), []).append(column)
        if by_gloss:
            columns[x] = [_merged(grid, gloss, sources) for gloss, sources in by_gloss.items()]
    return View.of(grid, columns)


def _merged(grid: Grid, gloss: str, sources: list[int]) -> Column:
    """Boxes with one gloss, as one."""
    first = grid.right[sources[0]]
    translations = first.translations
    if len(sources) > 1:
        translations = tuple([word for column in sources for word in grid.right[column].translations])
    return Column(Sense(language=first.language, indicator=gloss, translations=translations), sources)


def words(grid: Grid) -> View:
    """The translations of each lexeme in which one has no gloss, in an order that no file can change."""

    def order(column: Column) -> tuple[str, ...]:
        word, box = column.sense.translations[0], grid.right[column.sources[0]]
        return word.text, word.language, box.indicator, box.number

    columns = {}
    for x, (lexeme, start) in enumerate(zip(grid.lexemes, grid.right_starts.tolist(), strict=False)):
        if any(box.translations and not box.indicator for box in lexeme.right):
            own = [
                Column(
                    Box(indicator=word.text, translations=(word,), uses=getattr(box, "uses", ())), [column]
                )
                for column, box in enumerate(lexeme.right, start)
                for word in sorted(box.translations, key=repr)[:_FELLOWS]
            ]
            columns[x] = sorted(own, key=order)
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

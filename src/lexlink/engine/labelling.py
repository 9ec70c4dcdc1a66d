"""What people have said of pairs, in a gold file or as decisions, laid over a grid."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from lexlink.engine.grid import Flags, Grid, Indices
from lexlink.lexicon import RELATIONS, Lexeme, LinkRow, Relation

UNKNOWN = -1


class Verdict(NamedTuple):
    """A person's word on one pair, by positions in its lexeme."""

    left: int
    right: int
    linked: bool
    relation: Relation | None = None


class Decisions(Protocol):
    def on(self, lexeme: Lexeme) -> Iterable[Verdict]:
        """The decisions that still hold for this lexeme's senses as they now stand."""


@dataclass(frozen=True)
class Labelled:
    """For each pair of a grid, 1 for a link and 0 for none, and a position in `RELATIONS`; or `UNKNOWN`."""

    grid: Grid
    linked: NDArray[np.int8]
    relation: NDArray[np.int8]

    def subset(self, lexemes: Indices | Flags) -> "Labelled":
        """Only some lexemes, in their present order."""
        chosen = np.zeros(len(self.grid.lexemes), bool)
        chosen[lexemes] = True
        pairs = chosen[self.grid.lexeme]
        grid = Grid([self.grid.lexemes[x] for x in np.flatnonzero(chosen).tolist()])
        return Labelled(grid, self.linked[pairs], self.relation[pairs])

    def overruled_by(self, other: "Labelled") -> "Labelled":
        """These labels, except where others on the same grid know anything."""
        silent = other.linked == UNKNOWN
        linked = np.where(silent, self.linked, other.linked)
        return Labelled(self.grid, linked, np.where(silent, self.relation, other.relation))

    def known(self) -> "Labelled":
        """Only the lexemes of which something is known."""
        return self.subset(self.grid.lexeme[self.linked != UNKNOWN])


def unlabelled(grid: Grid) -> Labelled:
    return Labelled(grid, np.full(len(grid), UNKNOWN, np.int8), np.full(len(grid), UNKNOWN, np.int8))


def joined(parts: Sequence[Labelled]) -> Labelled:
    return Labelled(
        Grid([lexeme for part in parts for lexeme in part.grid.lexemes]),
        np.concatenate([part.linked for part in parts]),
        np.concatenate([part.relation for part in parts]),
    )


def from_decisions(grid: Grid, decisions: Decisions | None) -> Labelled:
    labels = unlabelled(grid)
    if decisions is None:
        return labels
    verdicts = [(x, verdict) for x, lexeme in enumerate(grid.lexemes) for verdict in decisions.on(lexeme)]
    cells = [(grid.left_starts[x] + v.left, grid.right_starts[x] + v.right) for x, v in verdicts]
    for pair, (_, verdict) in zip(_pairs(grid, cells), verdicts, strict=True):
        if pair >= 0:
            labels.linked[pair], labels.relation[pair] = verdict.linked, _code(verdict.relation)
    return labels


def from_gold(grid: Grid, gold: Sequence[LinkRow], complete: bool) -> tuple[Labelled, list[LinkRow]]:
    """The labels, and the gold links that are no candidates.

    A pair that the gold does not list is no link if the gold is complete or mentions the pair's lexeme.
    """
    # A sense that is paired through its glosses can stand in several lexemes.
    rows: dict[str, list[int]] = {}
    for row, sense in enumerate(grid.left):
        rows.setdefault(sense.id, []).append(row)
    owner = np.repeat(np.arange(len(grid.lexemes)), np.diff(grid.left_starts)).tolist()
    first = grid.right_starts.tolist()
    columns = {(x, s.id): first[x] + j for x, e in enumerate(grid.lexemes) for j, s in enumerate(e.right)}
    cells = [
        (n, (row, columns[owner[row], link.right_id]))
        for n, link in enumerate(gold)
        for row in rows.get(link.left_id, ())
        if (owner[row], link.right_id) in columns
    ]
    labels, placed = unlabelled(grid), set()
    for pair, (n, _) in zip(_pairs(grid, [cell for _, cell in cells]), cells, strict=True):
        if pair >= 0:
            labels.linked[pair], labels.relation[pair] = 1, _code(gold[n].relation)
            placed.add(n)
    covered = complete | np.isin(grid.lexeme, grid.lexeme[labels.linked == 1])
    labels.linked[covered & (labels.linked == UNKNOWN)] = 0
    return labels, [link for n, link in enumerate(gold) if n not in placed]


def folds(grid: Grid, count: int, seed: int = 0) -> Indices:
    """A fold for each lexeme, such that folds hold whole lemmas."""
    lemmas, lemma = np.unique([lexeme.lemma.casefold() for lexeme in grid.lexemes], return_inverse=True)
    return np.random.default_rng(seed).permutation(len(lemmas))[lemma] % count


def _pairs(grid: Grid, cells: Sequence[tuple[int, int]]) -> Indices:
    return grid.find(*np.array(cells, np.intp).reshape(-1, 2).T)


def _code(relation: Relation | None) -> int:
    return UNKNOWN if relation is None else RELATIONS.index(relation)

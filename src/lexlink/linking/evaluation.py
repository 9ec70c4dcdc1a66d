"""How well links agree with gold, laid out as Tables 3 and 4 of Saurí et al. (2019)."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from lexlink.engine.labelling import UNKNOWN, Labelled
from lexlink.lexicon import RELATIONS
from lexlink.metrics import Counts, Quality, count, ratio
from lexlink.papers.word_classes import CLASSES, word_classes
from lexlink.results import Table, Tabular, table_of

ALL = "all"


class Share(Struct, frozen=True):
    """The labelled sense pairs of one part-of-speech class, and how many of them are links."""

    pairs: int
    links: int


class Relations(Struct, frozen=True):
    """`confusion[gold][given]` counts the right links that have a relation in the gold.

    `five_class_accuracy` is over all labelled pairs, with "no link" as a fifth relation.
    """

    accuracy: float
    five_class_accuracy: float | None
    confusion: dict[str, dict[str, int]]


class Evaluation(Struct, Tabular, frozen=True):
    """`quality[method][part-of-speech class]`; the class "all" pools them. `notes` qualify the figures."""

    signature: str
    data: dict[str, Share]
    quality: dict[str, dict[str, Quality]]
    relations: dict[str, Relations]
    notes: list[str]

    def table(self) -> Table:
        return table_of(
            {"method": method, "class": name, **quality.cells()}
            for method, classes in self.quality.items()
            for name, quality in classes.items()
        )


def counts_by_class(given: Labelled, gold: Labelled) -> dict[str, Counts]:
    """The counts of each lemma, for each class that has labelled pairs and then for all."""
    grid, classes = gold.grid, word_classes(gold.grid)
    lemma = np.unique([lexeme.lemma.casefold() for lexeme in grid.lexemes], return_inverse=True)[1]
    known = gold.linked != UNKNOWN
    rows = {name: known & (classes == number) for number, name in enumerate(CLASSES)} | {ALL: known}
    return {
        name: count(given.linked[r] == 1, gold.linked[r] == 1, lemma[grid.lexeme[r]])
        for name, r in rows.items()
        if r.any()
    }


def shares(counts: Mapping[str, Counts]) -> dict[str, Share]:
    return {name: Share(int(c.sum()), int(c[:, [0, 2]].sum())) for name, c in counts.items()}


def relations(
    given: Sequence[int] | NDArray[np.int8], gold: Sequence[int] | NDArray[np.int8], pairs: Counts | None
) -> Relations | None:
    """From the relations of the right links, and the counts of all pairs if those are known."""
    ours, theirs = np.asarray(given, np.intp), np.asarray(gold, np.intp)
    both, size = (ours != UNKNOWN) & (theirs != UNKNOWN), len(RELATIONS)
    if not both.any():
        return None
    table = np.bincount(theirs[both] * size + ours[both], minlength=size**2).reshape(size, size)
    wrong = table.sum() - table.trace()
    return Relations(
        float(table.trace() / table.sum()),
        None if pairs is None else float(ratio(pairs[:, [0, 3]].sum() - wrong, pairs.sum())),
        {a: dict(zip(RELATIONS, row, strict=True)) for a, row in zip(RELATIONS, table.tolist(), strict=True)},
    )


def relations_of(given: Labelled, gold: Labelled) -> Relations | None:
    right, known = (given.linked == 1) & (gold.linked == 1), gold.linked != UNKNOWN
    pairs = count(given.linked[known] == 1, gold.linked[known] == 1)
    return relations(given.relation[right], gold.relation[right], pairs)

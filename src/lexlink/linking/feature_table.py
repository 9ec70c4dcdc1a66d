"""How `link` holds its features, so that a lexeme of a million pairs needs no table of them all."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from lexlink.engine.columns import Columns, Table
from lexlink.engine.grid import Flags, Indices
from lexlink.engine.pooling import Context, Layout


@dataclass(frozen=True)
class OfSenses:
    """A column that is the same in all the pairs of one sense, and so is held once for each sense."""

    values: NDArray[Any]
    sense: Indices  # of each pair

    def __getitem__(self, pairs: slice | Flags) -> NDArray[Any]:
        return self.values[self.sense[pairs]]


FeatureColumns = dict[str, NDArray[Any] | OfSenses]


@dataclass(frozen=True)
class Features:
    """Named columns with a value for each pair: some of the pair itself, the rest as each side sees it.

    A star marks those that are also set in their context, and is no part of the name that a model knows.
    """

    both: Columns
    left: Mapping[str, NDArray[Any] | OfSenses]
    right: Mapping[str, NDArray[Any] | OfSenses]

    def __getitem__(self, pairs: Flags) -> "Features":
        return Features(*({name: v[pairs] for name, v in part.items()} for part in vars(self).values()))

    def swapped(self) -> "Features":
        return Features(self.both, self.right, self.left)

    def table(self, layout: Layout) -> "FeatureTable":
        return FeatureTable(self, layout)


class FeatureTable:
    """The features under the names that a model knows, with their context. A slice gives those rows."""

    def __init__(self, features: Features, layout: Layout) -> None:
        self.pairs = len(layout.rows.of)
        self.columns: FeatureColumns = {}
        starred: Columns = {}
        for prefix, part in (("", features.both), ("left ", features.left), ("right ", features.right)):
            for marked, values in part.items():
                name = prefix + marked.removesuffix("*")
                self.columns[name] = values
                if marked.endswith("*"):
                    starred[name] = values[:]
        self.context = Context(layout, starred)

    def __len__(self) -> int:
        return self.pairs

    def __getitem__(self, rows: slice) -> Table:
        return Table.of({name: values[rows] for name, values in self.columns.items()} | self.context[rows])

"""Features under their names, so that a model finds the ones that it was trained on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from lexlink.engine.grid import Flags, Floats, Indices
from lexlink.errors import LexlinkError

Columns = dict[str, NDArray[Any]]
"""Each feature's value for each pair. Saved models rely on the names: a new meaning needs a new name."""


class MissingColumnError(LexlinkError):
    """A model that reads a feature which is not computed."""


@dataclass(frozen=True)
class Table:
    """Named columns as one matrix, with a row for each pair."""

    names: tuple[str, ...]
    values: Floats

    @classmethod
    def of(cls, columns: Mapping[str, NDArray[Any]]) -> Self:
        pairs = len(next(iter(columns.values())))
        values = np.empty((len(columns), pairs), np.float32)
        for n, column in enumerate(columns.values()):
            values[n] = column
        return cls(tuple(columns), values.T)

    @classmethod
    def stacked(cls, parts: Sequence["Table"]) -> Self:
        """The rows of several tables, under the first one's columns."""
        names = parts[0].names
        return cls(names, np.concatenate([part.only(names).values for part in parts]))

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: slice | Indices | Flags) -> "Table":
        return Table(self.names, self.values[rows])

    def columns(self) -> Columns:
        return dict(zip(self.names, self.values.T, strict=True))

    def only(self, names: tuple[str, ...]) -> "Table":
        """These columns, in this order."""
        if names == self.names:
            return self
        columns = self.columns()
        if missing := [name for name in names if name not in columns]:
            more = f" and {len(missing) - 1} more" if missing[1:] else ""
            raise MissingColumnError(
                f"the model reads a feature that this lexlink does not compute ({missing[0]!r}{more});"
                " train it again, or use the lexlink that made it"
            )
        return Table.of({name: columns[name] for name in names})


class Rows(Protocol):
    """A table, or one that is too large to hold, and makes its rows when they are asked for."""

    def __len__(self) -> int: ...
    def __getitem__(self, rows: slice, /) -> Table: ...

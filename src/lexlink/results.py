"""What every result offers in Python: its table's rows, its items by position, and a view in a notebook."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from html import escape
from itertools import chain, islice
from typing import Any, Generic, NamedTuple, TypeVar, overload

Item = TypeVar("Item")
_SHOWN = 10  # rows
_LONGEST = 200  # characters of a cell


class Table(NamedTuple):
    columns: Sequence[str]
    cells: Iterable[Sequence[Any]]  # row by row


class Tabular:
    """A result that can be a table."""

    __slots__ = ()

    def table(self) -> Table:
        raise NotImplementedError

    def rows(self) -> list[dict[str, Any]]:
        """A dict for each row of the table, as `pandas.DataFrame` and `polars.DataFrame` take them."""
        columns, cells = self.table()
        return [dict(zip(columns, row, strict=True)) for row in cells]

    def _caption(self) -> str:
        return type(self).__name__

    def _repr_html_(self) -> str:
        return html_view(self._caption(), self.table())


class Result(Tabular, Generic[Item]):
    """A result that is a series of items, and never changes."""

    def __iter__(self) -> Iterator[Item]:
        raise NotImplementedError

    @cached_property
    def _items(self) -> list[Item]:
        return list(iter(self))

    @overload
    def __getitem__(self, position: int) -> Item: ...
    @overload
    def __getitem__(self, position: slice) -> list[Item]: ...
    def __getitem__(self, position: int | slice) -> Item | list[Item]:
        return self._items[position]

    def _caption(self) -> str:
        return repr(self).strip("<>")


def table_of(records: Iterable[dict[str, Any]]) -> Table:
    """The table of some dicts with the same keys."""
    rest = iter(records)
    first = next(rest, None)
    return (
        Table([], []) if first is None else Table(list(first), ([*r.values()] for r in chain([first], rest)))
    )


def html_view(caption: str, table: Table) -> str:
    """A table's first rows."""
    first = list(islice(table.cells, _SHOWN + 1))
    caption += f" (the first {_SHOWN} rows)" * (len(first) > _SHOWN)
    lines = [_html_row("th", table.columns), *(_html_row("td", row) for row in first[:_SHOWN])]
    # The classes keep MathJax from taking what stands between two dollar signs for a formula.
    body = f"<p>{escape(caption)}</p><table>{''.join(lines)}</table>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def _html_row(tag: str, cells: Iterable[object]) -> str:
    texts = (
        "" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells
    )
    short = (text if len(text) <= _LONGEST else text[:_LONGEST] + "…" for text in texts)
    return "<tr>{}</tr>".format("".join(f'<{tag} style="text-align:left">{escape(t)}</{tag}>' for t in short))

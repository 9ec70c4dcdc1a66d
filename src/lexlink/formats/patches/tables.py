"""Additions to a table, in columns of their own."""

from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from lexlink.files import FilePath
from lexlink.formats.options import ReadOptions
from lexlink.formats.tables import workbooks
from lexlink.formats.tables.additions import AddedColumns, added_headings
from lexlink.formats.tables.columns import columns_of
from lexlink.formats.tables.delimited import Delimited, Record
from lexlink.formats.tables.headers import filled
from lexlink.formats.tables.reader import tables_of
from lexlink.formats.tables.sheets import Sheet, protected
from lexlink.formats.tables.writer import write
from lexlink.lexicon import Dictionary, Sense

_Changes = dict[int, dict[int, str]]  # the new text of cells, by row and then by column


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    """Only the columns of additions change. Every other cell stays as it was written."""
    tables = tables_of(path, options)
    first = tables[0]
    if first.header is None and first.text is None:  # a workbook's rows cannot be moved down for a header
        return write(dictionary, stream, "xlsx")
    senses = {sense.place: sense for sense in dictionary.senses if isinstance(sense.place, int)}
    records = list(first.text.records()) if first.text else []
    if first.header is None:
        header = _give_header(first, records, options)
        senses = {place + (place >= header): sense for place, sense in senses.items()}
        tables = [replace(first, header=header, start=header)]
    changes = {row: cells for table in tables for row, cells in _changes(table, dictionary, senses).items()}
    if first.text is None:
        return workbooks.patch(path, first.name, changes, stream)
    stream.write(first.text.source.saved_alike("".join(_lines(first.text, records, changes))))


def _give_header(words: Sheet, records: list[Record], options: ReadOptions) -> int:
    """Put a header above a word list's first word, since its additions need one. Returns its position."""
    places, cells = words.body()
    fields = {column.position: column.field for column in columns_of(words, cells, options)}
    headings = [fields.get(position, "") for position in range(len(cells))]
    top = next(place for place in places if filled(words.rows[place]) > 1)
    words.rows.insert(top, headings)
    records.insert(top, Record(list(headings), records[0].line_end or "\n"))
    return top


def _changes(table: Sheet, dictionary: Dictionary, senses: dict[int, Sense]) -> _Changes:
    columns = AddedColumns(dictionary, table.headings)
    added = {place: columns.cells(senses[place]) for place in table.places if place in senses}
    new_headings = dict(enumerate(columns.new_headings(added.values()), len(table.headings)))
    earlier = added_headings(table.headings)
    ours = {n: heading for n, heading in enumerate(table.headings) if heading in earlier} | new_headings
    # A repeat of the header gains the new headings too, or it would be read as a row.
    rows = enumerate(table.rows[table.start : table.end], table.start)
    changes: _Changes = {n: new_headings for n, row in rows if row == table.headings}
    for place, cells in added.items():
        changes[place] = {position: cells.get(heading, "") for position, heading in ours.items()}
    return changes


def _lines(text: Delimited, records: list[Record], changes: _Changes) -> Iterator[str]:
    for n, (cells, line_end) in enumerate(records):
        if new := changes.get(n):
            cells += [""] * (max(new) + 1 - len(cells))
            for position, cell in zip(new, protected(list(new.values())), strict=True):
                cells[position] = text.written(str(cell))
        yield text.delimiter.join(cells) + line_end

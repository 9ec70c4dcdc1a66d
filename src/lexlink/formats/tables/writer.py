"""Writing a dictionary as a table: afresh, or as the original with its additions."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import BinaryIO

from lexlink.files import FilePath
from lexlink.formats.catalogue import SENSE_FIELDS
from lexlink.formats.options import ReadOptions
from lexlink.formats.tables import workbooks
from lexlink.formats.tables.additions import Quartet, added_cells, new_quartet, quartets
from lexlink.formats.tables.columns import FIELDS, columns_of
from lexlink.formats.tables.delimited import Delimited, Record
from lexlink.formats.tables.headers import filled
from lexlink.formats.tables.lists import joined
from lexlink.formats.tables.reader import tables_of
from lexlink.formats.tables.sheets import Sheet, protected, write_sheet
from lexlink.lexicon import Dictionary, Entry, Sense
from lexlink.results import Table

_PLAIN_FIELDS = frozenset(SENSE_FIELDS) - {"additions", "labels", "example_translations"}
_ALWAYS = FIELDS[:13]
_Changes = dict[int, dict[int, str]]  # the new text of cells, by row and then by column


def _row(entry: Entry, sense: Sense) -> dict[str, str]:
    """A sense's cells that are not empty, and all four of each field that has additions."""
    values = {name: getattr(sense, name) for name in _PLAIN_FIELDS}
    values.update(variants=entry.variants, forms=entry.forms)
    for label in sense.labels:
        if label.kind != "indicator":
            values[label.kind] = (*values.get(label.kind, ()), label.text)
    languages = [translation.language for translation in sense.translations]
    values["translations"] = [translation.text for translation in sense.translations]
    values["target_language"] = languages if len(set(languages)) > 1 else "".join(languages[:1])
    cells = {name: v if isinstance(v, str) else joined(v) for name, v in values.items() if v}
    for field, quartet in added_cells(sense).items():
        cells.update(zip(new_quartet(field), quartet, strict=True))
    return cells


def table(dictionary: Dictionary) -> Table:
    rows = [_row(entry, sense) for entry in dictionary.entries for sense in entry.senses]
    used = dict.fromkeys(chain.from_iterable(rows))
    headings = [name for name in FIELDS if name in _ALWAYS or name in used]
    headings += [name for name in used if name.startswith("added_")]
    return Table(headings, ([row.get(name, "") for name in headings] for row in rows))


def write(dictionary: Dictionary, stream: BinaryIO, format: str) -> None:
    headings, rows = table(dictionary)
    write_sheet(chain([headings], rows), stream, format)


def losses(dictionary: Dictionary) -> dict[str, int]:
    senses = list(dictionary.senses)
    return {
        "label levels": sum(any(label.level != "sense" for label in s.labels) for s in senses),
        "inner indicators": sum(bool(s.labelled("indicator")) for s in senses),
        "parts of speech of translations": sum(any(t.pos for t in s.translations) for s in senses),
        "entries without senses": sum(not entry.senses for entry in dictionary.entries),
    }


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    """Only the columns of additions change. Every other cell stays as it was written."""
    tables = tables_of(path, options)
    first = tables[0]
    if first.header is None and first.text is None:  # a workbook's rows cannot be moved down for a header
        return write(dictionary, stream, "xlsx")
    added = {sense.place: added_cells(sense) for sense in dictionary.senses if isinstance(sense.place, int)}
    records = list(first.text.records()) if first.text else []
    if first.header is None:
        header = _give_header(first, records, options)
        added = {place + (place >= header): cells for place, cells in added.items()}
        tables = [replace(first, header=header, start=header)]
    changes = {row: cells for table in tables for row, cells in _changes(table, added).items()}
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


def _changes(table: Sheet, added: dict[int, dict[str, Quartet]]) -> _Changes:
    places = [place for place in table.places if place in added]
    headings, columns = list(table.headings), quartets(table.headings)
    for field in dict.fromkeys(field for place in places for field in added[place]):
        if field not in columns:
            columns[field] = new_quartet(field, headings)
            headings += columns[field]
    positions = {field: list(map(headings.index, quartet)) for field, quartet in columns.items()}
    # A repeat of the header gains the new headings too, or it would be read as a row.
    rows, header = enumerate(table.rows[table.start : table.end], table.start), table.headings
    new_headings = dict(list(enumerate(headings))[len(header) :])
    changes: _Changes = {n: new_headings for n, row in rows if row == header}
    blank = Quartet("", "", "", "")
    for place in places:
        changes[place] = {
            position: cell
            for field in columns
            for position, cell in zip(positions[field], added[place].get(field, blank), strict=True)
        }
    return changes


def _lines(text: Delimited, records: list[Record], changes: _Changes) -> Iterator[str]:
    for n, (cells, line_end) in enumerate(records):
        if new := changes.get(n):
            cells += [""] * (max(new) + 1 - len(cells))
            for position, cell in zip(new, protected(list(new.values())), strict=True):
                cells[position] = text.written(str(cell))
        yield text.delimiter.join(cells) + line_end

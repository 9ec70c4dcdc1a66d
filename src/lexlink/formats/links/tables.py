"""Links as a table, or as JSON Lines with the table's columns for keys."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import StringIO
from itertools import chain, repeat
from typing import BinaryIO

import msgspec
from msgspec.structs import astuple

from lexlink.errors import InputError
from lexlink.files import FilePath, read_text
from lexlink.formats.links.values import confidence_of, relation_of
from lexlink.formats.tables.sheets import Row, Sheet, plain_heading, read_tables, write_sheet
from lexlink.lexicon import JudgedRow, LinkRow

COLUMNS = LinkRow.__struct_fields__
_SHOWN = ("lemma", "pos", "left_text", "right_text")
_HEADINGS = {
    **{name.replace("_", " "): name for name in JudgedRow.__struct_fields__},
    **dict.fromkeys(("left", "leftid", "left sense", "source id"), "left_id"),
    **dict.fromkeys(("right", "rightid", "right sense", "target id"), "right_id"),
    **dict.fromkeys(("score", "probability"), "confidence"),
}


def read(path: FilePath, encoding: str | None) -> list[LinkRow]:
    tables = read_columns(path, encoding, _HEADINGS)
    return [link for sheet, columns in tables for link in links_of(sheet, columns)]


def read_columns(
    path: FilePath, encoding: str | None, headings: Mapping[str, str]
) -> Iterator[tuple[Sheet, dict[str, Sequence[str]]]]:
    """Each of a file's tables, with the columns that `headings` names."""

    def score(row: Row) -> int:
        return 2 * ({"left_id", "right_id"} <= {headings.get(plain_heading(cell)) for cell in row})

    for sheet in read_tables(path, encoding, score):
        if sheet.header is None:
            raise sheet.error("this is not a links file: no columns are headed left_id and right_id", 0)
        _, cells = sheet.body()
        fields = [headings.get(plain_heading(heading)) for heading in sheet.headings]
        columns = zip(fields, cells, strict=False)
        # The texts are only shown, so it does no harm if a spreadsheet took one for a formula.
        yield (
            sheet,
            {name: sheet.tidy(column, name, strict=name not in _SHOWN) for name, column in columns if name},
        )


def links_of(sheet: Sheet, columns: Mapping[str, Sequence[str]]) -> list[LinkRow]:
    links, kind = [], JudgedRow if "judged_by" in columns else LinkRow
    cells = [columns.get(name, repeat("")) for name in kind.__struct_fields__]
    rows = zip(sheet.places, *cells, strict=False)
    for place, left, right, relation, confidence, *rest in rows:
        if relation.lower() == "none" or not (left or right):
            continue
        try:
            if not (left and right):
                raise ValueError(f"this link has no {'right' if left else 'left'}_id")
            links.append(kind(left, right, relation_of(relation), confidence_of(confidence), *rest))
        except ValueError as error:
            raise sheet.error(str(error), place) from None
    return links


def with_columns(rows: Iterable[LinkRow]) -> tuple[tuple[str, ...], Iterable[LinkRow]]:
    """The rows' own columns, which include `judged_by` where a language model had a say, and the rows."""
    rest = iter(rows)
    first = next(rest, None)
    return (first.__struct_fields__, chain([first], rest)) if first else (COLUMNS, [])


def write(rows: Iterable[LinkRow], stream: BinaryIO, format: str) -> None:
    columns, rows = with_columns(rows)
    write_sheet(chain([columns], map(astuple, rows)), stream, format)


def read_json_lines(path: FilePath, encoding: str | None) -> list[LinkRow]:
    links = []
    for number, line in enumerate(StringIO(read_text(path, encoding or "utf-8"), None), 1):
        try:
            record = msgspec.json.decode(line.strip() or "{}", type=dict[str, str | int | float | None])
            kind = JudgedRow if "judged_by" in record else LinkRow
            cells = ["" if record.get(name) is None else str(record[name]) for name in kind.__struct_fields__]
            left, right, relation, confidence, *rest = cells
            if record and relation != "none" and not (left and right):
                raise ValueError("it needs a left_id and a right_id")
            if record and relation != "none":
                links.append(kind(left, right, relation_of(relation), confidence_of(confidence), *rest))
        except ValueError as error:
            raise InputError(path, f"this line is no link: {error}", number) from None
    return links


def write_json_lines(rows: Iterable[LinkRow], stream: BinaryIO) -> None:
    stream.write(msgspec.json.Encoder().encode_lines(rows))

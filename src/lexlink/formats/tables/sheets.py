"""Rows of cells in CSV, TSV and workbooks, as people save them and as spreadsheets can safely open them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import Any, BinaryIO

from lexlink.errors import InputError
from lexlink.files import FilePath, read_saved_text
from lexlink.formats.detect import WORKBOOKS, head_of
from lexlink.formats.fences import may_be_fenced
from lexlink.formats.tables import workbooks
from lexlink.formats.tables.delimited import Delimited, empty_fences, read_rows
from lexlink.formats.tables.headers import COLUMNS, Score, filled, first_data_row, first_header, later_headers
from lexlink.formats.tables.headers import Row as Row
from lexlink.formats.tables.headers import plain_heading as plain_heading

_BATCH = 200  # rows written at once; more would not fit in the processor's cache

# What a spreadsheet shows where a formula failed, in any language: #NAME?, #¡VALOR!, #DIV/0!, #N/A, Err:509.
_ERROR = re.compile(r"#(?:[¿¡]?[^\W\d_a-zà-ÿа-я]{3,}(?:/0)?[!?]|N/[AD]|NV|Н/Д)|Err:\d{3}")
# A spreadsheet takes a cell that starts so for a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_RISKY = re.compile(r"\0['=+\-@\t\r]")
_APOSTROPHE = re.compile(r"'[=+\-@]")
_PROTECTED = re.compile(r"""^'(?='*[=+\-@])|^="(.*)"$""")


@dataclass
class Sheet:
    """One table of a file."""

    path: FilePath
    rows: list[list[str]]  # all of the file or of the workbook's sheet, empty ones too
    header: int | None = None
    text: Delimited | None = None  # none in a workbook
    name: str = ""  # only in a workbook
    notes: Counter[str] = field(default_factory=Counter)
    start: int = 0  # of this table's rows
    end: int | None = None

    @property
    def delimiter(self) -> str:
        return self.text.delimiter if self.text else ""

    @property
    def headings(self) -> list[str]:
        return [] if self.header is None else self.rows[self.header][:COLUMNS]

    def error(self, cause: str, row: int, column: int | None = None) -> InputError:
        cell = "" if column is None else f"cell {workbooks.cell_name(row, column)}"
        if not self.text and not self.name:  # a data frame, whose rows count from 0 below the header
            return InputError(self.path, cause, f"row {row - 1}" if row else None)
        if not self.text:
            return InputError(self.path, cause, f"sheet {self.name}, {cell or f'row {row + 1}'}")
        line = row + 1 + sum(cell.count("\n") for cells in self.rows[:row] for cell in cells)
        return InputError(self.path, cause, f"line {line}, {cell}" if cell else line)

    @cached_property
    def places(self) -> list[int]:
        """The positions of the rows that hold anything, and are not the header or a repeat of it."""
        headings = self.headings
        return [
            n
            for n, row in enumerate(self.rows[self.start : self.end], self.start)
            if row and (row[0].strip() or "".join(row).strip()) and row != headings
        ]

    def body(self) -> tuple[list[int], list[Sequence[str]]]:
        """`places`, and those rows' cells by column."""
        if self.header is not None and any(self.rows[self.header][COLUMNS:]):
            raise self.error(f"the table has more than {COLUMNS:,} columns", self.header)
        kept, headings = self.places, self.headings
        rows = [self.rows[n] for n in kept]
        widths = set(map(len, rows))
        if (width := max(widths, default=0)) > (len(headings) or COLUMNS):
            width = len(headings) or COLUMNS
            for n in kept:
                if "".join(self.rows[n][width:]).strip():
                    hint = (
                        f"a cell that holds {self.delimiter!r} needs quotes" if self.delimiter else "too many"
                    )
                    raise self.error(f"this row has more than {width} cells: {hint}", n)
        if len(rows) * width > workbooks.CELLS:
            raise self.error(f"the table spans more than {workbooks.CELLS:,} cells", kept[-1])
        if widths != {width}:
            rows = [row[:width] + [""] * (width - len(row)) for row in rows]
        cells = list(chain.from_iterable(rows))
        columns: list[Sequence[str]] = [cells[n::width] for n in range(width)]
        return kept, columns + [[""] * len(rows)] * (len(headings) - len(columns))

    def tidy(self, column: Sequence[str], field: str = "", *, strict: bool = True) -> Sequence[str]:
        """Cells without stray white space or what protected them from a spreadsheet; in NFC, but for ids.

        A spreadsheet's error is refused or, unless `strict`, read as empty.
        """
        # Nearly every column is clean, which one look at all its text shows.
        text = " ".join(filter(None, column))
        if "#" in text or "Err:" in text:
            if strict:
                self._refuse_errors(column)
            column = ["" if _ERROR.fullmatch(cell) else cell for cell in column]
        if not text.isprintable() or "  " in text or text != text.strip():
            column = [" ".join(cell.split()).strip(" \0\u200b\ufeff") for cell in column]
        if not field.endswith("id") and not unicodedata.is_normalized("NFC", text):
            column = [unicodedata.normalize("NFC", cell) for cell in column]
        if self.delimiter and ('="' in text or _APOSTROPHE.search(text)):
            column = [_PROTECTED.sub(r"\1", c) if c and c[0] in "'=" else c for c in column]
        return column

    def _refuse_errors(self, column: Sequence[str]) -> None:
        for place, cell in zip(self.places, column, strict=True):
            if _ERROR.fullmatch(cell.strip()):
                cause = (
                    f"it holds the spreadsheet's error {cell.strip()}; if its text started with -, + or =,"
                    " that was taken for a formula, so type it again after an apostrophe"
                )
                raise self.error(cause, place, self.rows[place].index(cell))


def read_sheet(path: FilePath, encoding: str | None, score: Score) -> Sheet:
    """A file's only table."""
    sheet, *others = read_tables(path, encoding, score)
    for other in others:
        raise other.error("a second table, with other columns, starts here", other.start)
    return sheet


def read_tables(
    path: FilePath, encoding: str | None, score: Score, usual: Collection[str] = ()
) -> list[Sheet]:
    """A file's table, and any that follow it under another header. They share their notes.

    The header is the row that scores best, which also shows the delimiter or the sheet. A later one must have
    one of its headings, or of the `usual` ones.
    """
    if head_of(path).startswith(WORKBOOKS):
        return _parted(_best_sheet(path, score), score, usual)
    text, rows = read_rows(path, read_saved_text(path, encoding), score)
    wrapping = empty_fences(rows, score) if may_be_fenced(text.source.text) else None
    tables = _parted(Sheet(path, rows, first_header(rows, score).position, text), score, usual)
    if wrapping:
        tables[0].notes.update(wrapping.notes)
    last = tables[-1]
    unfinished = not text.source.text.endswith(("\n", "\r"))
    if last.header is not None and unfinished and 1 < len(rows[-1]) < len(last.headings):
        others = rows[last.header + 1 : -1]
        if others and all(len(row) in (0, len(last.headings)) for row in others):
            raise last.error("the file ends in the middle of a row; it seems to be cut short", len(rows) - 1)
    return tables


def _best_sheet(path: FilePath, score: Score) -> Sheet:
    sheets = [
        Sheet(path, rows, first_header(rows, score).position, name=name)
        for name, rows in workbooks.read(path)
    ]
    if not sheets:
        raise InputError(path, "the workbook is empty")
    chosen = min(sheets, key=lambda sheet: sheet.header is None)
    chosen.notes.update(
        {f"rows of the unread sheet {s.name}": len(s.rows) for s in sheets if s is not chosen}
    )
    return chosen


def _parted(sheet: Sheet, score: Score, usual: Collection[str]) -> list[Sheet]:
    if sheet.header is None:
        return [sheet]
    rows = sheet.rows
    sheet.start = first_data_row(rows, sheet.header)
    if sheet.start < sheet.header:
        sheet.notes["rows above the header read as part of the table"] = sheet.header - sheet.start
    if skipped := sum(filled(row) > 1 for row in rows[: sheet.start]):
        sheet.notes["rows above the header left out"] = skipped
    tables = [sheet]
    for position in list(later_headers(rows, sheet.header, score, usual)):
        last = tables[-1]
        if list(map(plain_heading, rows[position])) == list(map(plain_heading, last.headings)):
            rows[position] = last.headings
        else:
            last.end = position
            tables.append(replace(sheet, header=position, start=position, end=None))
            sheet.notes["further tables with a header of their own"] += 1
    return tables


def write_sheet(rows: Iterable[Sequence[object]], stream: BinaryIO, format: str) -> None:
    """Write a header and its rows as `csv`, `tsv` or `xlsx`. No text becomes a formula."""
    if format == "xlsx":
        workbooks.write(rows, stream)
    else:
        write_delimited(_protected_rows(rows), stream, "\t" if format == "tsv" else ",")


def protected(row: Sequence[object]) -> list[object]:
    return [f"'{c}" if type(c) is str and c[:1] in "'=+-@\t\r" and _FORMULA.match(c) else c for c in row]


def _protected_rows(rows: Iterable[Sequence[object]]) -> Iterator[Sequence[object]]:
    """Rows of one length. Few columns hold anything to protect, so each is first looked at as a whole."""
    rows = iter(rows)
    while batch := list(islice(rows, _BATCH)):
        columns = zip(*batch, strict=True)
        yield from zip(*(protected(cells) if _risky(cells) else cells for cells in columns), strict=True)


def _risky(cells: Sequence[Any]) -> bool:
    try:
        return bool(_RISKY.search("\0" + "\0".join(cells)))
    except TypeError:  # numbers among them
        return True


def write_delimited(rows: Iterable[Sequence[object]], stream: BinaryIO, delimiter: str) -> None:
    rows = iter(rows)
    while batch := list(islice(rows, _BATCH)):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(batch)
        stream.write(text.getvalue().replace("\r\n", "\n").replace("\r", " ").encode(errors="replace"))

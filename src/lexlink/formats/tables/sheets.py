"""Rows of cells in CSV, TSV and workbooks, as people save them and as spreadsheets can safely open them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from statistics import mean
from typing import Any, BinaryIO

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath, read_text
from lexlink.formats.detect import WORKBOOKS, head_of
from lexlink.formats.tables import workbooks

Row = Sequence[str]
Score = Callable[[Row], int]  # how many headings a row has, if it can be the header
TOP = 50  # rows among which a header is looked for
COLUMNS = 1_000
_BATCH = 200  # rows written at once; more would not fit in the processor's cache

# A spreadsheet takes a cell that starts so for a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_RISKY = re.compile(r"\0['=+\-@\t\r]")
_APOSTROPHE = re.compile(r"'[=+\-@]")
_PROTECTED = re.compile(r"""^'(?='*[=+\-@])|^="(.*)"$""")


@dataclass
class Sheet:
    path: FilePath
    rows: list[list[str]]  # every row, empty ones too
    header: int | None = None
    delimiter: str = ""  # none in a workbook
    name: str = ""  # only in a workbook
    notes: Counter[str] = field(default_factory=Counter)

    @property
    def headings(self) -> list[str]:
        return [] if self.header is None else self.rows[self.header][:COLUMNS]

    def error(self, cause: str, row: int) -> InputError:
        if not self.delimiter:
            return InputError(self.path, cause, f"sheet {self.name}, row {row + 1}")
        breaks = sum(cell.count("\n") for cells in self.rows[:row] for cell in cells)
        return InputError(self.path, cause, row + breaks + 1)

    def body(self) -> tuple[list[int], list[Sequence[str]]]:
        """The positions of the rows below the header that hold anything, and their cells by column."""
        start, headings = 0 if self.header is None else self.header + 1, self.headings
        if self.header is not None and any(self.rows[self.header][COLUMNS:]):
            raise self.error(f"the table has more than {COLUMNS:,} columns", self.header)
        kept = [
            n
            for n, row in enumerate(self.rows[start:], start)
            if row and (row[0].strip() or "".join(row).strip()) and row != headings
        ]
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

    def tidy(self, column: Sequence[str], field: str = "") -> Sequence[str]:
        """Cells without stray white space or what protected them from a spreadsheet; in NFC, but for ids."""
        # Nearly every column is clean, which one look at all its text shows.
        text = " ".join(filter(None, column))
        if not text.isprintable() or "  " in text or text != text.strip():
            column = [" ".join(cell.split()).strip(" \0\u200b\ufeff") for cell in column]
        if not field.endswith("id") and not unicodedata.is_normalized("NFC", text):
            column = [unicodedata.normalize("NFC", cell) for cell in column]
        if self.delimiter and ('="' in text or _APOSTROPHE.search(text)):
            column = [_PROTECTED.sub(r"\1", c) if c and c[0] in "'=" else c for c in column]
        return column


def plain_heading(cell: str) -> str:
    """A heading without its case and punctuation: `part of speech` for `Part_of_Speech:`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-zD])", " ", unicodedata.normalize("NFC", cell[:100]))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold().replace("(s)", "")))


def read_sheet(path: FilePath, encoding: str | None, score: Score) -> Sheet:
    """A file's table. Its header is the row that scores best, which also shows the delimiter or the sheet."""
    if not head_of(path).startswith(WORKBOOKS):
        return _delimited(path, read_text(path, encoding), score)
    sheets = [Sheet(path, rows, _header(rows, score)[1], name=name) for name, rows in workbooks.read(path)]
    if not sheets:
        raise InputError(path, "the workbook is empty")
    chosen = min(sheets, key=lambda sheet: sheet.header is None)
    chosen.notes.update(
        {f"rows of the unread sheet {s.name}": len(s.rows) for s in sheets if s is not chosen}
    )
    return chosen


def _header(rows: Sequence[Row], score: Score) -> tuple[int, int | None]:
    """The header's score and position. Below other rows of several cells, one known heading is not enough."""
    best: tuple[int, int | None] = (0, None)
    needed = 1
    # Comments, such as SSSOM's metadata, can go on for long.
    start = next((n for n, row in enumerate(rows) if not (row and row[0].startswith("#"))), 0)
    for n, row in enumerate(rows[: start + TOP]):
        if (found := score(row[:COLUMNS])) >= needed and found > best[0]:
            best = (found, n)
        if sum(map(bool, row)) > 1 and n >= start:
            needed = 2
    return best


def _delimited(path: FilePath, text: str, score: Score) -> Sheet:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD))

    head = text[: 2**16] if text[:1] != "#" else re.sub(r"\A(#.*\n)+(?=#)", "", text)[: 2**16]

    def fitness(delimiter: str) -> tuple[int, float, bool, float]:
        top = list(islice(csv.reader(_lines(head), delimiter=delimiter, skipinitialspace=True), TOP))
        rows = [row for row in top if row] or [[""]]
        # In a word list every row parts, and the headword is the shortest thing before a delimiter.
        parted = mean(len(row) > 1 for row in rows)
        return _header(top, score)[0], round(parted, 1), delimiter == "\t", -mean(len(r[0]) for r in rows)

    delimiter = max(",\t;|", key=fitness)
    rows = _rows(path, text, delimiter)
    sheet = Sheet(path, rows, _header(rows, score)[1], delimiter)
    if (
        sheet.header is not None
        and not text.endswith(("\n", "\r"))
        and 1 < len(rows[-1]) < len(sheet.headings)
    ):
        others = rows[sheet.header + 1 : -1]
        if others and all(len(row) in (0, len(sheet.headings)) for row in others):
            raise sheet.error("the file ends in the middle of a row; it seems to be cut short", len(rows) - 1)
    return sheet


def _lines(text: str) -> io.StringIO:
    return io.StringIO(text, newline="")


def _rows(path: FilePath, text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = list(reader)
    except csv.Error:
        raise InputError(
            path, f"a row is longer than {limits.RECORD:,} characters", reader.line_num
        ) from None
    # A quote that is never closed swallows the rows below it, which only a strict reading shows.
    spans = reader.line_num > len(rows)
    if '"' not in text or not (spans or delimiter == "\t" or '"' in text[-limits.TEXT :]):
        return rows
    checked = text if spans or delimiter == "\t" else text.rstrip().rpartition("\n")[2]
    strict = csv.reader(
        _lines(re.sub('" +', '"', checked)), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    line = 0
    try:
        for _ in strict:
            line = strict.line_num
    except csv.Error as error:
        if delimiter == "\t":  # most programs write TSV without quoting
            return list(csv.reader(_lines(text), delimiter=delimiter, quoting=csv.QUOTE_NONE))
        if strict.line_num > line + 1 or "end of data" in str(error):
            place = line + 1 if spans else len(rows)
            raise InputError(path, "a quotation mark opens a cell that is never closed", place) from None
    return rows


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

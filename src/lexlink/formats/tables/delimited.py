"""Text with delimiters, such as CSV and TSV, as rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import mean, median_high
from typing import NamedTuple

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath, Text
from lexlink.formats.fences import Wrapping, wrapping_of
from lexlink.formats.tables.headers import TOP, Score, first_header

# For each delimiter, those that it is found between: a tab hardly ever stands in a cell, and a bar often.
_STRONGER = {",": "\t", "\t": "", ";": "\t", "|": "\t,;"}


class Record(NamedTuple):
    """A row as it was written, with its quotation marks and spaces."""

    cells: list[str]
    line_end: str


@dataclass(frozen=True)
class Delimited:
    source: Text
    delimiter: str
    quoted: bool  # whether quotation marks enclose cells, or are just text

    def records(self) -> Iterator[Record]:
        """One for each row."""
        delimiter = re.escape(self.delimiter)
        quoted = r'(?: *"(?:[^"]++|"")*+")?' if self.quoted else ""
        pattern = re.compile(rf"({quoted}[^{delimiter}\r\n]*)({delimiter}|\r\n?|\n|\Z)")
        cells: list[str] = []
        for match in pattern.finditer(self.source.text):
            cell, end = match.groups()
            if match[0] or cells:
                cells.append(cell)
                if end != self.delimiter:
                    yield Record(cells, end)
                    cells = []

    def written(self, cell: str) -> str:
        """A new cell as this file would have it."""
        if not self.quoted:
            return re.sub(r"[\t\r\n]", " ", cell)
        return '"{}"'.format(cell.replace('"', '""')) if {*cell} & {self.delimiter, *'"\r\n'} else cell


def read_rows(path: FilePath, source: Text, score: Score) -> tuple[Delimited, list[list[str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD))
    text = source.text
    head = text[: 2**16] if text[:1] != "#" else re.sub(r"\A(#.*\n)+(?=#)", "", text)[: 2**16]
    delimiter = max(_STRONGER, key=lambda delimiter: _fitness(head, delimiter, score))
    rows = _quoted_rows(path, text, delimiter)
    if rows is not None:
        return Delimited(source, delimiter, quoted=True), rows
    rows = list(csv.reader(_lines(text), delimiter=delimiter, quoting=csv.QUOTE_NONE))
    return Delimited(source, delimiter, quoted=False), rows


def empty_fences(rows: list[list[str]], score: Score) -> Wrapping:
    """Empty the rows of a Markdown fence and of the prose around it. Rows keep their records' positions."""
    wrapping = wrapping_of(
        ["\t".join(row) for row in rows],
        lambda outside: bool(first_header([rows[n] for n in outside], score).score),
    )
    for n in (*wrapping.fences, *wrapping.prose):
        rows[n] = []
    return wrapping


class _Fitness(NamedTuple):
    is_outermost: bool
    headings: int
    parted: float  # the share of rows
    is_tab: bool
    brevity: float  # in a word list, the headword is the shortest thing before a delimiter


def _fitness(head: str, delimiter: str, score: Score) -> _Fitness:
    top = list(islice(csv.reader(_lines(head), delimiter=delimiter, skipinitialspace=True), TOP))
    header = first_header(top, score)
    rows = [row for row in top if row] or [[""]]
    table = [row for row in top[header.position :] if len(row) > 1]
    # In `Headword|POS<tab>definition`, the bar is within a cell.
    inner = any(
        all(any(stronger in cell.strip() for cell in row) for row in table)
        for stronger in (_STRONGER[delimiter] if header.score else "\t" * (delimiter != "\t"))
    )
    parted = round(mean(len(row) > 1 for row in rows), 1)
    brevity = -mean(len(row[0]) for row in rows)
    return _Fitness(not (table and inner), header.score, parted, delimiter == "\t", brevity)


def _lines(text: str) -> io.StringIO:
    return io.StringIO(text, newline="")


def _quoted_rows(path: FilePath, text: str, delimiter: str) -> list[list[str]] | None:
    """The rows, or None for TSV whose quotation marks enclose nothing, as most programs write it."""
    reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = list(reader)
    except csv.Error:
        cause = f"a row is longer than {limits.RECORD:,} characters"
        raise InputError(path, cause, reader.line_num) from None
    spans = reader.line_num > len(rows)
    if '"' not in text or not (spans or delimiter == "\t" or '"' in text[-limits.TEXT :]):
        return rows
    # A quote that is never closed swallows the rows below it, which only a strict reading shows.
    checked = text if spans or delimiter == "\t" else text.rstrip().rpartition("\n")[2]
    strict = csv.reader(
        _lines(re.sub('" +', '"', checked)), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    line = 0
    try:
        for _ in strict:
            line = strict.line_num
    except csv.Error as error:
        if delimiter == "\t":
            return None
        if strict.line_num > line + 1 or "end of data" in str(error):
            place = line + 1 if spans else len(rows)
            raise InputError(path, "a quotation mark opens a cell that is never closed", place) from None
    if spans and (line := _swallowing(text, delimiter, rows)):
        if delimiter == "\t":
            return None
        raise InputError(
            path, "a stray quotation mark makes one cell of the rows from here to the next", line
        )
    return rows


def _swallowing(text: str, delimiter: str, rows: list[list[str]]) -> int:
    """The line at which a cell opens that holds whole rows, as between two stray quotation marks; or 0."""
    width = median_high([len(row) for row in rows[:TOP] if len(row) > 1] or [2])
    # In prose, a space follows a comma.
    parting = re.compile(re.escape(delimiter) + ("" if delimiter == "\t" else r"(?! )"))
    lines = list(_lines(text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 0
    for _ in reader:
        if reader.line_num > start + 1:
            spanned = filter(str.strip, lines[start : reader.line_num])
            if all(len(parting.findall(line)) >= width - 1 for line in spanned):
                return start + 1
        start = reader.line_num
    return 0

"""Which rows of a table are headers."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import compress, count
from operator import not_
from typing import NamedTuple

Row = Sequence[str]
# How many headings a row has, if it can be a header. 1 says that it could as well be a row of words.
Score = Callable[[Row], int]
TOP = 50  # rows among which the first header is looked for
COLUMNS = 1_000


class Header(NamedTuple):
    score: int = 0
    position: int | None = None


def plain_heading(cell: str) -> str:
    """A heading without its case and punctuation: `part of speech` for `Part_of_Speech:`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-zD])", " ", unicodedata.normalize("NFC", cell[:100]))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold().replace("(s)", "")))


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def is_comment(row: Row) -> bool:
    return bool(row) and row[0].startswith("#") and row[0].strip() != "#"


def first_header(rows: Sequence[Row], score: Score) -> Header:
    """The best of the rows above the first data. A title, or a note such as `Author, Ann`, may come first."""
    best, wide_rows = Header(), 0
    # Comments, such as SSSOM's metadata, can go on for long.
    start = next((n for n, row in enumerate(rows) if not is_comment(row)), 0)
    for n, row in enumerate(rows[: start + TOP]):
        its_score = score(row[:COLUMNS])
        # In a word list, `it,es` is a row like those above it.
        among_words = its_score == 1 and (wide_rows > 2 or (n > 0 and _is_data(rows[n - 1], row)))
        if its_score > best.score and not among_words:
            best = Header(its_score, n)
        elif best.position is not None:
            header = rows[best.position]
            if filled(header) > 1 and _is_data(row, header, share=0.5):  # a lone heading may be a title
                break
        wide_rows += filled(row) > 1 and n >= start
    return best


def _is_data(row: Row, header: Row, share: float = 0.75) -> bool:
    """Whether a row has the shape of those that this header stands for."""
    if filled(row) < max(2, share * filled(header)) or any(row[len(header) :]):
        return False
    return not is_comment(row) and not row[0].rstrip().endswith(":")


def first_data_row(rows: Sequence[Row], header: int) -> int:
    """Sorting a whole sheet leaves the header among its rows. Otherwise they start with the header."""
    top = header
    while top and filled(rows[top - 1]) > 1 and not is_comment(rows[top - 1]):
        top -= 1
    above = rows[top:header]
    return top if 2 * sum(_is_data(row, rows[header]) for row in above) > len(above) else header


def later_headers(rows: Sequence[Row], header: int, score: Score, usual: Collection[str]) -> Iterator[int]:
    """The positions of further tables' headers, and of repeats. `usual` are headings to look out for."""
    first = {plain_heading(cell) for cell in rows[header][:COLUMNS]} - {""}
    spellings = {*rows[header], *first, *usual} - {""}
    spellings = {case(each) for each in spellings for case in (str, str.lower, str.capitalize, str.upper)}
    for n in compress(count(), map(not_, map(spellings.isdisjoint, rows))):
        row = rows[n][:COLUMNS]
        if n <= header or (its_score := score(row)) < min(2, len(first)):
            continue
        headings = {plain_heading(cell) for cell in row} - {""}
        # A thesaurus has the row `word,term` too, so a header needs more than its words to show for it.
        set_apart = not filled(rows[n - 1]) or filled(row) > filled(rows[header])
        is_other = 2 * its_score > len(headings) > 1 and (len(headings & first) > 1 or set_apart)
        if headings == first or is_other:
            yield n

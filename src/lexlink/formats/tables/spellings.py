"""A user's table of spellings: each row holds two or more ways to write one word."""

import re

from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.catalogue import recognised
from lexlink.formats.detect import Start
from lexlink.formats.tables.sheets import Row, plain_heading, read_sheet
from lexlink.text.languages import known_language

_HEADING = re.compile(
    r"\b(?:spelling|variant|alternative|lemma|headword|british|american)s?\b"
    r"|^(?:word|form|left|right|source|target|from|to|old|new|uk|us|gb|standard|other)(?: ?\d)?$"
)


def read_spellings(path: FilePath) -> list[tuple[str, ...]]:
    format = recognised(Start(path))
    if format is None or not format.is_table:
        raise InputError(path, "this is no table of spellings, which has two or more of one word in a row", 1)
    sheet = read_sheet(path, None, _score)
    _, columns = sheet.body()
    if sheet.header is not None:  # other columns hold remarks
        columns = [
            column for heading, column in zip(sheet.headings, columns, strict=False) if _is_heading(heading)
        ]
    rows = zip(*map(sheet.tidy, columns), strict=True)
    # A lone cell is a title or a comment.
    groups = [group for row in rows if len(group := tuple(filter(None, row))) > 1]
    if not groups:
        raise sheet.error("no row holds two spellings of a word, such as yoghurt,yogurt", 0)
    return groups


def _score(row: Row) -> int:
    """A header is optional, and says what kind of spelling each column has."""
    # A score of 1 makes a header only of a row that stands above all the words.
    return int(sum(map(_is_heading, row)) > 1)


def _is_heading(cell: str) -> bool:
    heading = plain_heading(cell)
    return bool(_HEADING.search(heading) or known_language(re.sub(r" [a-z]{2}$", "", heading)))

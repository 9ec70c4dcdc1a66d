"""A user's table of spellings: each row holds two or more ways to write one word."""

import re

from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.catalogue import recognised
from lexlink.formats.detect import Start
from lexlink.formats.tables.sheets import Row, plain_heading, read_sheet
from lexlink.text.languages import known_language

_HEADING = re.compile(
    r"\b(?:spelling|variant|alternative|lemma|headword|word|form|left|right|source|target|from|to|old|new"
    r"|british|american|uk|us|gb|standard|other)s?\b"
)


def read_spellings(path: FilePath) -> list[tuple[str, ...]]:
    format = recognised(Start(path))
    if format is None or not format.is_table:
        raise InputError(path, "this is no table of spellings, which has two or more of one word in a row", 1)
    sheet = read_sheet(path, None, _score)
    _, columns = sheet.body()
    rows = zip(*map(sheet.tidy, columns), strict=True)
    # A lone cell is a title or a comment.
    groups = [group for row in rows if len(group := tuple(filter(None, row))) > 1]
    if not groups:
        raise sheet.error("no row holds two spellings of a word, such as yoghurt,yogurt", 0)
    return groups


def _score(row: Row) -> int:
    """A header is optional, and says what kind of spelling each column has."""
    headings = [plain_heading(cell) for cell in row if cell.strip()]
    named = all(_HEADING.search(heading) or known_language(heading.partition(" ")[0]) for heading in headings)
    # One heading's worth counts only above all other rows of several cells.
    return int(len(headings) > 1 and named)

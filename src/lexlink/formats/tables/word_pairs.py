"""Tables of word pairs with the columns `source` and `target`: what `pivot` writes, and references."""

from lexlink.files import FilePath
from lexlink.formats.catalogue import recognised
from lexlink.formats.detect import Start
from lexlink.formats.links.values import share_of
from lexlink.formats.tables.sheets import Row, plain_heading, read_sheet

Pair = tuple[str, str]
_WORDS = {"true": "1", "yes": "1", "false": "0", "no": "0"}


def read_word_pairs(path: FilePath, column: str) -> dict[Pair, float] | None:
    """Each pair's highest number in a column, or 1 without that column. None if this is no such table."""
    format = recognised(Start(path))
    if format is None or not format.is_table:
        return None
    sheet = read_sheet(path, None, _score)
    if sheet.header is None:
        return None
    rows, cells = sheet.body()
    columns = {plain_heading(name): sheet.tidy(cells[n]) for n, name in enumerate(sheet.headings)}
    pairs: dict[Pair, float] = {}
    values = columns.get(column, ["1"] * len(rows))
    for row, source, target, text in zip(rows, columns["source"], columns["target"], values, strict=True):
        if not source or not target:
            raise sheet.error("a row needs both a source and a target", row)
        try:
            value = share_of(_WORDS.get(text.lower(), text))
        except ValueError:
            raise sheet.error(f"{column} must be a number from 0 to 1, not {text!r}", row) from None
        pairs[source, target] = max(value, pairs.get((source, target), 0))
    return pairs


def _score(row: Row) -> int:
    return 2 * ({"source", "target"} <= set(map(plain_heading, row)))

"""The columns that hold what `enrich` added: four for each field."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from lexlink.formats.marks import confidence
from lexlink.formats.tables.lists import joined, split
from lexlink.formats.tables.sheets import Sheet
from lexlink.lexicon import Addition, Sense

_FIRST = re.compile(r"((?:lexlink_)*added_)(\w+)")


class Quartet(NamedTuple):
    """The headings, or the cells, of one field's additions."""

    text: str
    source: str
    sense: str
    confidence: str


def _quartet(heading: str) -> Quartet:
    return Quartet(heading, f"{heading}_source", f"{heading}_sense", f"{heading}_confidence")


def quartets(headings: Collection[str]) -> dict[str, Quartet]:
    """The columns of additions, by field. Without all four, one such as `added_by` is the user's own."""
    firsts = filter(None, map(_FIRST.fullmatch, headings))
    return {first[2]: _quartet(first[0]) for first in firsts if set(_quartet(first[0])) <= set(headings)}


def added_headings(headings: Collection[str]) -> set[str]:
    return {heading for quartet in quartets(headings).values() for heading in quartet}


def new_quartet(field: str, taken: Collection[str] = ()) -> Quartet:
    quartet = _quartet(f"added_{field}")
    while any(heading in taken for heading in quartet):
        quartet = _quartet(f"lexlink_{quartet.text}")
    return quartet


def read_additions(sheet: Sheet, columns: Sequence[Sequence[str]]) -> list[tuple[Addition, ...]]:
    """Each row's additions."""
    additions: list[tuple[Addition, ...]] = [()] * len(sheet.places)
    for field, quartet in quartets(sheet.headings).items():
        its_columns = [sheet.tidy(columns[sheet.headings.index(heading)]) for heading in quartet]
        for row, cells in enumerate(zip(*its_columns, strict=True)):
            try:
                items = zip(*map(split, cells), strict=True) if cells[0] else ()
                additions[row] += tuple(
                    Addition(field, text, source, sense, float(sure.replace(",", ".")))
                    for text, source, sense, sure in items
                )
            except ValueError:
                cause = f"each item of {quartet.text} needs a source, a sense and a confidence"
                raise sheet.error(cause, sheet.places[row]) from None
    return additions


def added_cells(sense: Sense) -> dict[str, Quartet]:
    """A sense's additions, by field."""
    by_field = defaultdict(list)
    for added in sense.additions:
        by_field[added.field].append((added.text, added.source, added.source_sense, confidence(added)))
    return {field: Quartet(*map(joined, zip(*items, strict=True))) for field, items in by_field.items()}

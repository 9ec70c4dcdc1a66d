"""A wordnet as a plain table, with a row for each word of each synset."""

from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

from msgspec.structs import astuple

from lexlink.files import FilePath
from lexlink.formats.catalogue import recognised
from lexlink.formats.detect import Start
from lexlink.formats.links.values import confidence_of
from lexlink.formats.tables.sheets import Row, plain_heading, read_sheet, write_sheet
from lexlink.formats.wordnets.model import Member, NewWordnet
from lexlink.results import Table

_WORDS = ("lemma", "word")


def table(members: Iterable[Member]) -> Table:
    return Table(Member.__struct_fields__, map(astuple, members))


def write(wordnet: NewWordnet, stream: BinaryIO, format: str) -> None:
    columns, rows = table(wordnet.members)
    write_sheet(chain([columns], rows), stream, format)


def read_members(path: FilePath) -> list[Member] | None:
    """The rows of a table with the columns `lemma` or `word`, and `synset`. None if this is no such table."""
    format = recognised(Start(path))
    if format is None or not format.is_table or (sheet := read_sheet(path, None, _score)).header is None:
        return None
    rows, cells = sheet.body()
    columns = {plain_heading(name): sheet.tidy(cells[n]) for n, name in enumerate(sheet.headings)}
    lemmas = next(columns[name] for name in _WORDS if name in columns)
    empty = [""] * len(rows)
    members = []
    for n, (row, lemma, synset) in enumerate(zip(rows, lemmas, columns["synset"], strict=True)):
        if not lemma or not synset:
            raise sheet.error("a row needs both a word and a synset", row)
        try:
            confidence = confidence_of(columns.get("confidence", empty)[n])
        except ValueError as error:
            raise sheet.error(str(error), row) from None
        pos, ili = columns.get("pos", empty)[n], columns.get("ili", empty)[n]
        members.append(Member(lemma, pos, synset, ili, 1.0 if confidence is None else confidence))
    return members


def _score(row: Row) -> int:
    headings = set(map(plain_heading, row))
    return 2 * ("synset" in headings and not headings.isdisjoint(_WORDS))

"""The right senses of an edition's boxes, from its own numbered glosses or from a labels file."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Unpack

import numpy as np

from lexlink.attaching.attach import open_edition
from lexlink.attaching.parts import Read, read_all, with_ids
from lexlink.attaching.rules import without_numbers
from lexlink.engine.grid import Grid
from lexlink.engine.labelling import Labelled, unlabelled
from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath
from lexlink.formats.tables.sheets import Sheet, plain_heading, read_sheet
from lexlink.inputs import Reading

_HEADINGS = ("line", "translation", "senses")
_POSITIONS = re.compile(r"[\s,;|\[\]]*(?:\d{1,9}(?:[\s,;|\]]+|$))*")
_Known = dict[int, tuple[int, ...]]  # for some boxes of an entry, their senses


class _Row(NamedTuple):
    """A row of a labels file."""

    place: int
    translation: int
    senses: tuple[int, ...]


@dataclass(frozen=True)
class Gold:
    """`queries` names each right sense of the grid, by its first translation."""

    labels: Labelled
    queries: list[str]
    notes: dict[str, int]


def labelled(edition: FilePath, labels: FilePath | None = None, **reading: Unpack[Reading]) -> Labelled:
    """The entries that have a box with known senses. Numbers that serve as the gold are hidden."""
    return read_gold(edition, labels, reading).labels


def read_gold(edition: FilePath, labels: FilePath | None, reading: Reading) -> Gold:
    source, notes = open_edition(edition, reading), Counter[str]()
    if labels is not None and source.format != "wiktextract":
        raise UsageError("a labels file names the lines of an edition in JSON Lines, and this one is RDF")
    read = read_all(source, notes)
    lexemes, answers, queries, target = [], [], [], source.options.target_language
    for (article, lexeme), known in _from_numbers(read) if labels is None else _from_file(read, labels):
        known = {j: senses for j, senses in known.items() if article.boxes[j].into(target)}
        if not known:
            continue
        lexemes.append(with_ids(lexeme) if labels else without_numbers(with_ids(lexeme)))
        answers += [known.get(j) for j in range(len(article.boxes))]
        firsts = [box.members[0] for box in article.boxes]
        queries += [article.words[first].iri or f"{article.line}#{first}" for first in firsts]
    if not lexemes and target:
        raise InputError(
            edition, f"no box with known senses has a translation into {target}", "in the whole file"
        )
    if not lexemes:
        cause = (
            "no gloss has both a sense number and text, so it has no gold standard of its own; give labels"
        )
        raise InputError(labels or edition, "it has no rows" if labels else cause, "in the whole file")
    gold = unlabelled(Grid(lexemes))
    cells = zip(gold.grid.left_position.tolist(), gold.grid.column.tolist(), strict=True)
    gold.linked[:] = np.array([-1 if (known := answers[j]) is None else i in known for i, j in cells])
    return Gold(gold, queries, dict(notes))


def _from_numbers(read: Iterator[Read]) -> Iterator[tuple[Read, _Known]]:
    for each in read:
        article = each.article
        numbered = [(j, box) for j, box in enumerate(article.boxes) if box.indicator and not box.under]
        if known := {
            j: box.readings[0] for j, box in numbered if len(box.readings) == 1 and not box.dangling
        }:
            yield each, known


def _from_file(read: Iterator[Read], path: FilePath) -> Iterator[tuple[Read, _Known]]:
    sheet = read_sheet(path, None, lambda row: 3 * set(_HEADINGS).issubset(map(plain_heading, row)))
    rows = _rows(sheet)
    for each in read:
        article = each.article
        known = {}
        box_of = {n: j for j, box in enumerate(article.boxes) for n in box.members}
        for place, translation, senses in rows.pop(article.line, ()):
            if translation not in box_of or max(senses, default=0) >= len(article.entry.senses):
                cause = (
                    f"line {article.line} of the edition has {len(box_of)} translations and"
                    f" {len(article.entry.senses)} senses, and positions count from 0"
                )
                raise sheet.error(cause, place)
            known[box_of[translation]] = senses
        if known:
            yield each, known
    for line, strays in rows.items():
        raise sheet.error(f"the edition has no record on line {line}", strays[0].place)


def _rows(sheet: Sheet) -> dict[int, list[_Row]]:
    """The rows on each line of the edition."""
    if sheet.header is None:
        raise sheet.error(f"a labels file has the columns {', '.join(_HEADINGS)}", 0)
    places, cells = sheet.body()
    headings = list(map(plain_heading, sheet.headings))
    # A data frame writes 2 as 2.0 in a column that has gaps.
    columns = [[c.removesuffix(".0") for c in sheet.tidy(cells[headings.index(name)])] for name in _HEADINGS]
    rows: dict[int, list[_Row]] = {}
    for place, line, translation, senses in zip(places, *columns, strict=True):
        if not (re.fullmatch(r"\d{1,12} \d{1,9}", f"{line} {translation}") and _POSITIONS.fullmatch(senses)):
            raise sheet.error("line and translation are whole numbers, and senses a list of them", place)
        rows.setdefault(int(line), []).append(
            _Row(place, int(translation), tuple(map(int, re.findall(r"\d+", senses))))
        )
    return rows

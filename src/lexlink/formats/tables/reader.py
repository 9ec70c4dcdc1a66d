"""Dictionary tables, one sense a row: CSV, TSV and xlsx, and word lists without a header."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby, repeat
from operator import attrgetter
from typing import Any, BinaryIO

from msgspec.structs import fields as struct_fields

from lexlink import limits
from lexlink.errors import UsageError
from lexlink.files import FilePath
from lexlink.formats.catalogue import SENSE_FIELDS
from lexlink.formats.marks import TRACE, confidence
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Draft, Reader
from lexlink.formats.tables import columns as table_columns
from lexlink.formats.tables import workbooks
from lexlink.formats.tables.columns import LABELS, LISTS, Column
from lexlink.formats.tables.sheets import Sheet, protected, read_sheet, write_delimited, write_sheet
from lexlink.lexicon import Addition, Dictionary, Entry, Label, Sense, Translation
from lexlink.text.languages import language_tag

_PLAIN_FIELDS = frozenset(SENSE_FIELDS) - {"additions", "labels"}
_ALWAYS = table_columns.FIELDS[:13]
_MARKS = ("", "_source", "_sense", "_confidence")  # the columns of one field's additions
_Cells = dict[str, Sequence[Any]]


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    sheet = _sheet(path, options)
    places, raw = sheet.body()
    if not places:
        raise sheet.error("the table has no rows below its header", sheet.header or 0)
    columns, reader = table_columns.columns_of(sheet, raw, options), Reader(options, about)
    cells = _fields(sheet, raw, columns, reader)
    cells["place"], cells["additions"] = places, _additions(sheet, raw, places)
    about.notes.update(sheet.notes)
    used = {column.position for column in columns}
    for position, heading in enumerate(sheet.headings):
        if position not in used and not heading.startswith("added_") and any(raw[position]):
            name, count = heading.strip() or position + 1, sum(map(bool, raw[position]))
            about.unmapped[f"column {name}"] = about.notes[f"cells of the unused column {name}"] = count
    _fill_down(cells)
    if sheet.header is None:  # in a word list, a lone cell is a title or a comment
        glosses = cells.get("definition") or cells["translations"]
        cells["lemma"] = [
            lemma if gloss else "" for lemma, gloss in zip(cells["lemma"], glosses, strict=True)
        ]
    senses = map(Sense, *(cells.get(f.name) or repeat(f.default, len(places)) for f in struct_fields(Sense)))
    spellings: dict[str, dict[Any, Any]] = {
        name: dict(zip(places, cells[name], strict=True)) for name in ("variants", "forms") if name in cells
    }
    for (lemma, pos, language), run in groupby(senses, attrgetter("lemma", "pos", "language")):
        entry = Entry(lemma, pos, language, list(run))
        if not lemma:
            about.notes["rows with no headword or no sense"] += len(entry.senses)
        elif reader.wants_headwords(language):
            for name, by_row in spellings.items():
                setattr(entry, name, tuple(dict.fromkeys(chain(*(by_row[s.place] for s in entry.senses)))))
            if len(entry.senses) > limits.SENSES and not cells.keys() & {"id", "definition", "indicator"}:
                _gather(entry, about)
            yield entry


def _gather(entry: Entry, about: Dictionary) -> None:
    """A word list has no senses of its own, so the rows of one word need not stay apart."""
    about.notes["rows of very long entries read as one sense"] += len(entry.senses)
    entry.senses[0].translations = tuple(chain.from_iterable(s.translations for s in entry.senses))
    del entry.senses[1:]


def _sheet(path: FilePath, options: ReadOptions) -> Sheet:
    if unknown := sorted(options.mapping.columns.keys() - table_columns.FIELDS):
        raise UsageError(f"the mapping's column {unknown[0]} is none of {', '.join(table_columns.FIELDS)}")
    return read_sheet(path, options.encoding, partial(table_columns.score, options=options))


def _fields(sheet: Sheet, raw: Sequence[Sequence[str]], columns: list[Column], reader: Reader) -> _Cells:
    """The values of each field of `Sense`, row by row."""
    cells: _Cells = {c.field: sheet.tidy(raw[c.position], c.field) for c in columns if c.field not in LISTS}
    count, target = len(cells["lemma"]), reader.target or reader.options.mapping.target_language
    for name in cells.keys() & {"pos", "target_pos"}:
        cells[name] = list(map(reader.pos, cells[name]))
    language = next(column.language for column in columns if column.field == "lemma")
    cells["language"] = (
        list(map(reader.tag, cells["language"])) if "language" in cells else [language] * count
    )
    for column in columns:
        if column.field not in LISTS or not any(raw[column.position]):
            continue
        name, texts = column.field, sheet.tidy(raw[column.position])
        values: Sequence[Any]
        if name == "translations":
            languages = cells.get("target_language") or repeat(column.language or target)
            values = list(map(_translations, texts, languages, cells.get("target_pos") or repeat("")))
            if reader.target:
                values = [tuple(t for t in row if reader.wants_glosses(t.language)) for row in values]
        elif name in LABELS:
            name, values = "labels", [_labels(text, name, reader) if text else () for text in texts]
        else:
            values = list(map(_items, texts))
        cells[name] = list(map(tuple.__add__, cells[name], values)) if name in cells else values
    return cells


def _items(cell: str) -> tuple[str, ...]:
    if ";" not in cell:
        return (cell,) if cell else ()
    return tuple(filter(None, _split(cell)))


def _split(cell: str) -> list[str]:
    if "\\;" in cell:
        return [item.strip().replace("\\;", ";") for item in re.split(r"(?<!\\);", cell)]
    return [item.strip() for item in cell.split(";")]


def _joined(items: Sequence[str]) -> str:
    # A backslash at an item's end must not touch the semicolon that follows.
    return "; ".join([item.replace(";", "\\;") + " " * item.endswith("\\") for item in items]).strip()


def _translations(cell: str, languages: str, pos: str) -> tuple[Translation, ...]:
    """`languages` holds one language for all the translations, or one for each."""
    if ";" not in languages:
        language = language_tag(languages)
        if cell and ";" not in cell:
            return (Translation(cell, language, pos),)
        return tuple([Translation(text, language, pos) for text in _items(cell)])
    return tuple(map(Translation, _items(cell), chain(map(language_tag, _split(languages)), repeat(""))))


def _labels(cell: str, kind: Any, reader: Reader) -> tuple[Label, ...]:
    draft = Draft()
    for text in _items(cell):
        reader.add_label(draft, text, None if kind == "labels" else kind)
    return (*draft.labels, *(Label("indicator", text) for text in draft.indicators))


def _fill_down(cells: _Cells) -> None:
    """Give each sense without a lemma the entry above it."""
    if all(cells["lemma"]):
        return
    filled: dict[str, list[str]] = {
        name: list(cells[name]) for name in ("lemma", "pos", "language") if name in cells
    }
    contents = [cells[name] for name in ("definition", "indicator", "labels", *LISTS) if name in cells]
    above = None
    for row, lemma in enumerate(cells["lemma"]):
        if not lemma and above is not None and any(column[row] for column in contents):
            for column in filled.values():
                column[row] = column[row] or column[above]
        if filled["lemma"][row]:
            above = row
    cells.update(filled)


def _additions(sheet: Sheet, raw: Sequence[Sequence[str]], places: list[int]) -> list[tuple[Addition, ...]]:
    found: list[tuple[Addition, ...]] = [()] * len(places)
    for field in (*table_columns.FIELDS, TRACE):
        names = [f"added_{field}{mark}" for mark in _MARKS]
        if not set(names) <= set(sheet.headings):
            continue
        for row, cells in enumerate(
            zip(*(sheet.tidy(raw[sheet.headings.index(n)]) for n in names), strict=True)
        ):
            try:
                marked = zip(*map(_split, cells), strict=True) if cells[0] else ()
                found[row] += tuple(
                    Addition(field, t, s, i, float(c.replace(",", "."))) for t, s, i, c in marked
                )
            except ValueError:
                cause = f"each item of {names[0]} needs a source, a sense and a confidence"
                raise sheet.error(cause, places[row]) from None
    return found


def _added(sense: Sense) -> dict[str, str]:
    """A sense's additions, as cells."""
    lists = defaultdict(list)
    for added in sense.additions:
        values = (added.text, added.source, added.source_sense, confidence(added))
        for mark, value in zip(_MARKS, values, strict=True):
            lists[f"added_{added.field}{mark}"].append(value)
    return {heading: _joined(values) for heading, values in lists.items()}


def _row(entry: Entry, sense: Sense) -> dict[str, str]:
    """A sense's cells that are not empty."""
    values = {name: getattr(sense, name) for name in _PLAIN_FIELDS}
    values.update(variants=entry.variants, forms=entry.forms, **_added(sense))
    for label in sense.labels:
        if label.kind != "indicator":
            values[label.kind] = (*values.get(label.kind, ()), label.text)
    languages = [translation.language for translation in sense.translations]
    values["translations"] = [translation.text for translation in sense.translations]
    values["target_language"] = languages if len(set(languages)) > 1 else "".join(languages[:1])
    return {
        name: value if isinstance(value, str) else _joined(value) for name, value in values.items() if value
    }


def write(dictionary: Dictionary, stream: BinaryIO, format: str) -> None:
    rows = [_row(entry, sense) for entry in dictionary.entries for sense in entry.senses]
    used = dict.fromkeys(chain.from_iterable(rows))
    headings = [name for name in table_columns.FIELDS if name in _ALWAYS or name in used]
    headings += [name for name in used if name.startswith("added_")]
    write_sheet(chain([headings], ([row.get(name, "") for name in headings] for row in rows)), stream, format)


def losses(dictionary: Dictionary) -> dict[str, int]:
    senses = list(dictionary.senses)
    return {
        "label levels": sum(any(label.level != "sense" for label in s.labels) for s in senses),
        "inner indicators": sum(bool(s.labelled("indicator")) for s in senses),
        "parts of speech of translations": sum(any(t.pos for t in s.translations) for s in senses),
        "entries without senses": sum(not entry.senses for entry in dictionary.entries),
    }


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    sheet = _sheet(path, options)
    if sheet.header is None:  # a word list has no room for marks, and nothing else to lose
        return write(dictionary, stream, {"": "xlsx", "\t": "tsv"}.get(sheet.delimiter, "csv"))
    added = {sense.place: _added(sense) for sense in dictionary.senses if isinstance(sense.place, int)}
    names = dict.fromkeys(chain(sheet.headings, *added.values()))
    headings = sheet.headings + [name for name in names if name not in sheet.headings]
    ours = {n: name for n, name in enumerate(headings) if name.startswith("added_")}
    cells = {row: {n: new.get(name, "") for n, name in ours.items()} for row, new in added.items()}
    cells[sheet.header] = ours
    if not sheet.delimiter:
        return workbooks.patch(path, sheet.name, cells, stream)
    for place, new in cells.items():
        row = sheet.rows[place] + [""] * len(headings)
        sheet.rows[place] = [new.get(n, row[n]) for n in range(len(headings))]
    # A cell that was protected in the original stays as it is.
    rows = (
        [c if c[:1] == "'" else safe for c, safe in zip(r, protected(r), strict=True)] for r in sheet.rows
    )
    return write_delimited(rows, stream, sheet.delimiter)

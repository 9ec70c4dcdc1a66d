"""Dictionary tables, one sense a row: CSV, TSV and xlsx, and word lists without a header."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby, repeat
from operator import attrgetter, ne
from typing import Any

from msgspec.structs import fields as struct_fields

from lexlink import limits
from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath
from lexlink.formats.drafts import Draft, replaced
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Reader
from lexlink.formats.tables import columns as table_columns
from lexlink.formats.tables.additions import added_headings, read_additions, read_credits
from lexlink.formats.tables.columns import LABELS, LISTS, Column
from lexlink.formats.tables.headers import is_comment
from lexlink.formats.tables.lists import items, split
from lexlink.formats.tables.markup import has_markup, without_markup
from lexlink.formats.tables.sheets import Sheet, read_tables
from lexlink.formats.tables.words import (
    WORD_FIELDS,
    WordCells,
    WordColumn,
    by_headword,
    is_lexlinks,
    word_columns,
)
from lexlink.lexicon import Dictionary, Entry, Label, Mend, Sense, Translation
from lexlink.text.genders import gender_of_noun
from lexlink.text.languages import language_tag

_Cells = dict[str, Sequence[Any]]
_HASHED = ("lemma", "definition", "indicator", "translations", "synonyms", "examples", "collocates")


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    tables, reader = tables_of(path, options), Reader(options, about)
    if not any(table.places for table in tables):
        raise tables[0].error("the table has no rows below its header", tables[0].header or 0)
    for table in tables:
        if table.places:
            yield from _entries(table, reader)
    about.notes.update(tables[0].notes)


def read_held(rows: list[list[str]], options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    """A table that is in memory, and whose first row is its header."""
    _check_mapping(options)
    if not table_columns.score(rows[0], options):
        shown = ", ".join(rows[0][:8])
        raise InputError(about.name, f"no column is headed lemma, headword or word (found: {shown})")
    sheet = Sheet(about.name, rows, header=0)
    if not sheet.places:
        raise InputError(about.name, "it has no rows")
    yield from _entries(sheet, Reader(options, about))
    about.notes.update(sheet.notes)


def _entries(sheet: Sheet, reader: Reader) -> Iterator[Entry]:
    places, raw = sheet.body()
    columns, about = table_columns.columns_of(sheet, raw, reader.options), reader.about
    of_words = word_columns(sheet, columns, reader)
    cells = _plain_fields(sheet, raw, columns, of_words, reader)
    cells["place"], cells["additions"] = places, read_additions(sheet, raw)
    about.credits += read_credits(sheet, raw)
    used = {column.position for column in columns} | {column.position for column in of_words}
    added = added_headings(sheet.headings)
    for position, heading in enumerate(sheet.headings):
        if position not in used and heading not in added and any(raw[position]):
            name, count = heading.strip() or position + 1, sum(map(bool, raw[position]))
            about.unmapped[f"column {name}"] += count
            about.notes[f"cells of the unused column {name}"] += count
            about.unread[f"column {name}"] += sum(len(cell) for cell in raw[position] if cell[:1].isalpha())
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
    heads = {}
    if (genders := cells["lemma_gender"]) or cells["lemma_pronunciation"]:
        said = zip(genders or repeat(""), cells["lemma_pronunciation"] or repeat(""), strict=False)
        heads = dict(zip(places, said, strict=True))
    for (lemma, pos, language), run in groupby(senses, attrgetter("lemma", "pos", "language")):
        entry = Entry(lemma, pos, language, list(run))
        if not lemma:
            about.notes["rows with no headword or no sense"] += len(entry.senses)
        elif reader.wants_headwords(language):
            if spellings:
                _spell(entry, spellings)
            if len(entry.senses) > limits.SENSES and not cells.keys() & {"id", "definition", "indicator"}:
                _gather(entry, about)
            if not heads:
                yield entry
                continue
            parts = list(by_headword(entry, heads, fills_down=not is_lexlinks(sheet)))
            for part in parts if len(parts) > 1 else ():
                _spell(part, spellings)
            yield from parts


def _spell(entry: Entry, spellings: dict[str, dict[Any, Any]]) -> None:
    """Give an entry the variants and forms of all its rows."""
    for name, by_row in spellings.items():
        setattr(entry, name, tuple(dict.fromkeys(chain(*(by_row[s.place] for s in entry.senses)))))


def _gather(entry: Entry, about: Dictionary) -> None:
    """A word list has no senses of its own, so the rows of one word need not stay apart."""
    about.notes["rows of very long entries read as one sense"] += len(entry.senses)
    entry.senses[0].translations = tuple(chain.from_iterable(s.translations for s in entry.senses))
    del entry.senses[1:]


def _check_mapping(options: ReadOptions) -> None:
    fields = (*table_columns.FIELDS, *WORD_FIELDS)
    if unknown := sorted(options.mapping.columns.keys() - fields):
        raise UsageError(f"the mapping's column {unknown[0]} is none of {', '.join(fields)}")


def tables_of(path: FilePath, options: ReadOptions) -> list[Sheet]:
    _check_mapping(options)
    score = partial(table_columns.score, options=options)
    tables = read_tables(path, options.encoding, score, table_columns.LEMMA_HEADINGS)
    first = tables[0]
    if first.header is None:  # a word list may start with comments, such as its licence
        first.start = next((n for n, row in enumerate(first.rows) if any(row) and not is_comment(row)), 0)
        if comments := sum(map(is_comment, first.rows[: first.start])):
            first.notes["comments above the list left out"] = comments
    return tables


def _plain_fields(
    sheet: Sheet, raw: list[Sequence[str]], columns: list[Column], of_words: list[WordColumn], reader: Reader
) -> _Cells:
    """The fields without their markup, which the first readers took for words."""
    plain, note = list(raw), "cells whose markup was dropped"
    every: list[Column | WordColumn] = [*columns, *of_words]
    for column in every:
        if column.field != "id" and has_markup("\n".join(raw[column.position])):
            plain[column.position] = texts = list(map(without_markup, raw[column.position]))
            reader.about.notes.update(note for _ in filter(None, map(ne, texts, raw[column.position])))
    cells = _fields(sheet, plain, columns, of_words, reader)
    if reader.about.notes[note]:
        marked = _fields(sheet, raw, columns, [], Reader(reader.options, Dictionary()))
        mends: list[tuple[Mend, ...]] = [()] * len(cells["lemma"])
        for name in sorted(cells.keys() & _HASHED):
            for row, (was, now) in enumerate(zip(marked[name], cells[name], strict=True)):
                if was != now:
                    had = [was] if isinstance(was, str) else [getattr(each, "text", each) for each in was]
                    mends[row] += replaced(2, name, *had)
        cells["mends"] = mends
    return cells


def _fields(
    sheet: Sheet,
    raw: Sequence[Sequence[str]],
    columns: list[Column],
    of_words: list[WordColumn],
    reader: Reader,
) -> _Cells:
    """The values of each field of `Sense`, and what is said of the headword, row by row."""
    cells: _Cells = {c.field: sheet.tidy(raw[c.position], c.field) for c in columns if c.field not in LISTS}
    count, target = len(cells["lemma"]), reader.target or reader.options.mapping.target_language
    word_classes = cells.get("pos", ())
    for name in cells.keys() & {"pos", "target_pos"}:
        cells[name] = list(map(reader.pos, cells[name]))
    language = next(column.language for column in columns if column.field == "lemma")
    cells["language"] = (
        list(map(reader.tag, cells["language"])) if "language" in cells else [language] * count
    )
    words = WordCells(sheet, raw, of_words, reader)
    for column in columns:
        if column.field not in LISTS or not any(raw[column.position]):
            continue
        name, texts = column.field, sheet.tidy(raw[column.position])
        values: Sequence[Any]
        if name == "translations":
            languages = cells.get("target_language") or repeat(column.language or target)
            values = list(map(_translations, texts, languages, cells.get("target_pos") or repeat("")))
            values = words.translations(column.position, values)
            if reader.target:
                values = [tuple(t for t in row if reader.wants_glosses(t.language)) for row in values]
        elif name in LABELS:
            name, values = "labels", [_labels(text, name, reader) if text else () for text in texts]
        else:
            values = list(map(items, texts))
            if any(each.described == column.position for each in of_words):
                into = _example_languages(cells, columns, target)
                _extend(
                    cells, "example_translations", words.example_translations(column.position, values, into)
                )
        _extend(cells, name, values)
    if any(words.labels):  # the senses that lexlink wrote had these labels, and so keep their digests
        _extend(cells, "labels", [tuple(dict.fromkeys(labels)) for labels in words.labels])
    cells |= {name: words.of_lemma(name) for name in ("lemma_gender", "lemma_pronunciation")}
    if not cells["lemma_gender"] and any(map(gender_of_noun, set(word_classes))):
        cells["lemma_gender"] = list(map(gender_of_noun, word_classes))
    return cells


def _extend(cells: _Cells, name: str, values: Sequence[Any]) -> None:
    cells[name] = list(map(tuple.__add__, cells[name], values)) if name in cells else values


def _example_languages(cells: _Cells, columns: list[Column], target: str) -> list[str]:
    """Examples are translated into the language of their row, if it has just one."""
    if "target_language" in cells:
        return ["" if ";" in cell else language_tag(cell) for cell in cells["target_language"]]
    stated = {column.language or target for column in columns if column.field == "translations"}
    languages = stated or {target}
    return [language_tag(languages.pop()) if len(languages) == 1 else ""] * len(cells["lemma"])


def _translations(cell: str, languages: str, pos: str) -> tuple[Translation, ...]:
    """`languages` holds one language for all the translations, or one for each."""
    if ";" not in languages:
        language = language_tag(languages)
        if cell and ";" not in cell:
            return (Translation(cell, language, pos),)
        return tuple([Translation(text, language, pos) for text in items(cell)])
    return tuple(map(Translation, items(cell), chain(map(language_tag, split(languages)), repeat(""))))


def _labels(cell: str, kind: Any, reader: Reader) -> tuple[Label, ...]:
    draft = Draft()
    for text in items(cell):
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

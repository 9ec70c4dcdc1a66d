"""The columns that describe single words: genders, labels, pronunciations, and translations of examples.

They play no part in finding the header or the other columns.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from msgspec.structs import replace

from lexlink.formats.drafts import Draft
from lexlink.formats.mapping import OF_TRANSLATION
from lexlink.formats.reader import WORD_LABELS, Reader
from lexlink.formats.tables.columns import FIELDS, Column, recognised
from lexlink.formats.tables.headers import plain_heading
from lexlink.formats.tables.lists import joined, split
from lexlink.formats.tables.sheets import Sheet
from lexlink.formats.word_labels import gender_spellings
from lexlink.lexicon import Entry, ExampleTranslation, Label, Sense, Translation
from lexlink.text.languages import known_language

# Each column, and the field whose items it describes one by one.
_DESCRIBED = {
    **dict.fromkeys(("lemma_gender", "lemma_pronunciation"), "lemma"),
    **dict.fromkeys(OF_TRANSLATION, "translations"),
    "example_translations": "examples",
    "collocate_translations": "collocates",
}
WORD_FIELDS = tuple(_DESCRIBED)
LEADING = FIELDS[:13]  # the columns that every table of lexlink's starts with
_OTHER_WORDS = {
    **dict.fromkeys(("headword", "word", "source"), "lemma"),
    **dict.fromkeys(("target", "equivalent"), "translation"),
    **dict.fromkeys(("genus", "género", "rodzaj", "род"), "gender"),
    **dict.fromkeys(
        ("ipa", "pron", "phonetic", "transcription", "aussprache", "prononciation"), "pronunciation"
    ),
    "collocation": "collocate",
}
_BY_WORDS = {frozenset(name.removesuffix("s").split("_")): name for name in WORD_FIELDS}


class WordColumn(NamedTuple):
    position: int
    field: str
    described: int  # the position of the column whose words it describes
    language: str = ""


def word_columns(sheet: Sheet, columns: list[Column], reader: Reader) -> list[WordColumn]:
    """Those of the columns left over that describe one that is read."""
    used = {column.position: column for column in columns}
    # A language that was not asked for has its own genders, which must not pass to its neighbour.
    every = {column.position: column for column in recognised(sheet.headings, reader.options)} | used
    mapped = {plain_heading(heading): field for field, heading in reader.options.mapping.columns.items()}
    headings = list(map(plain_heading, sheet.headings))
    lemma = next(column for column in columns if column.field == "lemma")
    chosen = []
    for position, heading in enumerate(headings):
        if position in used:
            continue
        field, language = (mapped[heading], "") if heading in mapped else _named(heading)
        if field in ("gender", "pronunciation"):
            field = _whose(field, position, language, lemma, every.values())
        if field not in _DESCRIBED:
            continue
        kind = _DESCRIBED[field]
        owners = [n for n in sorted(every) if (every[n].field or "translations") == kind]
        if kind == "lemma":
            owners = [lemma.position]
        elif kind == "translations" and language:
            owners = [n for n in owners if every[n].language in (language, "")]
        if number := re.search(r"\d+$", heading):
            owners = [n for n in owners if re.findall(r"\d+$", headings[n]) == [number[0]]] or owners
        owner = max((n for n in owners if n < position), default=min(owners, default=-1))
        if owner in used:
            chosen.append(WordColumn(position, field, owner, language))
    return chosen


def _named(heading: str) -> tuple[str, str]:
    """The field and the language in a heading such as `translation gender` or `gender (de)`."""
    words = [word.removesuffix("s") if word not in _OTHER_WORDS else word for word in heading.split()]
    spelt = dict(zip((_OTHER_WORDS.get(word, word) for word in words), heading.split(), strict=True))
    names = {word for word in spelt if not word.isdecimal() and word not in ("of", "sentence")}
    for code in ("", *sorted(names)):
        rest = frozenset(names - {code})
        field = _BY_WORDS.get(rest) or ("".join(rest) if rest in ({"gender"}, {"pronunciation"}) else "")
        if field and (not code or known_language(spelt[code])):
            return field, code and known_language(spelt[code])
    return "", ""


def _whose(field: str, position: int, language: str, lemma: Column, columns: Iterable[Column]) -> str:
    """Without a language, a column to the right of the translations may be of either word."""
    translations = [column for column in columns if column.field in ("", "translations")]
    if language and language in {column.language for column in translations}:
        return f"translation_{field}"
    if language and language == lemma.language:
        return f"lemma_{field}"
    return "" if any(column.position < position for column in translations) else f"lemma_{field}"


def is_lexlinks(sheet: Sheet) -> bool:
    return tuple(sheet.headings[: len(LEADING)]) == LEADING


class WordCells:
    """Gives the words of one table what its columns say of them."""

    def __init__(self, sheet: Sheet, raw: Sequence[Sequence[str]], columns: list[WordColumn], reader: Reader):
        self.sheet, self.reader = sheet, reader
        self.columns = {column: sheet.tidy(raw[column.position]) for column in columns}
        # By row. They are filled only where lexlink wrote the table.
        self.labels: list[list[Label]] = [[] for _ in sheet.places] if columns else []

    def _parts(self, column: WordColumn, rows: Sequence[Sequence[Any]]) -> Iterator[tuple[int, int, str]]:
        """A row, the position of an item in it, and what is said of that item."""
        for row, cell in enumerate(self.columns[column]):
            if not cell:
                continue
            parts = split(cell)
            if len(rows[row]) == 1:
                parts = ["; ".join(filter(None, parts))]
            if len(parts) == len(rows[row]):
                yield from ((row, n, part) for n, part in enumerate(parts) if part)
            else:
                heading = self.sheet.headings[column.position].strip()
                self.reader.about.notes[f"cells of {heading} left out, with too many or too few items"] += 1

    def translations(self, position: int, rows: Sequence[Sequence[Translation]]) -> Sequence[Any]:
        """The translations of the column at this position, with all that is said of them."""
        if not (columns := [column for column in self.columns if column.described == position]):
            return rows
        words = list(map(list, rows))
        for column in columns:
            for row, n, text in self._parts(column, rows):
                words[row][n] = self._described(words[row][n], column.field, text, self.labels[row])
        return list(map(tuple, words))

    def _described(self, word: Translation, field: str, cell: str, of_row: list[Label]) -> Translation:
        for text in split(cell, ",") if field in WORD_LABELS else [cell]:
            word = self.reader.described(word, field, text)
            if field in WORD_LABELS and is_lexlinks(self.sheet):
                self.reader.add_label(Draft(labels=of_row), text, WORD_LABELS[field], "translation")
        return word

    def example_translations(
        self, position: int, rows: Sequence[Sequence[str]], languages: Sequence[str]
    ) -> list[tuple[ExampleTranslation, ...]]:
        """Those of the examples or collocates of the column at this position."""
        translated: list[tuple[ExampleTranslation, ...]] = [()] * len(rows)
        for column in self.columns:
            for row, n, texts in self._parts(column, rows) if column.described == position else ():
                draft, language = Draft(), column.language or languages[row]
                for text in split(texts, "|"):
                    self.reader.translate_example(draft, rows[row][n], text, language)
                translated[row] += tuple(draft.example_translations)
        return translated

    def of_lemma(self, field: str) -> Sequence[str]:
        cells = next((cells for column, cells in self.columns.items() if column.field == field), ())
        return list(map(self.reader.gender, cells)) if field == "lemma_gender" else cells


def by_headword(entry: Entry, heads: dict[Any, tuple[str, str]], *, fills_down: bool) -> Iterator[Entry]:
    """An entry as one for each run of rows with the same gender and pronunciation, which `heads` gives."""
    last = None
    for sense in entry.senses:
        gender, pronunciation = heads[sense.place]
        if last and fills_down:
            gender = gender or last.gender
            pronunciation = pronunciation or last.pronunciation
        if not last or (gender, pronunciation) != (last.gender, last.pronunciation):
            if last:
                yield last
            last = replace(entry, senses=[], gender=gender, pronunciation=pronunciation)
        last.senses.append(sense)
    if last:
        yield last


def word_cells(entry: Entry, sense: Sense) -> dict[str, str]:
    """A sense's cells in these columns, where they are not empty."""
    cells = {"lemma_gender": entry.gender, "lemma_pronunciation": entry.pronunciation}
    lists = {}
    if any(word.gender or word.labels or word.pronunciation for word in sense.translations):
        words = sense.translations
        lists["translation_gender"] = [joined(gender_spellings(sense, word), ",") for word in words]
        lists["translation_pronunciation"] = [word.pronunciation for word in words]
        for name, kind in WORD_LABELS.items():
            if name not in lists:
                lists[name] = [
                    joined([each.text for each in w.labels if each.kind == kind], ",") for w in words
                ]
    if sense.example_translations:
        waiting: dict[str, list[str]] = {}
        for each in sense.example_translations:
            waiting.setdefault(each.example, []).append(each.text)
        for name in ("example_translations", "collocate_translations"):
            lists[name] = [joined(waiting.pop(text, []), "|") for text in getattr(sense, _DESCRIBED[name])]
    in_order = chain(cells.items(), ((name, joined(items)) for name, items in lists.items() if any(items)))
    return {name: cell for name, cell in in_order if cell}

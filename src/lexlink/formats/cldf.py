"""CLDF's Dictionary module, in which Dictionaria publishes: tables of entries, senses and examples."""

import csv
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from io import StringIO
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath, read_text
from lexlink.formats.detect import cldf_metadata
from lexlink.formats.drafts import Draft
from lexlink.formats.json_input import read_json
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Reader, relation_field, tidy
from lexlink.formats.tables.markup import without_markup
from lexlink.lexicon import Dictionary, Entry, Sense
from lexlink.text.genders import gender_of_noun

Row = dict[str, str]  # by CLDF's name for a column's property or, where it has none, by the column's own

# What a dataset without metadata calls its tables and columns.
_FILES = {"Entry": "entries", "Sense": "senses", "Example": "examples", "Language": "languages"}
_PROPERTIES = {
    "ID": "id",
    "Language_ID": "languageReference",
    "Headword": "headword",
    "Part_Of_Speech": "partOfSpeech",
    "Description": "description",
    "Entry_ID": "entryReference",
    "Primary_Text": "primaryText",
    "Translated_Text": "translatedText",
    "Meta_Language_ID": "metaLanguageReference",
    "Sense_IDs": "senseReference",
    "ISO639P3code": "iso639P3code",
}
# CLDF has no properties for these, so they go by the names that Dictionaria gives its columns.
_SENSE_COLUMNS = {
    "gloss": "translations",
    "semantic_domain": "domain",
    "scientific_name": "related",
    "dialect": "region",
    "register": "register",
    "usage": "labels",
}
_ENTRY_COLUMNS = {"variant": "variants", "citation": "variants", "plural": "forms"}
_PRONUNCIATION = re.compile(r"phonetic(_form)?|pronunciation|ipa", re.I)
_ASIDE = re.compile(r"media|_ids?$|source|comment|antonym|concepticon|origin", re.I)


class _Column(Struct):
    name: str = ""
    titles: Any = None
    property: str = field(default="", name="propertyUrl")
    separator: str | None = None
    virtual: bool = False


class _Schema(Struct):
    columns: list[_Column] = []


class _Dialect(Struct):
    delimiter: str = ","
    encoding: str | None = None
    header: bool = True


class _Table(Struct):
    url: str
    kind: str = field(default="", name="dc:conformsTo")
    schema: _Schema = field(default_factory=_Schema, name="tableSchema")
    dialect: _Dialect | None = None


class _Metadata(Struct):
    tables: list[_Table]
    title: Any = field(default="", name="dc:title")
    licence: Any = field(default="", name="dc:license")
    dialect: _Dialect = field(default_factory=_Dialect)


def read(path: FilePath, options: ReadOptions, about: Dictionary) -> Iterator[Entry]:
    return _Cldf(path, options, about).entries()


class _Cldf(Reader):
    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(options, about)
        self.path = cldf_metadata(path) or Path(path)
        self.separators: dict[str, str] = {}
        self.languages: dict[str, str] = {}  # the codes of the dataset's languages, by their ids
        if self.path.suffix.lower() == ".json":
            self.metadata: _Metadata = read_json(self.path, None, _Metadata, "CLDF")
            about.included.append(os.path.abspath(self.path))
        else:
            tables = [_Table(f"{name}.csv", f"#{kind}Table") for kind, name in _FILES.items()]
            self.metadata = _Metadata([table for table in tables if self.path.with_name(table.url).exists()])
        about.title, about.licence = (
            text if isinstance(text, str) else "" for text in (self.metadata.title, self.metadata.licence)
        )

    def entries(self) -> Iterator[Entry]:
        self.languages = {row["id"]: row.get("iso639P3code", "") for row in self._rows("Language", "id")}
        rows = list(self._rows("Entry", "id", "headword"))
        headwords = {row["id"]: row["headword"] for row in rows}
        examples = defaultdict(list)
        for row in self._rows("Example", "primaryText"):
            for sense in self._items(row, "senseReference"):
                examples[sense].append(row)
        drafts = defaultdict(list)
        for row in self._rows("Sense", "id", "description", "entryReference"):
            drafts[row["entryReference"]].append(self._draft(row, headwords, examples[row["id"]]))
        for row in rows:
            entry = self._entry(row, self._language(row, "languageReference") or self.unstated, headwords)
            above = Sense("", entry.lemma, entry.pos, entry.language)
            entry.senses = [draft.under(above) for draft in drafts.pop(entry.id, ())]
            if self.kept(entry):
                yield entry
        for strays in drafts.values():
            self.about.notes["senses of entries that the dataset lacks left out"] += len(strays)

    def _language(self, row: Row, name: str) -> str:
        code = row.get(name, "")
        return self.tag(self.languages.get(code) or (code if re.fullmatch("[a-z]{2,3}", code) else ""))

    def _entry(self, row: Row, language: str, headwords: dict[str, str]) -> Entry:
        entry = Entry(row["headword"], self.pos(row.get("partOfSpeech", "")), language, [], row["id"])
        entry.gender = gender_of_noun(row.get("partOfSpeech", ""))
        for name in sorted(row.keys() - {"id", "headword", "partOfSpeech", "languageReference"}):
            kind = _ENTRY_COLUMNS.get(name.lower().partition("_")[0])
            if kind:
                forms = {*getattr(entry, kind), *self._items(row, name)} - {entry.lemma}
                setattr(entry, kind, tuple(sorted(forms)))
            elif name.lower() == "gender":
                entry.gender = self.gender(row[name]) or entry.gender
            elif _PRONUNCIATION.fullmatch(name) and not entry.pronunciation:
                entry.pronunciation = ", ".join(self._items(row, name))
            elif name == "Main_Entry" and row[name]:
                entry.under = headwords.get("".join(self._items(row, name)[:1]), "")
            elif row[name]:
                self.unmapped[f"column {name}"] += 1
        return entry

    def _draft(self, row: Row, headwords: dict[str, str], examples: list[Row]) -> Draft:
        draft = Draft(id=row["id"], definitions=self._items(row, "description"))
        for example in examples:
            draft.examples.append(text := example["primaryText"])
            language = self._language(example, "metaLanguageReference")
            self.translate_example(draft, text, example.get("translatedText", ""), language)
        for name, cell in row.items():
            if not cell or name in ("id", "description", "entryReference"):
                continue
            if kind := _SENSE_COLUMNS.get(name.lower().removesuffix("s")):
                for text in self._items(row, name):
                    self.add_text(draft, kind, text)
            elif kind := relation_field(name):
                getattr(draft, kind).extend(headwords.get(item, item) for item in self._items(row, name))
            else:
                self.unmapped[f"column {name}"] += 1
                self.about.unread[f"column {name}"] += 0 if _ASIDE.search(name) else len(cell)
        return draft

    def _items(self, row: Row, name: str) -> list[str]:
        items = row.get(name, "").split(self.separators.get(name, "").strip() or ";")
        return list(filter(None, map(str.strip, items)))

    def _rows(self, kind: str, *needed: str) -> Iterator[Row]:
        table = next((table for table in self.metadata.tables if table.kind.endswith(f"#{kind}Table")), None)
        if table is None:
            if kind in ("Entry", "Sense"):
                raise InputError(self.path, f"this CLDF dataset is no dictionary: it has no {kind}Table")
            return
        path, dialect = self._file(table), table.dialect or self.metadata.dialect
        text = read_text(path, self.options.encoding or dialect.encoding)
        csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD))
        rows = csv.reader(StringIO(text, newline=""), delimiter=dialect.delimiter[:1] or ",", strict=True)
        columns = [column for column in table.schema.columns if not column.virtual]
        line = 1
        try:
            headings = next(rows, []) if dialect.header else [column.name for column in columns]
            names = [self._name(tidy(heading), columns) for heading in headings]
            for name in (name for name in needed if name not in names):
                raise InputError(path, f"the {kind}Table has no column for CLDF's {name}", 1)
            line = rows.line_num + 1
            for cells in rows:
                if any(cells) and len(cells) != len(names):
                    raise InputError(path, f"the row has {len(cells)} cells, and not {len(names)}", line)
                if any(cells):
                    yield {name: without_markup(tidy(cell)) for name, cell in zip(names, cells, strict=True)}
                line = rows.line_num + 1
        except csv.Error as error:
            raise InputError(path, f"broken CSV: {error}", line) from None

    def _name(self, heading: str, columns: list[_Column]) -> str:
        column = next((each for each in columns if heading in (each.name, each.titles)), _Column(heading))
        is_cldf = "cldf.clld.org" in column.property
        name = column.property.rpartition("#")[2] if is_cldf else _PROPERTIES.get(column.name, column.name)
        if column.separator:
            self.separators[name] = column.separator
        return name

    def _file(self, table: _Table) -> Path:
        path = self.path.parent / table.url
        if "\0" in table.url or not path.resolve().is_relative_to(self.path.parent.resolve()):
            raise InputError(self.path, f"the table {table.url} is no file in this file's folder")
        self.about.included.append(os.path.abspath(path))
        return path

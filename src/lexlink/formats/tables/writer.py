"""Writing a dictionary as a table."""

from itertools import chain
from typing import BinaryIO

from lexlink.formats.catalogue import SENSE_FIELDS
from lexlink.formats.tables.additions import AddedColumns
from lexlink.formats.tables.columns import FIELDS
from lexlink.formats.tables.lists import joined
from lexlink.formats.tables.sheets import write_sheet
from lexlink.formats.tables.words import LEADING, WORD_FIELDS, word_cells
from lexlink.formats.word_labels import loose_labels
from lexlink.lexicon import Dictionary, Entry, Sense
from lexlink.results import Table

_PLAIN_FIELDS = frozenset(SENSE_FIELDS) - {"additions", "labels", "example_translations"}


def _row(entry: Entry, sense: Sense) -> dict[str, str]:
    """A sense's cells that are not empty."""
    values = {name: getattr(sense, name) for name in _PLAIN_FIELDS}
    values.update(variants=entry.variants, forms=entry.forms)
    for label in loose_labels(sense):
        if label.kind != "indicator":
            values[label.kind] = (*values.get(label.kind, ()), label.text)
    languages = [translation.language for translation in sense.translations]
    languages = languages or [each.language for each in sense.example_translations[:1]]
    values["translations"] = [translation.text for translation in sense.translations]
    values["target_language"] = languages if len(set(languages)) > 1 else "".join(languages[:1])
    cells = {name: v if isinstance(v, str) else joined(v) for name, v in values.items() if v}
    cells.update(word_cells(entry, sense))
    return cells


def table(dictionary: Dictionary) -> Table:
    added = AddedColumns(dictionary)
    rows = [_row(entry, sense) | added.cells(sense) for entry in dictionary.entries for sense in entry.senses]
    used = dict.fromkeys(chain.from_iterable(rows))
    headings = [name for name in (*FIELDS, *WORD_FIELDS) if name in LEADING or name in used]
    headings += added.new_headings(rows)
    return Table(headings, ([row.get(name, "") for name in headings] for row in rows))


def write(dictionary: Dictionary, stream: BinaryIO, format: str) -> None:
    headings, rows = table(dictionary)
    write_sheet(chain([headings], rows), stream, format)


def _loses_a_language(sense: Sense) -> bool:
    """A translation of an example is read back as being in the one language of its row."""
    row = {word.language for word in sense.translations} or {sense.example_translations[0].language}
    return any({each.language} != row for each in sense.example_translations if each.language)


def losses(dictionary: Dictionary) -> dict[str, int]:
    senses = list(dictionary.senses)
    loose = list(map(loose_labels, senses))
    return {
        "label levels": sum(any(label.level != "sense" for label in labels) for labels in loose),
        "inner indicators": sum(any(label.kind == "indicator" for label in labels) for labels in loose),
        "languages of examples' translations": sum(
            _loses_a_language(s) for s in senses if s.example_translations
        ),
        "parts of speech of translations": sum(any(t.pos for t in s.translations) for s in senses),
        "entries without senses": sum(not entry.senses for entry in dictionary.entries),
    }

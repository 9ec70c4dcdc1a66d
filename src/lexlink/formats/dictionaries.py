"""Reading and writing dictionaries in any format.

A format's module offers some of these:

- `read(path, options, about)`: its entries, as a stream. It records the title, language, licence, notes and
  whatever went unmapped in the `Dictionary` `about`, and may leave ids empty.
- `write(dictionary, stream)` and `HOLDS`, the fields of `Sense` that the format can hold; and
  `losses(dictionary)`, if it loses more than whole fields.
- `patch(path, options, dictionary, stream)`: the original file again, with each sense's additions.
"""

from collections import Counter
from collections.abc import Iterable
from importlib import import_module
from operator import attrgetter
from types import ModuleType
from typing import BinaryIO

from lexlink import limits
from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath, suffix, whole_output
from lexlink.formats.detect import head_of, kind_of
from lexlink.formats.ids import name_senses
from lexlink.formats.options import ReadOptions
from lexlink.lexicon import Dictionary, Entry, Sense
from lexlink.memory import without_collection
from lexlink.text.languages import language_tag

MODULES = {
    "csv": "tables.reader",
    "tsv": "tables.reader",
    "xlsx": "tables.reader",
    "tei": "tei.reader",
    "wn-lmf": "wn_lmf",
    "lift": "lift",
    "dmlex-xml": "dmlex.reader",
    "dmlex-json": "dmlex.reader",
    "xml": "house_xml",
    "toolbox": "toolbox",
    "ontolex": "ontolex.reader",
    "dbnary": "wiktionary.dbnary",
    "wiktextract": "wiktionary.wiktextract",
    "mwsa-json": "mwsa",
    "mwsa-tsv": "mwsa",
    "stardict": "stardict",
}
SUFFIXES = {
    **{".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx", ".tei": "tei", ".xml": "tei"},
    **{".ttl": "ontolex", ".json": "dmlex-json", ".ifo": "stardict"},
}
_ALIASES = {"sfm": "toolbox", "mdf": "toolbox", "lmf": "wn-lmf", "tei-lex0": "tei", "turtle": "ontolex"}


def module(format: str) -> ModuleType:
    return import_module(f"lexlink.formats.{MODULES[format]}")


def detect(path: FilePath, options: ReadOptions) -> str:
    """The name of a file's format."""
    if name := (options.input_format or "").lower():
        if name in ("dmlex", "mwsa"):
            is_json = head_of(path).startswith((b"{", b"["))
            return f"{name}-{'json' if is_json else 'xml' if name == 'dmlex' else 'tsv'}"
        if (name := _ALIASES.get(name, name)) not in (readable := [n for n in MODULES if n != "stardict"]):
            raise UsageError(f"no input format is called {name}; there are {', '.join(readable)}")
        return name
    kind, head = kind_of(path), head_of(path)
    if kind == "rdf":
        return "dbnary" if b"kaiko.getalp.org/dbnary" in head else "ontolex"
    if kind == "json":
        raise InputError(path, "this JSON is no dictionary that lexlink reads: DMLex, wiktextract or MWSA", 1)
    if options.mapping.xpaths and head.startswith(b"<"):
        return "xml"
    return "toolbox" if options.mapping.markers and kind in ("csv", "tsv") and b"\n\\" in head else kind


def read_dictionary(path: FilePath, options: ReadOptions) -> Dictionary:
    """A whole dictionary, in which every sense has an id of its own."""
    try:
        "a".encode(options.encoding or "utf-8")
    except LookupError:
        raise UsageError(f"no encoding is called {options.encoding}") from None
    dictionary = Dictionary(path=str(path), format=detect(path, options))
    with without_collection():
        senses: list[Sense] = []
        for entry in module(dictionary.format).read(path, options, dictionary):
            _check_limits(path, entry)
            dictionary.entries.append(entry)
            senses += entry.senses
        if not dictionary.entries and dictionary.notes:
            cause = "; ".join(f"{note}: {count:,}" for note, count in dictionary.notes.items())
            raise InputError(path, f"no entry is left to read ({cause})")
        _name_language(dictionary, options)
        if repeats := name_senses(senses):
            dictionary.notes["repeated ids told apart"] += repeats
    return dictionary


def _check_limits(path: FilePath, entry: Entry) -> None:
    if len(entry.senses) > limits.SENSES:
        raise _refusal(path, entry, f"it has {len(entry.senses):,} senses", limits.SENSES)
    most = limits.TEXT
    for sense in entry.senses:
        lists = sense.examples + sense.synonyms + sense.collocates
        for text in (sense.lemma, sense.definition, sense.indicator) + lists:  # noqa: RUF005 (it is quicker)
            if len(text) > most:
                raise _refusal(path, entry, f"a text has {len(text):,} characters", most)
        for item in sense.translations + sense.labels:
            if len(item.text) > most:
                raise _refusal(path, entry, f"a text has {len(item.text):,} characters", most)


def _refusal(path: FilePath, entry: Entry, cause: str, limit: int) -> InputError:
    return InputError(path, f"{cause}, and the limit is {limit:,}", f"entry {entry.lemma[:50]}")


def _name_language(dictionary: Dictionary, options: ReadOptions) -> None:
    named = language_tag(options.language or options.mapping.language)
    for entry in dictionary.entries if named else ():
        entry.language = entry.language or named
        for sense in entry.senses:
            sense.language = sense.language or entry.language
    if dictionary.entries and (named or not dictionary.language):
        dictionary.language = Counter(map(attrgetter("language"), dictionary.entries)).most_common(1)[0][0]


def dictionary_format(path: FilePath | None, format: str | None = None) -> str:
    """The format to write a dictionary in: the one named, or the suffix's, or CSV for a pipe."""
    if name := (format or "").lower():
        name = SUFFIXES.get(f".{name}") or {**_ALIASES, "dmlex": "dmlex-json"}.get(name, name)
        if name not in (names := dict.fromkeys(SUFFIXES.values())):
            raise UsageError(f"dictionaries are not written as {format}; choose from {', '.join(names)}")
        return name
    if (ending := suffix(path or "") or ".csv") not in SUFFIXES:
        raise UsageError(
            f"{path}: dictionaries are written as {', '.join(SUFFIXES)}; or give --output-format"
        )
    return SUFFIXES[ending]


def write_dictionary(
    dictionary: Dictionary, path: FilePath, format: str | None = None, inputs: Iterable[FilePath | None] = ()
) -> dict[str, int]:
    """Write a dictionary, and say how many senses lose each field that the format cannot hold."""
    format, inputs = dictionary_format(path, format), [*dictionary.files, *inputs]
    if format == "stardict":
        module(format).write_files(dictionary, path, inputs)
    else:
        with whole_output(path, inputs) as stream:
            write_stream(dictionary, stream, format)
    return losses(dictionary, format)


def write_stream(dictionary: Dictionary, stream: BinaryIO, format: str) -> None:
    if format == "stardict":
        raise UsageError("a StarDict dictionary is several files; name its .ifo file")
    module(format).write(dictionary, stream, *([format] if MODULES[format] == "table" else []))


def losses(dictionary: Dictionary, format: str) -> dict[str, int]:
    """For each field that a format cannot hold, how many senses have it."""
    writer, senses = module(format), list(dictionary.senses)
    lost = [name for name in Sense.__struct_fields__ if name != "place" and name not in writer.HOLDS]
    counts = {name: sum(map(bool, map(attrgetter(name), senses))) for name in lost}
    if hasattr(writer, "losses"):
        counts.update(writer.losses(dictionary))
    return {name: count for name, count in counts.items() if count}

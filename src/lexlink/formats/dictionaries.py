"""Reading and writing dictionaries in any of the catalogue's formats."""

import os
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from operator import attrgetter
from typing import BinaryIO

from lexlink.batches import Helpers
from lexlink.errors import InputError, UsageError
from lexlink.files import GUESSED, FilePath, check_encoding, whole_output
from lexlink.formats.accounting import blame, check_entry
from lexlink.formats.catalogue import FORMATS, SENSE_FIELDS, named, recognised
from lexlink.formats.detect import Start, cldf_metadata, head_of
from lexlink.formats.drafts import with_mends
from lexlink.formats.ids import name_senses
from lexlink.formats.options import ReadOptions
from lexlink.formats.outputs import Outputs
from lexlink.formats.word_labels import with_genders
from lexlink.lexicon import Dictionary, Entry, Sense
from lexlink.memory import without_collection
from lexlink.remarks import collected_remarks
from lexlink.stamps import stamps_of, unchanged
from lexlink.text.languages import language_tag

_WRITTEN = sorted((each for each in FORMATS.values() if each.is_written), key=attrgetter("name"))
_OUTPUTS = Outputs(
    "dictionaries",
    {each.name: each.suffixes for each in _WRITTEN},
    {alias: each.name for each in _WRITTEN for alias in each.aliases},
)


def detect(path: FilePath, options: ReadOptions) -> str:
    """The name of a file's format."""
    if options.input_format:
        return _input_format(path, options.input_format.lower())
    if os.path.isdir(path) and cldf_metadata(path):
        return "cldf"
    start = Start(path)
    format = recognised(start)
    if format is None:
        raise InputError(path, "this JSON is no dictionary that lexlink reads: DMLex, wiktextract or MWSA", 1)
    if options.mapping.xpaths and start.syntax != "rdf" and start.head.startswith(b"<"):
        return "xml"
    if options.mapping.markers and format.name in ("csv", "tsv") and b"\n\\" in start.head:
        return "toolbox"
    return format.name


def _input_format(path: FilePath, name: str) -> str:
    if name == "dmlex":
        return "dmlex-json" if head_of(path).startswith((b"{", b"[")) else "dmlex-xml"
    if name == "mwsa":
        return "mwsa-json" if head_of(path).startswith((b"{", b"[")) else "mwsa-tsv"
    format = named(name)
    if format is None or format.read is None:
        readable = sorted(format.name for format in FORMATS.values() if format.read)
        raise UsageError(f"no input format is called {name}; there are {', '.join(readable)}")
    return format.name


def read_dictionary(path: FilePath, options: ReadOptions, helpers: Helpers | None = None) -> Dictionary:
    """A whole dictionary, in which every sense has an id of its own."""
    check_encoding(options.encoding)
    stamps = stamps_of(path)
    with unchanged(stamps), collected_remarks() as remarks:
        dictionary = _read_whole(path, options, helpers)
    dictionary.stamps = stamps_of(*dictionary.included) | stamps
    for note, count in chain.from_iterable(notes.items() for notes in remarks.values()):
        dictionary.notes[note] = count
        if note.startswith(GUESSED) and not note.removeprefix(GUESSED).lower().startswith(("windows", "utf")):
            _mark_recoded(dictionary)
    return dictionary


def _mark_recoded(dictionary: Dictionary) -> None:
    """The first readers took a Mac's, DOS's or ISO's code page for one of Windows."""
    for sense in dictionary.senses:
        if not repr(sense).isascii():
            fields = ("definition",) if sense.lemma.isascii() else ("definition", "lemma")
            sense.mends = with_mends(sense.mends, 2, "recoded", *fields)


def _read_whole(path: FilePath, options: ReadOptions, helpers: Helpers | None) -> Dictionary:
    dictionary = Dictionary(path=str(path), format=detect(path, options))
    format = FORMATS[dictionary.format]
    assert format.read
    with without_collection():
        if helpers and format.read_with:
            return gathered(dictionary, format.read_with(path, options, dictionary, helpers), options)
        return gathered(dictionary, format.read(path, options, dictionary), options)


def gathered(dictionary: Dictionary, entries: Iterable[Entry], options: ReadOptions) -> Dictionary:
    """The dictionary with a reader's entries, checked, and with an id for every sense."""
    path = dictionary.name
    with without_collection():
        senses: list[Sense] = []
        for entry in entries:
            check_entry(path, entry)
            dictionary.entries.append(entry)
            senses += entry.senses
        if not dictionary.entries and dictionary.notes:
            cause = "; ".join(f"{note}: {count:,}" for note, count in dictionary.notes.items())
            raise InputError(path, f"no entry is left to read ({cause}){blame(dictionary)}")
        _name_language(dictionary, options)
        dictionary.entries = with_genders(dictionary.entries, senses)
        if repeats := name_senses(senses):
            dictionary.notes["repeated ids told apart"] += repeats
    return dictionary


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
    return _OUTPUTS.choose(path, format)


def write_dictionary(
    dictionary: Dictionary, path: FilePath, format: str | None = None, inputs: Iterable[FilePath | None] = ()
) -> dict[str, int]:
    """Write a dictionary, and say how many senses lose each field that the format cannot hold."""
    format, inputs = dictionary_format(path, format), [*dictionary.files, *inputs]
    if write_files := FORMATS[format].write_files:
        write_files(dictionary, path, inputs)
    else:
        with whole_output(path, inputs) as stream:
            write_stream(dictionary, stream, format)
    return losses(dictionary, format)


def write_stream(dictionary: Dictionary, stream: BinaryIO, format: str) -> None:
    write = FORMATS[format].write
    if write is None:
        raise UsageError("a StarDict dictionary is several files; name its .ifo file")
    write(dictionary, stream)


def losses(dictionary: Dictionary, format: str) -> dict[str, int]:
    """For each field that a format cannot hold, how many senses have it; and what else it loses."""
    chosen, senses = FORMATS[format], list(dictionary.senses)
    lost = [name for name in SENSE_FIELDS if name not in chosen.holds]
    counts = {name: sum(map(bool, map(attrgetter(name), senses))) for name in lost}
    beyond = {
        "title": int(bool(dictionary.title)),
        "licence": int(bool(dictionary.licence)),
        "homograph numbers": sum(bool(entry.homograph) for entry in dictionary.entries),
    }
    counts.update({name: count for name, count in beyond.items() if name not in chosen.also_holds})
    if chosen.losses:
        counts.update(chosen.losses(dictionary))
    return {name: count for name, count in counts.items() if count}

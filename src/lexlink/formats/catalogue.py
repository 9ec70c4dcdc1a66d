"""The dictionary formats: one record for each."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

from lexlink.batches import Helpers
from lexlink.files import FilePath
from lexlink.formats import detect
from lexlink.formats.detect import Start
from lexlink.formats.foreign import refuse_foreign
from lexlink.formats.lazy import lazy
from lexlink.formats.options import ReadOptions
from lexlink.lexicon import Dictionary, Entry, LinkRow, Sense

# What a format can hold or lose. A sense's place and mends mean nothing outside its own file.
SENSE_FIELDS = tuple(name for name in Sense.__struct_fields__ if name not in ("place", "mends"))
_BASICS = (
    "lemma",
    "pos",
    "language",
    "definition",
    "indicator",
    "translations",
    "examples",
    "example_translations",
    "labels",
)
_LABELS = ("domain", "register", "region", "grammar")
_DMLEX_SHOWS = ("definition", "examples", "example translations", "translations", *_LABELS)


@dataclass(frozen=True)
class Format:
    name: str
    aliases: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()  # of outputs; an input's format follows from its content
    recognises: Callable[[Start], bool] | None = None
    # The entries, as a stream, whose ids may be empty. The title, language, licence, notes and whatever went
    # unmapped are recorded in the dictionary that is passed.
    read: Callable[[FilePath, ReadOptions, Dictionary], Iterator[Entry]] | None = None
    # The same, for a format whose large files several processes can read together.
    read_with: Callable[[FilePath, ReadOptions, Dictionary, Helpers], Iterator[Entry]] | None = None
    # The links, for a format that holds two dictionaries and their links. The second argument is an encoding.
    read_links: Callable[[FilePath, str | None], list[LinkRow]] | None = None
    write: Callable[[Dictionary, BinaryIO], None] | None = None
    # In place of `write`, for a format of several files. The last argument is the inputs, which must stay.
    write_files: Callable[[Dictionary, FilePath, Iterable[FilePath | None]], None] | None = None
    # The original file again, with each sense's additions.
    patch: Callable[[FilePath, ReadOptions, Dictionary, BinaryIO], None] | None = None
    holds: tuple[str, ...] = ()  # the fields of a sense that are written
    also_holds: tuple[str, ...] = ()  # of "title", "licence" and "homograph numbers"
    shows: tuple[str, ...] | None = None  # the added fields that its own tools show, unless that is all
    losses: Callable[[Dictionary], dict[str, int]] | None = None  # what it loses besides whole fields
    is_table: bool = False
    is_xml: bool = False
    is_edition: bool = False  # of Wiktionary, with translation boxes to attach

    @property
    def is_written(self) -> bool:
        return bool(self.write or self.write_files)


def _table(name: str, recognises: Callable[[Start], bool]) -> Format:
    return Format(
        name,
        suffixes=(f".{name}",),
        recognises=recognises,
        read=lazy("tables.reader", "read"),
        write=lazy("tables.writer", "write", format=name),
        patch=lazy("patches.tables", "patch"),
        holds=SENSE_FIELDS,
        losses=lazy("tables.writer", "losses"),
        is_table=True,
    )


# A file is of the first format that recognises it, so the particular stand before the general.
_RECORDS = (
    Format(
        "stardict",
        suffixes=(".ifo",),
        recognises=detect.is_stardict,
        read=lazy("articles.stardict", "read"),
        write_files=lazy("stardict", "write_files"),
        losses=lazy("stardict", "losses"),
        holds=(*_BASICS, "synonyms", "collocates", "additions"),
        also_holds=("title", "licence"),
    ),
    Format("dictd", recognises=detect.is_dictd, read=lazy("articles.dictd", "read")),
    Format("mdict", aliases=("mdx",), recognises=detect.is_mdict, read=lazy("articles.mdict", "read")),
    Format("dsl", recognises=detect.is_dsl, read=lazy("articles.dsl", "read")),
    Format("xdxf", recognises=lambda start: start.has_root(b"xdxf"), read=lazy("articles.xdxf", "read")),
    Format("cldf", recognises=detect.is_cldf, read=lazy("cldf", "read")),
    Format(
        "jmdict", aliases=("jmnedict",), recognises=detect.is_jmdict, read=lazy("japanese.jmdict", "read")
    ),
    Format("cc-cedict", aliases=("cedict",), recognises=detect.is_cedict, read=lazy("cedict", "read")),
    Format("edict", aliases=("edict2",), recognises=detect.is_edict, read=lazy("japanese.edict", "read")),
    Format(
        "dmlex-xml",
        recognises=detect.is_dmlex_xml,
        read=lazy("dmlex.reader", "read"),
        patch=lazy("patches.dmlex", "patch"),
        shows=_DMLEX_SHOWS,
        is_xml=True,
    ),
    Format(
        "wn-lmf",
        aliases=("lmf",),
        recognises=lambda start: start.has_root(b"LexicalResource"),
        read=lazy("wn_lmf", "read"),
        patch=lazy("patches.wn_lmf", "patch"),
        shows=("definition", "examples"),
        is_xml=True,
    ),
    Format(
        "lift",
        suffixes=(".lift",),
        recognises=lambda start: start.has_root(b"lift"),
        read=lazy("lift", "read"),
        patch=lazy("patches.lift", "patch"),
        is_xml=True,
    ),
    Format(
        "tei",
        aliases=("tei-lex0",),
        suffixes=(".tei", ".xml"),
        recognises=detect.is_tei,
        read=lazy("tei.reader", "read"),
        read_with=lazy("tei.portions", "read"),
        write=lazy("tei.writer", "write"),
        patch=lazy("patches.tei", "patch"),
        holds=(*_BASICS, "id", "number", "synonyms", "collocates", "hypernyms", "related", "additions"),
        also_holds=("title", "licence"),
        is_xml=True,
    ),
    Format(
        "xml",
        recognises=lambda start: start.syntax == "xml",
        read=lazy("house_xml", "read"),
        patch=lazy("patches.house_xml", "patch"),
        shows=(),
        is_xml=True,
    ),
    Format(
        "dbnary",
        recognises=lambda start: start.syntax == "rdf" and b"kaiko.getalp.org/dbnary" in start.head,
        read=lazy("wiktionary.dbnary", "read"),
        is_edition=True,
    ),
    Format(
        "ontolex",
        aliases=("turtle",),
        suffixes=(".ttl",),
        recognises=lambda start: start.syntax == "rdf",
        read=lazy("ontolex.reader", "read"),
        write=lazy("ontolex.writer", "write"),
        holds=SENSE_FIELDS,
        also_holds=("title", "licence"),
    ),
    Format(
        "mwsa-json",
        recognises=lambda start: start.has_key(b"resource_1_senses", b"resource_1"),
        read=lazy("mwsa", "read"),
        read_links=lazy("mwsa", "read_links"),
    ),
    Format(
        "wiktextract",
        suffixes=(".jsonl",),
        recognises=lambda start: start.has_key(b"word", b"lang_code", b"glosses", b"redirect"),
        read=lazy("wiktionary.wiktextract", "read"),
        patch=lazy("patches.wiktextract", "patch"),
        shows=(),
        is_edition=True,
    ),
    Format(
        "dmlex-json",
        aliases=("dmlex",),
        suffixes=(".json",),
        recognises=lambda start: start.has_key(b"headword", b"langCode"),
        read=lazy("dmlex.reader", "read"),
        write=lazy("dmlex.writer", "write"),
        patch=lazy("patches.dmlex", "patch"),
        shows=_DMLEX_SHOWS,
        holds=(*_BASICS, "id", "additions"),
        also_holds=("title", "homograph numbers"),
        losses=lazy("dmlex.writer", "losses"),
    ),
    Format(
        "toolbox",
        aliases=("sfm", "mdf"),
        suffixes=(".sfm", ".db"),
        recognises=detect.is_toolbox,
        read=lazy("toolbox", "read"),
        patch=lazy("patches.toolbox", "patch"),
    ),
    Format("omw", aliases=("tab",), recognises=detect.is_omw, read=lazy("wordnets.omw", "read")),
    Format(
        "mwsa-tsv",
        recognises=detect.is_mwsa_tsv,
        read=lazy("mwsa", "read"),
        read_links=lazy("mwsa", "read_links"),
    ),
    _table("xlsx", lambda start: start.syntax == "workbook"),
    _table("tsv", detect.is_tsv),
    _table("csv", lambda start: start.syntax == "text"),
)
FORMATS = {format.name: format for format in _RECORDS}
EDITION_FORMATS = tuple(format.name for format in _RECORDS if format.is_edition)
SHEET_FORMATS = tuple(sorted(format.name for format in _RECORDS if format.is_table))


def recognised(start: Start) -> Format | None:
    format = next((format for format in _RECORDS if format.recognises and format.recognises(start)), None)
    if format and (format.is_table or format.name == "toolbox"):  # any text can pass for these
        refuse_foreign(start)
    return format


def named(name: str) -> Format | None:
    return next((format for format in _RECORDS if name == format.name or name in format.aliases), None)


def with_suffix(suffix: str) -> Format | None:
    return next((format for format in _RECORDS if suffix in format.suffixes), None)

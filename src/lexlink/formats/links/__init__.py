"""Reading and writing links in any format."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import BinaryIO

from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.catalogue import recognised
from lexlink.formats.detect import Start, is_sssom
from lexlink.formats.lazy import lazy
from lexlink.formats.outputs import Outputs
from lexlink.lexicon import LinkRow
from lexlink.stamps import stamps_of, unchanged


@dataclass(frozen=True)
class LinksFormat:
    name: str
    title: str
    suffixes: tuple[str, ...]  # the usual one first
    write: Callable[..., None]
    aliases: tuple[str, ...] = ()
    uses_iris: bool = False  # if so, `write` also takes the namespaces of the left and the right ids


_RECORDS = (
    LinksFormat("csv", "Table with commas", (".csv",), lazy("links.tables", "write", format="csv")),
    LinksFormat("tsv", "Table with tabs", (".tsv",), lazy("links.tables", "write", format="tsv")),
    LinksFormat("xlsx", "Excel workbook", (".xlsx",), lazy("links.tables", "write", format="xlsx")),
    LinksFormat(
        "jsonl", "JSON Lines, for programs", (".jsonl", ".ndjson"), lazy("links.tables", "write_json_lines")
    ),
    LinksFormat(
        "skos", "SKOS linked data", (".ttl",), lazy("links.skos", "write_turtle"), ("turtle",), uses_iris=True
    ),
    LinksFormat(
        "naisc", "Naisc, for Lexonomy", (".nt", ".naisc"), lazy("links.skos", "write_naisc"), uses_iris=True
    ),
    LinksFormat(
        "sssom", "SSSOM mapping table", (".sssom.tsv", ".sssom"), lazy("links.sssom", "write"), uses_iris=True
    ),
)
LINKS_FORMATS = {format.name: format for format in _RECORDS}
_OUTPUTS = Outputs(
    "links",
    {each.name: each.suffixes for each in _RECORDS},
    {alias: each.name for each in _RECORDS for alias in each.aliases},
)


def read_links(path: FilePath, encoding: str | None = None) -> list[LinkRow]:
    """The links in a file of any format, which follows from its content."""
    with unchanged(stamps_of(path)):
        return _read_links(path, encoding)


def _read_links(path: FilePath, encoding: str | None) -> list[LinkRow]:
    from lexlink.formats.links import tables

    start = Start(path)
    if start.syntax == "rdf":
        from lexlink.formats.links import skos

        return skos.read(path)
    format = recognised(start)
    if format is None:
        return tables.read_json_lines(path, encoding)
    if format.is_table and is_sssom(start):
        from lexlink.formats.links import sssom

        return sssom.read(path, encoding)
    if format.is_table:
        return tables.read(path, encoding)
    if format.read_links:
        return format.read_links(path, encoding)
    raise InputError(path, f"this is not a links file; it looks like a dictionary ({format.name})", 1)


def links_format(path: FilePath | None, format: str | None = None) -> str:
    """The format to write links in: the one named, or the suffix's, or CSV for a pipe."""
    chosen = _OUTPUTS.choose(path, format)
    return "sssom" if chosen == "tsv" and not format and ".sssom.tsv" in str(path).lower() else chosen


def write_links(
    rows: Iterable[LinkRow], stream: BinaryIO, format: str, *, sources: tuple[str, str] = ("left", "right")
) -> None:
    """`sources` are the two dictionaries' files, after which ids that are no IRIs are named."""
    chosen = LINKS_FORMATS[format]
    if not chosen.uses_iris:
        return chosen.write(rows, stream)
    from lexlink.formats.rdf import namespace

    left, right = map(namespace, sources)
    if left == right:
        left, right = namespace("left"), namespace("right")
    return chosen.write(rows, stream, left, right)

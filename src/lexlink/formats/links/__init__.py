"""Reading and writing links in any format."""

from collections.abc import Iterable
from typing import BinaryIO

from lexlink.errors import InputError, UsageError
from lexlink.files import FilePath, suffix
from lexlink.formats.detect import kind_of
from lexlink.formats.links import tables
from lexlink.formats.tables.sheets import SHEET_FORMATS
from lexlink.lexicon import LinkRow

SUFFIXES = {
    **{".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx", ".jsonl": "jsonl", ".ndjson": "jsonl"},
    **{".ttl": "skos", ".nt": "naisc", ".naisc": "naisc", ".sssom": "sssom"},
}


def read_links(path: FilePath, encoding: str | None = None) -> list[LinkRow]:
    """The links in a file of any format, which follows from its content."""
    kind = kind_of(path)
    if kind in SHEET_FORMATS:
        from lexlink.formats.links import sssom

        return sssom.read(path, encoding) if sssom.is_sssom(path) else tables.read(path, encoding)
    if kind == "rdf":
        from lexlink.formats.links import skos

        return skos.read(path)
    if kind == "json":
        return tables.read_json_lines(path, encoding)
    if kind.startswith("mwsa"):
        from lexlink.formats import mwsa

        return mwsa.read_links(path, encoding)
    raise InputError(path, f"this is not a links file; it looks like a dictionary ({kind})", 1)


def links_format(path: FilePath | None, format: str | None = None) -> str:
    """The format to write links in: the one named, or the suffix's, or CSV for a pipe."""
    if name := (format or "").lower():
        name = SUFFIXES.get(f".{name}", "skos" if name == "turtle" else name)
        if name not in (names := dict.fromkeys(SUFFIXES.values())):
            raise UsageError(f"links are not written as {format}; choose from {', '.join(names)}")
        return name
    if (ending := suffix(path or "") or ".csv") not in SUFFIXES:
        raise UsageError(f"{path}: links are written as {', '.join(SUFFIXES)}; or give --output-format")
    return "sssom" if ending == ".tsv" and ".sssom.tsv" in str(path).lower() else SUFFIXES[ending]


def write_links(
    rows: Iterable[LinkRow], stream: BinaryIO, format: str, *, sources: tuple[str, str] = ("left", "right")
) -> None:
    """`sources` are the two dictionaries' files, after which ids that are no IRIs are named."""
    if format in SHEET_FORMATS:
        return tables.write(rows, stream, format)
    if format == "jsonl":
        return tables.write_json_lines(rows, stream)
    from lexlink.formats.links import skos, sssom
    from lexlink.formats.rdf import namespace

    left, right = map(namespace, sources)
    if left == right:
        left, right = namespace("left"), namespace("right")
    writer = {"skos": skos.write_turtle, "naisc": skos.write_naisc, "sssom": sssom.write}[format]
    return writer(rows, stream, left, right)

"""Links in SSSOM/TSV, the Simple Standard for Sharing Ontological Mappings."""

import re
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import chain
from typing import BinaryIO

from lexlink.files import FilePath
from lexlink.formats.links import tables
from lexlink.formats.links.values import MATCHES, OF_MATCH
from lexlink.formats.rdf import BASE, LEXLINK, from_iri, to_iri
from lexlink.formats.tables.sheets import Sheet, write_delimited
from lexlink.lexicon import LinkRow

_SLOTS = {
    "subject_id": "left_id",
    "subject_label": "left_text",
    "predicate_id": "relation",
    "object_id": "right_id",
    "object_label": "right_text",
}
_EXTENSIONS = ("lemma", "pos", "left_fingerprint", "right_fingerprint", "synset", "ili")
_CALL = re.compile(r"\s*[=+\-@].*(?:[A-Za-z\d]\(|!\S)", re.DOTALL)  # of a function, or of another program
_AS_IF_PROTECTED = re.compile(r"'+[=+\-@]|=\".*\"$")  # which reading would change
_PREFIX = re.compile(r"""#\s+["']?([\w.-]+)["']?:\s+["']?([^\s"']+)["']?\s*""")


def read(path: FilePath, encoding: str | None) -> list[LinkRow]:
    names = {
        **_SLOTS,
        **{name: name for name in ("confidence", "predicate_modifier", "judged_by", *_EXTENSIONS)},
    }
    headings = {name.replace("_", " "): field for name, field in names.items()}
    return [link for table in tables.read_columns(path, encoding, headings) for link in _links(*table)]


def _links(sheet: Sheet, columns: dict[str, Sequence[str]]) -> list[LinkRow]:
    above = (" ".join(row) for row in sheet.rows[: sheet.header])
    prefixes = {found[1]: found[2] for found in map(_PREFIX.fullmatch, above) if found}

    def expanded(curie: str) -> str:
        prefix, _, rest = curie.partition(":")
        return from_iri(prefixes[prefix] + rest if prefix in prefixes else curie)

    blank = [""] * len(sheet.places)
    parts = (columns.get(name, blank) for name in ("left_id", "relation", "right_id", "predicate_modifier"))
    # A set may also say that two things do not match, or relate them in ways that are no links.
    columns["relation"] = [
        "none"
        if negated or "sssom:NoTermFound" in (one, other) or match.rpartition(":")[2] not in OF_MATCH
        else match
        for one, match, other, negated in zip(*parts, strict=True)
    ]
    for name in ("left_id", "right_id"):
        columns[name] = list(map(expanded, columns[name]))
    return tables.links_of(sheet, columns)


def write(rows: Iterable[LinkRow], stream: BinaryIO, left: str, right: str) -> None:
    prefixes = {LEXLINK: "lexlink", left: "left", right: "right"}
    columns, rows = tables.with_columns(rows)
    extensions = (*_EXTENSIONS, *columns[len(tables.COLUMNS) :])

    def curie(id: str, namespace: str) -> str:
        iri = to_iri(id, namespace)
        # The name must not be empty, so it takes in any `:` or `/` that the id ends with.
        start = iri.rstrip("#/:")
        cut = max(start.rfind("#"), start.rfind("/")) + 1 or start.rfind(":") + 1
        return f"{prefixes.setdefault(iri[:cut], f'ns{len(prefixes) - 2}')}:{iri[cut:]}"

    table = [
        (
            curie(row.left_id, left),
            row.left_text,
            f"skos:{MATCHES[row.relation]}",
            curie(row.right_id, right),
            row.right_text,
            "semapv:UnspecifiedMatching",
            row.confidence,
            *(getattr(row, name) for name in extensions),
        )
        for row in rows
    ]
    digest = blake2b(repr(table).encode(), digest_size=8).hexdigest()
    metadata = [
        "curie_map:",
        *(f'  {prefix}: "{namespace}"' for namespace, prefix in prefixes.items()),
        f"mapping_set_id: {BASE}links/{digest}",
        "license: https://w3id.org/sssom/license/unspecified",
        "mapping_tool: lexlink",
        "extension_definitions:",
        *chain.from_iterable(
            (f"  - slot_name: {name}", f"    property: lexlink:{name}") for name in extensions
        ),
    ]
    stream.write("".join(f"#{line}\n" for line in metadata).encode())
    header = (*_SLOTS, "mapping_justification", "confidence", *extensions)
    write_delimited([header, *(list(map(_harmless, row)) for row in table)], stream, "\t")


def _harmless(cell: object) -> object:
    """Programs read SSSOM, and would keep an apostrophe. Only what a spreadsheet could run gets one."""
    needs_one = isinstance(cell, str) and (_CALL.match(cell) or _AS_IF_PROTECTED.match(cell))
    return f"'{cell}" if needs_one else cell

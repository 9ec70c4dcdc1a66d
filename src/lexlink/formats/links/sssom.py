"""Links in SSSOM/TSV, the Simple Standard for Sharing Ontological Mappings."""

import re
from collections.abc import Iterable
from hashlib import blake2b
from itertools import chain
from typing import BinaryIO

from lexlink.files import FilePath
from lexlink.formats.links import tables
from lexlink.formats.links.values import MATCHES, OF_MATCH
from lexlink.formats.rdf import BASE, LEXLINK, from_iri, to_iri
from lexlink.formats.tables.sheets import write_sheet
from lexlink.lexicon import LinkRow

_SLOTS = {
    "subject_id": "left_id",
    "subject_label": "left_text",
    "predicate_id": "relation",
    "object_id": "right_id",
    "object_label": "right_text",
}
_EXTENSIONS = ("lemma", "pos", "left_fingerprint", "right_fingerprint", "synset", "ili")
_PREFIX = re.compile(r"""#\s+["']?([\w.-]+)["']?:\s+["']?([^\s"']+)["']?\s*""")


def read(path: FilePath, encoding: str | None) -> list[LinkRow]:
    names = {**_SLOTS, **{name: name for name in ("confidence", "predicate_modifier", *_EXTENSIONS)}}
    sheet, places, columns = tables.read_columns(
        path, encoding, {n.replace("_", " "): f for n, f in names.items()}
    )
    above = (" ".join(row) for row in sheet.rows[: sheet.header])
    prefixes = {found[1]: found[2] for found in map(_PREFIX.fullmatch, above) if found}

    def expanded(curie: str) -> str:
        prefix, _, rest = curie.partition(":")
        return from_iri(prefixes[prefix] + rest if prefix in prefixes else curie)

    blank = [""] * len(places)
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
    return tables.links_of(sheet, places, columns)


def write(rows: Iterable[LinkRow], stream: BinaryIO, left: str, right: str) -> None:
    prefixes = {LEXLINK: "lexlink", left: "left", right: "right"}

    def curie(id: str, namespace: str) -> str:
        iri = to_iri(id, namespace)
        name = re.split("[#/:]", iri)[-1]
        return f"{prefixes.setdefault(iri.removesuffix(name), f'ns{len(prefixes) - 2}')}:{name}"

    table = [
        (
            curie(row.left_id, left),
            row.left_text,
            f"skos:{MATCHES[row.relation]}",
            curie(row.right_id, right),
            row.right_text,
            "semapv:UnspecifiedMatching",
            row.confidence,
            *(getattr(row, name) for name in _EXTENSIONS),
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
            (f"  - slot_name: {name}", f"    property: lexlink:{name}") for name in _EXTENSIONS
        ),
    ]
    stream.write("".join(f"#{line}\n" for line in metadata).encode())
    write_sheet([(*_SLOTS, "mapping_justification", "confidence", *_EXTENSIONS), *table], stream, "tsv")

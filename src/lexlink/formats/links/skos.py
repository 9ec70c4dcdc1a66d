"""Links as SKOS mappings: in Turtle, or as the lines of N-Triples that Naisc writes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

from pyoxigraph import NamedNode

from lexlink.errors import InputError
from lexlink.files import FilePath, open_input
from lexlink.formats.links.values import MATCHES, OF_MATCH, confidence_of
from lexlink.formats.rdf import LEXLINK, RDF, SKOS, from_iri, iri, literal, local_name, triples
from lexlink.lexicon import LinkRow

_DETAILS = LinkRow.__struct_fields__[4:]
# How RDF, and OWL as SSSOM uses it, point at a statement.
_ENDS = (("subject", "object"), ("annotatedSource", "annotatedTarget"))
_NAISC = re.compile(rb"\s*<(\S*)>\s+<\S*>\s+<(\S*)>\s*\.\s*#\s*([01][.,]\d+(?:[eE]-\d+)?)\s*")


def read(path: FilePath) -> list[LinkRow]:
    matches: dict[tuple[str, str], str] = {}
    nodes: dict[object, dict[str, str]] = defaultdict(dict)
    others = False
    for subject, predicate, value, _ in triples(path):
        name = local_name(predicate.value)
        if name in OF_MATCH and isinstance(subject, NamedNode) and isinstance(value, NamedNode):
            matches[subject.value, value.value] = name
        else:
            nodes[subject][name] = getattr(value, "value", "")
            others = others or "ontolex" in predicate.value
    if others and not matches:
        raise InputError(path, "this is not a links file; it looks like a dictionary (ontolex)", 1)
    about = {(node[a], node[b]): node for node in nodes.values() for a, b in _ENDS if a in node and b in node}
    with open_input(path) as stream:
        lines = chain.from_iterable(map(bytes.splitlines, stream))  # which a bare CR may end too
        for scored in filter(None, map(_NAISC.fullmatch, lines)):
            left, right, score = (part.decode(errors="replace") for part in scored.groups())
            about[left, right] = {"confidence": score}
    links = []
    for (left, right), match in matches.items():
        said = about.get((left, right), {})
        try:
            confidence = confidence_of(said.get("confidence", ""))
        except ValueError as error:
            raise InputError(path, str(error), f"the link from {left}") from None
        details = (said.get(name, "") for name in _DETAILS)
        links.append(LinkRow(from_iri(left), from_iri(right), OF_MATCH[match], confidence, *details))
    return links


def write_turtle(rows: Iterable[LinkRow], stream: BinaryIO, left: str, right: str) -> None:
    """Each link as a triple, and as a statement that carries the table's other columns."""
    stream.write(
        f"@prefix skos: <{SKOS}> .\n@prefix rdf: <{RDF}> .\n@prefix lexlink: <{LEXLINK}> .\n".encode()
    )
    for row in rows:
        one, match, other = iri(row.left_id, left), f"skos:{MATCHES[row.relation]}", iri(row.right_id, right)
        said = [f"[] a rdf:Statement ; rdf:subject {one} ; rdf:predicate {match} ; rdf:object {other}"]
        if row.confidence is not None:
            said.append(f"lexlink:confidence {row.confidence:.4f}")
        details = row.__struct_fields__[4:]
        said += [f"lexlink:{name} {literal(text)}" for name in details if (text := getattr(row, name))]
        statement = " ;\n  ".join(said)
        stream.write(f"\n{one} {match} {other} .\n{statement} .\n".encode())


def _term(id: str, namespace: str) -> str:
    """Lexonomy's importer wants `DICTIONARY#ELEMENT:NUMBER`, with the colon as it is."""
    term = iri(id, namespace)
    return term.replace("%3A", ":") if term.startswith(f"<{namespace}") else term


def write_naisc(rows: Iterable[LinkRow], stream: BinaryIO, left: str, right: str) -> None:
    for row in rows:
        triple = f"{_term(row.left_id, left)} <{SKOS}{MATCHES[row.relation]}> {_term(row.right_id, right)}"
        stream.write(f"{triple} . # {1 if row.confidence is None else row.confidence:.4f}\n".encode())

"""Reading RDF in any syntax, and writing the terms of Turtle and N-Triples."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from urllib.parse import quote, unquote

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath, open_input, suffix
from lexlink.formats.detect import head_of

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
ONTOLEX = "http://www.w3.org/ns/lemon/ontolex#"
# Relative IRIs, and ids that are no IRIs, live under a name that is reserved never to resolve.
BASE = "https://lexlink.invalid/"
LEXLINK = BASE + "terms#"

_LOCAL = re.compile(rf"{re.escape(BASE)}(?:[^#]*#)?|file:[^#]*#")
_ABSOLUTE = re.compile(r"[a-zA-Z][\w+.-]*://|urn:|tag:")
_JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')
_NO_BRACKETS = bytes(set(range(256)) - set(b"{}[]"))
_QUAD = re.compile(rb'(?m)^(<\S*>|_:\S+)\s+<\S*>\s+(<\S*>|_:\S+|".*"\S*)\s+(<\S*>|_:\S+)\s*\.\s*$')


def triples(path: FilePath, *, syntax: RdfFormat | None = None) -> Iterator[Quad]:
    """A file's statements, as a stream. The syntax follows from the content unless it is given."""
    syntax = syntax or syntax_of(path)
    with open_input(path) as stream:
        if stream.peek(3).startswith(BOM_UTF8):  # type: ignore[attr-defined]
            stream.read(3)
        try:
            source = _plain_xml(path) if syntax == RdfFormat.RDF_XML else stream
            if syntax == RdfFormat.JSON_LD:
                source = _shallow_json(path, stream.read())
            yield from parse(source, syntax, base_iri=BASE, lenient=True)
        except SyntaxError as error:
            cause = re.sub(r"^Parser error (at|between) line .*?: ", "", error.msg)
            raise InputError(path, f"this is not valid {syntax.name} ({cause[:200]})", error.lineno) from None
        except MemoryError:
            raise InputError(path, "one of its terms is too long to be read") from None


def _plain_xml(path: FilePath) -> bytes:
    """RDF/XML in UTF-8 and with its entities in place, which the RDF parser would expand without limit."""
    from lxml import etree

    from lexlink.formats.xml_input import Document

    return etree.tostring(Document(path).whole(), encoding="UTF-8")


def _shallow_json(path: FilePath, data: bytes) -> bytes:
    """Deep nesting costs the JSON-LD parser memory out of all proportion, so it is looked for first."""
    brackets = _JSON_STRING.sub(b"", data).translate(None, _NO_BRACKETS)
    if max(accumulate(1 if bracket in b"{[" else -1 for bracket in brackets), default=0) > limits.JSON_DEPTH:
        raise InputError(path, f"its objects are nested more than {limits.JSON_DEPTH:,} deep")
    return data


def syntax_of(path: FilePath) -> RdfFormat:
    head = head_of(path)
    if re.match(rb"<[?!]|<[\w:]+\s+xml", head):
        return RdfFormat.RDF_XML
    if re.match(rb'(\[\s*)?\{\s*"', head):
        return RdfFormat.JSON_LD
    if suffix(path) == ".nq" or _QUAD.match(head[:2000]):
        return RdfFormat.N_QUADS
    # TriG is Turtle with named graphs, and Turtle includes N-Triples.
    return RdfFormat.TRIG if suffix(path) == ".trig" or re.search(rb"\{\s*\n", head) else RdfFormat.TURTLE


def local_name(iri: str) -> str:
    """What follows the last `#` or `/`."""
    return iri[max(iri.rfind("#"), iri.rfind("/")) + 1 :]


def namespace(path: str) -> str:
    """Where the ids of the dictionary in this file live, if they are no IRIs."""
    return f"{BASE}{quote(Path(path).name.partition('.')[0] or 'dictionary', safe='')}#"


def to_iri(id: str, namespace: str = BASE + "#") -> str:
    """An id as an IRI: itself, if it is one. `from_iri` gives the id back."""
    if _ABSOLUTE.match(id) and not _LOCAL.match(id):
        try:
            return NamedNode(id).value
        except ValueError:
            pass
    return namespace + quote(id, safe="")


def from_iri(iri: str) -> str:
    """The id that an IRI stands for: the IRI itself, unless it is relative to a file."""
    return unquote(iri[local.end() :]) if (local := _LOCAL.match(iri)) else iri


def iri(id: str, namespace: str = BASE + "#") -> str:
    """An id as a term of Turtle or N-Triples."""
    return f"<{to_iri(id, namespace)}>"


def literal(text: str, language: str = "") -> str:
    """A text as a term of Turtle or N-Triples. A language tag that RDF does not allow is left out."""
    try:
        return str(Literal(text, language=language or None))
    except ValueError:
        return str(Literal(text.encode(errors="replace").decode()))

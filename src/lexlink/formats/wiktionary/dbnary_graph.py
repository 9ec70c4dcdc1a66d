"""The statements of a DBnary file, held as columns so that the English edition fits in memory.

A resource is known by its 64-bit hash. Turtle is cut between statements and parsed in parallel.
"""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import cached_property, partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from lexlink import limits
from lexlink.batches import Progress, run, silent
from lexlink.files import FilePath, open_input
from lexlink.formats.rdf import BASE, ONTOLEX, RDF, RDFS, SKOS, syntax_of, triples

Numbers = NDArray[np.int64]
DBNARY = "http://kaiko.getalp.org/dbnary#"
PIECE_BYTES = 2**22

_LEMON = (
    "http://www.lemon-model.net/lemon#",
    "http://lemon-model.net/lemon#",
    "http://www.monnet-project.eu/lemon#",
)
_LEXINFO = [f"http://www.lexinfo.net/ontology/{version}/lexinfo#" for version in ("2.0", "3.0")]
_DBNARY_TERMS = "describes senseNumber rank isTranslationOf targetLanguage writtenForm gloss usage"
_TERMS = {
    **{DBNARY + term: term for term in _DBNARY_TERMS.split()},
    **{
        space + term: term
        for space in (ONTOLEX, *_LEMON)
        for term in ("sense", "canonicalForm", "otherForm", "writtenRep")
    },
    **{space + term: term for space in (SKOS, RDF, *_LEMON) for term in ("definition", "example", "value")},
    **{space + "language": "language" for space in ("http://www.w3.org/ns/lemon/lime#", *_LEMON)},
    **{space + "partOfSpeech": "lexinfo" for space in _LEXINFO},
    "http://purl.org/dc/terms/language": "language",
    DBNARY + "partOfSpeech": "partOfSpeech",
    DBNARY + "refersTo": "describes",
    DBNARY + "targetLanguageCode": "targetLanguage",
    RDFS + "label": "label",
}
_COLUMNS = {*_TERMS.values(), "tag"}  # the tag is the language of a form or label
# These keep the IRI of their object, besides its hash; `isTranslationOf` keeps its subject's.
_SPELT = {"sense", "describes", "lexinfo", "language", "targetLanguage"}
_DIRECTIVE = re.compile(rb"(?<![^\r\n])[ \t]*(?:@prefix|@base|PREFIX|BASE)\s[^<]*<[^>]*>[ \t]*\.?")
_STATEMENT = re.compile(rb'(?s)(?:""".*?"""|.)*?(?:\.[ \t]*(?:\r\n?|\n)|\Z)')
_MARGIN = re.compile(rb"[\r\n](?=\S)")
# No UTF-8 has this byte, so it can part any texts. The error handler turns it into the character, and back.
_END_BYTE, _END, _WITH_ENDS = 0xFF, "\udcff", "surrogateescape"


class Part(NamedTuple):
    """Some statements of one property: subjects, objects, and their texts in UTF-8, each with an `_END`."""

    subjects: bytes
    objects: bytes
    text: bytes


class Column:
    """The statements of one property. `objects` is 0 for a literal."""

    def __init__(self, subjects: Any, objects: Any, text: Any) -> None:
        self.subjects: Numbers = np.frombuffer(subjects, np.int64)
        self.objects: Numbers = np.frombuffer(objects, np.int64)
        self._text = np.frombuffer(text, np.uint8)
        self._is_blank = len(self._text) == len(self.subjects)

    @cached_property
    def _starts(self) -> Numbers:
        """Where each text starts, and where the last one ends."""
        return np.append(0, np.flatnonzero(self._text == _END_BYTE) + 1)

    @cached_property
    def index(self) -> "Index":
        return Index(self.subjects)

    def texts(self, rows: Numbers) -> list[str]:
        """The text of each statement, or "" for the row -1."""
        if self._is_blank:
            return [""] * len(rows)
        # The row -1 gets only the column's last byte, which is an end.
        starts = self._starts[rows] - (rows < 0)
        sizes = np.where(rows < 0, 1, self._starts[rows + 1] - starts)
        gathered = self._text.take(_runs(starts, sizes)).tobytes()
        return gathered.decode(errors=_WITH_ENDS).split(_END)[:-1]

    def text_of(self, subjects: Numbers) -> list[str]:
        return [""] * len(subjects) if self._is_blank else self.texts(self.index.first(subjects))

    def object_of(self, subjects: Numbers) -> Numbers:
        rows = self.index.first(subjects)
        return np.where(rows < 0, 0, self.objects[rows]) if len(self.objects) else np.zeros_like(subjects)


class Index:
    """Finds where values stand in an array."""

    def __init__(self, values: Numbers) -> None:
        order = np.argsort(values)
        self._sorted = values[order]
        # Equal values go back in the order of their rows. This is four times as quick as a stable sort.
        rank = np.cumsum(np.diff(self._sorted, prepend=self._sorted[:1]) != 0)
        self._order = (np.sort(rank << 32 | order) & 0xFFFF_FFFF).astype(np.int32)

    def first(self, wanted: Numbers) -> Numbers:
        """The first row with each value, or -1."""
        if not len(self._sorted):
            return np.full(len(wanted), -1)
        at = np.minimum(self._search(wanted, "left"), len(self._order) - 1)
        return np.where(self._sorted[at] == wanted, self._order[at], np.int64(-1))

    def every(self, wanted: Numbers) -> tuple[Numbers, Numbers]:
        """For all the rows with these values: which value, and the row."""
        starts, ends = self._search(wanted, "left"), self._search(wanted, "right")
        owner = np.repeat(np.arange(len(wanted)), ends - starts)
        return owner, self._order[_runs(starts, ends - starts)].astype(np.int64)

    def _search(self, wanted: Numbers, side: Any) -> Numbers:
        # Searching in order keeps to the processor's cache.
        order, positions = np.argsort(wanted), np.empty(len(wanted), np.int64)
        positions[order] = np.searchsorted(self._sorted, wanted[order], side)
        return positions


def _runs(starts: Numbers, sizes: Numbers) -> Numbers:
    """The positions in these runs, one run after another."""
    positions = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
    positions += np.arange(len(positions))
    return positions


class _UncuttableError(Exception):
    """The pieces of a file do not read as the whole would."""


def load(
    path: FilePath,
    notes: Counter[str],
    *,
    skip_broken: bool,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> dict[str, Column]:
    """A column for each property that lexlink reads, under its local name."""
    if syntax_of(path) == RdfFormat.TURTLE:
        try:
            return _gather(_in_pieces(path, notes, skip_broken, executor), progress)
        except _UncuttableError:
            pass  # One pass through the whole file either reads it, or finds the line that is broken.
    quads = triples(path)
    return _gather(map(_parts, iter(lambda: list(islice(quads, 100_000)), [])), progress)


def _gather(pieces: Iterable[dict[str, Part]], progress: Progress) -> dict[str, Column]:
    buffers = {name: [bytearray() for _ in Part._fields] for name in _COLUMNS}
    for done, parts in enumerate(pieces):
        progress("Reading", done, None)
        for name, part in parts.items():
            for buffer, data in zip(buffers[name], part, strict=True):
                buffer.extend(data)
    return {name: Column(*buffers.pop(name)) for name in list(buffers)}


def _in_pieces(
    path: FilePath, notes: Counter[str], skip_broken: bool, executor: Executor | None
) -> Iterator[dict[str, Part]]:
    state, skipped = None, 0
    for before, after, broken, parts in run(partial(_parse, skip_broken), _pieces(path), executor):
        if state not in (None, before):
            raise _UncuttableError
        state, skipped = after, skipped + broken
        yield parts
    if skipped:
        notes["broken statements skipped"] += skipped


def _pieces(path: FilePath) -> Iterator[tuple[bytes, bytes]]:
    """Runs of whole statements, each with the directives before it."""
    directives: list[bytes] = []
    with open_input(path) as stream:
        rest = stream.read(3).removeprefix(b"\xef\xbb\xbf")
        while block := stream.read(PIECE_BYTES):
            rest += block
            if (end := rest.rfind(b" .\r" if b"\r" in block[:2000] else b" .\n") + 2) > 1:
                piece, rest = rest[:end], rest[end:]
                yield b"\n".join([*directives, b""]), piece
                if any(word in piece for word in (b"@prefix", b"@base", b"PREFIX", b"BASE")):
                    directives += _DIRECTIVE.findall(piece)
            elif len(rest) > limits.RECORD:
                raise _UncuttableError
    yield b"\n".join([*directives, b""]), rest


def _parse(skip_broken: bool, piece: tuple[bytes, bytes]) -> tuple[object, object, int, dict[str, Part]]:
    """The parser's state before and after a piece, how many statements were skipped, and the rest."""
    header, data = piece
    try:
        before = _read(header)[1]
        try:
            parts, after = _read(header + data)
            return before, after, 0, parts
        except (SyntaxError, MemoryError):
            if not skip_broken:
                raise
        statements = _STATEMENT.findall(data)
        sound, broken = _sound(header, statements)
        parts, after = _read(header + sound)
        return before, after, broken, parts
    except (SyntaxError, MemoryError):
        raise _UncuttableError from None


def _read(turtle: bytes) -> tuple[dict[str, Part], object]:
    parser = parse(turtle, RdfFormat.TURTLE, base_iri=BASE, lenient=True)
    parts = _parts(parser)
    # The hash of a term shows that every worker names resources alike.
    return parts, (parser.prefixes, parser.base_iri, hash(NamedNode(BASE)))


def _sound(header: bytes, statements: list[bytes]) -> tuple[bytes, int]:
    """The statements that can be read, and how many cannot."""
    sound, broken = [], 0
    for statement in statements:
        if not _parses(header + statement):
            broken += 1
            # One that has lost its end runs on into the next, which starts in the margin.
            statement = _MARGIN.split(statement)[-1]
            if not _parses(header + statement):
                continue
        sound.append(statement)
        header += b"".join(directive + b"\n" for directive in _DIRECTIVE.findall(statement))
    return b"".join(sound), broken


def _parses(turtle: bytes) -> bool:
    try:
        list(parse(turtle, RdfFormat.TURTLE, base_iri=BASE, lenient=True))
    except (SyntaxError, MemoryError):
        return False
    return True


def _parts(quads: Iterable[Any]) -> dict[str, Part]:
    """The hot loop. It lets go of each term at once, which is twice as fast as keeping them."""
    columns: dict[str, list[Any]] = {name: [] for name in _COLUMNS}
    keeper = {NamedNode(iri): (columns[name].extend, name) for iri, name in _TERMS.items()}.get
    for quad in quads:
        if kept := keeper(quad.predicate):
            keep, name = kept
            subject, term = quad.subject, quad.object
            if type(term) is Literal:
                keep((hash(subject), 0, term.value))
                if name in ("writtenRep", "label"):
                    columns["tag"].extend((hash(subject), 0, term.language or ""))
            else:
                spelt = subject if name == "isTranslationOf" else term if name in _SPELT else None
                keep((hash(subject), hash(term), spelt.value if type(spelt) is NamedNode else ""))
    return {name: _part(kept[::3], kept[1::3], kept[2::3]) for name, kept in columns.items() if kept}


def _part(subjects: list[int], objects: list[int], texts: list[str]) -> Part:
    text = (_END.join(texts) + _END).encode(errors=_WITH_ENDS)
    return Part(array("q", subjects).tobytes(), array("q", objects).tobytes(), text)

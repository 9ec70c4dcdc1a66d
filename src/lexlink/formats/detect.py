"""What a file's first bytes show, for the formats' recognisers to go by."""

import re
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from lexlink.errors import InputError
from lexlink.files import FilePath, open_input, suffix
from lexlink.formats.fences import FENCE

Syntax = Literal["workbook", "rdf", "xml", "json", "text"]
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls

_HEAD = 2**16
_FOREIGN = {
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"SQLite format": "a review project or another database",
}
# Perhaps after a line such as "Here it is:".
_OPENING_FENCE = re.compile(rb"(?:[^\t\n<{]*: *\n\s*)?%s[ \t]*\n\s*" % FENCE.encode())
_CLOSING_FENCE = re.compile(rb"(?m)^%s *$" % FENCE.encode())
_PROLOG = re.compile(rb"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+", re.DOTALL)
_ROOT = re.compile(rb"<(?:[\w.-]+:)?([\w.\x80-\xff-]+)(?:\s[^<>]*)?/?>")
_TURTLE = re.compile(
    rb"(?:\s+|#[^\n]*)*+(?:@prefix|@base|(?i:prefix\s+[\w.-]*:|base)\s*<|(?:<[^\s<>]*>|_:\S+)\s*(?:a\s+)?<\w+:[^\s<>]*>)"
)
_JSON = re.compile(rb'(\[\s*)?\{\s*["}]|\[\s*\]')
_JSON_KEY = re.compile(rb'"([@\w]+)"\s*:')
_MWSA_ROW = re.compile(rb"(?:[^\t\n]*\t){4}(?:exact|broader|narrower|related|none)\s*\n")
_OMW_ROW = re.compile(rb"(?m)^\S+-[nvasrtcpxu]\t(?:[\w-]+:)?(?:lemma|def|exe)[\t:]")
_PART = re.compile(r"\.(?:ifo|index|idx|syn|dict)(?:\.[dg]z)?$")
_DSL = re.compile(rb'(?m)^(?:#(?:NAME|INDEX_LANGUAGE)[ \t]+"|[ \t]+\[(?:m\d?|trn)\])')
_CEDICT = re.compile(rb"[^\s,]+ [^\s,]+ \[\[?[ -Z^-~\x80-\xff]+\]\]? (?:\{.*\} )?/.*/(?: ?#.*)?")
# In UTF-16 without its zeros, Japanese can look like any bytes.
_EDICT = re.compile(rb"(?=[^/]*[^ -~])[^ \t/]+ (?:\[[^/]+\] )?/[^\t]+/")


def head_of(path: FilePath) -> bytes:
    """How a file starts, such that ASCII reads the same in any encoding, and with any line ends."""
    if Path(path).is_fifo():
        raise InputError(
            path, "this is a pipe, and lexlink reads its inputs more than once; save it as a file"
        )
    with open_input(path) as stream:
        head = stream.read(_HEAD)
    for magic, kind in _FOREIGN.items():
        if head.startswith(magic):
            raise InputError(path, f"this is {kind}, which lexlink does not read", 1)
    if not (head := head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")):
        raise InputError(path, "the file is empty", 1)
    return head.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


class Root(NamedTuple):
    """The root element of XML: its name without a prefix, and its whole start tag."""

    name: bytes = b""
    tag: bytes = b""


class Start:
    """The start of a file."""

    def __init__(self, path: FilePath) -> None:
        self.path, self.head = path, head_of(path)
        if opening := _OPENING_FENCE.match(self.head):
            self.head = _CLOSING_FENCE.split(self.head[opening.end() :])[0]
            if self.syntax != "text":  # the parsers of XML, JSON and RDF are given the file as it is
                cause = "it starts with a Markdown fence; delete the fence's two lines, and any outside them"
                raise InputError(path, cause, 1)

    @cached_property
    def syntax(self) -> Syntax:
        """RDF/XML and JSON-LD count as RDF."""
        if self.head.startswith(WORKBOOKS):
            return "workbook"
        if _TURTLE.match(self.head):
            return "rdf"
        named_as_table = suffix(self.path) in (".csv", ".tsv")
        if self.head.startswith((b"<?", b"<!")) or (_ROOT.match(self.head) and not named_as_table):
            return "rdf" if self.root.name == b"RDF" else "xml"
        if _JSON.match(self.head):
            return "rdf" if self._keys & {b"@context", b"@id", b"@graph"} else "json"
        return "text"

    @cached_property
    def root(self) -> Root:
        prolog = _PROLOG.match(self.head)
        element = _ROOT.match(self.head, prolog.end() if prolog else 0)
        return Root(element[1], element[0]) if element else Root()

    @cached_property
    def _keys(self) -> set[bytes]:
        return set(_JSON_KEY.findall(self.head))

    def has_root(self, *names: bytes) -> bool:
        return self.syntax == "xml" and self.root.name in names

    def has_key(self, *keys: bytes) -> bool:
        return self.syntax == "json" and not self._keys.isdisjoint(keys)


def is_tei(start: Start) -> bool:
    if start.syntax != "xml":
        return False
    if not start.root.name:  # a long licence can push the root out of sight
        return b"DOCTYPE TEI" in start.head
    return start.has_root(b"TEI", b"teiCorpus") or b"tei-c.org/ns" in start.root.tag


def is_dmlex_xml(start: Start) -> bool:
    return start.syntax == "xml" and (
        start.has_root(b"lexicographicResource")
        or b"lexidma/ns/dmlex" in start.root.tag
        or (start.has_root(b"entry") and b"<headword>" in start.head)
    )


def is_toolbox(start: Start) -> bool:
    return start.syntax == "text" and bool(re.search(rb"(?m)^\\(_sh|lx(?:[_-]\S+)?)\s|\A\\\w+\s", start.head))


def is_mwsa_tsv(start: Start) -> bool:
    return start.syntax == "text" and bool(_MWSA_ROW.match(start.head + b"\n"))


def is_omw(start: Start) -> bool:
    return start.syntax == "text" and bool(_OMW_ROW.search(start.head[:4000]))


def is_tsv(start: Start) -> bool:
    return start.syntax == "text" and start.head.count(b"\t") * 2 > start.head.count(b"\n")


def stem_of(path: FilePath) -> Path:
    """What the files of one StarDict or dictd dictionary have in common."""
    return Path(path).with_name(_PART.sub("", Path(path).name))


def _is_part(start: Start, main: str) -> bool:
    return bool(_PART.search(Path(start.path).name)) and Path(f"{stem_of(start.path)}{main}").is_file()


def is_stardict(start: Start) -> bool:
    return start.head.startswith(b"StarDict's dict ifo file") or _is_part(start, ".ifo")


def is_dictd(start: Start) -> bool:
    return _is_part(start, ".index")


def is_mdict(start: Start) -> bool:
    return bool(re.match(rb"(?s).{0,4}<(?:Dictionary|ZDB) [^>]*GeneratedByEngineVersion", start.head))


def is_dsl(start: Start) -> bool:
    is_named = Path(start.path).name.lower().endswith(".dsl.dz") or suffix(start.path) == ".dsl"
    return start.syntax == "text" and (is_named or bool(_DSL.search(start.head[:2000])))


def cldf_metadata(path: FilePath) -> Path | None:
    """The description of the CLDF dataset that is this file or folder, or that has this table."""
    path = Path(path)
    if not path.is_dir() and suffix(path) == ".json":
        return path
    folders = (path, path / "cldf") if path.is_dir() else (path.parent,)
    described = sorted(file for folder in folders for file in folder.glob("*metadata.json"))
    return next((file for file in described if b"#SenseTable" in file.read_bytes()), None)


def is_cldf(start: Start) -> bool:
    if start.syntax == "text" and Path(start.path).name in ("entries.csv", "senses.csv"):
        has_both = all(Path(start.path).with_name(name).is_file() for name in ("entries.csv", "senses.csv"))
        return has_both and bool(re.match(rb"[^\n]*\b(?:Entry|Language)_ID\b", start.head))
    return start.head.startswith(b"{") and b"cldf.clld.org" in start.head and b"/ns/csvw" in start.head


def is_jmdict(start: Start) -> bool:
    """Its DTD is long enough to push the root out of sight."""
    return start.has_root(b"JMdict", b"JMnedict") or (
        start.syntax == "xml" and bool(re.search(rb"<!DOCTYPE JM(?:ne)?dict\b", start.head))
    )


def _has_lines(start: Start, pattern: re.Pattern[bytes]) -> bool:
    """Whether at least half of the first lines that are no comments have some form."""
    lines = [line.strip() for line in start.head.splitlines()[:200] if line.strip() and line[:1] != b"#"][:10]
    fitting = sum(len(line) < 5000 and bool(pattern.fullmatch(line)) for line in lines)
    return start.syntax == "text" and 2 * fitting >= max(len(lines), 1)


def is_cedict(start: Start) -> bool:
    return _has_lines(start, _CEDICT)


def is_edict(start: Start) -> bool:
    return _has_lines(start, _EDICT)


def is_sssom(start: Start) -> bool:
    return b"subject_id" in start.head or bool(re.search(rb"(?m)^#\s*curie_map:", start.head))

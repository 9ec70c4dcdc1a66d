"""XML as a stream of records, with nothing fetched from the network or from outside the file's folder."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from io import BytesIO
from itertools import islice
from operator import itemgetter
from pathlib import Path, PurePath
from typing import Any
from unicodedata import normalize
from urllib.parse import unquote, urljoin, urlsplit

from lxml import etree

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath, open_input, read_text
from lexlink.formats.reader import tidy

Element = etree._Element
XML = "{http://www.w3.org/XML/1998/namespace}"
ID, SPACE = f"{XML}id", f"{XML}space"
LANG = f"{XML}lang".encode()  # lxml looks a name up sooner in bytes
_INCLUDE, _FALLBACK = ("{http://www.w3.org/2001/XInclude}" + name for name in ("include", "fallback"))
CHUNK = 2**16  # bytes that are parsed at a time


class _LocalNames(dict[Any, str]):
    def __missing__(self, tag: Any) -> str:
        name = self[tag] = tag.rpartition("}")[2] if isinstance(tag, str) else ""
        return name


NAMES = _LocalNames()  # a tag without its namespace; "" for a comment or a processing instruction


@lru_cache(1024)
def _tidied(raw: str) -> str:
    """Neighbouring entries repeat each other's words, which are then held only once."""
    return raw if raw.isascii() and raw.isalpha() else tidy(raw)  # most texts are one plain word


def text_of(element: Element) -> str:
    """All the text in an element, in NFC, with its white space tidied unless it asks otherwise."""
    if len(element):
        raw = etree.tostring(element, method="text", encoding="unicode", with_tail=False)
    else:
        raw = element.text or ""
    text = _tidied(raw)
    # TEI Lex-0 does not allow xml:space.
    if text != raw and "preserve" in (element.get(SPACE), element.get("rend")):
        return normalize("NFC", raw)
    return text


# A slice is made several times faster than an iterator over an element.
children: Callable[[Element], list[Element]] = itemgetter(slice(None))
# The stubs allow for bytes, which lxml gives only under Python 2.
attributes: Callable[[Element], list[tuple[str, str]]] = Element.items  # type: ignore[assignment]


def inherited_language(element: Element | None) -> str:
    while element is not None and element.get(LANG) is None:
        element = element.getparent()
    return "" if element is None else element.get(LANG, "")


def local_path(url: str, folder: PurePath) -> PurePath | None:
    """The path that a file: URL names, if it is on the same machine as the folder."""
    parts, home = urlsplit(url), urlsplit(folder.as_uri()).netloc
    name = unquote(parts.path)
    if parts.scheme != "file" or "\0" in name or parts.netloc.lower() != home.lower():
        return None
    if home:  # a share on Windows
        return type(folder)(f"//{home}{name}")
    if folder.drive and not re.match("/[A-Za-z]:", name):
        return None  # //server/share would be fetched from the network
    return type(folder)(name[1:] if folder.drive else name)


class _Folder:
    """The files that a document may draw on, and how much of them it has drawn more than once."""

    def __init__(self, path: FilePath) -> None:
        self.root = Path(path).absolute().parent.resolve()
        self.sizes: dict[Path, int] = {}
        self.repeated = 0
        self.drawn: set[Path] = set()  # from the root

    def file(self, url: str) -> Path | None:
        if (name := local_path(url, self.root)) is None:
            return None
        path = Path(name).resolve()
        if not (path.is_relative_to(self.root) and path.is_file()):
            return None
        self.drawn.add(path.relative_to(self.root))
        return path


class _Resolver(etree.Resolver):
    """Gives the parser DTDs and entities from the folder. Those from anywhere else read as empty."""

    def __init__(self, folder: _Folder) -> None:
        self.folder = folder
        self.refused: set[str] = set()

    def resolve(self, url: str, public_id: str, context: Any) -> Any:  # type: ignore[override]
        if path := self.folder.file(url):
            return self.resolve_string(path.read_bytes(), context, base_url=path.as_uri())
        self.refused.add(url)
        return self.resolve_string(" ", context, base_url=url)


class Document:
    """An XML file whose tree grows as it is read, with its entities and XIncludes in place."""

    def __init__(
        self, path: FilePath, encoding: str | None = None, *, includer: "Document | None" = None
    ) -> None:
        self.path, self.encoding = path, encoding
        self.folder: _Folder = includer.folder if includer else _Folder(path)
        self.depth: int = includer.depth + 1 if includer else 0
        self.url = (Path(path).absolute().parent.resolve() / Path(path).name).as_uri()
        self.resolver = _Resolver(self.folder)
        self.blanks = True  # whether to keep the white space between elements
        self.root: Element

    def whole(self) -> Element:
        for _ in self.grow(()):
            pass
        return self.root

    def grow(self, names: Collection[str]) -> Iterator[bool]:
        """Parse piece by piece, saying after each whether it was the last. Without records, all at once."""
        try:
            yield from self._grow(names)
        except etree.XMLSyntaxError as error:
            fault = self._fault(error)
        else:
            return
        # Raised apart from lxml's error, which cannot be sent from a worker once Dask has been imported.
        raise fault

    def _grow(self, names: Collection[str]) -> Iterator[bool]:
        # An event for each element would cost as much as the parsing, so ask only for the root's.
        parser = self._parser(self._root_tag())
        newest, stalled = None, 0
        for chunk in self._chunks():
            parser.feed(chunk)
            for _, element in parser.read_events():
                if not hasattr(self, "root"):
                    self.root = element
            if names and hasattr(self, "root"):
                self._include(finished=False)
                yield False
                before, (*_, newest) = newest, spine(self.root, names)
                stalled = stalled + len(chunk) if newest is before else 0
                if stalled > limits.RECORD:
                    cause = f"one record is longer than {limits.RECORD // 2**20} MiB"
                    raise InputError(self.path, cause, newest.sourceline)  # type: ignore[arg-type]
        self.root = parser.close()
        self._include(finished=True)
        dtd = self.root.getroottree().docinfo.system_url
        for url in sorted(self.resolver.refused):
            if not dtd or unquote(url) != unquote(urljoin(self.url, dtd)):
                raise InputError(
                    self.path, f"the entity {url} is no file in this file's folder", "its DOCTYPE"
                )
        yield True

    def _chunks(self) -> Iterator[bytes]:
        recoded = self.encoding and BytesIO(read_text(self.path, self.encoding).encode())
        with recoded or open_input(self.path) as stream:
            # Editors leave blank lines above the declaration, where XML allows none.
            chunk = re.sub(rb"\A(\xef\xbb\xbf)?\s+(?=<\?xml )", b"", stream.read(CHUNK))
            if not chunk.strip():
                raise InputError(self.path, "the file is empty", 1)
            while chunk:
                yield chunk
                chunk = stream.read(CHUNK)

    def _parser(self, tag: str | None) -> Any:
        parser = etree.XMLPullParser(
            ("start",),
            tag=tag,
            base_url=self.url,
            encoding=self.encoding and "utf-8",
            load_dtd=True,
            resolve_entities=True,
            no_network=True,
            collect_ids=False,
            strip_cdata=False,
            remove_blank_text=not self.blanks,
        )
        parser.resolvers.add(self.resolver)
        return parser

    def _root_tag(self) -> str:
        parser = self._parser(None)
        for chunk in self._chunks():
            parser.feed(chunk)
            for _, element in parser.read_events():
                return str(element.tag)
        return str(parser.close().tag)

    def _fault(self, error: etree.XMLSyntaxError) -> InputError:
        said = re.sub(r", line \d+, column \d+.*", "", str(error.msg), flags=re.S).strip()
        cause = next((ours for theirs, ours in _FAULTS if re.search(theirs, said)), f"broken XML: {said}")
        return InputError(self.path, cause, error.lineno or 1)

    def _include(self, *, finished: bool) -> None:
        unfinished = () if finished else list(spine(self.root))
        for include in list(self.root.iter(_INCLUDE)):
            above = list(include.iterancestors())
            # One in a fallback waits for its turn, and one that the parser may still be in waits too.
            if include in unfinished or not above or any(a.tag == _FALLBACK for a in above):
                continue
            text, elements = self._included(include)
            splice(include, text, elements)

    def _included(self, include: Element) -> tuple[str, list[Element]]:
        href, line, folder = include.get("href", ""), include.sourceline, self.folder
        path = folder.file(urljoin(include.base or self.url, href))
        if path is None:
            if (fallback := include.find(_FALLBACK)) is None:
                raise InputError(self.path, f"the included {href} is no file in this file's folder", line)  # type: ignore[arg-type]
            while (inner := fallback.find(f".//{_INCLUDE}")) is not None:
                splice(inner, *self._included(inner))
            return fallback.text or "", list(fallback)
        folder.repeated += folder.sizes.get(path, 0)
        folder.sizes[path] = max(path.stat().st_size, 2**14)
        if self.depth >= limits.NESTING or folder.repeated > limits.RECORD:
            raise InputError(self.path, f"{href} is included over and over, or includes itself", line)  # type: ignore[arg-type]
        if include.get("parse") == "text":
            return read_text(path, include.get("encoding", "utf-8")), []
        root = Document(path, self.encoding, includer=self).whole()
        if pointer := include.get("xpointer"):
            id = re.sub(r"element\((.*)\)", r"\1", pointer)
            target = next((each for each in root.iter("{*}*") if each.get(ID) == id), None)
            if target is None:
                raise InputError(self.path, f"{href} has no element with the xml:id {pointer}", line)  # type: ignore[arg-type]
            target.tail = None
            return "", [target]
        return "", [*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()]


_FAULTS = (
    ("amplification|entity (reference )?loop|entity nesting", "its entities expand beyond all measure"),
    ("Excessive depth", "elements are nested too deeply"),
    ("too (long|big)|[Hh]uge|Buffer size limit", "one text or tag is too long"),
    ("Premature end|no element found|Couldn't find end of Start Tag", "the XML is cut short"),
    ("Start tag expected|Document is empty", "this is not XML"),
    ("Invalid bytes|not proper UTF-8", "the bytes are not in the declared encoding; name it with --encoding"),
)


def splice(old: Element, text: str, elements: list[Element]) -> None:
    """Put text and elements in the place of an element."""
    parent, before, tail = old.getparent(), old.getprevious(), old.tail or ""
    assert parent is not None
    if elements:
        elements[-1].tail = (elements[-1].tail or "") + tail
    else:
        text += tail
    if before is None:
        parent.text = (parent.text or "") + text
    else:
        before.tail = (before.tail or "") + text
    for element in elements:
        old.addprevious(element)
    parent.remove(old)


def spine(element: Element, names: Collection[str] = ()) -> Iterator[Element]:
    """An element, its last child, and so on down to a record: all that the parser may still add to."""
    yield element
    if NAMES[element.tag] not in names and element.tag != _INCLUDE:
        for last in islice(element.iterchildren(reversed=True), 1):
            yield from spine(last, names)


def complete_records(element: Element, names: Collection[str], finished: bool) -> list[Element]:
    if NAMES[element.tag] in names:
        return [element] if finished else []
    records, inner = [], children(element)
    for child in inner[:-1]:
        if NAMES[child.tag] in names:
            records.append(child)
        elif len(child):
            records += complete_records(child, names, True)
    if inner and inner[-1].tag != _INCLUDE:
        records += complete_records(inner[-1], names, finished)
    return records


def prune(root: Element, names: Collection[str]) -> None:
    """Drop all that is complete, but for the parts of a record that is not."""
    *containers, _ = spine(root, names)
    for element in containers:
        del element[:-1]

"""The course that every XML dictionary is read and patched by."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO, ClassVar

from lxml import etree

from lexlink import limits
from lexlink.errors import InputError
from lexlink.files import FilePath
from lexlink.formats.options import ReadOptions
from lexlink.formats.reader import Reader
from lexlink.formats.xml_input import (
    NAMES,
    Document,
    Element,
    complete_records,
    prune,
    spine,
    splice,
    text_of,
)
from lexlink.lexicon import Addition, Dictionary, Entry

_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def legal(text: str) -> str:
    """Text without the control characters that XML has no way to write."""
    return _ILLEGAL.sub("\ufffd", text)


class XmlReader(Reader):
    """A format says what its records are, how to read one, and what an addition looks like in it."""

    KIND: ClassVar[str]
    ROOTS: ClassVar[Collection[str]] = ()
    RECORDS: ClassVar[Collection[str]] = ()
    RANKS: ClassVar[Mapping[str, int]] = {}  # of added fields, where the schema orders their elements
    ASIDE: ClassVar[Collection[str]] = ()  # names and types of elements that never tell of a meaning

    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(options, about)
        self.path, self.document = path, Document(path, options.encoding)
        self.places = 0
        self.placed: list[tuple[int, Element]] | None = None

    def record(self, element: Element) -> Iterable[Entry]:
        raise NotImplementedError

    def rest(self) -> Iterable[Entry]:
        """The entries that had to wait for the end of the file."""
        return ()

    def addition(self, element: Element) -> Addition | None:
        """The addition that a child of a sense stands for, if it is one."""
        raise NotImplementedError

    def add(self, sense: Element, addition: Addition) -> None:
        raise NotImplementedError

    def records(self, finished: bool) -> Iterable[Element]:
        root = self.document.root
        if NAMES[root.tag] not in self.ROOTS:
            raise self.fault(f"this is not {self.KIND}: its root is <{NAMES[root.tag]}>", root)
        return complete_records(root, self.RECORDS, finished)

    def entries(self) -> Iterator[Entry]:
        for finished in self.document.grow(self.RECORDS):
            yield from chain.from_iterable(map(self.record, self.records(finished)))
            prune(self.document.root, self.RECORDS)
        folder = Path(self.path).absolute().parent
        self.about.included = sorted(os.path.abspath(folder / part) for part in self.document.folder.drawn)
        yield from self.rest()

    def place(self, element: Element) -> int:
        """Number a sense. A second pass meets the senses in the same order, and so finds their elements."""
        self.places += 1
        if self.placed is not None:
            self.placed.append((self.places, element))
        return self.places

    def skip(self, element: Element, size: int | None = None) -> None:
        """Count an element as unused, with all its text unless `size` says how much."""
        if name := NAMES[element.tag]:
            kind = element.get("type")
            tag = f'<{name} type="{kind}">' if kind else f"<{name}>"
            self.unmapped[tag] += 1
            if name not in self.ASIDE and kind not in self.ASIDE:
                self.about.unread[tag] += len(text_of(element)) if size is None else size

    def fault(self, cause: str, element: Element) -> InputError:
        return InputError(self.path, cause, element.sourceline)  # type: ignore[arg-type]

    def check_depth(self, depth: int, element: Element) -> None:
        if depth > limits.NESTING:
            raise self.fault(f"senses are nested more than {limits.NESTING} deep", element)

    def patch(self, dictionary: Dictionary, stream: BinaryIO) -> None:
        """Write the file again as it streams by, with each sense's additions in place of earlier ones."""
        additions = {sense.place: sense.additions for sense in dictionary.senses}
        output = _Output(stream)
        for finished in self.document.grow(self.RECORDS):
            for record in self.records(finished):
                self.placed = []
                self.record(record)
                for place, element in self.placed:
                    if place in additions:
                        self.amend(element, additions[place])
            output.flush(self.document.root, self.RECORDS, finished)

    def amend(self, sense: Element, additions: Sequence[Addition]) -> None:
        for child in [child for child in sense if self.addition(child)]:
            withdraw(child)
        # In the schema's order, so that none has to be moved past all those before it.
        for addition in sorted(additions, key=lambda addition: self.RANKS.get(addition.field, 0)):
            self.add(sense, addition)


class _Output:
    """Writes a growing tree from bookmark to bookmark. Written from the root, no part repeats a namespace."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream, self.started = stream, False
        self.name = f"lexlink-{os.urandom(8).hex()}"

    def flush(self, root: Element, records: Collection[str], finished: bool) -> None:
        *_, unfinished = spine(root, records)
        if not finished:
            if unfinished is root:
                return
            unfinished.addprevious(etree.PI(self.name, "."))
        data = etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True) + b"\n"
        self.stream.write(data.split(f"<?{self.name} .?>".encode())[self.started])
        if not finished:
            prune(root, records)
            unfinished.addprevious(etree.PI(self.name, "."))
            self.started = True


def child_of(parent: Element, name: str, text: str | None = None, /, **attributes: str) -> Element:
    """A new last child in its parent's namespace."""
    values = {key: legal(value) for key, value in attributes.items()}
    child = etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name), values)
    child.text = text and legal(text)
    return child


def settle(child: Element, before: Collection[str] = ()) -> None:
    """Move a new last child ahead of any siblings that the schema wants after it, and indent it like them."""
    parent = child.getparent()
    assert parent is not None
    indent = parent.text if (parent.text or "").isspace() else None
    later = None
    for sibling in child.itersiblings("{*}*", preceding=True) if before else ():
        if NAMES[sibling.tag] not in before:
            break
        later = sibling
    if later is not None:
        later.addprevious(child)
        child.tail = indent
    elif indent and (last := child.getprevious()) is not None and (last.tail or "").isspace():
        child.tail, last.tail = last.tail, indent


def withdraw(child: Element) -> None:
    """Take a child out, with the indent that `settle` gave it."""
    parent, before = child.getparent(), child.getprevious()
    assert parent is not None
    if (child.tail or "").isspace():
        if before is None and (parent.text or "").isspace():
            parent.text = None
        elif before is not None and (before.tail or "").isspace():
            before.tail = None
    splice(child, "", [])

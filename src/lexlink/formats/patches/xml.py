"""The course that every XML dictionary is patched by."""

import os
from collections.abc import Collection, Mapping, Sequence
from typing import BinaryIO, ClassVar, Generic, TypeVar

from lxml import etree

from lexlink.formats.xml_input import (
    NAMES,
    Element,
    prune,
    spine,
)
from lexlink.formats.xml_output import legal
from lexlink.formats.xml_reader import XmlReader, withdraw
from lexlink.lexicon import Addition, Dictionary

R = TypeVar("R", bound=XmlReader)


class XmlPatch(Generic[R]):
    """The format's reader finds each sense's element again, and a subclass says what an addition is there."""

    RANKS: ClassVar[Mapping[str, int]] = {}  # of added fields, where the schema orders their elements

    def __init__(self, reader: R, dictionary: Dictionary) -> None:
        self.reader, self.dictionary = reader, dictionary
        self.additions = {sense.place: sense.additions for sense in dictionary.senses}

    def add(self, sense: Element, addition: Addition) -> None:
        raise NotImplementedError

    def head(self, root: Element) -> None:
        """Amend the start tags that have been read so far. It is called for each part of the file."""

    def write(self, stream: BinaryIO) -> None:
        """Write the file again as it streams by, with each sense's additions in place of earlier ones."""
        reader, output = self.reader, _Output(stream)
        for finished in reader.document.grow(reader.RECORDS):
            for record in reader.records(finished):
                self.record(record)
            self.head(reader.document.root)
            output.flush(reader.document.root, reader.RECORDS, finished)

    def record(self, record: Element) -> None:
        self.reader.placed = []
        self.reader.record(record)
        for place, element in self.reader.placed:
            if place in self.additions:
                self.amend(element, self.additions[place])

    def amend(self, sense: Element, additions: Sequence[Addition]) -> None:
        for child in [child for child in sense if self.reader.addition(child)]:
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
        previous = child.getprevious()
        child.tail = indent if previous is None or (previous.tail or "").isspace() else None
    elif indent and (last := child.getprevious()) is not None and (last.tail or "").isspace():
        child.tail, last.tail = last.tail, indent

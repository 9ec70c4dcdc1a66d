"""The course that every XML dictionary is read by."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import ClassVar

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
    splice,
    text_of,
)
from lexlink.lexicon import Addition, Dictionary, Entry


class XmlReader(Reader):
    """A format says what its records are, how to read one, and how to know an addition in it."""

    KIND: ClassVar[str]
    ROOTS: ClassVar[Collection[str]] = ()
    RECORDS: ClassVar[Collection[str]] = ()
    ASIDE: ClassVar[Collection[str]] = ()  # names and types of elements that never tell of a meaning

    def __init__(self, path: FilePath, options: ReadOptions, about: Dictionary) -> None:
        super().__init__(options, about)
        self.path, self.document = path, Document(path, options.encoding)
        self.places = 0
        self.placed: list[tuple[int, Element]] | None = None

    def record(self, element: Element) -> Iterable[Entry]:
        raise NotImplementedError

    def pass_over(self, element: Element) -> None:
        """Take from a record only what later ones depend on. A format that is read in portions has this."""
        raise NotImplementedError

    def rest(self) -> Iterable[Entry]:
        """The entries that had to wait for the end of the file."""
        return ()

    def addition(self, element: Element) -> Addition | None:
        """The addition that a child of a sense stands for, if it is one."""
        raise NotImplementedError

    def records(self, finished: bool) -> Iterable[Element]:
        root = self.document.root
        if NAMES[root.tag] not in self.ROOTS:
            raise self.fault(f"this is not {self.KIND}: its root is <{NAMES[root.tag]}>", root)
        return complete_records(root, self.RECORDS, finished)

    def entries(self, chunks: range = range(sys.maxsize)) -> Iterator[Entry]:
        """Those of the file, or of the records that end in some of its chunks."""
        for number, finished in enumerate(self.document.grow(self.RECORDS)):
            if number in chunks:
                yield from chain.from_iterable(map(self.record, self.records(finished)))
            elif number < chunks.start:
                for element in self.records(finished):
                    self.pass_over(element)
            else:
                return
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


def withdraw(child: Element) -> None:
    """Take a child out, with its indent."""
    parent, before = child.getparent(), child.getprevious()
    assert parent is not None
    if (child.tail or "").isspace():
        if before is None and (parent.text or "").isspace():
            parent.text = None
        elif before is not None and (before.tail or "").isspace():
            before.tail = None
    splice(child, "", [])

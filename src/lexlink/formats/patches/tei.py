"""Additions to TEI."""

from collections.abc import Sequence
from typing import BinaryIO
from xml.sax.saxutils import quoteattr

from lxml import etree

from lexlink.files import FilePath
from lexlink.formats.marks import TRACE
from lexlink.formats.options import ReadOptions
from lexlink.formats.patches.xml import XmlPatch, settle
from lexlink.formats.tei.reader import TeiReader
from lexlink.formats.tei.writer import addition_markup
from lexlink.formats.xml_input import (
    Element,
)
from lexlink.formats.xml_reader import withdraw
from lexlink.lexicon import Addition, Dictionary


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    _Tei(TeiReader(path, options, Dictionary()), dictionary).write(stream)


class _Tei(XmlPatch[TeiReader]):
    def add(self, sense: Element, addition: Addition) -> None:
        if addition.field != TRACE:  # that stands on its translation, which stays as it is
            sense.append(added := self._element_for(addition, sense))
            settle(added)

    def amend(self, sense: Element, additions: Sequence[Addition]) -> None:
        if sense not in self.reader.run_ends:
            super().amend(sense, additions)
            return
        while (following := sense.getnext()) is not None and self.reader.addition(following):
            withdraw(following)
        for addition in reversed(additions):
            if addition.field != TRACE:
                sense.addnext(self._element_for(addition, sense))

    def _element_for(self, addition: Addition, neighbour: Element) -> Element:
        markup = addition_markup(addition, lex0=self.reader.document.root.get("type") == "lex-0")
        namespace = quoteattr(etree.QName(neighbour).namespace or "")
        return etree.fromstring(f"<sense xmlns={namespace}>{markup}</sense>")[0]

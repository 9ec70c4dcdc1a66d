"""Additions to TEI."""

from collections.abc import Sequence
from typing import BinaryIO
from xml.sax.saxutils import quoteattr

from lxml import etree

from lexlink.files import FilePath
from lexlink.formats.marks import TRACE
from lexlink.formats.options import ReadOptions
from lexlink.formats.patches.xml import XmlPatch, child_of, settle
from lexlink.formats.tei.credits import MADE, credits_markup
from lexlink.formats.tei.reader import TeiReader
from lexlink.formats.tei.writer import addition_markup
from lexlink.formats.xml_input import NAMES, Element
from lexlink.formats.xml_reader import withdraw
from lexlink.lexicon import Addition, Dictionary

_BARE_FILE = "<titleStmt><title/></titleStmt><publicationStmt><p/></publicationStmt>"


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    _Tei(TeiReader(path, options, Dictionary()), dictionary).write(stream)


class _Tei(XmlPatch[TeiReader]):
    has_header = False

    def record(self, record: Element) -> None:
        super().record(record)  # the reader takes earlier credits out
        if NAMES[record.tag] == "teiHeader" and not self.has_header:
            self._credit(record)

    def head(self, root: Element) -> None:
        first = next(root.iterchildren("{*}*"), None)
        if NAMES[root.tag] != "TEI" or self.has_header or first is None or NAMES[first.tag] == "teiHeader":
            return
        markup = f'<teiHeader n="{MADE}"><fileDesc>{_BARE_FILE}</fileDesc></teiHeader>'
        first.addprevious(header := _parsed(markup, root))
        self._credit(header)

    def _credit(self, header: Element) -> None:
        self.has_header = True
        if self.dictionary.credits:
            description = header.find("{*}fileDesc")
            description = child_of(header, "fileDesc") if description is None else description
            sources = _parsed(credits_markup(self.dictionary.credits, lex0=self._is_lex0), header)
            description.append(sources)
            settle(sources)
        elif header.get("n") == MADE and not "".join(map(str, header.itertext())).strip():
            withdraw(header)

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
        return _parsed(addition_markup(addition, lex0=self._is_lex0), neighbour)

    @property
    def _is_lex0(self) -> bool:
        return self.reader.document.root.get("type") == "lex-0"


def _parsed(markup: str, neighbour: Element) -> Element:
    namespace = quoteattr(etree.QName(neighbour).namespace or "")
    return etree.fromstring(f"<sense xmlns={namespace}>{markup}</sense>")[0]

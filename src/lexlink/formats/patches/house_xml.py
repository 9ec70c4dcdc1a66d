"""Additions to XML that is read by a mapping."""

from typing import BinaryIO

from lxml import etree

from lexlink.files import FilePath
from lexlink.formats.house_xml import ADDED, CREDIT, NAMESPACE, HouseReader
from lexlink.formats.marks import confidence, credit_line, details, pointer
from lexlink.formats.options import ReadOptions
from lexlink.formats.patches.xml import XmlPatch, settle
from lexlink.formats.xml_input import Element
from lexlink.formats.xml_output import legal
from lexlink.lexicon import Addition, Dictionary


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    _House(HouseReader(path, options, Dictionary()), dictionary).write(stream)


class _House(XmlPatch[HouseReader]):
    def head(self, root: Element) -> None:
        for credit in self.dictionary.credits if root.find(CREDIT) is None else ():
            element = etree.SubElement(root, CREDIT, nsmap={"lexlink": NAMESPACE})
            element.text = legal(credit_line(credit))
            settle(element)

    def add(self, sense: Element, addition: Addition) -> None:
        marks = {"field": addition.field, "source": pointer(addition), "confidence": confidence(addition)}
        if more := details(addition):
            marks["details"] = legal(more)
        added = etree.SubElement(sense, ADDED, marks, {"lexlink": NAMESPACE})
        added.text = legal(addition.text)
        settle(added)

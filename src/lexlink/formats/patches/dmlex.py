"""Additions to DMLex, as XML or JSON."""

from typing import Any, BinaryIO, ClassVar

from lexlink.files import FilePath
from lexlink.formats.dmlex import model
from lexlink.formats.dmlex.reader import is_xml
from lexlink.formats.dmlex.writer import write_json
from lexlink.formats.dmlex.xml import DmlexXml
from lexlink.formats.json_input import read_json
from lexlink.formats.marks import unmark, unmark_text
from lexlink.formats.options import ReadOptions
from lexlink.formats.patches.xml import XmlPatch, child_of, settle
from lexlink.formats.xml_input import NAMES, Element
from lexlink.lexicon import Addition, Dictionary

_ORDER = ("label", "definition", "example", "headwordExplanation", "headwordTranslation")


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    if is_xml(path):
        return _Dmlex(DmlexXml(path, options, Dictionary()), dictionary).write(stream)
    document = read_json(path, options.encoding, dict, "DMLex")
    additions = {sense.place: sense.additions for sense in dictionary.senses}
    senses = (sense for entry in document.get("entries", [document]) for sense in entry.get("senses", ()))
    for place, sense in enumerate(senses, 1):
        if place in additions:
            added = list(map(model.added, additions[place]))
            for name in ("labels", "definitions", "examples"):
                items = [item for item in sense.get(name, ()) if not _was_added(item)]
                if items := items + [value for to, value in added if to == name]:
                    sense[name] = items
                elif sense.get(name):
                    del sense[name]
    return write_json(document, stream)


def _was_added(item: Any) -> bool:
    if isinstance(item, str):
        return bool(unmark_text(item))
    return bool(unmark("", item.get("definitionType") or item.get("sourceIdentity")))


class _Dmlex(XmlPatch[DmlexXml]):
    RANKS: ClassVar = {"definition": 1, "examples": 2}

    def add(self, sense: Element, addition: Addition) -> None:
        _, value = model.added(addition)
        if isinstance(value, str):
            child = child_of(sense, "label", tag=value)
        elif value.definition_type:
            child = child_of(sense, "definition", definitionType=value.definition_type)
        else:
            child = child_of(sense, "example", sourceIdentity=value.source_identity)
        if not isinstance(value, str):
            child_of(child, "text", value.text)
        settle(child, _ORDER[_ORDER.index(NAMES[child.tag]) + 1 :])

"""Additions to WN-LMF."""

from collections import defaultdict
from typing import BinaryIO, ClassVar
from xml.sax.saxutils import escape

from lxml import etree

from lexlink.files import FilePath
from lexlink.formats.marks import confidence, credit_line, full_mark, marked_text, without_credits
from lexlink.formats.options import ReadOptions
from lexlink.formats.patches.xml import XmlPatch, child_of, settle
from lexlink.formats.wn_lmf import WordnetReader
from lexlink.formats.xml_input import NAMES, Element
from lexlink.formats.xml_output import legal
from lexlink.lexicon import Addition, Dictionary


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    _Wordnet(WordnetReader(path, options, Dictionary()), dictionary).write(stream)


class _Wordnet(XmlPatch[WordnetReader]):
    RANKS: ClassVar = {"examples": -1}

    def __init__(self, reader: WordnetReader, dictionary: Dictionary) -> None:
        super().__init__(reader, dictionary)
        self.defined: dict[str, list[tuple[str, Addition]]] = defaultdict(list)  # by synset and sense
        for sense in dictionary.senses:
            self.defined[sense.synset] += [(sense.id, a) for a in sense.additions if a.field == "definition"]

    def head(self, root: Element) -> None:
        for lexicon in root.iterchildren("Lexicon", "LexiconExtension"):
            own = without_credits(lexicon.get("note", ""))
            if note := " ".join(filter(None, [own, *map(credit_line, self.dictionary.credits)])):
                lexicon.set("note", legal(note))
            elif lexicon.get("note"):
                del lexicon.attrib["note"]

    def record(self, record: Element) -> None:
        super().record(record)
        if NAMES[record.tag] in ("Synset", "ExternalSynset"):
            self._define(record)

    def add(self, sense: Element, addition: Addition) -> None:
        if addition.field == "examples":
            settle(_added(sense, "Example", addition), ("Count",))
        elif addition.field != "definition":  # that goes to the synset; for the rest, the DTD has no element
            sense.append(instruction := etree.PI("lexlink", escape(legal(marked_text(addition)))))
            settle(instruction)

    def _define(self, synset: Element) -> None:
        self.amend(synset, ())
        for sense, addition in self.defined.get(synset.get(b"id", ""), ()):
            (definition := _added(synset, "Definition", addition)).set("sourceSense", sense)
            settle(definition, ("ILIDefinition", "SynsetRelation", "Example"))


def _added(parent: Element, name: str, addition: Addition) -> Element:
    marks = {"note": full_mark(addition), "confidenceScore": confidence(addition)}
    language = {"language": addition.language} if addition.language else {}
    return child_of(parent, name, addition.text, **language, **marks)

"""Additions to LIFT."""

from typing import BinaryIO

from lexlink.files import FilePath
from lexlink.formats.lift import LiftReader
from lexlink.formats.marks import mark
from lexlink.formats.options import ReadOptions
from lexlink.formats.patches.xml import XmlPatch, child_of, settle
from lexlink.formats.xml_input import Element
from lexlink.lexicon import Addition, Dictionary


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    _Lift(LiftReader(path, options, Dictionary()), dictionary).write(stream)


class _Lift(XmlPatch[LiftReader]):
    def add(self, sense: Element, addition: Addition) -> None:
        # A sense may have only one definition, and one note or field of a type, but any number of traits.
        trait = child_of(sense, "trait", name=f"lexlink-{addition.field}", value=addition.text)
        child_of(trait, "annotation", name="source", value=mark(addition))
        settle(trait)

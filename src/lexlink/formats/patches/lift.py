"""Additions to LIFT."""

from collections import defaultdict
from collections.abc import Sequence
from typing import BinaryIO

from lxml import etree

from lexlink.files import FilePath
from lexlink.formats.lift import LiftReader
from lexlink.formats.lift_additions import ANNOTATION, DECLARATION, take_declarations
from lexlink.formats.marks import credit_line, full_mark
from lexlink.formats.options import ReadOptions
from lexlink.formats.patches.xml import XmlPatch, child_of, settle
from lexlink.formats.printed import printed
from lexlink.formats.reader import is_spelling
from lexlink.formats.xml_input import Element
from lexlink.formats.xml_output import legal
from lexlink.formats.xml_reader import withdraw
from lexlink.lexicon import Addition, Dictionary

# FieldWorks makes a custom field of a type that the header declares so.
_SPECIFICATION = "Class=LexSense; Type=MultiUnicode; WsSelector=kwsAnalVerns"
_NATIVE = ("examples", "translations")


def patch(path: FilePath, options: ReadOptions, dictionary: Dictionary, stream: BinaryIO) -> None:
    _Lift(LiftReader(path, options, Dictionary()), dictionary).write(stream)


class _Lift(XmlPatch[LiftReader]):
    def __init__(self, reader: LiftReader, dictionary: Dictionary) -> None:
        super().__init__(reader, dictionary)
        self.titles = {credit.source: credit.title for credit in dictionary.credits}
        self.has_header = False

    def record(self, record: Element) -> None:
        super().record(record)
        if self.has_header:
            return
        self.has_header = True
        if (header := record).tag != "header":
            record.addprevious(header := etree.Element("header"))
        take_declarations(header)
        self._credit(header)
        self._declare(header)
        if not len(header):
            withdraw(header)

    def _credit(self, header: Element) -> None:
        if not self.dictionary.credits:
            return
        description = _child(header, "description")
        text = description.find("form[@lang='en']/text")
        text = _form(description, "en", "")[0] if text is None else text
        lines = legal("\n".join(map(credit_line, self.dictionary.credits)))
        if len(text):
            text[-1].tail = f"{text[-1].tail or ''}\n{lines}"
        else:
            text.text = f"{text.text}\n{lines}" if text.text else lines

    def _declare(self, header: Element) -> None:
        fields: dict[str, None] = {}
        for sense in self.dictionary.senses:
            own = [sense.definition] if sense.definition else []
            defined = [added.text for added in sense.additions if added.field == "definition"]
            fields |= {added.field: None for added in sense.additions if added.field != "definition"}
            fields |= {"definition": None} if defined and len(own + defined) > 1 else {}
        for field in sorted(fields.keys() - _NATIVE):
            declaration = child_of(_child(header, "fields"), "field", tag=_type(field))
            _form(declaration, "en", DECLARATION)
            _form(declaration, "qaa-x-spec", _SPECIFICATION)
            settle(declaration)

    def amend(self, sense: Element, additions: Sequence[Addition]) -> None:
        """The reader has taken the earlier ones out."""
        own = _vernacular(sense) if additions else ""
        others: dict[str, dict[str, list[Addition]]] = defaultdict(lambda: defaultdict(list))
        for added in additions:
            language = added.language or ("und" if added.field == "translations" else own)
            if added.field == "examples":
                self._example(sense, added, language)
            elif added.field == "translations":
                settle(_marked_form(sense, "gloss", language, [added]))
            elif added.field == "definition" and _lacks_definition(sense, language):
                settle(_marked_form(_child(sense, "definition"), "form", language, [added]))
            else:
                others[added.field][language].append(added)
        for field, by_language in others.items():
            custom = _child(sense, "field", type=_type(field))
            for language, added_in_it in by_language.items():
                _marked_form(custom, "form", language, added_in_it)

    def _example(self, sense: Element, added: Addition, language: str) -> None:
        example = child_of(sense, "example", source=self.titles.get(added.source) or added.source)
        _form(example, language, added.text)
        by_language: dict[str, list[str]] = defaultdict(list)
        for each in added.translations:
            by_language[each.language or "und"].append(each.text)
        for into, texts in by_language.items():
            _form(_child(example, "translation", type="Free translation"), into, "; ".join(texts))
        child_of(example, "annotation", name=ANNOTATION, value=full_mark(added))
        settle(example)


def _type(field: str) -> str:
    return f"Added {field}"


def _vernacular(sense: Element) -> str:
    """The writing system of the headword, as this file names it."""
    entry = next(sense.iterancestors("entry"))
    codes = [form.get("lang", "") for form in entry.iterfind("lexical-unit/form")]
    codes += [form.get("lang", "") for form in entry.iterfind("citation/form")]
    return next(filter(is_spelling, codes), "") or "und"


def _lacks_definition(sense: Element, language: str) -> bool:
    """A sense has one definition in each language."""
    return all(form.get("lang") != language for form in sense.iterfind("definition/form"))


def _child(parent: Element, name: str, **attributes: str) -> Element:
    """The child with this name and these attributes, which is made if there is none."""
    for child in parent.iterchildren(name):
        if all(child.get(key) == value for key, value in attributes.items()):
            return child
    settle(child := child_of(parent, name, **attributes))
    return child


def _form(parent: Element, language: str, text: str, name: str = "form") -> Element:
    child_of(form := child_of(parent, name, lang=language), "text", text)
    return form


def _marked_form(parent: Element, name: str, language: str, additions: list[Addition]) -> Element:
    form = _form(parent, language, shown := "; ".join(map(printed, additions)), name)
    for added in additions:
        annotation = child_of(form, "annotation", name=ANNOTATION, value=full_mark(added))
        if added.text != shown:
            _form(annotation, language, added.text)
    return form
